"""Notices where the lines of a translation stand beside the wrong lines of their source."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import log
from typing import NamedTuple, TypeVar

from compdb.runtime.batching import batches
from compdb.text.aligning.lengths import length_of, lengths_agree
from compdb.text.reading.blocks import Block

_Item = TypeVar("_Item")

_SHIFTS = (-2, -1, 1, 2)
_LINES_OF_A_MISFIT = 20
_LEAST_MISFITS = 4
# Logarithms of odds, as in `evidence.py`.
_CLEAR_LEAD = 4.0
_CLEAR_LEAD_OF_A_RUN = 9.0  # higher, since the best of many runs is taken
_MOST_FROM_ONE_LINE = 2.0
_EACH_RECURRENCE = 1.5
_STEM = re.compile(r"[\u3040-\u9fff]{2}|\b[^\W\d_]{3,6}")


class _Lead(NamedTuple):
    """How much better the lines agree with a shift than without."""

    whole: float
    best_run: float  # of any consecutive lines


class Slips:
    """Takes a translation's lines a batch at a time, in order."""

    def __init__(self) -> None:
        self.shift = 0  # by how many lines the last batch was off

    def are_paired(self, sources: Sequence[str], targets: Sequence[str]) -> list[bool]:
        """For each line, whether it can be trusted to translate the source's line."""
        if len(sources) > max(_SHIFTS) and (self.shift or not _lengths_settle(sources, targets)):
            leads = _leads(sources, targets)
            # A slip goes on until the lines clearly agree again.
            if self.shift and leads[self.shift].whole <= -_CLEAR_LEAD:
                self.shift = 0
            for shift, lead in sorted(leads.items(), key=lambda each: each[1]):
                if lead.whole >= _CLEAR_LEAD or lead.best_run >= _CLEAR_LEAD_OF_A_RUN:
                    self.shift = shift
        if self.shift:
            return [False] * len(sources)
        stretches = batches(zip(sources, targets, strict=True), _LINES_OF_A_MISFIT)
        return [fits for lines in stretches for fits in [_lengths_fit(lines)] * len(lines)]


def _lengths_fit(lines: list[tuple[str, str]]) -> bool:
    both = [pair for pair in lines if all(pair)]
    misfits = sum(not lengths_agree(*pair, tolerance=1.7) for pair in both)
    return misfits < _LEAST_MISFITS or misfits * 4 <= len(both)


def _lengths_settle(sources: Sequence[str], targets: Sequence[str]) -> bool:
    """The quick test: where sentences differ in length, that alone rules out a shift."""
    ours, theirs = ([log(length_of(line) + 5) for line in side] for side in (sources, targets))

    def spread(shift: int) -> float:
        pairs = zip(*_shifted(ours, theirs, shift), strict=True)
        ratios = [other - own for own, other in pairs]
        return sum(ratio * ratio for ratio in ratios) - sum(ratios) ** 2 / len(ratios)

    return min(map(spread, _SHIFTS)) > 10 * spread(0) + 0.1


def _leads(sources: Sequence[str], targets: Sequence[str]) -> dict[int, _Lead]:
    from compdb.text.aligning.evidence import Evidence

    lines = range(len(sources))
    evidence = Evidence(*([Block(line or " ") for line in side] for side in (sources, targets)))
    scores = evidence.scores(lines, lines).one_to_one
    in_step = len(_recurrences(sources) & _recurrences(targets))
    leads = {}
    for shift in _SHIFTS:
        unshifted = (scores.diagonal()[abs(shift) :] + scores.diagonal()[: -abs(shift)]) / 2
        gains = (scores.diagonal(shift) - unshifted).clip(-_MOST_FROM_ONE_LINE, _MOST_FROM_ONE_LINE)
        runs = accumulate(gains.tolist(), lambda run, gain: max(run, 0) + gain)
        ours, theirs = _shifted(sources, targets, shift)
        recurrences = len(_recurrences(ours) & _recurrences(theirs)) - in_step
        leads[shift] = _Lead(float(gains.sum()) + _EACH_RECURRENCE * recurrences, max(runs))
    return leads


def _shifted(
    ours: Sequence[_Item], theirs: Sequence[_Item], shift: int
) -> tuple[Sequence[_Item], Sequence[_Item]]:
    """The parts of both that stand side by side when the second is read from `shift` lines on."""
    start, end = max(-shift, 0), len(ours) - max(shift, 0)
    return ours[start:end], theirs[start + shift : end + shift]


def _recurrences(lines: Sequence[str]) -> set[tuple[int, ...]]:
    """The lines in which each word recurs. In any language, its translation recurs in the same."""
    places: dict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for stem in set(_STEM.findall(line.lower())):
            places[stem].append(number)
    return {tuple(each) for each in places.values() if 1 < len(each) <= len(lines) // 2}
