"""Writes whole columns as the rows of a binary COPY. A worker can do this, with no connection."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import ByteColumn

_SIGNATURE = b"PGCOPY\n\xff\r\n\0" + bytes(8)  # then no flags, and no extension
_TRAILER = b"\xff\xff"
_JSONB_VERSION = 1

# A field's numpy layout, its values, and a mask of the rows that omit it.
_Field = tuple[str, Any, NDArray[np.bool_] | None]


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
    """The statement must name the columns in this order: the numbers, then one string or more."""
    rows = len(strings[0].values)
    fields: list[_Field] = [(">i2", len(numbers) + len(strings), None)]
    fields += [field for column in numbers for field in _number_fields(column)]
    # In each row, frames of fields alternate with the strings.
    stretches = []
    for column in strings:
        stretches.append(_frames([*fields, *_string_fields(column)], rows))
        stretches.append((column.values.joined(), column.values.sizes))
        fields = []
    turns = np.tile(np.arange(len(stretches), dtype=np.uint8), rows)
    owner = np.repeat(turns, np.column_stack([sizes for _, sizes in stretches]).ravel())
    body = np.empty(len(owner), np.uint8)
    for turn, (content, _) in enumerate(stretches):
        body[owner == turn] = content
    return b"".join([_SIGNATURE, body.data, _TRAILER])


def _number_fields(column: Numbers) -> list[_Field]:
    """A null is a size of -1 and no value."""
    values, layout, zero_is_null = column
    size = np.dtype(layout).itemsize
    if not zero_is_null:
        return [(">i4", size, None), (layout, values, None)]
    return [(">i4", np.where(values == 0, -1, size), None), (layout, values, values == 0)]


def _string_fields(column: Strings) -> list[_Field]:
    sizes = column.values.sizes
    if not column.is_jsonb:
        return [(">i4", sizes, None)]
    return [(">i4", np.where(sizes == 0, -1, sizes + 1), None), ("u1", _JSONB_VERSION, sizes == 0)]


def _frames(fields: list[_Field], rows: int) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """These fields of each row, end to end, and their size in each."""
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
