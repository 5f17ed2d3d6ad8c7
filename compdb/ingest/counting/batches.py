"""Packs texts into batches, which a worker takes, and those into rounds, which are merged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from compdb.ingest.lines import Line, texts_of
from compdb.text.analysis.tokens import word_count

BATCH_WORDS = 50_000
_BATCH_TEXTS = 200


@dataclass(eq=False)
class Text:
    """LineColumns to count. The last three fields are filled in as they are counted."""

    lines: Callable[[], Iterable[Line]]
    content: int | None = None  # to store the lines under; None if they are counted already
    words: int = 0
    sentences: int = 0
    reused: list[int] = field(default_factory=list)  # a sample of the sentences stored before


@dataclass
class Part:
    """Consecutive sentences of one text."""

    text: Text
    position: int = 0
    lines: list[Line] = field(default_factory=list)
    words: int = 0  # roughly
    is_last: bool = True

    @property
    def is_whole(self) -> bool:
        return self.position == 0 and self.is_last


Batch = list[Part]  # many small texts, or one part of a large one


def _parts(text: Text) -> Iterator[Part]:
    part, lines = Part(text), iter(text.lines())
    # Words are counted for many lines at once: line by line, that would be the slowest step here.
    while some := list(islice(lines, 1 + BATCH_WORDS // 500)):
        if part.words >= BATCH_WORDS:
            part.is_last = False
            yield part
            part = Part(text, part.position + len(part.lines))
        part.lines += some
        joined = " ".join(texts_of(some))
        part.words += max(word_count(joined), len(joined) // 12)
    yield part


def batches(texts: Iterable[Text]) -> Iterator[Batch]:
    batch: Batch = []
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


def rounds(upcoming: Iterable[Batch], size: int) -> Iterator[list[Batch]]:
    """Up to `size` batches. A text that needs several rounds shares none of them."""
    held: list[Batch] = []
    for batch in upcoming:
        held.append(batch)
        ends_long_text = held[0][0].position > 0 and batch[0].is_last
        if ends_long_text or len(held) >= size:
            starts = [place for place, each in enumerate(held) if each[0].position == 0]
            cut = size if batch[-1].is_last else max(starts, default=0) or size
            yield held[:cut]
            held = held[cut:]
    if held:
        yield held
