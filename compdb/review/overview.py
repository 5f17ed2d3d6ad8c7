"""The figures behind the overview's two pictures."""

from itertools import accumulate

from compdb.model.likelihood import TESTED_WORDS
from compdb.review.listing import BULK_NOTE
from compdb.store.browsing import Record
from compdb.store.connection import Store
from compdb.store.selection import default_lengths

_RECENT = 50  # decisions in the moving share
_FEWEST = 10  # a share of fewer says nothing
_CURVE_POINTS = 300
_SAMPLE = 400  # of each cluster


def overview(store: Store) -> Record:
    with store.transaction(snapshot=True):
        counts = store.records("review_counts", words=list(default_lengths(store.language)))[0]
        verdicts = store.value("review_verdicts", bulk_note=BULK_NOTE)
        clusters = store.records("review_clusters")
        return {
            "counts": counts,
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
