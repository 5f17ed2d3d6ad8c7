"""Exports candidates, the dictionary, or the part of it that one job needs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from compdb.database.browsing import warn_if_stale
from compdb.database.connection import Store
from compdb.database.selection import (
    Selection,
    check_order,
    contents_named,
    contents_within,
    select_candidates,
    start_of,
)
from compdb.dictionary.domains import in_domain, require_domain
from compdb.dictionary.files import (
    Entry,
    ExportRow,
    Skipped,
    Suggestion,
    check_destination,
    choose_format,
    write_file,
)
from compdb.dictionary.files.writers.target import PartlySkipped
from compdb.dictionary.loading import StoredSense, load_entries
from compdb.notices import log
from compdb.text.languages.tags import same_language, serving_languages, target_languages

Languages = str | Sequence[str] | None

_STORED = [field.name for field in fields(Entry) if field.name not in ("status", "candidate_id")]


@dataclass(frozen=True)
class ExportReport:
    path: str
    format: str
    written: int  # terms; one with several senses takes several rows
    skipped: list[Skipped]  # what the format cannot take, or what lacks only a decision
    untranslated: list[str]  # entries written with no usable translation into a language of `to`


def export(
    store: Store,
    path: Path,
    *,
    selection: Selection,
    accepted: bool = False,
    to: Languages = None,
    domain: str | None = None,
    format: str | None = None,
    force: bool = False,
) -> ExportReport:
    """A glossary format always holds accepted entries, never candidates."""
    chosen, language = choose_format(path, format), store.language
    accepted, wanted = accepted or chosen.glossary, target_languages(to, language)
    chosen.check_languages(wanted)
    check_destination(path, force=force)
    with store.transaction(snapshot=True):
        stored = store.value("translation_languages")
        serving = [serving_languages(tag, stored) for tag in wanted]
        _mention_other_regions(wanted, serving, stored)
        used = [tag for tags in serving for tag in tags]
        contents = contents_within(store, selection)
        if accepted:
            records, still_open = _accepted(store, selection, contents, used)
        else:
            records, still_open = select_candidates(store, selection), []
        rows = with_entries(store, records, wanted, suggest=not chosen.glossary)
        if not chosen.glossary:
            rows = with_usage(store, rows, [record["lemmas"] for record in records], contents)
        if domain is not None:
            require_domain(domain, store.value("sense_domains"))
            rows = in_domain(rows, domain)
        has_scores = not chosen.glossary and any(row.probability is not None for row in rows)
        if accepted and has_scores:
            warn_if_stale(store)
    rows = _synonyms_together(rows)
    skipped = write_file(
        path, rows, format=chosen, language=language, to=wanted, stored=stored, force=force
    )
    left_out = {item.term for item in skipped if not isinstance(item, PartlySkipped)}
    written = [row for row in rows if row.term not in left_out]
    listed = {item.term for item in skipped}
    untranslated = [row.term for row in written if accepted and _lacks_one(row, serving)]
    return ExportReport(
        str(path),
        chosen.name,
        len({row.term for row in written}),
        skipped + still_open,
        [term for term in dict.fromkeys(untranslated) if term not in listed],
    )


def _accepted(
    store: Store, selection: Selection, contents: list[int] | None, languages: list[str]
) -> tuple[list[Any], list[Skipped]]:
    """The accepted entries, and those with a translation that still await their decision."""
    check_order(selection.by)
    texts = {"contents": contents, "shunned": contents_named(store, selection.not_within)}
    records = store.records(
        "accepted_entries",
        words=list(selection.words) if selection.words else None,
        kinds=list(selection.kinds) or None,
        since=start_of(selection.since),
        by=selection.by,
        limit=selection.limit,
        **texts,
    )
    waiting = store.rows("translated_but_open_entries", languages=languages, **texts)
    return records, [Skipped(e.term, f"has a translation, but is {e.status}") for e in waiting]


def with_entries(
    store: Store, records: list[Any], to: Languages, *, suggest: bool = True
) -> list[ExportRow]:
    """A row for each sense of each record. A candidate too may have a note or translation."""
    terms = [record["term"] for record in records]
    senses: dict[str, list[StoredSense]] = defaultdict(list)
    for sense in load_entries(store, terms=terms):
        senses[sense.term].append(sense)
    stored, wanted = store.value("translation_languages"), target_languages(to, store.language)
    tags = {tag for one in wanted for tag in serving_languages(one, stored)} if wanted else stored
    suggestions = _suggestions(store, terms, wanted, stored) if suggest else {}
    rows = []
    for record in records:
        row = ExportRow(
            record["term"],
            None if record["status"] == "undecided" else record["status"],
            long_form=record.get("long_form"),
            candidate_id=record["id"],
            frequency=record.get("frequency_here") or record["frequency"],
            documents=record["documents"],
            probability=record["probability"],
            ln_lambda=record["ln_lambda"],
            kind=record.get("kind"),
            suggestions=tuple(suggestions.get(record["term"], ())),
        )
        for sense in senses[row.term]:
            values = {name: getattr(sense, name) for name in _STORED}
            values["translations"] = tuple(t for t in sense.translations if t.language in tags)
            values["long_form"] = sense.long_form or row.long_form
            rows.append(replace(row, source=sense.source, **values))
        rows += [row] * (not senses[row.term])
    return rows


def _suggestions(
    store: Store, terms: list[str], wanted: list[str], stored: list[str]
) -> dict[str, list[Suggestion]]:
    """Each term's, under the tags of the export's columns, which may differ from the memories'."""
    memories = [memory.language for memory in store.rows("memories")]
    if not wanted:
        wanted = list(dict.fromkeys([*serving_languages(tag, stored), tag][0] for tag in memories))
    serving = {language: serving_languages(language, memories) for language in wanted}
    by_memory = defaultdict(list)
    tags = [tag for found in serving.values() for tag in found]
    for row in store.rows("exported_suggestions", terms=terms, languages=tags):
        by_memory[row.term, row.language].append(row)
    suggestions: dict[str, list[Suggestion]] = defaultdict(list)
    for term in dict.fromkeys(term for term, _ in by_memory):
        for language, found in serving.items():
            best = next((by_memory[term, tag] for tag in found if (term, tag) in by_memory), [])
            suggestions[term] += [Suggestion(language, r.translation, r.confidence) for r in best]
    return suggestions


