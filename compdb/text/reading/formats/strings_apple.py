"""Apple's .strings and .stringsdict, and Xcode's catalogue of all languages, .xcstrings."""

import json
import plistlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openstep_plist

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, State
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.formats.strings import bundle_blocks
from compdb.text.reading.parsing.decoding import decode


def read(path: Path, language: str) -> Iterator[Block]:
    data = path.read_bytes()
    if path.suffix.lower() == ".xcstrings":
        return segment_blocks(_catalogue(json.loads(decode(data))), language)
    if data.startswith(b"bplist") or b"<plist" in data[:500]:
        return bundle_blocks(_entries(plistlib.loads(data)), language)
    try:
        return bundle_blocks(_entries(openstep_plist.loads(decode(data, language))), language)
    except openstep_plist.ParseError as error:
        raise ReadError(f"it is not a valid strings file ({error}). Correct that line") from None


def _entries(strings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in strings.items():
        if isinstance(value, str):
            yield key, value
            continue
        yield key, value.get("NSStringLocalizedFormatKey", "")
        for name, forms in value.items():
            for form, text in forms.items() if isinstance(forms, dict) else ():
                if not form.startswith("NSString"):
                    yield f"{key}.{name}[{form}]", text


def _catalogue(catalogue: dict[str, Any]) -> Iterator[Segment]:
    source = catalogue["sourceLanguage"]
    strings = catalogue["strings"]
    codes = sorted({code for entry in strings.values() for code in entry.get("localizations", ())})
    for key, entry in strings.items():
        if entry.get("shouldTranslate") is False:
            continue
        forms = {code: dict(_forms(own)) for code, own in entry.get("localizations", {}).items()}
        for form, (text, _) in (forms.get(source) or {"": (key, "translated")}).items():
            sides = [Side(declared_tag(source), Block(text))]
            for code in codes:
                own = forms.get(code, {})
                translation, state = own.get(form) or own.get("[other]") or ("", "translated")
                if code != source:
                    sides.append(Side(declared_tag(code), Block(translation), state))
            yield Segment(key + form, sides)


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
