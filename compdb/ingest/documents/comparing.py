"""Compares a file's text with stored ones. Long texts are sampled."""

from collections.abc import Iterable, Sequence
from itertools import islice

from compdb.database.connection import Store
from compdb.ingest.documents.finding import documents
from compdb.ingest.lines import Line
from compdb.ingest.planning.records import Document
from compdb.ingest.planning.similarity import share_kept
from compdb.text.analysis.tokens import word_count

_SAMPLE_WORDS = 40_000
_MOST_NEW_SENTENCES = 50_000  # ten times a sample: more could not change the verdict
_SENTENCES_LOOKED_UP = 2_000


def share_kept_of(
    store: Store, stored: Document, lines: Iterable[Line], least_words: int = 0
) -> float:
    """See `share_kept`. Sentences of fewer than `least_words` are left out of both texts."""
    stride = _stride(stored)
    old = [text for text in sample_of(store, stored, stored) if word_count(text) >= least_words]
    sample = (line.text for line in lines if line.id % stride == 0)
    new = (text for text in sample if word_count(text) >= least_words)
    return share_kept(old, list(islice(new, _MOST_NEW_SENTENCES)), store.language)


def sample_of(store: Store, stored: Document, old: Document) -> list[str]:
    """The sentences of a document that are compared with those of `old`."""
    rows = store.rows("sampled_sentences", content=stored.content_id, stride=_stride(old))
    return [row.text for row in rows]


def _stride(old: Document) -> int:
    return 1 + old.words // _SAMPLE_WORDS


def closest_documents(
    store: Store, ids: Iterable[int], *, among: Sequence[int] | None = None, newest: int = 0
) -> list[Document]:
    """The few that hold most of these sentences, of those `among` some or up to the `newest`."""
    wanted = sorted(set(ids))[:_SENTENCES_LOOKED_UP]
    return documents(store, "closest_documents", ids=wanted, among=among, newest=newest)
