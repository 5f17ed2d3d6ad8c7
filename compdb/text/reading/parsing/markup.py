"""What the elements of a markup tree mean for its prose, and gathering that into blocks."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from compdb.text.reading.blocks import SPACED_GAP, Block, Kind, MarkedSpan, Marking
from compdb.text.reading.cleaning.hyphens import stops_in_mid_sentence
from compdb.text.reading.cleaning.normal_form import has_word
from compdb.text.reading.editing import edited, fused, split
from compdb.text.reading.parsing.styles import from_symbol_font, is_picture_font, is_symbol_font

_Value = TypeVar("_Value")


class Role(Enum):
    """What an element does to the text in and around it."""

    BLOCK = auto()  # its text is a block of its own: a paragraph, a cell
    OPENING = auto()  # its text is the start of the next block: a drop cap
    INLINE = auto()  # its text runs on: emphasis, a link
    APART = auto()  # its text stays in the sentence but touches no neighbour: a menu item
    NOTE = auto()  # its blocks follow the one that it interrupts: a footnote, a text box
    SUPERSCRIPT = auto()  # inline, unless it is a footnote mark
    SYMBOL = auto()  # inline, in the Symbol font
    CODE = auto()  # inline if it is one word, else a gap
    GAP = auto()  # dropped from a sentence: an image, a formula
    BREAK = auto()  # dropped between blocks: a listing, a tab
    LINE_BREAK = auto()
    SPACE = auto()
    HYPHEN = auto()
    UNSEEN = auto()  # no part of what is read: deleted text, a comment, an index entry


class Meaning(NamedTuple):
    """An element's role, and what else it says about the text within it."""

    role: Role
    kind: Kind | None = None  # of its blocks, unless an element within it says otherwise
    marking: Marking | None = None
    id: str | None = None  # goes to the first block within it that has none of its own


def named(*rows: tuple[_Value, str]) -> dict[str, _Value]:
    """A table from element names to values, given as `("cell", "td entry")`."""
    return {name: value for value, names in rows for name in names.split()}


def roles(**names: str) -> dict[str, Role]:
    """A table from element names to roles, given as `inline="b i"`."""
    return named(*((Role[role.upper()], each) for role, each in names.items()))


@lru_cache(maxsize=1024)
def font_role(font: str) -> Role:
    """The role of running text in that font."""
    if is_symbol_font(font):
        return Role.SYMBOL
    return Role.GAP if is_picture_font(font) else Role.INLINE


_LINE_BREAK = "\v"
_STAND_INS = {Role.GAP: SPACED_GAP, Role.LINE_BREAK: _LINE_BREAK, Role.SPACE: " ", Role.HYPHEN: "-"}
_LONG_LINE = 60
_LINE_BREAKS = re.compile(_LINE_BREAK)
_CODE_WORD = re.compile(r"[^\W\d_]\w*(?:-\w+)*")
_WORD_ENDING = re.compile(r"[a-z]{0,3}(?!\w)")  # as in "NULLs" and "JOINed"
_NOTE_MARK = re.compile(r"[\[(]?[\d*†‡][\d, ]*[\])]?|TM")
# A digit above "m" or "10" is a power; above a longer word or punctuation it marks a note.
_TAKES_NOTE = re.compile(r"(?:[^\W\d]{3}|\W)$")


def is_note_mark(before: str, raised: str) -> bool:
    return bool(_NOTE_MARK.fullmatch(raised.strip()) and _TAKES_NOTE.search(before[-3:]))


@dataclass
class _Flow:
    """The main text, or a note that interrupts it."""

    blocks: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)  # to follow the block being gathered
    runs: list[tuple[str, frozenset[Marking]]] = field(default_factory=list)
    kind: Kind = "paragraph"
    markings: frozenset[Marking] = frozenset()
    id: str | None = None
    is_opened: bool = False  # the runs are an opening that waits for its block


class _Entered(NamedTuple):
    meaning: Meaning
    flow: _Flow
    runs: list[tuple[str, frozenset[Marking]]]
    first_run: int
    outer_kind: Kind
    outer_markings: frozenset[Marking]


