"""A document's markup: the marks of all its lines, packed.

A manual and its export as plain text are one content, which counts once. So each document keeps its
own markup, and the content's lines have the richest of them, in whichever order they arrived.
"""

from collections.abc import Iterable, Iterator
from struct import Struct

from compdb.counting.delta import SeenNgrams
from compdb.ingest.lines import Line
from compdb.ingest.stored_text import in_pages, links_of, listing_of
from compdb.ingest.tallying import count_listing
from compdb.store.connection import Store

_ENTRY = Struct("<II")  # a line's position, and the size of the marks that follow


def pack_markup(lines: Iterable[Line]) -> bytes:
    marked = (line for line in lines if line.marks)
    return b"".join(_ENTRY.pack(line.position, len(line.marks)) + line.marks for line in marked)


def with_markup(lines: Iterable[Line], markup: bytes) -> Iterator[Line]:
    marks = _by_position(markup)
    return (line._replace(marks=marks.get(line.position, b"")) for line in lines)


def _by_position(markup: bytes) -> dict[int, bytes]:
    marks, end = {}, 0
    while end < len(markup):
        position, size = _ENTRY.unpack_from(markup, end)
        end += _ENTRY.size + size
        marks[position] = markup[end - size : end]
    return marks


def settle_markup(store: Store, contents: list[int]) -> None:
    """Give their lines the richest markup that one of their documents has now."""
    for content, markup in store.rows("outdated_markup", contents=contents):
        wanted = _by_position(markup)
        links = links_of(store, content)
        for page in in_pages(
            link for link in links if link.marks != wanted.get(link.position, b"")
        ):
            positions = [link.position for link in page]
            marks = [wanted.get(position, b"") for position in positions]
            listing = listing_of(store, page)
            # Adding first keeps every count above zero.
            count_listing(store, listing._replace(marks=marks), 1, SeenNgrams())
            count_listing(store, listing, -1, SeenNgrams())
            store.run("mark_lines", content=content, positions=positions, marks=marks)
        store.run("set_markup_digest", content=content, markup=markup)
