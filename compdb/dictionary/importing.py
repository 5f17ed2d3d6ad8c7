"""Imports a dictionary or a reviewed export, wholly or not at all.

The rules for who may change what are in `sql/queries/importing.sql`.
"""

from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from compdb.analysis.lemmas import lemmatiser
from compdb.dictionary.incoming import distinct_entries
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.operations import person
from compdb.errors import ReadError, UsageError
from compdb.notices import log
from compdb.store.connection import Store
from compdb.store.constants import MAX_TERM_LENGTH
from compdb.termfiles import Entry, Skipped, read_file

_MERGE = (
    "analyse_staged",
    "lock_imported_entries",
    "find_overruled",
    "find_status_conflicts",
    "plan_import",
    "overrule_other_spellings",
    "find_note_conflicts",
    "update_entries",
    "add_entries",
    "record_claims",
    "plan_translations",
    "find_translation_conflicts",
    "demote_translations",
    "second_translations",
    "write_translations",
)
_WITHDRAW = ("withdraw_translations", "withdraw_claims", "withdraw_entries")


@dataclass(frozen=True)
class Conflict:
    """What the file says was not taken: `held_by`, a person or a source, has said otherwise."""

    term: str
    in_file: str
    stored: str
    held_by: str


@dataclass
class ImportReport:
    source: str | None = None  # None where the file's statuses count as a person's decisions
    dry_run: bool = False
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    known: int = 0
    blank: int = 0  # terms with neither a status nor a translation
    conflicts: list[Conflict] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def import_dictionary(
    store: Store,
    path: Path,
    *,
    source: str | None = None,
    sync: bool = False,
    overwrite: bool = False,
    dry_run: bool = False,
    column: str | None = None,
    to: str | None = None,
    by: str | None = None,
) -> ImportReport:
    """Without `source`, statuses are a person's decisions, and a list's source is its file name."""
    if source is not None and not 0 < len(source.strip()) <= MAX_TERM_LENGTH:
        raise UsageError("--source takes a short name, such as termbase.")
    if sync and not source:
        raise UsageError("--sync needs --source NAME: it withdraws what that source once held.")
    report = ImportReport(source and source.strip(), dry_run)
    entries = _read(path, store.language, column, to, report)
    lemmas = entry_lemmas(store, [entry.term for entry in entries])
    staged = _with_words(entries, lemmas, report)
    values = {
        "source": report.source,
        "overwrite": overwrite,
        "by": person(by) or store.connection.info.user,
        "detail": f"imported from {report.source or path.name}",
        "languages": sorted({t.language for entry in staged for t in entry.translations}),
    }
    with store.transaction():
        _stage(store, staged, list(filter(None, lemmas)))
        for step in (*_MERGE, *(_WITHDRAW if sync else ()), "log_import"):
            store.run(step, **values)
        outcomes = dict(store.rows("import_outcomes"))
        report.conflicts = [Conflict(*row) for row in store.rows("import_conflicts")]
        store.run("delete_withdrawn")
        if dry_run:
            raise psycopg.Rollback
    report.added, report.changed, report.withdrawn = (
        outcomes.get(name, []) for name in ("added", "changed", "withdrawn")
    )
    touched = {*report.added, *report.changed, *(conflict.term for conflict in report.conflicts)}
    untouched = [entry for entry in staged if entry.term not in touched]
    report.blank = sum(map(_is_blank, untouched))
    report.known = len(untouched) - report.blank
    return report


def preview_new_corpus(
    path: Path, language: str, *, column: str | None = None, to: str | None = None
) -> ImportReport:
    """A dry run must not create the corpus, in which every entry would be new."""
    from compdb.analysis.pipelines import language_of, pipeline_for

    language, report = language_of(pipeline_for(language)), ImportReport(dry_run=True)
    entries = _read(path, language, column, to, report)
    lemmas = [lemmatiser(language).lemmas(entry.term) for entry in entries]
    entries = _with_words(entries, lemmas, report)
    report.added = sorted(entry.term for entry in entries if not _is_blank(entry))
    report.blank = len(entries) - len(report.added)
    return report


def _read(
    path: Path, language: str, column: str | None, to: str | None, report: ImportReport
) -> list[Entry]:
    found = read_file(path, language, column=column, to=to)
    for warning in found.warnings:
        log.warning("%s", warning)
    if not found.entries:
        # A failed export leaves an empty file, which must not withdraw a whole source.
        raise ReadError(f"{path} holds no terms, so nothing was changed. Check the file.")
    if not report.source and not found.has_statuses:
        report.source = path.name
    entries, report.skipped, rivalled = distinct_entries(found.entries)
    undecided = [entry for entry in entries if entry.status is None]
    remarks = {
        "Terms with several preferred translations into one language; the first is kept as "
        "preferred, the others as admitted": rivalled,
        "Terms with a translation but no status, which stays as it is": [
            entry.term for entry in undecided if entry.translations
        ],
        "Notes not imported, because their terms have no status (write deferred to keep them)": [
            entry.term for entry in undecided if entry.note and not entry.translations
        ],
    }
    for remark, terms in remarks.items():
        if terms:
            log.warning("%s: %d, such as '%s'.", remark, len(terms), terms[0])
    return entries


def _with_words(entries: list[Entry], lemmas: list[str], report: ImportReport) -> list[Entry]:
    pairs = list(zip(entries, lemmas, strict=True))
    report.skipped += [Skipped(entry.term, "has no word in it") for entry, has in pairs if not has]
    if not any(lemmas):
        raise ReadError("No term of the file has a word in it. Check the file, or give --column.")
    return [entry for entry, has in pairs if has]


def _is_blank(entry: Entry) -> bool:
    return entry.status is None and not entry.translations


def _stage(store: Store, entries: list[Entry], lemmas: list[str]) -> None:
    store.run("begin_import")
    store.run(
        "stage_terms",
        terms=[entry.term for entry in entries],
        lemmas=lemmas,
        statuses=[entry.status or "" for entry in entries],
        notes=[entry.note or "" for entry in entries],
        external_ids=[entry.external_id or "" for entry in entries],
        translated=[bool(entry.translations) for entry in entries],
    )
    if pairs := [(entry.term, t) for entry in entries for t in entry.translations]:
        store.run(
            "stage_translations",
            terms=[term for term, _ in pairs],
            languages=[t.language for _, t in pairs],
            texts=[t.text for _, t in pairs],
            usages=[t.usage for _, t in pairs],
        )
