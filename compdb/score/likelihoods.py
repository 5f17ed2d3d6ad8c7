"""Keeps ln λ up to date for the n-grams of one length. `model.drift` says how closely."""

import json
import pickle
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import log
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import numpy as np

from compdb.database.connection import Store
from compdb.database.settings import Settings
from compdb.runtime.workers import Workers
from compdb.score.changes import Change
from compdb.score.columns import LAST_ID, NO_IDS, Columns, among, slices, union
from compdb.score.likelihood_rows import Inputs, Tested, likelihood_rows, take_apart
from compdb.score.loading import CHUNK_ROWS, CountCache, load, load_state, save_state, stream
from compdb.score.model import drift
from compdb.score.model.association import mutual_information
from compdb.score.model.clusters import Gaussian
from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.likelihood import (
    CLUSTER_NAMES,
    Clusters,
    RatioTest,
    built_in_clusters,
    compound_bounds,
    fit_test,
)
from compdb.score.model.membership import Membership
from compdb.score.vote_sums import Verdicts

# The compound cluster may be tiny, so its histogram keeps MI all but exactly.
_BINS_PER_BIT = (1 << 24, 16)
_RUNNING = ("chain", "bins", "counts")
_NGRAMS_PER_TESTED = 6
_SPOOLED_BYTES = 8 << 20  # before they go to disk


def retest(
    store: Store,
    words: int,
    settings: Settings,
    change: Change,
    counts: CountCache,
    workers: Workers,
) -> Iterator[Ints]:
    """Refit, and score what needs it. It pauses after each chunk, and gives the ids it scored."""
    with SpooledTemporaryFile(_SPOOLED_BYTES) as spool:
        yield from _Retest(store, words, settings, counts, workers, spool).steps(change)


