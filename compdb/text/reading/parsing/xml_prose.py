"""The prose of an XML tree, given the role of each element."""

import re
from collections.abc import Callable
from functools import cached_property
from html import unescape
from html.entities import html5

from lxml import etree

from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.parsing.markup import BlockBuilder, Meaning, Role
from compdb.text.reading.parsing.xml import Element, local_name
from compdb.text.reading.unread import report_inclusion, report_unread

# Blocks stand for an element whose text is kept elsewhere.
MeaningOf = Callable[[Element], Role | Meaning | list[Block]]

_LONGEST_ENTITY = 200
_TAG = re.compile(r"<[^<>]*>")
_REFERENCE = re.compile(r"&[\w.-]+;")


def xml_blocks(root: Element, meaning_of: MeaningOf, first_id: str | None = None) -> list[Block]:
    """The blocks within an element, whose own meaning is not asked."""
    walk = _Walk(root, meaning_of)
    walk.builder.enter(Meaning(Role.BLOCK, id=first_id))
    walk.content(root)
    return walk.builder.finish()


def is_empty(element: Element) -> bool:
    return len(element) == 0 and not element.text


def holders_of_text(root: Element) -> set[Element]:
    """The elements that have text of their own, beside that of their children."""
    return {
        element
        for element in root.iter("*")
        if any(text and not text.isspace() for text in (element.text, *(e.tail for e in element)))
    }


def unknown_role(element: Element, holders: set[Element], known: dict[str, Role]) -> Role:
    """An element of no known name is a phrase if it stands in running text and holds no block."""
    parent = element.getparent()
    in_text = parent in holders or known.get(local_name(parent)) in (Role.INLINE, Role.CODE)
    if not in_text or any(known.get(local_name(child)) is Role.BLOCK for child in element):
        return Role.BLOCK
    before = element.getprevious()
    if before is not None and before.tag == element.tag and not before.tail:
        return Role.APART  # such as two cells
    return Role.INLINE


class _Walk:
    def __init__(self, root: Element, meaning_of: MeaningOf) -> None:
        self.builder = BlockBuilder()
        self._root = root
        self._meaning_of = meaning_of

    def content(self, element: Element) -> None:
        self.builder.add(element.text)
        for child in element:
            if child.tag is etree.Entity:
                self.builder.add(self._entity(child.name))
            elif isinstance(child.tag, str):
                if isinstance(meaning := self._meaning_of(child), list):
                    self.builder.insert(meaning)
                elif self.builder.enter(meaning):
                    self.content(child)
                    self.builder.leave()
            self.builder.add(child.tail)

    def _entity(self, name: str) -> str:
        """A character, or a short phrase that this very file declares; else a gap."""
        if name not in self._declared and f"{name};" in html5:
            return html5[f"{name};"]
        if (declared := self._declared.get(name)) is None:
            report_inclusion()
            return SPACED_GAP
        if len(declared) > _LONGEST_ENTITY or _REFERENCE.search(unescape(declared)):
            report_unread("a long or nested entity", "Export the file with its entities expanded")
            return SPACED_GAP
        return unescape(_TAG.sub("", declared))

    @cached_property
    def _declared(self) -> dict[str, str | None]:
        dtd = self._root.getroottree().docinfo.internalDTD
        return {} if dtd is None else {each.name: each.content for each in dtd.iterentities()}
