"""Compares a text that has arrived with stored ones. Long texts are sampled."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from compdb.database.connection import Store
from compdb.ingest.kinship import Kinship, kinship
from compdb.ingest.lines import Line, word_count
from compdb.ingest.planning.paths import parts_of

_SAMPLE_WORDS = 40_000
_MOST_NEW_SENTENCES = 50_000  # ten times a sample: more could not change the verdict
_SENTENCES_LOOKED_UP = 2_000


def kinship_with(
    store: Store, stored: Any, lines: Iterable[Line], *, strict: bool, least_words: int = 0
) -> Kinship:
    """Sentences of fewer than `least_words` are left out of both texts."""
    stride = 1 + stored.words // _SAMPLE_WORDS
    rows = store.rows(
        "sampled_sentences",
        content=stored.content_id,
        stride=stride,
        path=stored.path,
        name=parts_of(stored.path)[-1],
    )
    old = [row.text for row in rows if word_count(row.text) >= least_words]
    sample = (
        line.text
        for line in lines
        if (stride == 1 or line.id % stride == 0) and word_count(line.text) >= least_words
    )
    new = list(islice(sample, _MOST_NEW_SENTENCES))
    return kinship(old, new, {row.text for row in rows if row.is_elsewhere}, strict=strict)


def closest_documents(
    store: Store, ids: Iterable[int], *, among: Sequence[int] | None = None, newest: int = 0
) -> list[Any]:
    """The few that hold most of these sentences, of those `among` some or up to the `newest`."""
    wanted = sorted(set(ids))[:_SENTENCES_LOOKED_UP]
    return store.rows("closest_documents", ids=wanted, among=among, newest=newest)
