"""XML in a vocabulary that is not known, read by the names that many vocabularies share."""

from functools import partial
from pathlib import Path

from compdb.text.reading.blocks import Block, Kind, Marking
from compdb.text.reading.parsing.markup import Meaning, Role, named, roles
from compdb.text.reading.parsing.xml import Element, attribute, local_name
from compdb.text.reading.parsing.xml_prose import (
    holders_of_text,
    is_empty,
    mark_line_breaks,
    unknown_role,
    xml_blocks,
)

_KINDS: dict[str, Kind] = named(
    ("heading", "h1 h2 h3 h4 heading headline subtitle title"),
    ("item", "item li list-item listitem step"),
    ("cell", "cell entry td"),
    ("table head", "th"),
    ("caption", "caption"),
)
_MARKINGS: dict[str, Marking] = named(
    ("term", "dfn term"),
    ("emphasis", "b bold em emph emphasis i italic strong"),
    ("label", "button gui uicontrol"),
)
_ROLES = roles(
    block=" ".join((*_KINDS, "p", "paragraph", "row", "tr")),
    code="code",
    note="fn footnote ftnote",
    gap="codeblock pre script style",
    line_break="br",
)


def blocks(root: Element, path: Path) -> list[Block]:
    mark_line_breaks(root)
    found = xml_blocks(root, partial(_meaning, holders_of_text(root)), path=path)
    # A lone word is more likely a value than prose.
    return [block for block in found if len(block.text.split()) > 1]


def _meaning(holders: set[Element], element: Element) -> Meaning:
    name = local_name(element).lower()
    role = _ROLES.get(name) or unknown_role(element, holders, _ROLES)
    if role in (Role.INLINE, Role.CODE) and is_empty(element):
        role = Role.GAP
    elif role is Role.CODE and element.getparent() not in holders:
        role = Role.BREAK
    return Meaning(role, _KINDS.get(name), _MARKINGS.get(name), attribute(element, "id"))
