"""Groups "heat sink", "heat-sink" and "heatsink" into one entry."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Ints, Ngrams
from compdb.text.counting.identity import variant_key

# The spaced spelling leads its group unless another is this many times as common. It is the one
# that translation engines take apart, but a stray "data base" should not stand for "database".
_SPACED_ADVANTAGE = 4


@dataclass(frozen=True)
class Variants:
    """The group of spellings that each n-gram belongs to."""

    key: Ints
    head: Ints  # the position of the member that stands for its group
    frequency: Ints  # of the whole group
    evidence: Ints


def variant_keys(
    ids: Ints,
    lemmas: list[str],
    shaped: Ints,
    evidence: Ints,
    stands_alone: NDArray[np.bool_] | bool = False,
) -> Ints:
    """Only term-shaped n-grams share keys: "a part" is no spelling of "apart"."""
    keys = -ids
    rows = np.flatnonzero((2 * shaped >= evidence) & np.logical_not(stands_alone))
    keys[rows] = [variant_key(lemmas[row]) for row in rows.tolist()]
    return keys


def group_variants(ngrams: Ngrams, keys: Ints | None = None) -> Variants:
    """Each group must be there whole. Without `keys`, spelling alone makes the groups."""
    if keys is None:
        keys = variant_keys(ngrams.ids, ngrams.lemmas, ngrams.shaped, ngrams.evidence)
    _, group = np.unique(keys, return_inverse=True)
    weight = ngrams.evidence * np.where(ngrams.words > 1, _SPACED_ADVANTAGE, 1)
    order = np.lexsort((ngrams.ids, -ngrams.words, -weight, group))
    heads = order[np.flatnonzero(np.diff(group[order], prepend=-1))]
    return Variants(
        keys,
        heads[group],
        np.bincount(group, ngrams.frequency).astype(np.int64)[group],
        np.bincount(group, ngrams.evidence).astype(np.int64)[group],
    )
