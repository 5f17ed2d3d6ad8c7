"""Dropping what is on the pages but not in the prose: running headers, contents and code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from compdb.text.reading.cleaning.normal_form import single_spaced
from compdb.text.reading.formats.pdf.lines import Line, Page
from compdb.text.reading.parsing.markup import without_expressions

# Shares of the page's height. A row with a number may lie further in, as LaTeX's does.
_MARGIN = 0.12
_NUMBERED_MARGIN = 0.2
_MOST_ROWS = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_ROMAN_NUMBER = re.compile(r"[ivx]{1,6}")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*(?:\d+|[ivx]+)$")


class _Row(NamedTuple):
    lines: list[Line]
    page: int
    y: float
    size: float
    letters: str  # without the page number, which changes and may change sides


def body_size(pages: list[Page]) -> int:
    """The font size of most of the text."""
    sizes: Counter[int] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[round(line.size)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def prose_lines(pages: list[Page]) -> list[Line]:
    running = {id(line) for line in _running(pages, body_size(pages))}
    everything = [line for page in pages for line in page.lines]
    contents = {(line.page, line.y) for line in everything if _CONTENTS_ENTRY.search(line.text)}
    lines = [
        line
        for line in everything
        if id(line) not in running and (line.page, line.y) not in contents
    ]
    # A typewriter font marks code, unless the whole document is typed in it.
    code = sum(b - a for line in lines for a, b, how in line.block.spans if how == "code")
    is_typed = code * 4 > sum(len(line.text) for line in lines) * 3
    for line in (line for line in lines if line.block.spans):
        if is_typed:
            line.block = line.block._replace(spans=())
        else:
            line.block = single_spaced(without_expressions(line.block))
    return lines


def _running(pages: list[Page], text_size: float) -> Iterator[Line]:
    edges = [edge for page in pages for edge in _edges(page)]
    seen: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for rows in edges:
        for row in rows:
            seen[row.letters, row.page].append(row.y)

    def recurs(row: _Row) -> bool:
        # Left and right pages may differ, and each chapter may have its own header.
        nearby = (seen.get((row.letters, row.page + step), ()) for step in (-2, -1, 1, 2))
        return any(abs(y - row.y) < row.size for places in nearby for y in places)

    places = Counter(round(row.y) for rows in edges for row in rows if recurs(row))

    def is_running(row: _Row) -> bool:
        if not row.letters or all(line.is_artifact for line in row.lines):
            return True
        usual_place = places[round(row.y)] * 2 > len(pages)
        if row.size > 1.15 * text_size:  # "Chapter 2" atop a page is a heading
            return usual_place and recurs(row)
        return recurs(row) or (usual_place and len(pages) > 3)

    for rows in edges:
        for row in rows:
            if not is_running(row):
                break
            yield from row.lines


def _edges(page: Page) -> Iterator[list[_Row]]:
    """The rows that stand apart in the top and bottom margins, from the outside in."""
    upright = sorted((line for line in page.lines if line.turn == 0), key=lambda line: line.y)
    rows: list[list[Line]] = []
    for line in upright:
        if rows and line.y - rows[-1][0].y < line.size / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    height = page.top - page.bottom
    for edge, inwards in ((page.bottom, rows), (page.top, rows[::-1])):
        outer = [_row(lines) for lines in inwards[: _MOST_ROWS + 1]]
        apart = 0
        for count, row in enumerate(outer[:_MOST_ROWS], start=1):
            numbered = any(line.text[0].isdigit() or line.text[-1].isdigit() for line in row.lines)
            if abs(row.y - edge) > height * (_NUMBERED_MARGIN if numbered else _MARGIN):
                break
            if count < len(outer) and _stands_apart(row, outer[count]):
                apart = count
        yield outer[:apart]
    # A stamp along the side, or a watermark.
    sideways = [line for line in page.lines if line.turn]
    if len(sideways) <= _MOST_ROWS < len(upright):
        yield from ([_row([line])] for line in sideways)


def _stands_apart(row: _Row, inner: _Row) -> bool:
    return (
        abs(inner.y - row.y) > 1.6 * row.size
        or abs(inner.size - row.size) > 0.1 * row.size
        or all(line.is_artifact for line in row.lines)
    )


def _row(lines: list[Line]) -> _Row:
    words = (word for line in lines for word in _NOT_LETTERS.split(line.text.lower()))
    letters = "".join(sorted(word for word in words if not _ROMAN_NUMBER.fullmatch(word)))
    return _Row(lines, lines[0].page, lines[0].y, max(line.size for line in lines), letters)
