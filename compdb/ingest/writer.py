"""Stores analysed batches. A text is committed wholly or not at all."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

import numpy as np

from compdb.analysis.sentences import Sentence
from compdb.counting.delta import SeenNgrams, first_listings, tally
from compdb.counting.occurrences import collision, find_occurrences
from compdb.ingest.batches import Part
from compdb.ingest.lines import Line
from compdb.ingest.merging import merge
from compdb.ingest.stored_text import known_sentences, words_in
from compdb.ingest.workers import Analysed
from compdb.store.connection import Store

_MAX_REUSED = 20_000


@dataclass
class _OpenText:
    content: int | None
    words: int = 0
    reused: list[int] = field(default_factory=list)
    seen: SeenNgrams = field(default_factory=SeenNgrams)


class Writer(ExitStack):
    """Leaving it with an exception rolls back the text that was being written."""

    def __init__(self, store: Store, settle: Callable[[], None] | None) -> None:
        super().__init__()
        self._store, self._settle = store, settle
        self._language = store.language
        self._texts: list[_OpenText] = []

    def write(self, batch: list[Part], analysed: Analysed) -> None:
        if batch[0].position == 0:
            self.enter_context(self._store.transaction())
            self._store.run("use_indexes_only")
            self._texts = [_OpenText(part.text.begin()) for part in batch]
        if self._store.row("prepare_to_count").has_outgrown:
            self._store.run("analyse_counts")
            self._store.run("analyse_sentences")
        self._count(batch, analysed)
        if batch[-1].is_last:
            words = {text.content: text.words for text in self._texts if text.content}
            self._store.run("add_content_words", contents=list(words), words=list(words.values()))
            for part, text in zip(batch, self._texts, strict=True):
                part.text.finish(
                    words.get(text.content or 0, 0), text.reused, part.position + len(part.ids)
                )
            if self._settle:
                self._settle()
            self.close()
            for part in batch:
                part.text.committed()

    def _count(self, batch: list[Part], analysed: Analysed) -> None:
        ids = [id_ for part in batch for id_ in part.ids]
        sizes = [len(part.ids) for part in batch]
        contents = np.repeat([text.content or -1 for text in self._texts], sizes)
        counted = np.flatnonzero(contents >= 0)
        if not len(counted):
            return
        stored = known_sentences(self._store, ids)
        lines = [line for part in batch for line in part.lines]
        sentences, occurrences = self._as_stored(ids, lines, analysed, stored)
        counted_ids = [ids[place] for place in counted.tolist()]
        entering = np.zeros(len(ids), bool)
        entering[counted] = first_listings(counted_ids, set(ids) - stored.keys())

        uses = Counter(counted_ids)
        new = sorted((ids[place], sentences[place]) for place in np.flatnonzero(entering).tolist())
        self._add_sentences(new, uses)
        if old := [id_ for id_ in uses if id_ in stored]:
            self._store.run("change_sentence_uses", ids=old, uses=[uses[id_] for id_ in old])
        linked = [lines[place] for place in counted.tolist()]
        self._store.columns(
            "link_lines",
            contents=contents[counted],
            positions=np.array([line.position for line in linked]),
            ids=np.array(counted_ids),
            opens=np.array([line.opens_block for line in linked]),
            marks=[line.marks for line in linked],
        )
        seen = None if batch[0].is_whole else self._texts[0].seen
        merge(self._store, tally(occurrences, contents, entering, 1, seen))

        for text, end, size in zip(self._texts, np.cumsum(sizes).tolist(), sizes, strict=True):
            for place in range(end - size, end):
                text.words += words_in(sentences[place])
                if not entering[place] and len(text.reused) < _MAX_REUSED:
                    text.reused.append(ids[place])

    def _as_stored(
        self, ids: list[int], lines: list[Line], analysed: Analysed, stored: dict[int, Sentence]
    ) -> Analysed:
        """Two workers may tag one sentence and round differently; the stored tags must count."""
        sentences = [stored.get(id_, new) for id_, new in zip(ids, analysed.sentences, strict=True)]
        if sentences == analysed.sentences:
            return analysed
        for one, other in zip(sentences, analysed.sentences, strict=True):
            if one.text != other.text:
                raise collision(one.text, other.text)
        marks = [line.marks for line in lines]
        return Analysed(sentences, find_occurrences(sentences, self._language, marks))

    def _add_sentences(self, new: list[tuple[int, Sentence]], uses: Counter[int]) -> None:
        if new:
            texts, lemmas, tags, spans = map(list, zip(*(row for _, row in new), strict=True))
            self._store.columns(
                "add_sentences",
                ids=np.array([id_ for id_, _ in new]),
                uses=np.array([uses[id_] for id_, _ in new]),
                texts=texts,
                lemmas=lemmas,
                tags=tags,
                spans=spans,
            )
