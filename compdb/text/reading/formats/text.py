"""Plain text. A line break ends a block unless the line was wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from compdb.text.languages import profile
from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.cleaning.hyphens import LineJoiner, ends_in_hyphen, stops_in_mid_sentence
from compdb.text.reading.cleaning.normal_form import WIDE, columns, cut_point, has_word
from compdb.text.reading.parsing.decoding import open_text

_SECTION_CHARACTERS = 1 << 18

# Widths in columns. A shorter line than _LONG was wrapped only if all those around it are full.
_NARROWEST = 28
_LONG = 45
_USUAL_MARGIN = 65
_WIDEST_MARGIN = 160

_MARKER = re.compile(
    r"(?:(?:[-*+>•◦▪▫■□●○‣⁃·–—►▶➢✓\ue000-\uf8ff]|#{1,6}|#\.|o(?=\t|  )"
    r"|(?P<number>\d{1,3}[.)]|\(\d{1,3}\)|\(?(?:[a-z]|[ivx]{2,4})\)|[a-z]\.))\s+|[•◦▪■●‣])+"
)
_MARKER_KINDS: dict[str, Kind] = {"#": "heading", ">": "paragraph"}
_UNDERLINE = re.compile(r"\s*([=~^*-])\1{2,}")
# Up to three spaces after a full stop are a typist's habit.
_COLUMN_GAP = re.compile(r"(?<![.!? ]) {3,}| {4,}|\t+|(?<!\S)\|(?!\S)|│")
_SPREAD_WORDS = re.compile(r"\w  \w")
_WIDE_LETTER = re.compile(rf"(?=[\w，、]){WIDE}")
_SENTENCE_ENDS = (".", "!", "?", ":", '."', ".)", ".”")


class _Line(NamedTuple):
    text: str
    width: int
    kind: Kind = "paragraph"


def read(path: Path, language: str) -> Iterator[Block]:
    with open_text(path, language) as file:
        text = ""
        while more := file.read(_SECTION_CHARACTERS):
            text += more
            while len(text) > _SECTION_CHARACTERS:
                end = cut_point(text, 0, _SECTION_CHARACTERS)
                yield from text_blocks(text[:end], language)
                text = text[end:]
        yield from text_blocks(text, language)


def text_blocks(text: str, language: str) -> Iterator[Block]:
    joiner = LineJoiner(text, language)
    for run in _runs(text.removeprefix("\ufeff")):
        if len(run) == 1:
            yield Block(run[0].text, run[0].kind)
            continue
        lines, runs_on = [run[0]], _continuations(run, profile(language).function_words)
        for line, continues in zip([*run[1:], run[0]], [*runs_on, False], strict=True):
            if not continues:
                yield joiner.join([Block(each.text, each.kind) for each in lines])
                lines = []
            lines.append(line)


def _runs(text: str) -> Iterator[list[_Line]]:
    """Groups of lines with no blank line, rule, list marker or column between them."""
    run: list[_Line] = []
    listing = False
    cell_start = 0  # where the run is the last cell of a row, the column in which that starts
    for raw in text.splitlines():
        if not (raw := raw.rstrip()):
            if run:
                yield run
                run = []
            continue
        line = raw.lstrip()
        width = len(raw.expandtabs()) if "\t" in raw else len(raw)
        marker = _MARKER.match(line)
        if marker and run and not listing and _ends_wrapped_sentence(marker, run[-1]):
            marker = None
        if marker:
            line = line[marker.end() :]
        cells = _cells(line)
        blank = not has_word(line)
        if len(run) == 1 and not listing and not cell_start and _UNDERLINE.fullmatch(raw):
            run[0] = run[0]._replace(kind="heading")
        if run and (blank or marker or cells or width - len(line) < cell_start):
            yield run
            run = []
        if blank:
            continue
        if not run:
            listing, cell_start = marker is not None, 0
        kind: Kind = "paragraph"
        if marker:
            kind = _MARKER_KINDS.get(marker[0].rstrip()[-1], "item")
        if cells:
            kind = "cell"
            yield from ([_Line(cell, 0, kind)] for cell in cells[:-1])
            line = cells[-1]
            cell_start = width - len(line)
        if line:
            run.append(_Line(line, width, kind))
    if run:
        yield run


def _ends_wrapped_sentence(marker: re.Match[str], previous: _Line) -> bool:
    """Whether what looks like an item's number is the end of "... set the dial to / 10."."""
    return (
        marker["number"] is not None
        and marker["number"].strip("().") not in ("1", "a", "i")
        and previous.width >= _USUAL_MARGIN
        and previous.text[-1].isalpha()
    )


