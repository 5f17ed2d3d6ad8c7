"""Chooses and orders candidates: the filters that `top`, `export` and the review page share."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from itertools import compress, count
from operator import not_
from typing import Any, Literal, NamedTuple

from psycopg.rows import dict_row

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.paging import pages
from compdb.database.scopes import Scope
from compdb.database.searching import Search
from compdb.database.statements import statement
from compdb.errors import NotFoundError, UsageError
from compdb.text.counting.identity import MAX_LABEL_WORDS, MAX_WORDS
from compdb.text.languages import profile

Order = Literal["probability", "ln-lambda", "frequency"]
KINDS = ("term", "name", "acronym", "UI label", "verb")
Doc = str | int  # a path, folder, label or id; a number is only ever an id

# A common word fills its page from the best rows, and a rare one has few rows in the word index.
# So a search for one word first tries as many of the best as take about as long as the index would.
_BEST_ROWS_FOR_A_USE = 2
_LARGEST_PAGE = 40_000
_CEILING_PAGES = 10
_ROWS_FOR_A_WORD = 3  # ranked rows that can be filtered in the time of listing one word of text
_Pages = Generator[list[Any], None, None]
_ORDERS = {
    "probability": "score.probability",
    "ln-lambda": "likelihood.ln_lambda",
    "frequency": "score.joint_frequency",
}
_PROPOSED_WORD = "score.words = 1 AND score.proposed"
_WAYS_TO_NAME = {1: "path", 2: "label", 3: "id"}


@dataclass(frozen=True)
class Selection:
    """Which candidates to list, and in which order."""

    limit: int | None = None
    by: Order = "probability"
    words: Sequence[int] | None = None  # the default depends on the language
    within: Sequence[Doc] = ()
    since: date | None = None  # first seen then or later
    statuses: Sequence[str] | None = ("undecided",)  # None for all
    proposed: bool = False  # only those that the score in `by` passes
    search: Search | None = None
    skip: Sequence[int] = ()  # ids to leave out; unlike an offset, it survives a rescore
    not_within: Sequence[Doc] = ()  # only terms that these documents lack in every spelling
    kinds: Sequence[str] = ()  # with some, the default is every length
    with_strong_words: bool = False  # also the proposed single words
    with_unranked: bool = False  # also the frequent runs that score 0


class Place(NamedTuple):
    """The texts that terms must and must not occur in. Reuse it, since its scopes cache."""

    within: Scope | None = None
    excluded: Scope | None = None
    # The texts that every result occurs in. If small, listing their terms beats filtering all.
    texts: Scope | None = None


def documents_named(store: Store, doc: Doc) -> list[Any]:
    """The `id` and `content_id` of the documents that a path, folder, label or id stands for."""
    from compdb.text.reading.discovery import real_path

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
    return range(1 if profile(language).has_one_word_terms else 2, MAX_WORDS + 1)


def place_of(store: Store, within: list[int] | None, excluded: list[int] | None) -> Place:
    outside = Scope(store, excluded) if excluded else None
    if within is not None:
        inside = Scope(store, within, excluded or ())
        return Place(inside, outside, inside)
    if outside and outside.lesser_rest is not None:
        return Place(None, outside, Scope(store, outside.lesser_rest, outside.contents))
    return Place(None, outside)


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
    """The selected rows, best first."""

    # How many proposed single words, by kind, the default lengths hid. Asking costs a query.
    left_out: Callable[[], dict[str, int]] = dict


def select_candidates(store: Store, selection: Selection, place: Place | None = None) -> Candidates:
    """Rows like those of `compdb.candidates`, but one for all variants, with their joint frequency.

    A `place` stands in for `selection.within` and `not_within`, and gives no `frequency_here`.
    """
    with store.transaction(snapshot=True):
        query = _Query(store, selection, place)
        found = Candidates(query.rows())
    if not (selection.words or selection.with_strong_words or 1 in query.lengths):
        found.left_out = partial(query.count_kinds, _PROPOSED_WORD)
    return found


def count_candidates(store: Store, selection: Selection, place: Place | None = None) -> int:
    """How many rows `select_candidates` would give with no limit."""
    with store.transaction(snapshot=True):
        query = _Query(store, selection, place)
        return sum(query.count_kinds(query.length_condition).values())


class _Query:
    """Runs a selection. With a `Place`, it filters the ranking from the top, a page at a time."""

    def __init__(self, store: Store, selection: Selection, place: Place | None) -> None:
        check_order(selection.by)
        self._store, self._selection = store, selection
        self._is_counted = place is None and bool(selection.within)
        self._within, self._excluded, self._texts = place or place_of(
            store, contents_within(store, selection), contents_named(store, selection.not_within)
        )
        self._source = "scores_with_words" if selection.search else "every_score"

        default = range(1, MAX_WORDS + 1) if selection.kinds else default_lengths(store.language)
        self.lengths = list(selection.words or default)
        # Asking for the greatest length includes interface labels, which may be longer.
        labels = range(MAX_WORDS + 1, MAX_LABEL_WORDS + 1) if MAX_WORDS in self.lengths else ()
        self.length_condition = "score.words = ANY (%(words)s::smallint[])"
        if selection.with_strong_words:
            self.length_condition += f" OR {_PROPOSED_WORD}"
        statuses = None if selection.statuses is None else list(selection.statuses)
        search = selection.search
        self._values = {
            "words": [*(n for n in self.lengths if 0 < n <= MAX_WORDS), *labels],
            "kinds": list(selection.kinds) or None,
            "patterns": search and search.patterns,
            "variant_key": search and search.variant_key,
            "index_words": search and search.index_words,
            "threshold": store.settings().threshold,
            "statuses": statuses,
            "only_undecided": statuses == ["undecided"],
            "since": start_of(selection.since),
            "contents": self._within.contents if self._within else None,
            "skip": list(selection.skip),
            "limit": selection.limit,
        }

    def rows(self) -> list[Record]:
        self._store.run("use_indexes_only")
        search, limit = self._selection.search, self._selection.limit
        if self._within or self._excluded:
            return self._placed_rows()
        if self._selection.by != "frequency":
            self._store.run("use_one_process")
        if search and limit and self._selection.by == "probability":
            best = _BEST_ROWS_FOR_A_USE * search.uses if len(search.patterns) == 1 else 0
            if best > 10 * limit:
                rows = self._select(self._ranked("best_scores", self.length_condition), best=best)
                if len(rows) == limit:
                    return rows
        return self._select(self._ranked(self._source, self.length_condition))

    def count_kinds(self, length_condition: str) -> dict[str, int]:
        counts = Counter[str]()
        with self._store.transaction(snapshot=True):
            self._store.run("use_indexes_only")
            if not (self._within or self._excluded):
                return self._count(self._ranked(self._source, length_condition))
            for page in self._passing(length_condition, _LARGEST_PAGE):
                counts.update(self._count(statement("chosen_scores"), **_chosen(page)))
        return dict(counts)

    def _placed_rows(self) -> list[Record]:
        limit, within, texts = self._selection.limit, self._within, self._texts
        size = _LARGEST_PAGE if limit is None else 2 * limit
        if texts and texts.share:
            size = max(size, round(size / 2 / texts.share))
        is_by_count = self._is_counted and self._selection.by == "frequency"
        rows: list[Record] = []
        walk = self._most_frequent if is_by_count else self._passing
        with closing(walk(self.length_condition, size)) as walked:
            for page in walked:
                wanted = None if limit is None else limit - len(rows)
                found = self._select(statement("chosen_scores"), limit=wanted, **_chosen(page))
                if within and self._is_counted:
                    self._count_within(within, found, {group.id: group for group in page})
                rows += found
                if len(rows) == limit:
                    break
        return rows

    def _count_within(self, within: Scope, rows: list[Record], groups: dict[int, Any]) -> None:
        """Fills in `frequency_here`. A command's row has no group, and is counted in the text."""
        listed = [groups[row["id"]] for row in rows if row["id"] in groups]
        counts = iter(within.frequencies(self._store, listed))
        for row in rows:
            wanted = {"term": row["term"], "lemmas": row["lemmas"], "contents": within.contents}
            row["frequency_here"] = (
                next(counts)
                if row["id"] in groups
                else self._store.value("count_occurrences", **wanted)
            )

    def _passing(self, length_condition: str, size: int) -> _Pages:
        """Pages of the variant groups that satisfy the `Place`, in ranking order."""
        store, within, texts, read, last = self._store, self._within, self._texts, 0, None
        if not (texts and texts.is_small):
            with closing(self._walk(self._ranked(self._source, length_condition), size)) as walk:
                for page in walk:
                    if texts and read > _ROWS_FOR_A_WORD * texts.words:
                        break
                    read, last = read + len(page), _rank(page[-1])
                    held = list(compress(page, within.holds(store, page))) if within else page
                    yield self._not_excluded(held)
                else:
                    return
        with closing(self._listed(length_condition, size)) as walk:
            for page in walk:
                yield self._not_excluded([each for each in page if not last or _rank(each) > last])

    def _most_frequent(self, length_condition: str, size: int) -> _Pages:
        """Like `_passing`, but ordered by frequency within the scope.

        The corpus's frequency is an upper bound, so a group is yielded once it beats that of all
        unread groups.
        """
        store, within = self._store, self._within
        assert within
        if within.is_small or store.value("has_unscored_text"):
            with closing(self._listed(length_condition, size, "score.frequency_here")) as walk:
                yield from map(self._not_excluded, walk)
            return
        ranked = self._ranked(self._source, length_condition, statement("frequency_ceiling"))
        waiting: list[tuple[int, int, Any]] = []
        with closing(self._walk(ranked, _CEILING_PAGES * size)) as walk:
            for page in walk:
                counted = zip(within.frequencies(store, page), page, strict=True)
                waiting = sorted([*waiting, *((-n, group.id, group) for n, group in counted if n)])
                sure = bisect_left(waiting, (-page[-1].merit,))
                yield self._not_excluded([group for _, _, group in waiting[:sure]])
                del waiting[:sure]
        yield self._not_excluded([group for _, _, group in waiting])

    def _listed(self, length_condition: str, size: int, order: str | None = None) -> _Pages:
        assert self._texts
        listing = self._texts.listing(self._store)
        ranked = self._ranked("scores_in_scope", length_condition, order)
        return self._walk(ranked, size, here_ids=listing.ids, here_frequencies=listing.frequencies)

    def _not_excluded(self, groups: list[Any]) -> list[Any]:
        if not self._excluded:
            return groups
        return list(compress(groups, map(not_, self._excluded.holds(self._store, groups))))

    def _walk(self, ranked: str, size: int, **values: Any) -> _Pages:
        sizes = (min(size * 4 ** min(turn, 10), _LARGEST_PAGE) for turn in count())
        text = statement("with_spellings").format(ranked=ranked)
        return pages(self._store, text, self._values | values, sizes)

    def _ranked(self, source: str, length_condition: str, order: str | None = None) -> str:
        selection = self._selection
        by_test = selection.by == "ln-lambda"
        if selection.proposed:
            passes = "likelihood.ln_lambda > %(threshold)s" if by_test else "score.proposed"
        else:
            # A probability of zero marks a frequent run such as "of the", which cannot be a term.
            passes = "true" if by_test or selection.with_unranked else "score.probability > 0"
        return statement("ranked_scores").format(
            source=statement(source),
            joins=statement("join_likelihoods") if by_test else "",
            conditions=f"{passes} AND ({length_condition})",
            order=order or _ORDERS[selection.by],
        )

    def _select(self, ranked: str, **values: Any) -> list[Record]:
        return self._run(statement("select_candidates").format(ranked=ranked), values)

    def _count(self, ranked: str, **values: Any) -> dict[str, int]:
        selection = statement("select_candidates").format(ranked=ranked)
        text = statement("count_kinds").format(selection=selection)
        return {row["kind"]: row["count"] for row in self._run(text, values | {"limit": None})}

    def _run(self, text: str, values: dict[str, Any]) -> list[Record]:
        cursor = self._store.connection.cursor(row_factory=dict_row)
        return cursor.execute(text.encode(), self._values | values).fetchall()


def _rank(group: Any) -> tuple[float, int]:
    return -group.merit, group.id


def _chosen(groups: list[Any]) -> dict[str, list[int]]:
    return {"ids": [each.id for each in groups], "variant_keys": [g.variant_key for g in groups]}
