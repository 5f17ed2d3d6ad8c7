"""Java's .properties."""

from collections.abc import Iterator
from pathlib import Path

import javaproperties

from compdb.errors import ReadError
from compdb.reading.blocks import Block
from compdb.reading.formats.strings import bundle_blocks, is_named_like_bundle, reads_like_bundle
from compdb.reading.parsing.decoding import read_text


def recognises(path: Path) -> bool:
    values = list(_properties(path, "").values())
    return reads_like_bundle(values, is_expected=is_named_like_bundle(path))


def read(path: Path, language: str) -> Iterator[Block]:
    # MessageFormat doubles an apostrophe.
    entries = ((key, text.replace("''", "'")) for key, text in _properties(path, language).items())
    return bundle_blocks(entries, language)


def _properties(path: Path, language: str) -> dict[str, str]:
    try:
        return javaproperties.loads(read_text(path, language))
    except javaproperties.InvalidUEscapeError as error:
        raise ReadError(f"it holds the invalid escape {error.escape}. Correct it") from None
