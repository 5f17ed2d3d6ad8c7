"""A translated file that is changed by splicing its text, so that all else stays byte for byte."""

import codecs
import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from compdb.text.reading.parsing.decoding import encoding_of

NOTE_AUTHOR = "compdb"
# These codecs keep the mark as a character, and so write it back as it was.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Splice(NamedTuple):
    """New text for a range of the file's text. An empty range is an insertion."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, eq=False)
class Slot:
    """The place of one segment's translation."""

    id: str  # as in a finding; plural forms share it
    source: str
    target: str  # as an engine is shown it, with a short tag for each inline code


class DraftFile(ABC):
    """Each format finds its slots, and says how to write a translation, a mark and a note."""

    slots: Sequence[Slot]
    unencodable = "surrogateescape"  # which also gives back any bytes that were no text

    def __init__(self, data: bytes, language: str, declared: str | None = None) -> None:
        marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
        is_plain = data.isascii() and b"\0" not in data
        self.encoding = next(marked, declared) or (
            "utf-8" if is_plain else encoding_of(data, language)
        )
        self.text = data.decode(self.encoding, "surrogateescape")
        self.line_end = "\r\n" if "\r\n" in self.text else "\n"

    def can_hold(self, target: str) -> bool:
        try:
            target.encode(self.encoding, self.unencodable)
        except UnicodeError:
            return False
        return True

    def written(self, mended: Mapping[Slot, str], notes: Mapping[Slot, list[str]]) -> bytes:
        """The file with these translations, each marked for review, and with these notes."""
        pieces, done = list[bytes](), 0
        for start, end, text in sorted(dict.fromkeys(self.splices(mended, notes)), key=_range):
            kept = self.text[done:start].encode(self.encoding, "surrogateescape")
            pieces += (kept, text.encode(self.encoding, self.unencodable))
            done = end
        return b"".join(pieces) + self.text[done:].encode(self.encoding, "surrogateescape")

    @abstractmethod
    def splices(
        self, mended: Mapping[Slot, str], notes: Mapping[Slot, list[str]]
    ) -> Iterable[Splice]: ...


def _range(splice: Splice) -> tuple[int, int]:
    return splice.start, splice.end


class LinesFile(DraftFile):
    """One segment a line, which leaves no room for marks or notes."""

    def __init__(self, data: bytes, language: str) -> None:
        super().__init__(data, language)
        self._starts: dict[Slot, int] = {}
        start = int(self.text.startswith("\ufeff"))
        for number, line in enumerate(io.StringIO(self.text[start:], newline=""), 1):
            self._starts[Slot(str(number), "", line.rstrip("\r\n"))] = start
            start += len(line)
        self.slots = list(self._starts)

    def splices(
        self, mended: Mapping[Slot, str], notes: Mapping[Slot, list[str]]
    ) -> Iterator[Splice]:
        for slot, target in mended.items():
            yield Splice(self._starts[slot], self._starts[slot] + len(slot.target), target)
