"""Bytes to text."""

import io
from pathlib import Path
from typing import TextIO

from compdb.errors import ReadError
from compdb.languages import profile

_SAMPLE_BYTES = 1 << 16
# A few accents do not tell Windows-1252 from its neighbours, but the corpus's language does.
_LOOK_ALIKES = ("cp1250", "cp1254", "cp1257", "cp1258", "iso8859-2", "iso8859-9", "iso8859-13")


def decode(data: bytes, language: str = "") -> str:
    """Return the text of a file's bytes, whatever its encoding, without a byte order mark."""
    return data.decode(_encoding(data, language), errors="replace").removeprefix("\ufeff")


def read_text(path: Path, language: str) -> str:
    """Return a whole file's text, with every line ended by a line feed."""
    return io.StringIO(decode(path.read_bytes(), language), newline=None).read()


def open_text(path: Path, language: str) -> TextIO:
    """Open a file of any size for reading as text."""
    with path.open("rb") as file:
        # A long file may be ASCII for megabytes, and that part says nothing about the rest.
        sample = block = file.read(_SAMPLE_BYTES)
        while block and block.isascii():
            block = file.read(_SAMPLE_BYTES)
        if block:
            sample = block + file.read(_SAMPLE_BYTES)
    return path.open(encoding=_encoding(sample, language), errors="replace")


def _encoding(data: bytes, language: str) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=max(len(data), 1),
        exclude_encodings=_LOOK_ALIKES if profile(language).is_western else None,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise ReadError(
            "it holds binary data, not text. Give it the extension of its real format, "
            "or save it as text"
        )
    return encoding
