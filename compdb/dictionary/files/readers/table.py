"""Turns rows of cells into entries, whether they came from text or from a workbook."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from compdb.dictionary.files.cells import unguard
from compdb.dictionary.files.readers.columns import layout_from_header
from compdb.dictionary.files.readers.concepts import ReadingContext
from compdb.dictionary.files.readers.entries import rows_of
from compdb.dictionary.files.readers.header import Cells, cell_of, find_header
from compdb.dictionary.files.readers.headerless import layout_without_header, names_languages
from compdb.dictionary.files.readers.markers import find_graded_fields, mark_by_title
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.rows import concepts_of
from compdb.dictionary.files.readers.senses import RawRows
from compdb.errors import ReadError
from compdb.text.languages.tags import find_language

MAX_CELLS = 20_000_000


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
            cells = list(map(str.strip, row))
            size += len(cells) + 1
            if size > MAX_CELLS:
                raise ReadError(f"it has over {MAX_CELLS:,} cells. Split it into smaller files.")
            whole = "".join(cells)
            if "\0" in whole:
                raise ReadError(f"{unit} {number}: a cell holds a NUL character. Remove it.")
            if "'" in whole:
                cells = list(map(unguard, cells))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                table.rows.append(cells)
                table.numbers.append(number)
        return table

    def header(self, request: TermFileInput) -> int | None:
        """The header's index. In a single column a title looks like a term, so more is asked."""
        found = find_header(self.rows, request)
        if found is not None and self._is_data(found):
            return None
        if found is None:
            for index, row in enumerate(self.rows[1:4], 1):
                after_gap = self.numbers[index] > self.numbers[index - 1] + 1
                plain = row[0].casefold() in ("term", "terms") and len(row) == 1
                if (after_gap or plain) and find_header([row], request) == 0:
                    return index
        return found

    def _is_data(self, index: int) -> bool:
        """A row that ends in `EN,DE` is no header if the rows below it do the same."""
        first, *below = self.rows[index : index + 20]
        codes = [column for column, cell in enumerate(first) if find_language(cell)]
        repeats = sum(
            row != first and any(cell_of(row, column) == first[column] for column in codes)
            for row in below
        )
        return 2 * repeats > len(below) or names_languages(self.rows[index:])

    def title_rows(self) -> int:
        """How many single cells stand, set off by a gap, above rows that all have several."""
        count = next((index for index, row in enumerate(self.rows[:4]) if len(row) > 1), 0)
        gap = count and self.numbers[count] > self.numbers[count - 1] + 1
        return count if gap and all(len(row) > 1 for row in self.rows[count:]) else 0


def read_table(table: Table, request: TermFileInput, *, glossary: bool = False) -> RawRows:
    if not table.rows:
        return RawRows()
    header = table.header(request)
    if header is None:
        start = table.title_rows()
        layout = layout_without_header(table.rows[start:], request, glossary=glossary)
        if start:
            layout.start = start
            layout.warnings.append(f"{table.rows[0][0]!r} was taken for a title and not read.")
    else:
        layout = layout_from_header(table.rows, header, request)
    numbered = zip(table.numbers[layout.start :], table.rows[layout.start :], strict=True)
    rows: list[tuple[str, Cells]] = [
        (f"{table.unit} {number}", row)
        for number, row in numbered
        # Files that were joined or printed repeat their header.
        if header is None or row != table.rows[header]
    ]
    context = ReadingContext(request.language, strict=True, exported=layout.exported)
    concepts = concepts_of(rows, layout, context)
    if not layout.exported:
        find_graded_fields(concepts)
        above = [row[0] for row in table.rows[: layout.start if header is None else header]]
        mark_by_title(concepts, [request.title, *above], context)
    return RawRows(
        [row for concept in concepts for row in rows_of(concept, context)],
        len(concepts),
        layout.decides,
        layout.columns([row for _, row in rows]) if layout.exported else set(),
        layout.warnings + context.warnings(),
    )
