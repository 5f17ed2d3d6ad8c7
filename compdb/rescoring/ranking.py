"""Keeps `probability` and `proposed` up to date.

The ranker reads a candidate's own counts, and everything else in fixed steps. So only the changed
candidates and those with a word that crossed a step need scoring, and the result is exactly that of
a full pass.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.model.evidence import Ints, Ngrams
from compdb.model.ranking import (
    TOTALS,
    Background,
    Ranker,
    corpus_step,
    decision_step,
    ranker,
    vote_step,
    word_step,
)
from compdb.model.variants import Variants, group_variants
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
    values_at,
)
from compdb.rescoring.vote_sums import Verdicts, change_votes, words_reading
from compdb.store.connection import Store

_SEVERAL = " "


class _Scored(NamedTuple):
    """Stored score rows, as the last run left them."""

    ids: Ints
    keys: Ints
    votes: Ints
    proposed: NDArray[np.bool_]


class Ranked(NamedTuple):
    ids: Ints
    gained: int  # candidates


def background_for(
    store: Store, ngrams: Ngrams, counts: CountCache, steps: list[int]
) -> Background:
    words = list(set(" ".join(ngrams.lemmas).split()))
    counts.fetch(words)
    evidence = word_step(np.array([counts[word].evidence for word in words], np.int64)).tolist()
    keys = chain.from_iterable(map(ranker(store.language).vote_keys, words))
    voted = store.rows("votes_of", lemmas=list(set(keys))) if steps[-1] else []
    stepped = vote_step(np.array([row.votes for row in voted], np.int64)).tolist()
    votes = {row.lemma: vector for row, vector in zip(voted, stepped, strict=True)}
    return Background(steps[0], dict(zip(words, evidence, strict=True)), votes, tuple(steps[1:-1]))


def corpus_steps(store: Store, vote_totals: Ints) -> list[int]:
    """The corpus-wide inputs of the ranker: its size, its decisions, and if it has any."""
    evidence = sum(row.evidence for row in store.rows("totals") if row.words == 1)
    size = corpus_step(evidence)
    return [size, *decision_step(vote_totals, size), int(vote_totals.any())]


def rank(
    store: Store,
    ranker: Ranker,
    change: Change,
    run: int,
    counts: CountCache,
    on_loaded: Callable[[Ngrams], None],
) -> Ranked:
    state = {} if change.is_everything else load_state(store, "ranking")
    if change.is_everything:
        store.run("clear_votes")
        old = _Scored(*store.columns("all_scored"))
        old = old._replace(votes=np.zeros_like(old.votes))
    else:
        old = _scored_groups(store, union(change.keys, change.decided_keys), change.touched, [])
    candidates = np.sort(change.candidates)
    is_gone = ~among(old.ids, candidates) & (change.is_everything | among(old.ids, change.touched))
    gone = old.ids[is_gone]
    ids, keys = _current(change, old, gone)
    verdicts = Verdicts(store) if change.is_everything else Verdicts(store, ids, keys)
    voters = np.concatenate([ids, gone])
    votes = np.concatenate([verdicts.votes(ids, keys), np.zeros_like(gone)])
    revoted, gain = change_votes(
        store, ranker, voters, values_at(voters, old.ids, old.votes), votes
    )
    vote_totals = state.get("vote_totals", np.zeros(TOTALS, np.int64)) + gain
    steps = corpus_steps(store, vote_totals)
    save_state(store, "ranking", {"vote_totals": vote_totals, "steps": steps})

    if not change.is_everything:
        if steps[:-1] == state["steps"].tolist()[:-1]:
            words = {*change.stepped_words, *words_reading(store, ranker, revoted)}
            more = _scored_groups(store, NO_IDS, NO_IDS, list(words))
        else:
            more = _Scored(*store.columns("all_scored"))
        fresh = ~among(more.ids, np.sort(old.ids))
        voters = np.concatenate([voters, more.ids[fresh]])
        votes = np.concatenate([votes, more.votes[fresh]])
        old = _Scored._make(np.concatenate([a, b[fresh]]) for a, b in zip(old, more, strict=True))
        ids, keys = _current(change, old, gone)
    votes, was_proposed = values_at(ids, voters, votes), values_at(ids, old.ids, old.proposed)

    withdrawn = gone[values_at(gone, old.ids, old.proposed)]
    store.columns("log_proposals", run=run, ids=withdrawn, proposed=np.zeros(len(withdrawn), bool))
    store.columns("delete_scores", ids=gone)

    def write(rows: Ints, scoring: Future[dict[str, Any]]) -> None:
        scores = scoring.result()
        recounted, proposed = among(ids[rows], candidates), scores["proposed"]
        store.columns("merge_scores", vote=votes[rows], recounted=recounted, **scores)
        flipped = proposed != was_proposed[rows]
        store.columns("log_proposals", run=run, ids=ids[rows][flipped], proposed=proposed[flipped])

    # One chunk is scored while PostgreSQL stores the one before.
    with ThreadPoolExecutor(1) as scorer:
        previous = None
        for rows in _whole_groups(ids, keys):
            ngrams = load_ngrams(store, ids[rows])
            background = background_for(store, ngrams, counts, steps)
            scoring = scorer.submit(_score, ranker, ngrams, keys[rows], background)
            if previous:
                write(*previous)
            on_loaded(ngrams)
            previous = rows, scoring
        if previous:
            write(*previous)
    return Ranked(ids, len(ids) - len(old.ids))


def _scored_groups(store: Store, keys: Ints, ids: Ints, words: list[str]) -> _Scored:
    return _Scored(*store.columns("scored_groups", keys=keys, ids=ids, words=words))


def _current(change: Change, old: _Scored, gone: Ints) -> tuple[Ints, Ints]:
    """The ids, in order, and variant keys of the changed candidates and the old ones that stay."""
    stays = ~among(old.ids, union(change.candidates, gone))
    ids = np.concatenate([change.candidates, old.ids[stays]])
    order = np.argsort(ids)
    return ids[order], np.concatenate([change.keys, old.keys[stays]])[order]


def _whole_groups(ids: Ints, keys: Ints) -> Iterator[Ints]:
    """Ascending positions in chunks that split no variant group, and follow the indexes' order."""
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    chunk = first[group] // CHUNK_ROWS
    order = np.argsort(chunk, kind="stable")
    if len(ids):
        yield from np.split(order, np.flatnonzero(np.diff(chunk[order])) + 1)


