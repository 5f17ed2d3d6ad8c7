"""A file named .xml, whose root element tells its format."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from compdb.errors import ReadError
from compdb.reading.formats import dita, docbook, html, tmx, xliff
from compdb.reading.parsing.markup import Role
from compdb.reading.parsing.xml import Element, local_name, parse_xml
from compdb.reading.parsing.xml_prose import is_empty, prose

_DITA_ROOTS = {
    *("bookmap", "concept", "dita", "glossgroup", "map", "task", "topic", "troubleshooting"),
}
_DITA_BODIES = {"body", "conbody", "glossBody", "refbody", "taskbody"}
_TERMBASE_ROOTS = {"martif", "mtf", "tbx"}


def read(path: Path, language: str) -> Iterable[str]:
    root = parse_xml(path.read_bytes())
    name = local_name(root)
    declared = f"{root.tag} {root.getroottree().docinfo.doctype}".lower()
    if name in _TERMBASE_ROOTS:
        raise ReadError("it is a termbase, not a document. Use `compdb dictionary import`")
    if name == "tmx":
        return tmx.read(path, language)
    if name == "xliff":
        return xliff.blocks(root, language)
    if name == "html":
        return html.read(path, language)
    if "docbook" in declared:
        return docbook.blocks(root)
    if "dtd dita" in declared or name in _DITA_ROOTS or _DITA_BODIES & set(map(local_name, root)):
        return dita.blocks(root)
    if next(root.iter("{*}para", "{*}simpara"), None) is not None:
        return docbook.blocks(root)
    # In a vocabulary that is not known, a lone word is more likely a value than prose.
    mixed = {element for element in root.iter("*") if _holds_text(element)}
    return (block for block in prose(root, partial(_role, mixed)) if len(block.split()) > 1)


def _holds_text(element: Element) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(e.tail for e in element)))


def _role(mixed: set[Element], element: Element) -> Role:
    name = local_name(element).lower()
    if name in ("code", "codeblock", "pre", "script", "style"):
        return Role.GAP
    if name in ("entry", "item", "li", "p", "td", "title") or element.getparent() not in mixed:
        return Role.BLOCK
    return Role.GAP if is_empty(element) else Role.INLINE
