"""The labelled notes in which compdb's TBX keeps what TBX-Basic has no category for."""

import json
import re
from collections.abc import Iterator

from compdb.dictionary.files.labels import KEEP, read_label
from compdb.dictionary.files.records import ExportRow

# Only a file with this origin has its notes read as facts.
ORIGIN = "Exported by compdb"
_FACT = re.compile(
    r'(?:field ("(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")|(\w+)): (.*)', re.S
)


def facts_of(row: ExportRow) -> Iterator[str]:
    facts = {
        "status": None if row.status == "accepted" else row.status or "undecided",
        "external_id": row.external_id,
        "concept": row.concept,
        "do_not_translate": "yes" if row.do_not_translate else None,
        "acronym": row.acronym,
        "long_form": row.long_form,
        "synonym_usage": row.synonym_usage,
        "candidate_id": row.candidate_id,
        "frequency": row.frequency,
        "probability": None if row.probability is None else round(row.probability, 4),
        "ln_lambda": None if row.ln_lambda is None else round(row.ln_lambda, 4),
    }
    yield from (f"{label}: {value}" for label, value in facts.items() if value is not None)
    for name, text in row.fields:
        yield f"field {json.dumps(name, ensure_ascii=False)}: {text}"


def read_fact(note: str) -> tuple[str, str, str]:
    """Its role, name and value. A note that someone added is a note."""
    if found := _FACT.fullmatch(note):
        if found[1]:
            return "kept", KEEP + json.loads(found[1]), found[3]
        if (label := read_label(found[2])) and not label.language:
            return label.role, found[2], found[3]
    return "note", "note", note
