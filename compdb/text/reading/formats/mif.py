"""FrameMaker's MIF: the text of the body pages, with tables, footnotes and callouts in place."""

import re
from collections.abc import Iterator
from pathlib import Path

from compdb.text.reading.blocks import SPACED_GAP, Block, Kind
from compdb.text.reading.editing import split
from compdb.text.reading.formats.mif_syntax import Statement, parse
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.decoding import read_text
from compdb.text.reading.parsing.markup import BlockBuilder, Meaning, Role, font_role
from compdb.text.reading.parsing.styles import is_code_style, style_kind, style_marking

_CHARACTERS = {
    **dict.fromkeys(("HardSpace", "NumberSpace", "ThinSpace", "EnSpace", "EmSpace"), " "),
    **dict.fromkeys(("SoftHyphen", "DiscHyphen", "NoHyphen"), ""),
    **{"Tab": "\t", "HardReturn": "\v", "HardHyphen": "-", "EnDash": "–", "EmDash": "—"},
}
_ANCHORS = {"ATbl": ("Tbl", "TblID"), "FNote": ("FNote", "ID"), "AFrame": ("Frame", "ID")}
_TABLE_PARTS: dict[str, Kind] = {
    "TblTitle": "caption",
    "TblTitleContent": "caption",
    "TblH": "table head",
    "TblBody": "cell",
    "TblF": "cell",
}
_LEFT_OUT_CONDITION = re.compile(r"TRACK_CHANGES_DELETED|^Comment$")
# FrameMaker adds a suffix for the lines of a contents list or index: "Level1IX", not "APPENDIX".
_GENERATED_STYLE = re.compile(r"TOC$|(?<![A-Z ])(?:IX|LOF|LOT)$")
_FONT_CHANGE = re.compile(r"<(?!\$)[^<>]*>")
_TAB = re.compile("\t")


def recognises(path: Path) -> bool:
    """Maps and memory images have the same extension."""
    with path.open("rb") as file:
        return b"<MIFFile" in file.read(200).replace(b"\0", b"")


def read(path: Path, language: str) -> Iterator[Block]:
    if not recognises(path):
        raise damaged("it does not start with <MIFFile")
    for block in _Document(parse(read_text(path, language))).blocks():
        yield from split(block, _TAB)


class _Document:
    def __init__(self, root: Statement) -> None:
        self._root = root
        self._builder = BlockBuilder()
        self._style = ""  # a paragraph that names none has that of the one before
        self._variables = {
            each.get("VariableName"): _FONT_CHANGE.sub("", each.get("VariableDef"))
            for each in root.all("VariableFormat")
        }
        self._anchored = {
            (anchor, each.get(key)): each
            for anchor, (name, key) in _ANCHORS.items()
            for each in root.all(name)
            if each.inner
        }

    def blocks(self) -> list[Block]:
        pages = list(self._root.all("Page"))
        non_body_pages = [page for page in pages if page.get("PageType") not in ("BodyPage", "")]
        unseen = {frame.get("ID") for page in non_body_pages for frame in page.all("TextRect")}
        for statement in self._root.inner:
            if statement.name == "Para":
                self._paragraph(statement)
            elif statement.name == "TextFlow":
                first = next(statement.all("TextRectID"), None)
                if first is None or first.value not in unseen:
                    self._paragraphs(statement)
            elif statement.name == "Page" and statement.get("PageType") == "BodyPage":
                self._callouts(statement)
        anchored = {(name, each.value) for name in _ANCHORS for each in self._root.all(name)}
        for anchor, key in [*self._anchored]:
            if anchor == "ATbl" and (anchor, key) not in anchored:
                self._insert(anchor, key)
        return self._builder.finish()

    def _paragraphs(self, container: Statement) -> None:
        for statement in container.inner:
            if statement.name == "Para":
                self._paragraph(statement)
            elif statement.name != "Notes":  # footnotes come where they are anchored
                self._paragraphs(statement)

    def _paragraph(self, paragraph: Statement) -> None:
        style = self._style = next((tag.value for tag in paragraph.all("PgfTag")), self._style)
        if is_code_style([style]) or _GENERATED_STYLE.search(style):
            return
        builder = self._builder
        builder.enter(Meaning(Role.BLOCK, style_kind(style), id=paragraph.get("Unique") or None))
        font, is_left_out = Meaning(Role.INLINE), False
        for part in (each for line in paragraph.all("ParaLine") for each in line.inner):
            if part.name == "Font":
                font = _font_meaning(part)
            elif part.name in ("Conditional", "Unconditional"):
                is_left_out = any(_LEFT_OUT_CONDITION.search(each.value) for each in part.inner)
            elif is_left_out:
                continue
            elif part.name in _ANCHORS:
                self._insert(part.name, part.value)
            elif (text := self._text(part)) and builder.enter(font):
                builder.add(text)
                builder.leave()
        builder.leave()
        self._style = style

    def _text(self, part: Statement) -> str:
        if part.name == "Char":
            return _CHARACTERS.get(part.value, SPACED_GAP)
        if part.name == "Variable":
            text = self._variables.get(part.get("VariableName"), "<$")
            return SPACED_GAP if "<$" in text else text  # a date or a page number
        if part.name in ("XRef", "XRefEnd"):
            return SPACED_GAP
        return part.value if part.name == "String" else ""

    def _insert(self, anchor: str, key: str) -> None:
        """Each only once, so that anchors which refer to each other cannot loop."""
        if anchor == "AFrame":
            self._builder.enter(Role.GAP)
        if (target := self._anchored.pop((anchor, key), None)) is None:
            return
        self._builder.enter(Role.NOTE)
        if anchor == "AFrame":
            self._callouts(target)
        elif anchor == "FNote":
            self._paragraphs(target)
        for part in target.inner:
            if part.name in _TABLE_PARTS:
                self._builder.enter(Meaning(Role.BLOCK, _TABLE_PARTS[part.name]))
                self._paragraphs(part)
                self._builder.leave()
        self._builder.leave()

    def _callouts(self, frame: Statement) -> None:
        for line in frame.all("TextLine"):
            self._builder.enter(Meaning(Role.BLOCK, "caption"))
            self._builder.add("".join(map(self._text, line.inner)))
            self._builder.leave()


def _font_meaning(font: Statement) -> Meaning:
    style, family = font.get("FTag"), font.get("FFamily")
    role = Role.CODE if is_code_style([style], family) else font_role(family)
    if role is Role.INLINE and font.get("FPosition") == "FSuperscript":
        role = Role.SUPERSCRIPT
    return Meaning(
        role, marking=style_marking(f"{style} {font.get('FWeight')} {font.get('FAngle')}")
    )
