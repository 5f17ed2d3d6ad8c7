"""Scores and explains candidates with the shipped numbers."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.model.evidence import Floats, Ints, Ngrams
from compdb.model.ranking.background import Background
from compdb.model.ranking.features import GROUPS, Candidates, decisions
from compdb.model.ranking.network import Network
from compdb.model.ranking.votes import cast_votes
from compdb.model.variants import Variants

NUMBERS = Path(__file__).with_name("numbers.npz")


class Reason(NamedTuple):
    label: str
    effect: float  # on the log-odds


class Ranker:
    def __init__(self, language: str) -> None:
        self.language = language
        self.version = sha256(NUMBERS.read_bytes()).hexdigest()[:12]
        self.cut = 0.25
        self._network = Network.stored(np.load(NUMBERS), "general")

    def score(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> tuple[Floats, NDArray[np.bool_]]:
        odds = sum(self._effects(ngrams, variants, background).values(), np.zeros(len(ngrams)))
        probability = 1 / (1 + np.exp(-odds))
        return probability, (probability >= self.cut) & ~ngrams.always_extended().any(axis=1)

    def explain(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> list[list[Reason]]:
        effects = self._effects(ngrams, variants, background).items()
        return [
            [Reason(label, float(values[row])) for label, values in effects if values[row]]
            for row in range(len(ngrams))
        ]

    def votes(self, lemmas: list[str], accepted: NDArray[np.bool_]) -> tuple[dict[str, Ints], Ints]:
        return cast_votes(lemmas, accepted, self.language)

    def _effects(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> dict[str, Floats]:
        if not len(ngrams):
            return {}
        rows = Candidates(ngrams, variants, background, self.language)
        inputs = np.array([values for group in GROUPS.values() for _, values in group(rows)])
        return {
            "its own counts and words": self._network(inputs),
            "decisions on terms that share its words": dict(decisions(rows))["balance mean"] * 1.0,
            "it only occurs inside a longer phrase": -2.0 * ngrams.always_extended().any(axis=1),
        }


@cache
def ranker(language: str) -> Ranker:
    return Ranker(language)
