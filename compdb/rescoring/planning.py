"""Works out which candidates a rescore must rank again, and brings the votes up to date.

The ranker reads a candidate's own counts, and everything else in fixed steps. So only the changed
candidates and those with a word that crossed a step need scoring, and the result is exactly that of
a full pass.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.model.evidence import Ints
from compdb.model.ranking import TOTALS, Ranker
from compdb.rescoring.background import corpus_steps
from compdb.rescoring.changes import Change
from compdb.rescoring.loading import NO_IDS, among, load_state, save_state, union, values_at
from compdb.rescoring.vote_sums import Verdicts, change_votes, words_reading
from compdb.store.connection import Store


class Rows(NamedTuple):
    """Candidates, in whole variant groups."""

    ids: Ints
    keys: Ints
    votes: Ints
    proposed: NDArray[np.bool_]  # as the last run left it

    def take(self, rows: Ints | NDArray[np.bool_]) -> "Rows":
        return Rows._make(column[rows] for column in self)

    def joined(self, other: "Rows") -> "Rows":
        return Rows._make(map(np.concatenate, zip(self, other, strict=True)))


class Plan(NamedTuple):
    due: Rows  # to be scored, in the order of their ids
    gone: Rows  # no candidates any more
    gained: int  # candidates, less those that are gone
    steps: list[int]  # see `corpus_steps`


def plan(store: Store, ranker: Ranker, change: Change) -> Plan:
    state = {} if change.is_everything else load_state(store, "ranking")
    old = _stored_before(store, change)
    is_touched = change.is_everything | among(old.ids, change.touched)
    gone = old.take(is_touched & ~among(old.ids, np.sort(change.candidates)))
    kept = old.take(~is_touched)
    ids = np.concatenate([change.candidates, kept.ids])
    keys = np.concatenate([change.keys, kept.keys])
    verdicts = Verdicts(store) if change.is_everything else Verdicts(store, ids, keys)
    due = Rows(ids, keys, verdicts.votes(ids, keys), values_at(ids, old.ids, old.proposed))
    gained = len(due.ids) - len(old.ids)

    voters = due.joined(gone._replace(votes=np.zeros_like(gone.votes)))
    old_votes = values_at(voters.ids, old.ids, old.votes)
    revoted, gain = change_votes(store, ranker, voters.ids, old_votes, voters.votes)
    vote_totals = state.get("vote_totals", np.zeros(TOTALS, np.int64)) + gain
    steps = corpus_steps(store, vote_totals)
    save_state(store, "ranking", {"vote_totals": vote_totals, "steps": steps})

    if not change.is_everything:
        if steps[:-1] == state["steps"].tolist()[:-1]:
            words = {*change.stepped_words, *words_reading(store, ranker, revoted)}
            dependent = stored_groups(store, words=list(words))
        else:
            dependent = _all_stored(store)
        due = due.joined(dependent.take(~among(dependent.ids, np.sort(old.ids))))
    return Plan(due.take(np.argsort(due.ids)), gone, gained, steps)


def stored_groups(
    store: Store, keys: Ints = NO_IDS, ids: Ints = NO_IDS, words: list[str] | None = None
) -> Rows:
    """Every member of the scored groups that have one of the keys, ids or words."""
    return Rows(**store.columns("scored_groups", keys=keys, ids=ids, words=words or [])._asdict())


def _all_stored(store: Store) -> Rows:
    return Rows(**store.columns("all_scored")._asdict())


def _stored_before(store: Store, change: Change) -> Rows:
    """The groups that the change touches. A full pass forgets their votes, to cast them anew."""
    if not change.is_everything:
        return stored_groups(store, union(change.keys, change.decided_keys), change.touched)
    store.run("clear_votes")
    old = _all_stored(store)
    return old._replace(votes=np.zeros_like(old.votes))
