"""A page's characters, with what PDFium knows of each. An index is a place in `text`."""

import ctypes
import math

import pypdfium2 as pdfium
from pypdfium2 import raw


class Characters:
    """The text of a page, and the position and font of each of its characters."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._handle = text_page.raw
        self._matrix = raw.FS_MATRIX()
        self._box = raw.FS_RECTF()
        self._name = ctypes.create_string_buffer(128)
        self.text: str = text_page.get_text_range()
        if len(self.text) != (count := text_page.count_chars()):
            # Indices must match PDFium's, and the quick way left characters out.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self.text = "".join(chr(code if code < 0x110000 else 0xFFFD) for code in codes)

    def size(self, index: int) -> float:
        """The font size as printed."""
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return max(abs(float(raw.FPDFText_GetFontSize(self._handle, index))) * scale, 1.0)

    def turn(self, index: int) -> int:
        """Quarter turns from the horizontal."""
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4

    def origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return x.value, y.value

    def extent(self, index: int, turn: int) -> tuple[float, float]:
        """Where it starts and ends, along the direction of writing."""
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (low, high) if turn < 2 else (-high, -low)

    def gap(self, index: int, following: int, turn: int) -> float:
        return self.extent(following, turn)[0] - self.extent(index, turn)[1]

    def font(self, index: int) -> str:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, self._name, 128, None)
        return self._name.value.decode("latin-1").rpartition("+")[2]  # after a subset's tag

    def is_raised(self, index: int, neighbour: int) -> bool:
        size = self.size(neighbour)
        lift = self.origin(index)[1] - self.origin(neighbour)[1]
        return lift > 0.15 * size and self.size(index) < 0.9 * size

    def is_guessed(self, index: int) -> bool:
        """Whether it is white space that PDFium inferred, and that the file does not hold."""
        return bool(raw.FPDFText_IsGenerated(self._handle, index) == 1)

    def is_unnamed(self, index: int) -> bool:
        """Whether its font does not say which character it is, so that `text` has a mere code."""
        return bool(raw.FPDFText_HasUnicodeMapError(self._handle, index) == 1)

    def is_artifact(self, index: int) -> bool:
        """Whether a tagged PDF marks this character as page furniture rather than content."""
        drawn = raw.FPDFText_GetTextObject(self._handle, index)
        name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        for number in range(raw.FPDFPageObj_CountMarks(drawn) if drawn else 0):
            mark = raw.FPDFPageObj_GetMark(drawn, number)
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
            if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
                return True
        return False
