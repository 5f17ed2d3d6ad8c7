"""Takes candidates apart into their words, so that each word is looked up once."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints, Ngrams
from compdb.score.model.ranking.background import Background
from compdb.score.model.ranking.lexicon import Lexicon, lexicon
from compdb.score.model.ranking.votes import FUNCTION_WORD
from compdb.score.model.spellings import Spellings, spelling_shares
from compdb.text.analysis.tags import BASE, TAG
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages import profile

Column = NDArray[np.number | np.bool_]
Columns = Iterator[tuple[str, Column]]

FITTED_WORDS = 32768  # the step of the largest corpora that the model has seen
_NOUN_USES, _NOUN_SHARE = 3, 0.25  # from which a head is taken for a noun


class Candidates:
    """Some candidates with their words, which the features are read from."""

    def __init__(
        self,
        ngrams: Ngrams,
        joint_evidence: Ints,
        background: Background,
        language: str,
        general: Lexicon | None = None,
    ) -> None:
        self.ngrams, self.joint_evidence, self.background = ngrams, joint_evidence, background
        self.language = language
        self.head_first = profile(language).head_first
        # Logarithms of counts are scaled by this, so that a large corpus stays in the fitted range.
        self.damping = min(np.log(FITTED_WORDS) / np.log(background.words), 1.0)

        # One item for each distinct word.
        numbers: dict[str, int] = {}
        tokens = " ".join(ngrams.lemmas).split(" ")
        firsts = np.fromiter(map(numbers.setdefault, tokens, count()), np.int64, len(tokens))
        word = np.cumsum(firsts == np.arange(len(tokens)))[firsts] - 1
        self.vocabulary = list(numbers)
        self.general = general or lexicon(language)
        self.known = self.general.look_up(self.vocabulary)
        # A character of Japanese or Chinese, at three bytes, says about as much as three letters.
        spelled = map(str.encode, numbers) if profile(language).segmentation else numbers
        self.letters = np.fromiter(map(len, spelled), np.int64, len(numbers))
        evidence = [background.word_evidence.get(lemma, 1) for lemma in self.vocabulary]
        self.log_evidence = np.log(np.maximum(evidence, 1))
        # The logarithm to base 10 of how much more common it is here than in general language.
        zipf_here = (self.log_evidence - np.log(background.words)) / np.log(10) + 9
        self.keyness = zipf_here - np.maximum(self.known.zipf, 1)

        # A row for each position, from the head outwards; the outermost word fills the rest.
        positions = np.arange(MAX_WORDS)[:, None]
        depth = np.minimum(positions, ngrams.words - 1)
        ends = np.cumsum(ngrams.words)
        self.word = word[ends - ngrams.words + depth if self.head_first else ends - 1 - depth]
        self.head, self.outer = self.word[0], self.word[-1]
        # The same in the order of the text, filled up with -1.
        self.in_order = np.where(depth == positions, word[ends - ngrams.words + depth], -1)
        self.last_two = word[np.array([ends - ngrams.words.clip(max=2), ends - 1])]
        self.content = (depth == positions) & (self.known.zipf < FUNCTION_WORD)[self.word]
        self.content[0] = True
        self.content_words = self.content.sum(axis=0)
        self._content_or_head = np.where(self.content, self.word, self.head)

        # One item for each context.
        self.left, self.pattern, self.right = ngrams.contexts.parts(ngrams.words)
        self._occurrences = np.bincount(ngrams.contexts.row, ngrams.contexts.frequency, len(ngrams))
        mended = self._mend_heads()
        self.shaped_share = (ngrams.shaped / ngrams.evidence + mended).clip(max=1)

    def _mend_heads(self) -> Floats:
        """A tagger takes the head of "host key" for an adjective in "host key file". Where a head
        is often a noun, such uses count as nouns. Gives their share of each candidate's uses."""
        ngrams, row = self.ngrams, self.ngrams.contexts.row
        place = BASE ** (ngrams.words.clip(max=MAX_WORDS)[row] - 1) if self.head_first else 1
        head = self.pattern // place % BASE
        nouns = self.share((head == TAG["NOUN"]) | (head == TAG["PROPN"]))
        is_noun = (nouns >= _NOUN_SHARE) & (nouns * ngrams.evidence > _NOUN_USES - 0.5)
        mistagged = (is_noun & (ngrams.words > 1))[row] & (head == TAG["ADJ"])
        self.pattern = self.pattern + mistagged * (TAG["NOUN"] - TAG["ADJ"]) * place
        return self.share(mistagged)

    def __len__(self) -> int:
        return len(self.ngrams)

    def ends(self, name: str, values: Column) -> Columns:
        """A property of words, for the head and for the word at the other end."""
        yield f"{name} head", values[self.head]
        yield f"{name} outer", values[self.outer]

    def summary(self, name: str, values: Column) -> Columns:
        """A property of words, for the two ends and over all content words."""
        yield from self.ends(name, values)
        table = values[self._content_or_head]
        yield f"{name} least", table.min(axis=0)
        yield f"{name} most", table.max(axis=0)
        yield f"{name} mean", self.total(values) / self.content_words

    def total(self, values: Column) -> Floats:
        """The sum of a property of words over each candidate's content words."""
        return sum(values[self.word] * self.content, np.zeros(len(self)))

    def holds(self, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.logical_or.reduce(marked[self.word])

    def shares(self, kinds: Ints, size: int) -> Floats:
        """For each of `size` kinds of context, its share of each candidate's occurrences."""
        contexts = self.ngrams.contexts
        sums = np.bincount(kinds * len(self) + contexts.row, contexts.frequency, size * len(self))
        return sums.reshape(size, -1) / self._occurrences

    def share(self, marked: NDArray[np.bool_]) -> Floats:
        return self.shares(marked.astype(np.int64), 2)[1]

    @cached_property
    def spellings(self) -> Spellings:
        return spelling_shares(self.ngrams, self.language)
