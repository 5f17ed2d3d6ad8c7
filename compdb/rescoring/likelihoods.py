"""Keeps ln λ up to date for the n-grams of one length. `compdb.model.drift` says how closely."""

import json
from dataclasses import dataclass, replace
from math import log

import numpy as np
from numpy.typing import NDArray

from compdb.model import drift
from compdb.model.association import mutual_information, parts_of
from compdb.model.clusters import Gaussian
from compdb.model.evidence import Floats, Ints, Ngrams
from compdb.model.likelihood import (
    CLUSTER_NAMES,
    Clusters,
    RatioTest,
    built_in_clusters,
    compound_bounds,
    fit_test,
)
from compdb.model.membership import Membership
from compdb.rescoring.changes import Change
from compdb.rescoring.loading import (
    CHUNK_ROWS,
    NO_IDS,
    CountCache,
    among,
    load_ngrams,
    load_state,
    save_state,
    union,
)
from compdb.rescoring.vote_sums import Verdicts
from compdb.store.connection import Store
from compdb.store.settings import Settings

# The compound cluster may be tiny, so its histogram keeps MI all but exactly.
_BINS_PER_BIT = (1 << 24, 16)
_RUNNING = ("chain", "bins", "counts")


@dataclass(frozen=True)
class _Inputs:
    """All that the test reads of some n-grams."""

    ids: Ints
    frequency: Ints
    mi: Floats
    parts: Ints  # the ids of the n-grams that MI reads, a row each
    compound: NDArray[np.bool_]
    context_rows: Ints
    codes: Ints

    def non_compounds(self, mean_frequency: float) -> Floats:
        return np.array([self.mi, self.frequency / mean_frequency])[:, ~self.compound]


