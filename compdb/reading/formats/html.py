"""HTML, and the formats that are read by way of it."""

from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from compdb.reading.blocks import SPACED_GAP, BlockBuilder
from compdb.reading.decoding import read_text
from compdb.reading.limits import MAX_NESTING, too_deep


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_INLINE = _names(
    "a abbr acronym b bdi bdo big cite data dfn em font i ins kbd mark nobr q rb ruby s small "
    "span strike strong sub sup time u wbr"
)
_DROPPED_INLINE = _names(
    "audio canvas code embed iframe img input math object picture samp svg textarea tt var video"
)
_DROPPED_BLOCKS = _names("listing nav noframes noscript plaintext pre template xmp")
_UNSEEN = _names("-comment del rp rt script style")


def read(path: Path, language: str) -> list[str]:
    return html_blocks(read_text(path))


def html_blocks(markup: str) -> list[str]:
    builder = BlockBuilder()
    if (body := LexborHTMLParser(markup).body) is not None:
        _walk(body, builder, 1)
    return builder.finish()


def _walk(parent: LexborNode, builder: BlockBuilder, depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep()
    for node in parent.iter(include_text=True):
        tag = node.tag
        if tag == "-text":
            builder.add(node.text_content)
        elif tag in _DROPPED_INLINE:
            builder.add(SPACED_GAP)
        elif tag in _DROPPED_BLOCKS:
            builder.end_block()
        elif tag in _INLINE:
            _walk(node, builder, depth + 1)
        elif tag not in _UNSEEN:
            builder.end_block()
            _walk(node, builder, depth + 1)
            builder.end_block()
