"""String bundles in JSON or YAML: i18next, Rails, Chrome, FormatJS, Flutter and their like."""

import json
import re
from collections import UserString
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compdb.errors import ReadError
from compdb.text.languages.tags import find_language
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats.bilingual import Side, bundle_segments, segment_blocks
from compdb.text.reading.formats.plurals import CATEGORIES
from compdb.text.reading.formats.strings import (
    bundle_blocks,
    is_named_like_bundle,
    is_setting,
    reads_like_bundle,
)
from compdb.text.reading.limits import too_deep
from compdb.text.reading.parsing.decoding import read_text

_MAX_NESTING = 100
# Where an object describes one string, the field that holds its text.
_TEXT_FIELDS = ("message", "defaultMessage", "string", "translation")
_DESCRIBING_FIELDS = {
    *("character_limit", "comment", "context", "description", "developer_comment", "id"),
    *("meaning", "notes", "placeholders", *_TEXT_FIELDS),
}
_MANIFEST_KEYS = {
    "$schema",
    "apiVersion",
    "dependencies",
    "jobs",
    "openapi",
    "site_name",
    "swagger",
}
_METADATA_KEYS = {"author", "description", "license", "name", "summary", "title", "version"}
_NO_STRING = re.compile(r"[-+]?[\d.][\d._]*|true|false")
_SETTINGS = ("@", "$", "_", "smartling")
_NOTHING = ("", "null", "~")


def recognises(path: Path) -> bool:
    is_expected = is_named_like_bundle(path)
    try:
        data = _parsed(path, "")
    except ReadError:
        return is_expected  # so that its fault is reported
    return _is_bundle(data, is_expected=is_expected or bool(_by_language(data)))


def read(path: Path, language: str) -> Iterator[Block]:
    data = _parsed(path, language)
    values = [value for _, value in _leaves(data, "")]
    if values and not reads_like_bundle(values, is_expected=True):
        raise ReadError(
            "it holds settings or data, not a program's strings. If some of it is prose, "
            "save that as text; for a glossary, use `compdb dictionary import`"
        )
    bundles = {
        tag: {key: Side(tag, Block(text)) for key, text in _strings(bundle).items()}
        for tag, bundle in _by_language(data).items()
    }
    if not bundles:
        return bundle_blocks(_strings(data).items(), language)
    blocks = segment_blocks(bundle_segments(bundles, language), language)
    return (block._replace(key=block.id or "") for block in blocks)


def _by_language(data: Any) -> dict[str, Any]:
    """Rails and others put the strings below the code of their language."""
    if not isinstance(data, dict):
        return {}
    is_code = re.compile(r"[a-z]{2}(?:[-_]\w+)?").fullmatch
    tags = [find_language(key) if is_code(key) else None for key in data]
    if all(tags) and all(isinstance(bundle, dict) for bundle in data.values()):
        return dict(zip(filter(None, tags), data.values(), strict=True))
    return {}


def _is_bundle(data: Any, *, is_expected: bool) -> bool:
    leaves = dict(_leaves(data, ""))
    in_records = sum("]." in key or "][" in key for key in leaves)
    if in_records * 2 > len(leaves):
        return False
    if not is_expected and (
        not isinstance(data, dict)
        or data.keys() & _MANIFEST_KEYS
        or len(data.keys() & _METADATA_KEYS) * 3 > len(data) * 2
    ):
        return False
    return reads_like_bundle(list(leaves.values()), is_expected=is_expected)


def _strings(data: Any) -> dict[str, str]:
    leaves = _leaves(data, "", keeps_notes=not _has_only_objects(data))
    return {key: text for key, text in leaves if isinstance(text, str) and not is_setting(text)}


def _has_only_objects(data: Any) -> bool:
    """Whether each string is an object, as in Chrome's format, where a description is a note.

    In i18next's, an object with a message and a description is just two strings.
    """
    if (text := _text_of(data)) is not None:
        return "{{" not in text or "message" not in data  # i18next's placeholders
    if isinstance(data, dict):
        data = [value for name, value in data.items() if not name.startswith(_SETTINGS)]
    return isinstance(data, list) and all(map(_has_only_objects, data))


def _leaves(data: Any, key: str, *, keeps_notes: bool = False) -> Iterator[tuple[str, Any]]:
    if isinstance(data, list):
        for number, item in enumerate(data):
            is_named = _text_of(item) is not None and "id" in item
            inner = str(item["id"]) if is_named else f"{key}[{number}]"
            yield from _leaves(item, inner, keeps_notes=keeps_notes)
    elif not isinstance(data, dict):
        if data is not None:
            yield key, data
    elif key and (text := _text_of(data)) is not None:
        yield key, text
        if keeps_notes and "defaultMessage" not in data:
            others = (name for name in data if data[name] is not text and name != "id")
            yield from ((f"{key}.{name}", data[name]) for name in others)
    else:
        is_plural = "other" in data and data.keys() <= set(CATEGORIES)
        for name, value in data.items():
            if not name.startswith(("@", "_comment")):  # notes for translators
                inner = f"{key}[{name}]" if is_plural else f"{key}.{name}" if key else name
                yield from _leaves(value, inner, keeps_notes=keeps_notes)


def _text_of(data: Any) -> str | None:
    if not isinstance(data, dict) or not data.keys() <= _DESCRIBING_FIELDS:
        return None
    return next((data[name] for name in _TEXT_FIELDS if isinstance(data.get(name), str)), None)


def _parsed(path: Path, language: str) -> Any:
    text = read_text(path, language)
    if path.suffix.lower() in (".yaml", ".yml"):
        return _yaml(text)
    try:
        return json.loads(text, strict=False) if text.strip() else None
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise ReadError(f"it is not valid JSON ({error}). Correct that line") from None


def _yaml(text: str) -> Any:
    """Built from the parser's events, so that no alias is expanded and "No" stays a word."""
    import yaml

    open_items: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                open_items.append([])
                if len(open_items) > _MAX_NESTING:
                    raise too_deep(_MAX_NESTING)
            elif isinstance(event, yaml.CollectionEndEvent):
                items: Any = open_items.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    pairs = zip(items[::2], items[1::2], strict=True)
                    items = {str(key): value for key, value in pairs}
                open_items[-1].append(items)
            elif isinstance(event, yaml.ScalarEvent) and (
                event.style or event.value not in _NOTHING
            ):
                # A number is no `str`, which would count as text, but may yet serve as a key.
                is_other = not event.style and _NO_STRING.fullmatch(event.value)
                open_items[-1].append(UserString(event.value) if is_other else event.value)
            elif isinstance(event, yaml.AliasEvent | yaml.ScalarEvent):
                open_items[-1].append(None)
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "in").split())[:200]
        raise ReadError(f"it is not valid YAML ({cause}). Correct that line") from None
    documents = open_items[0]
    return documents[0] if len(documents) == 1 else documents
