"""Groups "heat sink", "heat-sink" and "heatsink" into one entry."""

from dataclasses import dataclass

import numpy as np

from compdb.counting.identity import variant_key
from compdb.model.evidence import Ints, Ngrams

# The spaced spelling leads its group unless another is this many times as common. It is the one
# that translation engines take apart, but a stray "data base" should not stand for "database".
_SPACED_ADVANTAGE = 4


@dataclass(frozen=True)
class Variants:
    """One item for each n-gram."""

    key: Ints
    head: Ints  # the position of the member that stands for its group
    frequency: Ints  # of the whole group
    evidence: Ints


def group_variants(ngrams: Ngrams) -> Variants:
    """Group the term-shaped n-grams; the others stay alone. A group must be there whole."""
    keys = np.fromiter(map(variant_key, ngrams.lemmas), np.int64, len(ngrams))
    # "a part" and "in put" are no spellings of "apart" and "input".
    keys = np.where(2 * ngrams.shaped >= ngrams.evidence, keys, -ngrams.ids)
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
