"""Reads a long result a page at a time, so that the server works only as far as it is read."""

from collections.abc import Generator, Iterable
from itertools import count
from typing import Any

from psycopg.rows import namedtuple_row

from compdb.database.connection import Store

_numbers = count()


def pages(
    store: Store, text: str, values: dict[str, Any], sizes: Iterable[int]
) -> Generator[list[Any], None, None]:
    """Named tuples, as many at a time as `sizes` says. Exhaust or close it in its transaction."""
    name = f"pages_{next(_numbers)}"
    with store.connection.cursor(name, binary=True, row_factory=namedtuple_row) as cursor:
        cursor.execute(text.encode(), values)
        for size in sizes:
            if page := cursor.fetchmany(size):
                yield page
            if len(page) < size:
                return
