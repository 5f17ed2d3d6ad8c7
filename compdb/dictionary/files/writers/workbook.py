"""An Excel workbook, laid out for review."""

from collections.abc import Sequence
from typing import Any

from compdb.dictionary.files.cells import escape, guard
from compdb.dictionary.files.labels import guess_label
from compdb.dictionary.files.records import DETAILS, ExportRow
from compdb.dictionary.files.writers.sheet import Sheet
from compdb.dictionary.files.writers.target import Output, xml_text

MAX_ROWS = 1_048_575
MAX_CHARACTERS = 32_767
_WIDTHS = {"term": 34, "example": 90, "definition": 50}
_NARROW = ("status", "frequency", "documents", "probability", "ln_lambda", "source", "kind")
_NUMBERS = ("frequency", "documents", "probability", "ln_lambda", "confidence_")
# What a reviewer does not need. It is still there, for filters and for the import.
_HIDDEN = (
    *("documents", "probability", "ln_lambda", "candidate_id", "source", "external_id", "kind"),
    *("concept", "as_exported"),
)
_SHOWN_IF_FILLED = ("variants", *DETAILS, "do_not_translate")
# By a column's role: its drop-down's choices, and the hint that a selected cell shows.
_CHOICES = {
    "status": ("accepted,rejected,deferred", "Choose accepted, rejected or deferred."),
    "take": ("x,2,3", "Write x to take the suggestion, or 2 or 3 to take another."),
}


def write_xlsx(output: Output, rows: Sequence[ExportRow]) -> None:
    from openpyxl import Workbook

    rows = output.xml_safe(rows)
    for row in rows[MAX_ROWS:]:
        output.skip(row, f"a sheet holds only {MAX_ROWS:,} rows")
    rows = rows[:MAX_ROWS]
    sheet = Sheet.of(output, rows)
    header = sheet.workbook_header()
    workbook = Workbook(write_only=True)
    page = workbook.create_sheet("terms")
    cells = list(map(sheet.cells, rows))
    unused = {name for name in _SHOWN_IF_FILLED if not any(row[name] for row in cells)}
    _lay_out(page, header, len(rows), hidden=(*_HIDDEN, *unused))
    page.append([_cell(page, name, bold=True) for name in header])
    for values in cells:
        page.append([_cell(page, value) for value in map(values.get, header)])
    workbook.save(output.file)


def text_cell(page: Any, text: str, *, bold: bool = False) -> Any:
    """What to append to a write-only sheet so that it shows the text, and never runs it."""
    text = escape(xml_text(text))[:MAX_CHARACTERS]
    if not text or (text[0] not in "=+-@#" and "\n" not in text and not bold):
        return text or None
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font

    made = WriteOnlyCell(page, text)
    made.data_type = "s"
    made.quotePrefix = True
    made.alignment = Alignment(wrap_text="\n" in text)
    if bold:
        made.font = Font(bold=True)
    return made


def _cell(page: Any, value: Any, *, bold: bool = False) -> Any:
    if not isinstance(value, str):
        return value
    # Only text that looks guarded needs a guard here: the cell's type keeps the rest text.
    return text_cell(page, guard(value) if value.startswith("'") else value, bold=bold)


def _lay_out(page: Any, header: list[str], rows: int, hidden: tuple[str, ...]) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    page.freeze_panes = "B2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(header))}{rows + 1}"
    for number, name in enumerate(header, 1):
        letter, role = get_column_letter(number), guess_label(name).role
        column = page.column_dimensions[letter]
        is_narrow = name.startswith((*_NARROW, "confidence_", "take_"))
        column.width = _WIDTHS.get(name, 15 if is_narrow else 24)
        column.hidden = name in hidden or role == "stored_as"
        if not name.startswith(_NUMBERS):
            column.number_format = "@"  # What is typed here stays text, never a date or formula.
        if role in _CHOICES:
            choices, hint = _CHOICES[role]
            validation = DataValidation(
                type="list",
                formula1=f'"{choices}"',
                allow_blank=True,
                showErrorMessage=True,
                error=f"{hint} Or leave the cell blank.",
                showInputMessage=role == "take",
                prompt=hint,
            )
            validation.add(f"{letter}2:{letter}{MAX_ROWS + 1}")
            page.data_validations.append(validation)
