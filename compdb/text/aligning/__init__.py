"""Pairs the sentences of a text with those of its translation. It needs no database.

`find_parallel` pairs the files, `ParallelReader` gives their blocks with translations attached,
and `pairs_of` makes a memory of those.
"""

from compdb.text.aligning.mirroring import (
    FoundParallel,
    Translation,
    find_parallel,
    parse_translations,
)
from compdb.text.aligning.pairs import Pair, pairs_of
from compdb.text.aligning.reader import ParallelReader, ParallelReading

__all__ = [
    "FoundParallel",
    "Pair",
    "ParallelReader",
    "ParallelReading",
    "Translation",
    "find_parallel",
    "pairs_of",
    "parse_translations",
]
