"""The prose of an XML tree, given the role of each element."""

from collections.abc import Callable
from functools import cached_property
from html import unescape
from html.entities import html5

from lxml import etree

from compdb.reading.blocks import SPACED_GAP, Block
from compdb.reading.parsing.markup import BlockBuilder, Meaning, Role
from compdb.reading.parsing.xml import Element

_LONGEST_ENTITY = 200


def prose(root: Element, role_of: Callable[[Element], Role]) -> list[str]:
    return [block.text for block in xml_blocks(root, role_of)]


def xml_blocks(root: Element, meaning_of: Callable[[Element], Role | Meaning]) -> list[Block]:
    """The blocks within an element, whose own meaning is not asked."""
    walk = _Walk(root, meaning_of)
    walk.content(root)
    return walk.builder.finish()


def is_empty(element: Element) -> bool:
    return len(element) == 0 and not element.text


class _Walk:
    def __init__(self, root: Element, meaning_of: Callable[[Element], Role | Meaning]) -> None:
        self.builder = BlockBuilder()
        self._root = root
        self._meaning_of = meaning_of

    def content(self, element: Element) -> None:
        self.builder.add(element.text)
        for child in element:
            if child.tag is etree.Entity:
                self.builder.add(self._entity(child.name))
            elif isinstance(child.tag, str) and self.builder.enter(self._meaning_of(child)):
                self.content(child)
                self.builder.leave()
            self.builder.add(child.tail)

    def _entity(self, name: str) -> str:
        """A character, or a short phrase that this very file declares; else a gap."""
        if name not in self._declared:
            return html5.get(f"{name};", SPACED_GAP)
        text = unescape(self._declared[name] or SPACED_GAP)
        plain = len(text) <= _LONGEST_ENTITY and "<" not in text and "&" not in text
        return text if plain else SPACED_GAP

    @cached_property
    def _declared(self) -> dict[str, str | None]:
        dtd = self._root.getroottree().docinfo.internalDTD
        return {} if dtd is None else {each.name: each.content for each in dtd.iterentities()}
