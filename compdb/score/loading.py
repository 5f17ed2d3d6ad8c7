"""Reads counts from the store a chunk at a time, and keeps a rescore's running state there."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.score.columns import LAST_ID, NO_IDS, Columns, among, union
from compdb.score.model.evidence import Ints

CHUNK_ROWS = 20_000
_CACHED_COUNTS = 500_000


def load(store: Store, statement: str, /, **values: Any) -> Columns:
    return dict(store.columns(statement, **values)._asdict())


def stream(store: Store, cursor: str, rows: int, /, **values: Any) -> Iterator[Columns]:
    """The chunks of a cursor of about so many rows, each a range of ids, in their order.

    The server reads the table straight through and sorts on disk, so neither side needs memory
    for more than a chunk, and no page is read twice.
    """
    store.run("plan_freely")
    store.columns(f"open_{cursor}", span=LAST_ID // (rows // CHUNK_ROWS + 1), **values)
    store.run("use_indexes_only")
    while chunk := store.columns(f"fetch_{cursor}"):
        yield chunk._asdict()
    store.run(f"close_{cursor}")


class CountCache:
    """The counts of words and bigrams. When it is full, it keeps the commonest."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._table = np.array([NO_IDS] * 3)  # ids in order, frequencies, evidence

    def frequency(self, ids: Ints) -> Ints:
        return self._look_up(ids, 1)

    def evidence(self, ids: Ints) -> Ints:
        return self._look_up(ids, 2)

    def _look_up(self, ids: Ints, row: int) -> Ints:
        if self._table.shape[1] > _CACHED_COUNTS:
            self._table = self._table[:, self._table[1] > np.median(self._table[1])]
        wanted = union(ids.ravel())
        if len(missing := wanted[~among(wanted, self._table[0])]):
            table = np.hstack([self._table, self._store.columns("ngram_counts", ids=missing)])
            self._table = table[:, np.argsort(table[0], kind="stable")]
        return self._table[row][np.searchsorted(self._table[0], ids)]


def load_state(store: Store, name: str) -> dict[str, NDArray[Any]]:
    stored = store.value("load_state", name=name)
    return dict(np.load(io.BytesIO(stored))) if stored else {}


def save_state(store: Store, name: str, arrays: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    store.run("save_state", name=name, state=buffer.getvalue())
