"""Adds changes to stored rows of counts, and gives the new rows. Workers do this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from compdb.database.binary_rows import Numbers, Strings, binary_rows
from compdb.errors import CompdbError
from compdb.runtime.byte_column import ByteColumn
from compdb.text.counting.counters import COUNTERS
from compdb.text.counting.delta import Delta
from compdb.text.counting.identity import MAX_LABEL_WORDS
from compdb.text.counting.summing import spellings_of, summed, unpack
from compdb.text.counting.token_table import Ints

_MOST_OCCURRENCES = np.iinfo(np.int32).max


class Stamp(NamedTuple):
    """What a merge records with its rows."""

    now: int  # the `first_seen` of new rows, as PostgreSQL sends it
    is_listed: bool  # whether the next rescore wants a list of the changes
    wave: int = 0  # a stored row with this stamp has counted the same document already


class MergeSummary(NamedTuple):
    """What the other tables need to know of a merge."""

    totals: Ints  # for each length: the change in n-grams, frequency and evidence
    spellings: dict[tuple[str, str], int]
    acronyms: Counter[tuple[int, int]]
    listed: Ints | None  # ids, with their change in frequency and evidence
    replaced: int  # rows


class MergedRows(NamedTuple):
    """The new rows of one range of ids."""

    rows: bytes  # for the statement `copy_counts`
    summary: MergeSummary


def merge_pieces(
    pieces: Sequence[bytes], texts: Sequence[int], taken: dict[str, Any], stamp: Stamp
) -> MergedRows:
    return merge_rows(summed([*map(unpack, pieces)], texts), taken, stamp)


def merge_rows(change: Delta, taken: dict[str, Any], stamp: Stamp) -> MergedRows:
    """`taken` is what the statement `take_counts` gave for the ids of the change."""
    stored = stored_counts(taken)
    if stamp.wave:
        counted = np.isin(change.ids, stored.ids[taken["waves"] == stamp.wave])
        change = replace(change, documents=change.documents * ~counted)
    result = summed([stored, change])
    _check(result)
    first_seen = np.full(len(change.ids), stamp.now)
    places = np.searchsorted(change.ids, stored.ids)
    first_seen[places] = np.frombuffer(taken["first_seen"] or b"", ">i8")
    first_seen = first_seen[np.searchsorted(change.ids, result.ids)]

    def by_length(delta: Delta, weights: Ints | None = None) -> Ints:
        return np.bincount(delta.words, weights, MAX_LABEL_WORDS + 1).astype(np.int64)

    changes = change.frequency, change.counts["evidence"]
    totals = [by_length(result) - by_length(stored), *(by_length(change, c) for c in changes)]
    summary = MergeSummary(
        np.column_stack(totals),
        spellings_of(change),
        change.acronyms,
        np.array([change.ids, *changes]) if stamp.is_listed else None,
        len(stored.ids),
    )
    return MergedRows(_rows(result, first_seen, stamp.wave), summary)


def stored_counts(columns: dict[str, Any]) -> Delta:
    """Rows as the delta that would make them from nothing, in their own order."""
    contexts = np.frombuffer(columns["contexts"] or b"", ">i4").astype(np.int64).reshape(-1, 2)
    return Delta(
        ids=columns["ids"],
        words=columns["words"],
        lemmas=ByteColumn.cut(columns["lemmas"] or ""),
        frequency=columns["frequency"],
        documents=columns["documents"],
        counts={counter.name: columns[counter.name] for counter in COUNTERS},
        forms=ByteColumn.cut(columns["forms"] or ""),
        context_ngram=np.repeat(columns["ids"], columns["context_counts"]),
        context=contexts[:, 0],
        context_frequency=contexts[:, 1],
        acronyms=Counter(),
    )


def _check(result: Delta) -> None:
    frequencies = np.concatenate([result.frequency, result.context_frequency])
    if (frequencies < 0).any() or frequencies.sum() != 2 * result.frequency.sum():
        raise CompdbError(
            "The stored counts do not match the stored text. Nothing was changed: run "
            "`compdb rebuild`, and then the command again."
        )
    if frequencies.max(initial=0) > _MOST_OCCURRENCES:
        raise CompdbError(
            f"A word would occur over {_MOST_OCCURRENCES:,} times. Put this text in another corpus."
        )


def _rows(counts: Delta, first_seen: Ints, wave: int) -> bytes:
    contexts = np.column_stack([counts.context, counts.context_frequency]).astype(">i4").tobytes()
    sizes = 8 * np.diff(np.searchsorted(counts.context_ngram, counts.ids, "right"), prepend=0)
    return binary_rows(
        [
            Numbers(counts.ids, ">i8"),
            Numbers(first_seen, ">i8"),
            Numbers(counts.frequency, ">i4"),
            Numbers(counts.documents, ">i4"),
            Numbers(np.array(wave), ">i4"),
            Numbers(counts.words, ">i2"),
            *(
                Numbers(
                    counts.counts[each.name], ">i8" if each.is_sparse else ">i4", each.is_sparse
                )
                for each in COUNTERS
            ),
        ],
        [
            Strings(counts.lemmas),
            Strings(ByteColumn.end_to_end(contexts, sizes)),
            Strings(counts.forms, is_jsonb=True),
        ],
    )
