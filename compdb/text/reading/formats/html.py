"""HTML, and the formats that are read by way of it."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from compdb.text.reading.blocks import Block
from compdb.text.reading.limits import MAX_HTML_NESTING, too_deep
from compdb.text.reading.parsing import html_pages
from compdb.text.reading.parsing.decoding import decode_page
from compdb.text.reading.parsing.html_elements import ROLES, VOID_TAGS, meaning_of, stand_apart
from compdb.text.reading.parsing.markup import BlockBuilder, Role

__all__ = ["ROLES", "blocks_of_html", "blocks_of_page", "read"]

# Two things of XHTML that hide text from an HTML parser. To it, <nav/> is never closed.
_SELF_CLOSED = re.compile(
    rf"<(?!(?:{'|'.join(VOID_TAGS)})[\s/])([a-z][\w:.-]*+)(\s[^<>]*)?/>", re.IGNORECASE
)
_CHARACTER_DATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_CONTAINER_TAG = re.compile(r"<(/?)(blockquote|div|dl|ol|section|ul)[\s>]", re.IGNORECASE)


def read(path: Path, language: str) -> list[Block]:
    return blocks_of_page(path.read_bytes())


def blocks_of_page(data: bytes) -> list[Block]:
    """A whole page, in the encoding that it declares and without its site's navigation."""
    page = _parsed(decode_page(data))
    return _Walk(html_pages.navigation(page), html_pages.displays(page)).blocks(page)


def blocks_of_html(markup: str) -> list[Block]:
    """A piece of HTML, such as a message."""
    return _Walk(set(), {}).blocks(_parsed(markup))


def _parsed(markup: str) -> LexborHTMLParser:
    markup = _CHARACTER_DATA.sub(lambda data: escape(data[1], quote=False), markup)
    markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup)
    _refuse_runaway_nesting(markup)
    return LexborHTMLParser(markup)


def _refuse_runaway_nesting(markup: str) -> None:
    """The parser's time grows with the square of the depth, so the worst is refused before it."""
    unclosed: Counter[str] = Counter()
    for tag in _CONTAINER_TAG.finditer(markup):
        name = tag[2].lower()
        unclosed[name] = max(unclosed[name] - 1, 0) if tag[1] else unclosed[name] + 1
        # Far above the limit, since a table cell closes whatever was left open in it.
        if unclosed[name] > 20 * MAX_HTML_NESTING:
            raise too_deep(MAX_HTML_NESTING)


class _Walk:
    def __init__(self, navigation: set[int], displays: dict[int, str]) -> None:
        self._navigation, self._displays = navigation, displays
        self._builder = BlockBuilder()

    def blocks(self, page: LexborHTMLParser) -> list[Block]:
        if page.body is not None:
            self._content(page.body, 1, in_sentence=False)
        return self._builder.finish()

    def _content(self, parent: LexborNode, depth: int, *, in_sentence: bool) -> None:
        if depth > MAX_HTML_NESTING:
            raise too_deep(MAX_HTML_NESTING)
        builder = self._builder
        in_sentence = in_sentence or bool(parent.text(deep=False, strip=True))
        previous, spaced = None, False
        for node in parent.iter(include_text=True):
            if node.is_text_node:
                builder.add(text := node.text_content or "")
                previous, spaced = None if text.strip() else previous, True
            elif node.mem_id in self._navigation:
                builder.enter(Role.GAP if in_sentence else Role.BREAK)
            elif node.is_element_node:
                if previous and stand_apart(previous, node, spaced=spaced, in_sentence=in_sentence):
                    builder.enter(Role.GAP if in_sentence else Role.BREAK)
                previous, spaced = node, False
                if builder.enter(meaning := meaning_of(node, self._displays.get(node.mem_id))):
                    runs_on = in_sentence and meaning.role not in (Role.BLOCK, Role.NOTE)
                    self._content(node, depth + 1, in_sentence=runs_on)
                    builder.leave()
