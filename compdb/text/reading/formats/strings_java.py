"""Java's .properties."""

import re
from collections.abc import Iterator
from pathlib import Path

import javaproperties

from compdb.errors import ReadError
from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.formats.strings import (
    bundle_blocks,
    is_named_like_bundle,
    reads_like_bundle,
)
from compdb.text.reading.parsing.decoding import read_text

# As in "{0,choice,0#no files|1#one file|1<{0} files}".
_CHOICE = re.compile(r"\{\d+, *choice *,((?:[^{}]|\{[^{}]*\})*)\}")
_LIMIT = re.compile(r"(?:^|\|) *-?[\d.∞]+ *[#<≤]")


def recognises(path: Path) -> bool:
    values = list(_properties(path, "").values())
    return reads_like_bundle(values, is_expected=is_named_like_bundle(path))


def read(path: Path, language: str) -> Iterator[Block]:
    entries = ((key, _wording(text)) for key, text in _properties(path, language).items())
    return bundle_blocks(entries, language)


def _wording(message: str) -> str:
    """Without MessageFormat's doubled apostrophes, and with each wording of a choice."""
    message = message.replace("''", "'")
    return _CHOICE.sub(lambda choice: _LIMIT.sub(SPACED_GAP, choice[1]) + SPACED_GAP, message)


def _properties(path: Path, language: str) -> dict[str, str]:
    try:
        return javaproperties.loads(read_text(path, language))
    except javaproperties.InvalidUEscapeError as error:
        raise ReadError(f"it holds the invalid escape {error.escape}. Correct it") from None
