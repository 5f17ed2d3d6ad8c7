"""Exports candidates, the dictionary, or the part of it that one job needs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compdb.errors import UsageError
from compdb.notices import log
from compdb.store.browsing import warn_if_stale
from compdb.store.connection import Store
from compdb.store.selection import (
    Selection,
    check_order,
    contents_within,
    select_candidates,
    start_of,
)
from compdb.termfiles import (
    ExportRow,
    Skipped,
    Translation,
    check_destination,
    choose_format,
    write_file,
)
from compdb.termfiles.languages import require_language, same_language


@dataclass(frozen=True)
class ExportReport:
    path: str
    format: str
    written: int
    skipped: list[Skipped]  # what the format cannot take
    untranslated: list[str]  # entries written with no usable translation into `to`


def export(
    store: Store,
    path: Path,
    *,
    selection: Selection,
    accepted: bool = False,
    to: str | None = None,
    format: str | None = None,
    force: bool = False,
) -> ExportReport:
    """A glossary format always holds accepted entries, never candidates."""
    chosen, language = choose_format(path, format), store.language
    accepted = accepted or chosen.glossary
    to = require_language(to) if to else None
    if to and same_language(to, language):
        raise UsageError(f"--to names the translations' language, and {to} is the corpus's own.")
    check_destination(path, force=force)
    with store.transaction(snapshot=True):
        contents = contents_within(store, selection)
        if accepted:
            records = _accepted(store, selection, contents)
        else:
            records = select_candidates(store, selection)
        rows = with_entries(store, records, to)
        if not chosen.glossary:
            rows = with_usage(store, rows, [record["lemmas"] for record in records], contents)
        if to:
            _mention_other_regions(store, to)
        has_scores = not chosen.glossary and any(row.probability is not None for row in rows)
        if accepted and has_scores:
            warn_if_stale(store)
    skipped = write_file(path, rows, format=chosen, language=language, to=to, force=force)
    left_out = {item.term for item in skipped}
    untranslated = [
        row.term
        for row in rows
        if accepted and to and row.term not in left_out
        if all(translation.usage == "forbidden" for translation in row.translations)
    ]
    return ExportReport(str(path), chosen.name, len(rows) - len(skipped), skipped, untranslated)


def _accepted(store: Store, selection: Selection, contents: list[int] | None) -> list[Any]:
    check_order(selection.by)
    return store.records(
        "accepted_entries",
        contents=contents,
        words=list(selection.words) if selection.words else None,
        since=start_of(selection.since),
        by=selection.by,
        limit=selection.limit,
    )


def with_entries(store: Store, records: list[Any], to: str | None) -> list[ExportRow]:
    terms = [record["term"] for record in records]
    found = store.records("exported_entries", terms=terms, to=to) if terms else []
    entries = {entry.pop("term"): entry for entry in found}
    for entry in found:
        entry["translations"] = tuple(Translation(*parts) for parts in entry["translations"])
    return [
        ExportRow(
            record["term"],
            None if record["status"] == "undecided" else record["status"],
            candidate_id=record["id"],
            frequency=record.get("frequency_here") or record["frequency"],
            documents=record["documents"],
            probability=record["probability"],
            ln_lambda=record["ln_lambda"],
            **entries.get(record["term"], {}),
        )
        for record in records
    ]


def with_usage(
    store: Store, rows: list[ExportRow], lemmas: list[str], contents: list[int] | None
) -> list[ExportRow]:
    """Add each row's other spellings, and a sentence from the texts chosen."""
    occurring = {row.term: own for row, own in zip(rows, lemmas, strict=True) if row.frequency}
    if not occurring:
        return rows
    store.run("use_indexes_only")
    found = store.rows(
        "exported_usage", terms=list(occurring), lemmas=list(occurring.values()), contents=contents
    )
    usage = {use.term: {"variants": tuple(use.variants), "example": use.example} for use in found}
    return [replace(row, **usage[row.term]) if row.frequency else row for row in rows]


def _mention_other_regions(store: Store, to: str) -> None:
    stored = store.value("translation_languages")
    if others := [tag for tag in stored if tag != to and same_language(tag, to)]:
        log.warning("Translations into %s are not %s, and are left out.", " and ".join(others), to)
