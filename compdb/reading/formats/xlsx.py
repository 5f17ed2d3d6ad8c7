"""Excel workbooks: the text cells of each visible sheet."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from compdb.reading.formats.messages import message_blocks
from compdb.reading.limits import check_zip


def read(path: Path, language: str) -> Iterator[str]:
    check_zip(path)
    with (
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs declare too few rows
            for row in sheet.iter_rows():
                for cell in row:
                    if cell.data_type == "s" and cell.value:
                        yield from message_blocks(unescape(cell.value))
