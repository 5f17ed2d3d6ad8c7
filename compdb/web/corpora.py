"""The corpora that a server has open, each with what its requests share."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from secrets import token_hex
from typing import Any, TypeVar

from compdb.corpus import Corpus
from compdb.database.postgres import locate
from compdb.web.rescoring import Rescorer
from compdb.web.uploads import Workspace

T = TypeVar("T")


class ServedCorpus:
    """One corpus's idle connections, rescoring and dropped files. It may not exist yet."""

    def __init__(self, url: str | None, name: str, server_id: str) -> None:
        self.server_id = server_id  # differs at each start
        self.workspace = Workspace(locate(url, name), server_id)
        self.open: Callable[[], Corpus] = lambda: Corpus(url, name)
        self.rescorer = Rescorer(self.borrow)
        self._idle: deque[Corpus] = deque()
        self._shared: dict[type, Any] = {}
        self._is_closed = False

    @contextmanager
    def borrow(self) -> Iterator[Corpus]:
        """A `Corpus` that no other thread has. It connects only when it is used."""
        try:
            corpus = self._idle.pop()
        except IndexError:
            corpus = self.open()
        try:
            yield corpus
        finally:
            self._idle.append(corpus)
            if self._is_closed:  # a rescore may outlast the server
                self.close()

    def shared(self, kind: type[T]) -> T:
        """This corpus's one instance of a class, such as a cache. It must be safe for threads."""
        return self._shared.get(kind) or self._shared.setdefault(kind, kind())

    def close(self) -> None:
        self._is_closed = True
        self.rescorer.stop()
        self.workspace.close()
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


class Corpora:
    """The corpora of one database server, by name. `default` is where the page opens."""

    def __init__(self, url: str | None, default: str | None) -> None:
        self.default = locate(url, default)
        self._url, self._server_id = url, token_hex(8)
        self._served: dict[str, ServedCorpus] = {}
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> ServedCorpus:
        with self._lock:
            if name not in self._served:
                self._served[name] = ServedCorpus(self._url, name, self._server_id)
            return self._served[name]

    def close(self) -> None:
        for served in self._served.values():
            served.close()
