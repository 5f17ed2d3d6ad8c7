"""A text as it is stored: a line for each sentence, with what its block says about it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from struct import Struct
from typing import NamedTuple, Self

from compdb.text.analysis.sentences import Sentence, sentence_id, sentences_of
from compdb.text.reading.blocks import Block, MarkedSpan
from compdb.text.reading.marks import pack_marks, unpack_marks

_ENTRY = Struct("<II")  # of a markup: a line's position, and the size of the marks that follow


class Line(NamedTuple):
    """One sentence at its place in a text."""

    position: int
    sentence: str | Sentence  # raw text, unless it came with its own tags
    opens_block: bool
    marks: bytes  # see `compdb.text.reading.marks`
    id: int  # of its sentence

    @classmethod
    def of(cls, position: int, sentence: str | Sentence, opens_block: bool, marks: bytes) -> Self:
        return cls(position, sentence, opens_block, marks, sentence_id(sentence))

    @property
    def text(self) -> str:
        return self.sentence if isinstance(self.sentence, str) else self.sentence.text


def texts_of(lines: Iterable[Line]) -> list[str]:
    """Each one's `text`, in half the time."""
    return [each if isinstance(each, str) else each.text for _, each, _, _, _ in lines]


def lines_of(blocks: Iterable[Block], language: str) -> Iterator[Line]:
    positions = count()
    for block in blocks:
        if block.spans:
            yield from (Line.of(next(positions), *parts) for parts in _with_spans(block, language))
            continue
        marks = pack_marks(block.kind, ())
        for sentence, opens_block in sentences_of([block], language):
            yield Line.of(next(positions), sentence, opens_block, marks)


def _with_spans(block: Block, language: str) -> Iterator[tuple[str | Sentence, bool, bytes]]:
    """A span that crosses the end of a sentence is cut there."""
    sentences = list(sentences_of([block], language))
    starts, ends = [], [0]
    for sentence, _ in sentences:
        starts.append(max(block.text.find(str(sentence), ends[-1]), ends[-1]))
        ends.append(starts[-1] + len(str(sentence)))
    del ends[0]
    spans = defaultdict(list)
    for start, end, marking in sorted(block.spans):
        for place in range(bisect_right(ends, start), bisect_left(starts, end)):
            first, last = max(start, starts[place]), min(end, ends[place])
            spans[place].append(MarkedSpan(first - starts[place], last - starts[place], marking))
    for place, (sentence, opens_block) in enumerate(sentences):
        yield sentence, opens_block, pack_marks(block.kind, tuple(spans[place]))


def pack_markup(lines: Iterable[Line]) -> bytes:
    marked = (line for line in lines if line.marks)
    return b"".join(_ENTRY.pack(line.position, len(line.marks)) + line.marks for line in marked)


def with_markup(lines: Iterable[Line], markup: bytes) -> Iterator[Line]:
    marks = marks_by_position(markup)
    return (line._replace(marks=marks.get(line.position, b"")) for line in lines)


def marks_by_position(markup: bytes) -> dict[int, bytes]:
    marks, end = {}, 0
    while end < len(markup):
        position, size = _ENTRY.unpack_from(markup, end)
        end += _ENTRY.size + size
        marks[position] = markup[end - size : end]
    return marks


def split_again(lines: Iterable[Line], language: str) -> Iterator[Line]:
    """Stored lines as the installed analyser would cut their blocks."""
    return lines_of(_blocks_of(lines), language)


def _blocks_of(lines: Iterable[Line]) -> Iterator[Block]:
    block: list[Line] = []
    for line in lines:
        if line.opens_block and block:
            yield _joined(block)
            block = []
        block.append(line)
    if block:
        yield _joined(block)


def _joined(lines: list[Line]) -> Block:
    spans, offset = [], 0
    for line in lines:
        kind, own = unpack_marks(line.marks)
        spans += [MarkedSpan(offset + start, offset + end, marking) for start, end, marking in own]
        offset += len(line.text) + 1
    return Block(" ".join(line.text for line in lines), kind, tuple(spans))
