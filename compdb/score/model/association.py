"""Mutual information, as `sql/schema/` also derives it."""

import numpy as np

from compdb.score.model.evidence import Floats, Ints


def parts_of(lemmas: str) -> list[str]:
    """The n-grams whose frequencies MI needs: x, y; or x, y, z, x y, y z."""
    words = lemmas.split(" ")
    return words if len(words) == 2 else [*words, " ".join(words[:2]), " ".join(words[1:])]


def mutual_information(frequency: Ints, parts: Ints, corpus_words: int) -> Floats:
    """MI in bits, with a row of `parts` for each n-gram (Su, Wu and Chang, ACL 1994)."""
    shares = (parts / corpus_words).T
    if len(shares) == 2:
        by_chance = shares[0] * shares[1]
    else:
        x, y, z, xy, yz = shares
        by_chance = x * y * z + x * yz + xy * z
    return np.log2(frequency / corpus_words / by_chance)
