"""Packs texts into batches: many small ones together, or a large one over several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from compdb.ingest.lines import Line

BATCH_WORDS = 50_000
_BATCH_TEXTS = 200  # each holds an open spool file


class Text(Protocol):
    """Something to count. The writer calls `begin` and `finish` in one transaction."""

    def lines(self) -> Iterator[Line]: ...

    def begin(self) -> int | None:
        """The content to store the sentences under; None if they are counted already."""

    def finish(self, words: int, reused: list[int], sentences: int) -> None:
        """Hear how many of its words were counted, and a sample of the sentences stored before."""

    def committed(self) -> None: ...


@dataclass
class Part:
    """Consecutive sentences of one text."""

    text: Text
    position: int = 0
    lines: list[Line] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    words: int = 0  # roughly
    is_last: bool = True

    @property
    def is_whole(self) -> bool:
        return self.position == 0 and self.is_last


def _parts(text: Text) -> Iterator[Part]:
    part = Part(text)
    for line in text.lines():
        if part.words >= BATCH_WORDS:
            part.is_last = False
            yield part
            part = Part(text, part.position + len(part.ids))
        part.lines.append(line)
        part.ids.append(line.id)
        part.words += max(line.text.count(" ") + 1, len(line.text) // 12)
    yield part


def batches(texts: Iterable[Text]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    words = 0
    for part in (part for text in texts for part in _parts(text)):
        if batch and (not part.is_whole or words + part.words > BATCH_WORDS):
            yield batch
            batch, words = [], 0
        batch.append(part)
        words += part.words
        if not part.is_whole or len(batch) == _BATCH_TEXTS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch
