"""Notices that new files look like the next version of stored ones, and says what to do."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any

from compdb.database.connection import Store
from compdb.ingest.comparing import closest_documents, kinship_with
from compdb.ingest.lines import Line, word_count
from compdb.ingest.planning.paths import Shift, shift_between
from compdb.ingest.reports import Outcome
from compdb.notices import quoted

_LEAST_KNOWN_SHARE = 0.4  # of a file's sentences, before it is worth comparing
_PROSE_WORDS = 5  # shorter lines are navigation and headings, which pages of a site share
_LEAST_FOLDER_SHARE = 0.5  # of the old folder's words, in files that have a successor


class Hints:
    def __init__(self, store: Store, roots: list[Path]) -> None:
        self._store, self._roots = store, set(roots)
        self._newest = store.row("corpus_extent").newest
        self._likenesses: list[tuple[Outcome, Any]] = []

    def consider(
        self,
        outcome: Outcome,
        lines: Callable[[], Iterable[Line]],
        reused: list[int],
        sentences: int,
    ) -> None:
        """`reused` is a sample of those of its sentences that were stored before."""
        if not self._newest:
            return
        if outcome.same_as:
            twins = self._store.rows("copies_of", id=outcome.document, newest=self._newest)
            self._likenesses += [(outcome, stored) for stored in twins]
        elif reused and len(reused) >= min(_LEAST_KNOWN_SHARE * sentences, 10_000):
            known = set(reused)
            prose = (
                line.id
                for line in lines()
                if line.id in known and word_count(line.text) >= _PROSE_WORDS
            )
            for stored in closest_documents(self._store, prose, newest=self._newest):
                found = kinship_with(
                    self._store, stored, lines(), strict=True, least_words=_PROSE_WORDS
                )
                if found.is_revision and found.inherited >= _LEAST_KNOWN_SHARE:
                    self._likenesses.append((outcome, stored))
                    return

    def give(self, gone: Container[int | None]) -> list[str]:
        """One for each folder. A file that is not part of one gets a note of its own."""
        by_shift = defaultdict(list)
        for outcome, stored in self._likenesses:
            if stored.id not in gone:
                by_shift[self._shift(outcome, stored)].append((outcome, stored))
        hints = []
        for shift, alike in by_shift.items():
            revised = [(outcome, stored) for outcome, stored in alike if not outcome.same_as]
            if revised and self._is_next_version(shift, [stored for _, stored in alike]):
                hints.append(_advice(shift))
                continue
            for outcome, stored in revised:
                outcome.notes.append(
                    f"resembles {stored.path}, and both count. If it is its next version: "
                    f"{_command(outcome.path, stored.id)}"
                )
        return hints

    def _shift(self, outcome: Outcome, stored: Any) -> Shift:
        path = Path(outcome.path)
        root = next((each for each in (path, *path.parents) if each in self._roots), path)
        return shift_between(stored.path, outcome.path).narrowed_to(root)

    def _is_next_version(self, shift: Shift, succeeded: list[Any]) -> bool:
        old, new = Path(shift.old), Path(shift.new)
        if old.is_relative_to(new) or new.is_relative_to(old):
            return False
        folder = self._store.rows("documents_under", folder=shift.old)
        if any(stored.path == shift.old for stored in folder):
            return False
        ids = {stored.id for stored in succeeded}
        words = sum(stored.words for stored in folder if stored.id in ids)
        return words > 0 and words >= _LEAST_FOLDER_SHARE * sum(stored.words for stored in folder)


def _advice(shift: Shift) -> str:
    if shift.goes_back:
        return (
            f"{shift.new} looks like an earlier version of {shift.old}, and both count. If it "
            f"should not: `compdb remove {quoted(shift.new)}`"
        )
    return (
        f"{shift.new} looks like the next version of {shift.old}, and both count. If only the new "
        f"one should: {_command(shift.new, shift.old)}"
    )


def _command(new: str, old: str | int) -> str:
    return f"`compdb ingest {quoted(new)} --replaces {quoted(old)}`"