def _term_shaped_part(ngrams: Ngrams, variants: Variants) -> tuple[Ints, Ngrams, Variants]:
    """The rows that the ranker takes. The others are candidates for the likelihood test alone."""
    rows = np.flatnonzero(ngrams.shaped > 0)
    heads = np.searchsorted(rows, variants.head[rows])
    part = Variants(variants.key[rows], heads, variants.frequency[rows], variants.evidence[rows])
    return rows, ngrams.take(rows), part


def _score(ranker: Ranker, ngrams: Ngrams, keys: Ints, background: Background) -> dict[str, Any]:
    variants = group_variants(ngrams, keys)
    probability, proposed = np.zeros(len(ngrams)), np.zeros(len(ngrams), bool)
    rows, shaped, shaped_variants = _term_shaped_part(ngrams, variants)
    if len(rows):
        probability[rows], proposed[rows] = ranker.score(shaped, shaped_variants, background)
    evidence = ngrams.evidence.tolist()
    return {
        "ids": ngrams.ids,
        "keys": variants.key,
        "heads": ngrams.ids[variants.head],
        "probability": probability[variants.head],
        "proposed": proposed[variants.head],
        "joint_frequency": variants.frequency,
        "pattern": _main_patterns(ngrams),
        "words": ngrams.words,
        "spelling": "\n".join(map(_only_spelling, ngrams.lemmas, ngrams.forms, evidence)),
        "lemmas": "\n".join(ngrams.lemmas),
    }


def _only_spelling(lemmas: str, forms: dict[str, int] | None, evidence: int) -> str:
    """Most n-grams have one spelling. Where there are several, SQL must put them in order."""
    if forms is None:
        return lemmas
    first = next(iter(forms))
    return first if forms[first] == evidence else _SEVERAL


def _main_patterns(ngrams: Ngrams) -> Ints:
    contexts = ngrams.contexts
    _, patterns, _ = contexts.parts(ngrams.words)
    pairs, places = np.unique(contexts.row << 32 | patterns, return_inverse=True)
    best_first = pairs[np.lexsort((-np.bincount(places, contexts.frequency), pairs >> 32))]
    return best_first[np.diff(best_first >> 32, prepend=-1) > 0] & 0xFFFFFFFF
