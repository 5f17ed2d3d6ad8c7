"""The two ways in which a round's counts and sentences reach their tables."""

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
from compdb.ingest.counting.count_rows import Merged, Stamp, Summary, merge_pieces
from compdb.ingest.counting.merging import take_counts
from compdb.ingest.counting.tasks import Counted, Piece
from compdb.runtime.workers import HERE, Workers
from compdb.runtime.workers.base import Result

_MOST_LANES = 32
_PATIENCE_SECONDS = 0.5
_SHARE_WORTH_A_VACUUM = 0.1  # of the rows. A vacuum reads the whole index, however few are dead.


class OneLane(ExitStack):
    """Writes in the caller's transaction."""

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__()
        self._store, self._workers = store, workers

    def merge(
        self, batches: Sequence[Counted], texts: list[int], stamp: Stamp
    ) -> Callable[[], list[Summary]]:
        """Starts the work, and gives what waits for its end. `texts` is as for `summed`."""
        sums = [self._add_up(self._store, each, texts, stamp) for each in _by_range(batches)]
        for batch in batches:
            self._store.copy("copy_sentences", batch.sentences)
        return lambda: [_put_back(self._store, merged) for merged in sums]

    def tidy(self) -> None:
        """Call this after each commit."""

    def _add_up(
        self,
        store: Store,
        pieces: Sequence[Piece],
        texts: list[int],
        stamp: Stamp,
        hidden_wave: int | None = None,
    ) -> Future[Merged]:
        ids = np.sort(np.concatenate([piece.ids for piece in pieces]))
        taken = take_counts(store, ids[np.diff(ids, prepend=-1) > 0], hidden_wave)
        deltas = [piece.delta for piece in pieces]
        return self._workers.submit(merge_pieces, deltas, texts, taken, stamp, urgent=True)


class Lanes(OneLane):
    """Writes the ranges of ids side by side, each through a connection and a commit of its own.

    Readers see none of it until the caller's transaction publishes the wave (see the view
    `ngrams`). If that never happens, the next `Store.writing` takes it all back.
    """

    def __init__(self, store: Store, workers: Workers, sides: list[Store]) -> None:
        super().__init__(store, workers)
        self._sides = sides
        self._idle: SimpleQueue[Store] = SimpleQueue()
        for side in sides:
            self._idle.put(side)
        self._threads = ThreadPoolExecutor(len(sides))
        self._tidying: Future[None] | None = None
        self._given_up: Future[Any] = Future()
        self._dead_rows = 0

    def __enter__(self) -> Self:
        with ExitStack() as opening:
            opening.push(self._end)
            self._store.run("open_waves")
            self.enter_context(opening.pop_all())
        return self

    def merge(
        self, batches: Sequence[Counted], texts: list[int], stamp: Stamp
    ) -> Callable[[], list[Summary]]:
        start = self._threads.submit
        sums = [start(self._merge_range, each, texts, stamp) for each in _by_range(batches)]
        copies = [start(self._add_sentences, batch.sentences, stamp.wave) for batch in batches]

        def finish() -> list[Summary]:
            summaries = [*map(self._result, sums)]
            for copy in copies:
                self._result(copy)
            self._dead_rows += sum(summary.replaced for summary in summaries)
            return summaries

        return finish

    def tidy(self) -> None:
        if self._tidying and not self._tidying.done():
            return
        if self._tidying:
            self._tidying.result()
        rows = sum(total.ngrams for total in self._store.rows("totals"))
        is_due = self._dead_rows > _SHARE_WORTH_A_VACUUM * rows
        self._dead_rows *= not is_due
        self._tidying = self._threads.submit(self._free_space, is_due)

    def _result(self, task: Future[Result]) -> Result:
        while wait([task], _PATIENCE_SECONDS).not_done:
            self._store.run("await_blocked_lanes")
        return task.result()

    def _merge_range(self, pieces: Sequence[Piece], texts: list[int], stamp: Stamp) -> Summary:
        with self._in_wave(stamp.wave) as side:
            summing = self._add_up(side, pieces, texts, stamp, stamp.wave)
            wait([summing, self._given_up], return_when=FIRST_COMPLETED)
            if self._given_up.done():
                raise CancelledError
            return _put_back(side, summing)

    def _add_sentences(self, rows: bytes, wave: int) -> None:
        with self._in_wave(wave) as side:
            side.copy("copy_sentences", rows)

    def _free_space(self, also_of_counts: bool) -> None:
        with self._side() as side:
            side.run("forget_former_counts")
            side.run("vacuum_former_counts")
            if also_of_counts:
                side.run("vacuum_counts")

    @contextmanager
    def _side(self) -> Iterator[Store]:
        side = self._idle.get()
        try:
            side.run("occupy_lane")
            yield side
        finally:
            with suppress(CompdbError):  # a lost connection has released the lock
                side.run("vacate_lane")
            self._idle.put(side)

    @contextmanager
    def _in_wave(self, wave: int) -> Iterator[Store]:
        with self._side() as side, side.transaction():
            if self._given_up.done():
                raise CancelledError
            if not side.run("join_wave", wave=wave):
                raise ConflictError("Another command has taken over. Run this one again to finish.")
            yield side

    def _end(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure:
                self._give_up()
            self._threads.shutdown()
        finally:
            for side in self._sides:
                side.close()
        if not failure:
            self._store.run("close_waves")
            if not self._store.value("are_former_counts_read"):
                self._store.run("shrink_former_counts")

    def _give_up(self) -> None:
        self._given_up.set_result(None)
        self._threads.shutdown(wait=False, cancel_futures=True)
        # A cancel that arrives between two statements is lost, so it is repeated.
        while self._idle.qsize() < len(self._sides):
            for side in self._sides:
                with suppress(psycopg.Error):
                    side.connection.cancel()
            time.sleep(0.05)


def lanes_for(store: Store, workers: Workers) -> OneLane:
    """A lane for each worker and one to tidy, but half the free connections stay for others."""
    sides: list[Store] = []
    if store.is_idle and workers is not HERE:
        wanted = min(workers.width + 1, _MOST_LANES + 1, store.value("spare_connections") // 2)
        with suppress(ServerError):
            while len(sides) < wanted:
                sides.append(Store(store.address))
    return Lanes(store, workers, sides) if sides else OneLane(store, workers)


def _by_range(batches: Sequence[Counted]) -> Iterator[Sequence[Piece]]:
    return zip(*(batch.pieces for batch in batches), strict=True)


def _put_back(store: Store, summing: Future[Merged]) -> Summary:
    rows, summary = summing.result()
    store.copy("copy_counts", rows)
    return summary
