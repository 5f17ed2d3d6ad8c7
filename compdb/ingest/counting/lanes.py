"""Writes a round's counts and sentences through one connection or several, called lanes."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import Any, Self

import numpy as np
import psycopg

from compdb.database.connection import Store
from compdb.errors import CompdbError, ConflictError, ServerError
from compdb.ingest.counting.count_rows import MergedRows, MergeSummary, Stamp, merge_pieces
from compdb.ingest.counting.merging import take_counts
from compdb.ingest.counting.tasks import CountedBatch, RangeDelta
from compdb.runtime.workers import HERE, Workers
from compdb.runtime.workers.base import Result

_MOST_LANES = 32
_DEADLOCK_CHECK_SECONDS = 0.5
_SHARE_WORTH_A_VACUUM = 0.1  # of the rows. A vacuum reads the whole index, however few are dead.


class OneLane(ExitStack):
    """Writes all ranges of ids through the caller's connection, in its transaction."""

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__()
        self._store, self._workers = store, workers

    def merge(
        self, batches: Sequence[CountedBatch], texts: list[int], stamp: Stamp
    ) -> Callable[[], list[MergeSummary]]:
        """Start the merge. Returns a function that waits for it. `texts` is as for `summed`."""
        sums = [self._add_up(self._store, each, texts, stamp) for each in _by_range(batches)]
        for batch in batches:
            self._store.copy("copy_sentences", batch.sentences)
        return lambda: [_put_back(self._store, merged) for merged in sums]

    def clean_up(self) -> None:
        """Free the space of replaced rows. Call this after each commit."""

    def _add_up(
        self,
        store: Store,
        pieces: Sequence[RangeDelta],
        texts: list[int],
        stamp: Stamp,
        hidden_wave: int | None = None,
    ) -> Future[MergedRows]:
        ids = np.sort(np.concatenate([piece.ids for piece in pieces]))
        taken = take_counts(store, ids[np.diff(ids, prepend=-1) > 0], hidden_wave)
        deltas = [piece.delta for piece in pieces]
        return self._workers.submit(merge_pieces, deltas, texts, taken, stamp, urgent=True)


class Lanes(OneLane):
    """Writes the ranges of ids in parallel, each through a connection and a commit of its own.

    Readers see none of it until the caller's transaction publishes the wave (see the view
    `ngrams`). If that never happens, the next `Store.writing` takes it all back.
    """

    def __init__(self, store: Store, workers: Workers, connections: list[Store]) -> None:
        super().__init__(store, workers)
        self._connections = connections
        self._idle: SimpleQueue[Store] = SimpleQueue()
        for lane in connections:
            self._idle.put(lane)
        self._threads = ThreadPoolExecutor(len(connections))
        self._cleaning: Future[None] | None = None
        self._aborted: Future[Any] = Future()
        self._dead_rows = 0

    def __enter__(self) -> Self:
        with ExitStack() as opening:
            opening.push(self._end)
            self._store.run("open_waves")
            self.enter_context(opening.pop_all())
        return self

    def merge(
        self, batches: Sequence[CountedBatch], texts: list[int], stamp: Stamp
    ) -> Callable[[], list[MergeSummary]]:
        start = self._threads.submit
        sums = [start(self._merge_range, each, texts, stamp) for each in _by_range(batches)]
        copies = [start(self._add_sentences, batch.sentences, stamp.wave) for batch in batches]

        def finish() -> list[MergeSummary]:
            summaries = [*map(self._result, sums)]
            for copy in copies:
                self._result(copy)
            self._dead_rows += sum(summary.replaced for summary in summaries)
            return summaries

        return finish

    def clean_up(self) -> None:
        if self._cleaning and not self._cleaning.done():
            return
        if self._cleaning:
            self._cleaning.result()
        rows = sum(total.ngrams for total in self._store.rows("totals"))
        is_due = self._dead_rows > _SHARE_WORTH_A_VACUUM * rows
        self._dead_rows *= not is_due
        self._cleaning = self._threads.submit(self._free_space, is_due)

    def _result(self, task: Future[Result]) -> Result:
        while wait([task], _DEADLOCK_CHECK_SECONDS).not_done:
            self._store.run("await_blocked_lanes")
        return task.result()

    def _merge_range(
        self, pieces: Sequence[RangeDelta], texts: list[int], stamp: Stamp
    ) -> MergeSummary:
        with self._in_wave(stamp.wave) as lane:
            summing = self._add_up(lane, pieces, texts, stamp, stamp.wave)
            wait([summing, self._aborted], return_when=FIRST_COMPLETED)
            if self._aborted.done():
                raise CancelledError
            return _put_back(lane, summing)

    def _add_sentences(self, rows: bytes, wave: int) -> None:
        with self._in_wave(wave) as lane:
            lane.copy("copy_sentences", rows)

    def _free_space(self, also_of_counts: bool) -> None:
        with self._lane() as lane:
            lane.run("forget_former_counts")
            lane.run("vacuum_former_counts")
            if also_of_counts:
                lane.run("vacuum_counts")

    @contextmanager
    def _lane(self) -> Iterator[Store]:
        lane = self._idle.get()
        try:
            lane.run("occupy_lane")
            yield lane
        finally:
            with suppress(CompdbError):  # a lost connection has released the lock
                lane.run("vacate_lane")
            self._idle.put(lane)

    @contextmanager
    def _in_wave(self, wave: int) -> Iterator[Store]:
        with self._lane() as lane, lane.transaction():
            if self._aborted.done():
                raise CancelledError
            if not lane.run("join_wave", wave=wave):
                raise ConflictError("Another command has taken over. Run this one again to finish.")
            yield lane

    def _end(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure:
                self._abort()
            self._threads.shutdown()
        finally:
            for lane in self._connections:
                lane.close()
        if not failure:
            self._store.run("close_waves")
            if not self._store.value("are_former_counts_read"):
                self._store.run("shrink_former_counts")

    def _abort(self) -> None:
        self._aborted.set_result(None)
        self._threads.shutdown(wait=False, cancel_futures=True)
        # A cancel that arrives between two statements is lost, so it is repeated.
        while self._idle.qsize() < len(self._connections):
            for lane in self._connections:
                with suppress(psycopg.Error):
                    lane.connection.cancel()
            time.sleep(0.05)


def lanes_for(store: Store, workers: Workers) -> OneLane:
    """A lane for each worker and one to clean up, but half the free connections stay for others."""
    connections: list[Store] = []
    if store.is_idle and workers is not HERE:
        wanted = min(workers.width + 1, _MOST_LANES + 1, store.value("spare_connections") // 2)
        with suppress(ServerError):
            while len(connections) < wanted:
                connections.append(Store(store.address))
    return Lanes(store, workers, connections) if connections else OneLane(store, workers)


def _by_range(batches: Sequence[CountedBatch]) -> Iterator[Sequence[RangeDelta]]:
    return zip(*(batch.pieces for batch in batches), strict=True)


def _put_back(store: Store, summing: Future[MergedRows]) -> MergeSummary:
    rows, summary = summing.result()
    store.copy("copy_counts", rows)
    return summary
