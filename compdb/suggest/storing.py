"""Keeps each document's pairs, and the counts of their words.

Call whatever writes with the writer lock held, in the transaction that changes the document.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.runtime.batching import batches
from compdb.suggest.model.indexing import indexed, pair_id, stem_ids
from compdb.suggest.staleness import mark_stale
from compdb.suggest.tiers import tier_keys
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.tokens import MARK

_BATCH = 5_000


class PairChange(NamedTuple):
    """What `set_pairs` did."""

    pairs: dict[str, int]  # the distinct ones that the document now has, by language
    added: int
    removed: int


def set_pairs(store: Store, document: int, pairs: Iterable[Pair]) -> PairChange:
    """Make these the document's pairs. Unchanged ones are only hashed."""
    (held,) = store.columns("pair_ids_of", document=document)
    held, seen = np.sort(held), np.empty(0, np.int64)
    languages, added = Counter[str](), 0
    for batch in batches(pairs, _BATCH):
        by_id = {pair_id(pair): pair for pair in batch}
        first_seen = _not_in(seen, np.array(sorted(by_id)))
        seen = np.insert(seen, np.searchsorted(seen, first_seen), first_seen)
        languages.update(by_id[id_].language for id_ in first_seen.tolist())
        if coming := {id_: by_id[id_] for id_ in _not_in(held, first_seen).tolist()}:
            _link(store, document, coming)
            added += len(coming)
    leaving = _not_in(seen, held)
    for ids in batches(map(int, leaving), _BATCH):
        gone = store.rows("unlink_pairs", document=document, ids=ids)
        for language, rows in _by_language(gone).items():
            _count(store, language, rows, -1)
    if added:
        store.run("flush_pair_index")
    return PairChange(dict(sorted(languages.items())), added, len(leaving))


def drop_pairs(store: Store, documents: Iterable[int]) -> None:
    for document in documents:
        set_pairs(store, document, ())


def pairs_of(store: Store, document: int) -> Iterator[Pair]:
    """A document's distinct pairs, in an order that depends on their text alone."""
    for page in _pages(store, "page_of_document_pairs", document=document):
        yield from (Pair(row.language, row.source, row.target) for row in page)


def pair_counts(store: Store, documents: Sequence[int]) -> dict[int, dict[str, int]]:
    """How many pairs each document has in each language. Those with none are left out."""
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    for row in store.rows("pairs_by_document", documents=list(documents)):
        counts[row.document_id][row.language] = row.pairs
    return dict(counts)


def erase_stale_suggestions(store: Store) -> None:
    """For a purge: suggestions quote their pairs, and would otherwise stay until a rescore."""
    store.run("erase_stale_suggestions")


def rebuild_pairs(store: Store) -> None:
    """Cut all pairs into words again, and count them afresh."""
    source_language = store.language
    store.run("forget_pair_counts")
    for page in _pages(store, "page_of_pairs"):
        for language, rows in _by_language(page).items():
            fresh = [
                indexed(Pair(language, row.source, row.target), source_language) for row in rows
            ]
            ids, _, _, lemmas, stems = map(list, zip(*fresh, strict=True))
            tiers = [tier_keys(language, row) for row in fresh]
            store.run("reindex_pairs", ids=ids, lemmas=lemmas, tiers=tiers, stems=stems)
            _count(store, language, fresh, 1)
    store.run("flush_pair_index")


def pair_faults(store: Store) -> list[str]:
    """For `verify`: what differs from a recount."""
    return [
        f"{wrong.name}: {wrong.rows} rows differ from the recount. Run `compdb rebuild`."
        for wrong in store.rows("pair_differences")
    ]


def _not_in(ordered: NDArray[np.int64], ids: NDArray[np.int64]) -> NDArray[np.int64]:
    """Sorted arrays stand in for sets, which would take ten times the memory."""
    return ids[np.searchsorted(ordered, ids) == np.searchsorted(ordered, ids, side="right")]


def _link(store: Store, document: int, coming: dict[int, Pair]) -> None:
    (known,) = store.columns("link_pairs", document=document, ids=np.array(sorted(coming)))
    new = (coming[id_] for id_ in sorted(coming.keys() - set(known.tolist())))
    source_language = store.language
    for language, pairs in _by_language(new).items():
        rows = [indexed(pair, source_language) for pair in pairs]
        ids, sources, targets, lemmas, stems = map(list, zip(*rows, strict=True))
        store.run(
            "add_pairs",
            language=language,
            ids=ids,
            sources=sources,
            targets=targets,
            lemmas=lemmas,
            tiers=[tier_keys(language, row) for row in rows],
            stems=stems,
        )
        _count(store, language, rows, 1)


def _count(store: Store, language: str, rows: Sequence[Any], sign: int) -> None:
    """Add or subtract pairs, each with its `lemmas` and `stems`."""
    lemmas = Counter(lemma for row in rows for lemma in set(row.lemmas.split(" ")))
    del lemmas[MARK], lemmas[""]
    changes = sign * np.array(list(lemmas.values()), np.int64)
    store.columns("change_lemma_counts", language=language, lemmas=list(lemmas), changes=changes)
    stems, counts = np.unique(stem_ids(b"".join(row.stems for row in rows)), return_counts=True)
    store.columns("change_stem_counts", language=language, stems=stems, changes=sign * counts)
    store.run("change_memory", language=language, pairs=sign * len(rows))
    mark_stale(store, language, [row.lemmas for row in rows])


def _pages(store: Store, statement: str, **values: Any) -> Iterator[list[Any]]:
    after = -1
    while page := store.rows(statement, after=after, rows=_BATCH, **values):
        yield page
        after = page[-1].id


def _by_language(rows: Iterable[Any]) -> dict[str, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.language].append(row)
    return grouped
