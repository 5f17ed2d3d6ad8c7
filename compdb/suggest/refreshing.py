"""Keeps the view `suggestions` current, for the proposed and the accepted terms.

The rest of the package is imported late, so that a rescore without a memory starts sooner.
"""

import json

from compdb.database.connection import Store
from compdb.notices import log
from compdb.runtime.workers import HERE, Workers

_TERMS_AT_ONCE = 10_000
_MANY_TERMS = 500
_MANY_PAIRS = 4_000  # they hold about that many proposed terms


def prepare_workers(store: Store, workers: Workers, *, full: bool) -> None:
    """Call this before scoring. If a large memory's terms are all due, workers start meanwhile."""
    for language, pairs, _ in store.rows("memories") if workers is not HERE else ():
        if pairs > _MANY_PAIRS and (full or not store.value("has_fresh_terms", language=language)):
            from compdb.suggest.model.excerpts import warm_up

            warm_up(workers, store.language, language)


def refresh_suggestions(store: Store, *, full: bool = False, workers: Workers = HERE) -> int:
    """Call this after scoring, with the writer lock held. Gives how many terms were looked for."""
    with store.transaction(snapshot=True):
        languages = [row.language for row in store.rows("memories")]
        if not languages and not store.value("has_sought_terms"):
            return 0
        from compdb.suggest.model.choosing import built_in_weights
        from compdb.suggest.staleness import STEP

        store.run("list_wanted_terms")
        store.run("forget_unwanted_terms")
        store.run("list_due_terms", version=built_in_weights().version, full=full)
        store.run("index_due_terms")
        if (count := store.value("count_due_terms")) > _MANY_TERMS:
            log.info("Looking for the translations of %s terms.", f"{count:,}")
        store.run("restart_steps", step=STEP, full=full)
        store.run("use_indexes_only")
        for language in languages:
            after = ""
            while page := store.rows(
                "page_of_due_terms", language=language, after=after, rows=_TERMS_AT_ONCE
            ):
                _refresh(store, language, dict(page), workers)
                after = page[-1].term
    if count > _MANY_TERMS:
        store.run("analyse_suggestions")
    return count


def _refresh(store: Store, language: str, bases: dict[str, str], workers: Workers) -> None:
    from compdb.suggest.staleness import opening
    from compdb.suggest.suggesting import best_suggestions
    from compdb.suggest.terms import Terms

    terms, source_language = list(bases), store.language
    found = best_suggestions(Terms(store, terms), {language: [language]}, workers=workers)
    store.run(
        "record_sought_terms",
        language=language,
        terms=terms,
        openings=[opening(term, source_language) for term in terms],
        bases=list(bases.values()),
    )
    rows = [
        each._asdict() | {"term": term, "rank": rank, "examples": None}
        for term, best in found[language].items()
        for rank, each in enumerate(best, 1)
    ]
    store.run("add_suggestions", language=language, rows=json.dumps(rows))
