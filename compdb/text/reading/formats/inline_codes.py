"""The text of a TMX or XLIFF segment, between the codes that stand for its original's markup."""

import re
from collections.abc import Mapping
from html.entities import html5

from lxml import etree

from compdb.text.reading.blocks import SPACED_GAP, Block, Marking
from compdb.text.reading.editing import block_of, substituted
from compdb.text.reading.formats.messages import (
    BASIC_PLACEHOLDER,
    BLOCK_BREAK,
    HTML_BLOCKS,
    LINE_BREAK,
)
from compdb.text.reading.parsing.xml import Element, attribute, keeps_space, local_name

_CONTAINERS = {"g", "hi", "mrk", "pc"}
_OPENING = {"bpt", "bx", "sc"}
_CLOSING = {"ept", "ex", "ec"}
_UNPAIRED = {"it", "ut"}
# Stands for a code that the file does not describe. XML text cannot hold this character.
_UNKNOWN_CODE = "\x01"
# A variable has spaces or punctuation around it. A code that touches one word is formatting.
_TOUCHING_ONE_WORD = re.compile(
    rf"(?:^|(?<=\s)){_UNKNOWN_CODE}+(?=\w)|(?<=\w){_UNKNOWN_CODE}+(?=\s)"
)
_UNKNOWN_CODES = re.compile(_UNKNOWN_CODE)
_MEMOQ_CHARACTER = re.compile(r'<mq:ch val="(\s)" ?/>')
_INDENTED_LINE = re.compile(r"\n(?:\t| {2})\s*")


def _names(names: str) -> re.Pattern[str]:
    """Matches an element's type, such as `x-html-td` or `xlf:lb`, or its tag, such as `</td>`."""
    before = r'(?:^|\0)(?:x-|xlf:)?(?:html-)?|(?:<|&lt;)/?(?:\w+:)?|\\|<mq:ch val="'
    return re.compile(rf"(?:{before})(?:{names})(?![a-z-])", re.IGNORECASE)


# What a code stands for, by its type or the markup that it holds. The first match decides.
_STAND_INS = (
    (_names("img|image|graphic|var|variable|xref|field"), SPACED_GAP),
    (_names(f"{HTML_BLOCKS}|par|para|entry|cell|row|tab|pb|(?<=\\\\)t"), BLOCK_BREAK),
    (_names("lb|br|n|line|linebreak|softbreak"), LINE_BREAK),
    (_names("nbsp|space"), " "),
    (_names("nobreakhyphen|nonbreakinghyphen"), "-"),
    (_names(r"b|i|u|em|strong|span|font|cf|rpr|fmt|bold|italic|a|anchor|bookmark\w*"), ""),
    (_names(r"index|indexterm|xe|shy|softhyphen|wbr|fnote|footnote\w*|endnote\w*"), ""),
)
_MARKINGS: tuple[tuple[re.Pattern[str], Marking], ...] = (
    (_names("term|dfn|firstterm|glossterm"), "term"),
    (_names(r"uicontrol|wintitle|gui(?:label|button|menu\w*)"), "label"),
    (_names("b|i|em|strong|bold|italic|emphasis"), "emphasis"),
)
_DESCRIPTIONS = ("ctype", "mtype", "type", "subType")
_DATA_REFERENCES = ("dataRef", "dataRefStart")


