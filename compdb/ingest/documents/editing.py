"""One operation on the documents: it remembers what it changes, and keeps the counts in step."""

import json
from collections.abc import Iterable, Sequence

from compdb.database.connection import Store
from compdb.dictionary.operations import begin_operation, summarise_operation
from compdb.ingest.counting.markup import settle_markup
from compdb.ingest.counting.revising import Revision, finish_revisions
from compdb.ingest.counting.stored_text import release
from compdb.ingest.documents import retention
from compdb.ingest.planning.paths import common_place
from compdb.ingest.planning.records import Names
from compdb.suggest.storing import drop_pairs

_UNFINISHED = "not finished"


class Edit:
    """An operation in progress. Hold the writer lock, and end each transaction with `settle`."""

    def __init__(self, store: Store, kind: str, paths: Sequence[str] = ()) -> None:
        self.store = store
        self.operation: int | None = None  # begun by the first change
        self._kind, self._place = kind, common_place(list(paths))
        self._added: list[int] = []
        self._touched: set[int] = set()  # contents that have gained or lost a document
        self._revisions: dict[int, Revision] = {}  # by their new content

    def remember(self, ids: list[int]) -> None:
        """Save the documents' state for a revert. Call this before they change."""
        self._record(ids, existed=True)

    def added(self, ids: list[int]) -> None:
        self._added += ids

    def _record(self, ids: list[int], *, existed: bool) -> None:
        if ids:
            summary = self._summary(_UNFINISHED)
            self.operation = self.operation or begin_operation(self.store, self._kind, summary)
            self.store.run("remember_documents", operation=self.operation, ids=ids, existed=existed)

    def keep(self, ids: list[int]) -> None:
        """Save their text, markup and pairs too. Call this before they lose those."""
        self.remember(ids)
        if ids:
            self.store.run("keep_texts", operation=self.operation, ids=ids)

    def rename(self, documents: Iterable[Names]) -> None:
        if given := [names._asdict() for names in documents]:
            self.store.run("rename_documents", documents=json.dumps(given))

    def place(self, paths: dict[int, str]) -> None:
        """Give documents these paths. Any others there are superseded."""
        if paths:
            self.store.run("place_documents", ids=list(paths), paths=list(paths.values()))

    def contents_for(self, texts: Sequence[tuple[bytes, bytes, bool]]) -> list[tuple[int, bool]]:
        """For each digest, markup and `pretagged`: its content, and whether that is new."""
        digests, markups, pretagged = map(list, zip(*texts, strict=True))
        rows = self.store.rows(
            "find_or_add_contents", digests=digests, markups=markups, pretagged=pretagged
        )
        ids, empty = {row.digest: row.id for row in rows}, {row.id for row in rows if row.is_new}
        contents = []
        for id_ in map(ids.__getitem__, digests):
            contents.append((id_, id_ in empty))
            if id_ not in empty:
                self.touch(id_)
            empty.discard(id_)
        return contents

    def touch(self, content: int) -> None:
        """Note that a content has gained or lost a document."""
        self._touched.add(content)

    def has_touched(self, content: int) -> bool:
        return content in self._touched

    def revise(self, content: int, revision: Revision) -> None:
        """The new content takes its unchanged lines from the base, which nothing else may hold."""
        self._revisions[content] = revision

    def delete(self, ids: list[int]) -> None:
        if ids:
            self.keep(ids)
            drop_pairs(self.store, with_pairs(self.store, ids))
            self._touched |= {
                row.content_id for row in self.store.rows("delete_documents", ids=ids)
            }

    def settle(self) -> None:
        """Subtract the text that has left. This comes last, so that n-grams keep `first_seen`."""
        store, touched = self.store, sorted(self._touched)
        self._record(self._added, existed=False)
        if self._revisions:
            finish_revisions(store, self._revisions)
        if touched:
            if orphans := [row.id for row in store.rows("orphaned_contents", contents=touched)]:
                release(store, orphans)
            settle_markup(store, touched)
        self._added, self._touched, self._revisions = [], set(), {}

    def follows_interruption(self) -> bool:
        """Whether the last operation of this kind, in this place, never came to its end."""
        last = self.store.value("last_summary", kind=self._kind, place=self._place or "")
        return last == self._summary(_UNFINISHED)

    def finish(self, done: str) -> None:
        if self.operation:
            summarise_operation(self.store, self.operation, self._summary(done))
        retention.forget_expired(self.store)

    def _summary(self, done: str) -> str:
        """A purge erases what follows the colon."""
        return f"{done}: {self._place}" if self._place else done


def with_pairs(store: Store, ids: list[int]) -> list[int]:
    return [row.id for row in store.rows("documents_with_pairs", ids=ids)]
