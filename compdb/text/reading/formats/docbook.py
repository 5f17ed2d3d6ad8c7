"""DocBook 4 and 5. Included files are not followed: each is a document of its own."""

from functools import partial
from pathlib import Path

from compdb.text.reading.blocks import Block, Kind, Marking
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.parsing.markup import Meaning, Role, named, roles
from compdb.text.reading.parsing.xml import Element, attribute, local_name, parse_xml
from compdb.text.reading.parsing.xml_prose import (
    holders_of_text,
    is_empty,
    mark_line_breaks,
    unknown_role,
    xml_blocks,
)

PARAGRAPHS = ("{*}para", "{*}simpara")

_ROLES = roles(
    block="blockquote caption caution entry example figure important informalexample "
    "informalfigure informaltable itemizedlist listitem literallayout mediaobject member note "
    "orderedlist para simpara simplelist table td term th tip title variablelist warning",
    inline="abbrev accel acronym application citetitle database emphasis firstterm "
    "foreignphrase glossterm guibutton guiicon guilabel guimenu guimenuitem guisubmenu hardware "
    "interface keycap keycombo link menuchoice mousebutton olink orgname phrase productname "
    "productnumber quote subscript trademark ulink wordasword xref",
    superscript="superscript",
    note="footnote",
    code="classname code command computeroutput constant envar errorcode exceptionname filename "
    "function "
    "interfacename keycode keysym literal markup methodname option parameter prompt property "
    "replaceable returnvalue sgmltag structfield structname symbol systemitem tag token type "
    "userinput varname",
    gap="citation citerefentry email include inlineequation inlinegraphic inlinemediaobject uri",
    unseen="alt anchor co footnoteref indexterm remark titleabbrev",
) | dict.fromkeys(
    (
        *("address", "classsynopsis", "cmdsynopsis", "funcsynopsis", "imageobject", "math"),
        *("mathphrase", "programlisting", "refmeta", "revhistory", "screen", "synopsis"),
    ),
    Role.BREAK,
)
_KINDS: dict[str, Kind] = named(
    ("heading", "bridgehead refname subtitle title"),
    ("item", "callout glossentry listitem member step term"),
    ("cell", "entry td"),
    ("table head", "th"),
    ("caption", "caption"),
)
_MARKINGS: dict[str, Marking] = named(
    ("term", "firstterm glossterm term"),
    ("emphasis", "emphasis"),
    ("label", "guibutton guiicon guilabel guimenu guimenuitem guisubmenu interface keycap"),
)
_PROSE_IN_METADATA = {"abstract", "legalnotice", "subtitle", "title"}
_CAPTIONED = {"equation", "example", "figure", "table"}


def read(path: Path, language: str) -> list[Block]:
    return blocks(parse_xml(path.read_bytes(), parts_with=PARAGRAPHS), path)


def blocks(root: Element, path: Path) -> list[Block]:
    mark_line_breaks(root, "literallayout")
    return xml_blocks(root, partial(_meaning, holders_of_text(root)), attribute(root, "id"), path)


def _meaning(holders: set[Element], element: Element) -> Meaning:
    name, parent = local_name(element), element.getparent()
    if name == "include" and element.get("parse") != "text":
        report_inclusion(element.get("href", "#"))
    kind, outer = _KINDS.get(name), None if parent is None else parent.getparent()
    if (
        name == "title"
        and local_name(outer if local_name(parent) == "info" else parent) in _CAPTIONED
    ):
        kind = "caption"
    elif kind == "cell" and local_name(outer) == "thead":
        kind = "table head"
    return Meaning(_role(holders, element), kind, _MARKINGS.get(name), attribute(element, "id"))


def _role(holders: set[Element], element: Element) -> Role:
    name, parent = local_name(element), local_name(element.getparent())
    if element.get("revisionflag") == "deleted":
        return Role.UNSEEN
    if parent.endswith("info") and name not in _PROSE_IN_METADATA:
        return Role.BREAK
    if parent in ("keycombo", "menuchoice"):
        return Role.APART
    if name == "glossterm" and parent == "glossentry":
        return Role.BLOCK
    role = _ROLES.get(name) or unknown_role(element, holders, _ROLES)
    return Role.GAP if role in (Role.INLINE, Role.CODE) and is_empty(element) else role
