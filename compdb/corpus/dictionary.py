"""The methods of `Corpus` that change the dictionary."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from compdb.corpus.connected import PathLike, flattened
from compdb.corpus.history import History
from compdb.database.browsing import Record
from compdb.dictionary.operations import author, dictionary_operation, operation_of_step

if TYPE_CHECKING:
    from compdb.dictionary.intents import Step, StepReport
    from compdb.dictionary.reports import ImportReport


class Dictionary(History):
    """Decides, translates, edits and imports terms."""

    def decide(
        self,
        terms: str | Iterable[str],
        status: str,
        *,
        by: str | None = None,
        note: str | None = None,
    ) -> list[Record]:
        """Mark terms `accepted`, `rejected` or `deferred`. Gives their dictionary entries."""
        from compdb.dictionary.deciding import decide

        return decide(self._for_deciding(), flattened([terms]), status, by, note)

    def accept(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        """Accept terms. Gives their dictionary entries."""
        return self.decide(terms, "accepted", by=by, note=note)

    def reject(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        """Reject terms. Gives their dictionary entries."""
        return self.decide(terms, "rejected", by=by, note=note)

    def undo(self, *terms: str, by: str | None = None) -> list[Record]:
        """Take the last decision on each term back; the one before it returns."""
        from compdb.dictionary.deciding import undo

        return undo(self._for_deciding(), flattened(terms), by)

    def split(self, *terms: str, by: str | None = None) -> list[Record]:
        """Take spellings out of their groups of variants."""
        from compdb.dictionary.deciding import split

        return split(self._for_deciding(), flattened(terms), by)

    def set_translation(
        self,
        term: str,
        language: str,
        translation: str,
        usage: str | None = "preferred",
        *,
        by: str | None = None,
        sense: int | None = None,
    ) -> list[Record]:
        """Add a translation or change its usage; with `usage` None, delete it."""
        from compdb.dictionary.deciding import set_translation

        return set_translation(self._for_deciding(), term, language, translation, usage, by, sense)

    def entry(self, term: str) -> Record:
        """An entry whole, with its senses and their translations."""
        from compdb.dictionary.deciding import require_entry

        return require_entry(self.store(), term)

    def edit_entry(
        self,
        term: str,
        changes: Mapping[str, Any],
        *,
        by: str | None = None,
        seen: Mapping[str, Any] | None = None,
    ) -> Record | None:
        """`changes` is shaped like `entry`: a key left out stays, a list replaces the stored one.

        Raises `ConflictError` unless the keys of `seen` are still so.
        """
        from compdb.dictionary.deciding import edit_entry

        return edit_entry(self._for_deciding(), term, changes, by, seen)

    def apply(self, step: Step, *, by: str | None = None) -> StepReport:
        """Carry out a step of `compdb.dictionary.intents`, as one operation."""
        from compdb.dictionary.editing import apply_edits
        from compdb.dictionary.intents import StepReport

        store = self._for_deciding()
        by = author(store, by)
        if step.undoes is None:
            return StepReport(apply_edits(store, step, by))
        with dictionary_operation(store, "revert", None, by, step.session, step.number):
            store.run("wait_for_other_steps")
            undone = operation_of_step(store, step.session, step.undoes, by)
            if undone is None or operation_of_step(store, step.session, step.number):
                return StepReport()
            return StepReport(left=self.revert(undone, by=by).left)

    def import_dictionary(
        self,
        path: PathLike,
        *,
        language: str | None = None,
        source: str | None = None,
        sync: bool = False,
        overwrite: bool = False,
        dry_run: bool = False,
        column: str | None = None,
        to: str | None = None,
        by: str | None = None,
    ) -> ImportReport:
        """`to` is the language of translations that the file does not label."""
        from compdb.dictionary.importing import import_dictionary, preview_new_corpus

        # Neither a dry run nor a mistyped path should leave a new corpus behind.
        is_real = not dry_run and Path(path).exists()
        store = (
            self._for_deciding(create=True, language=language) if is_real else self._if_it_exists()
        )
        if store is None:
            return preview_new_corpus(Path(path), language or "en", column=column, to=to)
        return import_dictionary(
            store,
            Path(path),
            source=source,
            sync=sync,
            overwrite=overwrite,
            dry_run=dry_run,
            column=column,
            to=to,
            by=by,
        )
