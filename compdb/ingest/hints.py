"""Notices that new files look like the next version of stored ones, and says what to do."""

from collections import defaultdict
from collections.abc import Container
from pathlib import Path

from compdb.database.connection import Store
from compdb.ingest.documents.comparing import closest_documents, share_kept_of
from compdb.ingest.documents.deciding import Change
from compdb.ingest.documents.finding import documents
from compdb.ingest.planning.paths import Move, move_between
from compdb.ingest.planning.plan import SURELY_KEPT
from compdb.ingest.planning.records import Document
from compdb.ingest.reports import Outcome
from compdb.notices import quoted
from compdb.text.analysis.tokens import word_count

_LEAST_KNOWN_SHARE = 0.4  # of a file's sentences, before it is worth comparing
_PROSE_WORDS = 5  # shorter lines are navigation and headings, which pages of a site share
_LEAST_FOLDER_SHARE = 0.5  # of the old folder's words, in files that have a successor


class Hints:
    """Collects the new files that resemble documents stored before this ingest."""

    def __init__(self, store: Store, roots: list[Path]) -> None:
        self._store, self._roots = store, set(roots)
        self._newest = store.row("corpus_extent").newest
        self._alike: list[tuple[Outcome, Document]] = []

    def consider(self, change: Change) -> None:
        store, outcome = self._store, change.outcome
        if not self._newest or change.spared or outcome.action not in ("added", "copy"):
            return
        if outcome.same_as:
            copies = documents(store, "copies_of", id=outcome.document, newest=self._newest)
            self._alike += [(outcome, stored) for stored in copies]
        elif len(change.reused) >= min(_LEAST_KNOWN_SHARE * change.sentences, 10_000):
            known, lines = set(change.reused), change.prepared.lines
            prose = (n.id for n in lines if n.id in known and word_count(n.text) >= _PROSE_WORDS)
            for stored in closest_documents(store, prose, newest=self._newest):
                if share_kept_of(store, stored, lines, _PROSE_WORDS) >= SURELY_KEPT:
                    self._alike.append((outcome, stored))
                    return

    def give(self, gone: Container[int | None]) -> list[str]:
        """A hint for each folder that is a next version. Any other similar file gets a note."""
        by_move = defaultdict(list)
        for outcome, stored in self._alike:
            if stored.id not in gone:
                by_move[self._move(outcome, stored)].append((outcome, stored))
        hints = []
        for move, alike in by_move.items():
            revised = [(outcome, stored) for outcome, stored in alike if not outcome.same_as]
            if revised and self._is_next_version(move, [stored for _, stored in alike]):
                hints.append(_advice(move))
                continue
            for outcome, stored in revised:
                outcome.notes.append(
                    f"resembles {stored.path}, and both count. If it is its next version: "
                    f"{_command(outcome.path, stored.id)}"
                )
        return hints

    def _move(self, outcome: Outcome, stored: Document) -> Move:
        path = Path(outcome.path)
        root = next((each for each in (path, *path.parents) if each in self._roots), path)
        return move_between(stored.path, outcome.path).narrowed_to(root)

    def _is_next_version(self, move: Move, succeeded: list[Document]) -> bool:
        old, new = Path(move.old), Path(move.new)
        if old.is_relative_to(new) or new.is_relative_to(old):
            return False
        folder = documents(self._store, "documents_under", folder=move.old)
        if any(stored.path == move.old for stored in folder):
            return False
        ids = {stored.id for stored in succeeded}
        words = sum(stored.words for stored in folder if stored.id in ids)
        return words > 0 and words >= _LEAST_FOLDER_SHARE * sum(stored.words for stored in folder)


def _advice(move: Move) -> str:
    if move.goes_back:
        return (
            f"{move.new} looks like an earlier version of {move.old}, and both count. If it "
            f"should not: `compdb remove {quoted(move.new)}`"
        )
    return (
        f"{move.new} looks like the next version of {move.old}, and both count. If only the new "
        f"one should: {_command(move.new, move.old)}"
    )


def _command(new: str, old: str | int) -> str:
    return f"`compdb ingest {quoted(new)} --replaces {quoted(old)}`"
