"""Where each element of an XML document stands in its text, which lxml does not tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from compdb.check.repair.drafts import Splice
from compdb.text.reading.parsing.xml import Element

_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_MARKUP = re.compile(
    rf"""<!--.*?--> | <!\[CDATA\[.*?\]\]> | <\?.*?\?> | <![A-Z](?:[^"'>\[]|{_QUOTED})*+[>\[]
    | <(?P<closing>/)?(?P<name>[^\s/>]+)(?:[^"'>]|{_QUOTED})*+>""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(rf"\s(?P<name>[^\s=]+)\s*=\s*(?P<value>{_QUOTED})")


@dataclass
class Span:
    """An element's range in the text, and that of its content."""

    name: str  # with its prefix
    start: int
    content_start: int
    content_end: int
    end: int


def spans_of(root: Element, text: str) -> dict[Element, Span]:
    """`root` was parsed from this text, so the tags are known to be well formed."""
    spans, opened = list[Span](), list[Span]()
    for tag in _MARKUP.finditer(text):
        if tag["closing"]:
            span = opened.pop()
            span.content_end, span.end = tag.span()
        elif tag["name"]:
            spans.append(Span(tag["name"], tag.start(), tag.end(), tag.end(), tag.end()))
            opened += spans[-1:] * (not tag[0].endswith("/>"))
    return dict(zip(root.iter(etree.Element), spans, strict=True))


def set_attribute(text: str, span: Span, name: str, value: str, *, add: bool) -> Iterator[Splice]:
    """`name` is without its prefix. Unless `add`, an attribute that is absent stays so."""
    for found in _ATTRIBUTE.finditer(text, span.start, span.content_start):
        if found["name"].rpartition(":")[2] == name:
            yield Splice(*found.span("value"), f'"{value}"')
            return
    if add:
        after_name = span.start + 1 + len(span.name)
        yield Splice(after_name, after_name, f' {name}="{value}"')
