"""What has changed since the last rescore, and which candidates that touches directly."""

from dataclasses import dataclass, field

import numpy as np

from compdb.model import drift
from compdb.model.evidence import Ints
from compdb.model.likelihood import TESTED_WORDS
from compdb.model.ranking import word_step
from compdb.model.variants import variant_keys
from compdb.rescoring.loading import NO_IDS, lines, union, values_at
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
    ids, lemmas, shaped, evidence = store.columns("all_candidates", min_frequency=min_frequency)
    return Change(True, union(ids), ids, variant_keys(ids, lines(lemmas), shaped, evidence))


def since_last_run(store: Store, min_frequency: int) -> Change:
    listed, *gains = store.columns("pending_changes")
    counted, places = np.unique(listed, return_inverse=True)
    decided, decided_keys = store.columns("pending_decisions")
    touched = union(counted, decided)

    ids, joined, shaped, evidence, frequency, words = store.columns("ngram_summaries", ids=touched)
    lemmas = lines(joined)
    frequency_gain, evidence_gain = (
        values_at(ids, counted, np.bincount(places, gain).astype(np.int64)) for gain in gains
    )
    is_frequent = frequency >= min_frequency
    word_stepped = (words == 1) & (word_step(evidence) != word_step(evidence - evidence_gain))
    before, stepped_parts = frequency - frequency_gain, {}
    for length in TESTED_WORDS:
        rows = is_frequent & (words < length)
        stepped_parts[length] = drift.stepped_parts(
            length, ids[rows], before[rows], frequency[rows]
        )
    is_candidate = (shaped > 0) | np.isin(words, list(TESTED_WORDS)) & is_frequent
    return Change(
        False,
        touched,
        ids[is_candidate],
        variant_keys(ids, lemmas, shaped, evidence)[is_candidate],
        decided_keys,
        [lemmas[row] for row in np.flatnonzero(word_stepped).tolist()],
        stepped_parts,
    )
