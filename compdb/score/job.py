"""`compdb rescore`: one transaction, over one snapshot of the counts and the dictionary."""

import time
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

from compdb.database.connection import Store
from compdb.dictionary.matching import rematch_entries
from compdb.engines.asking import EngineReport
from compdb.notices import log
from compdb.runtime.workers import HERE, Workers, start_workers
from compdb.score import changes
from compdb.score.columns import among
from compdb.score.first_fill import complete_indexes, indexes_put_off
from compdb.score.likelihoods import retest
from compdb.score.loading import CHUNK_ROWS, CountCache
from compdb.score.model.likelihood import TESTED_WORDS
from compdb.score.model.ranking import ranker
from compdb.score.planning import plan
from compdb.score.ranking import Ranking, expected_candidates
from compdb.score.score_rows import warm_up
from compdb.suggest.refreshing import prepare_workers, refresh_suggestions

_SMALL_CORPUS_WORDS = 5_000
_ROWS_FOR_ONE_PROCESS = 60_000  # fewer do not repay the start of a worker
# A sweep reads every ln λ row, so a larger corpus has them less often.
_RUNS_BETWEEN_SWEEPS, _CANDIDATES_SWEPT_PER_RUN = 16, 40_000


@dataclass(frozen=True)
class RescoreReport:
    """What a rescore did."""

    run: int | None  # null where there was nothing to do
    candidates: int
    rescored: int
    full: bool
    seconds: float
    suggested: int = 0  # terms whose suggestions were looked up again
    engine: EngineReport | None = None  # what was asked for a second opinion


def rescore(
    store: Store, *, full: bool = False, jobs: int | None = None, scheduler: str | None = None
) -> RescoreReport:
    with store.writing(), start_workers(jobs, scheduler) as workers:
        started = time.monotonic()
        prepare_workers(store, workers, full=full)
        rematch_entries(store)
        divided = store.value("divided_entries")
        with indexes_put_off(store), store.transaction(snapshot=True):
            report = rescore_snapshot(store, full, started, workers)
        if report.run:
            _warn_of_division(set(store.value("divided_entries")).difference(divided))
            store.run("flush_word_indexes")
        if report.rescored > 4 * CHUNK_ROWS or report.full:
            store.run("analyse_scores")
        return replace(report, suggested=refresh_suggestions(store, full=full, workers=workers))


def rescore_snapshot(
    store: Store, full: bool, started: float, workers: Workers = HERE
) -> RescoreReport:
    """Call this with the writer lock held, in a transaction that keeps one snapshot."""
    last, settings, model = store.row("last_run"), store.settings(), ranker(store.language)
    opinions = store.columns("changed_opinions")
    if not (full or last.stale or len(opinions.ids) or last.ranker not in (None, model.version)):
        return RescoreReport(None, last.candidates or 0, 0, False, time.monotonic() - started)
    full = full or _needs_full_pass(store, last, model.version, settings.min_frequency)
    run = store.value("start_run", ranker=model.version)
    store.columns("merge_opinions", **opinions._asdict())
    store.run("use_indexes_only")
    store.run("look_each_row_up")
    if full and expected_candidates(store) > _ROWS_FOR_ONE_PROCESS:
        warm_up(model)  # here first, where the user hears of a download
        for _ in range(workers.width):
            workers.submit(warm_up, model)
    if full:
        change = changes.everything(store, settings.min_frequency)
    else:
        change = changes.since_last_run(store, settings.min_frequency, opinions.ids)
    planned = plan(store, model, change, settings.min_frequency)
    due = expected_candidates(store) if planned.is_everything else len(planned.due.ids)
    workers = workers if due > _ROWS_FOR_ONE_PROCESS else HERE

    counts = CountCache(store)
    if planned.is_everything:
        counts.fill(settings.min_frequency)
    ranking = Ranking(store, run, planned, settings.min_frequency, counts)
    tests = (retest(store, words, settings, change, counts, workers) for words in TESTED_WORDS)
    only_tested = 0
    # In turns: the ranking keeps the workers busy while the server stores ln λ.
    for _, tested in zip_longest(ranking.steps(model, workers), chain.from_iterable(tests)):
        if tested is not None and not planned.is_everything:
            only_tested += int((~among(tested, planned.due.ids)).sum())
    rescored = ranking.scored + only_tested
    candidates = rescored if planned.is_everything else last.candidates + planned.gained
    if run % max(_RUNS_BETWEEN_SWEEPS, candidates // _CANDIDATES_SWEPT_PER_RUN) == 0:
        store.run("forget_unused_models")
    complete_indexes(store)
    seconds = time.monotonic() - started
    store.run("finish_run", run=run, candidates=candidates, rescored=rescored, seconds=seconds)
    return RescoreReport(run, candidates, rescored, full, seconds)


def _warn_of_division(terms: set[str]) -> None:
    if terms:
        log.warning(
            "The text now has these entries both as a command and as a noun: %s. Each holds for "
            "one of the two, and engines' glossaries leave it out unless the other is translated "
            "alike. `compdb sql 'TABLE commands'` lists both.",
            ", ".join(map(repr, sorted(terms))),
        )


def _needs_full_pass(store: Store, last: Any, ranker_version: str, min_frequency: int) -> bool:
    return (
        last.ranker != ranker_version
        or last.settings["min_frequency"] != min_frequency
        or last.words < _SMALL_CORPUS_WORDS
        or store.value("listed_changes") is None
    )
