"""Rescores in the background, so that the list learns and no decision waits."""

import threading
import time
from collections.abc import Callable

from compdb.corpus import Corpus
from compdb.errors import CompdbError
from compdb.notices import log

_RETRY_SECONDS = 30


class Learner:
    """Gathers the requests of a few seconds into one rescore, on a connection of its own."""

    def __init__(self, open_corpus: Callable[[], Corpus], pause_seconds: float = 3) -> None:
        self.problem: str | None = None
        self._open_corpus, self._pause_seconds = open_corpus, pause_seconds
        self._wanted, self._stopping = threading.Event(), threading.Event()
        # A daemon, because a rescore is one transaction, and may be cut off at any point.
        threading.Thread(target=self._work, name="learner", daemon=True).start()

    def ask(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._stopping.set()
        self._wanted.set()

    def _work(self) -> None:
        with self._open_corpus() as corpus:
            while self._wanted.wait() and not self._stopping.wait(self._pause_seconds):
                self._wanted.clear()
                started = time.monotonic()
                try:
                    if corpus.store().login == "owner":  # an editor may not rescore
                        corpus.rescore()
                except CompdbError as error:
                    if self.problem != str(error):
                        log.warning("The list cannot learn from new decisions. %s", error)
                    self.problem = str(error)
                    self._stopping.wait(_RETRY_SECONDS)
                else:
                    self.problem = None
                    # Rest as long as it took, which leaves the page at least half of the time.
                    self._stopping.wait(time.monotonic() - started)
