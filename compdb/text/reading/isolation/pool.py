"""A few reading processes, each started when first needed and kept for the next file."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

from compdb.text.reading.isolation.process import ReadingProcess

_Result = TypeVar("_Result")


class ProcessPool:
    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="compdb-reading")
        self._processes: dict[int, ReadingProcess] = {}  # by the thread that talks to it
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, job: Callable[[ReadingProcess], _Result]) -> Future[_Result]:
        return self._threads.submit(lambda: job(self._own_process()))

    def _own_process(self) -> ReadingProcess:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise CancelledError
            if thread in self._processes and not self._processes[thread].alive:
                self._processes.pop(thread).close()
            if thread not in self._processes:
                self._processes[thread] = ReadingProcess()
            return self._processes[thread]

    def close(self) -> None:
        """Stop at once, without waiting for the files being read."""
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()
