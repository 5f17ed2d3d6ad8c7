"""Counts and stores tagged rounds. Whole texts are committed together, as a wave."""

from collections.abc import Callable
from contextlib import ExitStack
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.batches import Batch, Text
from compdb.ingest.counting.lanes import OneLane
from compdb.ingest.counting.merging import record, stamp_for
from compdb.ingest.counting.tagging import Round
from compdb.ingest.counting.tasks import LineColumns, count
from compdb.ingest.lines import texts_of
from compdb.runtime.workers import Workers
from compdb.text.counting.occurrences import collision
from compdb.text.counting.token_table import Ints

_MAX_REUSED = 20_000

SomeText = TypeVar("SomeText", bound=Text)
Hook = Callable[[list[SomeText]], None]


class Writer(ExitStack):
    """Writes rounds, a transaction for each wave. An exception rolls the open wave back."""

    def __init__(
        self, store: Store, workers: Workers, lanes: OneLane, begin: Hook[Any], finish: Hook[Any]
    ) -> None:
        super().__init__()
        self._store, self._workers, self._lanes = store, workers, lanes
        self._begin, self._finish, self._language = begin, finish, store.language
        self._texts: list[Text] = []  # of the open wave
        self._wave = 0

    def begin(self, round_: Round) -> None:
        """What can be written before the round is tagged. Call `write` once it is."""
        store = self._store
        if not self._texts:
            self.enter_context(store.transaction())
            store.run("use_indexes_only")
            self._wave = store.value("next_wave")
        if store.row("prepare_to_count").has_outgrown:
            store.run("analyse_counts")
            store.run("analyse_sentences")
        if texts := [part.text for part in chain(*round_.batches) if part.position == 0]:
            self._begin(texts)
            self._texts += texts

    def write(self, tagged: Round) -> None:
        for part in chain(*tagged.batches):
            part.text.sentences += len(part.lines)
        batches = [
            [part for part in batch if part.text.content and part.lines] for batch in tagged.batches
        ]
        if batches := [batch for batch in batches if batch]:
            self._count(batches, tagged)
        if tagged.batches[-1][-1].is_last:
            self._publish()

    def _count(self, batches: list[Batch], tagged: Round) -> None:
        store = self._store
        ids = np.array([line.id for batch in batches for part in batch for line in part.lines])
        uses = self._use_sentences(ids, tagged.known)
        bounds = np.cumsum([0, *(sum(len(part.lines) for part in batch) for batch in batches)])
        ranges = len(batches)  # so that merging one takes about the memory of counting a batch
        running = []
        for batch, (start, end) in zip(batches, pairwise(bounds), strict=True):
            lines = self._columns(batch, tagged, ids[start:end], uses[start:end])
            running.append(self._workers.submit(count, lines, self._language, ranges, urgent=True))
        counted = [future.result() for future in running]
        words = np.concatenate([batch.words for batch in counted])

        texts = [id(batch[0].text) for batch in batches]
        wait = self._lanes.merge(counted, texts, stamp_for(store, int(words.sum()), self._wave))
        for each in counted:
            store.copy("copy_links", each.links)
        start = 0
        for part in (part for batch in batches for part in batch):
            text, own = part.text, slice(start, start + len(part.lines))
            text.words += int(words[own].sum())
            text.reused += ids[own][uses[own] == 0][: _MAX_REUSED - len(text.reused)].tolist()
            start = own.stop
        record(store, wait())

    def _use_sentences(self, ids: Ints, known: list[int]) -> Ints:
        """Count the new uses of stored sentences. Returns `LineColumns.uses`, for the others."""
        distinct, firsts, times = np.unique(ids, return_index=True, return_counts=True)
        asked = np.isin(distinct, np.array(known, np.int64))
        (stored,) = self._store.columns("use_sentences", ids=distinct[asked], uses=times[asked])
        uses = np.zeros_like(ids)
        uses[firsts] = times * ~np.isin(distinct, stored)
        return uses

    def _columns(self, batch: Batch, tagged: Round, ids: Ints, uses: Ints) -> LineColumns:
        lines = [line for part in batch for line in part.lines]
        positions, _, opens_block, marks, keys = zip(*lines, strict=True)
        sentences = [*map(tagged.sentences.__getitem__, keys)]
        for text, sentence in zip(texts_of(lines), sentences, strict=True):
            if text != sentence[0]:
                raise collision(text, sentence[0])
        contents = [part.text.content or 0 for part in batch]
        return LineColumns(
            np.repeat(contents, [len(part.lines) for part in batch]),
            np.array(positions),
            ids,
            np.array(opens_block),
            uses,
            list(marks),
            sentences,
        )

    def _publish(self) -> None:
        texts, self._texts = self._texts, []
        words = {text.content: text.words for text in texts if text.content}
        self._store.run("publish_wave", wave=self._wave)
        self._store.run("add_content_words", contents=list(words), words=list(words.values()))
        self._finish(texts)
        self.close()
        self._lanes.clean_up()
