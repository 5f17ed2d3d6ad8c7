"""Chooses and orders candidates: the filters that `top`, `export` and the review page share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from typing import Any, Literal

from psycopg.rows import dict_row

from compdb.errors import NotFoundError, UsageError
from compdb.languages import profile
from compdb.store.connection import Store
from compdb.store.searching import Search
from compdb.store.statements import statement

Order = Literal["probability", "ln-lambda", "frequency"]
Doc = str | int  # a path, folder, label or id; a number is only ever an id

# A common word fills its page from the best rows, and a rare one has few rows in the word index.
# So a search for one word first tries as many of the best as take about as long as the index would.
_BEST_ROWS_FOR_A_USE = 2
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
    within: Sequence[Doc] = ()
    since: date | None = None  # first seen then or later
    statuses: Sequence[str] | None = ("undecided",)  # None for all
    proposed: bool = False  # only those that the score in `by` passes
    offset: int = 0
    search: Search | None = None
    skip: Sequence[int] = ()  # ids to leave out; unlike `offset`, it survives a rescore
    not_within: Sequence[Doc] = ()  # only terms that these documents lack in every spelling


@dataclass(frozen=True)
class Scope:
    """Some texts, in a form that is worth keeping between selections."""

    contents: list[int]
    # Their candidates, as array literals. Without them each candidate is looked for in turn,
    # which is quicker where the texts are much of the corpus, but gives no `frequency_here`.
    ids: str | None = None
    frequencies: str | None = None


def documents_named(store: Store, doc: Doc) -> list[Any]:
    """The `id` and `content_id` of the documents that a path, folder, label or id stands for."""
    from compdb.reading.discovery import real_path

    rows = store.rows("documents_named", doc=str(doc))
    if isinstance(doc, int):
        rows = [row for row in rows if _KINDS[row.kind] == "id"]
    elif doc:
        rows += store.rows("documents_named", doc=str(real_path(doc)))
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


def contents_named(store: Store, docs: Sequence[Doc]) -> list[int] | None:
    return sorted({row.content_id for doc in docs for row in documents_named(store, doc)}) or None


def contents_within(store: Store, selection: Selection) -> list[int] | None:
    return contents_named(store, selection.within)


def default_lengths(language: str) -> range:
    return range(1 if profile(language).closed_compounds else 2, 6)


def listed_scope(store: Store, contents: list[int]) -> Scope:
    """This takes time in proportion to the texts."""
    with store.transaction():
        store.run("use_indexes_only")
        return Scope(contents, *store.row("candidates_in", contents=contents))


def check_order(by: str) -> None:
    if by not in _ORDERS:
        raise UsageError(f"Unknown order '{by}'. Choose from: {', '.join(_ORDERS)}.")


def start_of(since: date | None) -> datetime | None:
    if since is None:
        return None
    return (since if isinstance(since, datetime) else datetime.combine(since, time())).astimezone()


def select_candidates(
    store: Store, selection: Selection, scope: Scope | None = None
) -> list[dict[str, Any]]:
    """Rows like those of `compdb.candidates`, but one for all variants, with their joint frequency.

    A `scope` stands in for `selection.within`.
    """
    check_order(selection.by)
    if not scope and (contents := contents_within(store, selection)):
        scope = listed_scope(store, contents)
    shunned = contents_named(store, selection.not_within)
    if shunned and not scope:
        # Where they are most of the corpus, nearly every candidate would be tried in vain.
        rest = store.row("other_contents", contents=shunned)
        scope = listed_scope(store, rest.ids) if rest.is_less else None
    select = partial(_select, store, selection, scope, shunned=shunned)
    if scope and scope.ids:
        return select("scores_in_scope")
    if not (search := selection.search):
        return select("every_score")
    best = _BEST_ROWS_FOR_A_USE * search.uses if len(search.patterns) == 1 else 0
    if selection.limit and selection.by == "probability" and best > 10 * selection.limit:
        rows = select("best_scores", best=best)
        if len(rows) == selection.limit:
            return rows
    return select("scores_with_words", index_words=search.index_words)


def _select(
    store: Store, selection: Selection, scope: Scope | None, source: str, **values: Any
) -> list[dict[str, Any]]:
    is_listed, by_test = bool(scope and scope.ids), selection.by == "ln-lambda"
    if by_test:
        condition = "likelihood.ln_lambda > %(threshold)s" if selection.proposed else "true"
    else:
        # A probability of zero marks a frequent run such as "of the", which cannot be a term.
        condition = "score.proposed" if selection.proposed else "score.probability > 0"
    by_frequency_here = is_listed and selection.by == "frequency"
    query = statement("select_candidates").format(
        source=statement(source),
        joins=statement("join_likelihoods") if by_test else "",
        frequency_here="score.frequency_here" if is_listed else "NULL::bigint",
        conditions=condition,
        order="score.frequency_here DESC" if by_frequency_here else _ORDERS[selection.by],
    )
    statuses = None if selection.statuses is None else list(selection.statuses)
    values |= {
        "words": list(selection.words or default_lengths(store.language)),
        "here_ids": scope and scope.ids,
        "here_frequencies": scope and scope.frequencies,
        "probed": scope.contents if scope and not is_listed else None,
        "patterns": selection.search and selection.search.patterns,
        "variant_key": selection.search and selection.search.variant_key,
        "threshold": store.settings().threshold,
        "statuses": statuses,
        "only_undecided": statuses == ["undecided"],
        "since": start_of(selection.since),
        "skip": list(selection.skip),
        "offset": selection.offset,
        "limit": selection.limit,
    }
    with store.transaction():
        store.run("use_indexes_only")
        cursor = store.connection.cursor(row_factory=dict_row)
        return cursor.execute(query.encode(), values).fetchall()
