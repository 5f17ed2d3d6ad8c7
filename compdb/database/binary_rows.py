"""Writes whole columns as the rows of a binary COPY. A worker can do this, with no connection."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import ByteColumn, Ints, places_in

_SIGNATURE = b"PGCOPY\n\xff\r\n\0" + bytes(8)  # then no flags, and no extension
_JSONB_VERSION = 1


class Numbers(NamedTuple):
    """A column of numbers of a fixed width."""

    values: NDArray[Any]
    layout: str  # as PostgreSQL sends it, such as ">i8"
    zero_is_null: bool = False


class Strings(NamedTuple):
    """A column of text or bytes."""

    values: ByteColumn
    is_jsonb: bool = False  # an empty one is then null


def binary_rows(numbers: Sequence[Numbers], strings: Sequence[Strings]) -> bytes:
    """The statement must name the columns in this order: the numbers, then one string or more.

    A field is its size and then its value, and a null is the size -1 alone.
    """
    rows = len(strings[0].values)
    sizes = [*map(_number_sizes, numbers), *map(_string_sizes, strings)]
    row_sizes = np.full(rows, 2 + 4 * len(sizes))
    for each in sizes:
        row_sizes += each
    ends = len(_SIGNATURE) + np.cumsum(row_sizes)
    # All bits are set to begin with, which makes every size -1, and is the trailer too.
    body = np.full(len(_SIGNATURE) + row_sizes.sum() + 2, 0xFF, np.uint8)
    body[: len(_SIGNATURE)] = list(_SIGNATURE)

    def at_every_byte(layout: str) -> NDArray[Any]:
        places = max(len(body) + 1 - np.dtype(layout).itemsize, 0)
        return np.ndarray(places, layout, body, strides=1)

    starts = ends - row_sizes
    at_every_byte(">i2")[starts] = len(sizes)
    starts += 2
    columns: list[Numbers | Strings] = [*numbers, *strings]
    for column, size in zip(columns, sizes, strict=True):
        may_be_null = column.zero_is_null if isinstance(column, Numbers) else column.is_jsonb
        sent: Any = np.flatnonzero(size) if may_be_null else slice(None)
        at = starts[sent]
        at_every_byte(">i4")[at] = np.broadcast_to(size, rows)[sent]
        if isinstance(column, Numbers):
            at_every_byte(column.layout)[at + 4] = np.broadcast_to(column.values, rows)[sent]
        else:
            if column.is_jsonb:
                body[at + 4] = _JSONB_VERSION
            values = column.values
            body[places_in(starts + 4 + column.is_jsonb, values.sizes)] = values.joined()
        starts += 4 + size
    return body.tobytes()


def _number_sizes(column: Numbers) -> Ints | int:
    size = np.dtype(column.layout).itemsize
    return size * (column.values != 0) if column.zero_is_null else size


def _string_sizes(column: Strings) -> Ints:
    sizes = column.values.sizes
    return sizes + (sizes > 0) if column.is_jsonb else sizes
