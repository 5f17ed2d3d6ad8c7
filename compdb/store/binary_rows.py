"""Writes whole columns as the rows of a binary COPY. A worker can do this, with no connection."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = b"PGCOPY\n\xff\r\n\0" + bytes(8)  # then no flags, and no extension
_TRAILER = b"\xff\xff"


class Numbers(NamedTuple):
    values: NDArray[Any]
    layout: str  # as PostgreSQL sends it, such as ">i8"
    zero_is_null: bool = False


class Strings(NamedTuple):
    values: Sequence[bytes]
    empty_is_null: bool = False


def binary_rows(numbers: Sequence[Numbers], strings: Sequence[Strings]) -> bytes:
    """The statement must name the columns in this order: the numbers, then one string or more."""
    rows = len(strings[0].values)
    sizes = [np.fromiter(map(len, column.values), np.int64, rows) for column in strings]
    frame, frame_sizes = _frame(numbers, strings, sizes)
    # In each row, stretches of the frame alternate with the strings.
    stretches = np.full((rows, 2 * len(strings)), 4)
    stretches[:, 0] = frame_sizes - 4 * (len(strings) - 1)
    stretches[:, 1::2] = np.column_stack(sizes)
    is_string = np.repeat(np.resize([False, True], stretches.size), stretches.ravel())
    body = np.empty(len(is_string), np.uint8)
    body[~is_string] = frame
    in_turn = chain.from_iterable(zip(*(column.values for column in strings), strict=True))
    body[is_string] = np.frombuffer(b"".join(in_turn), np.uint8)
    return b"".join([_SIGNATURE, body.data, _TRAILER])


def _frame(
    numbers: Sequence[Numbers], strings: Sequence[Strings], sizes: list[NDArray[np.int64]]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The rows without their strings, and the size of each. A null is a size of -1 and no value."""
    rows = len(sizes[0])
    fields: list[tuple[str, Any, Any]] = [(">i2", len(numbers) + len(strings), None)]
    for values, layout, zero_is_null in numbers:
        size = np.dtype(layout).itemsize
        is_null = values == 0 if zero_is_null else None
        fields.append((">i4", size if is_null is None else np.where(is_null, -1, size), None))
        fields.append((layout, values, is_null))
    for column, lengths in zip(strings, sizes, strict=True):
        fields.append((">i4", lengths - (column.empty_is_null & (lengths == 0)), None))

    table = np.empty(rows, [("", layout) for layout, _, _ in fields])
    is_sent = np.ones((rows, table.itemsize), bool)
    row_sizes = np.full(rows, table.itemsize)
    places: Any = table.dtype.fields
    for name, (_, values, is_null) in zip(places, fields, strict=True):
        table[name] = values
        if is_null is not None:
            kind, offset = places[name][:2]
            is_sent[:, offset : offset + kind.itemsize] = ~is_null[:, None]
            row_sizes -= kind.itemsize * is_null
    return table.view(np.uint8)[is_sent.ravel()], row_sizes
