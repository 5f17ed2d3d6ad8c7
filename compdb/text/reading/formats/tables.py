"""Memories kept as TSV or CSV, or as a workbook that the user says is one."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TextIO

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats import format_of
from compdb.text.reading.formats.bilingual import segment_blocks
from compdb.text.reading.formats.bilingual_tables import (
    SAMPLE_ROWS,
    Row,
    bare_layout,
    headed_layout,
    table_segments,
)
from compdb.text.reading.parsing.decoding import decode, open_text

_HEAD_BYTES = 1 << 14
_SEPARATORS = "\t;,|"
_MAX_CELL_CHARACTERS = 10_000_000

csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL_CHARACTERS))


def recognises(path: Path) -> bool:
    """In a folder, only a header of languages tells a memory from any other table."""
    with path.open("rb") as file:
        head = io.StringIO(decode(file.read(_HEAD_BYTES)), newline=None)
    samples = (_sample(head, separator) for separator in _SEPARATORS)
    layouts = filter(None, (headed_layout(sample, "mul") for sample in samples))
    return any({"", "mul"}.isdisjoint(layout.languages.values()) for layout in layouts)


def read(path: Path, language: str) -> Iterator[Block]:
    if (own := format_of(path)) and own.module == ".xlsx":
        from compdb.text.reading.formats.xlsx import workbook_blocks

        yield from workbook_blocks(path, language, is_memory=True)
    else:
        with open_text(path, language) as file:
            yield from _blocks(file, language, is_csv=path.suffix.lower() == ".csv")


def _blocks(file: TextIO, language: str, *, is_csv: bool) -> Iterator[Block]:
    samples = {separator: _sample(file, separator) for separator in _SEPARATORS}
    headed = {separator: headed_layout(rows, language) for separator, rows in samples.items()}
    separator = max(samples, key=lambda each: (bool(headed[each]), _regularity(samples, each)))
    layout = headed[separator] or bare_layout(samples[separator], language)
    is_table = _regularity(samples, separator) and (is_csv or separator != ",")
    if layout is None or not (headed[separator] or is_table):
        raise ReadError(
            "it is not a table of texts and their translations. Head the columns with their "
            "languages, such as en and de; for a glossary, use `compdb dictionary import`"
        )
    rows = _rows(file, separator, _is_quoted(file, separator, layout.width))
    return segment_blocks(table_segments(rows, layout, language), language)


def _regularity(samples: dict[str, list[Row]], separator: str) -> float:
    """The share of rows that it cuts into the usual number of cells; 0 unless that is most."""
    widths = Counter(len(cells) for _, cells in samples[separator] if "".join(cells).strip())
    usual = max((count for width, count in widths.items() if width > 1), default=0)
    if usual * 2 <= widths.total():
        return 0
    return 1 if separator == "\t" else usual / widths.total()


def _sample(file: TextIO, separator: str) -> list[Row]:
    with suppress(csv.Error):
        rows = list(islice(_rows(file, separator, is_quoted=True), SAMPLE_ROWS))
        if separator != "\t" or not any("\t" in cell for _, cells in rows for cell in cells):
            return rows
    return list(islice(_rows(file, separator, is_quoted=False), SAMPLE_ROWS))


def _is_quoted(file: TextIO, separator: str, width: int) -> bool:
    """Spreadsheets quote tab-separated cells; to MT tools a quotation mark is only text."""
    number = 0
    try:
        for number, cells in _rows(file, separator, is_quoted=True):  # noqa: B007
            if separator == "\t" and _joins_cells(cells, width):
                return False
    except csv.Error as error:
        if separator == "\t":
            return False
        if "field limit" in str(error):
            raise ReadError(
                f"in row {number + 1} a cell is over the limit of {_MAX_CELL_CHARACTERS:,} "
                "characters. Split it, or close its quotation mark"
            ) from None
        raise ReadError(
            f"in row {number + 1} a quotation mark is not closed, or text follows it. "
            "Put the whole cell in quotes, and double the quotes inside it"
        ) from None
    return True


def _joins_cells(cells: Sequence[str], width: int) -> bool:
    """Whether two quotation marks in the text have made one cell of several, or of two rows."""
    text = "\t".join(cells)
    if "\n" not in text:
        return len(cells) < width == text.count("\t") + 1
    first, *_, last = text.split("\n")
    are_whole_rows = min(first.count("\t"), last.count("\t")) + 1 >= width
    return are_whole_rows or any("\t" in cell and "\n" in cell for cell in cells)


def _rows(file: TextIO, separator: str, is_quoted: bool) -> Iterator[Row]:
    file.seek(0)
    lines = (line.removeprefix("\ufeff") for line in file)
    if is_quoted:
        return enumerate(
            csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True), 1
        )
    return enumerate((line.rstrip("\n").split(separator) for line in lines), 1)
