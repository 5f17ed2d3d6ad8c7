"""Takes candidates apart into their words, so that each word is looked up once."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.counting.identity import MAX_WORDS
from compdb.languages import profile
from compdb.model.evidence import Floats, Ints, Ngrams
from compdb.model.ranking.background import Background
from compdb.model.ranking.lexicon import lexicon
from compdb.model.ranking.votes import FUNCTION_WORD

Column = NDArray[np.number | np.bool_]
Columns = Iterator[tuple[str, Column]]

FITTED_WORDS = 32768  # the step of the largest corpora that the model has seen


class Spellings(NamedTuple):
    """The share of each candidate's evidence that is spelled in each way."""

    capital: Floats
    inner_capital: Floats
    capitals: Floats
    inflected: Floats


class Candidates:
    def __init__(
        self, ngrams: Ngrams, joint_evidence: Ints, background: Background, language: str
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
        self.known = lexicon(language).look_up(self.vocabulary)
        self.letters = np.fromiter(map(len, numbers), np.int64, len(numbers))
        evidence = [background.word_evidence.get(lemma, 1) for lemma in self.vocabulary]
        self.log_evidence = np.log(np.maximum(evidence, 1))

        # A row for each position, from the head outwards; the outermost word fills the rest.
        positions = np.arange(MAX_WORDS)[:, None]
        depth = np.minimum(positions, ngrams.words - 1)
        ends = np.cumsum(ngrams.words)
        self.word = word[ends - ngrams.words + depth if self.head_first else ends - 1 - depth]
        self.head, self.outer = self.word[0], self.word[-1]
        self.content = (depth == positions) & (self.known.zipf < FUNCTION_WORD)[self.word]
        self.content[0] = True
        self.content_words = self.content.sum(axis=0)
        self._content_or_head = np.where(self.content, self.word, self.head)

        # One item for each context.
        self.left, self.pattern, self.right = ngrams.contexts.parts(ngrams.words)
        self._occurrences = np.bincount(ngrams.contexts.row, ngrams.contexts.frequency, len(ngrams))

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
        ngrams = self.ngrams
        counted: list[int] = []
        for row, forms in enumerate(ngrams.forms):
            for form, times in forms.items() if forms else ():
                small, rest = form.lower(), form[1:]
                capitals = form[0].isupper(), rest != small[1:], form.isupper()
                counted += row, times, *capitals, small != ngrams.lemmas[row]
        rows, weights, *marks = np.array(counted, np.int64).reshape(-1, 6).T
        sums = (np.bincount(rows, weights * mark, len(self)) for mark in marks)
        return Spellings(*(total / ngrams.evidence for total in sums))
