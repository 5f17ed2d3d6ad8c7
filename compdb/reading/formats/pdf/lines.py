"""A page's lines and table cells, in the order drawn, each with its place and size."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdb.reading.blocks import GAP
from compdb.reading.parsing.markup import is_note_mark

# PDFium puts one of these in place of a line-end hyphen and its line break.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_WORD = re.compile(r"\S+")
_HYPHEN_MARKS = str.maketrans("\ufffe\x02", "--")
_MONOSPACED = re.compile(
    rb"(?i)courier|mono(?!type)|nimbusmon|consol|menlo|codepro|cmtt|sftt|typewr"
)
_EDGE_DIGITS = re.compile(r"(\d{1,3}(?=[^\W\d]))?(.*?\D)(\d{1,3})?([.,;:]?)")

LIST_MARKER = re.compile(
    r"[•◦▪■●○‣·\x7f\ue000-\uf8ff]\s*|[-–*]\s+|(?P<number>\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\))\s+"
)


class Word(NamedTuple):
    text: str
    left: float
    right: float
    monospaced: bool


@dataclass(slots=True)
class Line:
    """Places are in points, along and across the direction of writing; `y` grows upwards."""

    text: str
    prose: str  # the text with a gap for each word in a typewriter font
    page: int
    left: float
    right: float
    y: float
    size: float
    first_word_width: float
    turn: int  # quarter turns from the horizontal
    is_artifact: bool  # a tagged PDF says that it is no content


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float
    is_picture: bool


def read_page(document: pdfium.PdfDocument, number: int) -> Page:
    with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
        lines = list(_Characters(text_page, number).lines())
        _, bottom, _, top = page.get_bbox()
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        return Page(lines, bottom, top, not lines and next(pictures, None) is not None)


class _Characters:
    def __init__(self, text_page: pdfium.PdfTextPage, page: int) -> None:
        self._handle = text_page.raw
        self._page = page
        self._matrix = raw.FS_MATRIX()
        self._box = raw.FS_RECTF()
        self._name = ctypes.create_string_buffer(128)
        self._text = text_page.get_text_range()
        if len(self._text) != (count := text_page.count_chars()):
            # Indices must match PDFium's, and the quick way left characters out.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self._text = "".join(chr(code if code < 0x110000 else 0xFFFD) for code in codes)

    def lines(self) -> Iterator[Line]:
        for spans in self._rows():
            # The middle of the longest plain word is no bullet, footnote mark or code.
            typical = sum(max(spans, key=self._plainness)) // 2
            size = self._size(typical)
            turn = round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4
            x, y = self._origin(typical)
            words = [self._word(start, end, turn, typical) for start, end in spans]
            for cell in _cells(words, size):
                if shown := [word for word in cell if word.text]:
                    yield Line(
                        " ".join(word.text for word in shown),
                        _prose(shown),
                        self._page,
                        cell[0].left,
                        cell[-1].right,
                        (y, -x, -y, x)[turn],
                        size,
                        cell[0].right - cell[0].left,
                        turn,
                        self._is_artifact(typical),
                    )

    def _rows(self) -> Iterator[list[tuple[int, int]]]:
        """Where each line's words start and end. PDFium also breaks lines at superscripts."""
        row: list[tuple[int, int]] = []
        for line in _LINE.finditer(self._text):
            spans = [word.span() for word in _WORD.finditer(self._text, *line.span())]
            if row and spans and not self._follows(row[-1][1] - 1, spans[0][0]):
                yield row
                row = []
            row += spans
        if row:
            yield row

    def _follows(self, last: int, first: int) -> bool:
        (last_x, last_y), (x, y) = self._origin(last), self._origin(first)
        size = max(self._size(last), self._size(first))
        return abs(y - last_y) < 0.6 * size and 0 <= x - last_x < 2 * size

    def _plainness(self, span: tuple[int, int]) -> tuple[bool, int]:
        word = self._text[span[0] : span[1]]
        return len(word) > 1 and word.isalpha(), len(word)

    def _word(self, start: int, end: int, turn: int, typical: int) -> Word:
        """A footnote mark that stands alone becomes a word without text."""
        text = self._text[start:end].translate(_HYPHEN_MARKS)
        if text.isdigit() and self._is_raised(start, typical):
            text = ""
        elif not text.isalpha():
            text = self._without_note_marks(text, start)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, (start + end) // 2, self._name, 128, None)
        monospaced = _MONOSPACED.search(self._name.value) is not None
        return Word(text, self._extent(start, turn)[0], self._extent(end - 1, turn)[1], monospaced)

    def _without_note_marks(self, text: str, start: int) -> str:
        if len(text) > 60 or not (match := _EDGE_DIGITS.fullmatch(text)):
            return text
        before, word, after, stop = match.groups("")
        if before and self._is_raised(start, start + len(before)):
            before = ""
        last = start + match.end(2) - 1
        if after and is_note_mark(word, after) and self._is_raised(last + 1, last):
            after = ""
        return before + word + after + stop

    def _is_raised(self, index: int, neighbour: int) -> bool:
        size = self._size(neighbour)
        lift = self._origin(index)[1] - self._origin(neighbour)[1]
        return lift > 0.15 * size and self._size(index) < 0.9 * size

    def _size(self, index: int) -> float:
        """The font size as printed; leaves the character's matrix in `_matrix`."""
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return max(abs(raw.FPDFText_GetFontSize(self._handle, index)) * scale, 1.0)

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return x.value, y.value

    def _extent(self, index: int, turn: int) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (low, high) if turn < 2 else (-high, -low)

    def _is_artifact(self, index: int) -> bool:
        drawn = raw.FPDFText_GetTextObject(self._handle, index)
        name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        for number in range(raw.FPDFPageObj_CountMarks(drawn) if drawn else 0):
            mark = raw.FPDFPageObj_GetMark(drawn, number)
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
            if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
                return True
        return False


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


def _prose(words: list[Word]) -> str:
    return " ".join(
        GAP if monospaced else " ".join(word.text for word in run)
        for monospaced, run in groupby(words, key=lambda word: word.monospaced)
    )
