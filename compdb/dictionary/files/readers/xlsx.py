"""Excel workbooks."""

import io
import warnings
from dataclasses import replace
from typing import Any

from compdb.dictionary.files.cells import unescape
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.senses import RawRows
from compdb.dictionary.files.readers.table import Table, read_table
from compdb.errors import ReadError
from compdb.text.reading.limits import check_zip


def read(request: TermFileInput) -> RawRows:
    """Every visible sheet with a header; where none has one, the only sheet."""
    struck: list[str] = []
    sheets = {
        name: table for name, table in read_sheets(request.data, struck).items() if table.rows
    }
    chosen = [name for name, table in sheets.items() if table.header(request) is not None]
    if not chosen and len(sheets) > 1:
        raise ReadError(
            f"it is unclear which sheet holds the terms: {', '.join(map(repr, sheets))}. "
            "Head their column with 'term', or give --column with its heading."
        )
    found = RawRows()
    if struck:
        found.warnings.append(
            f"Cells that are struck through, and were not read: {len(struck):,}, "
            f"such as {struck[0]!r}."
        )
    for name, table in sheets.items():
        if chosen and name not in chosen:
            found.warnings.append(f"Sheet {name!r} was not read: it has no term column.")
            continue
        title = name if len(sheets) > 1 else f"{request.title}: {name}"
        part = read_table(table, replace(request, title=title))
        found.rows += part.rows
        found.concepts += part.concepts
        found.has_statuses |= part.has_statuses
        found.columns |= part.columns
        found.warnings += part.warnings
    return found


def read_sheets(data: bytes, struck: list[str] | None = None) -> dict[str, Table]:
    """Each visible sheet's rows, as text. With `struck`, cells that are struck through go there."""
    from openpyxl import load_workbook

    check_zip(io.BytesIO(data))
    tables = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and other lost features.
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs record a wrong size.
                    rows = ([_text(cell, struck) for cell in row] for row in sheet.iter_rows())
                    tables[sheet.title] = Table.of(
                        f"sheet {sheet.title!r}, row", enumerate(rows, 1)
                    )
    except ReadError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise ReadError(
            "it is damaged, or not a workbook. Open it in a spreadsheet and save it as .xlsx."
        ) from error
    return tables


def _text(cell: Any, struck: list[str] | None) -> str:
    value = cell.value
    if value is not None and struck is not None and cell.has_style and cell.font.strike:
        struck.append(str(value))
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value))
