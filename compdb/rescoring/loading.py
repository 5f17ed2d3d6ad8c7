"""Reads counts from the store as columns, and keeps a rescore's running state there."""

import io
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.counting.counters import COUNTERS
from compdb.counting.identity import ngram_id
from compdb.model.evidence import Contexts, Ints, Ngrams
from compdb.store.connection import Store

NO_IDS = np.empty(0, np.int64)
CHUNK_ROWS = 25_000


def lines(joined: str | None) -> list[str]:
    return joined.split("\n") if joined else []


def union(*ids: Ints) -> Ints:
    # Sorting is several times as fast as np.unique's hashing on random 64-bit numbers.
    ordered = np.sort(np.concatenate(ids))
    return ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ordered)]]


def among(values: Ints, ordered: Ints) -> NDArray[np.bool_]:
    if not len(ordered):
        return np.zeros(len(values), bool)
    return ordered[np.searchsorted(ordered, values).clip(max=len(ordered) - 1)] == values


def values_at(wanted: Ints, ids: Ints, values: NDArray[Any]) -> NDArray[Any]:
    """The value of each wanted id; zero for one that is not in `ids`."""
    order = np.argsort(ids)
    known = among(wanted, ids[order])
    result = np.zeros(len(wanted), values.dtype)
    result[known] = values[order[np.searchsorted(ids[order], wanted[known])]]
    return result


def load_ngrams(store: Store, wanted: Ints) -> Ngrams:
    rows, contexts = (store.columns(name, ids=wanted) for name in ("ngram_rows", "ngram_contexts"))
    return Ngrams(
        ids=rows.ids,
        words=rows.words,
        lemmas=lines(rows.lemmas),
        frequency=rows.frequency,
        counts={counter.name: getattr(rows, counter.name) for counter in COUNTERS},
        forms=json.loads(f"[{rows.forms or ''}]"),
        contexts=Contexts(
            np.searchsorted(rows.ids, contexts.ids), contexts.code, contexts.frequency
        ),
    )


class Count(NamedTuple):
    id: int
    frequency: int
    evidence: int


class CountCache(dict[str, Count]):
    """The counts of words and bigrams, each fetched once in a run."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def fetch(self, lemmas: Iterable[str]) -> None:
        if missing := {ngram_id(text): text for text in set(lemmas) if text not in self}:
            found = self._store.columns("ngram_counts", ids=np.array(list(missing)))
            columns = found.ids, found.frequency, found.evidence
            for count in map(Count, *(column.tolist() for column in columns)):
                self[missing[count.id]] = count


def load_state(store: Store, name: str) -> dict[str, NDArray[Any]]:
    stored = store.value("load_state", name=name)
    return dict(np.load(io.BytesIO(stored))) if stored else {}


def save_state(store: Store, name: str, arrays: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    store.run("save_state", name=name, state=buffer.getvalue())
