"""Apple's .strings and .stringsdict, and Xcode's catalogue of all languages, .xcstrings."""

import json
import plistlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openstep_plist

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, State
from compdb.text.reading.formats.bilingual import (
    Segment,
    Side,
    bundle_segments,
    declared_tag,
    segment_blocks,
)
from compdb.text.reading.formats.strings import bundle_blocks
from compdb.text.reading.parsing.decoding import decode

_FORMAT_KEY = "NSStringLocalizedFormatKey"


def read(path: Path, language: str) -> Iterator[Block]:
    data = path.read_bytes()
    if path.suffix.lower() == ".xcstrings":
        return segment_blocks(_catalogue(json.loads(decode(data)), language), language)
    if data.startswith(b"bplist") or b"<plist" in data[:500]:
        return bundle_blocks(_entries(plistlib.loads(data)), language)
    try:
        return bundle_blocks(_entries(openstep_plist.loads(decode(data, language))), language)
    except openstep_plist.ParseError as error:
        raise ReadError(f"it is not a valid strings file ({error}). Correct that line") from None


def _entries(strings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in strings.items():
        yield from _rule_entries(key, value)


def _rule_entries(key: str, value: object) -> Iterator[tuple[str, str]]:
    """A string, or those in its rules by number, device or width, which may be nested."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        is_format = _FORMAT_KEY in value
        for name, inner in value.items():
            if name == _FORMAT_KEY or (name.startswith("NSString") and isinstance(inner, dict)):
                yield from _rule_entries(key, inner)
            elif not name.startswith("NSString"):
                form = f"width{name}" if name.isdigit() else name
                yield from _rule_entries(f"{key}.{name}" if is_format else f"{key}[{form}]", inner)


def _catalogue(catalogue: dict[str, Any], language: str) -> Iterator[Segment]:
    source = catalogue["sourceLanguage"]
    strings = catalogue["strings"]
    codes = sorted({code for entry in strings.values() for code in entry.get("localizations", ())})
    for key, entry in strings.items():
        if entry.get("shouldTranslate") is False:
            yield Segment(key, (), excluded="untranslatable")
            continue
        bundles = {}
        for code in dict.fromkeys((source, *codes)):
            tag = declared_tag(code)
            forms = _forms(entry.get("localizations", {}).get(code, {}))
            own = {key + form: Side(tag, Block(text), state) for form, (text, state) in forms}
            # Where the source language has no entry, the key is its text.
            bundles[tag] = own if own or code != source else {key: Side(tag, Block(key))}
        yield from bundle_segments(bundles, language)


def _forms(localization: dict[str, Any], form: str = "") -> Iterator[tuple[str, tuple[str, State]]]:
    """The text, or its variations by number and device."""
    if unit := localization.get("stringUnit"):
        is_draft = unit.get("state") in ("new", "needs_review")
        yield form, (unit.get("value", ""), "draft" if is_draft else "translated")
    for variations in localization.get("variations", {}).values():
        for name, variation in variations.items():
            yield from _forms(variation, f"{form}[{name}]")
    for name, substitution in localization.get("substitutions", {}).items():
        yield from _forms(substitution, f"{form}.{name}")
