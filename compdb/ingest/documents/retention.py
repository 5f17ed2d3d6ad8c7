"""The text and pairs that have left the corpus, which are kept for a while in case of a revert."""

from collections.abc import Iterator
from itertools import count

from compdb.database.connection import Store
from compdb.ingest.lines import Line
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.sentences import Sentence

KEPT_DAYS = 30


def forget_expired(store: Store) -> None:
    store.run("forget_operations", oldest=store.value("oldest_kept_operation", days=KEPT_DAYS))


def forget_all(store: Store) -> None:
    store.run("forget_operations", oldest=store.value("oldest_kept_operation", days=-1))


def kept_lines(store: Store, operation: int, content: int) -> Iterator[Line]:
    """Without their marks, which are the document's."""
    positions = count()
    for page in count():
        row = store.row("kept_page_of_lines", operation=operation, content=content, page=page)
        if row is None:
            return
        tagged = row.lemmas and map(Sentence, row.texts, row.lemmas, row.tags, row.spans)
        for sentence, opens_block in zip(tagged or row.texts, row.opens_block, strict=True):
            yield Line.of(next(positions), sentence, opens_block, b"")


def kept_pairs(store: Store, operation: int, document: int) -> Iterator[Pair]:
    for page in count():
        row = store.row("kept_page_of_pairs", operation=operation, document=document, page=page)
        if row is None:
            return
        yield from map(Pair, *row)
