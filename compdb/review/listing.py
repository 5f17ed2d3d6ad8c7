"""The rows of the list, under the page's filters."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from compdb.dictionary.matching import entry_lemmas
from compdb.errors import UsageError
from compdb.store.browsing import Record
from compdb.store.connection import Store
from compdb.store.searching import Vocabulary
from compdb.store.selection import Scope, Selection, listed_scope, select_candidates, start_of

BULK_NOTE = "Rejected with all terms that have "
BULK_ROWS = 2_000
# Listing a scope's candidates takes about a second at this size.
LISTED_SCOPE_WORDS = 50_000
_KEPT_SCOPES = 8

Id = Annotated[int, Field(ge=0, lt=2**63)]


@dataclass(frozen=True)
class Filters:
    search: Annotated[str, Field(max_length=200)] = ""
    status: Literal["undecided", "accepted", "rejected", "deferred", "all"] = "undecided"
    words: Annotated[int, Field(ge=1, le=5)] | None = None
    document: Id | None = None
    label: str | None = None
    since: Annotated[date, Field(ge=date(1970, 1, 2), le=date(2999, 1, 1))] | None = None

    @property
    def lengths(self) -> list[int] | None:
        return [self.words] if self.words else None

    def contents(self, store: Store) -> list[int] | None:
        if self.document is None and self.label is None:
            return None
        rows = store.rows("review_labelled_contents", document=self.document, label=self.label)
        return [row.content_id for row in rows]


def rows_for(store: Store, lemmas: list[str], spellings: list[str] | None = None) -> list[Record]:
    with store.transaction():
        store.run("use_indexes_only")
        return store.records("review_rows", lemmas=lemmas, spellings=spellings)


def row_for_spelling(store: Store, typed: str) -> Record:
    """The row that a decision on this spelling would go to, whether it is in the corpus or not."""
    spelling = store.value("review_tidy", term=typed)
    [lemmas] = entry_lemmas(store, [spelling])
    if not lemmas:
        raise UsageError(f"“{spelling}” is no term: it has no word in it.")
    return rows_for(store, [lemmas], [spelling])[0]


class Lister:
    """Lists rows for any thread, and remembers what only new text can change."""

    def __init__(self) -> None:
        self._scopes: dict[tuple[str | int, ...], Scope] = {}
        self._vocabularies: dict[str, Vocabulary] = {}

    def rows(
        self, store: Store, filters: Filters, limit: int, skip: Sequence[int] = ()
    ) -> list[Record]:
        """Candidates, the best first; or, for one kind of decision, entries, the latest first.

        `skip` holds the ids of those candidates or entries that the page has already.
        """
        typed = filters.search.strip()
        search = self._vocabulary(store).beginnings(typed) if typed else None
        if filters.status not in ("undecided", "all"):
            entries = store.rows(
                "review_entries",
                status=filters.status,
                words=filters.lengths,
                patterns=search and search.patterns,
                variant_key=search and search.variant_key,
                since=start_of(filters.since),
                contents=filters.contents(store),
                skip=list(skip),
                limit=limit,
            )
            return rows_for(store, [e.lemmas for e in entries], [e.term for e in entries])
        selection = Selection(
            limit,
            words=filters.lengths,
            since=filters.since,
            statuses=None if filters.status == "all" else ["undecided"],
            search=search,
            skip=skip,
        )
        return self._candidates(store, selection, filters)

    def with_word(self, store: Store, typed: str, filters: Filters) -> Record:
        """What a bulk rejection would take: undecided terms of the chosen documents and length."""
        [lemma] = entry_lemmas(store, [store.value("review_tidy", term=typed)])
        if not lemma or " " in lemma:
            raise UsageError("Type one word.")
        search = self._vocabulary(store).whole_word(lemma)
        selection = Selection(
            BULK_ROWS + 1, words=filters.lengths, since=filters.since, search=search
        )
        rows = self._candidates(store, selection, filters)
        note = f"{BULK_NOTE}“{lemma}”."
        return {"rows": rows[:BULK_ROWS], "more": len(rows) > BULK_ROWS, "note": note}

    def _candidates(self, store: Store, selection: Selection, filters: Filters) -> list[Record]:
        with store.transaction(snapshot=True):
            found = select_candidates(store, selection, self._scope(store, filters))
            return rows_for(store, [candidate["lemmas"] for candidate in found])

    def _vocabulary(self, store: Store) -> Vocabulary:
        edition = store.row("review_pulse").edition
        vocabulary = self._vocabularies.get(edition) or Vocabulary(store, store.language)
        self._vocabularies = {edition: vocabulary}
        return vocabulary

    def _scope(self, store: Store, filters: Filters) -> Scope | None:
        chosen = contents = filters.contents(store)
        if filters.since:
            # Without a scope, a search for a few new terms would pass all the old ones.
            recent = store.rows(
                "review_recent_contents", since=start_of(filters.since), contents=chosen
            )
            contents = [row.content_id for row in recent]
        if contents is None:
            return None
        if store.value("review_words_in", contents=contents) > LISTED_SCOPE_WORDS:
            return Scope(chosen) if chosen else None
        key = (store.row("review_pulse").edition, *contents)
        scope = self._scopes.get(key) or listed_scope(store, contents)
        self._scopes = dict([*self._scopes.items()][-_KEPT_SCOPES:]) | {key: scope}
        return scope
