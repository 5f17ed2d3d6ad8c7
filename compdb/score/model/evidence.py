"""What is known about a set of n-grams from their own stored counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compdb.text.analysis.tags import BASE
from compdb.text.counting.delta import Delta
from compdb.text.counting.forms import unpacked_forms
from compdb.text.counting.identity import MAX_WORDS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Contexts:
    """The extended patterns of some n-grams, ordered by n-gram and then by code."""

    row: Ints  # the n-gram's position
    code: Ints
    frequency: Ints

    def take(self, rows: Ints, size: int) -> "Contexts":
        """Those of the ascending `rows`, out of `size`, numbered afresh."""
        position = np.full(size, -1)
        position[rows] = np.arange(len(rows))
        kept = position[self.row] >= 0
        return Contexts(position[self.row[kept]], self.code[kept], self.frequency[kept])

    def parts(self, words: Ints) -> tuple[Ints, Ints, Ints]:
        """The left tag, the packed pattern and the right tag of each context."""
        left, pattern = np.divmod(self.code // BASE, BASE ** words.clip(max=MAX_WORDS)[self.row])
        return left, pattern, self.code % BASE


@dataclass(frozen=True)
class Ngrams:
    """Some n-grams' counts, in the order of their ids. `Delta` explains them."""

    ids: Ints
    words: Ints
    lemmas: list[str]
    frequency: Ints
    counts: dict[str, Ints]
    forms: list[dict[str, int] | None]
    contexts: Contexts

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def evidence(self) -> Ints:
        return self.counts["evidence"]

    @property
    def shaped(self) -> Ints:
        return self.counts["shaped"]

    @property
    def is_ranked(self) -> NDArray[np.bool_]:
        return (self.shaped > 0) | (self.counts["labelled"] > 0)

    @property
    def label_share(self) -> Floats:
        """Of its uses, those marked or worded as a label; one that is both counts twice."""
        return self.counts["labelled"] / self.frequency + self.counts["clicked"] / self.evidence

    @cached_property
    def main_patterns(self) -> Ints:
        """The commonest tags of each, packed."""
        contexts = self.contexts
        _, patterns, _ = contexts.parts(self.words)
        pairs, places = np.unique(contexts.row << 32 | patterns, return_inverse=True)
        best_first = pairs[np.lexsort((-np.bincount(places, contexts.frequency), pairs >> 32))]
        return best_first[np.diff(best_first >> 32, prepend=-1) > 0] & 0xFFFFFFFF

    @classmethod
    def counted(cls, delta: Delta) -> "Ngrams":
        """The n-grams of a corpus that consists of one delta."""
        rows = np.searchsorted(delta.ids, delta.context_ngram)
        return cls(
            delta.ids,
            delta.words,
            delta.lemmas.texts(),
            delta.frequency,
            delta.counts,
            unpacked_forms(delta.forms),
            Contexts(rows, delta.context, delta.context_frequency),
        )

    def take(self, rows: Ints) -> "Ngrams":
        places = rows.tolist()
        return Ngrams(
            self.ids[rows],
            self.words[rows],
            [self.lemmas[place] for place in places],
            self.frequency[rows],
            {name: column[rows] for name, column in self.counts.items()},
            [self.forms[place] for place in places],
            self.contexts.take(rows, len(self)),
        )

    def always_extended(self, side: str) -> NDArray[np.bool_]:
        """Whether one and the same longer run goes on to the `left`, or `right`, every time."""
        total, squares = self.counts[f"{side}_sum"], self.counts[f"{side}_squares"]
        mean, rest = np.divmod(total, self.evidence)
        return (total > 0) & (rest == 0) & (squares == mean * total)
