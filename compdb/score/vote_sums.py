"""Keeps the running sums of the votes that decided candidates give to their words."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.score.columns import NO_IDS, among
from compdb.score.model.evidence import Ints
from compdb.score.model.ranking import VOTES, Ranker, vote_step


class Verdicts:
    """What the dictionary says of some candidates."""

    def __init__(self, store: Store, ids: Ints, keys: Ints = NO_IDS) -> None:
        self._entries = store.columns("verdicts", ids=ids, keys=keys)

    def votes(self, ids: Ints, keys: Ints) -> Ints:
        """1 where any spelling or variant is accepted, else -1 where one is rejected, else 0."""
        entries = self._entries
        accepted, rejected = (
            among(ids, np.sort(entries.ids[side]))
            | among(keys, np.sort(entries.keys[side & ~entries.stands_alone]))
            for side in (entries.accepted, ~entries.accepted)
        )
        return np.where(accepted, 1, -rejected.astype(np.int64))

    def is_compound(self, ids: Ints) -> NDArray[np.bool_]:
        """The compound cluster takes the accepted n-grams themselves, not their variants."""
        return among(ids, np.sort(self._entries.ids[self._entries.accepted]))


def change_votes(
    store: Store, ranker: Ranker, ids: Ints, old: Ints, new: Ints
) -> tuple[list[str], Any]:
    """Swap the old votes of `ids` for the new. Gives the words that the ranker now reads
    differently, and the change to the corpus's totals."""
    changed = old != new
    lemmas = dict(store.rows("scored_lemmas", ids=ids[changed].tolist()))
    gains: dict[str, Ints] = defaultdict(lambda: np.zeros(VOTES, np.int64))
    total_gain: Any = 0
    for sign, verdicts in ((-1, old), (1, new)):
        cast = changed & (verdicts != 0)
        if cast.any():
            texts = [lemmas[id_] for id_ in ids[cast].tolist()]
            votes, totals = ranker.votes(texts, verdicts[cast] > 0)
            total_gain = total_gain + sign * totals
            for word, vector in votes.items():
                gains[word] += sign * vector
    if not gains:
        return [], total_gain
    words = list(gains)
    stored = dict(store.rows("votes_of", lemmas="\n".join(words)))
    before = np.array([stored.get(word, [0] * VOTES) for word in words])
    after = before + np.array(list(gains.values()))
    literals = ["{" + ",".join(map(str, row)) + "}" if any(row) else None for row in after.tolist()]
    store.run("set_votes", lemmas=words, votes=literals)
    stepped = (vote_step(before) != vote_step(after)).any(axis=1)
    return [words[row] for row in np.flatnonzero(stepped).tolist()], total_gain


def words_reading(store: Store, ranker: Ranker, keys: list[str]) -> list[str]:
    """The words that these votes bear on. A key with a space is a part of closed compounds."""
    parts = {key for key in keys if " " in key}
    singles = [row.lemmas for row in store.rows("scored_words")] if parts else []
    sharing = [word for word in singles if not parts.isdisjoint(ranker.vote_keys(word))]
    return [key for key in keys if key not in parts] + sharing
