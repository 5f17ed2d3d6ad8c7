"""The method of `Corpus` that learns from post-edits."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, PathLike, several
from compdb.errors import CompdbError

if TYPE_CHECKING:
    from compdb.suggest.corrections.report import CorrectionReport


class Correcting(Connected):
    """What post-editors change in an engine's output."""

    def corrections(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        translations: str | Iterable[str] = (),
        machine: str | Iterable[str] = (),
        to: str | Iterable[str] | None = None,
        n: int | None = None,
        language: str | None = None,
        sheet: PathLike | None = None,
        force: bool = False,
    ) -> CorrectionReport:
        """The terms that post-editors keep correcting, the costliest first. It stores nothing.

        `translations` and `machine`, such as "de=manual/de", name the final texts and the engine's
        drafts where the files do not hold them. `language` is that of the sources, if there is no
        corpus yet. `sheet` is a file to write for review, and `force` overwrites it.
        """
        from compdb.ingest.language import needs_change
        from compdb.suggest.corrections.job import corrections
        from compdb.suggest.corrections.sheet import check_sheet_path, write_sheet
        from compdb.text.aligning import parse_translations
        from compdb.text.analysis.pipelines import language_of, pipeline_for
        from compdb.text.languages.tags import target_languages

        if sheet:
            check_sheet_path(Path(sheet), force=force)
        store = self._if_it_exists()
        if store and language and needs_change(store, language):
            store = None
        pipeline = store.row("corpus").pipeline if store else pipeline_for(language or "en")
        own = language_of(pipeline)
        finals = parse_translations(map(str, several(translations)), own)
        try:
            drafts = parse_translations(map(str, several(machine)), own)
        except CompdbError as error:
            raise type(error)(str(error).replace("--translation", "--machine")) from None
        named = list(map(str, several(paths)))
        report = corrections(store, pipeline, named, finals, drafts, target_languages(to, own))
        report.rows = report.rows[:n]
        if sheet:
            write_sheet(Path(sheet), report, force=force)
        return report
