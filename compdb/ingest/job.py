"""`compdb ingest`: from paths to committed documents."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from compdb.database.connection import Store
from compdb.ingest.reading.fetching import Fetcher
from compdb.ingest.reports import IngestReport, Outcome, Progress
from compdb.ingest.request import Request
from compdb.ingest.run import Run
from compdb.ingest.sources import failure, survey
from compdb.runtime.workers import start_workers
from compdb.text.aligning import FoundParallel


def ingest(
    store: Store, request: Request, progress: Progress | None, may_leave: set[int] | None
) -> IngestReport:
    """If the user was asked, only the documents that `may_leave` are pruned or removed."""
    started, report = time.monotonic(), nothing_read(request.found)
    with store.writing():
        words = store.row("corpus_extent").words
        Run(store, request, report, progress).add(may_leave)
        report.growth = store.row("corpus_extent").words - words
    report.seconds = time.monotonic() - started
    return report


def preview(store: Store, request: Request) -> IngestReport:
    started, report = time.monotonic(), nothing_read(request.found, dry_run=True)
    with store.transaction(snapshot=True):
        Run(store, request, report, None).preview()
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
    succeeded = sum(
        outcome.action in ("replaced", "moved", "unchanged") for outcome in report.outcomes
    )
    if len(leaving) > succeeded or any(outcome.action == "pruned" for outcome in leaving):
        confirm(leaving)
    return {outcome.document for outcome in leaving if outcome.document}


def preview_new_corpus(request: Request) -> IngestReport:
    """A dry run must not create the corpus, in which every readable file would be new."""
    report = nothing_read(request.found, dry_run=True)
    sources = list(survey(request.found, request.label))
    report.outcomes += [item for item in sources if isinstance(item, Outcome)]
    sizes = {item.path: item.size for item in sources if not isinstance(item, Outcome)}
    with Fetcher(request, request.language) as fetcher, start_workers(request.jobs) as workers:
        report.outcomes += [
            failure(path, summary.error) if summary.error else Outcome(path, "added")
            for some in fetcher.fetch(sizes, workers)
            for path, summary, _, _ in some
        ]
    return report


def nothing_read(found: FoundParallel, *, dry_run: bool = False) -> IngestReport:
    """What there is to report before any file is read."""
    failures = [failure(*problem) for problem in found.problems]
    return IngestReport(failures, found.passed_over, dry_run=dry_run, notes=list(_unpaired(found)))


def _unpaired(found: FoundParallel) -> Iterator[str]:
    def some(paths: list[Path]) -> str:
        return f"{paths[0]}" + (f" and {len(paths) - 1:,} more" if paths[1:] else "")

    for language in dict.fromkeys(language for _, language in found.untranslated):
        paths = [path for path, lacking in found.untranslated if lacking == language]
        yield f"No translation into {language} was found for {some(paths)}."
    if found.without_source:
        yield f"No source was found for {some(found.without_source)}."
