"""Counts and stores tagged rounds. Whole texts are committed together, as a wave."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.batches import Batch, Part, Text
from compdb.ingest.counting.lanes import OneLane
from compdb.ingest.counting.merging import record, stamp_for
from compdb.ingest.counting.tagging import Round
from compdb.ingest.counting.tasks import Lines, count
from compdb.ingest.lines import texts_of
from compdb.runtime.workers import Workers
from compdb.text.counting.occurrences import collision
from compdb.text.counting.token_table import Ints

_MAX_REUSED = 20_000


@dataclass
class _OpenText:
    text: Text
    content: int | None
    words: int = 0
    sentences: int = 0
    reused: list[int] = field(default_factory=list)


class Writer(ExitStack):
    """Leaving it with an exception rolls back the wave that was being written."""

    def __init__(
        self, store: Store, workers: Workers, lanes: OneLane, settle: Callable[[], None] | None
    ) -> None:
        super().__init__()
        self._store, self._workers, self._lanes, self._settle = store, workers, lanes, settle
        self._language = store.language
        self._texts: dict[int, _OpenText] = {}  # by the identity of each text
        self._wave = 0

    def write(self, tagged: Round) -> None:
        store = self._store
        if not self._texts:
            self.enter_context(store.transaction())
            store.run("use_indexes_only")
            self._wave = store.value("next_wave")
        if store.row("prepare_to_count").has_outgrown:
            store.run("analyse_counts")
            store.run("analyse_sentences")
        if texts := [part.text for part in chain(*tagged.batches) if part.position == 0]:
            for text, content in zip(texts, type(texts[0]).begin(texts), strict=True):
                self._texts[id(text)] = _OpenText(text, content)
        batches = [[part for part in batch if self._counts(part)] for batch in tagged.batches]
        if batches := [batch for batch in batches if batch]:
            self._count(batches, tagged)
        if tagged.batches[-1][-1].is_last:
            self._publish()

    def _counts(self, part: Part) -> bool:
        text = self._texts[id(part.text)]
        text.sentences += len(part.lines)
        return bool(text.content and part.lines)

    def _count(self, batches: list[Batch], tagged: Round) -> None:
        store = self._store
        ids = np.array([line.id for batch in batches for part in batch for line in part.lines])
        uses = self._use_sentences(ids, tagged.familiar)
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
            text, own = self._texts[id(part.text)], slice(start, start + len(part.lines))
            text.words += int(words[own].sum())
            text.reused += ids[own][uses[own] == 0][: _MAX_REUSED - len(text.reused)].tolist()
            start = own.stop
        record(store, wait())

    def _use_sentences(self, ids: Ints, familiar: list[int]) -> Ints:
        """Gives the `uses` of `Lines`, and adds to those of the sentences that are stored."""
        distinct, firsts, times = np.unique(ids, return_index=True, return_counts=True)
        asked = np.isin(distinct, np.array(familiar, np.int64))
        (stored,) = self._store.columns("use_sentences", ids=distinct[asked], uses=times[asked])
        uses = np.zeros_like(ids)
        uses[firsts] = times * ~np.isin(distinct, stored)
        return uses

    def _columns(self, batch: Batch, tagged: Round, ids: Ints, uses: Ints) -> Lines:
        lines = [line for part in batch for line in part.lines]
        positions, _, opens_block, marks, keys = zip(*lines, strict=True)
        sentences = [*map(tagged.sentences.__getitem__, keys)]
        for text, sentence in zip(texts_of(lines), sentences, strict=True):
            if text != sentence[0]:
                raise collision(text, sentence[0])
        contents = [self._texts[id(part.text)].content or 0 for part in batch]
        return Lines(
            np.repeat(contents, [len(part.lines) for part in batch]),
            np.array(positions),
            ids,
            np.array(opens_block),
            uses,
            list(marks),
            sentences,
        )

    def _publish(self) -> None:
        texts, self._texts = list(self._texts.values()), {}
        words = {text.content: text.words for text in texts if text.content}
        self._store.run("publish_wave", wave=self._wave)
        self._store.run("add_content_words", contents=list(words), words=list(words.values()))
        for each in texts:
            each.text.finish(each.words, each.reused, each.sentences)
        if self._settle:
            self._settle()
        self.close()
        self._lanes.tidy()
        for each in texts:
            each.text.committed()
