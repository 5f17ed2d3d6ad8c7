"""The spellings of n-grams that differ from their lemmas, each with its evidence.

Each n-gram's are a JSON object, or empty. Most reach the table as they are first written, so they
are parsed only where two have to be added up.
"""

import json
from json.encoder import encode_basestring

import numpy as np

from compdb.runtime.byte_column import ByteColumn, Ints

Forms = dict[str, int]


def packed_forms(spellings: list[str], evidence: Ints, rows: Ints, length: int) -> ByteColumn:
    """For `length` n-grams. `rows` has the one of each spelling, in order."""
    is_first = np.diff(rows, prepend=-1) > 0
    ends = np.where(np.roll(is_first, -1), "}\n{", ",").tolist()
    members = zip(map(encode_basestring, spellings), evidence.tolist(), ends, strict=True)
    text = "{" + "".join([f"{spelling}:{times}{end}" for spelling, times, end in members])
    return ByteColumn.cut(text).spread(rows[is_first], length)


def unpacked_forms(column: ByteColumn) -> list[Forms | None]:
    return json.loads(b"[%s]" % b",".join([each or b"null" for each in column]))


def summed_forms(column: ByteColumn, rows: Ints, length: int) -> ByteColumn:
    """For `length` n-grams. `rows` has the one that each item adds to, in order."""
    spelled = np.flatnonzero(column.sizes)
    column, rows = column[spelled], rows[spelled]
    is_shared = np.bincount(rows)[rows] > 1
    sums: dict[int, Forms] = {}
    shared = unpacked_forms(column[np.flatnonzero(is_shared)])
    for row, changes in zip(rows[is_shared].tolist(), shared, strict=True):
        total = sums.setdefault(row, {})
        for spelling, change in (changes or {}).items():
            if evidence := total.pop(spelling, 0) + change:
                total[spelling] = evidence
    added = packed_forms(
        [spelling for total in sums.values() for spelling in total],
        np.array([evidence for total in sums.values() for evidence in total.values()]),
        np.repeat(np.arange(len(sums)), [*map(len, sums.values())]),
        len(sums),
    )
    alone = np.flatnonzero(~is_shared)
    return ByteColumn.chained([column[alone], added]).spread(
        np.append(rows[alone], np.fromiter(sums, np.int64)), length
    )
