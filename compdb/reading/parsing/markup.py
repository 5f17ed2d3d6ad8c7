"""What the elements of a markup tree mean for its prose, and gathering that into blocks."""

import re
from enum import Enum, auto

from compdb.reading.blocks import SPACED_GAP


class Role(Enum):
    BLOCK = auto()  # its text is a block of its own: a paragraph, a cell
    INLINE = auto()  # its text runs on: emphasis, a link
    APART = auto()  # its text stays in the sentence but touches no neighbour: a menu item
    NOTE = auto()  # its blocks follow the one that it interrupts: a footnote, a text box
    SUPERSCRIPT = auto()  # inline, unless it is a footnote mark
    GAP = auto()  # dropped from a sentence: code, an image, a formula
    BREAK = auto()  # dropped between blocks: a listing, a tab
    LINE_BREAK = auto()
    SPACE = auto()
    HYPHEN = auto()
    UNSEEN = auto()  # no part of what is read: deleted text, a comment, an index entry


def roles(**names: str) -> dict[str, Role]:
    """A table from element names to roles, given as `inline="b i"`."""
    return {name: Role[role.upper()] for role, each in names.items() for name in each.split()}


_LINE_BREAK = "\v"
_STAND_INS = {Role.GAP: SPACED_GAP, Role.LINE_BREAK: _LINE_BREAK, Role.SPACE: " ", Role.HYPHEN: "-"}
_NOTE_MARK = re.compile(r"[\[(]?[\d*†‡][\d, ]*[\])]?|TM")
# A digit above "m" or "10" is a power; above a longer word or punctuation it marks a note.
_TAKES_NOTE = re.compile(r"(?:[^\W\d]{3}|\W)$")


def is_note_mark(before: str, raised: str) -> bool:
    return bool(_NOTE_MARK.fullmatch(raised.strip()) and _TAKES_NOTE.search(before[-3:]))


class BlockBuilder:
    """Takes a tree's elements and text in document order."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._interrupted: list[tuple[list[str], list[str], list[str]]] = []
        self._superscripts: list[int] = []

    def add(self, text: str | None) -> None:
        if text:
            self._parts.append(text)

    def enter(self, role: Role) -> bool:
        """Start an element. If True, its content is wanted, and then a call of `leave`."""
        if role in (Role.BLOCK, Role.BREAK):
            self._end_block()
        elif role is Role.APART:
            self.add(SPACED_GAP)
        elif role is Role.SUPERSCRIPT:
            self._superscripts.append(len(self._parts))
        elif role is Role.NOTE:
            self._interrupted.append((self._blocks, self._parts, self._notes))
            self._blocks, self._parts, self._notes = [], [], []
        else:
            self.add(_STAND_INS.get(role))
        return role not in _STAND_INS and role not in (Role.BREAK, Role.UNSEEN)

    def leave(self, role: Role) -> None:
        if role is Role.BLOCK:
            self._end_block()
        elif role is Role.APART:
            self.add(SPACED_GAP)
        elif role is Role.SUPERSCRIPT:
            start = self._superscripts.pop()
            before = "".join(self._parts[max(start - 3, 0) : start])
            if is_note_mark(before, "".join(self._parts[start:])):
                del self._parts[start:]
        elif role is Role.NOTE:
            note = self.finish()
            self._blocks, self._parts, self._notes = self._interrupted.pop()
            self._notes += note

    def finish(self) -> list[str]:
        self._end_block()
        return self._blocks

    def _end_block(self) -> None:
        if self._parts:
            self._blocks += broken_lines("".join(self._parts).split(_LINE_BREAK))
            self._parts = []
        self._blocks += self._notes
        self._notes = []


def broken_lines(lines: list[str]) -> list[str]:
    """Blocks from lines that an author broke by hand.

    A line in lower case continues a sentence; but lines that all are in lower case are a list.
    """
    blocks: list[list[str]] = []
    in_sentence = False
    for line in map(str.strip, lines):
        if in_sentence and line[:1].islower():
            blocks[-1].append(line if blocks[-1][-1].endswith("-") else f" {line}")
        else:
            blocks.append([line])
            in_sentence = bool(line) and not line[0].islower() and not line.endswith(":")
    return ["".join(block) for block in blocks]
