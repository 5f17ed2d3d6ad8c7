"""Parsing XML without reading any other file, and walking what was parsed."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from compdb.errors import ReadError
from compdb.reading.limits import MAX_MARKUP_BYTES, check_size, too_deep

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def parse_xml(data: bytes) -> Element:
    """Return the root element. Entities stay unresolved nodes; comments are removed."""
    check_size(len(data), MAX_MARKUP_BYTES)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise too_deep() from None
        raise ReadError(
            f"it is not well-formed XML ({' '.join(error.msg.split())}). "
            "Correct it, or export it again"
        ) from None


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for an entity or a processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def children(element: Element, name: str) -> Iterator[Element]:
    """The child elements of that name, in any namespace."""
    return element.iterchildren(f"{{*}}{name}")
