"""Describes each candidate by numbers, in groups that can be explained to a lexicographer."""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tags import BASE, TAG, TAGS
from compdb.counting.identity import MAX_WORDS
from compdb.counting.shapes import HEAD_FIRST_LANGUAGES
from compdb.model.evidence import Floats, Ints, Ngrams
from compdb.model.ranking.background import Background
from compdb.model.ranking.lexicon import lexicon
from compdb.model.ranking.votes import FUNCTION_WORD, VOTES
from compdb.model.variants import Variants

Column = NDArray[np.number | np.bool_]
Columns = Iterator[tuple[str, Column]]

_DIGIT = re.compile(r"\d")
_SYMBOL = re.compile(r"[^\w-]|_")
_NEIGHBOURS = {
    "noun": ["NOUN"], "name": ["PROPN", "X"], "adjective": ["ADJ"], "verb": ["VERB"],
    "preposition": ["ADP"], "determiner": ["DET", "PRON"], "auxiliary": ["AUX", "PART"],
    "conjunction": ["CCONJ", "SCONJ"], "number": ["NUM", "SYM"], "mark": ["PUNCT"],
    "edge": ["EDGE"], "adverb": ["ADV", "INTJ"],
}  # fmt: skip
_NEIGHBOUR = np.array([[tag in kind for kind in _NEIGHBOURS.values()].index(True) for tag in TAGS])
_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB")
_CLASS = np.array([(*_CLASSES, tag).index(tag) for tag in TAGS])
_CONTINUES = np.isin(TAGS, ["NOUN", "PROPN", "ADJ"])


class Candidates:
    """Some n-grams taken apart into their words, with what is known about each word."""

    def __init__(
        self, ngrams: Ngrams, variants: Variants, background: Background, language: str
    ) -> None:
        self.ngrams, self.variants, self.background = ngrams, variants, background
        self.language = language
        self.head_first = language in HEAD_FIRST_LANGUAGES
        numbers: dict[str, int] = {}
        tokens = " ".join(ngrams.lemmas).split(" ")
        firsts = np.fromiter(map(numbers.setdefault, tokens, count()), np.int64, len(tokens))
        word = np.cumsum(firsts == np.arange(len(tokens)))[firsts] - 1
        self.vocabulary = list(numbers)
        self.known = lexicon(language).look_up(self.vocabulary)
        self.zipf = self.known.whole["zipf"].astype(np.float64)
        evidence = [background.word_evidence.get(lemma, 1) for lemma in self.vocabulary]
        self.evidence = np.log(np.maximum(evidence, 1))

        # A row for each position, from the head outwards; the outermost word fills the rest.
        depth = np.minimum(np.arange(MAX_WORDS)[:, None], ngrams.words - 1)
        ends = np.cumsum(ngrams.words)
        self.word = word[ends - ngrams.words + depth if self.head_first else ends - 1 - depth]
        self.content = (depth == np.arange(MAX_WORDS)[:, None]) & (
            self.zipf[self.word] < FUNCTION_WORD
        )
        self.content[0] = True
        self._filled = np.where(self.content, self.word, self.word[0])
        self.content_words = self.content.sum(axis=0)

    def spread(self, name: str, values: Column, *summaries: str) -> Columns:
        """A property of words as that of the head, of the outermost word, and in summary."""
        table = values.astype(np.float32)[self._filled]
        yield f"{name} head", table[0]
        yield f"{name} outer", values[self.word[-1]]
        if "range" in summaries:
            yield f"{name} least", table.min(axis=0)
            yield f"{name} most", table.max(axis=0)
        if "mean" in summaries:
            yield f"{name} mean", self.total(values) / self.content_words

    def total(self, values: Column) -> Floats:
        """The sum over each candidate's content words."""
        return sum(values[self.word] * self.content, np.zeros(len(self.ngrams)))

    def shares(self, kinds: Ints, size: int) -> Floats:
        """For each of `size` kinds of context, the share of each candidate's occurrences."""
        contexts, rows = self.ngrams.contexts, len(self.ngrams)
        sums = np.bincount(kinds * rows + contexts.row, contexts.frequency, size * rows)
        return sums.reshape(size, rows) / np.bincount(contexts.row, contexts.frequency, rows)


