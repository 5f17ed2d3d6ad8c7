"""What has changed since the last rescore, and which candidates that touches directly."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from compdb.model import drift
from compdb.model.evidence import Ints
from compdb.model.likelihood import TESTED_WORDS
from compdb.model.ranking import word_step
from compdb.model.variants import variant_keys
from compdb.rescoring.loading import NO_IDS, among, lines, union, values_at
from compdb.store.connection import Store


@dataclass(frozen=True)
class Change:
    is_everything: bool
    touched: Ints  # n-grams whose counts or entries changed, candidates or not, stored or gone
    candidates: Ints  # those of them that are candidates now
    keys: Ints  # the variant key of each of those
    decided_keys: Ints = field(default_factory=NO_IDS.copy)
    stepped_words: list[str] = field(default_factory=list)  # as the ranker reads their counts
    stepped_parts: dict[int, Ints] = field(default_factory=dict)  # `drift` keys, by length


def everything(store: Store, min_frequency: int) -> Change:
    rows = _summaries(store, None, min_frequency)
    return Change(True, union(rows.ids), rows.ids, _group_keys(store, rows, everything=True))


def since_last_run(store: Store, min_frequency: int) -> Change:
    pending, decided = store.columns("pending_changes"), store.columns("pending_decisions")
    counted, places = np.unique(pending.ids, return_inverse=True)
    touched = union(counted, decided.ids)
    rows = _summaries(store, touched, min_frequency)

    def before(now: Ints, gains: Ints) -> Ints:
        return now - values_at(rows.ids, counted, np.bincount(places, gains).astype(np.int64))

    old_frequency = before(rows.frequency, pending.frequency)
    old_evidence = before(rows.evidence, pending.evidence)
    word_stepped = (rows.words == 1) & (word_step(rows.evidence) != word_step(old_evidence))
    stepped_parts = {}
    for length in TESTED_WORDS:
        parts = (rows.frequency >= min_frequency) & (rows.words < length)
        stepped_parts[length] = drift.stepped_parts(
            length, rows.ids[parts], old_frequency[parts], rows.frequency[parts]
        )
    return Change(
        False,
        touched,
        rows.ids[rows.is_candidate],
        _group_keys(store, rows, everything=False)[rows.is_candidate],
        decided.keys,
        [rows.lemmas[row] for row in np.flatnonzero(word_stepped).tolist()],
        stepped_parts,
    )


def _summaries(store: Store, ids: Ints | None, min_frequency: int) -> Any:
    """The counts of the stored ones of these n-grams, or of all candidates."""
    rows = store.columns(
        "ngram_summaries",
        everything=ids is None,
        ids=NO_IDS if ids is None else ids,
        tested_words=np.array(list(TESTED_WORDS)),
        min_frequency=min_frequency,
    )
    return rows._replace(lemmas=lines(rows.lemmas))


def _group_keys(store: Store, rows: Any, everything: bool) -> Ints:
    ids = NO_IDS if everything else rows.ids
    alone = union(store.columns("standing_alone", everything=everything, ids=ids).ids)
    return variant_keys(rows.ids, rows.lemmas, rows.shaped, rows.evidence, among(rows.ids, alone))
