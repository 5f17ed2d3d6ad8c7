"""Excel workbooks."""

import io
import warnings
from typing import Any

from compdb.errors import ReadError
from compdb.reading.limits import check_zip
from compdb.termfiles.cells import unescape
from compdb.termfiles.readers.request import Request
from compdb.termfiles.readers.senses import Found
from compdb.termfiles.readers.table import Table, read_table


def read(request: Request) -> Found:
    """Every visible sheet with a header; where none has one, the only sheet."""
    sheets = {name: table for name, table in read_sheets(request.data).items() if table.rows}
    chosen = [name for name, table in sheets.items() if table.header(request) is not None]
    if not chosen and len(sheets) > 1:
        raise ReadError(
            f"it is unclear which sheet holds the terms: {', '.join(map(repr, sheets))}. "
            "Head their column with 'term', or give --column with its heading."
        )
    found = Found()
    for name, table in sheets.items():
        if chosen and name not in chosen:
            found.warnings.append(f"Sheet {name!r} was not read: it has no term column.")
            continue
        part = read_table(table, request)
        found.rows += part.rows
        found.concepts += part.concepts
        found.has_statuses |= part.has_statuses
        found.warnings += part.warnings
    return found


def read_sheets(data: bytes) -> dict[str, Table]:
    """Each visible sheet's rows, as text."""
    from openpyxl import load_workbook

    check_zip(io.BytesIO(data))
    tables = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and other lost features.
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs record a wrong size.
                    rows = (map(_text, row) for row in sheet.iter_rows(values_only=True))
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


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value))
