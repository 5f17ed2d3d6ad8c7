"""What the bundles of a program's strings share. A string's key is its block's id."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from compdb.text.reading.blocks import GAP, Block
from compdb.text.reading.formats.messages import message_block
from compdb.text.reading.formats.segment_sides import side_block
from compdb.text.reading.language_hints import language_in_name

Entry = tuple[str, str | Block]

# An address, a path, a colour, a dotted name, a link to another string or a date's format.
_SETTING = re.compile(
    r"\w+://\S*|[@#~.]*/\S+|#[0-9a-fA-F]{3,8}|[a-z][a-zA-Z\d-]*(?:[._][a-zA-Z\d-]{2,})+"
    r"|@(?:\.\w+)?:\S+|(?:[^\w%]*%[-^]?[a-zA-Z]){2,}\W*"
)
_WORD = re.compile(r"[(\"'“„«¿¡&_]*[^\W\d_]+(?:['’&-][^\W\d_]+)*[)\"'”“».,:;!?…]*")
_SAMPLE_SIZE = 500  # values of a file, and characters of a value
_BUNDLE_NAME = re.compile(
    r"i18n|l10n|locales?|lang(?:uages?)?|translations?|messages|strings|labels|nls", re.IGNORECASE
)


def bundle_blocks(entries: Iterable[Entry], language: str) -> Iterator[Block]:
    for key, message in entries:
        if isinstance(message, str):
            message = Block(message, excluded="no words" if is_setting(message) else None)
        yield side_block(message, language)._replace(id=key, key=key, excluded=message.excluded)


def is_setting(value: str) -> bool:
    return _SETTING.fullmatch(value) is not None


def is_named_like_bundle(path: Path) -> bool:
    """Such as `de.json`, `app_de.properties` or `locales/de/app.json`."""
    names = (*re.split(r"[._-]", path.stem), path.parent.name, path.parent.parent.name)
    has_code = language_in_name(path) or language_in_name(path.parent / f"{path.parent.name}.x")
    return bool(has_code) or any(_BUNDLE_NAME.fullmatch(name.strip("_")) for name in names)


def reads_like_bundle(values: Sequence[object], *, is_expected: bool) -> bool:
    """Whether the values are text for people, and not the settings or data of a program."""
    texts = [value for value in values if isinstance(value, str)]
    filled = [text for text in texts if text.strip()]
    words = [_prose_words(text) for text in filled[:: len(filled) // _SAMPLE_SIZE + 1]]
    prose = sum(count > 0 for count in words) / max(len(words), 1)
    if is_expected:
        return len(texts) >= 0.7 * len(values) and prose >= 0.4
    phrases = sum(count > 1 for count in words) / max(len(words), 1)
    return len(texts) >= 0.95 * len(values) and prose >= 0.7 and phrases >= 0.25


def _prose_words(text: str) -> int:
    """How many words it has; 0 unless it looks like a label or a sentence."""
    words = message_block(text[:_SAMPLE_SIZE]).text.replace(GAP, " ").split()
    plain = [word for word in words if _WORD.fullmatch(word) or not word.isascii()]
    if len(plain) * 3 < len(words) * 2 or not plain:
        return 0
    return len(plain) if len(plain) > 1 or plain[0].istitle() or not plain[0].isascii() else 0
