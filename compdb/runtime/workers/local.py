"""Worker processes on this machine."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from multiprocessing import resource_tracker
from queue import PriorityQueue
from typing import Any

from compdb.runtime.workers.base import Result, Workers, workers_died

_ATTEMPTS = 3
# loky would take a tagger that is loaded after the first task for a leak, and start afresh.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}


class LocalWorkers(Workers):
    """A thread tends each process. In a shared pool, one death would cost all running tasks."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs = jobs
        self._tasks: PriorityQueue[tuple[int, int, Any, Any]] = PriorityQueue()
        self._order = count()
        self._threads: list[threading.Thread] = []
        self._processes: dict[int, Any] = {}  # by their threads
        self._lock, self._is_closed = threading.Lock(), False

    @cached_property
    def width(self) -> int:  # type: ignore[override]
        from loky import cpu_count

        return self._jobs or cpu_count()

    def submit(
        self, task: Callable[..., Result], /, *arguments: Any, urgent: bool = False
    ) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            if self._is_closed:
                raise CancelledError
            self._tasks.put((-urgent, next(self._order), future, partial(task, *arguments)))
            if len(self._threads) < min(self.width, self._tasks.unfinished_tasks):
                self._threads.append(threading.Thread(target=self._tend, daemon=True))
                self._threads[-1].start()
        return future

    def _tend(self) -> None:
        _hold_back_ctrl_c()
        while self._do(*self._tasks.get()[2:]):
            pass

    def _do(self, future: Future[Any] | None, task: Callable[[], Any]) -> bool:
        if future is None:
            return False
        if not future.set_running_or_notify_cancel():
            self._tasks.task_done()
            return True
        try:
            answer = partial(future.set_result, self._run(task))
        except BaseException as error:
            answer = partial(future.set_exception, error)
        self._tasks.task_done()
        answer()
        return True

    def _run(self, task: Callable[[], Result]) -> Result:
        from loky import ProcessPoolExecutor

        me = threading.get_ident()
        for _ in range(_ATTEMPTS):
            try:
                with self._lock:
                    if self._is_closed:
                        raise CancelledError
                    if me not in self._processes:
                        self._processes[me] = ProcessPoolExecutor(
                            1,
                            initializer=_serve,
                            initargs=(os.getpid(),),
                            env=_ENVIRONMENT,
                        )
                    running = self._processes[me].submit(task)
                return running.result()
            except BrokenExecutor:
                with self._lock:
                    self._processes.pop(me, None)
        raise workers_died()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            processes = list(self._processes.values())
        for process in processes:
            process.shutdown(kill_workers=True)
        for _thread in self._threads:
            self._tasks.put((1, next(self._order), None, None))
        for thread in self._threads:
            thread.join()


def _hold_back_ctrl_c() -> None:
    """Also from the processes that this thread starts, which take a while to reach `_serve`."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # its start would let the signal through again
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _serve(parent: int) -> None:
    import psutil

    def leave_with_parent() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(1)
        os._exit(1)

    gc.set_threshold(100_000)  # millions of objects, and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=leave_with_parent, daemon=True).start()
    # Everything waits for the main process and the database, so they go first.
    with suppress(psutil.Error):
        me = psutil.Process()
        me.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or min(me.nice() + 10, 19))
