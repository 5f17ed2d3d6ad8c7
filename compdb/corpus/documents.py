"""The methods of `Corpus` that change and list the stored text."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from compdb.corpus.connected import PathLike, several
from compdb.corpus.scores import Scores
from compdb.errors import ServerError, UsageError
from compdb.notices import log
from compdb.store.browsing import Record
from compdb.store.selection import (
    Doc,
    documents_named,
)

if TYPE_CHECKING:
    from compdb.ingest.job import Progress
    from compdb.ingest.reports import IngestReport, Outcome
    from compdb.rescoring.job import RescoreReport

_RETRY_SECONDS = 2


class Documents(Scores):
    def ingest(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        language: str | None = None,
        label: str | None = None,
        replace: bool = False,
        prune: bool = False,
        dry_run: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Add files and folders. A file that cannot be read is in the report's `failed`.

        `prune` also removes what has left the folders named.
        """
        from compdb.ingest import job
        from compdb.ingest.language import needs_change
        from compdb.reading import find_documents

        named = list(map(str, several(paths)))
        found = find_documents(named)
        options = job.Options(label or None, replace, dry_run, jobs, scheduler)
        if not found.files:
            report = job.nothing_to_add(found, options)
        elif not dry_run:
            report = job.ingest(self._for_writing(language=language), found, options, progress)
        elif store := self._if_it_exists():
            if language:
                needs_change(store, language)
            report = job.ingest(store, found, options, progress)
        else:
            report = job.preview_new_corpus(found, language or "en")
        if prune:
            self.prune(report, self.prunable(named, report))
        return report

    def prunable(self, folders: Iterable[PathLike], report: IngestReport) -> list[Outcome]:
        """The stored documents that these folders no longer hold, given their ingest's report."""
        from compdb.ingest.removing import find_prunable

        store = self._if_it_exists()
        return find_prunable(store, several(folders), report) if store else []

    def prune(self, report: IngestReport, leaving: list[Outcome]) -> None:
        """Remove what `prunable` gave, and add it to the report."""
        from compdb.ingest.removing import prune

        if leaving and not report.dry_run:
            prune(self._for_writing(), leaving)
        report.outcomes += leaving

    def remove(self, docs: PathLike | int | Iterable[PathLike | int]) -> list[Record]:
        """Take documents out, all or none. Each is a path, a folder, a label or an id."""
        from compdb.ingest.removing import remove

        return remove(self._for_writing(create=False), several(docs))

    def watch(
        self,
        folder: PathLike,
        *,
        language: str | None = None,
        label: str | None = None,
        jobs: int | None = None,
        stop: threading.Event | None = None,
        rescan_seconds: float = 60,
    ) -> Iterator[tuple[IngestReport, RescoreReport]]:
        """Ingest and rescore whatever arrives in a folder, until `stop` is set."""
        from compdb.ingest.watching import Watcher
        from compdb.reading.discovery import real_path

        root, stop = real_path(folder), stop or threading.Event()
        if not root.is_dir():
            raise UsageError(f"{folder} is not a folder. Create it, or check the path.")
        self._for_writing(language=language)
        log.info("Watching %s.", root)
        watcher = Watcher(root, stop, rescan_seconds)
        for files in watcher.arrivals():
            try:
                yield self.ingest(files, label=label, jobs=jobs), self.rescore()
            except ServerError as error:
                log.warning("%s Trying again in %d seconds.", error, _RETRY_SECONDS)
                watcher.retry(files)
                stop.wait(_RETRY_SECONDS)

    def rebuild(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> RescoreReport:
        """Analyse the stored text again with the installed analyser, and rescore."""
        from compdb.ingest.rebuilding import rebuild

        rebuild(self._for_writing(create=False), jobs, scheduler, progress)
        return self.rescore(full=True)

    def documents(self, docs: Sequence[Doc] = ()) -> list[Record]:
        store = self.store()
        ids = [row.id for doc in several(docs) for row in documents_named(store, doc)]
        return store.records("list_documents", ids=ids or None)
