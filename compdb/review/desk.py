"""What the requests of one running page share: the reviewer, connections and the learner."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from compdb.corpus import Corpus
from compdb.dictionary.operations import person
from compdb.review.background import Learner
from compdb.review.listing import BULK_NOTE, Lister
from compdb.store.browsing import Record
from compdb.store.connection import Store
from compdb.store.selection import default_lengths


class Desk:
    def __init__(self, open_corpus: Callable[[], Corpus], by: str | None) -> None:
        self._open_corpus = open_corpus
        self._idle: deque[Corpus] = deque()
        with self.store() as store:  # fails now if there is no such corpus
            store.require("editor")
            self.by = person((by or "").strip()) or store.connection.info.user
        self.lister = Lister()
        self.learner = Learner(open_corpus)

    def close(self) -> None:
        self.learner.stop()
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def store(self) -> Iterator[Store]:
        """A connection that no other thread has."""
        try:
            corpus = self._idle.pop()
        except IndexError:
            corpus = self._open_corpus()
        try:
            yield corpus.store()
        finally:
            self._idle.append(corpus)

    def pulse(self, store: Store) -> Record:
        """What the page asks for every few seconds, to notice new text and new scores."""
        pulse = store.records("review_pulse")[0]
        if pulse["stale"]:
            self.learner.ask()
        return pulse | {"problem": self.learner.problem}

    def setting(self, store: Store) -> Record:
        """What the page needs once, and again when documents come or go."""
        return {
            "corpus": store.address.corpus,
            "key": sha256(store.address.describe().encode()).hexdigest()[:16],
            "by": self.by,
            "bulk_note": BULK_NOTE,
            "language": store.language,
            "shortest": default_lengths(store.language).start,
            "threshold": store.settings().threshold,
            "targets": [row.language for row in store.rows("review_languages")],
            "labels": [row.label for row in store.rows("review_labels")],
            "documents": [
                {"id": row.id, "path": row.path} for row in store.rows("list_documents", ids=None)
            ],
            "pulse": self.pulse(store),
        }
