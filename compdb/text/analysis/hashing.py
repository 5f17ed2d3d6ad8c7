"""The two hashes that spaCy's embeddings are looked up by, for whole arrays at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0xC6A4A7935BD1E995)


def hash_strings(strings: Sequence[str]) -> Hashes:
    """MurmurHash64A of their UTF-8, with the seed 1."""
    encoded = list(map(str.encode, strings))
    sizes = np.fromiter(map(len, encoded), np.uint64, len(encoded))
    width = int(sizes.max(initial=0)) // 8 + 1
    blocks = np.array(encoded, f"S{8 * width}").view("<u8").reshape(-1, width)
    hashes: NDArray[Any] = sizes * _MULTIPLIER ^ 1
    whole = (sizes // 8).astype(np.int64)
    for column in range(width - 1):
        rows = np.flatnonzero(whole > column)
        block = blocks[rows, column] * _MULTIPLIER
        hashes[rows] = (hashes[rows] ^ (block ^ block >> 47) * _MULTIPLIER) * _MULTIPLIER
    rows = np.flatnonzero(sizes % 8)
    hashes[rows] = (hashes[rows] ^ blocks[rows, whole[rows]]) * _MULTIPLIER
    hashes = (hashes ^ hashes >> 47) * _MULTIPLIER
    return hashes ^ hashes >> 47


def four_hashes(keys: Hashes, seed: int) -> NDArray[np.uint32]:
    """MurmurHash3 of 128 bits, as a row of four numbers for each key."""
    mixed = keys * np.uint64(0x87C37B91114253D5)
    second = np.uint64(seed ^ 8)
    first = ((mixed << 31 | mixed >> 33) * np.uint64(0x4CF5AD432745937F) ^ second) + second
    halves = np.stack([first, first + second], axis=1)
    for multiplier in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves = (halves ^ halves >> 33) * np.uint64(multiplier)
    halves ^= halves >> 33
    halves[:, 0] += halves[:, 1]
    halves[:, 1] += halves[:, 0]
    return halves.astype("<u8", copy=False).view("<u4")
