"""What has changed since the last rescore, and which candidates that touches directly."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from compdb.database.connection import Store
from compdb.score.columns import NO_IDS, Columns, among, lines, slices, union, values_at
from compdb.score.loading import CHUNK_ROWS, stream
from compdb.score.model import drift
from compdb.score.model.evidence import Ints
from compdb.score.model.likelihood import TESTED_WORDS
from compdb.score.model.ranking import word_step
from compdb.score.model.variants import variant_keys


@dataclass(frozen=True)
class Change:
    """The n-grams that changed. For a full pass, only those that may have a variant or an entry."""

    is_everything: bool
    touched: Ints  # n-grams whose counts or entries changed, candidates or not, stored or gone
    candidates: Ints  # those of them that are candidates now
    keys: Ints  # the variant key of each of those
    decided_keys: Ints = field(default_factory=NO_IDS.copy)
    stepped_words: list[str] = field(default_factory=list)  # as the ranker reads their counts
    stepped_parts: dict[int, Ints] = field(default_factory=dict)  # `drift` keys, by length


def everything(store: Store, min_frequency: int) -> Change:
    store.run("plan_freely")
    related = union(store.columns("related_ngrams").ids)
    store.run("use_indexes_only")
    parts = [
        Change(True, ids, *_candidates(store, _summaries(store, ids, min_frequency)))
        for ids in slices(related, CHUNK_ROWS)
    ]
    return Change(True, *_joined(parts))


def since_last_run(store: Store, min_frequency: int, with_new_opinion: Ints) -> Change:
    decided = store.columns("pending_decisions")
    judged = union(decided.ids, with_new_opinion)
    chunks = stream(store, "changes", store.value("listed_changes") + len(judged), decided=judged)
    parts = [_change_of(store, gains, min_frequency) for gains in chunks]
    return Change(
        False,
        *_joined(parts),
        decided.keys,
        list(chain.from_iterable(part.stepped_words for part in parts)),
        {words: union(*(part.stepped_parts[words] for part in parts)) for words in TESTED_WORDS},
    )


def _change_of(store: Store, gains: Columns, min_frequency: int) -> Change:
    rows = _summaries(store, gains["ids"], min_frequency)
    old_frequency = rows.frequency - values_at(rows.ids, gains["ids"], gains["frequency"])
    old_evidence = rows.evidence - values_at(rows.ids, gains["ids"], gains["evidence"])
    word_stepped = (rows.words == 1) & (word_step(rows.evidence) != word_step(old_evidence))
    stepped_parts = {}
    for length in TESTED_WORDS:
        parts = (rows.frequency >= min_frequency) & (rows.words < length)
        stepped_parts[length] = drift.stepped_parts(
            length, rows.ids[parts], old_frequency[parts], rows.frequency[parts]
        )
    return Change(
        False,
        np.sort(gains["ids"]),
        *_candidates(store, rows),
        stepped_words=[rows.lemmas[row] for row in np.flatnonzero(word_stepped).tolist()],
        stepped_parts=stepped_parts,
    )


def _joined(parts: list[Change]) -> tuple[Ints, Ints, Ints]:
    return (
        np.concatenate([NO_IDS, *(part.touched for part in parts)]),
        np.concatenate([NO_IDS, *(part.candidates for part in parts)]),
        np.concatenate([NO_IDS, *(part.keys for part in parts)]),
    )


def _summaries(store: Store, ids: Ints, min_frequency: int) -> Any:
    rows = store.columns("ngram_summaries", ids=ids, min_frequency=min_frequency)
    return rows._replace(lemmas=lines(rows.lemmas))


def _candidates(store: Store, rows: Any) -> tuple[Ints, Ints]:
    """The ids of the candidates among some summaries, and their variant keys."""
    alone = union(store.columns("standing_alone", ids=rows.ids).ids)
    keys = variant_keys(rows.ids, rows.lemmas, rows.shaped, rows.evidence, among(rows.ids, alone))
    return rows.ids[rows.is_candidate], keys[rows.is_candidate]
