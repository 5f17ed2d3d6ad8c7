"""The methods of `Corpus` that change and list the stored text."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from compdb.corpus.connected import PathLike, several
from compdb.corpus.scores import Scores
from compdb.database.browsing import Record
from compdb.database.selection import Doc, documents_named
from compdb.errors import ServerError, UsageError
from compdb.notices import log

if TYPE_CHECKING:
    from compdb.ingest.reports import IngestReport, Outcome, Progress
    from compdb.score.job import RescoreReport

_REFRESH_SECONDS = 2
_RETRY_SECONDS = 2


class Documents(Scores):
    """Adding, listing and removing the stored text."""

    def ingest(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        language: str | None = None,
        label: str | None = None,
        relabel: bool | None = None,
        replace: bool = False,
        replaces: PathLike | int | Iterable[PathLike | int] = (),
        translations: Mapping[str, PathLike] | Iterable[str] = (),
        prune: bool = False,
        dry_run: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        confirm: Callable[[list[Outcome]], None] | None = None,
    ) -> IngestReport:
        """Add files and folders. A file that cannot be read is in the report's `failed`.

        `label` goes to new and changed files, and to those that `paths` names one by one. With
        `relabel` true it goes to all unchanged files, and with false to none of them.

        `replaces` names the documents of which these are the next version. `translations` gives a
        file or mirrored folder for each language, as `{"de": path}` or `["de=path"]`. `prune` also
        removes what has left the folders named. Before anything changes, `confirm` is given the
        documents that `prune` would remove, or `replaces` if they are most; it raises to refuse.
        `progress` is told the words done, and an estimate of all.
        """
        from compdb.ingest import job
        from compdb.ingest.language import language_after
        from compdb.ingest.request import Request

        store = self._if_it_exists() if dry_run or prune or replaces or translations else None
        if isinstance(translations, Mapping):
            translations = [f"{tag}={path}" for tag, path in translations.items()]
        request = Request.of(
            list(map(str, several(paths))),
            list(map(str, several(translations))),
            language_after(store, language),
            label=label or None,
            relabel=relabel,
            replace=replace,
            replaces=several(replaces),
            prune=prune,
            jobs=jobs,
            scheduler=scheduler,
        )
        if replaces:
            store = self.store()
        is_empty_job = label and not request.found.problems
        if not (request.found.files or is_empty_job or (store and prune)):
            return job.nothing_read(request.found, dry_run=dry_run)
        if dry_run:
            return job.preview(store, request) if store else job.preview_new_corpus(request)
        may_leave = job.ask_first(store, request, confirm) if store and confirm else None
        return job.ingest(self._for_writing(language=language), request, progress, may_leave)

    def remove(
        self, docs: PathLike | int | Iterable[PathLike | int] = (), *, purge: bool = False
    ) -> list[Record]:
        """Take documents out, all or none. Each is a path, a folder, a label or an id.

        `purge` erases them for good, with their earlier versions, and rescores. With no document
        named, it erases all that removals and replacements have kept.
        """
        from compdb.ingest.documents import removing

        store = self._for_writing(create=False)
        if not purge:
            return removing.remove(store, several(docs))
        removed = removing.purge(store, several(docs))
        self.rescore()
        removing.erase_traces(store)
        return removed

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
        from compdb.text.reading.discovery import real_path

        root, stop = real_path(folder), stop or threading.Event()
        if not root.is_dir():
            raise UsageError(f"{folder} is not a folder. Create it, or check the path.")
        self._for_writing(language=language)
        log.info("Watching %s.", root)
        watcher = Watcher(root, stop, rescan_seconds, self._refresh_while_watching)
        for files in watcher.arrivals():
            try:
                ingested = self.ingest(files, label=label, relabel=False, jobs=jobs)
                yield ingested, self.rescore(jobs=jobs)
            except ServerError as error:
                log.warning("%s Trying again in %d seconds.", error, _RETRY_SECONDS)
                watcher.retry(files)
                stop.wait(_RETRY_SECONDS)

    def _refresh_while_watching(self) -> None:
        with suppress(ServerError):  # the next file's ingest says that the server is down
            self.refresh_followed(every=_REFRESH_SECONDS)

    def rebuild(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> RescoreReport:
        """Analyse the stored text again with the installed analyser, and rescore."""
        from compdb.ingest.documents.rebuilding import rebuild

        rebuild(self._for_writing(create=False), jobs, scheduler, progress)
        return self.rescore(full=True, jobs=jobs, scheduler=scheduler)

    def documents(self, docs: Sequence[Doc] = ()) -> list[Record]:
        """The stored documents."""
        store = self.store()
        ids = [row.id for doc in several(docs) for row in documents_named(store, doc)]
        return store.records("list_documents", ids=ids or None)
