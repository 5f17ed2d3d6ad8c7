"""Reads counts from the store a chunk at a time, and keeps a rescore's running state there."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.score.columns import LAST_ID, NO_IDS, Columns, among
from compdb.score.model.evidence import Ints

CHUNK_ROWS = 20_000
_CACHED_COUNTS = 2_000_000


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
    """The counts of words and bigrams. Those that it does not hold are fetched when asked for."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._held = [NO_IDS] * 3  # ids in order, frequencies, evidence
        self._has_all_repeated = False

    def fill(self, min_frequency: int) -> None:
        """For a full pass. One scan is cheaper than look-ups, which miss the cache more and more
        as the corpus grows."""
        self._store.run("plan_freely")
        held = self._store.columns("repeated_parts", least=min_frequency, rows=_CACHED_COUNTS)
        self._store.run("use_indexes_only")
        order = np.argsort(held.ids)
        self._held = [column[order] for column in held]
        self._has_all_repeated = len(order) < _CACHED_COUNTS

    def frequency(self, ids: Ints) -> Ints:
        return self._look_up(ids, 1)

    def evidence(self, ids: Ints) -> Ints:
        return self._look_up(ids, 2)

    def _look_up(self, ids: Ints, column: int) -> Ints:
        wanted, places = np.unique(ids, return_inverse=True)
        counts, is_held = np.ones_like(wanted), among(wanted, self._held[0])
        counts[is_held] = self._held[column][np.searchsorted(self._held[0], wanted[is_held])]
        if not (self._has_all_repeated or is_held.all()):
            fetched = self._store.columns("ngram_counts", ids=wanted[~is_held])
            counts[np.searchsorted(wanted, fetched.ids)] = fetched[column]
        return counts[places].reshape(ids.shape)


def load_state(store: Store, name: str) -> dict[str, NDArray[Any]]:
    stored = store.value("load_state", name=name)
    return dict(np.load(io.BytesIO(stored))) if stored else {}


def save_state(store: Store, name: str, arrays: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    store.run("save_state", name=name, state=buffer.getvalue())
