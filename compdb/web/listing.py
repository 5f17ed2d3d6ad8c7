"""The rows of the list, and their numbers, under the page's filters."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.searching import Search, Vocabulary
from compdb.database.selection import (
    Place,
    Selection,
    count_candidates,
    place_of,
    select_candidates,
    start_of,
)
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.spelling import tidy
from compdb.errors import UsageError
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages.tags import serving_languages
from compdb.web.filters import Filters, Texts
from compdb.web.rows import Name, candidate_rows, checked_term, rows_for
from compdb.web.snapshots import WITH_WORD

T = TypeVar("T")

BULK_ROWS = 2_000
_RECENT_WORDS = 50_000  # in more, new terms are common enough to be found by walking the ranking
_REMEMBERED = 16
_EVERY_LENGTH = range(1, MAX_WORDS + 1)


class Lister:
    """Lists rows for any thread, and remembers what takes a pass over the text."""

    def __init__(self) -> None:
        self._remembered: dict[Hashable, tuple[Hashable, Any]] = {}
        self._working: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def page(self, store: Store, filters: Filters, limit: int, skip: Sequence[str] = ()) -> Record:
        """The `rows` whose `key` is not in `skip`, and whether there are `more`.

        Entries come the latest first, and then undecided candidates, the best first. A search
        that nothing under the filters matches is `widened` to everything.
        """
        with store.transaction(snapshot=True):
            rows = self._rows(store, filters, limit + 1, skip)
            everywhere = Filters(filters.search, "all")
            is_widened = bool(filters.search and not rows and filters != everywhere)
            if is_widened := is_widened and not (skip and self._rows(store, filters, 1, ())):
                rows = self._rows(store, everywhere, limit + 1, skip)
            is_miss = filters.search and not rows and not skip
            return {
                "rows": rows[:limit],
                "more": len(rows) > limit,
                "widened": is_widened and bool(rows or skip),
                "meant": self._meant(store, filters.search) if is_miss else None,
            }

    def _rows(
        self, store: Store, filters: Filters, limit: int, skip: Sequence[str]
    ) -> list[Record]:
        passed = {kind: [int(key[1:]) for key in skip if key[0] == kind] for kind in "ce"}
        search = self._search(store, filters)
        entries = []
        if filters.status != "undecided":
            entries = self.entries(store, filters, search, limit, passed["e"])
        elif search:  # whoever types a whole term wants to see it, also if it is decided
            any_status = replace(filters, status="all")
            found = self.entries(store, any_status, search.exactly(), limit, passed["e"])
            entries = [entry for entry in found if entry.status != "undecided"]
        named = rows_for(store, [Name(each.term, entry=each.id) for each in entries])
        rows = [row | {"key": f"e{row['entry']}"} for row in named]
        if filters.status in ("undecided", "all") and len(rows) < limit:
            is_wide = bool(search) or filters.status == "all"
            selection = replace(
                self._selection(store, filters),
                limit=limit - len(rows),
                words=filters.lengths or (_EVERY_LENGTH if is_wide else None),
                with_unranked=bool(search),
                search=search,
                skip=passed["c"],
            )
            found = candidate_rows(store, self._candidates(store, selection, filters))
            if search and not skip:
                found = self._with_exact_match(store, filters, selection, found)
            rows += [row | {"key": f"c{row['id']}"} for row in found]
        return rows

    def _with_exact_match(
        self, store: Store, filters: Filters, selection: Selection, found: list[Record]
    ) -> list[Record]:
        """The very words that were typed come first, however low they score."""
        assert selection.search
        only = selection.search.exactly()
        exact = candidate_rows(
            store, self._candidates(store, replace(selection, search=only), filters)
        )
        is_unfiltered = filters == Filters(filters.search, filters.status, to=filters.to)
        if not exact and is_unfiltered and entry_lemmas(store, [filters.search])[0]:
            # Such as a run of words that is counted, but too rare to be a candidate.
            [row] = rows_for(store, [Name(tidy(filters.search))])
            exact = [row] if row["frequency"] and row["proposed"] is None and not row["by"] else []
        return exact + [row for row in found if all(row["id"] != each["id"] for each in exact)]

    def entries(
        self,
        store: Store,
        filters: Filters,
        search: Search | None = None,
        limit: int | None = None,
        skip: Sequence[int] = (),
    ) -> list[Any]:
        """The `id`, `term` and `status` of each, and whether it `is_untranslated`."""
        stored = store.value("translation_languages")
        return store.rows(
            "review_entries",
            status=filters.status,
            words=filters.lengths,
            kind=filters.kind,
            languages=serving_languages(filters.to, stored) if filters.to else stored,
            patterns=search and search.patterns,
            variant_key=search and search.variant_key,
            typed=tidy(filters.search),
            since=start_of(filters.since),
            within=self._entries_in(store, filters.within),
            shunned=self._entries_in(store, filters.not_within),
            skip=list(skip),
            limit=limit,
        )

    def counts(self, store: Store, filters: Filters) -> Record:
        """Under all filters but status and search: the entries of each status, and the proposed
        terms that are `left`. `matching` counts the entries that the search finds."""
        filters = replace(filters, status="all")
        with store.transaction(snapshot=True):
            entries = self.entries(store, filters)
            statuses = Counter(entry.status for entry in entries)
            selection = replace(self._selection(store, filters), proposed=True)
            search = self._search(store, filters)
            return {
                **{status: statuses[status] for status in ("accepted", "rejected", "deferred")},
                "untranslated": sum(entry.is_untranslated for entry in entries),
                "left": count_candidates(store, selection, self._place(store, filters)),
                "matching": len(self.entries(store, filters, search)) if search else 0,
            }

    def with_word(self, store: Store, typed: str, filters: Filters) -> Record:
        """What a bulk rejection would take: the undecided terms under the filters."""
        [lemma] = entry_lemmas(store, [tidy(typed)])
        if not lemma or " " in lemma:
            raise UsageError("Type one word.")
        with store.transaction(snapshot=True):
            search = self._vocabulary(store).whole_word(lemma)
            selection = replace(self._selection(store, filters), limit=BULK_ROWS + 1, search=search)
            rows = candidate_rows(store, self._candidates(store, selection, filters))
        reason = f"{WITH_WORD}“{lemma}”."
        return {"rows": rows[:BULK_ROWS], "more": len(rows) > BULK_ROWS, "reason": reason}

    def spelled(self, store: Store, typed: str) -> Record:
        """The `row` that a decision on a spelling goes to, and terms that are `similar` to it."""
        term = checked_term(store, typed)
        with store.transaction(snapshot=True):
            [row] = rows_for(store, [Name(term)])
            similar = [each.term for each in store.rows("similar_entries", lemmas=row["lemmas"])]
            if not similar and not row["frequency"]:
                found = self._rows(store, Filters(self._meant(store, term) or term, "all"), 20, ())
                similar = [each["term"] for each in found if abs(len(each["term"]) - len(term)) < 3]
            return {"row": row, "similar": [each for each in similar if each != row["term"]][:3]}

    def _meant(self, store: Store, typed: str) -> str | None:
        meant = self._vocabulary(store).corrected(typed, store.value("review_entry_words"))
        return meant if meant and self._rows(store, Filters(meant, "all"), 1, ()) else None

    def _selection(self, store: Store, filters: Filters) -> Selection:
        return Selection(
            words=filters.lengths,
            kinds=filters.kinds,
            with_strong_words=not filters.words,
            since=filters.since,
        )

    def _candidates(self, store: Store, selection: Selection, filters: Filters) -> list[Record]:
        return select_candidates(store, selection, self._place(store, filters))

    def _search(self, store: Store, filters: Filters) -> Search | None:
        typed = filters.search.strip()
        return self._vocabulary(store).containing(typed) if typed else None

    def _remember(self, key: Hashable, version: Hashable, work: Callable[[], T]) -> T:
        with self._working[key]:  # the list and its counts are asked for together
            known, value = self._remembered.get(key, (None, None))
            if known != version:
                value = work()
            others = [item for item in self._remembered.items() if item[0] != key]
            self._remembered = dict(others[-_REMEMBERED:]) | {key: (version, value)}
            return value

    def _vocabulary(self, store: Store) -> Vocabulary:
        return self._remember("words", store.row("review_pulse").edition, lambda: Vocabulary(store))

    def _entries_in(self, store: Store, texts: Texts | None) -> list[int] | None:
        if texts is None:
            return None
        pulse, contents = store.row("review_pulse"), texts.contents(store)
        return self._remember(
            texts,
            (pulse.edition, pulse.stamp),
            lambda: store.value("review_entries_in", contents=contents),
        )

    def _place(self, store: Store, filters: Filters) -> Place:
        """The texts that candidates must be in, and those that they must not be in."""

        def work() -> Place:
            within = filters.contents(store)
            if filters.since:
                # Without these, a search for a few new terms would pass all the old ones.
                since = start_of(filters.since)
                recent = store.rows("review_recent_contents", since=since, contents=within)
                contents = [row.content_id for row in recent]
                if store.value("review_words_in", contents=contents) <= _RECENT_WORDS:
                    within = contents
            shunned = filters.not_within.contents(store) if filters.not_within else None
            return place_of(store, within, shunned)

        key = (filters.within, filters.not_within, filters.since)
        if not any(key):
            return Place()
        return self._remember(key, store.row("review_pulse").edition, work)
