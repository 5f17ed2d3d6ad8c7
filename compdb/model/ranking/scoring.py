"""Scores and explains candidates."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.model.evidence import Floats, Ints, Ngrams
from compdb.model.ranking.background import Background
from compdb.model.ranking.candidates import FITTED_WORDS, Candidates
from compdb.model.ranking.corrections import circumstances, progress, tallies
from compdb.model.ranking.features import Description, describe, holds_symbol
from compdb.model.ranking.lexicon import VECTOR_PIPELINES, lexicon_version
from compdb.model.ranking.perceptron import Network, Numbers
from compdb.model.ranking.votes import cast_votes, part_keys
from compdb.model.variants import Variants

NUMBERS = Path(__file__).with_name("numbers.npz")

# Set, not fitted: few labelled corpora have formulas, and many manuals do.
_SYMBOL_EFFECT = -2.5
_FRAGMENT_CEILING = -2.2  # a probability of 0.1
_BATCH = 30_000


class Reason(NamedTuple):
    label: str
    effect: float  # on the log-odds


class Ranker:
    def __init__(self, language: str, numbers: Numbers) -> None:
        self.language = language
        self.cut = numbers.cut
        self._networks = numbers.networks
        self._is_neutral = language not in VECTOR_PIPELINES
        digest = sha256(f"{self.cut} {lexicon_version(language)}".encode())
        for name in sorted(numbers.networks):
            digest.update(np.concatenate(numbers.networks[name], axis=None).astype("<f8").tobytes())
        self.version = digest.hexdigest()[:12]

    def score(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """Each n-gram's probability of being a term, and whether it is proposed."""
        odds = np.empty(len(ngrams))
        for first in range(0, len(ngrams), _BATCH):
            some = np.arange(first, min(first + _BATCH, len(ngrams)))
            rows = Candidates(ngrams.take(some), variants.evidence[some], background, self.language)
            description = describe(rows, self._is_neutral)
            own = self._network(background)(description.inputs)
            odds[some] = sum(self._adjustments(rows, description, own).values(), own)
        probability = 1 / (1 + np.exp(-odds))
        return probability, (probability >= self.cut) & ~is_fragment(ngrams)

    def explain(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> list[list[Reason]]:
        """For each n-gram, reasons whose effects add up to the log-odds of its probability."""
        if not len(ngrams):
            return []
        rows = Candidates(ngrams, variants.evidence, background, self.language)
        network, description = self._network(background), describe(rows, self._is_neutral)
        baseline, shares = network.attribute(description.inputs, description.groups)
        effects = {
            "baseline: an average candidate": baseline,
            **shares,
            **self._adjustments(rows, description, network(description.inputs)),
        }
        return [
            [Reason(label, float(effect[row])) for label, effect in effects.items() if effect[row]]
            for row in range(len(ngrams))
        ]

    def votes(self, lemmas: list[str], accepted: NDArray[np.bool_]) -> tuple[dict[str, Ints], Ints]:
        """What these decisions add to their words' votes, and to the corpus's totals."""
        return cast_votes(lemmas, accepted, self.language)

    def vote_keys(self, word: str) -> list[str]:
        """Every key of `Background.votes` that a candidate with this word reads."""
        return [word, *part_keys(word, self.language)]

    def _network(self, background: Background) -> Network:
        """In a short text a count means something else, so it has a network of its own."""
        size = "short" if background.words < FITTED_WORDS else "long"
        return self._networks[f"neutral {size}" if self._is_neutral else size]

    def _adjustments(
        self, rows: Candidates, description: Description, own: Floats
    ) -> dict[str, Floats]:
        effects = {"it holds a symbol or a variable": symbol_effect(rows)}
        effects |= self._learned(rows, description, sum(effects.values(), own))
        excess = np.logaddexp(0, sum(effects.values(), own) - _FRAGMENT_CEILING)
        effects["it is a fragment: it only occurs inside one longer phrase"] = np.where(
            is_fragment(rows.ngrams), -excess, 0
        )
        return effects

    def _learned(
        self, rows: Candidates, description: Description, odds: Floats
    ) -> dict[str, Floats]:
        """How the correction moves as each kind of input joins in; with no decisions, by zero."""
        if not rows.background.votes and not progress(rows).any():
            return {}
        accepted, rejected = tallies(rows)
        steps = {
            "how many of this corpus's terms are decided already": progress(rows),
            "accepted terms that share its words": accepted,
            "rejected terms that share its words": rejected,
        }
        network = self._networks["learning"]
        blank = map(np.zeros_like, steps.values())
        inputs = np.vstack([*blank, circumstances(rows, description, odds)])
        effects, before, first = {}, network(inputs), 0
        for label, step in steps.items():
            inputs[first : first + len(step)] = step
            first += len(step)
            moved, after = step.any(axis=0), before.copy()
            after[moved] = network(inputs[:, moved])
            effects[label], before = after - before, after
        return effects


def symbol_effect(rows: Candidates) -> Floats:
    return np.where(holds_symbol(rows), _SYMBOL_EFFECT, 0)


def is_fragment(ngrams: Ngrams) -> NDArray[np.bool_]:
    return ngrams.always_extended("left") | ngrams.always_extended("right")


@cache
def ranker(language: str) -> Ranker:
    return Ranker(language, Numbers.load(NUMBERS))
