"""A document's markup: the marks of all its lines, packed.

A manual and its export as plain text are one content, which counts once. So each document keeps its
own markup, and the content's lines have the richest of them, in whichever order they arrived.
"""

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.merging import merge
from compdb.ingest.counting.revising import correct_documents
from compdb.ingest.counting.stored_text import StoredLine, in_pages, links_of, occurrences_in
from compdb.ingest.lines import marks_by_position
from compdb.text.counting.delta import tally


def settle_markup(store: Store, contents: list[int]) -> None:
    """Give their lines the richest markup that one of their documents has now."""
    for content, markup in store.rows("outdated_markup", contents=contents):
        wanted = marks_by_position(markup)
        links = links_of(store, content)
        for page in in_pages(
            link for link in links if link.marks != wanted.get(link.position, b"")
        ):
            _replace_marks(store, page, [wanted.get(link.position, b"") for link in page])
        store.run("set_markup_digest", content=content, markup=markup)


def _replace_marks(store: Store, old: list[StoredLine], marks: list[bytes]) -> None:
    """Count the lines with their new marks, and subtract them with their old ones."""
    new = [link._replace(marks=packed) for link, packed in zip(old, marks, strict=True)]
    added, removed = occurrences_in(store, new), occurrences_in(store, old)
    # Adding first keeps every count above zero.
    for found, sign in ((added, 1), (removed, -1)):
        merge(store, tally(found, np.zeros(len(old), np.int64), np.zeros(len(old), bool), sign))
    content, positions = old[0].content, [link.position for link in old]
    store.run("mark_lines", content=content, positions=positions, marks=marks)
    correct_documents(store, content, set(positions), added, removed)
