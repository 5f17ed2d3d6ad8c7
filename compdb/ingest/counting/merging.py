"""Applies changes to the count tables, and queues them for the next rescore.

The rows that change are taken out of the table, added to in numpy, and copied back with the new
ones. Call all this in a transaction, with the writer lock held.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.count_rows import MergeSummary, Stamp, merge_rows
from compdb.text.counting.delta import Delta
from compdb.text.counting.token_table import Ints

# Once this share of the corpus has changed, a full rescore is as cheap as following a list of
# changes. In a large corpus that is so sooner, since rows fetched one by one miss the cache.
_SHARE_WORTH_LISTING, _SHARE_IN_A_LARGE_CORPUS, _WORDS_WORTH_LISTING = 0.15, 0.04, 200_000


def merge(store: Store, delta: Delta) -> None:
    if len(delta.ids):
        words = abs(int(delta.frequency[delta.words == 1].sum()))
        merged = merge_rows(delta, take_counts(store, delta.ids), stamp_for(store, words))
        store.copy("copy_counts", merged.rows)
        record(store, [merged.summary])


def stamp_for(store: Store, words: int, wave: int = 0) -> Stamp:
    pending, corpus, now = store.row("pending_words")
    most = max(_WORDS_WORTH_LISTING, _SHARE_IN_A_LARGE_CORPUS * corpus)
    is_listed = pending + words <= min(most, _SHARE_WORTH_LISTING * corpus)
    return Stamp(int.from_bytes(now, signed=True), is_listed, wave)


def take_counts(store: Store, ids: Ints, hidden_wave: int | None = None) -> dict[str, Any]:
    """With a `hidden_wave`, readers go on seeing the rows until that wave is published."""
    return store.columns("take_counts", ids=ids, wave=hidden_wave)._asdict()


def record(store: Store, summaries: Sequence[MergeSummary]) -> None:
    """Finish a merge: update the totals, spellings and acronyms, and the rescore's queue."""
    totals = np.sum([summary.totals for summary in summaries], axis=0)
    lengths = np.flatnonzero(totals.any(axis=1))
    ngrams, frequency, evidence = totals[lengths].T
    store.columns(
        "merge_totals", words=lengths, ngrams=ngrams, frequency=frequency, evidence=evidence
    )
    spellings: dict[tuple[str, str], int] = {}
    acronyms: Counter[tuple[int, int]] = Counter()
    for summary in summaries:
        spellings |= summary.spellings  # each lemma lies in one range
        acronyms.update(summary.acronyms)
    if spellings:
        spelled, lemmas = map("\n".join, zip(*spellings, strict=True))
        changes = np.fromiter(spellings.values(), np.int64)
        store.columns("merge_spellings", spellings=spelled, lemmas=lemmas, evidence=changes)
    if acronyms:
        shorts, longs = np.array(list(acronyms)).T
        changes = np.fromiter(acronyms.values(), np.int64)
        store.columns("merge_acronyms", shorts=shorts, longs=longs, evidence=changes)
    lists = [summary.listed for summary in summaries if summary.listed is not None]
    ids, frequency, evidence = np.hstack(lists) if lists else (None, None, None)
    words = abs(int(totals[1, 1]))
    store.columns("queue_change", words=words, ids=ids, frequency=frequency, evidence=evidence)
