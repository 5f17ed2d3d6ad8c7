"""Exports candidates, the dictionary, or the part of it that one job needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from compdb.database.browsing import Record, require_scores, warn_if_stale
from compdb.database.connection import Store
from compdb.database.selection import (
    Selection,
    check_order,
    contents_named,
    contents_within,
    select_candidates,
    start_of,
)
from compdb.dictionary.export_rows import Terms, engine_rows, sense_rows, served_terms, stored_rows
from compdb.dictionary.files import ExportRow, Skipped, choose_format, render
from compdb.dictionary.files.writers.destination import check_destination, replacing
from compdb.errors import NotFoundError
from compdb.text.languages.tags import language_pair, same_language, serving_languages

_NAMED_TERMS = 5


@dataclass
class ExportReport:
    """What an export wrote, and what it left out."""

    path: str
    format: str
    written: int = 0  # terms; one with several senses takes several rows
    skipped: list[Skipped] = field(default_factory=list)  # wholly, or in one of several languages
    untranslated: list[str] = field(default_factory=list)  # written, but lack a language of `to`
    warnings: list[str] = field(default_factory=list)


class EmptyGlossaryError(NotFoundError):
    """No entry may go to an MT engine."""


def export(
    store: Store,
    destination: Path | BinaryIO,
    *,
    selection: Selection,
    accepted: bool = False,
    to: str | Sequence[str] | None = None,
    source: str | None = None,
    domain: str | None = None,
    format: str | None = None,
    force: bool = False,
    skip_empty: bool = False,
    served: bool = False,
    records: Sequence[Record] | None = None,
) -> ExportReport:
    """A glossary format, or another `source` language, always holds accepted entries.

    `records` are terms of any status to write in place of the selection's, shaped like `top`'s.
    """
    path = destination if isinstance(destination, Path) else None
    chosen = choose_format(path, format)
    wanted, source = language_pair(to, source, store.language)
    is_served = served or chosen.glossary or source is not None
    chosen.check_languages(wanted)
    if is_served and not (wanted := wanted or store.value("approved_languages")):
        raise NotFoundError("The dictionary has no translations yet. Name a language with --to.")
    if path:
        check_destination(path, force=force)
    report = ExportReport(str(path or "-"), chosen.name)
    with store.transaction(snapshot=True):
        serving = _serving(store, [*wanted, *filter(None, [source])], report, accepted or is_served)
        contents = contents_within(store, selection)
        waiting = []
        if accepted := accepted or is_served:
            records = accepted_entries(store, selection)
            waiting = _awaiting_a_decision(store, selection, serving)
        elif records is None:
            if store.value("has_documents") or not (skip_empty or selection.within):
                require_scores(store)
            warn_if_stale(store)
            records = select_candidates(store, selection)
        if is_served:
            terms = served_terms(store, records, wanted, source, domain)
            serving = {tag: [tag] for tag in wanted}
        if chosen.for_engines:
            if not source:
                _hold_back_indistinct(store, terms, wanted)
            rows, report.skipped, reread = engine_rows(terms)
            _warn(report, "Entries written without their brackets or further translations", reread)
        elif is_served:
            rows = sense_rows(store, terms)
        else:
            rows = stored_rows(store, records, serving, domain, contents, approved=accepted)
            contested = {row.term for row in rows}.intersection(store.value("terms_in_conflict"))
            _warn(report, "Entries written as stored, despite an open conflict", sorted(contested))
            waiting = [item for item in waiting if item.term not in contested]
            if accepted and any(row.probability is not None for row in rows):
                warn_if_stale(store)
        unapproved = store.value("waiting_terms")
        if accepted:
            _warn(report, "Entries whose changes wait for approval, and are left out", unapproved)
        else:
            written = sorted({row.term for row in rows}.intersection(unapproved))
            _warn(report, "Entries written with changes that are not approved yet", written)
        language = source or store.language
    content, unfit = render(rows, chosen, language, serving, path.suffix if path else None)
    report.skipped += unfit + waiting
    report.written = len({row.term for row in rows} - {item.term for item in unfit})
    if skip_empty and not report.written and not (path and path.exists()):  # none may stay stale
        return report
    if chosen.for_engines and not report.written:
        raise EmptyGlossaryError(_why_empty(wanted, report.skipped))
    if accepted:
        report.untranslated = _untranslated(rows, serving, report.skipped)
    if isinstance(destination, Path):
        with replacing(destination, force=force) as file:
            file.write(content)
    else:
        destination.write(content)
    return report


def accepted_entries(store: Store, selection: Selection) -> list[Record]:
    check_order(selection.by)
    return store.records(
        "accepted_entries",
        contents=contents_within(store, selection),
        excluded=contents_named(store, selection.not_within),
        words=list(selection.words) if selection.words else None,
        kinds=list(selection.kinds) or None,
        since=start_of(selection.since),
        by=selection.by,
        limit=selection.limit,
    )


def _hold_back_indistinct(store: Store, terms: Terms, languages: list[str]) -> None:
    """A list of words cannot say which uses are a command, and which its noun."""
    for tag in languages:
        for term, reason in store.rows("indistinct_terms", target=tag):
            if term in terms and terms[term][tag].translation:
                terms[term][tag] = terms[term][tag]._replace(translation=None, reason=reason)


def _awaiting_a_decision(
    store: Store, selection: Selection, serving: dict[str, list[str]]
) -> list[Skipped]:
    found = store.rows(
        "entries_awaiting_a_decision",
        languages=[tag for tags in serving.values() for tag in tags],
        contents=contents_within(store, selection),
        excluded=contents_named(store, selection.not_within),
    )
    return [Skipped(term, f"has a translation, but is {status}") for term, status in found]


def _serving(
    store: Store, languages: list[str], report: ExportReport, approved: bool
) -> dict[str, list[str]]:
    """The stored tags that stand for each language. The report names those that differ from it."""
    stored = store.value("approved_languages" if approved else "translation_languages")
    serving = {language: serving_languages(language, stored) for language in languages}
    unused = sorted(set(stored).difference(*serving.values()))
    for language, tags in serving.items():
        if standing_in := [tag for tag in tags if tag != language]:
            report.warnings.append(f"Translations into {standing_in[0]} stand in for {language}.")
        if others := " and ".join(tag for tag in unused if same_language(tag, language)):
            report.warnings.append(
                f"Translations into {others} are not {language}, and are left out."
            )
    return serving


def _warn(report: ExportReport, topic: str, terms: list[str]) -> None:
    if terms:
        named = ", ".join(map(repr, terms[:_NAMED_TERMS]))
        report.warnings.append(f"{topic}: {len(terms):,}, such as {named}.")


def _untranslated(
    rows: list[ExportRow], serving: dict[str, list[str]], skipped: list[Skipped]
) -> list[str]:
    def lacks_one(row: ExportRow) -> bool:
        usable = {t.language for t in row.translations if t.usage != "forbidden"}
        return not row.do_not_translate and not all(map(usable.intersection, serving.values()))

    listed = {item.term for item in skipped}
    return list(dict.fromkeys(r.term for r in rows if r.term not in listed and lacks_one(r)))


def _why_empty(languages: list[str], skipped: list[Skipped]) -> str:
    reasons = "".join(f"\n  {item.term}: {item.reason}" for item in skipped[:_NAMED_TERMS])
    return (
        f"No entry has a preferred {' or '.join(languages)} translation that the service can take, "
        "so the glossary would be empty. Check --to and the filters, or add translations with "
        "`compdb review`, `compdb suggest --adopt` or `compdb dictionary import FILE`." + reasons
    )
