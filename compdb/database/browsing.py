"""Reads about one term, and runs users' own queries."""

from itertools import chain, islice, zip_longest
from typing import Any

import psycopg

from compdb.database.connection import Store
from compdb.errors import CompdbError, NotFoundError
from compdb.notices import log

Record = dict[str, Any]


def lookup(store: Store, term: str) -> Record | None:
    return next(iter(store.records("lookup", term=term)), None)


def require_term(store: Store, term: str) -> Record:
    if found := lookup(store, term):
        return found
    require_text(store)
    for row in store.records("terms_translated_as", words=term, language=None):
        raise NotFoundError(
            f"'{term}' is a translation of '{row['term']}' ({row['language']}). Give that term."
        )
    raise NotFoundError(
        f"'{term}' is neither in the corpus nor in the dictionary. Give it in the corpus's "
        f"language ({store.language}), and check its spelling; a run of more than three words is "
        "known only if its tags could make a term."
    )


def require_text(store: Store) -> Any:
    state = store.row("freshness")
    if not state.words:
        raise NotFoundError("The corpus is empty. Add documents with `compdb ingest PATH`.")
    return state


def require_scores(store: Store) -> None:
    state = require_text(store)
    if state.stale and not state.has_scores:
        raise NotFoundError("Nothing is scored yet. Run `compdb rescore`.")


def warn_if_stale(store: Store) -> None:
    if store.row("freshness").stale:
        log.warning("The scores do not include the latest changes. Run `compdb rescore`.")


def relatives_of(store: Store, candidate: Record) -> list[Record]:
    """Its variants, acronyms and long forms, and the command or noun that is spelled alike."""
    other = store.records("other_reading", term=candidate["term"], lemmas=candidate["lemmas"])
    return store.records("relatives", id=candidate["id"]) + other


def sentences_with(
    store: Store, candidate: Record, limit: int | None, contents: list[int] | None = None
) -> list[Record]:
    """`path, before, match, after` for a candidate and its variants, each in turn."""
    relatives = store.rows("relatives", id=candidate["id"])
    spellings = [candidate["lemmas"], *(r.lemmas for r in relatives if r.relation == "variant")]
    found = (
        store.records(
            "occurrences", term=candidate["term"], lemmas=s, rows=limit, contents=contents
        )
        for s in spellings
    )
    return list(islice(filter(None, chain.from_iterable(zip_longest(*found))), limit))


def run_query(store: Store, query: str, parameters: Any = None) -> list[Record]:
    """The rows of the last statement, with unqualified names found in `public`, then `compdb`."""
    with store.explaining():
        store.run("open_public_schemas")
        was_idle = store.is_idle
        try:
            cursor = store.connection.execute(query.encode(), parameters)
        except (psycopg.OperationalError, psycopg.InterfaceError):
            raise
        except psycopg.Error as error:
            message = " ".join(filter(None, [error.diag.message_primary, error.diag.message_hint]))
            raise CompdbError(f"The query failed: {message or error}") from error
        finally:
            is_left_open = was_idle and not store.is_idle and not store.connection.closed
            if is_left_open:
                store.connection.rollback()
        if is_left_open:
            raise CompdbError(
                "The query left a transaction open, so it was undone. End it with COMMIT."
            )
        while cursor.nextset():
            pass
        if cursor.description is None:
            return []
        names: list[str] = []
        for column in cursor.description:
            names.append(column.name + f"_{len(names) + 1}" * (column.name in names))
        return [dict(zip(names, row, strict=True)) for row in cursor]
