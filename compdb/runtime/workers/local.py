"""Worker processes on this machine."""

import gc
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from queue import PriorityQueue
from typing import Any

from compdb.runtime.workers.base import Result, Workers, workers_died
from compdb.runtime.workers.process import ChildDiedError, ChildProcess

_ATTEMPTS = 3


class LocalWorkers(Workers):
    """Each worker is a child process, with a thread that feeds it tasks from one queue."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs = jobs
        self._tasks: PriorityQueue[tuple[int, int, Any, Any]] = PriorityQueue()
        self._order = count()
        self._workers: dict[threading.Thread, ChildProcess] = {}
        self._lock, self._is_closed = threading.Lock(), False

    @cached_property
    def width(self) -> int:  # type: ignore[override]
        from loky import cpu_count  # which knows a container's quota

        return self._jobs or cpu_count()

    def submit(
        self, task: Callable[..., Result], /, *arguments: Any, urgent: bool = False
    ) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            if self._is_closed:
                raise CancelledError
            self._tasks.put((-urgent, next(self._order), future, partial(task, *arguments)))
            if len(self._workers) < min(self.width, self._tasks.unfinished_tasks):
                child = ChildProcess(_become_worker)
                thread = threading.Thread(target=self._feed, args=(child,), daemon=True)
                self._workers[thread] = child
                thread.start()
        return future

    def _feed(self, child: ChildProcess) -> None:
        while self._do(child, *self._tasks.get()[2:]):
            pass
        child.close()

    def _do(self, child: ChildProcess, future: Future[Any] | None, task: Callable[[], Any]) -> bool:
        if future is None:
            return False
        if not future.set_running_or_notify_cancel():
            self._tasks.task_done()
            return True
        try:
            answer = partial(future.set_result, _run(child, task))
        except BaseException as error:
            answer = partial(future.set_exception, error)
        self._tasks.task_done()
        answer()
        return True

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
        for child in self._workers.values():
            child.stop()
            self._tasks.put((1, next(self._order), None, None))
        for thread in self._workers:
            thread.join()


def _run(child: ChildProcess, task: Callable[[], Result]) -> Result:
    for _ in range(_ATTEMPTS):
        with suppress(ChildDiedError):
            return child.call(task)
    raise workers_died()


def _become_worker() -> None:
    import psutil

    gc.set_threshold(100_000)  # millions of objects, and no cycles
    # Everything waits for the main process and the database, so they go first.
    with suppress(psutil.Error):
        me = psutil.Process()
        me.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or min(me.nice() + 10, 19))
