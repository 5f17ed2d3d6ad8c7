"""Streaming the XML of translation tools, which a parser would often refuse as it is."""

import re
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

from compdb.text.reading.parsing.xml import Element, stream_elements

_CHUNK_BYTES = 1 << 16
_BASE64 = re.compile(rb"[A-Za-z0-9+/=\r\n]+")
# Word's line break, non-breaking hyphen and optional hyphen; other controls become spaces.
_MEANINGS = {0x0B: "&#xA;", 0x1E: "-", 0x1F: ""}
_CONTROL = re.compile(
    "[&\x01-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f](?:(?<!&)|#(?:x0*(1?[0-9a-fA-F])|0*([12]?[0-9]|3[01]));)"
)
_WIDE_ENCODINGS = [
    (first.encode(name), name)
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
    for first in "\ufeff<"
]
_LONGEST_REFERENCE = 10


def units(path: Path, *names: str) -> Iterator[Element]:
    with path.open("rb") as file:
        yield from stream_elements(without_controls(file), *names)


def without_controls(file: BufferedReader) -> Iterator[bytes]:
    """Without the control characters that XML forbids, and without embedded originals."""
    # Latin-1 leaves the bytes of any other encoding as they are.
    start = file.peek()[:4]
    encoding = next((name for mark, name in _WIDE_ENCODINGS if start.startswith(mark)), "latin-1")
    held = b""
    while chunk := held + file.read(_CHUNK_BYTES):
        text, held = chunk.decode(encoding, "surrogatepass"), b""
        if len(chunk) >= _CHUNK_BYTES:
            if _BASE64.fullmatch(chunk):
                yield b"\n" * chunk.count(b"\n")
                continue
            if (cut := text.rfind("&", -_LONGEST_REFERENCE)) >= 0:
                text, held = text[:cut], text[cut:].encode(encoding, "surrogatepass")
        yield _CONTROL.sub(_allowed, text).encode(encoding, "surrogatepass")


def _allowed(control: re.Match[str]) -> str:
    code = int(control[1], 16) if control[1] else int(control[2] or ord(control[0]))
    return control[0] if chr(code) in "\t\n\r" else _MEANINGS.get(code, " ")
