"""Carries out a plan: has its candidates scored, and stores `probability` and `proposed`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.runtime.workers import Workers
from compdb.score.background import background_for
from compdb.score.columns import LAST_ID, Columns, among, values_at
from compdb.score.loading import CHUNK_ROWS, CountCache, load, stream
from compdb.score.model.evidence import Ints
from compdb.score.model.ranking import Ranker
from compdb.score.planning import Plan, Rows
from compdb.score.score_rows import Chunk, score_rows

_NGRAMS_PER_CANDIDATE = 3


def expected_candidates(store: Store) -> int:
    return int(sum(row.ngrams for row in store.rows("totals"))) // _NGRAMS_PER_CANDIDATE


class Ranking:
    """Stores one run's probabilities, and logs the rows that become or stop being proposed."""

    def __init__(
        self, store: Store, run: int, plan: Plan, min_frequency: int, counts: CountCache
    ) -> None:
        self._store, self._run, self._plan = store, run, plan
        self._min_frequency, self._counts = min_frequency, counts
        self.scored = 0

    def steps(self, ranker: Ranker, workers: Workers) -> Iterator[None]:
        """Does the work, and pauses after each chunk."""
        plan, score = self._plan, partial(score_rows, ranker)
        self._delete(plan.gone)
        # Rows that come in the order of their ids fill the primary key's pages. The planned ones
        # then fit into the room that is left.
        after = -1
        for scores in workers.map(score, self._unplanned(ranker)):
            last = int(scores["ids"][-1])
            stored = self._sweep(after, last, scores["ids"])
            self._write(scores, stored._replace(votes=np.zeros_like(stored.votes)))
            after = last
            yield
        if plan.is_everything:
            self._sweep(after, LAST_ID, plan.due.ids)
        for scores in workers.map(score, self._planned(ranker)):
            ids: Ints = scores["ids"]
            self._write(scores, plan.due.take(np.searchsorted(plan.due.ids, ids)))
            yield

    def _unplanned(self, ranker: Ranker) -> Iterator[Chunk]:
        if self._plan.is_everything:
            wanted = {"min_frequency": self._min_frequency, "planned": self._plan.due.ids}
            size = expected_candidates(self._store)
            for columns in stream(self._store, "candidates", size, **wanted):
                yield self._chunk(ranker, columns, None)

    def _planned(self, ranker: Ranker) -> Iterator[Chunk]:
        for rows in _in_whole_groups(self._plan.due):
            yield self._chunk(ranker, load(self._store, "ngram_rows", ids=rows.ids), rows.keys)

    def _chunk(self, ranker: Ranker, columns: Columns, keys: Ints | None) -> Chunk:
        ids, lemmas, steps = columns["ids"], columns["lemmas"], self._plan.steps
        return Chunk(
            columns, keys, background_for(self._store, ranker, ids, lemmas, self._counts, steps)
        )

    def _sweep(self, after: int, last: int, ids: Ints) -> Rows:
        """In a range of ids, delete what is neither among these nor planned. Gives what it held."""
        stored = Rows(**load(self._store, "scored_between", after=after, last=last))
        self._delete(stored.take(~among(stored.ids, ids) & ~among(stored.ids, self._plan.due.ids)))
        return stored

    def _write(self, scores: Columns, known: Rows) -> None:
        ids, proposed = scores["ids"], scores["proposed"]
        votes = values_at(ids, known.ids, known.votes)
        was_proposed = values_at(ids, known.ids, known.proposed)
        self._store.columns("merge_scores", vote=votes, **scores)
        self._log(ids[proposed != was_proposed], proposed[proposed != was_proposed])
        self._store.columns("log_renamings", run=self._run, ids=ids[proposed & was_proposed])
        self.scored += len(ids)

    def _delete(self, rows: Rows) -> None:
        if len(rows.ids):
            self._log(rows.ids[rows.proposed], ~rows.proposed[rows.proposed])
            self._store.columns("delete_scores", ids=rows.ids)

    def _log(self, ids: Ints, proposed: NDArray[np.bool_]) -> None:
        self._store.columns("log_proposals", run=self._run, ids=ids, proposed=proposed)


def _in_whole_groups(rows: Rows) -> Iterator[Rows]:
    """Chunks that split no variant group, and follow the indexes' order."""
    _, first, group = np.unique(rows.keys, return_index=True, return_inverse=True)
    chunk = first[group] // CHUNK_ROWS
    order = np.argsort(chunk, kind="stable")
    if len(order):
        yield from map(rows.take, np.split(order, np.flatnonzero(np.diff(chunk[order])) + 1))