class _Retest:
    """No row can be scored before all have joined their clusters, so they wait in the spool."""

    def __init__(
        self,
        store: Store,
        words: int,
        settings: Settings,
        counts: CountCache,
        workers: Workers,
        spool: IO[bytes],
    ) -> None:
        self._store, self._words, self._settings = store, words, settings
        self._counts, self._workers, self._spool, self._spooled = counts, workers, spool, 0
        totals = {row.words: row for row in store.rows("totals")}
        self._size = totals[1].frequency if totals else 0
        own = totals.get(words)
        self._ngrams = own.ngrams if own else 0
        self._mean_frequency = own.frequency / own.ngrams if own else 1.0
        self._members = [Membership(words, bins) for bins in _BINS_PER_BIT]
        self._wanted = {"words": words, "min_frequency": settings.min_frequency}

    def steps(self, change: Change) -> Iterator[Ints]:
        store, words = self._store, self._words
        state = {} if change.is_everything else self._resume()
        store.run("forget_clusters", words=words)
        markers = drift.Markers()
        if state:
            store.run("flush_inputs")
            dependent = self._with_inputs(change.stepped_parts[words])
            stored = self._withdraw(union(change.touched, dependent))
            loaded = self._load(union(stored, change.candidates))
            store.columns("delete_likelihoods", ids=stored[~among(stored, loaded)])
            test = self._fit(is_whole=False)
            markers = drift.Markers(state["keys"], state["markers"])
            stale = self._with_inputs(markers.release_moved(test, self._mean_frequency))
            self._load(self._withdraw(stale[~among(stale, loaded)]))
        else:
            yield from self._load_all()
            if not self._size:
                store.run("forget_models", words=words, kept=0)
                save_state(store, f"test {words}", {})
                return
            test = self._fit(is_whole=True)

        model = 0
        if self._spooled:
            fitted = {"mean_frequency": self._mean_frequency, "test": json.dumps(test.to_json())}
            model = store.value("add_model", words=words, **fitted)
        if not state:
            store.run("forget_models", words=words, kept=model)
        score = partial(likelihood_rows, test, self._mean_frequency, self._settings.threshold)
        for columns, factors in self._workers.map(score, self._unspooled()):
            store.columns("merge_likelihoods", words=words, model=model, **columns)
            markers.mark(factors, test, self._mean_frequency)
            yield columns["ids"]
        self._save(state, markers)

    def _resume(self) -> dict[str, Any]:
        """The state of the last run, or none if all rows must be scored again."""
        state, threshold = load_state(self._store, f"test {self._words}"), self._settings.threshold
        if (
            not state
            or abs(log((self._size + 1) / (state["size"] + 1))) > drift.SIZE_BAND
            or (threshold != state["threshold"] and drift.is_far_out(threshold))
        ):
            return {}
        for name, members in zip(CLUSTER_NAMES, self._members, strict=True):
            for field in _RUNNING:
                setattr(members, field, state[f"{name} {field}"])
        return state

    def _save(self, state: dict[str, Any], markers: drift.Markers) -> None:
        new = {
            f"{name} {field}": getattr(members, field)
            for name, members in zip(CLUSTER_NAMES, self._members, strict=True)
            for field in _RUNNING
        }
        new |= {"size": state.get("size", self._size), "threshold": self._settings.threshold}
        new |= {"keys": markers.keys, "markers": markers.values}
        save_state(self._store, f"test {self._words}", new)

    def _with_inputs(self, keys: Ints) -> Ints:
        found = (self._store.columns("tested_with_inputs", keys=k) for k in slices(keys, 1_000))
        return union(*(rows.ids for rows in found))

    def _withdraw(self, ids: Ints) -> Ints:
        """Take the stored ones of these rows out of the running counts, and give their ids."""
        found, (compounds, others) = [], self._members
        for some in slices(ids, CHUNK_ROWS):
            stored = self._store.columns("tested_rows", ids=some, words=self._words)
            for members, side, keys in (
                (compounds, stored.compound, stored.compound_inputs),
                (others, ~stored.compound, stored.other_inputs),
            ):
                members.add(stored.mi[side], stored.frequency[side], drift.contexts_of(keys), -1)
            found.append(stored.ids)
        return union(*found)

    def _load(self, ids: Ints) -> Ints:
        """Add those of these n-grams that the test takes, and give their ids."""
        chunks = (
            load(self._store, "ngrams_to_test", ids=some, **self._wanted)
            for some in slices(ids, CHUNK_ROWS)
        )
        filled: Iterator[Columns] = (chunk for chunk in chunks if len(chunk["ids"]))
        return union(*map(self._admit, self._workers.map(take_apart, filled)))

    def _load_all(self) -> Iterator[Ints]:
        store, after = self._store, -1
        chunks = stream(store, "tested", self._ngrams // _NGRAMS_PER_TESTED, **self._wanted)
        for rows in self._workers.map(take_apart, chunks):
            ids = self._admit(rows)
            last = int(ids[-1])
            store.columns("sweep_likelihoods", words=self._words, after=after, last=last, ids=ids)
            after = last
            yield NO_IDS
        store.columns("sweep_likelihoods", words=self._words, after=after, last=LAST_ID, ids=NO_IDS)

    def _admit(self, rows: Tested) -> Ints:
        """Add the rows to the running counts and to the spool."""
        mi = mutual_information(rows.frequency, self._counts.frequency(rows.parts), self._size)
        compound = Verdicts(self._store, rows.ids).is_compound(rows.ids)
        for members, side in zip(self._members, (compound, ~compound), strict=True):
            members.add(mi[side], rows.frequency[side], rows.codes[side[rows.context_rows]], 1)
        pickle.dump(Inputs(rows, mi, compound), self._spool)
        self._spooled += 1
        return rows.ids

    def _unspooled(self) -> Iterator[Inputs]:
        self._spool.seek(0)
        return (pickle.load(self._spool) for _ in range(self._spooled))

    def _non_compounds(self) -> Iterator[Floats]:
        for rows, mi, compound in self._unspooled():
            yield np.array([mi, rows.frequency / self._mean_frequency])[:, ~compound]

    def _fit(self, is_whole: bool) -> RatioTest:
        built_in = built_in_clusters(self._store.language)[self._words]
        weight, (compounds, others) = self._settings.prior_weight, self._members
        other = others.cluster(self._mean_frequency)
        if is_whole:
            # Every member is at hand, so no histogram need stand in for them.
            other = replace(other, gaussian=Gaussian.fit_in_parts(self._non_compounds))
        own = Clusters(
            compounds.cluster(self._mean_frequency, compound_bounds(built_in, weight)), other
        )
        test = fit_test(self._words, own, built_in, weight)
        for name, cluster, used in zip(
            CLUSTER_NAMES, own, (test.compound, test.other), strict=True
        ):
            (mean_mi, mean_rfc), (sd_mi, sd_rfc) = used.mean.tolist(), used.deviations.tolist()
            self._store.run(
                "add_cluster",
                words=self._words,
                name=name,
                members=cluster.members,
                mean_mi=mean_mi,
                sd_mi=sd_mi,
                mean_rfc=mean_rfc,
                sd_rfc=sd_rfc,
                covariance=float(used.covariance[0, 1]),
            )
        return test
