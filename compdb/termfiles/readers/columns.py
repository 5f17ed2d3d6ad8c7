"""Finds a table's header, and which column holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from compdb.errors import ReadError
from compdb.termfiles.cells import USAGE_PREFIXES
from compdb.termfiles.languages import find_language, normal_tag, same_language
from compdb.termfiles.readers.request import Request
from compdb.termfiles.records import Usage
from compdb.termfiles.vocabulary import DECISIONS

Row = Sequence[str]

HEADER_SEARCH_ROWS = 20
_HEADINGS = {
    "term": "term|terms|source term|source terms|source text|terme|termes|termen|benennung"
    "|begriff|headword|candidate|compound|compounds",
    "source": "source",
    "status": "status|decision|statut|term status",
    "note": "note|notes|comment|comments|remark|remarks|definition|description|kommentar"
    "|anmerkung|commentaire|opmerking",
    "id": "id|external id|concept id|entry id|term id",
    "translation": "translation|translations|target|target term|target text|übersetzung"
    "|traduction|vertaling",
    "language": "language|lang|target language",
    "usage": "usage",
    # What compdb exports, and short headings that would otherwise pass for language codes.
    "unused": "frequency|documents|probability|ln lambda|example|variants|candidate id"
    "|mi|rfc|no|nr|ok|pos|part of speech",
}
_ROLES = {name: role for role, names in _HEADINGS.items() for name in names.split("|")}
# What may stand beside a language in a heading: "German term", "forbidden_de", "de comment".
_BESIDE_LANGUAGE = {
    **{name: role for name, role in _ROLES.items() if role in ("status", "note", "usage")},
    **{name: "text" for name, role in _ROLES.items() if role in ("term", "source", "translation")},
    "preferred": "text",
    "admitted": "admitted",
    "forbidden": "forbidden",
    "deprecated": "forbidden",
}


@dataclass(frozen=True, slots=True)
class Heading:
    role: str
    language: str | None = None


@dataclass(slots=True)
class TranslationColumn:
    """With no language of its own, it takes each row's from the language column."""

    index: int
    language: str | None
    usage: Usage | None = None
    usage_column: int | None = None


@dataclass(slots=True)
class Layout:
    """Column indexes. `start` is the index of the first row of data."""

    start: int
    term: int
    status: int | None = None
    external_id: int | None = None
    language: int | None = None
    notes: list[int] = field(default_factory=list)
    translations: list[TranslationColumn] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_heading(cell: str) -> Heading | None:
    text = " ".join(cell.casefold().strip(" :*").split())
    if role := _ROLES.get(re.sub("[_-]", " ", text)):
        return Heading(role)
    if language := find_language(text):
        return Heading("text", language)
    if len(text) > 60:
        return None
    for gap in re.finditer(r"[ _:(\[-]+", text):
        first, second = text[: gap.start()], text[gap.end() :]
        if gap[0][-1] in "([":
            second = second[:-1]
        for word, rest in ((first, second), (second, first)):
            if role := _BESIDE_LANGUAGE.get(word):
                # An export heads its columns with any tag that the dictionary holds.
                exported = gap[0] == "_" and word == first and word in USAGE_PREFIXES.values()
                if language := find_language(rest) or (normal_tag(rest) if exported else None):
                    return Heading(role, language)
    return None


def find_header(rows: Sequence[Row], request: Request) -> int | None:
    """The index of the header among non-empty rows, which may stand below a title."""
    top = rows[:HEADER_SEARCH_ROWS]
    if request.column and not request.column.isdecimal():
        named = [i for i, row in enumerate(top) if _named(row, request.column) is not None]
        return max(named, key=lambda i: _known(top[i]), default=None)
    widest = 0
    for index, row in enumerate(top):
        width, known = _width(row), _known(row)
        # A glossary may well list "comment" or "source": one such word makes no header.
        names_terms = bool(_term_columns([read_heading(cell) for cell in row], request.language))
        is_header = known >= 2 or (names_terms and _ROLES.get(row[0].casefold()) != "source")
        is_title = width == 1 and any(_known(below) >= 2 for below in top[index + 1 :])
        if is_header and not is_title and (width > widest or (names_terms and known == width > 1)):
            return index
        widest = max(widest, width)
    return None


def layout_from_header(rows: Sequence[Row], index: int, request: Request) -> Layout:
    header = rows[index]
    headings = [read_heading(cell) for cell in header]
    layout = Layout(index + 1, _term_column(header, headings, request))
    roles = [heading and not heading.language and heading.role for heading in headings]
    layout.language = roles.index("language") if "language" in roles else None
    if index and _width(header) == 1:
        layout.warnings.append(f"Rows above the heading {header[layout.term]!r} were not read.")
    unread = []
    for column, heading in enumerate(headings):
        if column != layout.term and not _assign(layout, column, heading, request):
            filled = any(len(row) > column and row[column] for row in rows[layout.start :])
            unread += [repr(header[column]) if header[column] else str(column + 1)] * filled
    if unread:
        layout.warnings.append(
            f"Columns not read: {', '.join(unread)}. "
            "To import translations, head their column with its language, such as de."
        )
    return layout


