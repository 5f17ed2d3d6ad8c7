"""`compdb verify`: recounts the stored tokens, and compares counts and scores with what is stored.

The recount shares no code with the merge: each occurrence is listed, and SQL adds them up.
"""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psycopg

from compdb.analysis.sentences import Sentence
from compdb.counting.counters import COUNTERS
from compdb.counting.occurrences import find_occurrences
from compdb.model.drift import LEAST_TOLERANCE, tolerance
from compdb.rescoring.job import rescore_snapshot
from compdb.rescoring.loading import union
from compdb.store.connection import Store
from compdb.suggesting.storing import pair_faults

_SHARE_ALLOWED_OFF = 0.001  # of the ln λ scores; every probability must be exact
_LAST_BITS = 1e-12  # in which processors differ on an exponential


@dataclass
class Verification:
    differences: list[str] = field(default_factory=list)
    # How the scores compare with a full rescore; None while a change awaits a rescore.
    scores: dict[str, Any] | None = None

    @property
    def ok(self) -> bool:
        return not self.differences


def verify(store: Store) -> Verification:
    result = Verification()
    with store.writing(), store.transaction(snapshot=True):
        _recount(store)
        result.differences += [
            f"{wrong.name}: {wrong.rows} rows differ from the recount, such as ({wrong.example}). "
            "Run `compdb rebuild`."
            for wrong in store.rows("count_differences")
        ]
        result.differences += pair_faults(store)
        if result.ok and not store.row("last_run").stale:
            result.scores = compare_scores(store)
            result.differences += _score_faults(result.scores)
    return result


def compare_scores(store: Store) -> dict[str, Any]:
    """Try a full rescore and take it back. Call this with the writer lock held."""
    with store.transaction(snapshot=True), store.connection.transaction():
        kept = store.columns("all_scores")
        rescore_snapshot(store, True, time.monotonic())
        store.run("plan_freely")
        fresh = store.columns("all_scores")
        raise psycopg.Rollback
    return _score_differences(kept, fresh, store.settings().threshold)


def _score_differences(kept: Any, fresh: Any, threshold: float) -> dict[str, Any]:
    rows = len(union(kept.ids, fresh.ids))
    shared, *places = np.intersect1d(kept.ids, fresh.ids, assume_unique=True, return_indices=True)
    kept, fresh = (
        side._make(column[at] for column in side)
        for side, at in zip((kept, fresh), places, strict=True)
    )
    is_tested = ~np.isnan(fresh.ln_lambda)
    regrouped = (kept.heads != fresh.heads) | (np.isnan(kept.ln_lambda) == is_tested)
    moved = np.abs(kept.probability - fresh.probability) > _LAST_BITS
    share_of_tolerance = np.abs(kept.ln_lambda - fresh.ln_lambda) / tolerance(fresh.ln_lambda)
    margins = np.array([kept.ln_lambda, fresh.ln_lambda]) - threshold
    crossed = (margins[0] > 0) != (margins[1] > 0)
    return {
        "rows": rows,
        "tested": int(is_tested.sum()),
        "mismatched": rows - len(shared) + int(regrouped.sum()),
        "probability_off": int((moved | (kept.proposed != fresh.proposed)).sum()),
        "ln_lambda_off": int((share_of_tolerance > 1).sum()),
        "wrong_side": int((crossed & (np.abs(margins).max(axis=0) > LEAST_TOLERANCE)).sum()),
        "worst_share_of_tolerance": float(np.nanmax(share_of_tolerance, initial=0)),
    }


def _score_faults(scores: dict[str, Any]) -> list[str]:
    limits = {
        "mismatched": ("are missing, extra or grouped otherwise", 0),
        "wrong_side": ("are on the wrong side of the threshold", 0),
        "probability_off": ("have another probability", 0),
        "ln_lambda_off": ("have another ln λ", _SHARE_ALLOWED_OFF * scores["tested"]),
    }
    return [
        f"scores: {scores[name]} candidates {fault}. Run `compdb rescore --full`."
        for name, (fault, allowed) in limits.items()
        if scores[name] > allowed
    ]


def _recount(store: Store) -> None:
    store.run("prepare_recount")
    after = 0
    while lines := store.rows("lines_after", after=after):
        after = lines[-1].line
        sentences = [Sentence(row.text, row.lemmas, row.tags, row.spans) for row in lines]
        found = find_occurrences(sentences, store.language, [row.marks for row in lines])
        line, times, is_first = np.array([row[:3] for row in lines], np.int64)[found.sentence].T
        once = np.where(found.by_markup, times, is_first)
        forms = [*found.forms, ""]  # -1 stands for the lemmas' own spelling
        store.columns(
            "add_recounted",
            line=line,
            words=found.words[found.ngram],
            lemmas="\n".join([found.lemmas[place] for place in found.ngram.tolist()]),
            form="\n".join([forms[place] for place in found.form.tolist()]),
            context=found.context,
            times=times,
            **{
                each.name: each.weights(found) * (times if each.every_line else once)
                for each in COUNTERS
            },
        )
    store.run("sum_recount")
