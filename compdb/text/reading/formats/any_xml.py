"""A file named .xml, whose root element tells its format."""

from collections.abc import Iterable
from pathlib import Path

from lxml import etree

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats import dita, docbook, html, strings_xml, tmx, unknown_xml, xliff
from compdb.text.reading.parsing.xml import local_name, parse_xml

_DITA_ROOTS = {
    *("bookmap", "concept", "dita", "glossgroup", "map", "task", "topic", "troubleshooting"),
}
_DITA_BODIES = {"body", "conbody", "glossBody", "refbody", "taskbody"}
_TERMBASE_ROOTS = {"martif", "mtf", "tbx"}


def read(path: Path, language: str) -> Iterable[Block | str]:
    root = parse_xml(path.read_bytes(), parts_with=docbook.PARAGRAPHS)
    name = local_name(root)
    declared = f"{root.tag} {root.getroottree().docinfo.doctype}".lower()
    if name in _TERMBASE_ROOTS:
        raise ReadError("it is a termbase, not a document. Use `compdb dictionary import`")
    if name == "tmx":
        return tmx.read(path, language)
    if name == "xliff":
        return xliff.read(path, language)
    if strings_xml.is_bundle(root):
        return strings_xml.blocks(root, language)
    if name == "html":
        return html.read(path, language)
    if "docbook" in declared:
        return docbook.blocks(root, path)
    if "dtd dita" in declared or name in _DITA_ROOTS or _DITA_BODIES & set(map(local_name, root)):
        return dita.blocks(root, path)
    if "projectmallard.org" in declared:  # GNOME's help, whose translations add their own credits
        etree.strip_elements(root, "{*}credit", "{*}comment", with_tail=False)
    if next(root.iter(*docbook.PARAGRAPHS), None) is not None:
        return docbook.blocks(root, path)
    return unknown_xml.blocks(root, path)
