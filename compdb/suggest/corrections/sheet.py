"""Corrections as a sheet that `compdb dictionary import` takes back."""

from pathlib import Path

from compdb.dictionary.files.records import ExportRow, Suggestion
from compdb.dictionary.files.writers import Format, choose_format, render
from compdb.dictionary.files.writers.destination import check_destination, replacing
from compdb.errors import UsageError
from compdb.suggest.corrections.report import Correction, CorrectionReport


def check_sheet_path(path: Path, *, force: bool) -> Format:
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise UsageError(
            f"A sheet's name must end in .xlsx, .csv or .tsv, and {path.name} does not."
        )
    check_destination(path, force=force)
    return choose_format(path)


def write_sheet(path: Path, report: CorrectionReport, *, force: bool = False) -> None:
    """Each translation is a suggestion, so it is imported only where a reviewer takes it."""
    if path.resolve() in report.inputs:
        raise UsageError(f"{path} is one of the files that were read. Give the sheet another name.")
    rows = [_row(row, report.stored_as[row.language]) for row in report.rows]
    to = {tag: [tag] for tag in report.stored_as.values()}
    content, _ = render(rows, check_sheet_path(path, force=force), report.source_language, to)
    with replacing(path, force=force) as file:
        file.write(content)


def _row(row: Correction, language: str) -> ExportRow:
    example = row.examples[0]
    source, draft, final = (
        "{}[{}]{}".format(*(example[side + part] for part in ("before", "match", "after")))
        for side in ("", "draft_", "target_")
    )
    lines = [
        f"Corrected from '{row.machine or '…'}' in {row.segments:,} of {row.uses:,} segments.",
        f"Dictionary: {row.dictionary}" + f" ({row.expected})" * bool(row.expected),
        source,
        f"Engine: {draft.replace('[]', '')}",
        f"Final: {final}",
    ]
    return ExportRow(
        row.term,
        None,
        part_of_speech=row.part_of_speech,
        frequency=row.uses,
        example="\n".join(lines),
        suggestions=(Suggestion(language, row.translation, row.confidence),),
    )
