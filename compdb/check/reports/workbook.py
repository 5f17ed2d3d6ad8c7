"""A workbook for the translator, whose column `dismiss` can be filled in and sent back."""

from collections.abc import Callable
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from compdb.check.findings import CheckReport
from compdb.dictionary.files.writers.target import xml_text
from compdb.dictionary.files.writers.workbook import MAX_CHARACTERS, MAX_ROWS, text_cell
from compdb.text.analysis.tokens import Span

# Each column with its width.
_FINDINGS = {
    "severity": 10, "kind": 13, "term": 24, "expected": 24, "found": 24, "source": 55,
    "target": 55, "dismiss": 10, "language": 11, "path": 30, "segment": 11, "id": 15,
}  # fmt: skip
_RATES = {
    "translation": 60, "language": 11, "segments": 11, "terms": 9, "errors": 9, "warnings": 11,
    "success_rate": 14,
}  # fmt: skip
_MARK = InlineFont(b=True, color="B42A25")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def write(file: BinaryIO, report: CheckReport, advise: Callable[[str], str]) -> None:
    workbook = Workbook(write_only=True)
    sheet = _sheet(workbook, "findings", _FINDINGS)
    rows = min(report.errors + report.warnings, MAX_ROWS)
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(_FINDINGS))}{rows + 1}"
    for finding in islice(report.findings(), rows):
        cells = {
            name: _cell(sheet, value)
            for name, value in finding.as_record().items()
            if name in _FINDINGS
        }
        cells["path"] = _cell(sheet, advise(finding.path))
        cells["source"] = _marked(sheet, finding.source, finding.source_span)
        cells["target"] = _marked(sheet, finding.target, finding.target_span)
        sheet.append([cells.get(name) for name in _FINDINGS])

    sheet = _sheet(workbook, "summary", _RATES)
    for rate in report.rates:
        share = WriteOnlyCell(sheet, rate.success_rate)
        share.number_format = "0.0%"
        record = rate.as_record() | {"translation": advise(rate.translation)}
        sheet.append([*(_cell(sheet, record[name]) for name in list(_RATES)[:-1]), share])
    remarks = [report.coverage, *(f"Not checked: {advise(each)}" for each in report.unchecked)]
    remarks += map(advise, report.notes)
    remarks += (f"{term.term}: {advise(term.advice)}" for term in report.terms if term.advice)
    if report.errors + report.warnings > rows:
        remarks.append(f"A sheet holds only the first {rows:,} findings.")
    for remark in remarks:
        sheet.append([_cell(sheet, remark)])
    if report.unchecked and not rows:  # an empty first sheet would look clean
        workbook.active = 1
    workbook.save(file)


def _sheet(workbook: Workbook, title: str, columns: dict[str, int]) -> Any:
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    headings = [WriteOnlyCell(sheet, name) for name in columns]
    for number, heading in enumerate(headings, 1):
        heading.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = columns[heading.value]
    sheet.append(headings)
    return sheet


def _cell(sheet: Any, value: object) -> Any:
    return (text_cell(sheet, value) if value else None) if isinstance(value, str) else value


def _marked(sheet: Any, text: str, span: Span | None) -> Any:
    """Rich text is never a formula."""
    start, end = span or (0, 0)
    text = text[:MAX_CHARACTERS]
    before, term, after = map(xml_text, (text[:start], text[start:end], text[end:]))
    runs = [before, term and TextBlock(_MARK, term), after]
    cell = WriteOnlyCell(sheet, CellRichText(list(filter(None, runs))) if text else None)
    cell.alignment = _WRAPPED
    return cell
