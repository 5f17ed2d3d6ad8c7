"""Chooses and orders candidates: the filters that `top`, `export` and the review page share."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from typing import Any, Literal

from psycopg.rows import dict_row

from compdb.counting.identity import MAX_WORDS
from compdb.errors import NotFoundError, UsageError
from compdb.languages import profile
from compdb.store.connection import Store
from compdb.store.searching import Search
from compdb.store.statements import statement

Order = Literal["probability", "ln-lambda", "frequency"]
KINDS = ("term", "name", "acronym", "UI label", "verb")
Doc = str | int  # a path, folder, label or id; a number is only ever an id

# A common word fills its page from the best rows, and a rare one has few rows in the word index.
# So a search for one word first tries as many of the best as take about as long as the index would.
_BEST_ROWS_FOR_A_USE = 2
_ORDERS = {
    "probability": "score.probability DESC",
    "ln-lambda": "likelihood.ln_lambda DESC",
    "frequency": "score.joint_frequency DESC",
}
_STRONG_WORD = (
    "score.words = 1 AND (score.probability >= 0.5 OR score.kind = 'acronym' AND score.proposed)"
)
_WAYS_TO_NAME = {1: "path", 2: "label", 3: "id"}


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
    kinds: Sequence[str] = ()  # with some, the default is every length
    with_strong_words: bool = False  # also the strong single words and acronyms
    with_unranked: bool = False  # also the frequent runs that score 0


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
        rows = [row for row in rows if _WAYS_TO_NAME[row.kind] == "id"]
    elif doc:
        rows += store.rows("documents_named", doc=str(real_path(doc)))
    found = {row.id: row for row in rows}
    if not found:
        raise NotFoundError(
            f"No document, folder or label is called '{doc}'. `compdb documents` lists them."
        )
    by_kind = {kind: {row.id for row in rows if row.kind == kind} for kind in _WAYS_TO_NAME}
    if any(ids and ids != found.keys() for ids in by_kind.values()):
        kinds = " and ".join(
            f"a document's {_WAYS_TO_NAME[kind]}" for kind, ids in by_kind.items() if ids
        )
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
    return range(1 if profile(language).closed_compounds else 2, MAX_WORDS + 1)


def listed_scope(store: Store, contents: list[int]) -> Scope:
    """This takes time in proportion to the texts."""
    with store.transaction():
        store.run("use_indexes_only")
        return Scope(contents, *store.row("candidates_in", contents=contents))


def check_order(by: str) -> None:
    if by not in _ORDERS:
        raise UsageError(f"Unknown order '{by}'. Choose from: {', '.join(_ORDERS)}.")


def kinds_named(typed: str | Iterable[str]) -> list[str]:
    """Kinds as people type them: with commas, in any letter case, in the plural."""
    known = {re.sub("[^a-z]", "", kind.lower()): kind for kind in KINDS} | {"label": "UI label"}
    found = []
    for name in ",".join([typed] if isinstance(typed, str) else typed).split(","):
        if plain := re.sub(r"[-_\s]", "", name.lower()).removesuffix("s"):
            if plain not in known:
                raise UsageError(
                    f"Unknown kind '{name}'. Choose from: term, name, acronym, label, verb."
                )
            found.append(known[plain])
    return found


def start_of(since: date | None) -> datetime | None:
    if since is None:
        return None
    return (since if isinstance(since, datetime) else datetime.combine(since, time())).astimezone()


class Candidates(list[dict[str, Any]]):
    # How many strong single words, by kind, the default lengths hid. Asking costs a query.
    left_out: Callable[[], dict[str, int]] = dict


def select_candidates(store: Store, selection: Selection, scope: Scope | None = None) -> Candidates:
    """Rows like those of `compdb.candidates`, but one for all variants, with their joint frequency.

    A `scope` stands in for `selection.within`.
    """
    query = _Query(store, selection, scope)
    found = Candidates(query.rows())
    if not (selection.words or selection.with_strong_words or 1 in query.lengths):
        found.left_out = partial(query.count_kinds, _STRONG_WORD)
    return found


def count_candidates(store: Store, selection: Selection, scope: Scope | None = None) -> int:
    """How many rows `select_candidates` would give with no limit."""
    query = _Query(store, selection, scope)
    return sum(query.count_kinds(query.length_condition).values())


class _Query:
    def __init__(self, store: Store, selection: Selection, scope: Scope | None) -> None:
        check_order(selection.by)
        if not scope and (contents := contents_within(store, selection)):
            scope = listed_scope(store, contents)
        shunned = contents_named(store, selection.not_within)
        if shunned and not scope:
            # Where they are most of the corpus, nearly every candidate would be tried in vain.
            rest = store.row("other_contents", contents=shunned)
            scope = listed_scope(store, rest.ids) if rest.is_less else None
        self._store, self._selection = store, selection
        self._is_listed, search = bool(scope and scope.ids), selection.search
        self._source = (
            "scores_in_scope"
            if self._is_listed
            else "scores_with_words"
            if search
            else "every_score"
        )

        default = range(1, MAX_WORDS + 1) if selection.kinds else default_lengths(store.language)
        self.lengths = list(selection.words or default)
        # The longest stands for any longer label too.
        self.length_condition = f"least(score.words, {MAX_WORDS}) = ANY (%(words)s::integer[])"
        if selection.with_strong_words:
            self.length_condition += f" OR {_STRONG_WORD}"
        statuses = None if selection.statuses is None else list(selection.statuses)
        self._values = {
            "words": self.lengths,
            "kinds": list(selection.kinds) or None,
            "here_ids": scope and scope.ids,
            "here_frequencies": scope and scope.frequencies,
            "probed": scope.contents if scope and not self._is_listed else None,
            "shunned": shunned,
            "patterns": search and search.patterns,
            "variant_key": search and search.variant_key,
            "index_words": search and search.index_words,
            "threshold": store.settings().threshold,
            "statuses": statuses,
            "only_undecided": statuses == ["undecided"],
            "since": start_of(selection.since),
            "skip": list(selection.skip),
            "offset": selection.offset,
            "limit": selection.limit,
        }

    def rows(self) -> list[dict[str, Any]]:
        search, limit = self._selection.search, self._selection.limit
        if search and limit and not self._is_listed and self._selection.by == "probability":
            best = _BEST_ROWS_FOR_A_USE * search.uses if len(search.patterns) == 1 else 0
            if best > 10 * limit:
                rows = self._run(self._text("best_scores", self.length_condition), best=best)
                if len(rows) == limit:
                    return rows
        return self._run(self._text(self._source, self.length_condition))

    def count_kinds(self, length_condition: str) -> dict[str, int]:
        text = self._text(self._source, length_condition)
        rows = self._run(statement("count_kinds").format(selection=text), limit=None, offset=0)
        return {row["kind"]: row["count"] for row in rows}

    def _text(self, source: str, length_condition: str) -> str:
        selection = self._selection
        by_test = selection.by == "ln-lambda"
        if selection.proposed:
            passes = "likelihood.ln_lambda > %(threshold)s" if by_test else "score.proposed"
        else:
            # A probability of zero marks a frequent run such as "of the", which cannot be a term.
            passes = "true" if by_test or selection.with_unranked else "score.probability > 0"
        by_frequency_here = self._is_listed and selection.by == "frequency"
        return statement("select_candidates").format(
            source=statement(source),
            joins=statement("join_likelihoods") if by_test else "",
            frequency_here="score.frequency_here" if self._is_listed else "NULL::bigint",
            conditions=f"{passes} AND ({length_condition})",
            order="score.frequency_here DESC" if by_frequency_here else _ORDERS[selection.by],
        )

    def _run(self, text: str, **values: Any) -> list[dict[str, Any]]:
        with self._store.transaction():
            self._store.run("use_indexes_only")
            cursor = self._store.connection.cursor(row_factory=dict_row)
            return cursor.execute(text.encode(), self._values | values).fetchall()