class Retest:
    """One run's work: `offer` it n-grams that are loaded anyway, then `finish`."""

    def __init__(
        self, store: Store, words: int, settings: Settings, change: Change, counts: CountCache
    ) -> None:
        self._store, self._words, self._settings, self._counts = store, words, settings, counts
        totals = {row.words: row for row in store.rows("totals")}
        self._size = totals[1].frequency if totals else 0
        own = totals.get(words)
        self._mean_frequency = own.frequency / own.ngrams if own else 1.0
        self._state = {} if change.is_everything else load_state(store, f"test {words}")
        if self._state and abs(log((self._size + 1) / (self._state["size"] + 1))) > drift.SIZE_BAND:
            self._state = {}

        self._members = [Membership(words, bins) for bins in _BINS_PER_BIT]
        if self._state:
            for name, members in zip(CLUSTER_NAMES, self._members, strict=True):
                for field in _RUNNING:
                    setattr(members, field, self._state[f"{name} {field}"])
            dependent = self._with_inputs(change.stepped_parts[words])
            self._stored = self._withdraw(union(change.touched, dependent))
        else:
            self._stored = store.columns("all_tested", words=words).ids
        self._stored = np.sort(self._stored)
        # Every candidate of the change is offered, so only the stored rows may need loading.
        self._wanted = union(self._stored, change.candidates)
        self._inputs: list[_Inputs] = []

    def offer(self, ngrams: Ngrams) -> None:
        is_tested = (ngrams.words == self._words) & (
            ngrams.frequency >= self._settings.min_frequency
        )
        rows = np.flatnonzero(is_tested & among(ngrams.ids, self._wanted))
        if not len(rows):
            return
        texts = [part for row in rows.tolist() for part in parts_of(ngrams.lemmas[row])]
        self._counts.fetch(texts)
        found = list(map(self._counts.__getitem__, texts))
        ids, frequency = ngrams.ids[rows], ngrams.frequency[rows]
        parts = np.array([count.id for count in found]).reshape(len(rows), -1)
        part_frequency = np.array([count.frequency for count in found]).reshape(parts.shape)
        contexts = ngrams.contexts.take(rows, len(ngrams))
        inputs = _Inputs(
            ids,
            frequency,
            mutual_information(frequency, part_frequency, self._size),
            parts,
            Verdicts(self._store, ids).is_compound(ids),
            contexts.row,
            contexts.code,
        )
        self._inputs.append(inputs)
        for members, side in zip(self._members, (inputs.compound, ~inputs.compound), strict=True):
            members.add(inputs.mi[side], frequency[side], inputs.codes[side[contexts.row]], 1)

    def finish(self) -> Ints:
        """Refit, and score what needs it. Gives the ids that were scored."""
        store, words = self._store, self._words
        self._load(self._stored)
        store.columns("delete_likelihoods", ids=self._stored[~among(self._stored, self._loaded())])
        store.run("forget_clusters", words=words)
        if not self._state:
            store.run("forget_models", words=words)
        if not self._size:
            save_state(store, f"test {words}", {})
            return NO_IDS

        test = self._fit()
        markers = drift.factor_values(test, self._mean_frequency)
        if self._state:
            keys, markers = drift.moved_factors(words, self._state["markers"], markers)
            stale = self._with_inputs(keys)
            self._wanted = np.sort(self._withdraw(stale[~among(stale, self._loaded())]))
            self._load(self._wanted)
        if self._inputs:
            fitted = {"mean_frequency": self._mean_frequency, "test": json.dumps(test.to_json())}
            model = store.value("add_model", words=words, **fitted)
            for inputs in self._inputs:
                self._write(inputs, test, model)
        running = {
            f"{name} {field}": getattr(members, field)
            for name, members in zip(CLUSTER_NAMES, self._members, strict=True)
            for field in _RUNNING
        }
        size = self._state.get("size", self._size)
        save_state(store, f"test {words}", {"size": size, "markers": markers, **running})
        return self._loaded()

    def _with_inputs(self, keys: Ints) -> Ints:
        return union(self._store.columns("tested_with_inputs", keys=keys).ids)

    def _withdraw(self, ids: Ints) -> Ints:
        """Take the stored ones of these rows out of the running counts, and give their ids."""
        stored = self._store.columns("tested_rows", ids=ids, words=self._words)
        compounds, others = self._members
        for members, side, codes in (
            (compounds, stored.compound, stored.compound_contexts),
            (others, ~stored.compound, stored.other_contexts),
        ):
            members.add(stored.mi[side], stored.frequency[side], codes, -1)
        return stored.ids

    def _loaded(self) -> Ints:
        return union(NO_IDS, *(inputs.ids for inputs in self._inputs))

    def _load(self, ids: Ints) -> None:
        missing = ids[~among(ids, self._loaded())]
        for first in range(0, len(missing), CHUNK_ROWS):
            self.offer(load_ngrams(self._store, missing[first : first + CHUNK_ROWS]))

    def _fit(self) -> RatioTest:
        built_in = built_in_clusters(self._store.language)[self._words]
        weight, (compounds, others) = self._settings.prior_weight, self._members
        other = others.cluster(self._mean_frequency)
        if not self._state and self._inputs:
            # Every member is at hand, so no histogram need stand in for them.
            points = np.hstack(
                [inputs.non_compounds(self._mean_frequency) for inputs in self._inputs]
            )
            other = replace(other, gaussian=Gaussian.fit(points))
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

    def _write(self, inputs: _Inputs, test: RatioTest, model: int) -> None:
        rfc, contexts = inputs.frequency / self._mean_frequency, (inputs.context_rows, inputs.codes)
        ln_lambda = test.ln_lambda(inputs.mi, rfc, *contexts)
        rows, keys = drift.factor_keys(
            self._words, inputs.mi, inputs.frequency, ln_lambda, *contexts
        )
        everyone = np.arange(len(inputs.ids))
        rows = np.concatenate([rows, np.repeat(everyone, inputs.parts.shape[1])])
        parts = drift.part_keys(test, inputs.mi, rfc, ln_lambda, inputs.parts)
        keys = np.concatenate([keys, parts.ravel()])
        order = np.argsort(rows, kind="stable")
        self._store.columns(
            "merge_likelihoods",
            words=self._words,
            model=model,
            ids=inputs.ids,
            ln_lambda=ln_lambda,
            mi=inputs.mi,
            frequency=inputs.frequency,
            compound=inputs.compound,
            contexts=inputs.codes,
            context_start=np.searchsorted(inputs.context_rows, everyone),
            context_stop=np.searchsorted(inputs.context_rows, everyone, "right"),
            inputs=keys[order],
            input_start=np.searchsorted(rows[order], everyone),
            input_stop=np.searchsorted(rows[order], everyone, "right"),
        )
