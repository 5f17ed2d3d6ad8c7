"""Imports a dictionary or a reviewed export as one operation, wholly or not at all."""

from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from compdb.analysis.lemmas import lemmatiser
from compdb.counting.identity import variant_key
from compdb.dictionary.incoming import GivenSense, GivenTerm, gather, is_title_cased
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.merging import Conflict, Merger
from compdb.dictionary.operations import finish_operation, person
from compdb.dictionary.sense_matching import match_senses
from compdb.dictionary.states import EntryState, lock_states, save_states, serialised
from compdb.dictionary.withdrawing import Withdrawer
from compdb.errors import ReadError, UsageError
from compdb.notices import log
from compdb.store.connection import Store
from compdb.store.constants import MAX_TERM_LENGTH
from compdb.termfiles import Skipped, read_file

__all__ = ["Conflict", "ImportReport", "import_dictionary", "preview_new_corpus"]


@dataclass
class ImportReport:
    source: str | None = None  # None where the file's statuses count as a person's decisions
    dry_run: bool = False
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    known: int = 0
    blank: int = 0  # terms of which the file says nothing
    conflicts: list[Conflict] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    confirmed: int = 0  # of the known ones, a source's that are now the person's decision
    reworded: list[str] = field(default_factory=list)  # candidates whose rows got other words
    operation: int | None = None

    def summary(self) -> str:
        parts = [f"{len(self.added):,} added", f"{len(self.changed):,} changed"]
        parts.append(f"{self.known:,} already known")
        if self.confirmed:
            parts[-1] += f" ({self.confirmed:,} now confirmed)"
        for number, label in ((len(self.withdrawn), "withdrawn"), (self.blank, "left blank")):
            parts += [f"{number:,} {label}"] * bool(number)
        return ", ".join(parts)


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
    if sync and not source:
        raise UsageError("--sync needs --source NAME: it withdraws what that source once held.")
    report = ImportReport(source and source.strip(), dry_run)
    terms, has_statuses = _read(path, store.language, column, to, report)
    terms = _with_words(terms, entry_lemmas(store, [given.term for given in terms]), report)
    with store.transaction():
        now = store.value("begin_import")
        if not (report.source or has_statuses):
            report.source = _source_of_file(store, path)
        merger = Merger(report.source, person(by) or store.connection.info.user, now, overwrite)
        kind = "sync" if sync else "import"
        merged, withdrawn = _merge(store, terms, merger, report, sync=sync)
        cause = f"imported from {report.source or path.name}"
        save_states(store, merged, kind, merger.by, cause)
        save_states(store, withdrawn, kind, merger.by, f"withdrawn by {report.source}")
        _warn_of_other_spellings(store, report.added)
        if dry_run:
            raise psycopg.Rollback
        origin = path.name + f" as {report.source}" * (report.source not in (None, path.name))
        report.operation = finish_operation(store, f"{origin}: {report.summary()}")
    return report


def preview_new_corpus(
    path: Path, language: str, *, column: str | None = None, to: str | None = None
) -> ImportReport:
    """A dry run must not create the corpus, in which every entry would be new."""
    from compdb.analysis.pipelines import language_of, pipeline_for

    language, report = language_of(pipeline_for(language)), ImportReport(dry_run=True)
    terms, has_statuses = _read(path, language, column, to, report)
    terms = _with_words(terms, [lemmatiser(language).lemmas(each.term) for each in terms], report)
    report.source = None if has_statuses else path.name
    report.added = sorted(given.term for given in terms if not given.is_blank)
    report.blank = len(terms) - len(report.added)
    return report


def _read(
    path: Path, language: str, column: str | None, to: str | None, report: ImportReport
) -> tuple[list[GivenTerm], bool]:
    found = read_file(path, language, column=column, to=to)
    for warning in found.warnings:
        log.warning("%s", warning)
    if not found.entries:
        # A failed export leaves an empty file, which must not withdraw a whole source.
        raise ReadError(f"{path} holds no terms, so nothing was changed. Check the file.")
    incoming = gather(found.entries)
    report.skipped = incoming.skipped
    remarks = {
        "Terms with several preferred translations into one language; the first is kept as "
        "preferred, the others as admitted": incoming.rivalled,
        "Terms with a translation or note but no status, which stays as it is": [
            given.term for given in incoming.terms if not (given.status or given.is_blank)
        ],
    }
    for remark, terms in remarks.items():
        if terms:
            log.warning("%s: %d, such as '%s'.", remark, len(terms), terms[0])
    return incoming.terms, found.has_statuses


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


