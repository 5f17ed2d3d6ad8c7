"""Excel workbooks: the text cells of each visible sheet, or its pairs if it is a memory."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from compdb.errors import ReadError
from compdb.text.languages.tags import same_language
from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.cleaning.which_language import other_language
from compdb.text.reading.formats.bilingual import segment_blocks
from compdb.text.reading.formats.bilingual_tables import (
    SAMPLE_ROWS,
    Layout,
    Row,
    bare_layout,
    column_text,
    headed_layout,
    table_segments,
)
from compdb.text.reading.formats.messages import message_blocks
from compdb.text.reading.limits import check_zip
from compdb.text.reading.unread import report_unread


def read(path: Path, language: str) -> Iterator[Block]:
    return workbook_blocks(path, language, is_memory=False)


def workbook_blocks(path: Path, language: str, *, is_memory: bool) -> Iterator[Block]:
    check_zip(path)
    has_pairs = False
    with (
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs declare too few rows
            rest = enumerate(sheet.iter_rows(), 1)
            first = list(islice(rest, SAMPLE_ROWS))
            sample: list[Row] = [(number, list(map(_text, cells))) for number, cells in first]
            layout = _layout(sample, language, is_memory and sheet in visible)
            if sheet not in visible:
                if layout:
                    report_unread(f"the hidden sheet {sheet.title}", "Unhide it, or delete it")
            elif layout:
                has_pairs = True
                rows = ((n, [*map(_text, cells)]) for n, cells in rest)
                prefix = f"{sheet.title}!" if len(visible) > 1 else ""
                segments = table_segments(chain(sample, rows), layout, language, prefix)
                yield from segment_blocks(segments, language)
            else:
                yield from _cell_blocks(sheet.title, (cells for _, cells in chain(first, rest)))
    if is_memory and not has_pairs:
        raise ReadError(
            "it has no sheet with two columns of text. "
            "Head the columns with their languages, such as en and de"
        )


def _layout(sample: list[Row], language: str, is_memory: bool) -> Layout | None:
    layout = headed_layout(sample, language)
    # "Source" and "Target" also head tables of cables and of firewall rules.
    if not (layout and all(layout.languages.values())) and not is_memory:
        layout = layout or bare_layout(sample, language)
        columns = [n for n, tag in layout.languages.items() if not tag] if layout else []
        if not any(other_language(column_text(sample, n), language) for n in columns):
            return None
    layout = layout or bare_layout(sample, language)
    if layout is None or not any(same_language(tag, language) for tag in layout.languages.values()):
        return None
    return layout._replace(width=0)  # a cell cannot spill into its neighbours


def _cell_blocks(sheet: str, rows: Iterator[tuple[Any, ...]]) -> Iterator[Block]:
    is_first = True
    for row in rows:
        if cells := [cell for cell in row if _text(cell)]:
            is_head = is_first and all(cell.font and cell.font.b for cell in cells)
            kind: Kind = "table head" if is_head else "cell"
            is_first = is_first and len(cells) == 1  # a title above the table
            for cell in cells:
                for place, block in enumerate(message_blocks(_text(cell))):
                    name = None if place else f"{sheet}!{cell.coordinate}"
                    yield block._replace(kind=kind, id=name)


def _text(cell: Any) -> str:
    return unescape(cell.value) if cell.data_type == "s" and cell.value else ""
