"""Compares the stored scores with those of a full rescore."""

import time
from typing import Any

import psycopg

from compdb.database.connection import Store
from compdb.runtime.workers import HERE, Workers
from compdb.score.job import rescore_snapshot
from compdb.score.model.drift import LEAST_TOLERANCE, RELATIVE_TOLERANCE

_SHARE_ALLOWED_OFF = 0.001  # of the ln λ scores; every probability must be exact
_LAST_BITS = 1e-12  # in which processors differ on an exponential


def compare_scores(store: Store, workers: Workers = HERE) -> dict[str, Any]:
    """Try a full rescore and take it back. Call this with the writer lock held."""
    with store.transaction(snapshot=True), store.connection.transaction():
        store.run("keep_scores")
        rescore_snapshot(store, True, time.monotonic(), workers)
        store.run("plan_freely")
        (differences,) = store.records(
            "score_differences",
            threshold=store.settings().threshold,
            least=LEAST_TOLERANCE,
            relative=RELATIVE_TOLERANCE,
            last_bits=_LAST_BITS,
        )
        raise psycopg.Rollback
    return differences


def score_faults(scores: dict[str, Any]) -> list[str]:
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
