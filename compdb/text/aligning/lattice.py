"""The probability that two blocks correspond, over all the ways to align their texts in order.

A path goes from corner to corner of a grid, with the source blocks down and the target blocks
across. Each step pairs one block with one or two, or passes over a block. Only a band of the grid
is searched, so time and memory grow in proportion to the text.
"""

from bisect import bisect_left
from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from compdb.text.aligning.evidence import Evidence, Floats

# The logarithm of how likely each step is beforehand, by the source and target blocks it takes.
_STEPS = {(1, 1): log(0.9), (2, 1): log(0.02), (1, 2): log(0.02), (1, 0): log(0.03)}
_SKIP = log(0.03)  # a target block alone
_ROWS_AT_ONCE = 64
_MARGIN = 48
_WIDEST_MARGIN = 1000


class Link(NamedTuple):
    """The target blocks that most likely translate one source block."""

    targets: range
    probability: float
    score: float


class _Row(NamedTuple):
    """Values for a stretch of columns. Outside it they are the logarithm of 0."""

    start: int
    values: Floats

    def over(self, columns: range, shift: int = 0) -> Floats:
        """The value `shift` columns to the right of each of these."""
        result = np.full(len(columns), -np.inf)
        offset = self.start - columns.start - shift
        first, last = max(offset, 0), min(offset + len(self.values), len(columns))
        if first < last:
            result[first:last] = self.values[first - offset : last - offset]
        return result


_NOWHERE = _Row(0, np.empty(0))


def likeliest_links(evidence: Evidence, sources: int, targets: int) -> list[Link]:
    """For each source block, the one or two target blocks that most likely translate it alone."""
    # Row i and column j stand after that many blocks.
    bands, gains = [range(targets + 1)], [dict.fromkeys(_STEPS, _NOWHERE)]
    for rows, columns in _stretches(evidence, sources, targets):
        first = max(columns.start, 1)
        scores = evidence.scores(rows, range(first - 1, columns.stop - 1))
        passing = _Row(columns.start, np.zeros(len(columns)))
        for one, two_sources, two_targets in zip(*scores, strict=True):
            ending_here = (_Row(first, one), _Row(first, two_sources), _Row(first, two_targets))
            gains.append(dict(zip(_STEPS, (*ending_here, passing), strict=True)))
            bands.append(columns)

    forward = [_Row(0, _SKIP * np.arange(targets + 1, dtype=float))]
    for i, band in enumerate(bands[1:], 1):
        arrivals = [
            forward[i - down].over(band, -across) + gains[i][down, across].over(band) + prior
            for (down, across), prior in _STEPS.items()
            if down <= i
        ]
        forward.append(_Row(band.start, _with_skips(np.logaddexp.reduce(arrivals))))
    total = forward[-1].values[-1]

    links: list[Link] = []
    below = [_Row(0, forward[0].values[::-1]), _NOWHERE]  # from rows i and i + 1 on
    for i in range(sources, 0, -1):
        band, options = bands[i], []
        for width in (1, 2):
            gain = gains[i][1, width].over(band)
            through = forward[i - 1].over(band, -width) + gain + below[0].over(band)
            best = int(through.argmax())
            probability = float(np.exp(through[best] + _STEPS[1, width] - total))
            end = band[best]
            options.append(Link(range(end - width, end), probability, float(gain[best])))
        links.append(max(options, key=lambda link: link.probability))
        band = bands[i - 1]
        departures = [
            below[down - 1].over(band, across)
            + gains[i - 1 + down][down, across].over(band, across)
            + prior
            for (down, across), prior in _STEPS.items()
            if i - 1 + down <= sources
        ]
        onward = _with_skips(np.logaddexp.reduce(departures)[::-1])[::-1]
        below = [_Row(band.start, onward), below[0]]
    return links[::-1]


def _with_skips(arrivals: Floats) -> Floats:
    """Add the paths that arrive further left and then pass over target blocks."""
    skipped = _SKIP * np.arange(len(arrivals))
    return np.logaddexp.accumulate(arrivals - skipped) + skipped


def _stretches(evidence: Evidence, sources: int, targets: int) -> Iterator[tuple[range, range]]:
    """The band, as some source blocks at a time with their columns. It follows the anchors."""
    guide = np.array([(-1, 0), *_in_order(evidence.anchors()), (sources, targets)])
    for start in range(0, sources, _ROWS_AT_ONCE):
        stop = min(start + _ROWS_AT_ONCE, sources)
        before, after = np.searchsorted(guide[:, 0], (start, stop))
        # Between two anchors, one text may have many blocks more than the other, anywhere.
        surplus = np.ptp(np.diff(guide[before - 1 : after + 1], axis=1))
        margin = _MARGIN + min(int(surplus), _WIDEST_MARGIN)
        left, right = np.interp((start - 1, stop), guide[:, 0], guide[:, 1]).astype(int)
        yield range(start, stop), range(max(left - margin, 0), min(right + margin, targets) + 1)


def _in_order(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest chain of points that rises in both coordinates."""
    points = sorted(points, key=lambda point: (point[0], -point[1]))
    ends: list[int] = []  # the lowest second coordinate that ends a chain of each length
    lengths = []
    for _, j in points:
        lengths.append(length := bisect_left(ends, j))
        ends[length : length + 1] = [j]
    chain: list[tuple[int, int]] = []
    for point, length in zip(reversed(points), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(point)
    return chain[::-1]
