"""CSV, TSV, XLSX and JSON Lines: everything about each row, in a form that imports again."""

import codecs
import csv
import json
from collections.abc import Sequence
from typing import Any

from compdb.termfiles.cells import USAGE_PREFIXES, guard
from compdb.termfiles.records import USAGES, ExportRow, Usage
from compdb.termfiles.writers.target import Target, xml_text

# Each column with its width in a workbook.
COLUMNS = {
    "term": 34,
    "status": 12,
    "note": 24,
    "frequency": 12,
    "documents": 13,
    "probability": 13,
    "ln_lambda": 13,
    "example": 90,
    "variants": 24,
    "candidate_id": 22,
    "source": 14,
    "external_id": 14,
}
TRANSLATION_WIDTH = 24
XLSX_MAX_ROWS = 1_048_575
XLSX_MAX_CHARACTERS = 32_767


def write_jsonl(target: Target, rows: Sequence[ExportRow]) -> None:
    for row in rows:
        record = _fields(row)
        record["translations"] = [
            {"language": t.language, "translation": t.text, "usage": t.usage}
            for t in row.translations
        ]
        target.file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def write_csv(target: Target, rows: Sequence[ExportRow]) -> None:
    _write_delimited(target, rows, ",")


def write_tsv(target: Target, rows: Sequence[ExportRow]) -> None:
    _write_delimited(target, rows, "\t")


def write_xlsx(target: Target, rows: Sequence[ExportRow]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    rows = target.xml_safe(rows)
    for row in rows[XLSX_MAX_ROWS:]:
        target.skip(row, f"a sheet holds only {XLSX_MAX_ROWS:,} rows")
    rows = rows[:XLSX_MAX_ROWS]
    translations = _translation_columns(target, rows)
    # People read a workbook, so the translations stand beside the term.
    term, status, *others = COLUMNS
    header = [term, status, *translations, *others]

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("terms")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    choices = DataValidation(
        type="list",
        formula1='"accepted,rejected,deferred"',
        allow_blank=True,
        showErrorMessage=True,
        error="Choose accepted, rejected or deferred, or leave the cell blank.",
    )
    choices.add(f"B2:B{XLSX_MAX_ROWS + 1}")
    sheet.data_validations.append(choices)
    for number, name in enumerate(header, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = COLUMNS.get(name, TRANSLATION_WIDTH)
        if name in translations or name == "note":
            column.number_format = "@"  # What is typed here stays text, never a date or formula.

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        # Only text that looks guarded needs a guard here: the cell's type keeps the rest text.
        text = xml_text(guard(value) if value.startswith("'") else value)
        if text[0] not in "=+-@#" and "\n" not in text:
            return text[:XLSX_MAX_CHARACTERS]
        made = WriteOnlyCell(sheet, text[:XLSX_MAX_CHARACTERS])
        made.data_type = "s"
        made.quotePrefix = True
        made.alignment = Alignment(wrap_text="\n" in text)
        return made

    headings = [WriteOnlyCell(sheet, name) for name in header]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in rows:
        cells = _cells(row, translations)
        sheet.append([None if cells[name] == "" else cell(cells[name]) for name in header])
    workbook.save(target.file)


def _write_delimited(target: Target, rows: Sequence[ExportRow], delimiter: str) -> None:
    translations = _translation_columns(target, rows)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(target.file), delimiter=delimiter)
    writer.writerow([*COLUMNS, *translations])
    for row in rows:
        values = _cells(row, translations).values()
        writer.writerow([guard(value) if isinstance(value, str) else value for value in values])


def _translation_columns(target: Target, rows: Sequence[ExportRow]) -> dict[str, tuple[str, Usage]]:
    languages = {t.language for row in rows for t in row.translations}
    return {
        f"{USAGE_PREFIXES[usage]}_{language}": (language, usage)
        for language in ([target.to] if target.to else sorted(languages))
        for usage in USAGES
    }


def _fields(row: ExportRow) -> dict[str, Any]:
    fields = {name: getattr(row, name) for name in COLUMNS}
    if row.candidate_id is not None:
        fields["candidate_id"] = str(row.candidate_id)  # As a number it would be rounded.
    return fields


def _cells(row: ExportRow, translations: dict[str, tuple[str, Usage]]) -> dict[str, Any]:
    cells = _fields(row)
    cells["variants"] = "; ".join(row.variants)
    for score in ("probability", "ln_lambda"):
        if cells[score] is not None:
            cells[score] = round(cells[score], 4)
    for heading, (language, usage) in translations.items():
        cells[heading] = "\n".join(row.translated(language, usage))
    return cells
