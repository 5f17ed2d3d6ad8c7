"""Lets the first rescore of a large corpus build its indexes at the end, from sorted keys.

That touches no page at random, and leaves them a third smaller. The tables are empty until then, so
no reader misses the indexes.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.score.ranking import expected_candidates

_LEAST_CANDIDATES = 20_000


@contextmanager
def indexes_put_off(store: Store) -> Iterator[None]:
    """Call this outside a transaction, and `complete_indexes` in the one that fills the tables."""
    if not store.value("has_score_rows") and expected_candidates(store) > _LEAST_CANDIDATES:
        store.run("drop_score_indexes")
    try:
        yield
    finally:
        with suppress(CompdbError):  # with the server gone, the next rescore does it
            complete_indexes(store)


def complete_indexes(store: Store) -> None:
    if store.value("lacks_score_indexes"):
        store.run("add_score_indexes")
