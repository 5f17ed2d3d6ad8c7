"""Works out which candidates a rescore must rank again, and brings the votes up to date.

The ranker reads a candidate's own counts, and everything else in fixed steps. So only the changed
candidates and those with a word that crossed a step need scoring, and the result is exactly that of
a full pass.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.runtime.batching import batches
from compdb.score import changes
from compdb.score.background import corpus_steps
from compdb.score.changes import Change
from compdb.score.columns import NO_IDS, among, slices, union, values_at
from compdb.score.loading import CHUNK_ROWS, load, load_state, save_state
from compdb.score.model.evidence import Ints
from compdb.score.model.ranking import TOTALS, Ranker
from compdb.score.vote_sums import Verdicts, change_votes, words_reading

_WORDS_AT_ONCE = 2_000


class Rows(NamedTuple):
    """Candidates, in whole variant groups."""

    ids: Ints
    keys: Ints
    votes: Ints
    proposed: NDArray[np.bool_]  # as the last run left it

    def take(self, rows: Ints | NDArray[np.bool_]) -> "Rows":
        return Rows._make(column[rows] for column in self)


NO_ROWS = Rows(NO_IDS, NO_IDS, NO_IDS, np.zeros(0, bool))


def _united(parts: Iterable[Rows]) -> Rows:
    """Each row once, in the order of the ids."""
    rows = Rows._make(map(np.concatenate, zip(NO_ROWS, *parts, strict=True)))
    return rows.take(np.unique(rows.ids, return_index=True)[1])


class Plan(NamedTuple):
    """What a run must score. With `is_everything`, so are all that have no variant or vote."""

    is_everything: bool
    due: Rows  # to be scored, in the order of their ids
    gone: Rows  # no candidates any more
    gained: int  # candidates, less those that are gone; not known of everything
    steps: list[int]  # see `corpus_steps`


def plan(store: Store, ranker: Ranker, change: Change, min_frequency: int) -> Plan:
    if change.is_everything:
        return _plan_everything(store, ranker, change)
    state = load_state(store, "ranking")
    old = stored_groups(store, union(change.keys, change.decided_keys), change.touched)
    is_touched = among(old.ids, change.touched)
    gone = old.take(is_touched & ~among(old.ids, np.sort(change.candidates)))
    kept = old.take(~is_touched)
    ids, keys = np.append(change.candidates, kept.ids), np.append(change.keys, kept.keys)
    due = _with_votes(store, ids, keys, old)

    voters = _united([due, gone._replace(votes=np.zeros_like(gone.votes))])
    old_votes = values_at(voters.ids, old.ids, old.votes)
    revoted, gain = change_votes(store, ranker, voters.ids, old_votes, voters.votes)
    steps = _save_steps(store, state["vote_totals"] + gain)
    if steps[:-1] != state["steps"].tolist()[:-1]:
        return _plan_everything(store, ranker, changes.everything(store, min_frequency))

    words = {*change.stepped_words, *words_reading(store, ranker, revoted)}
    dependent = stored_groups(store, words=list(words))
    gained = len(due.ids) - len(old.ids)
    due = _united([due, dependent.take(~among(dependent.ids, old.ids))])
    return Plan(False, due, gone, gained, steps)


def _plan_everything(store: Store, ranker: Ranker, change: Change) -> Plan:
    old = stored_groups(store, ids=change.candidates)
    due = _with_votes(store, change.candidates, change.keys, old)
    store.run("clear_votes")
    _, gain = change_votes(store, ranker, due.ids, np.zeros_like(due.votes), due.votes)
    return Plan(True, due, NO_ROWS, 0, _save_steps(store, np.zeros(TOTALS, np.int64) + gain))


def _with_votes(store: Store, ids: Ints, keys: Ints, old: Rows) -> Rows:
    pairs = zip(slices(ids, CHUNK_ROWS), slices(keys, CHUNK_ROWS), strict=True)
    votes = np.concatenate([NO_IDS, *(Verdicts(store, *pair).votes(*pair) for pair in pairs)])
    return _united([Rows(ids, keys, votes, values_at(ids, old.ids, old.proposed))])


def _save_steps(store: Store, vote_totals: Ints) -> list[int]:
    steps = corpus_steps(store, vote_totals)
    save_state(store, "ranking", {"vote_totals": vote_totals, "steps": steps})
    return steps


def stored_groups(
    store: Store, keys: Ints = NO_IDS, ids: Ints = NO_IDS, words: Sequence[str] = ()
) -> Rows:
    """Every member of the scored groups that have one of the keys, ids or words."""
    found = chain(
        (store.columns("keys_of_ids", ids=some).keys for some in slices(ids, CHUNK_ROWS)),
        (
            store.columns("keys_of_words", words=some).keys
            for some in batches(words, _WORDS_AT_ONCE)
        ),
    )
    wanted = slices(union(keys, *found), CHUNK_ROWS)
    return _united(Rows(**load(store, "scored_groups", keys=some)) for some in wanted)
