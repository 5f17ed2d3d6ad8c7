"""Bytes to text, by chardet."""

import io
from pathlib import Path
from typing import TextIO

from compdb.errors import ReadError
from compdb.text.languages import profile

# A few accents do not tell Windows-1252 from its neighbours, but the corpus's language does.
_LOOK_ALIKES = ("cp1250", "cp1254", "cp1257", "cp1258", "iso8859-2", "iso8859-9", "iso8859-13")
_PLAIN = bytes(range(0x20, 0x7F)) + b"\t\n\r"
_PIECE_BYTES = 1 << 20
_SAMPLE_BYTES = 8 * _PIECE_BYTES


def decode(data: bytes, language: str = "") -> str:
    """Return the text of a file's bytes, whatever its encoding, without a byte order mark."""
    return _decoded(data, encoding_of(data, language))


def decode_page(data: bytes) -> str:
    """As `decode`, for HTML. chardet honours a declared charset unless that is ruled out."""
    return _decoded(data, encoding_of(data, "", any_era=True))


def read_text(path: Path, language: str) -> str:
    """Return a whole file's text, with every line ended by a line feed."""
    return io.StringIO(decode(path.read_bytes(), language), newline=None).read()


def open_text(path: Path, language: str) -> TextIO:
    """Open a file whose text is to be taken piece by piece."""
    encoding = encoding_of(_sample(path), language, max_bytes=_SAMPLE_BYTES)
    return path.open(encoding=encoding, errors="replace")


def _sample(path: Path) -> bytes:
    """The file's start, and those later pieces that can tell one encoding from another."""
    with path.open("rb") as file:
        sample = file.read(_PIECE_BYTES)
        # Only from a sample over its limit does chardet know that the last letter may be cut.
        while len(sample) <= _SAMPLE_BYTES and (piece := file.read(_PIECE_BYTES)):
            if not piece.isascii():
                sample += piece
    return sample


def _decoded(data: bytes, encoding: str) -> str:
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def encoding_of(data: bytes, language: str, *, any_era: bool = False, max_bytes: int = 0) -> str:
    if not (any_era or data.translate(None, _PLAIN)):
        return "cp1252"  # as chardet would say, after loading its models
    from chardet import EncodingEra, detect

    encoding = detect(
        data,
        encoding_era=EncodingEra.ALL if any_era else EncodingEra.MODERN_WEB,
        max_bytes=max_bytes or max(len(data), 1),
        exclude_encodings=_LOOK_ALIKES if not any_era and profile(language).is_western else None,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise ReadError(
            "it holds binary data, not text. Give it the extension of its real format, "
            "or save it as text"
        )
    return encoding
