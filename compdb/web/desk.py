"""What the requests of one running page share: the reviewer, connections and background work."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from secrets import token_hex

from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.selection import KINDS
from compdb.dictionary.operations import person
from compdb.errors import ServerError, UsageError
from compdb.web.background import Learner
from compdb.web.listing import Lister
from compdb.web.tasks import Task
from compdb.web.translating import target_tags
from compdb.web.uploads import Uploads


class Desk:
    def __init__(self, open_corpus: Callable[[], Corpus], by: str | None) -> None:
        self._open_corpus = open_corpus
        self._idle: deque[Corpus] = deque()
        with self.corpus() as corpus:
            store = corpus.store()  # fails now if there is no such corpus
            store.require("editor")
            self.by = person((by or "").strip()) or store.connection.info.user
        self.address = corpus.address
        self.lister = Lister()
        self.learner = Learner(open_corpus)
        self.uploads = Uploads(self.address)
        self.tasks: dict[str, Task] = {}  # the latest of each kind
        self.checked_drop = ""  # its files are kept, to be checked again
        self._start, self._starting = token_hex(8), threading.Lock()

    def close(self) -> None:
        self.learner.stop()
        self.uploads.close()
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def corpus(self) -> Iterator[Corpus]:
        """A connection that no other thread has."""
        try:
            corpus = self._idle.pop()
        except IndexError:
            corpus = self._open_corpus()
        try:
            yield corpus
        finally:
            self._idle.append(corpus)

    def start(self, kind: str, work: Callable[[Corpus, Task], Record]) -> Record:
        with self._starting:
            if kind in self.tasks and self.tasks[kind].state["phase"]:
                raise UsageError(f"The last {kind} is still running. Try again when it has ended.")
            self.tasks[kind] = Task(self._open_corpus, work)
            return self.tasks[kind].state

    def pulse(self, store: Store) -> Record:
        """What the page asks for every few seconds, to notice what has changed."""
        pulse = store.records("review_pulse")[0]
        if pulse["stale"]:
            self.learner.ask()
        return pulse | {"problem": self.learner.problem, "targets": target_tags(store)}

    def setting(self, store: Store) -> Record:
        """What the page needs once, and again when documents come or go."""
        # The private server's port may change, and the browser must still find what it kept.
        server = self.address.home.path if self.address.home else self.address.describe_server()
        return {
            "corpus": self.address.corpus,
            "key": sha256(f"{server!a} {self.address.corpus}".encode()).hexdigest()[:16],
            "start": self._start,
            "by": self.by,
            "language": store.language,
            "threshold": store.settings().threshold,
            "kinds": KINDS,
            "labels": [row.label for row in store.rows("review_labels")],
            "documents": [
                {"id": row.id, "path": row.path} for row in store.rows("list_documents", ids=None)
            ],
            "uploads": f"{self.uploads.jobs_folder}{os.sep}",
            "ingest_command": self.address.advise("`compdb ingest PATH`").strip("`"),
            "ingest_refusal": _refusal(store),
            "pulse": self.pulse(store),
        }


def _refusal(store: Store) -> str | None:
    try:
        store.require("owner")
    except ServerError as error:
        return str(error)
    return None
