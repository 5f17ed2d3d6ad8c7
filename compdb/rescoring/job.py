"""`compdb rescore`: one transaction, over one snapshot of the counts and the dictionary."""

import time
from dataclasses import dataclass, replace
from typing import Any

from compdb.dictionary.matching import rematch_entries
from compdb.model.evidence import Ngrams
from compdb.model.likelihood import TESTED_WORDS
from compdb.rescoring import changes
from compdb.rescoring.background import ranker_of
from compdb.rescoring.likelihoods import Retest
from compdb.rescoring.loading import CHUNK_ROWS, CountCache, union
from compdb.rescoring.planning import plan
from compdb.rescoring.ranking import ScoreWriter, rank
from compdb.store.connection import Store
from compdb.suggesting.refreshing import refresh_suggestions
from compdb.workers import HERE, Workers, start_workers

_SMALL_CORPUS_WORDS = 5_000
_RUNS_BETWEEN_SWEEPS = 16  # a sweep reads every ln λ row


@dataclass(frozen=True)
class RescoreReport:
    run: int | None  # null where there was nothing to do
    candidates: int
    rescored: int
    full: bool
    seconds: float
    suggested: int = 0  # terms whose suggestions were looked up again


def rescore(
    store: Store, *, full: bool = False, jobs: int | None = None, scheduler: str | None = None
) -> RescoreReport:
    with store.writing(), start_workers(jobs, scheduler) as workers:
        started = time.monotonic()
        rematch_entries(store)
        with store.transaction(snapshot=True):
            report = rescore_snapshot(store, full, started, workers)
        if report.run:
            store.run("flush_word_indexes")
        if report.rescored > 4 * CHUNK_ROWS or report.full:
            store.run("analyse_scores")
        return replace(report, suggested=refresh_suggestions(store, full=full, workers=workers))


def rescore_snapshot(
    store: Store, full: bool, started: float, workers: Workers = HERE
) -> RescoreReport:
    """Call this with the writer lock held, in a transaction that keeps one snapshot."""
    last, settings, model = store.row("last_run"), store.settings(), ranker_of(store)
    if not (full or last.stale or last.ranker not in (None, model.version)):
        return RescoreReport(None, last.candidates or 0, 0, False, time.monotonic() - started)
    full = full or _needs_full_pass(store, last, model.version, settings.min_frequency)
    run = store.value("start_run", ranker=model.version)
    change = changes.everything(store, settings.min_frequency) if full else None
    store.run("use_indexes_only")
    change = change or changes.since_last_run(store, settings.min_frequency)

    counts = CountCache(store)
    retests = [Retest(store, words, settings, change, counts) for words in TESTED_WORDS]

    def offer(ngrams: Ngrams) -> None:
        for retest in retests:
            retest.offer(ngrams)

    planned = plan(store, model, change)
    scorers = workers if len(planned.due.ids) > 4 * CHUNK_ROWS else HERE
    rank(store, model, planned, ScoreWriter(store, run, change.candidates), counts, offer, scorers)
    rescored = len(union(planned.due.ids, *(retest.finish() for retest in retests)))
    if run % _RUNS_BETWEEN_SWEEPS == 0:
        store.run("forget_unused_models")
    candidates = (last.candidates or 0) + planned.gained
    seconds = time.monotonic() - started
    store.run("finish_run", run=run, candidates=candidates, rescored=rescored, seconds=seconds)
    return RescoreReport(run, candidates, rescored, full, seconds)


def _needs_full_pass(store: Store, last: Any, ranker_version: str, min_frequency: int) -> bool:
    return (
        last.ranker != ranker_version
        or last.settings["min_frequency"] != min_frequency
        or last.words < _SMALL_CORPUS_WORDS
        or store.value("has_unlisted_changes")
    )