def layout_without_header(rows: Sequence[Row], request: Request, *, glossary: bool) -> Layout:
    """A `glossary` is known to run term, translation, comment; other tables may be anything."""
    filled = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if request.column:
        term = _term_column(rows[0], [], request, width=filled[-1] + 1)
    else:
        term = filled[0]
        # A column of numbers, or of a few repeated labels, holds no terms.
        words = {row[term] for row in rows if len(row) > term and not row[term].isdecimal()}
        if len(filled) > 1 and (len(words) < len(rows) / 4 or not (glossary or request.to)):
            raise ReadError(_ask_for_column(rows[0]))
    layout = Layout(0, term)
    for column in filled:
        if {row[column].casefold() for row in rows if len(row) > column} <= {"", *DECISIONS}:
            layout.status = column if column != term else None
    others = [column for column in filled if column not in (term, layout.status)]
    if request.to and term + 1 in others:
        layout.translations.append(TranslationColumn(term + 1, request.to))
        others.remove(term + 1)
    if glossary and term == 0 and 2 in others:
        layout.notes.append(2)
        others.remove(2)
    if others:
        layout.warnings.append(
            f"The file has no header, so column {term + 1} was read as the terms and column "
            f"{', '.join(str(column + 1) for column in others)} was not read."
            + ("" if request.to else " If the next one holds translations, give --to LANGUAGE.")
        )
    return layout


def _assign(layout: Layout, column: int, heading: Heading | None, request: Request) -> bool:
    """Give the column its part in the layout. False if the user should hear that it has none."""
    if heading is None:
        return False
    role, language = heading.role, heading.language
    foreign = language is not None and not same_language(language, request.language)
    last = layout.translations[-1] if layout.translations else None
    if foreign and role in ("text", "admitted", "forbidden"):
        usages: dict[str, Usage] = {"admitted": "admitted", "forbidden": "forbidden"}
        layout.translations.append(TranslationColumn(column, language, usages.get(role)))
    elif role == "translation" and (request.to or layout.language is not None):
        own = request.to if layout.language is None else None
        layout.translations.append(TranslationColumn(column, own))
    elif last and (role == "usage" or (role == "status" and foreign)):
        owners = [t for t in layout.translations if language in (None, t.language)]
        if not owners:
            return False
        owners[-1].usage_column = column
    elif role == "status" and not foreign:
        if layout.status is not None:
            raise ReadError("it has two status columns. Rename or delete one of them.")
        layout.status = column
    elif role == "note" and not foreign:
        layout.notes.append(column)
    elif role == "id" and layout.external_id is None:
        layout.external_id = column
    else:
        return role in ("unused", "source", "language")
    return True


def _term_column(
    header: Row, headings: Sequence[Heading | None], request: Request, width: int = 0
) -> int:
    if not request.column:
        found = _term_columns(headings, request.language)
        if len(found) != 1:
            raise ReadError(_ask_for_column(header))
        return found[0]
    if (named := _named(header, request.column)) is not None:
        return named
    if request.column.isdecimal() and 1 <= int(request.column) <= (width or len(header)):
        return int(request.column) - 1
    raise ReadError(f"it has no column {request.column!r}. Its first row reads {_show(header)}.")


def _term_columns(headings: Sequence[Heading | None], language: str) -> list[int]:
    """The columns that fit best: headed with the language, else "term", else "source"."""
    best: dict[str, list[int]] = {"text": [], "term": [], "source": []}
    for column, heading in enumerate(headings):
        own = heading and same_language(heading.language or language, language)
        if heading and own and heading.role in best:
            best[heading.role].append(column)
    return best["text"] or best["term"] or best["source"]


def _named(row: Row, name: str) -> int | None:
    cells = [cell.casefold() for cell in row]
    return (
        cells.index(name.casefold()) if name.casefold() in cells and not name.isdecimal() else None
    )


def _known(row: Row) -> int:
    """How many different headings the row holds; "Note, Anmerkung" is a glossary's entry."""
    return len({heading for cell in row if (heading := read_heading(cell))})


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _ask_for_column(row: Row) -> str:
    return (
        f"it is unclear which column holds the terms: {_show(row)}. "
        "Give --column with its heading or, if the file has no header, its number."
    )


def _show(row: Row) -> str:
    return ", ".join(repr(cell[:40]) for cell in row[:12])
