"""`compdb ingest`: from paths to committed documents."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from compdb.analysis.pipelines import language_of, pipeline_for
from compdb.errors import CompdbError
from compdb.ingest.arrivals import Arrival
from compdb.ingest.pipeline import count_texts
from compdb.ingest.reports import IngestReport, Outcome
from compdb.reading import DocumentReader, Found
from compdb.store.connection import Store

Progress = Callable[[int, int], None]  # bytes done, and in all


@dataclass(frozen=True)
class Options:
    label: str | None = None
    replace: bool = False
    dry_run: bool = False
    jobs: int | None = None
    scheduler: str | None = None


def ingest(store: Store, found: Found, options: Options, progress: Progress | None) -> IngestReport:
    started = time.monotonic()
    report = nothing_to_add(found, options)
    if options.dry_run:
        _Run(store, options, report, None).preview(found.files)
    else:
        with store.writing():
            _Run(store, options, report, progress).add(found.files)
    report.seconds = time.monotonic() - started
    return report


def nothing_to_add(found: Found, options: Options) -> IngestReport:
    """What there is to report before any file is read."""
    failures = [_failure(path, problem) for path, problem in found.problems]
    return IngestReport(failures, found.passed_over, dry_run=options.dry_run)


def preview_new_corpus(found: Found, language: str) -> IngestReport:
    """A dry run must not create the corpus, in which every readable file would be new."""
    report = nothing_to_add(found, Options(dry_run=True))
    with DocumentReader(language_of(pipeline_for(language))) as reader:
        report.outcomes += [
            _failure(read.path, read.error) if read.error else Outcome(str(read.path), "added")
            for read in reader.read(found.files)
        ]
    return report


def _failure(path: Path, problem: str) -> Outcome:
    return Outcome(str(path).encode(errors="backslashreplace").decode(), "failed", notes=[problem])


class _Run:
    def __init__(
        self, store: Store, options: Options, report: IngestReport, progress: Progress | None
    ) -> None:
        self._store, self._options, self._report, self._progress = store, options, report, progress
        self._sizes: dict[str, int] = {}
        self._done = self._total = 0

    def add(self, files: list[Path]) -> None:
        store, options = self._store, self._options
        changed = self._changed(files)
        unchanged = [item.document for item in self._report.outcomes if item.document]
        store.run("label_documents", ids=unchanged, label=options.label)
        with DocumentReader(store.language, options.jobs or os.cpu_count() or 1) as reader:
            self._report.sentences_tagged = count_texts(
                store, self._arrivals(reader, changed), options.jobs, options.scheduler
            )

    def preview(self, files: list[Path]) -> None:
        digests: set[bytes] = set()
        with DocumentReader(self._store.language) as reader:
            for arrival in self._arrivals(reader, self._changed(files)):
                arrival.plan()
                if arrival.outcome.action == "added" and arrival.digest in digests:
                    arrival.outcome.action = "copy"
                digests.add(arrival.digest)
                self._record(arrival.outcome)

    def _changed(self, files: list[Path]) -> dict[Path, bytes]:
        """The digest of each file that differs from what is stored under its path."""
        digests = {}
        for path in files:
            try:
                str(path).encode()
                with path.open("rb") as file:
                    digests[path] = hashlib.file_digest(file, "sha256").digest()
                    self._sizes[str(path)] = file.tell()
            except UnicodeEncodeError:
                self._record(_failure(path, "its name is not valid Unicode. Rename the file"))
            except OSError as error:
                problem = f"cannot be read ({error.strerror}). Check it and its permissions"
                self._record(_failure(path, problem))
        for stored in self._store.rows("current_files", paths=list(map(str, digests))):
            if digests[Path(stored.path)] == stored.file_digest and not self._options.replace:
                del digests[Path(stored.path)], self._sizes[stored.path]
                self._record(Outcome(stored.path, "unchanged", stored.id))
        self._total = sum(self._sizes.values())
        self._show_progress()
        return digests

    def _arrivals(self, reader: DocumentReader, digests: dict[Path, bytes]) -> Iterator[Arrival]:
        try:
            for reading in reader.read(digests):
                if reading.error:
                    self._record(_failure(reading.path, reading.error))
                    continue
                yield Arrival(
                    self._store,
                    reading,
                    digests[reading.path],
                    label=self._options.label,
                    replace=self._options.replace,
                    report=self._record,
                )
        except OSError as error:
            raise CompdbError(
                f"The text cannot be kept in a temporary file: {error.strerror}. Free some space, "
                "or set TMPDIR, and run the command again."
            ) from error

    def _record(self, outcome: Outcome) -> None:
        self._report.outcomes.append(outcome)
        self._done += self._sizes.get(outcome.path, 0)
        self._show_progress()

    def _show_progress(self) -> None:
        if self._progress and self._total:
            self._progress(self._done, self._total)
