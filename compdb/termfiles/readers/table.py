"""Turns rows of cells into entries, whether they came from text or from a workbook."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from compdb.errors import ReadError
from compdb.termfiles.cells import unguard
from compdb.termfiles.languages import find_language, normal_tag, same_language
from compdb.termfiles.readers.columns import (
    Layout,
    find_header,
    layout_from_header,
    layout_without_header,
)
from compdb.termfiles.readers.request import Request
from compdb.termfiles.records import (
    ConceptTerm,
    Entry,
    TermFile,
    join_notes,
    one_line,
    translations_of,
)
from compdb.termfiles.vocabulary import parse_status, parse_usage

MAX_CELLS = 20_000_000
# What a spreadsheet makes of text that it took for a formula or a date.
_MANGLED = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!)|\d{4}-\d\d-\d\d 00:00:00")


@dataclass(slots=True)
class Table:
    """The rows that hold something, each with its number in the file. `unit` names a row."""

    unit: str
    rows: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, unit: str, rows: Iterable[tuple[int, Iterable[str]]]) -> "Table":
        table, size = cls(unit), 0
        for number, row in rows:
            cells = [unguard(cell.strip()) for cell in row]
            size += len(cells) + 1
            if size > MAX_CELLS:
                raise ReadError(f"it has over {MAX_CELLS:,} cells. Split it into smaller files.")
            if "\0" in "".join(cells):
                raise ReadError(f"{unit} {number}: a cell holds a NUL character. Remove it.")
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                table.rows.append(cells)
                table.numbers.append(number)
        return table

    def header(self, request: Request) -> int | None:
        """The header's index. In a single column a title looks like a term, so more is asked."""
        found = find_header(self.rows, request)
        if found is None:
            for index, row in enumerate(self.rows[1:4], 1):
                after_gap = self.numbers[index] > self.numbers[index - 1] + 1
                plain = row[0].casefold() in ("term", "terms") and len(row) == 1
                if (after_gap or plain) and find_header([row], request) == 0:
                    return index
        return found

    def title_rows(self) -> int:
        """How many single cells stand, set off by a gap, above rows that all have several."""
        count = next((index for index, row in enumerate(self.rows[:4]) if len(row) > 1), 0)
        gap = count and self.numbers[count] > self.numbers[count - 1] + 1
        return count if gap and all(len(row) > 1 for row in self.rows[count:]) else 0


def read_table(table: Table, request: Request, *, glossary: bool = False) -> TermFile:
    if not table.rows:
        return TermFile()
    header = table.header(request)
    if header is None:
        layout = layout_without_header(table.rows, request, glossary=glossary)
        if start := table.title_rows():
            layout.start = start
            layout.warnings.append(f"{table.rows[0][0]!r} was taken for a title and not read.")
    else:
        layout = layout_from_header(table.rows, header, request)
    found = TermFile(has_statuses=layout.status is not None, warnings=layout.warnings)
    termless, foreign = [], 0
    for row, number in zip(table.rows[layout.start :], table.numbers[layout.start :], strict=True):
        if header is not None and row == table.rows[header]:
            continue  # Files that were joined or printed repeat their header.
        place = f"{table.unit} {number}"
        if not _cell(row, layout.term):
            termless.append(place)
        elif _is_foreign(row, layout, request.language):
            foreign += 1
        else:
            found.entries.append(_entry(row, layout, place))
    found.concepts = len(found.entries)
    if termless:
        found.warnings.append(f"Rows with no term: {len(termless)}, the first at {termless[0]}.")
    if foreign:
        found.warnings.append(f"Rows in other languages, which were not read: {foreign}.")
    return found


def _entry(row: list[str], layout: Layout, place: str) -> Entry:
    term = one_line(row[layout.term])
    translations = translations_of(_translations(row, layout, place))
    for text in (term, *(translation.text for translation in translations)):
        if _MANGLED.fullmatch(text):
            raise ReadError(f"{place}: a spreadsheet put {text} in a cell. Type its text again.")
    status = "accepted" if layout.status is None else _cell(row, layout.status)
    return Entry(
        term,
        parse_status(status, place),
        join_notes("\n".join(_cell(row, column).splitlines()) for column in layout.notes),
        _cell(row, layout.external_id) or None,
        translations,
    )


def _translations(row: list[str], layout: Layout, place: str) -> Iterator[ConceptTerm]:
    for column in layout.translations:
        if not (cell := _cell(row, column.index)):
            continue
        name = _cell(row, layout.language)
        language = column.language or find_language(name) or normal_tag(name)
        if not language:
            raise ReadError(f"{place}: unknown language {name!r}. Write a code such as de.")
        usage = column.usage or parse_usage(_cell(row, column.usage_column), place)
        for line in cell.splitlines():
            if line.strip():
                yield ConceptTerm(language, line.strip(), usage)


def _is_foreign(row: list[str], layout: Layout, language: str) -> bool:
    """Beside no translation column, a language column tells the language of the term."""
    if layout.language is None or layout.translations:
        return False
    own = find_language(_cell(row, layout.language))
    return own is not None and not same_language(own, language)


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
