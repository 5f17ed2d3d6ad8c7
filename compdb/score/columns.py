"""Sets of ids, and the columns in which counts come from the store. Workers use these too."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import places_in
from compdb.score.model.evidence import Contexts, Ints, Ngrams
from compdb.text.counting.counters import COUNTERS

NO_IDS = np.empty(0, np.int64)
LAST_ID = (1 << 63) - 1

Columns = dict[str, Any]


def lines(joined: str | None) -> list[str]:
    return joined.split("\n") if joined else []


def union(*ids: Ints) -> Ints:
    # Sorting is several times as fast as np.unique's hashing on random 64-bit numbers.
    ordered = np.sort(np.concatenate([NO_IDS, *ids]))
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


def slices(values: Ints, size: int) -> Iterator[Ints]:
    return (values[first : first + size] for first in range(0, len(values), size))


def in_order(items: list[Any], order: Ints) -> list[Any]:
    return list(map(items.__getitem__, order.tolist()))


def unpack_contexts(columns: Columns, order: Ints) -> Contexts:
    code, frequency = np.frombuffer(columns["contexts"] or b"", ">i4").reshape(-1, 2).T
    starts = (np.cumsum(columns["context_counts"]) - columns["context_counts"])[order]
    counts = columns["context_counts"][order]
    places = places_in(starts, counts)
    rows = np.repeat(np.arange(len(order)), counts)
    return Contexts(rows, code[places].astype(np.int64), frequency[places].astype(np.int64))


def unpack_ngrams(columns: Columns) -> Ngrams:
    order = np.argsort(columns["ids"])
    ids = columns["ids"][order]
    counts = {counter.name: np.zeros(len(ids), np.int64) for counter in COUNTERS}
    for name, column in counts.items():
        column[np.searchsorted(ids, columns[f"{name}_ids"])] = columns[name]
    return Ngrams(
        ids=ids,
        words=columns["words"][order],
        lemmas=in_order(lines(columns["lemmas"]), order),
        frequency=columns["frequency"][order],
        counts=counts,
        forms=in_order(json.loads(f"[{columns['forms'] or ''}]"), order),
        contexts=unpack_contexts(columns, order),
    )
