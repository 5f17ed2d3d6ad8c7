"""`compdb ingest`: hashes the files, plans, reads those that need it, and applies the result."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.ingest.counting.pipeline import count_texts
from compdb.ingest.documents import applying, finding
from compdb.ingest.documents.deciding import Change, Decider
from compdb.ingest.documents.editing import Edit
from compdb.ingest.hints import Hints
from compdb.ingest.planning.plan import names_after, plan
from compdb.ingest.progress import ProgressEstimate
from compdb.ingest.reading.fetching import Fetcher
from compdb.ingest.reading.survey import survey
from compdb.ingest.reports import IngestReport, Outcome, Progress, count_actions, failure
from compdb.ingest.request import Request
from compdb.notices import first_and_more, log
from compdb.runtime.workers import Workers, start_workers
from compdb.text.aligning import FoundParallel
from compdb.text.reading.inclusions import left_out


def ingest(
    store: Store, request: Request, progress: Progress | None, may_leave: set[int] | None
) -> IngestReport:
    """If the user was asked, only the documents that `may_leave` are pruned or removed."""
    started, report = time.monotonic(), nothing_read(request.found)
    with store.writing():
        words = store.row("corpus_extent").words
        _Ingest(store, request, report, progress).apply(may_leave)
        report.growth = store.row("corpus_extent").words - words
    report.seconds = time.monotonic() - started
    return report


def preview(store: Store, request: Request) -> IngestReport:
    started, report = time.monotonic(), nothing_read(request.found, dry_run=True)
    with store.transaction(snapshot=True):
        _Ingest(store, request, report, None).preview()
    report.seconds = time.monotonic() - started
    return report


def ask_first(store: Store, request: Request, confirm: Callable[[list[Outcome]], None]) -> set[int]:
    """The documents that may leave. No lock is held while the user thinks."""
    if not (request.prune or request.replaces):
        return set()
    store.require("owner")
    report = preview(store, request)
    leaving = report.leaving
    # A next version drops a chapter now and then. One that drops most may be the wrong folder.
    succeeded = sum(each.action in ("replaced", "moved", "unchanged") for each in report.outcomes)
    if len(leaving) > succeeded or any(outcome.action == "pruned" for outcome in leaving):
        confirm(leaving)
    return {outcome.document for outcome in leaving if outcome.document}


def preview_new_corpus(request: Request) -> IngestReport:
    """A dry run must not create the corpus, in which every readable file would be new."""
    report = nothing_read(request.found, dry_run=True)
    files, failures = survey(request)
    report.outcomes += failures
    with Fetcher(request, request.language) as fetcher, start_workers(request.jobs) as workers:
        report.outcomes += [
            failure(path, summary.error) if summary.error else Outcome(path, "added")
            for some in fetcher.fetch({file.path: file.size for file in files}, workers)
            for path, summary, _, _ in some
        ]
    return report


def nothing_read(found: FoundParallel, *, dry_run: bool = False) -> IngestReport:
    """What there is to report before any file is read."""
    failures = [failure(*problem) for problem in found.problems]
    return IngestReport(failures, found.passed_over, dry_run=dry_run, notes=list(_unpaired(found)))


def _unpaired(found: FoundParallel) -> Iterator[str]:
    for language in dict.fromkeys(language for _, language in found.untranslated):
        paths = [path for path, lacking in found.untranslated if lacking == language]
        yield f"No translation into {language} was found for {first_and_more(paths)}."
    if found.without_source:
        yield f"No source was found for {first_and_more(found.without_source)}."


class _Ingest:
    """A plan, which is then applied or only previewed. Either fills in the report."""

    def __init__(
        self, store: Store, request: Request, report: IngestReport, progress: Progress | None
    ) -> None:
        self._store, self._request, self._report = store, request, report
        files, failures = survey(request)
        self._replaced = finding.named_documents(store, request.replaces)
        stored = finding.related_documents(store, files)
        steps = plan(files, stored, replace=request.replace, replaced=self._replaced)
        self._prunable = (
            finding.prunable_documents(store, request.roots, steps) if request.prune else []
        )
        self._decider = Decider(store, steps, self._replaced, prunes=request.prune)
        self._to_read = {step.file.path: step for step in steps if step.needs_reading}
        self._known = [(n, n.document) for n in steps if n.document and not n.needs_reading]
        self._sizes = {path: step.file.size for path, step in self._to_read.items()}
        self._progress = ProgressEstimate(self._sizes, progress)
        report.outcomes += failures
        report.outcomes += (
            Outcome(old.path, "unchanged", old.id)
            if old.path == step.file.path
            else Outcome(step.file.path, "moved", old.id, previous_path=old.path)
            for step, old in self._known
        )

    def preview(self) -> None:
        request = self._request
        with Fetcher(request, request.language) as fetcher, start_workers(request.jobs) as workers:
            for change in self._changes(fetcher, workers):
                self._report.outcomes.append(change.outcome)
        self._report.outcomes += self._leaving()

    def apply(self, may_leave: set[int] | None) -> None:
        store, request, report, known = self._store, self._request, self._report, self._known
        edit, hints = Edit(store, "ingest", [*map(str, request.roots)]), Hints(store, request.roots)
        if known and self._to_read and edit.follows_interruption():
            total = len(known) + len(self._to_read)
            log.info(
                f"Resuming an unfinished ingest: {len(known):,} of {total:,} files are stored."
            )
        renamed = [(step, old, names_after(step, [old], is_old=True)) for step, old in known]
        with store.transaction():
            applying.update_names(edit, renamed)

        def narrowed(change: Change) -> Change:
            # A file before it with the old text will need all of that text's lines.
            if change.old and change.old.digest not in self._decider.first_paths:
                applying.narrow_to_revision(edit, change)
            return change

        def finish(changes: list[Change]) -> None:
            for change in changes:
                change.outcome.words = change.words
                report.outcomes.append(change.outcome)
                hints.consider(change)
            edit.settle()
            self._progress.stored(sum(change.prepared.summary.words for change in changes))

        with (
            Fetcher(request, store.language) as fetcher,
            start_workers(request.jobs, request.scheduler) as workers,
        ):
            report.sentences_tagged = count_texts(
                store,
                map(narrowed, self._changes(fetcher, workers)),
                workers,
                begin=lambda changes: applying.store_documents(edit, changes),
                finish=finish,
                advance=self._progress.advance,
            )
        leaving = [n for n in self._leaving() if may_leave is None or n.document in may_leave]
        report.outcomes += leaving
        with store.transaction():
            applying.remove_documents(edit, [each.document for each in leaving if each.document])
            done = [outcome for outcome in report.outcomes if outcome.action != "unchanged"]
            edit.finish(count_actions(done) or "new label")
            if request.label:
                applying.note_label(store, request.label, report)
        report.operation = edit.operation
        report.notes += hints.give(gone={outcome.document for outcome in leaving})

    def _changes(self, fetcher: Fetcher, workers: Workers) -> Iterator[Change]:
        """Reads the files, a few ahead of their turn. Those that fail go into the report."""
        found, roots = self._request.found, set(self._request.roots)
        read = {*found.files, *(each.path for own in found.translations.values() for each in own)}
        self._progress.advance(0)
        try:
            for some in fetcher.fetch(self._sizes, workers):
                digests = [prepared.summary.digest for prepared in some]
                paths = self._store.value("first_paths_with_texts", digests=digests)
                for prepared, stored_as in zip(some, paths, strict=True):
                    step = self._to_read[prepared.path]
                    self._progress.read(prepared.path, prepared.summary.words)
                    is_alone = Path(prepared.path) in roots
                    if note := left_out(prepared.summary.included, read, is_alone=is_alone):
                        prepared.summary.unread.append(note)
                    if not (error := prepared.summary.error):
                        yield self._decider.decide(step, prepared, stored_as)
                        continue
                    old, file = step.document, step.file
                    if old and old.file_digest == file.digest and not file.translations:
                        error += ". What an earlier release read of it counts until you remove it"
                    self._report.outcomes.append(failure(file.path, error))
                    self._progress.advance(0)
        except OSError as problem:
            raise CompdbError(
                f"The text cannot be kept in a temporary file: {problem.strerror}. Free some "
                "space, or set TMPDIR, and run the command again."
            ) from problem

    def _leaving(self) -> list[Outcome]:
        """What --prune and --replaces remove, once every file has been decided."""
        taken, failed = self._decider.taken, {outcome.path for outcome in self._report.failed}
        unmatched = [each for each in self._replaced if each.id not in taken]
        if unmatched and failed:
            self._report.notes.append(
                f"Replaced documents with no successor: {len(unmatched):,}. They stay, because a "
                "file that failed may be one. Run the command again once all can be read."
            )
            unmatched = []
        pruned = (n for n in self._prunable if n.id not in taken and n.path not in failed)
        leaving = {each.id: Outcome(each.path, "pruned", each.id) for each in pruned}
        leaving |= {each.id: Outcome(each.path, "removed", each.id) for each in unmatched}
        return list(leaving.values())
