"""The inputs that a row shares with other rows, each read in coarse steps.

A score is an exact function of the row and of these, so a rescore that redoes the rows whose
steps have moved gives the same numbers as a full one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from compdb.model.evidence import Ints

_WORD_STEPS = np.unique([0, *(int(1.6**power) for power in range(60))])
_VOTE_STEPS = np.array([0, 1, 2, 4, 8, 16, 32])
_SMALLEST_CORPUS = 256


@dataclass(frozen=True)
class Background:
    words: int  # corpus_step of the evidence of all words
    word_evidence: Mapping[str, int]  # word_step of each lemma's evidence
    votes: Mapping[str, Sequence[int]] = field(default_factory=dict)  # vote_step of each sum
    decisions: tuple[int, ...] = (0, 0, 0)  # decision_step of the summed totals


def corpus_step(words: int) -> int:
    """The power of two at or below `words`."""
    return 1 << max(int(words), _SMALLEST_CORPUS).bit_length() - 1


def word_step(evidence: ArrayLike) -> Ints:
    return _floor(evidence, _WORD_STEPS)


def vote_step(votes: ArrayLike) -> Ints:
    return _floor(votes, _VOTE_STEPS)


def decision_step(totals: ArrayLike, words: int) -> tuple[int, ...]:
    """How much is accepted and rejected for a corpus of this size, and if it is everyday words."""
    phrases, singles, everyday, rejected = np.asarray(totals).tolist()
    # The terms of a corpus grow more slowly than its words.
    scale = max(corpus_step(words) / 32768, 1 / 8) ** 0.7
    is_general = everyday >= 40 * min(scale, 1) and 5 * everyday > singles
    accepted = phrases if is_general else phrases + singles
    return (
        sum(accepted >= step * scale for step in (60, 240)),
        int(rejected >= 60 * scale),
        int(is_general),
    )


def _floor(values: ArrayLike, steps: Ints) -> Ints:
    return steps[np.searchsorted(steps[1:], values, side="right")]
