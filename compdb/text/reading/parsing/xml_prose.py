"""The prose of an XML tree, given the role of each element."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path

from lxml import etree

from compdb.text.reading.blocks import Block
from compdb.text.reading.parsing.entities import Entities
from compdb.text.reading.parsing.markup import BlockBuilder, Meaning, Role
from compdb.text.reading.parsing.xml import Element, local_name

# Blocks stand for an element whose text is kept elsewhere.
MeaningOf = Callable[[Element], Role | Meaning | list[Block]]

_KEPT_BREAK = "\u2028"  # XML cannot hold the vertical tab that `BlockBuilder` takes


def xml_blocks(
    root: Element, meaning_of: MeaningOf, first_id: str | None = None, path: Path | None = None
) -> list[Block]:
    """The blocks within an element, whose own meaning is not asked.

    `path` is that of the document, near which files may declare its entities.
    """
    walk = _Walk(Entities(root, path), meaning_of)
    walk.builder.enter(Meaning(Role.BLOCK, id=first_id))
    walk.content(root)
    return walk.builder.finish()


def mark_line_breaks(root: Element, *names: str) -> None:
    """Where `xml:space` or one of these elements says that line breaks are meant, keep them."""
    marked = root.xpath("descendant-or-self::*[@xml:space='preserve']")
    for outer in chain(marked, *(root.iter(f"{{*}}{name}") for name in names)):
        for element in outer.iter():
            if local_name(element) and element.text:
                element.text = element.text.replace("\n", _KEPT_BREAK)
            if element is not outer and element.tail:
                element.tail = element.tail.replace("\n", _KEPT_BREAK)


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
    if not in_text and parent is not None and local_name(parent) not in known:
        in_text = parent.getparent() in holders  # such as the items of a menu path
    if not in_text or any(known.get(local_name(child)) is Role.BLOCK for child in element):
        return Role.BLOCK
    before = element.getprevious()
    if before is not None and before.tag == element.tag and not before.tail:
        return Role.APART  # such as two cells
    return Role.INLINE


class _Walk:
    def __init__(self, entities: Entities, meaning_of: MeaningOf) -> None:
        self.builder = BlockBuilder()
        self._entities = entities
        self._meaning_of = meaning_of

    def content(self, element: Element) -> None:
        self._add(element.text)
        for child in element:
            if child.tag is etree.Entity:
                self.builder.add(self._entities.text(child.name))
            elif isinstance(child.tag, str):
                if isinstance(meaning := self._meaning_of(child), list):
                    self.builder.insert(meaning)
                elif self.builder.enter(meaning):
                    self.content(child)
                    self.builder.leave()
            self._add(child.tail)

    def _add(self, text: str | None) -> None:
        if text:
            self.builder.add(text.replace(_KEPT_BREAK, "\v"))
