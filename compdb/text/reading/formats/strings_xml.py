"""String bundles in XML: Android's resources and .NET's resx."""

import re
from collections.abc import Iterator
from html.entities import html5
from pathlib import Path

from lxml import etree

from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.formats.strings import Entry, bundle_blocks
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.xml import Element, children, local_name, parse_xml

_ESCAPE = re.compile(r'\\u([0-9a-fA-F]{4})|\\(.)|"')
_REFERENCE = re.compile(r"[@?][\w:.*+]*/[\w.]+|@null")


def read(path: Path, language: str) -> Iterator[Block]:
    root = parse_xml(path.read_bytes())
    if local_name(root) != "root":
        raise damaged("it holds no resources")
    return blocks(root, language)


def is_bundle(root: Element) -> bool:
    name = local_name(root)
    if name == "root":
        return root.find("resheader") is not None or root.find("data[@name]/value") is not None
    return name == "resources" and all(each.get("name") for each in children(root, "string"))


def blocks(root: Element, language: str) -> Iterator[Block]:
    return bundle_blocks(_resx(root) if local_name(root) == "root" else _android(root), language)


def _resx(root: Element) -> Iterator[Entry]:
    for data in children(root, "data"):
        name, kind = data.get("name", ""), data.get("type", "System.String")
        # A form's designer keeps pictures, sizes and its controls' own names here too.
        if kind.startswith("System.String") and not data.get("mimetype") and name[:2] != ">>":
            yield name, data.findtext("value") or ""


def _android(root: Element) -> Iterator[Entry]:
    for resource in root.iterchildren("string", "string-array", "plurals"):
        name = ".".join(filter(None, (resource.get("name"), resource.get("product"))))
        items = {
            f"{name}[{item.get('quantity', number)}]": item
            for number, item in enumerate(children(resource, "item"))
        }
        for key, item in (items or {name: resource}).items():
            if resource.get("translatable") == "false":
                yield key, Block("", excluded="untranslatable")
            elif not _REFERENCE.fullmatch(text := " ".join(_markup(item).split())):
                yield key, _ESCAPE.sub(_unescaped, text)


def _markup(element: Element) -> str:
    """The string with its styling tags. `<xliff:g>` holds what must not be translated."""
    parts = [element.text or ""]
    for child in element:
        if child.tag is etree.Entity:
            parts.append(html5.get(f"{child.name};", SPACED_GAP))
        elif (name := local_name(child)) == "g":
            parts.append(SPACED_GAP)
        elif name:
            parts.append(f"<{name}>{_markup(child)}</{name}>")
        parts.append(child.tail or "")
    return "".join(parts)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16))
    return {"n": "\n", "t": "\t"}.get(escape[2], escape[2] or "")
