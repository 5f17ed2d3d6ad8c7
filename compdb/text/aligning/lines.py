"""Text files in which each line translates the same line of another, streamed."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from pathlib import Path
from typing import NamedTuple

from compdb.errors import ReadError
from compdb.runtime.batching import batches
from compdb.text.aligning.slips import Slips
from compdb.text.reading.blocks import Block, Target
from compdb.text.reading.formats.segment_sides import as_target, side_block
from compdb.text.reading.parsing.decoding import open_text
from compdb.text.reading.unread import report_unread

_SAMPLE_LINES = 2000
_WRAPPED_WIDTHS = range(45, 161)
_LINES_JUDGED_TOGETHER = 100


class Shape(NamedTuple):
    """How a text file is laid out in lines."""

    lines: int
    filled: int  # up to the last line that is not blank
    is_prose: bool  # its lines are wrapped, or blank lines separate its paragraphs


def shape_of(path: Path, language: str) -> Shape:
    sample: list[str] = []
    count = filled = 0
    for count, line in enumerate(_lines(path, language), 1):
        filled = count if line else filled
        if count <= _SAMPLE_LINES:
            sample.append(line)
    sample = sample[:filled]
    wraps = sum(
        len(line) in _WRAPPED_WIDTHS and line[-1] not in '.!?:"”)' and following[:1].islower()
        for line, following in pairwise(sample)
    )
    # Text for MT may have lost its capitals and stops, but then its lines are of any length.
    widths = sorted(map(len, filter(None, sample)))
    has_margin = (
        bool(widths) and widths[len(widths) * 2 // 3] >= 0.8 * widths[-1 - len(widths) // 50]
    )
    is_wrapped = has_margin and wraps * 5 > len(widths)
    return Shape(count, filled, is_wrapped or sample.count("") * 4 > len(sample))


def are_line_aligned(source: Shape, target: Shape, target_path: Path) -> bool:
    """False for ordinary prose. One segment a line, with a line too few, is an error."""
    if source.is_prose:
        return False
    # Blank lines at the end say nothing, unless they stand for the last segments' translations.
    if max(source.filled, target.filled) <= min(source.lines, target.lines):
        return True
    raise ReadError(
        f"it has {source.filled:,} lines and its translation {target_path} has {target.filled:,}. "
        "Give each line its translation, an empty line if there is none; "
        "or, if these are paragraphs, put blank lines between them in both files"
    )


def line_blocks(
    source: Path, language: str, translations: Sequence[tuple[str, Path]]
) -> Iterator[Block]:
    """A block for each line. Where the files have slipped apart, it has no translation."""
    numbered = enumerate(_lines(source, language), 1)
    others = [(tag, _lines(path, tag), Slips()) for tag, path in translations]
    for batch in batches(numbered, _LINES_JUDGED_TOGETHER):
        targets: list[list[Target]] = [[] for _ in batch]
        for tag, lines, slips in others:
            texts = [next(lines, "") for _ in batch]
            was_in_step = not slips.shift
            are_paired = slips.are_paired([line for _, line in batch], texts)
            if was_in_step and slips.shift:
                report_unread(
                    f"the {tag} lines that are off by {abs(slips.shift)}",
                    f"Look for a missing or extra one in lines {batch[0][0]:,} to {batch[-1][0]:,}",
                )
            for own, text in compress(zip(targets, texts, strict=True), are_paired):
                own.append(as_target(side_block(Block(text), None), tag))
        for (number, line), own in zip(batch, targets, strict=True):
            yield side_block(Block(line), None)._replace(id=str(number), translations=tuple(own))


def _lines(path: Path, language: str) -> Iterator[str]:
    with open_text(path, language) as file:
        for line in file:
            yield line.removeprefix("\ufeff").strip()
