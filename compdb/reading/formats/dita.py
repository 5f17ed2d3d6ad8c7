"""DITA topics and maps. References to other files are not followed."""

from pathlib import Path

from compdb.reading.parsing.markup import Role, roles
from compdb.reading.parsing.xml import Element, local_name, parse_xml
from compdb.reading.parsing.xml_prose import is_empty, prose

_ROLES = roles(
    inline="abbreviated-form b cite cmdname em i keyword line-through overline ph q shortcut "
    "menucascade strong sub term text tm u uicontrol wintitle xref",
    superscript="sup",
    note="fn",
    gap="apiname boolean codeph equation-inline filepath image markupname mathml msgnum msgph "
    "numcharref option parameterentity parmname state svg-container synph systemoutput "
    "textentity tt userinput varname xmlatt xmlelement xmlnsname xmlpi",
    unseen="bookmeta data data-about draft-comment index-base indexterm indextermref prolog "
    "required-cleanup sort-as titlealts keywords",
) | dict.fromkeys(
    (
        *("codeblock", "equation-block", "foreign", "msgblock", "object", "pre"),
        *("related-links", "screen", "syntaxdiagram", "unknown"),
    ),
    Role.BREAK,
)


def read(path: Path, language: str) -> list[str]:
    return blocks(parse_xml(path.read_bytes()))


def blocks(root: Element) -> list[str]:
    return prose(root, _role)


def _role(element: Element) -> Role:
    if element.get("status") == "deleted":
        return Role.UNSEEN
    if local_name(element.getparent()) == "menucascade":
        return Role.APART
    # A specialized element may name its ancestry: class="+ topic/ph pr-d/codeph my-d/snippet ".
    ancestry = [kind.partition("/")[2] for kind in element.get("class", "").split()]
    names = (local_name(element), *reversed(ancestry))
    role = next((_ROLES[name] for name in names if name in _ROLES), Role.BLOCK)
    # An empty phrase takes its text from a key or another file.
    return Role.GAP if role is Role.INLINE and is_empty(element) else role
