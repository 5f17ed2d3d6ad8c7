"""Finds a table's header, and the columns of its terms."""

from collections.abc import Sequence

from compdb.dictionary.files.labels import Label, read_label
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.errors import ReadError
from compdb.text.languages.tags import same_language

Cells = Sequence[str]

HEADER_SEARCH_ROWS = 20
# Every header has one of these, or a language. A row such as "keep, behalten, approved" has none.
_KEY_ROLES = ("term", "source", "translation", "status", "id", "note")


def find_header(rows: Sequence[Cells], request: TermFileInput) -> int | None:
    """The index of the header among non-empty rows, which may stand below a title."""
    top = rows[:HEADER_SEARCH_ROWS]
    if request.column and not request.column.isdecimal():
        named = [i for i, row in enumerate(top) if _named(row, request.column) is not None]
        return max(named, key=lambda i: _known(top[i]), default=None)
    widest = 0
    for index, row in enumerate(top):
        width, known = filled_cells(row), _known(row)
        # A glossary may well list "comment" or "source": one such word makes no header.
        names_terms = bool(_term_columns(row, request.language))
        is_header = known >= 2 or (names_terms and row[0].casefold() != "source")
        is_title = width == 1 and any(_known(below) >= 2 for below in top[index + 1 :])
        if is_header and not is_title and (width > widest or (names_terms and known == width > 1)):
            return index
        widest = max(widest, width)
    return None


def term_columns(header: Cells, request: TermFileInput, width: int = 0) -> list[int]:
    """Several columns in the corpus's language hold synonyms."""
    if not request.column:
        found = _term_columns(header, request.language)
        labels = {read_label(header[column]) for column in found}
        if not found or (len(found) > 1 and labels == {Label("source")}):
            raise ask_for_column(header)
        return found
    if (named := _named(header, request.column)) is not None:
        return [named]
    if request.column.isdecimal() and 1 <= int(request.column) <= (width or len(header)):
        return [int(request.column) - 1]
    raise ReadError(f"it has no column {request.column!r}. Its first row reads {_show(header)}.")


def ask_for_column(row: Cells) -> ReadError:
    return ReadError(
        f"it is unclear which column holds the terms: {_show(row)}. "
        "Give --column with its heading or, if the file has no header, its number."
    )


def filled_cells(row: Cells) -> int:
    return sum(map(bool, row))


def cell_of(row: Cells, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _term_columns(header: Cells, language: str) -> list[int]:
    """The columns that fit best: headed with the language, else "term", else "source"."""
    best: dict[str, list[int]] = {"text": [], "term": [], "source": []}
    for column, label in enumerate(map(read_label, header)):
        if label and label.role in best and same_language(label.language or language, language):
            best["text" if label.language else label.role].append(column)
    if len({header[column].casefold().rstrip(" ._0123456789") for column in best["term"]}) > 1:
        best["term"] = []  # "Term" beside "Benennung" are two languages, and neither is named.
    return best["text"] or best["term"] or best["source"]


def _named(row: Cells, name: str) -> int | None:
    cells = [cell.casefold() for cell in row]
    return (
        cells.index(name.casefold()) if name.casefold() in cells and not name.isdecimal() else None
    )


def _known(row: Cells) -> int:
    """How many different headings the row holds; "Note, Anmerkung" is a glossary's entry."""
    labels = {label for cell in row if (label := read_label(cell))}
    is_placed = any(label.language or label.role in _KEY_ROLES for label in labels)
    return len(labels) if is_placed else min(len(labels), 1)


def _show(row: Cells) -> str:
    return ", ".join(repr(cell[:40]) for cell in row[:12])
