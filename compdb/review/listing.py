"""The rows of the list, and their numbers, under the page's filters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.constants import WITH_WORD
from compdb.database.searching import Search, Vocabulary
from compdb.database.selection import (
    Place,
    Selection,
    count_candidates,
    place_of,
    select_candidates,
    start_of,
)
from compdb.dictionary.intents import Name
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.names import checked_term
from compdb.dictionary.spelling import tidy
from compdb.errors import UsageError
from compdb.review.cache import ReviewCache
from compdb.review.filters import Filters, Texts
from compdb.review.rows import candidate_rows, rows_for
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages.tags import serving_languages

BULK_ROWS = 2_000
_RECENT_WORDS = 50_000  # above this many new words, walking the ranking finds new terms sooner
_COUNTED = 300  # matches of a search
_EVERY_LENGTH = range(1, MAX_WORDS + 1)


class Lister:
    """Lists and counts the terms that pass some filters."""

    def __init__(self, store: Store, cache: ReviewCache) -> None:
        self.store, self._cache = store, cache

    def page(self, filters: Filters, limit: int, skip: Sequence[str] = ()) -> Record:
        """The `rows` whose `key` is not in `skip`, and whether there are `more`.

        Entries come the latest first, and then undecided candidates, the best first. A search
        that nothing under the filters matches is `widened` to everything.
        """
        with self.store.transaction(snapshot=True):
            rows = self._rows(filters, limit + 1, skip)
            everywhere = Filters(filters.search, "all")
            is_widened = bool(filters.search and not rows and filters != everywhere)
            if is_widened := is_widened and not (skip and self._rows(filters, 1, ())):
                rows = self._rows(everywhere, limit + 1, skip)
            is_miss = filters.search and not rows and not skip
            return {
                "rows": rows[:limit],
                "more": len(rows) > limit,
                "widened": is_widened and bool(rows or skip),
                "meant": self._meant(filters.search) if is_miss else None,
            }

    def _rows(self, filters: Filters, limit: int, skip: Sequence[str]) -> list[Record]:
        """A search gives the typed term itself, then those that have its words, and then those
        with such a suggestion."""
        if not filters.search.strip():
            return self._matching(filters, None, limit, skip)
        # Whoever types a whole term wants to see it, also if it is decided.
        widened = replace(filters, status="all") if filters.status == "undecided" else filters
        rows = self._matching(widened, self._vocabulary().exactly(filters.search), limit, skip)
        if not rows and filters == Filters(filters.search, filters.status, to=filters.to):
            rows = [row for row in self._unranked(filters) if row["key"] not in skip]

        for search in self._searches(filters):
            listed = [*skip, *(row["key"] for row in rows)]
            rows += self._matching(filters, search, limit - len(rows), listed)
            if len(rows) == limit:
                break
        return rows

    def _matching(
        self, filters: Filters, search: Search | None, limit: int, skip: Sequence[str]
    ) -> list[Record]:
        passed = {kind: [int(key[1:]) for key in skip if key[0] == kind] for kind in "ce"}
        rows: list[Record] = []
        if filters.status != "undecided":
            entries = self.entries(filters, search, limit, passed["e"])
            named = rows_for(self.store, [Name(each.term, entry=each.id) for each in entries])
            rows += [row | {"key": f"e{row['entry']}"} for row in named]
        if filters.status in ("undecided", "all") and len(rows) < limit:
            is_wide = bool(search) or filters.status == "all"
            selection = replace(
                self._selection(filters),
                limit=limit - len(rows),
                words=filters.lengths or (_EVERY_LENGTH if is_wide else None),
                with_unranked=bool(search),
                search=search,
                skip=passed["c"],
            )
            found = candidate_rows(self.store, self._candidates(selection, filters))
            rows += [row | {"key": f"c{row['id']}"} for row in found]
        return rows

    def _unranked(self, filters: Filters) -> list[Record]:
        """The typed words, if they are in the text but too rare or too long to be a candidate."""
        term = tidy(filters.search)
        if filters.status not in ("undecided", "all") or not entry_lemmas(self.store, [term])[0]:
            return []
        [row] = rows_for(self.store, [Name(term)])
        is_wanted = row["frequency"] and row["proposed"] is None and not row["deciders"]
        return [row | {"key": f"c{row['id']}"}] if is_wanted else []

    def entries(
        self,
        filters: Filters,
        search: Search | None = None,
        limit: int | None = None,
        skip: Sequence[int] = (),
    ) -> list[Any]:
        """The `id`, `term` and `status` of each, and whether it `is_untranslated`."""
        stored = self.store.value("translation_languages")
        return self.store.rows(
            "review_entries",
            status=filters.status,
            words=filters.lengths,
            kind=filters.kind,
            languages=serving_languages(filters.to, stored) if filters.to else stored,
            patterns=search and search.patterns,
            variant_key=search and search.variant_key,
            typed=tidy(filters.search),
            since=start_of(filters.since),
            within=self._entries_in(filters.within),
            outside=self._entries_in(filters.not_within),
            skip=list(skip),
            limit=limit,
        )

    def counts(self, filters: Filters) -> Record:
        """The entries of each status and the proposed terms that are `left`, ignoring the search.

        `matches` counts the search's rows, up to a limit; `more_matches` says that it was reached.
        `in_dictionary` counts the entries of any status that the search finds.
        """
        with self.store.transaction(snapshot=True):
            found = self.page(filters, _COUNTED) if filters.search else {}
            filters = replace(filters, status="all")
            entries = self.entries(filters)
            statuses = Counter(entry.status for entry in entries)
            selection = replace(self._selection(filters), proposed=True)
            matching = {
                e.id for each in self._searches(filters) for e in self.entries(filters, each)
            }
            return {
                **{status: statuses[status] for status in ("accepted", "rejected", "deferred")},
                "untranslated": sum(entry.is_untranslated for entry in entries),
                "left": count_candidates(self.store, selection, self._place(filters)),
                "matches": len({row["term"] for row in found.get("rows", ())}),
                "more_matches": found.get("more", False),
                "in_dictionary": len(matching),
            }

    def with_word(self, typed: str, filters: Filters) -> Record:
        """What a bulk rejection would take: the undecided terms under the filters."""
        [lemma] = entry_lemmas(self.store, [tidy(typed)])
        if not lemma or " " in lemma:
            raise UsageError("Type one word.")
        with self.store.transaction(snapshot=True):
            search = self._vocabulary().whole_word(lemma)
            selection = replace(self._selection(filters), limit=BULK_ROWS + 1, search=search)
            rows = candidate_rows(self.store, self._candidates(selection, filters))
        reason = f"{WITH_WORD}“{lemma}”."
        return {"rows": rows[:BULK_ROWS], "more": len(rows) > BULK_ROWS, "reason": reason}

    def spelled(self, typed: str) -> Record:
        """The `row` that accepting a spelling would change, and terms that are `similar` to it."""
        term = checked_term(self.store, typed)
        with self.store.transaction(snapshot=True):
            [row] = rows_for(self.store, [Name(term)], "accepted")
            similar = [
                each.term for each in self.store.rows("similar_entries", lemmas=row["lemmas"])
            ]
            if not similar and not row["frequency"]:
                found = self._rows(Filters(self._meant(term) or term, "all"), 20, ())
                similar = [each["term"] for each in found if abs(len(each["term"]) - len(term)) < 3]
            return {"row": row, "similar": [each for each in similar if each != row["term"]][:3]}

    def _meant(self, typed: str) -> str | None:
        meant = self._vocabulary().corrected(typed, self.store.value("review_entry_words"))
        return meant if meant and self._rows(Filters(meant, "all"), 1, ()) else None

    def _selection(self, filters: Filters) -> Selection:
        return Selection(
            words=filters.lengths,
            kinds=filters.kinds,
            with_strong_words=not filters.words,
            since=filters.since,
        )

    def _candidates(self, selection: Selection, filters: Filters) -> list[Record]:
        return select_candidates(self.store, selection, self._place(filters))

    def _searches(self, filters: Filters) -> Iterator[Search]:
        """For the terms that have the typed words, and then for those whose suggestions do."""
        if typed := filters.search.strip():
            yield (search := self._vocabulary().containing(typed))
            if lemmas := self.store.value("review_suggested", patterns=search.patterns):
                yield Search.among(lemmas)

    def _vocabulary(self) -> Vocabulary:
        return self._cache.get(
            "words", self.store.row("change_marks").edition, lambda: Vocabulary(self.store)
        )

    def _entries_in(self, texts: Texts | None) -> list[int] | None:
        if texts is None:
            return None
        marks, contents = self.store.row("change_marks"), texts.contents(self.store)
        return self._cache.get(
            texts,
            (marks.edition, marks.stamp),
            lambda: self.store.value("review_entries_in", contents=contents),
        )

    def _place(self, filters: Filters) -> Place:
        """The texts that candidates must be in, and those that they must not be in."""

        def work() -> Place:
            within = filters.contents(self.store)
            if filters.since:
                # Without these, a search for a few new terms would pass all the old ones.
                since = start_of(filters.since)
                recent = self.store.rows("review_recent_contents", since=since, contents=within)
                contents = [row.content_id for row in recent]
                if self.store.value("review_words_in", contents=contents) <= _RECENT_WORDS:
                    within = contents
            outside = filters.not_within.contents(self.store) if filters.not_within else None
            return place_of(self.store, within, outside)

        key = (filters.within, filters.not_within, filters.since)
        if not any(key):
            return Place()
        return self._cache.get(key, self.store.row("change_marks").edition, work)
