"""Loads what the ranker reads besides a candidate's own counts, each in its steps."""

from itertools import chain

import numpy as np

from compdb.database.connection import Store
from compdb.score.loading import CountCache
from compdb.score.model.evidence import Ints
from compdb.score.model.ranking import (
    Background,
    Ranker,
    corpus_step,
    decision_step,
    vote_step,
    word_step,
)
from compdb.text.counting.identity import ngram_ids


def background_for(
    store: Store, ranker: Ranker, ids: Ints, lemmas: str, counts: CountCache, steps: list[int]
) -> Background:
    """`lemmas` has those of the candidates, a line each."""
    words = list(set(lemmas.replace("\n", " ").split(" ")))
    evidence = word_step(counts.evidence(ngram_ids(map(str.encode, words)))).tolist()
    keys = chain.from_iterable(map(ranker.vote_keys, words))
    voted = store.rows("votes_of", lemmas="\n".join(set(keys))) if steps[-1] else []
    stepped = vote_step(np.array([row.votes for row in voted], np.int64)).tolist()
    votes = {row.lemma: vector for row, vector in zip(voted, stepped, strict=True)}
    opinions = dict(
        zip(*(each.tolist() for each in store.columns("opinions_of", ids=ids)), strict=True)
    )
    return Background(
        steps[0], dict(zip(words, evidence, strict=True)), votes, tuple(steps[1:-1]), opinions
    )


def corpus_steps(store: Store, vote_totals: Ints) -> list[int]:
    """The corpus-wide inputs of the ranker: its size, its decisions, and if it has any."""
    evidence = sum(row.evidence for row in store.rows("totals") if row.words == 1)
    size = corpus_step(evidence)
    return [size, *decision_step(vote_totals, size), int(vote_totals.any())]
