"""DITA topics and maps. References to other files are not followed."""

from functools import partial
from pathlib import Path

from compdb.text.reading.blocks import Block, Kind, Marking
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.parsing.markup import Meaning, Role, named, roles
from compdb.text.reading.parsing.xml import Element, local_name, parse_xml
from compdb.text.reading.parsing.xml_prose import (
    holders_of_text,
    is_empty,
    mark_line_breaks,
    unknown_role,
    xml_blocks,
)

_ROLES = roles(
    block="bodydiv choice cmd dd desc div dl dlentry dt entry example fig hazardstatement info li "
    "lines lq note ol p section sectiondiv shortdesc simpletable sl sli stentry table title ul",
    inline="abbreviated-form b cite cmdname em i keyword line-through overline ph q shortcut "
    "menucascade strong sub term text tm u uicontrol wintitle xref",
    superscript="sup",
    note="fn",
    code="apiname codeph filepath markupname msgnum msgph option parmname synph systemoutput tt "
    "userinput varname xmlatt xmlelement xmlnsname xmlpi",
    gap="boolean equation-inline image mathml numcharref parameterentity state svg-container "
    "textentity",
    unseen="bookmeta data data-about draft-comment index-base indexterm indextermref prolog "
    "required-cleanup sort-as titlealts keywords",
) | dict.fromkeys(
    (
        *("codeblock", "equation-block", "foreign", "msgblock", "object", "pre"),
        *("related-links", "screen", "syntaxdiagram", "unknown"),
    ),
    Role.BREAK,
)
_KINDS: dict[str, Kind] = named(
    ("heading", "glossterm mainbooktitle navtitle title"),
    ("item", "choice dlentry li plentry sli step substep"),
    ("cell", "chrow entry property stentry"),
)
_MARKINGS: dict[str, Marking] = named(
    ("term", "dt glossterm term"),
    ("emphasis", "b em i strong u"),
    ("label", "uicontrol wintitle"),
)
_TABLE_HEADS = {"chhead", "prophead", "sthead", "thead"}


def read(path: Path, language: str) -> list[Block]:
    return blocks(parse_xml(path.read_bytes()), path)


def blocks(root: Element, path: Path) -> list[Block]:
    mark_line_breaks(root, "lines")
    return xml_blocks(root, partial(_meaning, holders_of_text(root)), root.get("id"), path)


def _meaning(holders: set[Element], element: Element) -> Meaning:
    if element.get("status") == "deleted":
        return Meaning(Role.UNSEEN)
    if element.get("conref") or element.get("conkeyref"):
        report_inclusion(element.get("conref"))
    # A specialized element may name its ancestry: class="+ topic/ph pr-d/codeph my-d/snippet ".
    ancestry = [kind.partition("/")[2] for kind in element.get("class", "").split()]
    names = (local_name(element), *reversed(ancestry))
    role = next((_ROLES[name] for name in names if name in _ROLES), None)
    role = role or unknown_role(element, holders, _ROLES)
    parent = element.getparent()
    if local_name(parent) == "menucascade":
        role = Role.APART
    elif role in (Role.INLINE, Role.CODE) and is_empty(element):
        role = Role.GAP  # it takes its text from a key or another file
    kind = next((_KINDS[name] for name in names if name in _KINDS), None)
    if kind == "heading" and local_name(parent) in ("fig", "table"):
        kind = "caption"
    elif parent is not None and {local_name(parent), local_name(parent.getparent())} & _TABLE_HEADS:
        kind = "table head"
    marking = next((_MARKINGS[name] for name in names if name in _MARKINGS), None)
    return Meaning(role, kind, marking, element.get("id"))
