"""Keeps the view `suggestions` current, for the proposed and the accepted terms."""

from compdb.batching import batches
from compdb.bilingual.choosing import built_in_weights
from compdb.notices import log
from compdb.store.connection import Store
from compdb.suggesting.memory import memory_sizes
from compdb.suggesting.staleness import STEP, opening
from compdb.suggesting.suggesting import suggestions_for
from compdb.suggesting.terms import Terms

_TERMS_AT_ONCE = 5_000
_MANY_TERMS = 500


def refresh_suggestions(store: Store, *, full: bool = False) -> int:
    """Call this after scoring, with the writer lock held. Gives how many terms were looked for."""
    refreshed = set[str]()
    with store.transaction(snapshot=True):
        languages = memory_sizes(store)
        if not languages and not store.value("has_sought_terms"):
            return 0
        store.run("list_wanted_terms")
        store.run("forget_unwanted_terms")
        due = {
            language: store.rows(
                "due_terms", language=language, version=built_in_weights().version, full=full
            )
            for language in languages
        }
        if (count := sum(map(len, due.values()))) > _MANY_TERMS:
            log.info("Looking for the translations of %s terms.", f"{count:,}")
        store.run("restart_steps", step=STEP, full=full)
        store.run("use_indexes_only")
        for language, rows in due.items():
            for batch in batches(rows, _TERMS_AT_ONCE):
                _refresh(store, language, dict(batch))
            refreshed.update(row.term for row in rows)
    if count > _MANY_TERMS:
        store.run("analyse_suggestions")
    return len(refreshed)


def _refresh(store: Store, language: str, bases: dict[str, str]) -> None:
    terms, source_language = list(bases), store.language
    known = Terms(store, terms)
    rows = [
        (term, rank, each.translation, each.confidence, len(each.uses))
        for term, best in suggestions_for(terms, known, known.translator(language), language)
        for rank, each in enumerate(best, 1)
    ]
    openings = [opening(term, source_language) for term in terms]
    store.run(
        "record_sought_terms",
        language=language,
        terms=terms,
        openings=openings,
        bases=list(bases.values()),
    )
    if rows:
        names = ("terms", "ranks", "translations", "confidences", "segments")
        columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
        store.run("add_suggestions", language=language, **columns)
