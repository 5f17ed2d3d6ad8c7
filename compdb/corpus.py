"""The Python API. Each method imports what it needs, so that light commands start quickly."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from compdb.errors import NotFoundError, ServerError, UsageError
from compdb.notices import log
from compdb.server import locate
from compdb.store import browsing
from compdb.store.browsing import Record
from compdb.store.connection import Store
from compdb.store.selection import (
    Doc,
    Order,
    Selection,
    documents_named,
    select_candidates,
)
from compdb.store.settings import setting_name, setting_value

if TYPE_CHECKING:
    from compdb.dictionary.exporting import ExportReport
    from compdb.dictionary.importing import ImportReport
    from compdb.ingest.job import Progress
    from compdb.ingest.reports import IngestReport, Outcome
    from compdb.model.ranking import Reason
    from compdb.rescoring.evaluating import Measure
    from compdb.rescoring.explaining import LikelihoodShares
    from compdb.rescoring.job import RescoreReport
    from compdb.rescoring.verifying import Verification

PathLike = str | Path
_RETRY_SECONDS = 2


@dataclass(frozen=True)
class Explanation:
    candidate: Record  # as `compdb.lookup` gives it
    relatives: list[Record]  # variants, acronyms and long forms
    reasons: list[Reason]  # they add up to the log-odds of `probability`
    likelihood: LikelihoodShares | None


def _several(items: PathLike | Iterable[PathLike | int] | int) -> list[Doc]:
    listed = [items] if isinstance(items, str | Path | int) else items
    return [item if isinstance(item, int) else str(item) for item in listed]


class Corpus:
    """One corpus, for one thread. It connects on first use; the first write creates it.

    `url` and `name` default to COMPDB_URL and COMPDB_CORPUS. Expected failures raise `CompdbError`.
    """

    def __init__(self, url: str | None = None, name: str | None = None) -> None:
        self.address = locate(url, name)
        self._store: Store | None = None
        self._is_announced = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._store:
            self._store.close()

    def store(self, *, create: bool = False) -> Store:
        """The connection, opened again if it was lost. Not part of the stable API."""
        if self._store is None or self._store.connection.closed:
            self._store = Store(self.address, create=create)
        return self._store

    def _for_writing(self, *, create: bool = True, language: str | None = None) -> Store:
        from compdb.analysis.pipelines import pipeline_for

        if language:
            pipeline_for(language)  # a mistyped language must not leave an empty corpus behind
        store = self.store(create=create)
        if not self._is_announced:
            log.info("Writing to %s.", self.address.describe())
            self._is_announced = True
        if language:
            from compdb.ingest.language import choose_language

            choose_language(store, language)
        return store

    def _if_it_exists(self) -> Store | None:
        try:
            return self.store()
        except NotFoundError:
            return None

    def _for_scores(self) -> Store:
        store = self.store()
        browsing.require_scores(store)
        browsing.warn_if_stale(store)
        return store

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

        named = list(map(str, _several(paths)))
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
        return find_prunable(store, _several(folders), report) if store else []

    def prune(self, report: IngestReport, leaving: list[Outcome]) -> None:
        """Remove what `prunable` gave, and add it to the report."""
        from compdb.ingest.removing import prune

        if leaving and not report.dry_run:
            prune(self._for_writing(), leaving)
        report.outcomes += leaving

    def remove(self, docs: PathLike | int | Iterable[PathLike | int]) -> list[Record]:
        """Take documents out, all or none. Each is a path, a folder, a label or an id."""
        from compdb.ingest.removing import remove

        return remove(self._for_writing(create=False), _several(docs))

    def rescore(self, *, full: bool = False) -> RescoreReport:
        from compdb.rescoring.job import rescore

        return rescore(self._for_writing(create=False), full=full)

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

    def verify(self) -> Verification:
        from compdb.rescoring.verifying import verify

        return verify(self.store())

    def status(self) -> Record:
        return self.store().records("status")[0]

    def config(self, name: str | None = None, value: str | float | None = None) -> Record:
        """All settings, or one; with a value, change it first."""
        name = name and setting_name(name)
        if name and value is not None:
            number = setting_value(name, value)
            self._for_writing().run("change_setting", name=name, value=number)
        settings = asdict(self.store().settings())
        return {name: settings[name]} if name else settings

    def documents(self, docs: Sequence[Doc] = ()) -> list[Record]:
        store = self.store()
        ids = [row.id for doc in _several(docs) for row in documents_named(store, doc)]
        return store.records("list_documents", ids=ids or None)

    def top(
        self,
        n: int | None = 50,
        *,
        by: Order = "probability",
        words: int | Sequence[int] | None = None,
        within: PathLike | Iterable[PathLike | int] = (),
        since: date | None = None,
    ) -> list[Record]:
        """The best undecided candidates, with one row for all variants of each."""
        lengths = [words] if isinstance(words, int) else words
        selection = Selection(n, by, lengths, _several(within), since)
        return select_candidates(self._for_scores(), selection)

    def lookup(self, term: str) -> Record | None:
        return browsing.lookup(self.store(), term)

    def contexts(self, term: str, n: int | None = 20) -> list[Record]:
        """The sentences of a term and its variants: `path, before, match, after`."""
        store = self.store()
        return browsing.sentences_with(store, browsing.require_term(store, term), n)

    def explain(self, term: str) -> Explanation:
        from compdb.rescoring.explaining import likelihood_shares, ranking_reasons

        store = self.store()
        with store.transaction(snapshot=True):
            candidate = browsing.require_term(store, term)
            browsing.warn_if_stale(store)
            id_ = candidate["id"]
            return Explanation(
                candidate,
                store.records("relatives", id=id_),
                ranking_reasons(store, [id_]).get(id_, []),
                likelihood_shares(store, id_),
            )

    def evaluate(self, gold: PathLike) -> list[Measure]:
        from compdb.rescoring.evaluating import evaluate
        from compdb.termfiles import read_terms

        store = self._for_scores()
        return evaluate(store, read_terms(Path(gold), store.language))

    def decide(
        self,
        terms: str | Iterable[str],
        status: str,
        *,
        by: str | None = None,
        note: str | None = None,
    ) -> list[Record]:
        """Mark terms `accepted`, `rejected` or `deferred`. Gives their dictionary entries."""
        from compdb.dictionary.deciding import decide

        if status not in ("accepted", "rejected", "deferred"):
            raise UsageError(
                f"Unknown status '{status}'. Choose from: accepted, rejected, deferred."
            )
        return decide(self._for_writing(), list(map(str, _several(terms))), status, by, note)

    def accept(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        return self.decide(terms, "accepted", by=by, note=note)

    def reject(self, *terms: str, by: str | None = None, note: str | None = None) -> list[Record]:
        return self.decide(terms, "rejected", by=by, note=note)

    def undo(self, *terms: str, by: str | None = None) -> list[Record]:
        from compdb.dictionary.deciding import undo

        return undo(self._for_writing(create=False), terms, by)

    def set_translation(
        self,
        term: str,
        language: str,
        translation: str,
        usage: str | None = "preferred",
        *,
        by: str | None = None,
    ) -> list[Record]:
        """Add a translation or change its usage; with `usage` None, delete it."""
        from compdb.dictionary.deciding import set_translation

        return set_translation(self._for_writing(), term, language, translation, usage, by)

    def import_dictionary(
        self,
        path: PathLike,
        *,
        language: str | None = None,
        source: str | None = None,
        sync: bool = False,
        overwrite: bool = False,
        dry_run: bool = False,
        column: str | None = None,
        to: str | None = None,
        by: str | None = None,
    ) -> ImportReport:
        """`to` is the language of translations that the file does not label."""
        from compdb.dictionary.importing import import_dictionary, preview_new_corpus

        # Neither a dry run nor a mistyped path should leave a new corpus behind.
        is_real = not dry_run and Path(path).exists()
        store = self._for_writing(language=language) if is_real else self._if_it_exists()
        if store is None:
            return preview_new_corpus(Path(path), language or "en", column=column, to=to)
        return import_dictionary(
            store,
            Path(path),
            source=source,
            sync=sync,
            overwrite=overwrite,
            dry_run=dry_run,
            column=column,
            to=to,
            by=by,
        )

    def export(
        self,
        path: PathLike,
        *,
        accepted: bool = False,
        n: int | None = None,
        by: Order = "probability",
        words: int | Sequence[int] | None = None,
        within: PathLike | Iterable[PathLike | int] = (),
        since: date | None = None,
        proposed: bool = True,
        to: str | None = None,
        format: str | None = None,
        force: bool = False,
    ) -> ExportReport:
        """Write the proposed candidates, or with `accepted` the dictionary."""
        from compdb.dictionary.exporting import export

        store = self.store() if accepted else self._for_scores()
        lengths = [words] if isinstance(words, int) else words
        selection = Selection(n, by, lengths, _several(within), since, proposed=proposed)
        return export(
            store,
            Path(path),
            selection=selection,
            accepted=accepted,
            to=to,
            format=format,
            force=force,
        )

    def sql(self, query: str, parameters: Any = None) -> list[Record]:
        """Run a query, with psycopg's `%s` parameters. The schema name `compdb` may be left out."""
        return browsing.run_query(self.store(), query, parameters)
