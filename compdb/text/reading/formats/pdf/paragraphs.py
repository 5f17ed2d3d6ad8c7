"""Joining a PDF's lines into paragraphs, also across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from compdb.text.reading.blocks import GAP
from compdb.text.reading.cleaning.hyphens import ends_in_hyphen
from compdb.text.reading.cleaning.normal_form import columns
from compdb.text.reading.formats.pdf.lines import LIST_MARKER, Line

# In characters: a line of a narrow column, and a line that is long on any page.
_COLUMN_LINE = 24
_LONG_LINE = 45
_SENTENCE_END = re.compile(r"[.!?:][\"”’)]*$")


def paragraphs(lines: list[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    # By font size, since footnotes and captions come between the halves of a paragraph.
    unfinished: dict[int, tuple[list[Line], float]] = {}
    margins = _Margins(lines)
    for stack in _stacks(lines):
        margin = margins.of(stack)
        shortest = _COLUMN_LINE if _is_wrapped(stack) else _LONG_LINE
        paragraph, previous_margin = unfinished.pop(round(stack[0].size), ([], 0.0))
        if not (paragraph and _resumes(paragraph, previous_margin, stack[0])):
            found.append(paragraph := [])
        paragraph.append(stack[0])
        for line in stack[1:]:
            if not _continues(paragraph, margin, shortest, line):
                found.append(paragraph := [])
            paragraph.append(line)
        if not _SENTENCE_END.search(stack[-1].text):
            unfinished[round(stack[-1].size)] = paragraph, margin
    return found


def _is_below(line: Line, following: Line) -> bool:
    tolerance = 0.15 if following.text[0].islower() else 0.07
    return (
        (line.page, line.turn) == (following.page, following.turn)
        and abs(line.size - following.size) < tolerance * line.size
        and 0.5 * line.size < line.y - following.y < 2.6 * line.size
        and following.left < line.right
        and line.left < following.right
    )


def _stacks(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines of one size that stand under one another, at the usual distance."""
    distances: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for line, following in pairwise(lines):
        if _is_below(line, following) and following.text[0].islower():
            distances[line.page, round(line.size)][round(line.y - following.y)] += 1
    leadings = {key: counts.most_common(1)[0][0] for key, counts in distances.items()}
    stack = lines[:1]
    for line, following in pairwise(lines):
        leading = leadings.get((line.page, round(line.size)), 1.4 * line.size)
        wrapped = following.text[0].islower() and columns(line.text) >= _LONG_LINE
        near = line.y - following.y <= 1.15 * leading + 0.5 or wrapped
        if not (_is_below(line, following) and near):
            yield stack
            stack = []
        stack.append(following)
    if stack:
        yield stack


def _is_wrapped(stack: list[Line]) -> bool:
    return any(line.text[0].islower() for line in stack[1:])


class _Margins:
    """How far to the right the lines of a stack could have run."""

    def __init__(self, lines: list[Line]) -> None:
        self._widest: dict[tuple[int, int], float] = {}
        for line in lines:
            key = self._column(line)
            self._widest[key] = max(self._widest.get(key, line.right), line.right)

    def of(self, stack: list[Line]) -> float:
        if _is_wrapped(stack):
            return max(line.right for line in stack)
        return max(self._widest[self._column(line)] for line in stack)

    @staticmethod
    def _column(line: Line) -> tuple[int, int]:
        return line.page, round(line.left / 36)


def _is_full(line: Line, margin: float, following: Line) -> bool:
    """Whether the next line's first word would not have fitted."""
    return line.right + following.first_word_width + line.size / 2 > margin


def _is_indented(line: Line, following: Line) -> bool:
    """Whether the next line starts further in, other than by centring or after a list marker."""
    centred = abs(line.left + line.right - following.left - following.right) < line.size / 2
    further_in = following.left > line.left + line.size / 2
    return further_in and not centred and not LIST_MARKER.match(line.text)


def _starts_item(paragraph: list[Line], line: Line) -> bool:
    marker = LIST_MARKER.match(line.text)
    if marker is None or marker["number"] is None:
        return marker is not None
    # "... set the dial to / 10. Then ..." is no list.
    in_sentence = paragraph[-1].text[-1].isalpha() and not LIST_MARKER.match(paragraph[0].text)
    return not in_sentence or marker["number"].strip("().") in ("1", "a")


def _continues(paragraph: list[Line], margin: float, shortest: int, line: Line) -> bool:
    """Before a capital, only a full line of at least `shortest` characters was wrapped."""
    last = paragraph[-1]
    if ends_in_hyphen(last.text):
        return True
    if _starts_item(paragraph, line) or GAP in (last.text, line.text):
        return False
    full = _is_full(last, margin, line)
    if line.text[0].islower():
        # Short lines that all start in lower case are a list; after a capital they are a cell.
        in_cell = not paragraph[0].text[0].islower() and not _is_indented(last, line)
        if full:
            return columns(last.text) >= _COLUMN_LINE or in_cell
        return columns(last.text) >= _LONG_LINE and not _SENTENCE_END.search(last.text)
    if _SENTENCE_END.search(last.text) and _is_indented(last, line):
        return full and len(paragraph) == 1  # a hanging indent, unlike a new paragraph's
    return full and columns(last.text) >= shortest


def _resumes(paragraph: list[Line], margin: float, line: Line) -> bool:
    """Whether a line atop a new column or page carries on an unfinished paragraph."""
    last = paragraph[-1]
    new_column = line.page == last.page and line.left > last.right and line.y > last.y + line.size
    if not (new_column or line.page == last.page + 1) or _starts_item(paragraph, line):
        return False
    if ends_in_hyphen(last.text) and line.text[0].islower():
        return True
    if columns(last.text) < _COLUMN_LINE:
        return False
    if line.text[0].islower():
        return columns(last.text) >= _LONG_LINE or _is_full(last, margin, line)
    return (
        len(paragraph) > 1 and _is_full(last, margin, line) and columns(line.text) >= _COLUMN_LINE
    )
