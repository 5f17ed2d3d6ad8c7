"""A page's lines and table cells, in the order drawn, each with its place and size."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdb.text.reading.blocks import Block, MarkedSpan, Marking
from compdb.text.reading.cleaning.hyphens import begins_word
from compdb.text.reading.editing import fused
from compdb.text.reading.formats.pdf.characters import Characters
from compdb.text.reading.formats.pdf.repairs import (
    FILLER,
    Span,
    is_unreadable,
    mended_text,
    untracked,
)
from compdb.text.reading.parsing.markup import Role, font_role, is_note_mark
from compdb.text.reading.parsing.styles import from_symbol_font, is_typewriter_font

# PDFium puts one of these in place of a line-end hyphen and its line break.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_WORD = re.compile(r"\S+")
_HYPHEN_MARKS = str.maketrans("\ufffe\x02", "--")
_NOT_SHOWN = str.maketrans("", "", f"{FILLER} \r\n")
_STRESSED_FONT = re.compile(r"bold|ital|oblique|-medi\b|-it$|^(?:cm|sf)(?:bx|ti|sl)", re.IGNORECASE)
_MAY_BE_SYMBOLS = re.compile(r"(?<![^\W\d])[A-Za-z]{1,2}(?![^\W\d])|[\uf020-\uf0ff]")
_PICTURE = "\ue000"  # for private use, so a list marker or a gap
_DROP_CAP = re.compile(r"[\"“‘«]?(?:\w['’]|[^\W\d_])")
_EDGE_DIGITS = re.compile(r"(\d{1,3}(?=[^\W\d]))?(.*?\D)(\d{1,3})?([.,;:]?)")

LIST_MARKER = re.compile(
    r"[•◦▪■●○‣·\x7f\ue000-\uf8ff]\s*|[-–*]\s+|(?P<number>\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\))\s+"
)


class Word(NamedTuple):
    """A word, with its left and right edge on the page."""

    text: str
    left: float
    right: float
    span: MarkedSpan | None  # what its font marks of it


@dataclass(slots=True)
class Line:
    """Places are in points, along and across the direction of writing; `y` grows upwards."""

    block: Block
    page: int
    left: float
    right: float
    y: float
    size: float
    first_word_width: float
    turn: int  # quarter turns from the horizontal
    is_artifact: bool  # a tagged PDF says that it is no content

    @property
    def text(self) -> str:
        return self.block.text


class Page(NamedTuple):
    """The lines of a page, and whether its text could be read."""

    lines: list[Line]
    bottom: float
    top: float
    is_picture: bool
    is_unreadable: bool


def read_page(document: pdfium.PdfDocument, number: int, language: str) -> Page:
    with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
        characters = Characters(text_page)
        unreadable = is_unreadable(characters)
        lines = [] if unreadable else list(_PageReader(characters, number, language).lines())
        _, bottom, _, top = page.get_bbox()
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        is_picture = not lines and not unreadable and next(pictures, None) is not None
        return Page(lines, bottom, top, is_picture, unreadable)


class _PageReader:
    def __init__(self, characters: Characters, page: int, language: str) -> None:
        self._characters, self._page, self._language = characters, page, language
        self._text = mended_text(characters)

    def lines(self) -> Iterator[Line]:
        characters = self._characters
        for spans in self._rows():
            # The middle of the longest plain word is no bullet, footnote mark or code.
            start, end = max(spans[::-1], key=self._plainness)
            typical = (start + end) // 2
            size, turn = characters.size(typical), characters.turn(typical)
            x, y = characters.origin(typical)
            spans, tracking = untracked(characters, self._text, self._with_drop_cap(spans), typical)
            words = [self._word(start, end, turn, typical) for start, end in spans]
            cells = list(_cells(words, size + 2 * tracking))
            is_row = len(cells) > 1 + bool(LIST_MARKER.fullmatch(f"{words[0].text} "))
            for cell in cells:
                if shown := [word for word in cell if word.text]:
                    yield Line(
                        _block(shown)._replace(kind="cell" if is_row else "paragraph"),
                        self._page,
                        cell[0].left,
                        cell[-1].right,
                        (y, -x, -y, x)[turn],
                        size,
                        cell[0].right - cell[0].left,
                        turn,
                        characters.is_artifact(typical),
                    )

    def _rows(self) -> Iterator[list[Span]]:
        """Where each line's words start and end. PDFium also breaks lines at superscripts."""
        row: list[Span] = []
        for line in _LINE.finditer(self._text):
            spans = [word.span() for word in _WORD.finditer(self._text, *line.span())]
            spans = [(start, end) for start, end in spans if self._text[start:end].strip(FILLER)]
            if row and spans and not self._follows(row, spans[0][0]):
                yield row
                row = []
            row += spans
        if row:
            yield row

    def _follows(self, row: list[Span], first: int) -> bool:
        characters, last = self._characters, row[-1][1] - 1
        if len(row) == 1 and self._is_drop_cap(row[0], first):
            return True
        (last_x, last_y), (x, y) = characters.origin(last), characters.origin(first)
        size = max(characters.size(last), characters.size(first))
        return abs(y - last_y) < 0.6 * size and 0 <= x - last_x < 2 * size

    def _is_drop_cap(self, span: Span, following: int) -> bool:
        """A large letter, with a line that starts close beside it."""
        characters, letter = self._characters, span[1] - 1
        if not (_DROP_CAP.fullmatch(self._text, *span) and self._text[following].isalpha()):
            return False
        size, text_size = characters.size(letter), characters.size(following)
        return (
            size > 1.7 * text_size
            and abs(characters.gap(letter, following, 0)) < 1.5 * text_size
            and abs(characters.origin(following)[1] - characters.origin(letter)[1]) < size
        )

    def _with_drop_cap(self, spans: list[Span]) -> list[Span]:
        parts, (start, end) = spans, spans[0]
        if end - start > 1 and self._text[start].isupper():  # PDFium may have seen one word
            parts = [(start, start + 1), (start + 1, end), *spans[1:]]
        if len(parts) < 2 or not self._is_drop_cap(parts[0], parts[1][0]):
            return spans
        (start, end), (rest, rest_end) = parts[:2]
        is_spaced = not all(map(self._characters.is_guessed, range(end, rest)))
        letter, word = self._text[end - 1], self._text[rest:rest_end]
        if begins_word(letter, word, self._language, is_spaced=is_spaced):
            return [(start, rest_end), *parts[2:]]
        return parts

    def _plainness(self, span: Span) -> tuple[bool, int]:
        word = self._text[span[0] : span[1]]
        return len(word) > 1 and word.isalpha(), len(word)

    def _word(self, start: int, end: int, turn: int, typical: int) -> Word:
        """A footnote mark that stands alone becomes a word without text."""
        characters = self._characters
        text = self._with_symbols(self._text[start:end].translate(_HYPHEN_MARKS), start)
        if text.isdigit() and characters.is_raised(start, typical):
            text = ""
        elif not text.isalpha():
            text = self._without_note_marks(text, start)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            text = text.translate(_NOT_SHOWN)
        left, right = characters.extent(start, turn)[0], characters.extent(end - 1, turn)[1]
        return Word(text, left, right, self._marked(text, start, end))

    def _with_symbols(self, text: str, start: int) -> str:
        """A symbol font may give "l" for "λ", or "n" for a square bullet."""
        for suspect in _MAY_BE_SYMBOLS.finditer(text):
            for at in range(*suspect.span()):
                role = font_role(self._characters.font(start + at))
                if role is not Role.INLINE:
                    sign = from_symbol_font(text[at]) if role is Role.SYMBOL else _PICTURE
                    text = text[:at] + sign + text[at + 1 :]
        return text

    def _marked(self, text: str, start: int, end: int) -> MarkedSpan | None:
        """All of the word, but for punctuation at its ends that is in another font."""
        font = self._characters.font
        if not text or not (marking := _font_marking(font((start + end - 1) // 2))):
            return None
        first, last = 0, len(text)
        while first < last and not text[first].isalnum():
            if _font_marking(font(start + first)) == marking:
                break
            first += 1
        while last > first and not text[last - 1].isalnum():
            if _font_marking(font(end - 1 - len(text) + last)) == marking:
                break
            last -= 1
        return MarkedSpan(first, last, marking)

    def _without_note_marks(self, text: str, start: int) -> str:
        if len(text) > 60 or not (match := _EDGE_DIGITS.fullmatch(text)):
            return text
        before, word, after, stop = match.groups("")
        if before and self._characters.is_raised(start, start + len(before)):
            before = ""
        last = start + match.end(2) - 1
        if after and is_note_mark(word, after) and self._characters.is_raised(last + 1, last):
            after = ""
        return before + word + after + stop


@lru_cache(maxsize=1024)
def _font_marking(font: str) -> Marking | None:
    if is_typewriter_font(font):
        return "code"
    return "emphasis" if _STRESSED_FONT.search(font) else None


def _cells(words: list[Word], size: float) -> Iterator[list[Word]]:
    """Split a line where a gap is wider than justification would make it."""
    gaps = [following.left - word.right for word, following in pairwise(words)]
    # Justification widens every space alike, and only in a line that has several.
    stretch = 1.8 * min(gaps) if len(gaps) > 1 else 0
    widest = min(max(size, stretch), 2.5 * size)
    cell = [words[0]]
    for word, gap in zip(words[1:], gaps, strict=True):
        after_stop = cell[-1].text.endswith((".", ":", "?", "!"))
        after_marker = cell == words[:1] and LIST_MARKER.fullmatch(f"{cell[0].text} ")
        if gap > (2.5 * size if after_stop else widest) and not after_marker:
            yield cell
            cell = []
        cell.append(word)
    yield cell


def _block(words: list[Word]) -> Block:
    spans, start = [], 0
    for text, _, _, span in words:
        if span:
            # A span takes in the space after it, and so reaches a next word that is marked alike.
            end = start + span.end + (span.end == len(text))
            spans.append(MarkedSpan(start + span.start, end, span.marking))
        start += len(text) + 1
    text = " ".join(word.text for word in words)
    return Block(text, spans=fused(span._replace(end=min(span.end, len(text))) for span in spans))
