"""Chooses and orders candidates: the filters that `top`, `export` and the review page share."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, Literal

from psycopg.rows import dict_row

from compdb.errors import NotFoundError, UsageError
from compdb.store.connection import Store
from compdb.store.statements import statement

Order = Literal["probability", "ln-lambda", "frequency"]

# These write most compounds as one word.
_CLOSED_COMPOUND_LANGUAGES = {"nl", "de", "da", "sv", "nb", "fi"}
_ORDERS = {
    "probability": "score.probability DESC",
    "ln-lambda": "likelihood.ln_lambda DESC",
    "frequency": "score.joint_frequency DESC",
}
_KINDS = {1: "path", 2: "label", 3: "id"}


@dataclass(frozen=True)
class Selection:
    limit: int | None = None
    by: Order = "probability"
    words: Sequence[int] | None = None  # the default depends on the language
    within: Sequence[str] = ()  # paths, folders, labels or ids of documents
    since: date | None = None  # first seen then or later
    statuses: Sequence[str] | None = ("undecided",)  # None for all
    proposed: bool = False  # only those that the score in `by` passes
    offset: int = 0


def documents_named(store: Store, doc: str) -> list[Any]:
    """The `id` and `content_id` of the documents that a path, folder, label or id stands for."""
    rows = store.rows("documents_named", doc=doc)
    if doc:
        rows += store.rows("documents_named", doc=os.path.realpath(Path(doc).expanduser()))
    found = {row.id: row for row in rows}
    if not found:
        raise NotFoundError(
            f"No document, folder or label is called '{doc}'. `compdb documents` lists them."
        )
    by_kind = {kind: {row.id for row in rows if row.kind == kind} for kind in _KINDS}
    if any(ids and ids != found.keys() for ids in by_kind.values()):
        kinds = " and ".join(f"a document's {_KINDS[kind]}" for kind, ids in by_kind.items() if ids)
        raise UsageError(
            f"'{doc}' is {kinds}, and they differ. Give the full path, or the ids, from "
            "`compdb documents`."
        )
    return list(found.values())


def contents_within(store: Store, selection: Selection) -> list[int] | None:
    contents = {row.content_id for doc in selection.within for row in documents_named(store, doc)}
    return sorted(contents) or None


def default_lengths(language: str) -> range:
    return range(1 if language in _CLOSED_COMPOUND_LANGUAGES else 2, 6)


def select_candidates(store: Store, selection: Selection) -> list[dict[str, Any]]:
    """Rows like those of `compdb.candidates`, but one for all variants, with their joint frequency."""
    if selection.by not in _ORDERS:
        raise UsageError(f"Unknown order '{selection.by}'. Choose from: {', '.join(_ORDERS)}.")
    contents, by_test = contents_within(store, selection), selection.by == "ln-lambda"
    joins = [statement("join_documents")] * bool(contents) + [
        statement("join_likelihoods")
    ] * by_test
    if by_test:
        condition = "likelihood.ln_lambda > %(threshold)s" if selection.proposed else "true"
    else:
        # A probability of zero marks a frequent run such as "of the", which cannot be a term.
        condition = "score.proposed" if selection.proposed else "score.probability > 0"
    is_here = contents and selection.by == "frequency"
    query = statement("select_candidates").format(
        joins=" ".join(joins),
        frequency_here="here.frequency" if contents else "NULL::bigint",
        conditions=condition,
        order="here.frequency DESC" if is_here else _ORDERS[selection.by],
    )
    since = selection.since
    if since and not isinstance(since, datetime):
        since = datetime.combine(since, time())
    values = {
        "words": list(selection.words or default_lengths(store.language)),
        "contents": contents,
        "threshold": store.settings().threshold,
        "statuses": None if selection.statuses is None else list(selection.statuses),
        "since": since and since.astimezone(),
        "offset": selection.offset,
        "limit": selection.limit,
    }
    with store.transaction():
        store.run("use_indexes_only")
        cursor = store.connection.cursor(row_factory=dict_row)
        return cursor.execute(query.encode(), values).fetchall()
