"""The figures behind the overview's two pictures."""

from dataclasses import replace
from itertools import accumulate

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.constants import WITH_WORD
from compdb.review.filters import Filters, Texts
from compdb.review.listing import Lister
from compdb.score.model.likelihood import TESTED_WORDS

_RECENT = 50  # decisions in the moving share
_FEWEST = 10  # a share of fewer says nothing
_CURVE_POINTS = 300
_SAMPLE = 400  # of each cluster


def overview(store: Store, lister: Lister, filters: Filters) -> Record:
    """The clusters are the whole corpus's, and the rest follows the filters."""
    with store.transaction(snapshot=True):
        ids = [entry.id for entry in lister.entries(replace(filters, status="all"))]
        verdicts = store.value("review_verdicts", bulk_note=WITH_WORD, ids=ids)
        clusters = store.records("review_clusters")
        return {
            "counts": lister.counts(filters),
            "text": store.records("review_extent", **vars(filters.within or Texts()))[0],
            "progress": progress(verdicts),
            "lengths": [
                {
                    "words": words,
                    "clusters": [cluster for cluster in clusters if cluster["words"] == words],
                    "points": store.records("review_cluster_sample", words=words, limit=_SAMPLE),
                }
                for words in TESTED_WORDS
            ],
        }


def progress(verdicts: list[bool]) -> Record:
    """`curve` pairs a number of decisions with the share of accepts among the latest of them."""
    accepts, total = [0, *accumulate(verdicts)], len(verdicts)
    ends = reversed(range(total, _FEWEST - 1, -(total // _CURVE_POINTS + 1)))
    return {
        "decisions": total,
        "recent": min(total, _RECENT),
        "recent_accepts": sum(verdicts[-_RECENT:]),
        "fewest": _FEWEST,
        "curve": [
            (end, (accepts[end] - accepts[max(0, end - _RECENT)]) / min(end, _RECENT))
            for end in ends
        ],
    }
