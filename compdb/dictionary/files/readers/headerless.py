"""Tables with no header: term lists, and the glossaries of DeepL, Google, OmegaT and the like."""

from collections.abc import Sequence

from compdb.dictionary.files.readers.columns import FieldColumn, Layout, TermColumn
from compdb.dictionary.files.readers.header import Cells, ask_for_column, cell_of, term_columns
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.vocabulary import find_mark
from compdb.text.languages.tags import find_language

_DECISIONS = {"accepted", "rejected", "deferred", "undecided"}


def names_languages(rows: Sequence[Cells]) -> bool:
    """DeepL's rows end in their two languages: `hub,Nabe,EN,DE`."""
    full = [row for row in rows if len(row) > 2]
    # One such row above shorter ones is a header: `id,note,en,de`.
    return len(full) >= max(min(len(rows), 2), 1) and all(
        len(row) >= 4 and all(len(code) < 8 and find_language(code) for code in row[2:4])
        for row in full
    )


def layout_without_header(
    rows: Sequence[Cells], request: TermFileInput, *, glossary: bool
) -> Layout:
    """A `glossary` is known to run term, translation, comment; other tables may be anything."""
    is_deepl = names_languages(rows) and request.column in (None, "1")
    filled = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if is_deepl:
        term, filled = 0, [column for column in filled if column > 3]
    elif request.column:
        (term,) = term_columns(rows[0], request, width=filled[-1] + 1)
    else:
        term = filled[0]
        # A column of numbers, or of a few repeated labels, holds no terms.
        words = {row[term] for row in rows if len(row) > term and not row[term].isdecimal()}
        if len(filled) > 1 and (len(words) < len(rows) / 4 or not (glossary or request.to)):
            raise ask_for_column(rows[0])
    layout = Layout(0, [TermColumn(term, request.language)])
    if is_deepl:
        layout.targets.append(TermColumn(1, None))
        layout.source_language, layout.language = 2, 3
    unread = []
    for column in filled:
        cells = {cell_of(row, column).casefold() for row in rows} - {""}
        if column == term:
            continue
        if cells <= _DECISIONS:
            layout.fields.append(FieldColumn(column, "status", "status"))
        elif request.to and column == term + 1:
            layout.targets.append(TermColumn(column, request.to))
        elif all(len(cell) > 2 and find_mark(cell) for cell in cells):
            layout.fields.append(FieldColumn(column, "usage", "usage"))
        elif glossary and term == 0 and column == 2:
            layout.fields.append(FieldColumn(column, "note", "comment"))
        elif "forbidden" in map(find_mark, cells) and column > term + 1:
            layout.fields.append(FieldColumn(column, "other", f"column {column + 1}"))
        else:
            unread.append(str(column + 1))
    if unread:
        layout.warnings.append(
            f"The file has no header, so column {term + 1} was read as the terms and column "
            f"{', '.join(unread)} was not read."
            + (
                ""
                if request.to or is_deepl
                else " If the next one holds translations, give --to LANGUAGE."
            )
        )
    return layout
