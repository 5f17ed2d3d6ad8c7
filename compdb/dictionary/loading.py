"""Reads the dictionary as the records that files, exports and checks work with."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from compdb.database.connection import Store
from compdb.dictionary.files.records import Entry, Translation, join_notes


class StoredSense(Entry, frozen=True):
    """One sense of a stored entry. Its status is None where the entry is undecided."""

    entry_id: int = 0
    sense: int = 1
    lemmas: str = ""
    source: str | None = None
    stands_alone: bool = False
    title_cased: bool = False


def load_entries(
    store: Store,
    *,
    status: str | None = None,
    ids: Iterable[int] | None = None,
    terms: Iterable[str] | None = None,
    approved: bool = False,
) -> list[StoredSense]:
    """Every sense of the entries that pass all given filters, in order of term and sense.

    With `approved`, an entry whose changes wait for approval comes as it was last approved.
    """
    with store.transaction(snapshot=True):
        entries = store.rows(
            "entries_to_load",
            approved=approved,
            status=status,
            ids=None if ids is None else list(ids),
            terms=None if terms is None else list(terms),
        )
        found = [entry.id for entry in entries]
        described = store.rows("senses_to_load", ids=found, approved=approved)
        translated = store.rows("translations_to_load", ids=found, approved=approved)
    fields = {(row.entry_id, row.sense): row for row in described}
    senses: dict[int, dict[int, list[Translation]]] = defaultdict(dict)
    for entry_id, number in fields:
        senses[entry_id][number] = []
    for entry_id, number, language, text, usage in translated:
        senses[entry_id].setdefault(number, []).append(Translation(language, text, usage))
    loaded = []
    for entry in entries:
        own = senses.get(entry.id) or {1: []}
        for number in sorted(own):
            values = _values(entry, fields.get((entry.id, number)))
            if len(own) > 1:
                values["concept"] = values.get("concept") or f"e{entry.id}-{number}"
            loaded.append(StoredSense(**values, sense=number, translations=tuple(own[number])))
    return loaded


def shown_note(of_entry: str | None, of_sense: str | None) -> str | None:
    """A sense's note may already hold the entry's, after a trip through a file."""
    return of_sense if (of_entry or "") in (of_sense or "") else join_notes([of_entry, of_sense])


def _values(entry: Any, sense: Any) -> dict[str, Any]:
    values = {
        "term": entry.term,
        "status": None if entry.status == "undecided" else entry.status,
        "note": entry.note,
        "external_id": entry.external_id,
        "entry_id": entry.id,
        "lemmas": entry.lemmas,
        "source": entry.source,
        "stands_alone": entry.stands_alone,
        "title_cased": entry.title_cased,
    }
    if sense is None:
        return values
    return values | {
        "note": shown_note(entry.note, sense.note),
        "external_id": sense.external_id or entry.external_id,
        "concept": sense.concept,
        "part_of_speech": sense.part_of_speech,
        "domain": sense.domain,
        "definition": sense.definition,
        "do_not_translate": bool(sense.do_not_translate),
        "acronym": sense.acronym,
        "long_form": sense.long_form,
        "synonym_usage": sense.synonym_usage,
        "fields": tuple(sorted((sense.fields or {}).items())),
    }