def grammar(rows: Candidates) -> Columns:
    ngrams = rows.ngrams
    for words in range(1, MAX_WORDS):
        yield f"over {words} words", ngrams.words > words
    yield "shaped", ngrams.shaped / ngrams.evidence
    yield "function words", ngrams.words - rows.content_words
    _, pattern, _ = ngrams.contexts.parts(ngrams.words)
    words = ngrams.words[ngrams.contexts.row]
    for name, depth in (("head", 0), ("second", np.minimum(words - 1, 1)), ("outer", words - 1)):
        tags = pattern // BASE ** (words - 1 - depth if rows.head_first else depth) % BASE
        shares = rows.shares(_CLASS[tags], len(_CLASSES) + 1)
        yield from ((f"{name} {tag}", share) for tag, share in zip(_CLASSES, shares, strict=False))
    digits = [pattern // BASE**power % BASE for power in range(MAX_WORDS - 1)]
    for tag in ("ADP", "DET", "VERB"):
        holds = np.any([digit == TAG[tag] for digit in digits], axis=0)
        yield f"holds {tag}", rows.shares(holds.astype(np.int64), 2)[1]


def boundaries(rows: Candidates) -> Columns:
    ngrams = rows.ngrams
    left, _, right = ngrams.contexts.parts(ngrams.words)
    for side, tags in (("left", left), ("right", right)):
        shares = rows.shares(_NEIGHBOUR[tags], len(_NEIGHBOURS))
        yield from zip((f"{side} {kind}" for kind in _NEIGHBOURS), shares, strict=True)
        yield f"{side} variety", np.log(np.count_nonzero(shares, axis=0))
    free = rows.shares((_CONTINUES[left] | _CONTINUES[right]).astype(np.int64), 2)[0]
    yield "free", free
    yield "never free", free == 0
    yield "free evidence", np.log1p(free * ngrams.evidence)
    always = ngrams.always_extended()
    total, squares = ngrams.nesting[:, 0::2].astype(np.float64), ngrams.nesting[:, 1::2]
    # The share of occurrences that are extended, a quarter less if the extensions all differ.
    extended = total**2 / np.maximum(squares, 1) / ngrams.evidence[:, None]
    for side, name in enumerate(("left", "right")):
        yield f"always extended {name}", always[:, side]
        yield f"extended {name}", extended[:, side]


def repetition(rows: Candidates) -> Columns:
    evidence = np.log(rows.variants.evidence)
    yield "evidence", evidence
    yield "once", rows.variants.evidence == 1
    yield "corpus", np.full(len(evidence), np.log(rows.background.words))
    own = np.log(rows.ngrams.evidence)
    phrase = rows.ngrams.words > 1
    for name, values in rows.spread("share", rows.evidence, "range"):
        yield name, (own - values) * phrase
    chance = rows.total(rows.evidence - np.log(rows.background.words))
    mutual = own - np.log(rows.background.words) - chance
    yield "mutual information", mutual / np.maximum(rows.content_words - 1, 1) * phrase


def keyness(rows: Candidates) -> Columns:
    zipf = np.maximum(rows.zipf, 1)
    key = (rows.evidence - np.log(rows.background.words)) / np.log(10) + 9 - zipf
    yield from rows.spread("zipf", zipf, "range", "mean")
    yield from rows.spread("keyness", key, "range", "mean")
    yield from rows.spread("weighty", np.clip(key - 1, 0, 2) * rows.evidence, "range")
    yield from rows.spread("unknown", rows.zipf == 0)
    yield from rows.spread("opening", rows.known.opening["zipf"])
    yield from rows.spread("ending", rows.known.ending["zipf"])
    yield from rows.spread("foreign", np.maximum(rows.known.whole["english"] - rows.zipf, 0))


def spelling(rows: Candidates) -> Columns:
    ngrams, words = rows.ngrams, rows.vocabulary
    kinds = [
        (row, times, form[0].isupper(), not form[1:].islower(), form.isupper(), form.lower() != own)
        for row, (own, forms) in enumerate(zip(ngrams.lemmas, ngrams.forms, strict=True))
        if forms
        for form, times in forms.items()
    ]
    row, times, *marks = np.array(kinds, np.int64).reshape(-1, 6).T
    for name, mark in zip(
        ("capital", "inner capital", "capitals", "inflected"), marks, strict=True
    ):
        share = np.bincount(row, times * mark, len(ngrams)) / ngrams.evidence
        yield name, share
        yield f"always {name}", share == 1
    yield "variants", rows.variants.evidence > ngrams.evidence
    yield from rows.spread("letters", np.log([len(word) for word in words]), "range")
    yield from rows.spread("hyphen", np.array(["-" in word for word in words]))
    plain = np.array([word.isalpha() for word in words])
    for name, pattern in (("digit", _DIGIT), ("symbol", _SYMBOL)):
        found = ~plain
        found[found] = [bool(pattern.search(words[odd])) for odd in np.flatnonzero(found).tolist()]
        yield name, rows.total(found) > 0


def decisions(rows: Candidates) -> Columns:
    votes, none = rows.background.votes, (0,) * VOTES
    table = np.array([votes.get(word, none) for word in rows.vocabulary], np.float64)
    accepted, rejected = table[:, : VOTES // 2].sum(axis=1), table[:, VOTES // 2 :].sum(axis=1)
    yield from rows.spread("balance", np.log((accepted + 1) / (rejected + 1)), "mean")


GROUPS = {
    "its length and parts of speech": grammar,
    "whether it stands as a phrase of its own": boundaries,
    "how often it occurs, and how firmly its words go together": repetition,
    "how much more common its words are here than in general language": keyness,
    "its spelling: capitals, plurals, digits": spelling,
}
