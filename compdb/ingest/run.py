"""One pass of an ingest over its files, which stores them or only says what it would do."""

from collections.abc import Iterator
from typing import Any

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.ingest.arrivals import Arrival, Intake
from compdb.ingest.counting.pipeline import count_texts
from compdb.ingest.documents.editing import Edit, Names
from compdb.ingest.hints import Hints
from compdb.ingest.naming import names_for
from compdb.ingest.placing import Placement, Placing
from compdb.ingest.progress import Headway
from compdb.ingest.pruning import Pruning
from compdb.ingest.reading.fetching import Fetcher, Prepared
from compdb.ingest.reports import IngestReport, Outcome, Progress, count_actions
from compdb.ingest.request import Request
from compdb.ingest.sources import Source, failure, survey
from compdb.ingest.succession import Succession
from compdb.notices import log
from compdb.runtime.workers import Workers, start_workers


class Run:
    """Making one hashes the files and looks them up, and writes nothing."""

    def __init__(
        self, store: Store, request: Request, report: IngestReport, progress: Progress | None
    ) -> None:
        self._store, self._request, self._report = store, request, report
        surveyed = list(survey(request.found, request.label))
        self._report.outcomes += [item for item in surveyed if isinstance(item, Outcome)]
        sources = [item for item in surveyed if isinstance(item, Source)]
        self._placing = placing = Placing(store, sources, request.roots)
        self._succession = Succession(store, request.replaces, placing)
        placing.settle(replace=request.replace)
        self._pruning = Pruning(store, request.roots if request.prune else [], placing)
        self._edit = Edit(store, "ingest", list(map(str, request.roots)))
        self._hints = Hints(store, request.roots)

        self._known: list[Placement] = []
        self._to_read: dict[str, Placement] = {}
        for placement in placing.placements:
            if self._is_known(placement):
                self._known.append(placement)
            else:
                self._to_read[placement.source.path] = placement
        self._sizes = {path: placement.source.size for path, placement in self._to_read.items()}
        self._headway = Headway(self._sizes, progress)

    def _is_known(self, placement: Placement) -> bool:
        """Whether it is stored as it is, if perhaps under another path."""
        stored, source = placement.certain, placement.source
        if not stored or not source.is_stored_as(stored) or self._request.replace:
            return False
        if placement.present and placement.present is not stored:
            return False
        return placement.is_successor or not self._request.replaces

    def add(self, may_leave: set[int] | None) -> None:
        store, edit, request, report = self._store, self._edit, self._request, self._report
        if self._known and self._to_read and edit.follows_interruption():
            stored, total = len(self._known), len(self._known) + len(self._to_read)
            log.info(f"Resuming an unfinished ingest: {stored:,} of {total:,} files are stored.")
        with store.transaction():
            self._place_known()
        self._report_known()
        with (
            Fetcher(request, store.language) as fetcher,
            start_workers(request.jobs, request.scheduler) as workers,
        ):
            texts = map(_planned, self._arrivals(fetcher, workers))
            report.sentences_tagged = count_texts(store, texts, workers, edit.settle)
        leaving = [
            item for item in self._leaving() if may_leave is None or item.document in may_leave
        ]
        report.outcomes += leaving
        with store.transaction():
            self._remove([outcome.document for outcome in leaving if outcome.document])
            done = [outcome for outcome in report.outcomes if outcome.action != "unchanged"]
            edit.finish(count_actions(done) or "new label")
        report.operation = edit.operation
        report.notes += self._hints.give(gone={outcome.document for outcome in leaving})

    def preview(self) -> None:
        self._report_known()
        request = self._request
        with Fetcher(request, request.language) as fetcher, start_workers(request.jobs) as workers:
            for arrival in self._arrivals(fetcher, workers):
                self._report.outcomes.append(arrival.outcome)
        self._report.outcomes += self._leaving()

    def _place_known(self) -> None:
        named = [
            (placement, names_for(placement, [placement.certain])) for placement in self._known
        ]
        changed = [
            (placement, names)
            for placement, names in named
            if (placement.certain.path, placement.certain.labels)
            != (placement.source.path, names.labels)
        ]
        self._edit.remember([names.id for _, names in changed])
        self._edit.rename(names for each, names in named if names != Names.of(each.certain))
        for placement, names in named:
            if placement.present is not placement.certain:
                self._store.run("place_document", path=placement.source.path, **names._asdict())

    def _report_known(self) -> None:
        for placement in self._known:
            outcome = Outcome(placement.source.path, "unchanged", placement.certain.id)
            if placement.certain.path != outcome.path:
                outcome.action, outcome.previous_path = "moved", placement.certain.path
            self._report.outcomes.append(outcome)

    def _arrivals(self, fetcher: Fetcher, workers: Workers) -> Iterator[Arrival]:
        headway, record = self._headway, self._report.outcomes.append
        intake = Intake(self._edit, self._placing, self._succession, self._hints, headway, record)
        headway.advance(0)
        try:
            for prepared, is_stored in self._fetched(fetcher, workers):
                placement = self._to_read[prepared.path]
                headway.read(prepared.path, prepared.summary.words)
                if prepared.summary.error:
                    record(_unreadable(placement, prepared.summary.error))
                    headway.advance(0)
                else:
                    yield Arrival(intake, placement, prepared, is_stored)
        except OSError as error:
            raise CompdbError(
                f"The text cannot be kept in a temporary file: {error.strerror}. Free some space, "
                "or set TMPDIR, and run the command again."
            ) from error

    def _fetched(self, fetcher: Fetcher, workers: Workers) -> Iterator[tuple[Prepared, bool]]:
        """Each file, and whether its text was stored already."""
        for some in fetcher.fetch(self._sizes, workers):
            digests = [prepared.summary.digest for prepared in some]
            yield from zip(
                some, self._store.value("are_texts_stored", digests=digests), strict=True
            )

    def _leaving(self) -> list[Outcome]:
        unmatched: list[Any] = self._succession.unmatched
        if unmatched and self._report.failed:
            self._report.notes.append(
                f"Replaced documents with no successor: {len(unmatched):,}. They stay, because a "
                "file that failed may be one. Run the command again once all can be read."
            )
            unmatched = []
        pruned = self._pruning.leaving(self._report.outcomes)
        leaving = {stored.id: Outcome(stored.path, "pruned", stored.id) for stored in pruned}
        leaving |= {stored.id: Outcome(stored.path, "removed", stored.id) for stored in unmatched}
        return list(leaving.values())

    def _remove(self, ids: list[int]) -> None:
        if ids:
            self._store.run("use_indexes_only")
            heirs = self._store.rows("pass_labels_on", ids=ids)
            self._edit.remember([heir.id for heir in heirs])
            self._edit.rename(map(Names.of, heirs))
            self._edit.delete(ids)
            self._edit.settle()


def _planned(arrival: Arrival) -> Arrival:
    arrival.plan_revision()
    return arrival


def _unreadable(placement: Placement, error: str) -> Outcome:
    stored, source = placement.certain, placement.source
    if stored and stored.file_digest == source.digest and not source.translations:
        error += ". What an earlier release read of it counts until you remove it"
    return failure(source.path, error)
