"""The methods of `Corpus` that change the dictionary."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, PathLike, several
from compdb.errors import UsageError
from compdb.store.browsing import Record

if TYPE_CHECKING:
    from compdb.dictionary.importing import ImportReport


class Dictionary(Connected):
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

        if status not in ("accepted", "rejected", "deferred"):
            raise UsageError(
                f"Unknown status '{status}'. Choose from: accepted, rejected, deferred."
            )
        return decide(self._for_writing(), list(map(str, several(terms))), status, by, note)

    def accept(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        return self.decide(terms, "accepted", by=by, note=note)

    def reject(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        return self.decide(terms, "rejected", by=by, note=note)

    def undo(self, *terms: str, by: str | None = None) -> list[Record]:
        from compdb.dictionary.deciding import undo

        return undo(self._for_writing(create=False), terms, by)

    def set_translation(
        self,
        term: str,
        language: str,
        translation: str,
        usage: str | None = "preferred",
        *,
        by: str | None = None,
    ) -> list[Record]:
        """Add a translation or change its usage; with `usage` None, delete it."""
        from compdb.dictionary.deciding import set_translation

        return set_translation(self._for_writing(), term, language, translation, usage, by)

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
        store = self._for_writing(language=language) if is_real else self._if_it_exists()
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
