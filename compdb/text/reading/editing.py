"""Making and changing a block's text, while its marked spans stay on their words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from compdb.text.reading.blocks import Block, Kind, MarkedSpan, Marking

Replacement = str | Callable[[re.Match[str]], str]
Edit = tuple[int, int, str]  # the text from a start to an end, and what takes its place


def block_of(
    parts: Iterable[str | tuple[str, Marking | None]],
    kind: Kind = "paragraph",
    id: str | None = None,
) -> Block:
    """A block from runs of text, such as `["Press ", ("Start", "label"), "."]`."""
    texts, spans, start = [], [], 0
    for part in parts:
        text, marking = (part, None) if isinstance(part, str) else part
        texts.append(text)
        if marking:
            spans.append(MarkedSpan(start, start + len(text), marking))
        start += len(text)
    return Block("".join(texts), kind, fused(spans), id)


def fused(spans: Iterable[MarkedSpan]) -> tuple[MarkedSpan, ...]:
    """The spans in order, with those of one marking that touch or overlap made one."""
    result: list[MarkedSpan] = []
    for span in sorted(spans, key=lambda span: (span.marking, span.start)):
        if result and result[-1].marking == span.marking and span.start <= result[-1].end:
            result[-1] = result[-1]._replace(end=max(span.end, result[-1].end))
        elif span.start < span.end:
            result.append(span)
    return tuple(sorted(result))


def substituted(block: Block, pattern: re.Pattern[str], replacement: Replacement) -> Block:
    """As `pattern.sub`, but a replacement that is a string is taken as it stands."""
    if not pattern.search(block.text):
        return block
    replace = replacement if callable(replacement) else lambda _: replacement
    return edited(
        block, ((*match.span(), replace(match)) for match in pattern.finditer(block.text))
    )


def edited(block: Block, edits: Iterable[Edit]) -> Block:
    """Apply edits that are in order and do not overlap."""
    parts: list[str] = []
    old_starts, old_ends, new_starts, new_ends = [0], [0], [0], [0]
    for start, end, text in edits:
        if text != block.text[start:end]:
            parts += (block.text[old_ends[-1] : start], text)
            new_starts.append(new_ends[-1] + start - old_ends[-1])
            new_ends.append(new_starts[-1] + len(text))
            old_starts.append(start)
            old_ends.append(end)
    if not parts:
        return block

    def moved(offset: int) -> int:
        last = bisect_right(old_starts, offset) - 1
        if offset >= old_ends[last]:
            return new_ends[last] + offset - old_ends[last]
        return min(new_starts[last] + offset - old_starts[last], new_ends[last])

    return block._replace(
        text="".join(parts) + block.text[old_ends[-1] :],
        spans=fused(MarkedSpan(moved(start), moved(end), how) for start, end, how in block.spans),
    )


def split(block: Block, separator: re.Pattern[str]) -> Iterator[Block]:
    """The pieces between the separators, which are dropped."""
    cuts = [0, *chain.from_iterable(map(re.Match.span, separator.finditer(block.text)))]
    return pieces(block, list(zip(cuts[::2], [*cuts[1::2], len(block.text)], strict=True)))


def pieces(block: Block, ranges: list[tuple[int, int]]) -> Iterator[Block]:
    """A block for each of the ranges, which are in order. The first with text keeps the id."""
    starts, ends = [start for start, _ in ranges], [end for _, end in ranges]
    spans: list[list[MarkedSpan]] = [[] for _ in ranges]
    for start, end, marking in block.spans:
        for place in range(bisect_right(ends, start), bisect_left(starts, end)):
            first, last = ranges[place]
            spans[place].append(MarkedSpan(max(start - first, 0), min(end, last) - first, marking))
    for (start, end), own in zip(ranges, spans, strict=True):
        yield block._replace(text=(text := block.text[start:end]), spans=fused(own))
        if block.id and text.strip():
            block = block._replace(id=None)
