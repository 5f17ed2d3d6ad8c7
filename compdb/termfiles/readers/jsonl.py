"""JSON Lines, as `export` writes them."""

import io
import json
from typing import Any

from compdb.errors import ReadError
from compdb.reading.parsing.decoding import decode
from compdb.termfiles.languages import normal_tag
from compdb.termfiles.readers.request import Request
from compdb.termfiles.records import ConceptTerm, Entry, TermFile, one_line, translations_of
from compdb.termfiles.vocabulary import parse_status, parse_usage


def read(request: Request) -> TermFile:
    found = TermFile()
    for number, line in enumerate(io.StringIO(decode(request.data), newline=None), 1):
        if not line.strip():
            continue
        place = f"line {number}"
        try:
            record = _object(json.loads(line), place)
        except (ValueError, RecursionError) as error:
            raise ReadError(f"{place}: not valid JSON. Write one whole object a line.") from error
        found.entries.append(_entry(record, place, request.column or "term"))
        found.has_statuses |= "status" in record
        found.concepts += 1
    return found


def _entry(record: dict[str, Any], place: str, term_key: str) -> Entry:
    if not (term := one_line(_text(record, term_key, place))):
        raise ReadError(f"{place}: no {term_key!r}. Add it, or name the terms' key with --column.")
    translations = record.get("translations") or []
    if not isinstance(translations, list):
        raise ReadError(f"{place}: 'translations' must be a list.")
    return Entry(
        term,
        parse_status(_text(record, "status", place), place) if "status" in record else "accepted",
        _text(record, "note", place) or None,
        _text(record, "external_id", place) or None,
        translations_of(_translation(_object(item, place), place) for item in translations),
    )


def _translation(record: dict[str, Any], place: str) -> ConceptTerm:
    language = normal_tag(_text(record, "language", place))
    text = one_line(_text(record, "translation", place))
    if not language or not text:
        raise ReadError(f"{place}: a translation needs a 'language' code and a 'translation'.")
    return ConceptTerm(language, text, parse_usage(_text(record, "usage", place), place))


def _object(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ReadError(f"{place}: expected an object in braces, found {str(value)[:40]!r}.")
    return {key.lower(): item for key, item in value.items()}


def _text(record: dict[str, Any], key: str, place: str) -> str:
    value = record.get(key.lower())
    if isinstance(value, list | dict):
        raise ReadError(f"{place}: {key!r} must be text.")
    if isinstance(value, str) and "\0" in value:
        raise ReadError(f"{place}: {key!r} holds a NUL character. Remove it.")
    return "" if value is None else str(value).strip()
