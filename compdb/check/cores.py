"""Shares a check's tasks between this process and a worker for each further core.

A worker must load the glossary and fill its caches, which this process has done already.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property
from typing import TypeVar

from compdb.runtime.workers import HERE, Workers, start_workers

_Item = TypeVar("_Item")
_Tool = TypeVar("_Tool")
_Result = TypeVar("_Result")

_TASKS_FOR_EACH_WORKER = 2  # so that it never waits for the next
_MOST_WAITING = 16  # results of this process, for an earlier one of a worker
_SWITCH_SECONDS = 0.0005


class Cores(ExitStack):
    """Use it in a `with`. No worker starts before its first task."""

    def map(
        self,
        task: Callable[[_Tool, _Item], _Result],
        items: Iterable[_Item],
        here: Callable[[_Item], _Tool],
        there: Callable[[_Item], _Tool] | None,
    ) -> Iterator[_Result]:
        """The results in order. `here` gives a task's first argument in this process, and `there`
        gives it for a worker. Without `there`, no worker is used."""

        def result(item: _Item, future: Future[_Result]) -> _Result:
            return task(here(item), item) if _is_late(future) else future.result()

        pending: deque[tuple[_Item, Future[_Result]]] = deque()
        for item in items:
            workers = self._workers if there else HERE
            most = 0 if workers is HERE else _TASKS_FOR_EACH_WORKER * workers.width
            if there and sum(not future.done() for _, future in pending) < most:
                pending.append((item, workers.submit(task, there(item), item)))
            else:
                pending.append((item, HERE.submit(task, here(item), item)))
            while pending and (pending[0][1].done() or len(pending) > most + _MOST_WAITING):
                yield result(*pending.popleft())
        # From the back, since the workers go on from the front.
        yield from reversed([result(*each) for each in reversed(pending)])

    @cached_property
    def _workers(self) -> Workers:
        from compdb.runtime.workers.local import LocalWorkers

        others = start_workers().width - 1
        return self.enter_context(LocalWorkers(others)) if others else HERE

    def __enter__(self) -> "Cores":
        # Threads serve the pipes of the reader and the workers, and must not wait for this one.
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        return self


def _is_late(future: Future[_Result]) -> bool:
    """A worker may be starting, or short of a core. Doing its task here is never much slower."""
    return future.cancel() or not future.done()