class BlockBuilder:
    """Takes a tree's elements and text in document order."""

    def __init__(self) -> None:
        self._flow = _Flow()
        self._entered: list[_Entered] = []

    def add(self, text: str | None) -> None:
        if text and (self._flow.runs or not text.isspace()):
            self._flow.runs.append((text, self._flow.markings))

    def enter(self, given: Role | Meaning) -> bool:
        """Start an element. If True, its content is wanted, and then a call of `leave`."""
        meaning = Meaning(given) if isinstance(given, Role) else given
        role, flow = meaning.role, self._flow
        if role in (Role.BLOCK, Role.OPENING) and flow.is_opened:
            flow.is_opened = False
        elif role in (Role.BLOCK, Role.OPENING, Role.BREAK):
            self._end_block()
        if role in _STAND_INS or role in (Role.BREAK, Role.UNSEEN):
            self.add(_STAND_INS.get(role))
            return False
        if role is Role.APART:
            self.add(SPACED_GAP)
        self._entered.append(
            _Entered(meaning, flow, flow.runs, len(flow.runs), flow.kind, flow.markings)
        )
        if role is Role.NOTE:
            flow = self._flow = _Flow()
        flow.kind = meaning.kind or flow.kind
        flow.id = (meaning.id or flow.id) if role is Role.BLOCK else (flow.id or meaning.id)
        if meaning.marking:
            flow.markings |= {meaning.marking}
        return True

    def leave(self) -> None:
        meaning, flow, runs, first_run, outer_kind, outer_markings = self._entered.pop()
        if meaning.role is Role.BLOCK:
            self._end_block()
            if flow.id == meaning.id:
                flow.id = None
        elif meaning.role is Role.OPENING:
            flow.is_opened = True
        elif meaning.role is Role.NOTE:
            flow.notes += self.finish()
            self._flow = flow
        elif meaning.role is Role.APART:
            self.add(SPACED_GAP)
        elif meaning.role is Role.CODE and runs is flow.runs:
            runs[first_run:] = [(text, markings | {"code"}) for text, markings in runs[first_run:]]
        elif meaning.role is Role.SYMBOL and runs is flow.runs:
            runs[first_run:] = [(from_symbol_font(text), how) for text, how in runs[first_run:]]
        elif meaning.role is Role.SUPERSCRIPT and runs is flow.runs:
            before = "".join(text for text, _ in runs[max(first_run - 3, 0) : first_run])
            if is_note_mark(before, "".join(text for text, _ in runs[first_run:])):
                del runs[first_run:]
        flow.kind, flow.markings = outer_kind, outer_markings

    def insert(self, blocks: list[Block]) -> None:
        self._end_block()
        self._flow.blocks += blocks

    def finish(self) -> list[Block]:
        self._end_block()
        return self._flow.blocks

    def _end_block(self) -> None:
        flow = self._flow
        flow.is_opened = False
        if flow.runs:
            if (text := "".join(text for text, _ in flow.runs)).strip():
                block = without_expressions(Block(text, flow.kind, _spans(flow.runs), flow.id))
                flow.blocks += hand_broken(block) if _LINE_BREAK in block.text else [block]
                flow.id = None
            flow.runs = []
        if flow.notes:
            flow.blocks += flow.notes
            flow.notes = []


def _spans(runs: list[tuple[str, frozenset[Marking]]]) -> tuple[MarkedSpan, ...]:
    spans, start = [], 0
    for text, markings in runs:
        for marking in markings:
            spans.append(MarkedSpan(start, start + len(text), marking))
        start += len(text)
    return fused(spans) if spans else ()


def without_expressions(block: Block) -> Block:
    """Put a gap in place of each span of code, unless it is one word among words of prose."""
    code = [(start, end) for start, end, marking in block.spans if marking == "code"]
    if not code:
        return block
    edges = [0, *chain.from_iterable(code), len(block.text)]
    has_prose = any(has_word(block.text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))
    gaps = [
        (start, end, SPACED_GAP)
        for start, end in code
        if not block.text[start:end].isspace()
        and not (has_prose and _is_one_word(block.text, start, end))
    ]
    return edited(block, gaps) if gaps else block


def _is_one_word(text: str, start: int, end: int) -> bool:
    code = text[start:end]
    return bool(
        _CODE_WORD.fullmatch(code.strip())
        and (code[0].isspace() or not text[start - 1 : start].isalnum())
        and (code[-1].isspace() or _WORD_ENDING.match(text, end))
    )


def hand_broken(block: Block) -> list[Block]:
    """Blocks from lines that an author broke by hand, each break given as a vertical tab.

    A line in lower case continues a sentence; but lines that all are in lower case are a list.
    A capital continues one only after a long line that stops in mid-sentence.
    """
    joints, start, last_end, in_sentence, last = [], 0, 0, False, ""
    is_prose = block.text.rstrip().endswith((".", "!", "?"))
    for raw in block.text.split(_LINE_BREAK):
        line, first = raw.strip(), start + len(raw) - len(raw.lstrip())
        was_cut = is_prose and len(last) >= _LONG_LINE and stops_in_mid_sentence(last)
        if line and ((in_sentence and line[0].islower()) or was_cut):
            joints.append((last_end, first, "" if last.endswith("-") else " "))
        else:
            in_sentence = bool(line) and not line[0].islower() and not line.endswith(":")
        start, last_end, last = start + len(raw) + 1, first + len(line), line
    return list(split(edited(block, joints), _LINE_BREAKS))