def with_usage(
    store: Store, rows: list[ExportRow], lemmas: list[str], contents: list[int] | None
) -> list[ExportRow]:
    """Add each term's other spellings, and a sentence from the texts chosen.

    `lemmas` has one item for each record that `with_entries` made the rows from.
    """
    records = {(row.term, row.candidate_id): row for row in rows}.values()
    occurring = {row.term: own for row, own in zip(records, lemmas, strict=True) if row.frequency}
    if not occurring:
        return rows
    store.run("use_indexes_only")
    found = store.rows(
        "exported_usage", terms=list(occurring), lemmas=list(occurring.values()), contents=contents
    )
    usage = {use.term: {"variants": tuple(use.variants), "example": use.example} for use in found}
    return [replace(row, **usage[row.term]) if row.frequency else row for row in rows]


def _synonyms_together(rows: list[ExportRow]) -> list[ExportRow]:
    """Each concept stands where its first term would."""
    concepts: dict[str | int, list[ExportRow]] = defaultdict(list)
    for number, row in enumerate(rows):
        concepts[row.concept or number].append(row)
    return [row for synonyms in concepts.values() for row in synonyms]


def _lacks_one(row: ExportRow, serving: list[list[str]]) -> bool:
    usable = {t.language for t in row.translations if t.usage != "forbidden"}
    return not row.do_not_translate and not all(map(usable.intersection, serving))


def _mention_other_regions(wanted: list[str], serving: list[list[str]], stored: list[str]) -> None:
    used = {tag for tags in serving for tag in tags}
    for language, tags in zip(wanted, serving, strict=True):
        if standing_in := [tag for tag in tags if tag != language]:
            log.info("Translations into %s stand in for %s.", standing_in[0], language)
        if others := [tag for tag in stored if tag not in used and same_language(tag, language)]:
            log.warning(
                "Translations into %s are not %s, and are left out.", " and ".join(others), language
            )
