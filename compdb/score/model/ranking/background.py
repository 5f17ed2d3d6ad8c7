"""The inputs that a row shares with other rows, each read in coarse steps.

A score is an exact function of the row and of these, so a rescore that redoes the rows whose
steps have moved gives the same numbers as a full one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from compdb.score.model.evidence import Ints

OWN, FOREIGN, GENERAL = range(3)  # whose the dictionary seems to be

_WORD_STEPS = np.unique([0, *(int(1.6**power) for power in range(60))])
_VOTE_STEPS = np.array([0, 1, 2, 4, 8, 16, 32])
_SMALLEST_CORPUS = 256


@dataclass(frozen=True)
class Background:
    """What the ranking reads besides a candidate's own counts."""

    words: int  # corpus_step of the evidence of all words
    word_evidence: Mapping[str, int]  # word_step of each lemma's evidence
    votes: Mapping[str, Sequence[int]] = field(default_factory=dict)  # vote_step of each sum
    decisions: tuple[int, ...] = (0, 0, OWN)  # decision_step of the summed totals
    opinions: Mapping[int, int] = field(default_factory=dict)  # an engine's, by n-gram id


def corpus_step(words: int) -> int:
    """The power of two at or below `words`."""
    return 1 << max(int(words), _SMALLEST_CORPUS).bit_length() - 1


def word_step(evidence: ArrayLike) -> Ints:
    return _floor(evidence, _WORD_STEPS)


def vote_step(votes: ArrayLike) -> Ints:
    return _floor(votes, _VOTE_STEPS)


def decision_step(totals: ArrayLike, words: int) -> tuple[int, ...]:
    """How much is accepted (0 to 2), whether much is rejected, and whose the dictionary is.

    A general dictionary, or another field's, meets the corpus in single everyday words, where the
    corpus's own also has many phrases and rare words.
    """
    special_words, special_phrases, everyday_words, _, *rejected = np.asarray(totals).tolist()
    # The terms of a corpus grow more slowly than its words.
    scale = max(corpus_step(words) / 32768, 1 / 8) ** 0.7
    is_foreign = everyday_words >= max(10, special_phrases + special_words / 2)
    is_general = everyday_words >= 300 * min(scale, 1)
    source = GENERAL if is_general else FOREIGN if is_foreign else OWN
    accepted = special_phrases + special_words / 2 * (source == OWN)
    return (
        int(np.searchsorted([25 * scale, 100 * scale], accepted, "right")),
        int(sum(rejected) >= 60 * scale),
        source,
    )


def _floor(values: ArrayLike, steps: Ints) -> Ints:
    return steps[np.searchsorted(steps[1:], values, side="right")]