def _cells(line: str) -> list[str]:
    """The columns of a table row; none for a line of prose."""
    if "\t" not in line and "|" not in line and "│" not in line:
        if "   " not in line:
            return []
        if "    " not in line and len(_SPREAD_WORDS.findall(line)) > 1:  # justified with spaces
            return []
    cells = _COLUMN_GAP.split(line)
    return [cell.strip() for cell in cells] if len(cells) > 1 else []


def _continuations(run: list[_Line], function_words: frozenset[str]) -> list[bool]:
    """For each line but the first, whether it continues the line before."""
    pairs = list(pairwise(run))
    is_sentence = run[-1].text.endswith(_SENTENCE_ENDS)
    in_lower_case = [_starts_in_lower_case(following.text) for following in run[1:]]
    surely = [
        (lower and line.width >= _LONG and len(line.text) >= _NARROWEST)
        or (line.width >= (_NARROWEST if lower else _LONG) and ends_in_hyphen(line.text))
        or (is_sentence and line.width >= _LONG and line.text.split()[-1] in function_words)
        for (line, _), lower in zip(pairs, in_lower_case, strict=True)
    ]
    if run[-1].text.endswith(("。", "！", "？")):  # these scripts have no capitals to go by
        longest = max(columns(line.text) for line in run)
        return [
            columns(line.text) >= max(_NARROWEST, 0.8 * longest)
            and _WIDE_LETTER.fullmatch(line.text[-1]) is not None
            for line, _ in pairs
        ]
    if all(surely):
        return surely
    margin = _margin(run, surely, any(in_lower_case))
    if not margin:
        return surely
    # An author who wraps by hand may break a line early. If that is in mid-sentence, and other
    # lines of the paragraph surely run on, so does this one.
    is_prose = is_sentence and any(surely)
    return [
        sure or _is_full(line, following, margin) or (is_prose and _is_cut(line, following, margin))
        for (line, following), sure in zip(pairs, surely, strict=True)
    ]


def _is_cut(line: _Line, following: _Line, margin: int) -> bool:
    if _starts_in_lower_case(following.text):
        return line.width >= _NARROWEST and not line.text.endswith(_SENTENCE_ENDS)
    is_long = max(_LONG, margin * 0.7) <= line.width <= _WIDEST_MARGIN
    return is_long and stops_in_mid_sentence(line.text)


def _margin(run: list[_Line], surely: list[bool], any_lower_case: bool) -> int:
    """The width at which these lines were wrapped, or 0 if they look like one segment a line."""
    widths = sorted(line.width for line, sure in zip(run, surely, strict=False) if sure)
    # One stray break among many segments is no sign of wrapping.
    if widths and len(widths) * 5 >= sum(line.width >= _LONG for line in run):
        return widths[len(widths) // 2]
    margin = max(line.width for line in run)
    is_sentence = run[-1].text.endswith(_SENTENCE_ENDS)
    if not (any_lower_case and is_sentence):
        margin = max(margin, _USUAL_MARGIN)
    full = sum(_is_full(line, following, margin) for line, following in pairwise(run))
    if any_lower_case and is_sentence:
        return margin if full * 3 >= (len(run) - 1) * 2 else 0
    return margin if full == len(run) - 1 and (is_sentence or len(run) == 2) else 0


def _is_full(line: _Line, following: _Line, margin: int) -> bool:
    """Whether the next line's first word would not have fitted."""
    first_word = following.text.partition(" ")[0]
    return (
        _NARROWEST <= line.width <= _WIDEST_MARGIN
        and line.width * 3 >= margin * 2
        and line.width + 1 + len(first_word) > margin
    )


def _starts_in_lower_case(text: str) -> bool:
    return text.lstrip("([\"'“‘«`*_")[:1].islower()
