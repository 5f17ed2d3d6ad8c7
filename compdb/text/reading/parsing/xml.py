"""Parsing XML. The parser opens no other file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, TypeAlias

from lxml import etree

from compdb.errors import ReadError
from compdb.text.reading.limits import MAX_MARKUP_BYTES, MAX_XML_NESTING, check_size, too_deep

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BLANK = b" \t\r\n"
_PROLOG = re.compile(rb"(?s)(?:\xef\xbb\xbf|\s|<\?.*?\?>|<!--.*?-->)*+(<!DOCTYPE\s+[^\s\[>]+)?")
_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
}


def parse_xml(data: bytes, parts_with: Sequence[str] = ()) -> Element:
    """Return the root element. Entities stay unresolved nodes; comments are removed.

    A book's part may have several roots. It gets a common one if it has a tag of `parts_with`.
    """
    check_size(len(data), MAX_MARKUP_BYTES)
    data = data.lstrip(_BLANK)
    try:
        return _parsed(data)
    except etree.XMLSyntaxError as error:
        if parts_with and error.code == etree.ErrorTypes.ERR_DOCUMENT_END:
            prolog = _prolog(data)
            with suppress(etree.XMLSyntaxError):
                root = _parsed(prolog[0] + b"<part>" + data[prolog.end() :] + b"</part>")
                if next(root.iter(*parts_with), None) is not None:
                    return root
        raise _read_error(error) from None


def _parsed(data: bytes) -> Element:
    """A chapter uses the entities of its book. XML allows that once a DTD is named, even unread."""
    try:
        return etree.fromstring(data, etree.XMLParser(**_SAFE))
    except etree.XMLSyntaxError as error:
        if error.code != etree.ErrorTypes.ERR_UNDECLARED_ENTITY:
            raise
    prolog = _prolog(data)
    named = b' SYSTEM "book" ' if prolog[1] else b'<!DOCTYPE part SYSTEM "book">'
    return etree.fromstring(prolog[0] + named + data[prolog.end() :], etree.XMLParser(**_SAFE))


def _prolog(data: bytes) -> re.Match[bytes]:
    prolog = _PROLOG.match(data)
    assert prolog is not None
    return prolog


def stream_elements(chunks: Iterator[bytes], *names: str) -> Iterator[Element]:
    """The elements of these names in a file of any size. Each is emptied when the next is taken."""
    parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], **_SAFE)
    try:
        for chunk in chain([next(chunks, b"").lstrip(_BLANK)], chunks):
            parser.feed(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear()
                inner = element
                while (parent := inner.getparent()) is not None:
                    while inner.getprevious() is not None:
                        del parent[0]
                    inner = parent
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _read_error(error) from None


def _read_error(error: etree.XMLSyntaxError) -> ReadError:
    cause = " ".join(error.msg.split())
    if "Excessive depth" in cause:
        return too_deep(MAX_XML_NESTING)
    if "amplification" in cause or "entity reference loop" in cause:
        return ReadError("its entities expand past the limit. Export it without entities")
    if "XML_PARSE_HUGE" in cause:
        return ReadError("one of its elements is over the limit of 10 MB. Split or remove it")
    return ReadError(f"it is not well-formed XML ({cause}). Correct it, or export it again")


def local_name(element: Element | None) -> str:
    """The tag without its namespace; empty for an entity or a processing instruction."""
    tag = None if element is None else element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def children(element: Element, name: str) -> Iterator[Element]:
    """The child elements of that name, in any namespace."""
    return element.iterchildren(f"{{*}}{name}")


def attribute(element: Element | None, name: str) -> str | None:
    """The attribute of that name, in any namespace."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def keeps_space(element: Element) -> bool:
    """Whether `xml:space` says that the line breaks in its text are meant."""
    said = (each.get(_XML_SPACE) for each in (element, *element.iterancestors()))
    return next(filter(None, said), None) == "preserve"
