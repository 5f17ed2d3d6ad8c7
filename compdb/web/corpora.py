"""The corpora that a server has open, each with what its requests share."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, TypeVar

from compdb.corpus import Corpus
from compdb.database.postgres import list_corpora, locate
from compdb.errors import CompdbError
from compdb.web.processes import run_process
from compdb.web.rescoring import Rescorer
from compdb.web.uploads import Workspace

T = TypeVar("T")

_MOST_IDLE = 6  # connections to one corpus
_FOLLOWING_SECONDS = 0.5
_CONNECTION_SECONDS, _CACHE_SECONDS = 20, 900  # how long an unused corpus keeps them


@dataclass(frozen=True)
class Site:
    """What is the same for all corpora of a server."""

    url: str | None = field(repr=False)  # of the database server
    id: str = field(default_factory=lambda: token_hex(8))  # names its temporary folders
    # A team's server runs ingests and rescores in processes of their own, so that they do not slow
    # its answers. Those and its dropped files outlast it.
    is_team: bool = False


class ServedCorpus:
    """One corpus's idle connections, caches, rescoring and dropped files. It may not exist yet."""

    def __init__(self, site: Site, name: str) -> None:
        self.site, self.name = site, name
        self.workspace = Workspace(locate(site.url, name), site.id)
        self.rescorer = Rescorer(self._rescore)
        self._idle: deque[Corpus] = deque()
        self._shared: dict[type, Any] = {}
        self._used_at, self._next_refresh, self._is_closed = 0.0, 0.0, False

    def open(self) -> Corpus:
        return Corpus(self.site.url, self.name)

    @contextmanager
    def borrow(self) -> Iterator[Corpus]:
        """A `Corpus` that no other thread has. It connects only when it is used."""
        self._used_at = time.monotonic()
        try:
            corpus = self._idle.pop()
            corpus.close_if_lost()
        except IndexError:
            corpus = self.open()
        try:
            yield corpus
        finally:
            if self._is_closed or len(self._idle) >= _MOST_IDLE:
                corpus.close()
            else:
                self._idle.append(corpus)

    def refresh_followed(self, corpus: Corpus) -> None:
        """Call it outside `acting_as`: these changes are nobody's own."""
        if time.monotonic() >= self._next_refresh:
            self._next_refresh = time.monotonic() + _FOLLOWING_SECONDS
            with suppress(CompdbError):  # the request itself will say what is wrong
                corpus.refresh_followed()

    def shared(self, kind: type[T]) -> T:
        """This corpus's one instance of a cache. It must be safe for threads, and go on working
        after its `close`, if it has one."""
        return self._shared.get(kind) or self._shared.setdefault(kind, kind())

    def release_if_unused(self) -> None:
        unused = time.monotonic() - self._used_at
        if unused > _CONNECTION_SECONDS:
            self._disconnect()
        if unused > _CACHE_SECONDS:
            self._shared = {}

    def close(self) -> None:
        self._is_closed = True
        self.rescorer.stop()
        self._disconnect()
        if not self.site.is_team:
            self.workspace.close()

    def _disconnect(self) -> None:
        for cache in list(self._shared.values()):
            getattr(cache, "close", lambda: None)()
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _rescore(self) -> None:
        with self.borrow() as corpus:
            if corpus.login() != "owner":  # an editor may not rescore
                return
            if not self.site.is_team:
                corpus.rescore()
            elif corpus.change_marks()["stale"] and run_process(
                self.site.url, "rescore", self.name
            ):
                raise CompdbError("The rescore failed. The server's log says where.")


class Corpora:
    """The corpora of one database server, by name. `default` is where `compdb review` opens."""

    def __init__(self, site: Site, default: str | None = None) -> None:
        self.site, self.default = site, locate(site.url, default)
        self._served: dict[str, ServedCorpus] = {}
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> ServedCorpus:
        with self._lock:
            if name not in self._served:
                self._served[name] = ServedCorpus(self.site, name)
            return self._served[name]

    def names(self) -> list[str]:
        return list_corpora(self.default)

    def release_unused(self) -> None:
        for served in list(self._served.values()):
            served.release_if_unused()

    def close(self) -> None:
        for served in list(self._served.values()):
            served.close()
