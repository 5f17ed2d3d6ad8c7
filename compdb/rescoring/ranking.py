"""Carries out a plan: scores its candidates in chunks, and stores `probability` and `proposed`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from compdb.model.evidence import Ints, Ngrams
from compdb.model.ranking import Ranker
from compdb.rescoring.background import background_for
from compdb.rescoring.loading import CHUNK_ROWS, CountCache, among, load_ngrams
from compdb.rescoring.planning import Plan, Rows
from compdb.rescoring.score_rows import score_rows
from compdb.store.connection import Store
from compdb.workers import Workers


class ScoreWriter:
    """Stores score rows, and logs for pollers those that become or stop being proposed."""

    def __init__(self, store: Store, run: int, recounted: Ints) -> None:
        self._store, self._run, self._recounted = store, run, np.sort(recounted)

    def write(self, rows: Rows, scores: dict[str, Any]) -> None:
        recounted, proposed = among(rows.ids, self._recounted), scores["proposed"]
        self._store.columns("merge_scores", vote=rows.votes, recounted=recounted, **scores)
        self._log_flips(rows.take(proposed != rows.proposed))
        self._store.columns("log_renamings", run=self._run, ids=rows.ids[recounted & proposed])

    def delete(self, rows: Rows) -> None:
        self._log_flips(rows.take(rows.proposed))
        self._store.columns("delete_scores", ids=rows.ids)

    def _log_flips(self, rows: Rows) -> None:
        self._store.columns("log_proposals", run=self._run, ids=rows.ids, proposed=~rows.proposed)


def rank(
    store: Store,
    ranker: Ranker,
    plan: Plan,
    writer: ScoreWriter,
    counts: CountCache,
    on_loaded: Callable[[Ngrams], None],
    workers: Workers,
) -> None:
    writer.delete(plan.gone)
    # One chunk is scored while PostgreSQL stores the one before.
    previous = None
    for rows in _chunks(plan.due):
        ngrams = load_ngrams(store, rows.ids)
        background = background_for(store, ngrams, counts, plan.steps)
        scoring = workers.submit(score_rows, ranker, ngrams, rows.keys, background)
        if previous:
            writer.write(previous[0], previous[1].result())
        on_loaded(ngrams)
        previous = rows, scoring
    if previous:
        writer.write(previous[0], previous[1].result())


def _chunks(rows: Rows) -> Iterator[Rows]:
    """They split no variant group, and follow the indexes' order."""
    _, first, group = np.unique(rows.keys, return_index=True, return_inverse=True)
    chunk = first[group] // CHUNK_ROWS
    order = np.argsort(chunk, kind="stable")
    if len(order):
        yield from map(rows.take, np.split(order, np.flatnonzero(np.diff(chunk[order])) + 1))
