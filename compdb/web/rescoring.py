"""Rescores in the background, so that the list learns from decisions and none of them waits."""

import threading
import time
from collections.abc import Callable

from compdb.errors import CompdbError
from compdb.notices import log

_GATHERING_SECONDS = 3
_RETRY_SECONDS = 30


class Rescorer:
    """Gathers the requests of a few seconds into one rescore. When idle, it has no thread."""

    def __init__(self, rescore: Callable[[], None]) -> None:
        self.problem: str | None = None  # why the last rescore failed
        self._rescore = rescore
        self._is_requested = self._is_running = False
        self._lock, self._stopping = threading.Lock(), threading.Event()

    def request(self) -> None:
        with self._lock:
            if not self._is_running:
                # A daemon, because a rescore is one transaction, and may be cut off at any point.
                threading.Thread(target=self._work, name="rescorer", daemon=True).start()
            self._is_requested = self._is_running = True

    def stop(self) -> None:
        self._stopping.set()

    def _work(self) -> None:
        rest = 0.0
        while not self._stopping.wait(rest + _GATHERING_SECONDS):
            with self._lock:
                self._is_running, self._is_requested = self._is_requested, False
                if not self._is_running:
                    return
            rest = self._try()

    def _try(self) -> float:
        """Gives the seconds to rest: as long as it took, which leaves requests half of the time."""
        started = time.monotonic()
        try:
            self._rescore()
        except Exception as error:
            if self.problem != str(error):
                is_bug = not isinstance(error, CompdbError)
                log.warning("The list cannot learn from new decisions. %s", error, exc_info=is_bug)
            self.problem = str(error)
            return _RETRY_SECONDS
        self.problem = None
        return time.monotonic() - started