class SegmentText:
    """Reads the segments of one side of a unit, in order: a marker may span several."""

    def __init__(self, originals: Mapping[str, str] | None = None) -> None:
        self._originals = originals or {}  # the markup of codes that keep it elsewhere, by id
        self._untranslatable: set[str | None] = set()  # the ids of open <sm translate="no"/>
        self._markings: dict[object, Marking] = {}  # by the code that opened them
        self._runs: list[tuple[str, Marking | None]] = []
        self._subflows: list[Element] = []

    def read(self, segment: Element | None) -> Block:
        """Breaks are given as `message_blocks` expects them. Footnotes follow the text."""
        if segment is None:
            return Block("")
        if len(segment) == 0 and not self._untranslatable:
            block = Block(segment.text or "")
        else:
            block = self._with_codes(segment)
        if not _INDENTED_LINE.search(block.text):  # as an XML formatter may have written it
            return block
        unindented = substituted(block, _INDENTED_LINE, " ")
        return block._replace(id_text=unindented.text) if keeps_space(segment) else unindented

    def _with_codes(self, segment: Element) -> Block:
        self._runs, self._subflows, self._markings = [], [segment], {}
        for flow in self._subflows:
            self._runs.append((BLOCK_BREAK, None))
            self._content(flow)
        block = block_of(self._runs[1:])
        return substituted(substituted(block, _TOUCHING_ONE_WORD, ""), _UNKNOWN_CODES, SPACED_GAP)

    def _add(self, text: str | None) -> None:
        if text and not self._untranslatable:
            marking = next(reversed(self._markings.values()), None)
            self._runs.append((text, marking))

    def _content(self, element: Element) -> None:
        self._add(element.text)
        for child in element:
            if child.tag is etree.Entity:
                self._add(html5.get(f"{child.name};", SPACED_GAP))
            elif (name := local_name(child)) in _CONTAINERS:
                self._container(child)
            elif name:
                self._code(child, name)
            self._add(child.tail)

    def _container(self, element: Element) -> None:
        kind = element.get("mtype")
        if _is_deleted(element):
            return
        if not holds_prose(element):
            self._add(SPACED_GAP)
            return
        description = self._description(element)
        edge = BLOCK_BREAK if kind == "seg" else _edge(description)
        self._add(edge)
        self._mark(element, description)
        self._content(element)
        self._markings.pop(element, None)
        self._add(edge)

    def _code(self, code: Element, name: str) -> None:
        self._subflows += code.iterchildren("{*}sub")
        description = self._description(code, code.text)
        pair = code.get("i") or code.get("rid") or code.get("startRef") or code.get("id")
        if name == "sm":
            self._mark(pair, description)
            if code.get("translate") == "no":
                self._add(SPACED_GAP)
                self._untranslatable.add(pair)
        elif name == "em":
            self._markings.pop(pair, None)
            self._untranslatable.discard(pair)
        elif name == "cp":
            self._add(" ")  # a control character
        elif name in _OPENING:
            self._add(_edge(description))
            self._mark(pair, description)
        elif name in _CLOSING or name in _UNPAIRED:
            self._markings.pop(pair, None)
            self._add(_edge(description))
        else:
            self._add(self._placeholder(code, description))

    def _placeholder(self, code: Element, description: str) -> str:
        shown = code.get("equiv-text") or code.get("equiv") or code.text or ""
        if space := _MEMOQ_CHARACTER.fullmatch(shown):
            shown = space[1]
        if shown.isspace():
            return LINE_BREAK if "\n" in shown else BLOCK_BREAK if "\t" in shown else " "
        if (character := html5.get(shown.removeprefix("&"))) and shown.endswith(";"):
            return character
        if BASIC_PLACEHOLDER.fullmatch(shown) and not shown.strip("{}").isdigit():
            return SPACED_GAP
        stand_in = _stand_in(description)
        return _UNKNOWN_CODE if stand_in is None else stand_in

    def _description(self, element: Element, markup: str | None = None) -> str:
        key = next(filter(None, map(element.get, (*_DATA_REFERENCES, "id"))), "")
        said = (*map(element.get, _DESCRIPTIONS), self._originals.get(key), markup)
        return "\0".join(filter(None, said))

    def _mark(self, opener: object, description: str) -> None:
        if marking := next((how for names, how in _MARKINGS if names.search(description)), None):
            self._markings[opener] = marking


def holds_prose(element: Element) -> bool:
    """Whether an inline element marks up words to translate, rather than being a code."""
    is_protected = element.get("mtype") == "protected" or element.get("translate") == "no"
    return local_name(element) in _CONTAINERS and not is_protected and not _is_deleted(element)


def _is_deleted(element: Element) -> bool:
    return element.get("mtype") == "x-sdl-deleted" or attribute(element, "tctype") == "del"


def _stand_in(description: str) -> str | None:
    return next((text for names, text in _STAND_INS if names.search(description)), None)


def _edge(description: str) -> str:
    """What stands at either end of marked-up text: nothing, unless it is a cell or the like."""
    stand_in = _stand_in(description) or ""
    return stand_in if stand_in in (BLOCK_BREAK, LINE_BREAK) else ""
