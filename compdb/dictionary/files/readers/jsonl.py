"""JSON Lines, as `export` writes them."""

import io
import json
from typing import Any

from compdb.dictionary.files.labels import KEEP, guess_label
from compdb.dictionary.files.readers.columns import FROM_ANOTHER_LANGUAGE
from compdb.dictionary.files.readers.concepts import Concept, Field, ReadingContext, Term
from compdb.dictionary.files.readers.entries import rows_of
from compdb.dictionary.files.readers.markers import DECIDING
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.senses import RawRows
from compdb.dictionary.files.records import one_line
from compdb.errors import ReadError
from compdb.text.languages.tags import normal_tag, same_language
from compdb.text.reading.parsing.decoding import decode

_NO_FIELDS = ("translations", "suggestions", "fields", "source")


def read(request: TermFileInput) -> RawRows:
    found = RawRows()
    context = ReadingContext(request.language, strict=True, literal=True, exported=True)
    for number, line in enumerate(io.StringIO(decode(request.data), newline=None), 1):
        if not line.strip():
            continue
        place = f"line {number}"
        try:
            record = _object(json.loads(line), place)
        except (ValueError, RecursionError) as error:
            raise ReadError(f"{place}: not valid JSON. Write one whole object a line.") from error
        concept = _concept(record, place, request)
        found.rows += rows_of(concept, context)
        found.has_statuses |= any(field.role in DECIDING for field in concept.fields)
        found.concepts += 1
    found.warnings = context.warnings()
    return found


def _concept(record: dict[str, Any], place: str, request: TermFileInput) -> Concept:
    key = (request.column or "term").lower()
    if not (term := one_line(_text(record, key, place))):
        raise ReadError(f"{place}: no {key!r}. Add it, or name the terms' key with --column.")
    translations = record.get("translations") or []
    if not isinstance(translations, list):
        raise ReadError(f"{place}: 'translations' must be a list.")
    kept = record.get("fields") or {}
    if not isinstance(kept, dict):
        raise ReadError(f"{place}: 'fields' must be an object in braces.")
    fields = _fields(record, place, key, *_NO_FIELDS)
    fields += [Field("kept", KEEP + name, _text(kept, name, place)) for name in kept]
    terms = [_translation(_object(item, place), place) for item in translations]
    if "candidate_id" in record and any(same_language(t.language, request.language) for t in terms):
        raise ReadError(FROM_ANOTHER_LANGUAGE)
    return Concept(place, [Term(request.language, term), *terms], fields)


def _translation(record: dict[str, Any], place: str) -> Term:
    language = normal_tag(_text(record, "language", place))
    text = one_line(_text(record, "translation", place))
    if not language or not text:
        raise ReadError(f"{place}: a translation needs a 'language' code and a 'translation'.")
    return Term(language, text, _fields(record, place, "language", "translation"))


def _fields(record: dict[str, Any], place: str, *others: str) -> list[Field]:
    fields = []
    for key, value in record.items():
        role = guess_label(key).role
        if key in others or role == "derived":
            continue
        if role == "other" and isinstance(value, list | dict):
            fields.append(Field("kept", key, json.dumps(value, ensure_ascii=False)))
        else:
            fields.append(Field(role, key, _text(record, key, place)))
    return fields


def _object(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ReadError(f"{place}: expected an object in braces, found {str(value)[:40]!r}.")
    return {key.lower(): item for key, item in value.items()}


def _text(record: dict[str, Any], key: str, place: str) -> str:
    value = record.get(key)
    if isinstance(value, list | dict):
        raise ReadError(f"{place}: {key!r} must be text.")
    if "\0" in f"{key}{value}":
        raise ReadError(f"{place}: {key!r} holds a NUL character. Remove it.")
    return "" if value is None else str(value).strip()
