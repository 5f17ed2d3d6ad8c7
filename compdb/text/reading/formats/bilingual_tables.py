"""Tables with a column for each language, with or without a header that names them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from compdb.text.languages import profile
from compdb.text.languages.tags import base_language, find_language
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats.bilingual import Segment, Side
from compdb.text.reading.unread import report_unread

Row = tuple[int, Sequence[str]]  # its number, from 1, and its cells

SAMPLE_ROWS = 200
_HEADER_ROWS = 10  # titles may stand above the header
_SOURCE = re.compile(r"(?<![a-z])(?:source|src|original)(?![a-z])")
_TARGET = re.compile(r"(?<![a-z])(?:target|tgt|trg|translation|translated)(?![a-z])")
_FILLER = re.compile(r"(?<![a-z])(?:text|segment|sentence|string|language)(?![a-z])")
# "id" and "no" are also the codes of Indonesian and Norwegian.
_ID_HEADINGS = ("id", "no", "nr", "key", "#", "number", "name", "segment id", "string id")


class Layout(NamedTuple):
    """Which columns of a table hold which language, and where its header is."""

    languages: dict[int, str]  # by column; empty where the table does not name it
    header: int = 0  # its row's number
    width: int = 0
    id_column: int | None = None


def headed_layout(sample: Sequence[Row], language: str) -> Layout | None:
    """The layout that a header such as "en, de" or "Source, Target (German)" gives."""
    filled = [(number, cells) for number, cells in sample if "".join(cells).strip()]
    for number, cells in filled[:_HEADER_ROWS]:
        headings = [cell.strip().casefold() for cell in cells]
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


def table_segments(rows: Iterable[Row], layout: Layout, prefix: str = "") -> Iterator[Segment]:
    for number, cells in rows:
        if number <= layout.header:
            continue
        if "".join(cells[layout.width :]).strip():
            report_unread(
                "a row with more cells than the others", "Put quotes round a cell with a separator"
            )
            continue
        padded = [*cells, *[""] * (layout.width - len(cells))]
        name = "" if layout.id_column is None else padded[layout.id_column].strip()
        sides = [Side(tag, Block(padded[column])) for column, tag in layout.languages.items()]
        yield Segment(name or f"{prefix}{number}", sides)
