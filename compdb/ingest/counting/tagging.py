"""Finds the tags of a round's sentences: in the corpus, in the round before, or on the workers.

Each sentence is tagged once. Two workers might round differently, and what is counted must be what
is stored.
"""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.ingest.counting.batches import Batch
from compdb.ingest.counting.tasks import Tagged, tag
from compdb.runtime.workers import Workers
from compdb.text.analysis.pipelines import analyser_version


@dataclass
class Round:
    """Batches that are counted and merged together, with their sentences' tags."""

    batches: list[Batch] = field(default_factory=list)
    sentences: dict[int, Any] = field(default_factory=dict)  # `Tagged`, after `await_tags`
    # The sentences that are stored, or in the round before. That round may still remove some.
    known: list[int] = field(default_factory=list)
    tasks: list[tuple[list[int], Future[list[Tagged]]]] = field(default_factory=list)

    def await_tags(self) -> None:
        for ids, future in self.tasks:
            self.sentences.update(zip(ids, future.result(), strict=True))
        self.tasks.clear()

    def share_tags_with(self, later: "Round") -> None:
        for id_ in self.sentences.keys() & later.known:
            later.sentences[id_] = self.sentences[id_]


class Tagging:
    """Starts the tagging of each round, and counts the sentences that needed it."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._pipeline: str = store.row("corpus").pipeline
        self._analyser: str | None = None
        self.tagged = 0  # sentences

    def start(self, batches: Iterable[Batch], before: Round) -> Round:
        """Call this once all rounds but the one `before` are stored."""
        started = Round()
        for batch in batches:
            given = {line.id: line.sentence for part in batch for line in part.lines}
            new = {id_: each for id_, each in given.items() if id_ not in started.sentences}
            started.sentences |= new
            shared = new.keys() & before.sentences.keys()
            ids = np.fromiter(new.keys() - shared, np.int64)
            stored = {row[0]: row[1:] for row in self._store.tuples("known_sentences", ids=ids)}
            started.sentences |= stored
            started.known += [*shared, *stored]
            raw = [
                id_
                for id_, each in new.items()
                if isinstance(each, str) and id_ not in stored and id_ not in shared
            ]
            started.batches.append(batch)
            started.tasks.append((raw, self._submit([str(new[id_]) for id_ in raw])))
        return started

    def _submit(self, raw: list[str]) -> Future[list[Tagged]]:
        if not raw:
            nothing: Future[list[Tagged]] = Future()
            nothing.set_result([])
            return nothing
        self._analyser = self._analyser or self._check_analyser()
        self.tagged += len(raw)
        return self._workers.submit(tag, raw, self._pipeline, self._analyser)

    def _check_analyser(self) -> str:
        recorded, installed = self._store.row("corpus").analyser, analyser_version(self._pipeline)
        if recorded is None:
            self._store.run("set_analyser", analyser=installed)
        elif recorded != installed:
            raise CompdbError(
                f"This corpus was analysed with {recorded}, but {installed} is installed, and "
                "their counts must not be mixed. Run `compdb rebuild` first."
            )
        return installed
