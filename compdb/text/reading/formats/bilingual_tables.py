"""Tables with a column for each language, with or without a header that names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from compdb.errors import ReadError
from compdb.text.languages import profile
from compdb.text.languages.tags import base_language, find_language
from compdb.text.reading.blocks import Block
from compdb.text.reading.cleaning.normal_form import has_word
from compdb.text.reading.cleaning.which_language import CLEAR_LEAD, language_lead, other_language
from compdb.text.reading.formats.bilingual import Segment, Side, unread_segment

Row = tuple[int, Sequence[str]]  # its number, from 1, and its cells

SAMPLE_ROWS = 200
_HEADER_ROWS = 10  # titles may stand above the header
_SOURCE = re.compile(r"(?<![a-z])(?:source|src|original)(?![a-z])")
_TARGET = re.compile(r"(?<![a-z])(?:target|tgt|trg|translation|translated)(?![a-z])")
_FILLER = re.compile(r"(?<![a-z])(?:text|segment|sentence|string|language)(?![a-z])")
# "id" and "no" are also the codes of Indonesian and Norwegian.
_ID_HEADINGS = ("id", "no", "nr", "key", "#", "number", "name", "segment id", "string id")
# Headings of further columns: those of remarks, and those of another version of the translation.
_NOTE = re.compile(
    "comment|note|remark|context|status|state|defini|descri|forbid|admit|domain|author|reviewer"
    r"|translator|\bby\b|date|kommentar|merkung|notiz|kontext|remarque|opmerking",
    re.IGNORECASE,
)
_REVISION = re.compile(
    r"target|translat|review|revis|final|edit(?:ed|ing)|correct|\bmt\b|output", re.IGNORECASE
)
_MARKS = {"x", "y", "n", "yes", "no", "ok", "true", "false", "done", "ja", "nein", "oui", "non"}
_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_WORDS = 3


class Layout(NamedTuple):
    """Which columns of a table hold which language, and where its header is."""

    languages: dict[int, str]  # by column; empty where the table does not name it
    header: int = 0  # its row's number
    width: int = 0  # a row with text beyond it was cut at the wrong places; 0 for no limit
    id_column: int | None = None


def headed_layout(sample: Sequence[Row], language: str) -> Layout | None:
    """The layout that a header such as "en, de" or "Source, Target (German)" gives."""
    filled = [(number, cells) for number, cells in sample if "".join(cells).strip()]
    for number, cells in filled[:_HEADER_ROWS]:
        headings = [cell.strip().casefold() for cell in cells]
        if "as_exported" in headings:  # only compdb's own sheets have this column
            raise ReadError("it is a review sheet, not a document. Use `compdb dictionary import`")
        named = {n: _heading_language(text, language) for n, text in enumerate(headings)}
        found = {n: tag for n, tag in named.items() if tag is not None}
        ids = [n for n, text in enumerate(headings) if text in _ID_HEADINGS]
        if len(others := {n: tag for n, tag in found.items() if n not in ids}) > 1:
            found = others
        elif ids[:1] == [0]:
            continue
        if len({base_language(tag) for tag in found.values()}) > 1:
            id_column = next((n for n in ids if n not in found), None)
            return Layout(found, number, len(cells), id_column)
    return None


def _heading_language(heading: str, language: str) -> str | None:
    rest = _FILLER.sub("", _TARGET.sub("", _SOURCE.sub("", heading))).strip(" _-:")
    if rest:
        return find_language(rest) or find_language(rest.strip("()[]"))
    return language if _SOURCE.search(heading) else "" if _TARGET.search(heading) else None


def bare_layout(sample: Sequence[Row], language: str) -> Layout | None:
    """Two columns of text and no header. The first is the source, unless their words disagree."""
    filled = Counter(
        column
        for _, cells in sample
        for column, cell in enumerate(cells)
        if any(map(str.isalpha, cell))
    )
    most = max(filled.values(), default=0)
    columns = sorted(column for column, count in filled.items() if count * 4 > most)
    if len(columns) != 2:
        return None
    own_words = profile(language).function_words
    first, second = (
        sum(word in own_words for word in column_text(sample, column).lower().split())
        for column in columns
    )
    source, target = reversed(columns) if second > 2 * first + 1 else columns
    width = Counter(len(cells) for _, cells in sample if len(cells) > 1).most_common(1)[0][0]
    return Layout({source: language, target: ""}, width=width)


def column_text(rows: Iterable[Row], column: int) -> str:
    return " ".join(cells[column] for _, cells in rows if column < len(cells))


def table_segments(
    rows: Iterable[Row], layout: Layout, language: str, prefix: str = ""
) -> Iterator[Segment]:
    headings: Sequence[str] = ()
    for number, cells in rows:
        if number == layout.header:
            headings = cells
        elif number < layout.header:
            yield from _pair_above_header(cells, layout)
        elif layout.width and "".join(cells[layout.width :]).strip():
            yield unread_segment(
                "a row with more cells than the others", "Put quotes round a cell with a separator"
            )
        else:
            texts = defaultdict(str, enumerate(cells))
            name = "" if layout.id_column is None else texts.pop(layout.id_column, "").strip()
            sides = [Side(tag, Block(texts.pop(n, ""))) for n, tag in layout.languages.items()]
            yield Segment(name or f"{prefix}{number}", sides)
            for column, text in texts.items():
                heading = "".join(headings[column : column + 1]).strip()
                if has_word(text) and _is_translation(text, heading, layout, language):
                    yield unread_segment(
                        f"the translation in the column {heading or column + 1}",
                        "Head that column with its language alone, or as a comment",
                    )


def _pair_above_header(cells: Sequence[str], layout: Layout) -> Iterator[Segment]:
    """Report a row of sentences above the header as unread, since the header may be misplaced."""
    if all(len("".join(cells[n : n + 1]).split()) >= _SENTENCE_WORDS for n in layout.languages):
        yield unread_segment("a row above the header", "Name the languages in the first row")


def _is_translation(text: str, heading: str, layout: Layout, language: str) -> bool:
    """Whether a cell outside the languages' columns is one all the same, as in "de (reviewed)"."""
    if _NOTE.search(heading):
        return False
    targets = {base_language(tag) for tag in layout.languages.values() if tag} - {language}
    named = {base_language(tag) for tag in map(find_language, _WORD.findall(heading)) if tag}
    if named & targets or _REVISION.search(heading):
        return text.strip().lower() not in _MARKS and any(map(str.isalpha, text))
    if not targets:
        return other_language(text, language) is not None
    is_phrase = " " in text.strip() or not text.isascii()
    return is_phrase and any(language_lead(text, each, language) >= CLEAR_LEAD for each in targets)
