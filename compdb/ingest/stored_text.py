"""Reads a stored text back, and takes it out of the counts again."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from compdb.analysis.sentences import Sentence
from compdb.counting.delta import SeenNgrams, first_listings
from compdb.counting.occurrences import find_occurrences
from compdb.ingest.tallying import Listing, count_listing
from compdb.store.connection import Store

_PAGE_SENTENCES = 3000


class StoredSentence(NamedTuple):
    id: int
    opens_block: bool
    marks: bytes
    sentence: Sentence


def pages_of(
    store: Store, content: int, statement: str = "page_of_lines"
) -> Iterator[list[StoredSentence]]:
    after = -1
    while rows := store.rows(statement, content=content, after=after, rows=_PAGE_SENTENCES):
        after = rows[-1].position
        yield [
            StoredSentence(row.id, row.opens_block, row.marks, Sentence(*row[4:])) for row in rows
        ]


def release(store: Store, content: int) -> None:
    """Subtract exactly what the text added, unless a document still has it."""
    if not store.value("is_orphaned", content=content):
        return
    seen, language = SeenNgrams(), store.language
    for page in pages_of(store, content):
        ids = [stored.id for stored in page]
        uses = Counter(ids)
        gone = store.rows("change_sentence_uses", ids=list(uses), uses=[-n for n in uses.values()])
        sentences, marks = [stored.sentence for stored in page], [stored.marks for stored in page]
        found = find_occurrences(sentences, language)
        leaving = first_listings(ids, {row.id for row in gone})
        listing = Listing(ids, sentences, marks, np.zeros(len(ids), np.int64), leaving, found)
        count_listing(store, listing, -1, seen)
    store.run("delete_content", content=content)
