"""Decides what a file that was read means for the stored documents, and records it."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any

from compdb.ingest.kinship import Kinship, kinship
from compdb.ingest.lines import Line, lines_of
from compdb.ingest.reports import Outcome
from compdb.ingest.stored_text import pages_of, release
from compdb.reading import Reading
from compdb.store.connection import Store

_RESEMBLING_SHARE = 0.5  # of the sentences of either text
_MIN_SHARED_SENTENCES = 5


def _closest_first(kin: tuple[Kinship, Any]) -> float:
    return -kin[0].inherited


class Arrival:
    """A file on its way into the corpus; see `compdb.ingest.batches.Text`."""

    def __init__(
        self,
        store: Store,
        reading: Reading,
        file_digest: bytes,
        *,
        label: str | None,
        replace: bool,
        report: Callable[[Outcome], None],
    ) -> None:
        self._store, self._reading, self._file_digest = store, reading, file_digest
        self._label, self._replace, self._report = label, replace, report
        self.outcome = Outcome(str(reading.path), "added")
        self.outcome.notes += [
            f"skipped {blocks} long block{'s' * (blocks > 1)} in {language}"
            for language, blocks in reading.foreign.items()
        ]
        digest, self._is_pretagged = sha256(), False
        for block in reading.blocks():
            self._is_pretagged = bool(block.tokens)
            text = repr([tuple(token) for token in block.tokens]) if block.tokens else block.text
            digest.update(text.encode() + b"\n")
        self.digest = digest.digest()
        self._content: int | None = None
        self._predecessor: Any = None
        self._absorbed: list[Any] = []

    def lines(self) -> Iterator[Line]:
        return lines_of(self._reading.blocks())

    def plan(self) -> None:
        """Settle the outcome without writing anything."""
        outcome = self.outcome
        namesakes = self._store.rows("documents_at", path=outcome.path)
        self._predecessor = self._predecessor_among(namesakes)
        self._content, twin = self._store.row("content_with_digest", digest=self.digest) or (
            None,
            "",
        )
        if self._predecessor:
            is_same = self._predecessor.digest == self.digest
            outcome.document = self._predecessor.id
            outcome.action = "unchanged" if is_same else "replaced"
        elif namesakes:
            outcome.action = "name reused"
            outcome.notes.append(
                "has next to nothing in common with the document stored under this name, so both "
                f"stay. To drop the old one: compdb remove {namesakes[0].id}"
            )
        elif self._content:
            outcome.action = "copy"
        if twin and outcome.action != "unchanged":
            outcome.notes.append(f"has the same text as {twin}, which counts once")

    def _predecessor_among(self, namesakes: list[Any]) -> Any:
        if self._replace or not namesakes:
            return next(iter(namesakes), None)
        same = [stored for stored in namesakes if stored.digest == self.digest]
        kin = [(self._kinship(stored), stored) for stored in namesakes if stored not in same]
        revised = [stored for found, stored in sorted(kin, key=_closest_first) if found.is_revision]
        predecessor = next(iter(same + revised), None)
        # Such as the first lines of this very file, read while it was being written.
        self._absorbed = [
            stored for found, stored in kin if found.is_extension and stored is not predecessor
        ]
        return predecessor

    def _kinship(self, stored: Any) -> Kinship:
        pages = pages_of(self._store, stored.content_id)
        old = (item.sentence.text for page in pages for item in page)
        new = (line.text for line in self.lines())
        return kinship(old, new, stored.words)

    def begin(self) -> int | None:
        self.plan()
        store, outcome, is_new = self._store, self.outcome, self._content is None
        if is_new:
            self._content = store.value(
                "add_content", digest=self.digest, pretagged=self._is_pretagged
            )
        stored = {"content": self._content, "file_digest": self._file_digest}
        if self._predecessor:
            store.run("replace_document", id=outcome.document, **stored)
            store.run("label_documents", ids=[outcome.document], label=self._label)
        else:
            outcome.document = store.value(
                "add_document", path=outcome.path, label=self._label, **stored
            )
        if outcome.action not in ("added", "copy"):
            store.run("supersede_others", path=outcome.path, id=outcome.document)
        return self._content if is_new else None

    def finish(self, words: int, reused: list[int], sentences: int) -> None:
        self.outcome.words = words
        if self._predecessor:
            # After adding, so that what both versions share keeps its `first_seen`.
            release(self._store, self._predecessor.content_id)
            for stored in self._absorbed:
                release(self._store, self._store.value("delete_document", id=stored.id))
        elif len(reused) >= max(_MIN_SHARED_SENTENCES, min(_RESEMBLING_SHARE * sentences, 10_000)):
            self._name_closest(reused, sentences)

    def _name_closest(self, reused: list[int], sentences: int) -> None:
        closest = self._store.row("closest_document", ids=list(set(reused)), content=self._content)
        if not closest or closest.sentences < _MIN_SHARED_SENTENCES:
            return
        repeats = len(reused) / len(set(reused))
        enough = min(_RESEMBLING_SHARE * max(sentences, closest.size), 10_000)
        if closest.sentences * repeats >= enough:
            self.outcome.notes.append(
                f"resembles {closest.path}. If it replaces that one: compdb remove {closest.id}"
            )

    def committed(self) -> None:
        self._report(self.outcome)
