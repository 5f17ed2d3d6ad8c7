"""HTML, and the formats that are read by way of it."""

import re
from collections import Counter
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from compdb.reading.blocks import Block
from compdb.reading.limits import MAX_HTML_NESTING, too_deep
from compdb.reading.parsing.decoding import read_text
from compdb.reading.parsing.markup import BlockBuilder, Role, roles

ROLES = roles(
    inline="a abbr acronym b bdi bdo big cite data dfn em font i ins kbd mark nobr o:p q rb ruby "
    "s small span strike strong sub time u wbr",
    apart="button label",
    superscript="sup",
    gap="audio canvas code embed iframe img input math object picture samp svg textarea tt var "
    "video",
    line_break="br",
    unseen="-comment del rp rt script style",
) | dict.fromkeys(("listing", "nav", "noframes", "noscript", "pre", "template", "xmp"), Role.BREAK)

_PAGE_FURNITURE = {"banner", "contentinfo", "navigation", "search"}
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# XHTML may write <script/>, which to an HTML parser hides the rest of the page.
_SELF_CLOSED = re.compile(
    r"<(script|style|title|textarea|iframe|object|video|audio|code|pre)\b([^<>]*)/>", re.IGNORECASE
)
_CONTAINER_TAG = re.compile(r"<(/?)(blockquote|div|dl|ol|section|ul)[\s>]", re.IGNORECASE)


def read(path: Path, language: str) -> list[str]:
    return html_blocks(read_text(path, language))


def html_blocks(markup: str) -> list[str]:
    return [block.text for block in blocks_of_html(markup)]


def blocks_of_html(markup: str) -> list[Block]:
    _refuse_runaway_nesting(markup)
    builder = BlockBuilder()
    if (body := LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", markup)).body) is not None:
        _walk(body, builder, 1)
    return builder.finish()


def _refuse_runaway_nesting(markup: str) -> None:
    """The parser's time grows with the square of the depth, so the worst is refused before it."""
    unclosed: Counter[str] = Counter()
    for tag in _CONTAINER_TAG.finditer(markup):
        name = tag[2].lower()
        unclosed[name] = max(unclosed[name] - 1, 0) if tag[1] else unclosed[name] + 1
        # Far above the limit, since a table cell closes whatever was left open in it.
        if unclosed[name] > 20 * MAX_HTML_NESTING:
            raise too_deep(MAX_HTML_NESTING)


def _walk(parent: LexborNode, builder: BlockBuilder, depth: int) -> None:
    if depth > MAX_HTML_NESTING:
        raise too_deep(MAX_HTML_NESTING)
    for node in parent.iter(include_text=True):
        if node.is_text_node:
            builder.add(node.text_content)
        elif node.is_element_node and builder.enter(_role(node, depth)):
            _walk(node, builder, depth + 1)
            builder.leave()


def _role(node: LexborNode, depth: int) -> Role:
    tag, attributes = node.tag or "", node.attributes
    role = ROLES.get(tag, Role.BLOCK)
    classes = (attributes.get("class") or "").split()
    if "math" in classes or "katex" in classes:
        return Role.GAP
    if "headerlink" in classes or "footnote-reference" in classes:
        return Role.UNSEEN
    if attributes.get("role") in _PAGE_FURNITURE or (tag == "footer" and depth == 1):
        return Role.BREAK
    # A hidden block is usually a closed tab or fold, which readers do open.
    hidden = "hidden" in attributes or _NOT_DISPLAYED.search(attributes.get("style") or "")
    return Role.UNSEEN if hidden and role is Role.INLINE else role
