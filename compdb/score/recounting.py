"""Recounts the stored tokens, and compares that with the stored counts, a page at a time.

It shares no code with the merge, only the listing of occurrences.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from compdb.database.connection import Store
from compdb.database.statements import statement
from compdb.runtime.workers import HERE, Workers
from compdb.score.fingerprints import (
    KINDS,
    RANGE_BITS,
    Fingerprint,
    Words,
    fingerprint_of_rows,
    recount,
)
from compdb.text.counting.delta import SeenNgrams

_PAGE_LINES = 4000
_PAGE_ROWS = 50_000
_WORDS_WORTH_WORKERS = 300_000


def count_faults(store: Store, workers: Workers) -> list[str]:
    """Call this in a snapshot, with the writer lock held."""
    if store.row("corpus_extent").words < _WORDS_WORTH_WORKERS and workers.is_local:
        workers = HERE
    expected, words = _recount(store, workers)
    for page in workers.map(fingerprint_of_rows, _stored_pages(store)):
        expected.sums -= page.sums
    acronyms = store.columns("all_acronyms")
    expected.add("acronyms", acronyms.shorts, acronyms.longs, -acronyms.evidence)
    wrong = [
        (kind, np.count_nonzero(sums[0]), _culprit(store, sums))
        for kind, sums in zip(KINDS, expected.sums, strict=True)
        if sums[0].any()
    ]
    contents, sizes = np.array(list(words.items()), np.int64).reshape(-1, 2).T
    wrong += store.tuples("derived_differences", contents=contents, words=sizes)
    return [
        f"{name}: at least {rows} rows differ from the recount"
        f"{f', such as ({example})' if example else ''}. Run `compdb rebuild`."
        for name, rows, example in wrong
    ]


def _recount(store: Store, workers: Workers) -> tuple[Fingerprint, Counter[int]]:
    total, seen = Fingerprint(), SeenNgrams()
    words: Counter[int] = Counter()
    for page in workers.map(partial(recount, store.language), _lines(store)):
        total.sums += page.fingerprint.sums
        contents = list(page.words)
        goes_on = contents[0] in words
        if goes_on:
            total.add_field("documents", page.first_ids, seen.add(page.first_ids) - np.int64(1))
        if len(contents) > 1 or not goes_on:
            seen = SeenNgrams()
            seen.add(page.last_ids)
        words.update(page.words)
    return total, words


def _lines(store: Store) -> Iterator[list[tuple[Any, ...]]]:
    with store.explaining(), store.connection.cursor("lines", binary=True) as lines:
        lines.execute(statement("all_lines").encode())
        while page := lines.fetchmany(_PAGE_LINES):
            yield page


def _stored_pages(store: Store) -> Iterator[dict[str, Any]]:
    after = -1
    while page := store.columns("page_of_counts", after=after, rows=_PAGE_ROWS):
        yield page._asdict()
        after = int(page.ids[-1])


def _culprit(store: Store, sums: Words) -> str | None:
    """A stored n-gram that alone explains the difference in its range."""
    place = int(np.flatnonzero(sums[0])[0])
    rows = store.rows(
        "ngrams_in_range", low=place << RANGE_BITS, high=(place + 1 << RANGE_BITS) - 1
    )
    plain, weighted = sums[:, place].tolist()
    return next((row.lemmas for row in rows if plain * row.id % (1 << 64) == weighted), None)
