"""Imports a dictionary or a reviewed export as one operation, wholly or not at all."""

from pathlib import Path

import psycopg

from compdb.database.connection import Store
from compdb.database.constants import FOLLOWED, MAX_TERM_LENGTH
from compdb.dictionary.files import Skipped, TermFile
from compdb.dictionary.files.readers import read_file
from compdb.dictionary.incoming import GivenTerm, gather
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.merging import Merger, is_followed
from compdb.dictionary.operations import finish_operation, person
from compdb.dictionary.planning import plan_import
from compdb.dictionary.reports import ImportReport
from compdb.dictionary.states import save_states
from compdb.errors import ReadError, UsageError
from compdb.notices import log
from compdb.runtime.collecting import collector_paused
from compdb.text.analysis.lemmas import lemmatiser


@collector_paused()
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
    """Without `source`, statuses are a person's decisions, and a list's source is its file."""
    if source is not None and not 0 < len(source.strip()) <= MAX_TERM_LENGTH:
        raise UsageError("--source takes a short name, such as termbase.")
    if is_followed(source and source.strip()):
        raise UsageError(
            f"Sources that begin with {FOLLOWED} are followed corpora. Choose another."
        )
    if sync and not source:
        raise UsageError("--sync needs --source NAME: it withdraws what that source once held.")
    store.require("editor")  # also for a dry run, which writes and rolls back
    report = ImportReport(source and source.strip(), dry_run)
    # To a source, a sheet is a list like any other.
    origin = "" if source else store.value("sheet_origin")
    terms, found = _read(path, store.language, column, to, report, origin)
    terms = _with_words(terms, entry_lemmas(store, [given.term for given in terms]), report)
    with store.transaction():
        now = store.value("begin_import")
        is_returned = any(sense.exported for given in terms for sense in given.senses)
        if not (report.source or found.has_statuses or is_returned):
            report.source = _source_of_file(store, path)
        merger = Merger(report.source, person(by) or store.connection.info.user, now, overwrite)
        kind = "sync" if sync else "import"
        merged, withdrawn = plan_import(
            store, terms, merger, report, sync=sync, columns=found.columns
        )
        cause = f"imported from {report.source or path.name}"
        save_states(store, merged, kind, merger.by, cause)
        save_states(store, withdrawn, kind, merger.by, f"withdrawn by {report.source}")
        for listed in (report.added, report.changed, report.withdrawn):
            listed.sort()
        _warn_of_other_spellings(store, report.added)
        if dry_run:
            raise psycopg.Rollback
        named = path.name + f" as {report.source}" * (report.source not in (None, path.name))
        report.operation = finish_operation(store, f"{named}: {report.summary()}")
    return report


def preview_new_corpus(
    path: Path, language: str, *, column: str | None = None, to: str | None = None
) -> ImportReport:
    """A dry run must not create the corpus, in which every entry would be new."""
    from compdb.text.analysis.pipelines import language_of, pipeline_for

    language, report = language_of(pipeline_for(language)), ImportReport(dry_run=True)
    terms, found = _read(path, language, column, to, report)
    terms = _with_words(terms, [lemmatiser(language).lemmas(each.term) for each in terms], report)
    report.source = None if found.has_statuses else path.name
    report.added = sorted(given.term for given in terms if not given.is_blank)
    report.blank = len(terms) - len(report.added)
    return report


def _read(
    path: Path,
    language: str,
    column: str | None,
    to: str | None,
    report: ImportReport,
    origin: str = "",
) -> tuple[list[GivenTerm], TermFile]:
    found = read_file(path, language, column=column, to=to)
    for warning in found.warnings:
        log.warning("%s", warning)
    if not found.entries:
        # A failed export leaves an empty file, which must not withdraw a whole source.
        raise ReadError(f"{path} holds no terms, so nothing was changed. Check the file.")
    incoming = gather(found.entries, origin)
    report.skipped = incoming.skipped
    remarks = {
        "Terms with several preferred translations into one language; the first is kept as "
        "preferred, the others as admitted": incoming.with_several_preferred,
        "Terms with a translation or note but no status, which stays as it is": [
            given.term for given in incoming.terms if not (given.status or given.is_blank)
        ],
    }
    for remark, terms in remarks.items():
        if terms:
            log.warning("%s: %d, such as '%s'.", remark, len(terms), terms[0])
    return incoming.terms, found


def _with_words(terms: list[GivenTerm], lemmas: list[str], report: ImportReport) -> list[GivenTerm]:
    if not any(lemmas):
        raise ReadError("No term of the file has a word in it. Check the file, or give --column.")
    for given, own in zip(terms, lemmas, strict=True):
        given.lemmas = own
    report.skipped += [Skipped(t.term, "has no word in it") for t in terms if not t.lemmas]
    return [given for given in terms if given.lemmas]


def _source_of_file(store: Store, path: Path) -> str:
    parts = path.resolve().parts
    names = ["/".join(parts[-length:]) for length in range(1, len(parts))]
    source = store.value("source_of_file", path=str(path.resolve()), names=names)
    if source != names[0]:
        log.info(
            "Another %s was imported before, so this one is the source %s. "
            "If it is the next version of that one, add --source with that name.",
            names[0],
            source,
        )
    return source


def _warn_of_other_spellings(store: Store, added: list[str]) -> None:
    if pairs := store.rows("disagreeing_spellings", terms=added):
        log.warning(
            "New entries that stand beside a similar spelling with another status: %d, such as "
            "'%s' (%s) beside '%s' (%s).",
            len({pair.term for pair in pairs}),
            *pairs[0],
        )
    capitalised = [term for term in added if term.istitle() and " " not in term]
    if unmatched := store.rows("entries_lacking_their_capital", terms=capitalised):
        log.warning(
            "New entries that were taken for names, and do not match the documents' lower-case "
            "word: %d, such as '%s' and '%s'. If they are ordinary words, write them so.",
            len(unmatched),
            *unmatched[0],
        )
