"""A document's markup: the marks of all its lines, packed.

A manual and its export as plain text are one content, which counts once. So each document keeps its
own markup, and the content's lines have the richest of them, in whichever order they arrived.
"""

from collections.abc import Iterable, Iterator
from struct import Struct

import numpy as np

from compdb.counting.delta import tally
from compdb.ingest.lines import Line
from compdb.ingest.merging import merge
from compdb.ingest.revising import correct_documents
from compdb.ingest.stored_text import Link, in_pages, links_of, occurrences_in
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
            _mark_anew(store, page, [wanted.get(link.position, b"") for link in page])
        store.run("set_markup_digest", content=content, markup=markup)


def _mark_anew(store: Store, old: list[Link], marks: list[bytes]) -> None:
    """As a revision of these lines, in which no sentence enters the corpus or leaves it."""
    new = [link._replace(marks=packed) for link, packed in zip(old, marks, strict=True)]
    added, removed = occurrences_in(store, new), occurrences_in(store, old)
    # Adding first keeps every count above zero.
    for found, sign in ((added, 1), (removed, -1)):
        merge(store, tally(found, np.zeros(len(old), np.int64), np.zeros(len(old), bool), sign))
    content, positions = old[0].content, [link.position for link in old]
    store.run("mark_lines", content=content, positions=positions, marks=marks)
    correct_documents(store, content, set(positions), added, removed)
