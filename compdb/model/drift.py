"""Decides which ln λ scores a refit has made too stale.

A score is a sum of factors: the chain cells of its contexts, and the prior and Gaussian ratio in
its region of the (MI, frequency) plane. Each row is indexed under the factors that it uses. A
factor has a marker, its value when its rows were last scored, and they are scored again once it has
left a band around that. Markers move only then, so errors cannot build up.

A row with many contexts and a score near zero bears less drift in each cell. Rows therefore fall
into classes, each with its own markers and half the band of the one before.

A row's MI also reads the frequencies of its parts. It is indexed under those too, and is scored
again when one crosses a step. The steps are coarse where MI hardly bears on the score.
"""

import numpy as np

from compdb.model.clusters import chain_cells, chain_size
from compdb.model.evidence import Floats, Ints
from compdb.model.likelihood import RatioTest

LEAST_TOLERANCE = 0.5
RELATIVE_TOLERANCE = 0.05
SIZE_BAND = 0.04  # in the logarithm of the corpus's size, which is in every MI

_COUNT_STEPS = 0.025 * 2 ** np.arange(6)  # in the logarithm of a frequency
_MI_SHARE = 0.6  # of a score's tolerance, were all its parts a whole step off in one direction

_CLASSES = 6
_CELL_BAND = 0.08  # of the first class
_CONTEXTS_IN_FIRST_CLASS = 3
_REGION_BAND = 0.12
_LOWEST_MI, _MI_BINS = -4, 28  # a bit each
_FREQUENCY_BINS = 32  # half an octave each
_FACTORS = 4096  # room for one class's cells and regions


def factor_values(test: RatioTest, mean_frequency: float) -> Floats:
    """The present value of each factor, for each class."""
    mi, octaves = np.divmod(np.arange(_MI_BINS * _FREQUENCY_BINS), _FREQUENCY_BINS)
    rfc = 2 ** ((octaves + 0.5) / 2) / mean_frequency
    regions = test.prior + test.gaussian_ratio(mi + _LOWEST_MI + 0.5, rfc)
    return np.tile(np.concatenate([test.chain, regions]), (_CLASSES, 1))


def moved_factors(words: int, markers: Floats, values: Floats) -> tuple[Ints, Floats]:
    """The keys of the factors that have left their bands, and the markers after their rescore."""
    bands = np.full(values.shape, _REGION_BAND)
    bands[:, : chain_size(words)] = _CELL_BAND / 2.0 ** np.arange(_CLASSES)[:, None]
    moved = np.abs(values - markers) > bands
    return _keys(words, *np.nonzero(moved)), np.where(moved, values, markers)


def factor_keys(
    words: int, mi: Floats, frequency: Ints, ln_lambda: Floats, context_rows: Ints, codes: Ints
) -> tuple[Ints, Ints]:
    """Each row with the key of each factor that it uses, without repeats."""
    load = np.bincount(context_rows, minlength=len(mi)) * LEAST_TOLERANCE / tolerance(ln_lambda)
    classes = np.ceil(np.log2(load / _CONTEXTS_IN_FIRST_CLASS)).clip(0, _CLASSES - 1).astype(int)
    mi_bin = (np.floor(mi).astype(int) - _LOWEST_MI).clip(0, _MI_BINS - 1)
    frequency_bin = (2 * np.log2(frequency)).astype(int).clip(0, _FREQUENCY_BINS - 1)
    regions = chain_size(words) + mi_bin * _FREQUENCY_BINS + frequency_bin
    cells = (context_rows[:, None] * _FACTORS + chain_cells(codes, words)).ravel()
    used = np.sort(np.concatenate([cells, np.arange(len(mi)) * _FACTORS + regions]))
    rows, factors = np.divmod(used[np.diff(used, prepend=-1) > 0], _FACTORS)
    return rows, _keys(words, classes[rows], factors)


def part_keys(test: RatioTest, mi: Floats, rfc: Floats, ln_lambda: Floats, parts: Ints) -> Ints:
    """The keys of each row's `parts`, in the coarsest steps that its score can bear."""
    here, allowed = test.gaussian_ratio(mi, rfc), _MI_SHARE * tolerance(ln_lambda)
    coarseness = np.zeros(len(mi), np.int64)
    for level, step in enumerate(_COUNT_STEPS[1:]):
        bits = test.words * step / np.log(2)
        errors = [np.abs(test.gaussian_ratio(mi + shift, rfc) - here) for shift in (-bits, bits)]
        coarseness += (coarseness == level) & (np.maximum(*errors) <= allowed)
    return _part_keys(test.words, parts, coarseness[:, None])


def stepped_parts(words: int, ids: Ints, before: Ints, after: Ints) -> Ints:
    """The keys of the steps that these n-grams' frequencies have crossed."""
    old, new = (np.log(np.maximum(f, 0.5))[:, None] // _COUNT_STEPS for f in (before, after))
    rows, coarseness = np.nonzero(old != new)
    return _part_keys(words, ids[rows], coarseness)


def tolerance(ln_lambda: Floats) -> Floats:
    """How far a stored score may lie from this one, which a full rescore gives."""
    return np.maximum(LEAST_TOLERANCE, RELATIVE_TOLERANCE * np.abs(ln_lambda))


def _part_keys(words: int, ids: Ints, coarseness: Ints) -> Ints:
    # A rare clash only costs a needless rescore.
    return (ids & 0x07FFFFFF) << 4 | coarseness << 1 | words & 1


def _keys(words: int, classes: Ints, factors: Ints) -> Ints:
    return -((words * _CLASSES + classes) * _FACTORS + factors)
