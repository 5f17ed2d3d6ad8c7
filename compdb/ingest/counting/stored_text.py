"""Reads the lines of stored texts back, and takes them out of the counts again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.merging import merge
from compdb.runtime.batching import batches
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tokens import MARK
from compdb.text.counting.delta import SeenNgrams, first_listings, tally
from compdb.text.counting.occurrences import Occurrences, find_occurrences

_PAGE_SENTENCES = 3000


class StoredLine(NamedTuple):
    """A stored line, without its sentence."""

    content: int
    position: int
    id: int
    marks: bytes


def known_sentences(store: Store, ids: list[int]) -> dict[int, Sentence]:
    return {row.id: Sentence(*row[1:]) for row in store.rows("known_sentences", ids=ids)}


def words_in(sentence: Sentence) -> int:
    lemmas = sentence.lemmas.split(" ")
    return len(lemmas) - lemmas.count(MARK)


def links_of(store: Store, content: int) -> Iterator[StoredLine]:
    after = -1
    while True:
        rows = store.rows("page_of_links", content=content, after=after, rows=_PAGE_SENTENCES)
        yield from map(StoredLine._make, rows)
        if len(rows) < _PAGE_SENTENCES:
            return
        after = rows[-1].position


def release(store: Store, contents: list[int]) -> None:
    """Subtract exactly what these texts added, and delete them."""
    subtract(store, chain.from_iterable(links_of(store, content) for content in contents))
    store.run("delete_contents", contents=contents)


def subtract(store: Store, links: Iterable[StoredLine]) -> None:
    """Take lines out of the counts. Those of one content must be consecutive."""
    for page, seen in _pages(links):
        found, ids = occurrences_in(store, page), [link.id for link in page]
        uses = Counter(ids)
        gone = store.rows("change_sentence_uses", ids=list(uses), uses=[-n for n in uses.values()])
        leaving = first_listings(ids, {row.id for row in gone})
        merge(store, tally(found, np.array([link.content for link in page]), leaving, -1, seen))


def sentences_at(store: Store, links: list[StoredLine]) -> list[Sentence]:
    known = known_sentences(store, list({link.id for link in links})) if links else {}
    return [known[link.id] for link in links]


def occurrences_in(store: Store, links: list[StoredLine]) -> Occurrences:
    marks = [link.marks for link in links]
    return find_occurrences(sentences_at(store, links), store.language, marks)


def _pages(links: Iterable[StoredLine]) -> Iterator[tuple[list[StoredLine], SeenNgrams | None]]:
    """Many short texts on one page, or a long one on several, which share a `SeenNgrams`."""
    short: list[StoredLine] = []
    for _, text in groupby(links, lambda link: link.content):
        page = list(islice(text, _PAGE_SENTENCES))
        if len(page) < _PAGE_SENTENCES:
            short += page
        else:
            seen = SeenNgrams()
            while page:
                yield page, seen
                page = list(islice(text, _PAGE_SENTENCES))  # noqa: B031
        if len(short) >= _PAGE_SENTENCES:
            yield short, None
            short = []
    if short:
        yield short, None


def in_pages(links: Iterable[StoredLine]) -> Iterator[list[StoredLine]]:
    return batches(links, _PAGE_SENTENCES)
