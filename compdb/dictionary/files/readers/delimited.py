"""Term lists, CSV, TSV and OmegaT glossaries."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from compdb.dictionary.files.readers.headerless import names_languages
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.senses import RawRows
from compdb.dictionary.files.readers.table import Table, read_table
from compdb.errors import ReadError
from compdb.text.reading.parsing.decoding import decode

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;]*(?=[\r\n])', re.IGNORECASE)
_OMEGAT_HEADER = re.compile(r"#.*-\*- *coding")
# "#include directive" is a term, except in an OmegaT glossary. Backticks fence a pasted table.
_COMMENT = re.compile(r"#+(\s|$)|```\w*\s*$")


def read(request: TermFileInput) -> RawRows:
    text = decode(request.data)
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    elif _OMEGAT_HEADER.match(text):
        lines = ((n, row) for n, row in _split(text, "\t") if not row[0].startswith("#"))
        return read_table(Table.of("line", lines), request, glossary=True)
    else:
        delimiter = _find_delimiter(text, request)
    try:
        table = Table.of("line", _uncommented(_parse(text, delimiter)))
    except _QuoteError as error:
        if delimiter != "\t":
            raise ReadError(
                f"line {error}: a quotation mark is not closed, or text follows it. "
                "Put the whole cell in quotes, and double the quotes inside it."
            ) from error
        # Spreadsheets quote tab-separated cells; glossary tools and people do not.
        table = Table.of("line", _uncommented(_split(text, delimiter)))
    _check_widths(table, request, delimiter)
    return read_table(table, request, glossary=delimiter == "\t" and request.suffix != ".csv")


class _QuoteError(Exception):
    """Holds the number of the line on which the faulty row starts."""


def _find_delimiter(text: str, request: TermFileInput) -> str:
    """The one that reveals a header, else the one that most rows hold, else a tab."""

    def evidence(delimiter: str) -> tuple[bool, float]:
        rows = _uncommented(_parse(text, delimiter, strict=False))
        sample = [(n, row) for n, row in islice(rows, _SAMPLE_ROWS) if "".join(row).strip()]
        split = sum(len(row) > 1 for _, row in sample) / max(len(sample), 1)
        table = Table.of("line", sample)
        header = table.header(request)
        is_headed = header is not None and len(sample[header][1]) > 1
        return is_headed or names_languages(table.rows), split

    try:
        found = {delimiter: evidence(delimiter) for delimiter in _DELIMITERS}
    except _QuoteError:
        return "," if request.suffix == ".csv" else "\t"
    best = max(found, key=found.__getitem__)
    has_header, split = found[best]
    if has_header or (request.suffix in (".csv", ".tsv") and split > 0.5):
        return best
    # A list of "wheel, front" and "wheel, rear" is a list; semicolons on every line are columns.
    return best if split > 0.9 and best != "," and not found["\t"][1] else "\t"


def _parse(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=strict, skipinitialspace=True
    )
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise _QuoteError(line) from error


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    return ((number, line.split(delimiter)) for number, line in enumerate(lines, 1))


def _uncommented(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    return ((n, row) for n, row in rows if not (len(row) == 1 and _COMMENT.match(row[0])))


def _check_widths(table: Table, request: TermFileInput, delimiter: str) -> None:
    """An unquoted comma shifts a row's cells, which would import half a term."""
    header = table.header(request)
    if header is None or delimiter == "\t":
        return
    width = len(table.rows[header])
    rows = list(zip(table.numbers, table.rows, strict=True))[header + 1 :]
    if wide := [number for number, row in rows if len(row) > width]:
        raise ReadError(
            f"line {wide[0]}: more cells than the header's {width}. Give each column a heading, "
            f"and put quotes around a cell that holds {delimiter!r}."
        )