def _merge(
    store: Store, terms: list[GivenTerm], merger: Merger, report: ImportReport, *, sync: bool
) -> tuple[list[EntryState], list[EntryState]]:
    """The states that differ afterwards: of listed terms, and of those that a sync withdraws."""
    title_cased = is_title_cased(terms)
    reworded = _reworded_candidates(store, terms)
    report.reworded = sorted(given.term for given in reworded)
    ids = _entry_ids(store, terms + reworded, title_cased)
    held = store.value("entries_of_source", source=merger.source) if sync else []
    states = lock_states(store, [*filter(None, ids), *held])
    withdrawer = Withdrawer.for_file(terms, merger.source or "", merger.by, merger.now)

    merged = []
    for place, (given, entry_id) in enumerate(zip(terms + reworded, ids, strict=True)):
        state = states.pop(entry_id or 0, None)
        if state is None and given.is_blank:
            report.blank += 1
            continue
        if state is None:
            state = EntryState.blank(given.term, given.lemmas, merger.by, merger.now)
            state.source, state.title_cased = merger.source, title_cased and not given.is_name
        before, content, decision = serialised(state), state.content(), state.decision
        if sync and state.source == merger.source and state.term != given.term:
            state.term, state.title_cased = given.term, title_cased and not given.is_name
        conflicts = len(merger.conflicts)
        numbers = match_senses(state, given.senses)
        if sync:
            withdrawer.from_listed(state, dict(zip(numbers, given.senses, strict=True)))
        merger.merge(state, given, numbers)
        merged += [state] * (serialised(state) != before)
        if place >= len(terms):
            continue
        if state.id is None or decision.status == "undecided" != state.status:
            report.added.append(state.term)
        elif state.content() != content:
            report.changed.append(state.term)
        elif len(merger.conflicts) == conflicts:
            report.blank += given.is_blank
            report.known += not given.is_blank
            report.confirmed += state.decision != decision

    for state in states.values():
        content, status = state.content(), state.status
        withdrawer.from_unlisted(state)
        if state.is_blank or state.status == "undecided" != status:
            report.withdrawn.append(state.term)
        elif state.content() != content:
            report.changed.append(state.term)
    for listed in (report.added, report.changed, report.withdrawn):
        listed.sort()
    report.conflicts = sorted(merger.conflicts, key=lambda each: (each.term, each.in_file))
    return merged, list(states.values())


def _entry_ids(store: Store, terms: list[GivenTerm], title_cased: bool) -> list[int | None]:
    """No two of a file's spellings share an entry: the exact one has it, else the first."""
    found = store.rows(
        "entries_named",
        terms=[given.term for given in terms],
        lemmas=[given.lemmas for given in terms],
        title_cased=title_cased,
    )
    takers = {row.id: place for place, row in reversed(list(enumerate(found)))}
    takers |= {row.id: place for place, row in enumerate(found) if row.is_exact}
    return [row.id if takers[row.id] == place else None for place, row in enumerate(found)]


def _reworded_candidates(store: Store, terms: list[GivenTerm]) -> list[GivenTerm]:
    """Rows for the undecided candidates whose own rows a reviewer gave other words.

    The reviewer did not want the candidate as it stood, so accepting the new words rejects it.
    """
    rows = {given.candidate_id: given for given in terms if given.candidate_id and given.status}
    listed = {variant_key(given.lemmas) for given in terms} if rows else set()
    return [
        GivenTerm(
            candidate.term,
            "deferred" if rows[candidate.id].status == "deferred" else "rejected",
            [GivenSense({"note": f"Corrected to “{rows[candidate.id].term}”."}, [])],
            lemmas=candidate.lemmas,
        )
        for candidate in store.rows("undecided_candidates", ids=[n for n in rows if 0 < n < 2**63])
        if variant_key(candidate.lemmas) not in listed
    ]


def _warn_of_other_spellings(store: Store, added: list[str]) -> None:
    if pairs := store.rows("disagreeing_spellings", terms=added):
        log.warning(
            "New entries that stand beside a similar spelling with another status: %d, such as "
            "'%s' (%s) beside '%s' (%s).",
            len({pair.term for pair in pairs}),
            *pairs[0],
        )
