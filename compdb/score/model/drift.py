"""Decides which ln λ scores a refit has made too stale.

A score is a sum of factors: the ratio of each of its contexts, and the prior and Gaussian ratio in
its region of the (MI, frequency) plane. Each row is indexed under the factors that it uses. A
factor has a marker, its value when its rows were last scored, and they are scored again once it has
left a band around that. Markers move only then, so errors cannot build up. Whole contexts make
better factors than the cells of the chain, whose moves largely cancel along a context.

A row with many contexts and a score near zero bears less drift in each. Rows therefore fall into
classes, each with its own markers and a narrower band than the one before.

A row's MI also reads the frequencies of its parts. It is indexed under those too, and is scored
again when one crosses a step. The steps are coarse where MI hardly bears on the score.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.likelihood import TESTED_WORDS, RatioTest
from compdb.text.analysis.tags import BASE

# How far a stored score may lie from that of a full rescore: the larger of these.
LEAST_TOLERANCE = 0.5
RELATIVE_TOLERANCE = 0.05
SIZE_BAND = 0.04  # in the logarithm of the corpus's size, which is in every MI

_COUNT_STEPS = 0.025 * 2 ** np.arange(6)  # in the logarithm of a frequency
# Shares of what a score may drift, were all such inputs at their limits in one direction.
_MI_SHARE, _CONTEXT_SHARE, _REGION_SHARE = 0.6, 0.8, 0.24
_THRESHOLD_SHARE = 0.6  # of its distance from the threshold, which no score may drift across

_BANDS = 2.56 / 2 ** (np.arange(24) / 2)  # of each class
_LOWEST_MI, _MI_BINS = -4, 28  # a bit each
_FREQUENCY_BINS = 32  # half an octave each

# From its high bits to its low, a factor's key has the class, one bit for the length, and the
# context's code or the region. A part's key is negative.
_FIRST_REGION = BASE ** (max(TESTED_WORDS) + 2)
_FACTOR_BITS = (_FIRST_REGION + _MI_BINS * _FREQUENCY_BINS).bit_length()
_FACTOR_MASK = (1 << _FACTOR_BITS) - 1


def allowance(ln_lambda: Floats, threshold: float) -> Floats:
    """How far these scores may drift."""
    tolerance = np.maximum(LEAST_TOLERANCE, RELATIVE_TOLERANCE * np.abs(ln_lambda))
    distance = np.maximum(np.abs(ln_lambda - threshold), LEAST_TOLERANCE)
    return np.minimum(tolerance, _THRESHOLD_SHARE * distance)


def is_far_out(threshold: float) -> bool:
    """Whether scores that were allowed their whole tolerance could be on its wrong side."""
    return RELATIVE_TOLERANCE * abs(threshold) > LEAST_TOLERANCE


@dataclass
class Markers:
    """The value that each factor had when its rows were last scored, in the order of the keys."""

    keys: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))
    values: NDArray[np.float32] = field(default_factory=lambda: np.empty(0, np.float32))

    def mark(self, keys: Ints, test: RatioTest, mean_frequency: float) -> None:
        """Give a marker to those of these ascending keys that have none."""
        used = keys.astype(np.int32)
        places = np.searchsorted(self.keys, used)
        is_new = np.append(self.keys, np.int32(-1))[places] != used
        new, places = used[is_new], places[is_new]
        self.keys = np.insert(self.keys, places, new)
        self.values = np.insert(self.values, places, _factor_values(new, test, mean_frequency))

    def release_moved(self, test: RatioTest, mean_frequency: float) -> Ints:
        """Drop the markers of the factors that have left their bands, and give their keys."""
        drifts = np.abs(_factor_values(self.keys, test, mean_frequency) - self.values)
        moved = drifts > _BANDS[self.keys >> _FACTOR_BITS + 1]
        released = self.keys[moved].astype(np.int64)
        self.keys, self.values = self.keys[~moved], self.values[~moved]
        return released


def factor_keys(
    words: int, mi: Floats, frequency: Ints, allowed: Floats, context_rows: Ints, codes: Ints
) -> tuple[Ints, Ints]:
    """Each row with the key of each factor that it uses."""
    mi_bin = (np.floor(mi).astype(int) - _LOWEST_MI).clip(0, _MI_BINS - 1)
    frequency_bin = (2 * np.log2(frequency)).astype(int).clip(0, _FREQUENCY_BINS - 1)
    factors = np.append(codes, _FIRST_REGION + mi_bin * _FREQUENCY_BINS + frequency_bin)
    each_context = _CONTEXT_SHARE * allowed / np.bincount(context_rows, minlength=len(mi))
    bands = np.append(each_context[context_rows], _REGION_SHARE * allowed)
    classes = np.searchsorted(-_BANDS[:-1], -bands)
    rows = np.append(context_rows, np.arange(len(mi)))
    return rows, (classes << 1 | words & 1) << _FACTOR_BITS | factors


def contexts_of(keys: Ints) -> Ints:
    """The codes of the contexts among some rows' keys."""
    factors = keys[keys >= 0] & _FACTOR_MASK
    return factors[factors < _FIRST_REGION]


def part_keys(test: RatioTest, mi: Floats, rfc: Floats, allowed: Floats, parts: Ints) -> Ints:
    """The keys of each row's `parts`, in the coarsest steps that its score can bear."""
    here, coarseness = test.gaussian_ratio(mi, rfc), np.zeros(len(mi), np.int64)
    for level, step in enumerate(_COUNT_STEPS[1:]):
        bits = test.words * step / np.log(2)
        errors = [np.abs(test.gaussian_ratio(mi + shift, rfc) - here) for shift in (-bits, bits)]
        coarseness += (coarseness == level) & (np.maximum(*errors) <= _MI_SHARE * allowed)
    return _part_keys(test.words, parts, coarseness[:, None])


def stepped_parts(words: int, ids: Ints, before: Ints, after: Ints) -> Ints:
    """The keys of the steps that these n-grams' frequencies have crossed."""
    old, new = (np.log(np.maximum(f, 0.5))[:, None] // _COUNT_STEPS for f in (before, after))
    rows, coarseness = np.nonzero(old != new)
    return _part_keys(words, ids[rows], coarseness)


def _part_keys(words: int, ids: Ints, coarseness: Ints) -> Ints:
    # A rare clash only costs a needless rescore.
    return ~((ids & 0x07FFFFFF) << 4 | coarseness << 1 | words & 1)


def _factor_values(keys: NDArray[np.int32], test: RatioTest, mean_frequency: float) -> Floats:
    factors = (keys & _FACTOR_MASK).astype(np.int64)
    is_region, values = factors >= _FIRST_REGION, np.empty(len(keys))
    mi, octaves = np.divmod(factors[is_region] - _FIRST_REGION, _FREQUENCY_BINS)
    rfc = 2 ** ((octaves + 0.5) / 2) / mean_frequency
    values[is_region] = test.prior + test.gaussian_ratio(mi + _LOWEST_MI + 0.5, rfc)
    values[~is_region] = test.context_ratios(factors[~is_region])
    return values
