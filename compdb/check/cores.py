"""Shares a check's tasks between this process and a worker for each further core.

A worker must load its word lists and fill its caches, which this process has done already.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property
from typing import Self, TypeVar

from compdb.runtime.workers import HERE, Workers, start_workers

_Result = TypeVar("_Result")

_TASKS_FOR_EACH_WORKER = 3  # so that it never waits for the next
_MOST_WAITING = 16  # results of this process, for an earlier one of a worker
_SWITCH_SECONDS = 0.0005


class Cores(ExitStack):
    """Use it in a `with`. No worker starts before its first task."""

    def run(self, tasks: Iterable[Callable[[], _Result]], *, is_large: bool) -> Iterator[_Result]:
        """The results in order. The tasks of a large job must be ones that can be pickled."""
        pending: deque[tuple[Callable[[], _Result], Future[_Result]]] = deque()
        for task in tasks:
            workers = self._workers if is_large else HERE
            most = _TASKS_FOR_EACH_WORKER * workers.width
            are_busy = sum(not future.done() for _, future in pending) >= most
            pending.append((task, (HERE if are_busy else workers).submit(task)))
            while pending and (pending[0][1].done() or len(pending) > most + _MOST_WAITING):
                yield _result(*pending.popleft())
        # From the back, since the workers go on from the front.
        yield from reversed([_result(*each) for each in reversed(pending)])

    @cached_property
    def _workers(self) -> Workers:
        from compdb.runtime.workers.local import LocalWorkers

        others = start_workers().width - 1
        return self.enter_context(LocalWorkers(others)) if others else HERE

    def __enter__(self) -> Self:
        # Threads serve the pipes of the reader and the workers, and must not wait for this one.
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        return self


def call_all(tasks: Iterable[Callable[[], _Result]]) -> list[_Result]:
    return [task() for task in tasks]


def _result(task: Callable[[], _Result], future: Future[_Result]) -> _Result:
    """A worker may be starting, or short of a core. Doing its task here is never much slower."""
    return task() if future.cancel() or not future.done() else future.result()
