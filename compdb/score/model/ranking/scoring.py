"""Scores and explains candidates."""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints, Ngrams
from compdb.score.model.ranking.background import Background
from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.corrections import circumstances, progress, tallies
from compdb.score.model.ranking.features import Description, describe, holds_symbol
from compdb.score.model.ranking.findings import Findings
from compdb.score.model.ranking.lexicon import lexicon_version
from compdb.score.model.ranking.numbers import Numbers
from compdb.score.model.ranking.votes import cast_votes, part_keys
from compdb.score.model.variants import Variants

CUT = 0.3  # the probability from which a candidate is proposed: about the best for F1

# Set, not fitted: few labelled corpora have formulas, and many manuals do.
_SYMBOL_EFFECT = -2.5
_LABEL_FLOOR = -0.8  # just above the cut: a command is no term, but must be translated alike
_FRAGMENT_CEILING = -2.2  # a probability of 0.1
# The weights of the log-odds, of an engine's score and of 1; `scripts.fit_blend` prints them.
_BLEND = (0.52, 0.45, -2.08)
_BATCH = 30_000


class Reason(NamedTuple):
    """One finding about a candidate."""

    label: str
    effect: float  # on the log-odds


class Ranker:
    """Scores the candidates of one language."""

    def __init__(self, language: str, numbers: Numbers) -> None:
        self.language = language
        self._table = numbers.tables.get(language)
        self._network = numbers.networks["labelled" if self._table else "neutral"]
        self._learning = numbers.networks["learning"]
        parts = f"{CUT} {_BLEND} {lexicon_version(language)} {numbers.digest()}"
        self.version = sha256(parts.encode()).hexdigest()[:12]

    def score(
        self, ngrams: Ngrams, variants: Variants, background: Background
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """Each n-gram's probability of being a term, and whether it is proposed."""
        odds = np.empty(len(ngrams))
        for first in range(0, len(ngrams), _BATCH):
            some = np.arange(first, min(first + _BATCH, len(ngrams)))
            rows = Candidates(ngrams.take(some), variants.evidence[some], background, self.language)
            description = describe(rows, self._table)
            own = self._network(description.inputs)
            odds[some] = sum(self._adjustments(rows, description, own).values(), own)
        probability = 1 / (1 + np.exp(-odds))
        return probability, (probability >= CUT) & ~is_fragment(ngrams)

    def explain(
        self,
        ngrams: Ngrams,
        variants: Variants,
        background: Background,
        containers: Mapping[int, str] | None = None,
    ) -> list[list[Reason]]:
        """For each n-gram, findings whose effects add up to the log-odds of its probability.

        `containers` has, by row, the longer phrase that always holds a fragment.
        """
        if not len(ngrams):
            return []
        rows = Candidates(ngrams, variants.evidence, background, self.language)
        description = describe(rows, self._table)
        baseline, shares = self._network.attribute(description.inputs, description.groups)
        adjustments = self._adjustments(rows, description, self._network(description.inputs))
        effects = {"baseline": baseline, **shares, **adjustments}
        explained, opinions = [], background.opinions
        for row in range(len(ngrams)):
            own = {name: float(effect[row]) for name, effect in effects.items()}
            found = Findings(rows, description, row, own, (containers or {}).get(row))
            labels = {group: found.of(group) for group in shares} | {
                "baseline": "baseline: an average candidate",
                "symbol": "holds a symbol or a variable",
                "opinion": f"an engine scored it {opinions.get(ngrams.ids[row])} out of 9",
                "label": "lifted as a label of a user interface",
                "progress": "many of this corpus's terms are decided already",
                "accepted": found.shared_words(is_accepted=True),
                "rejected": found.shared_words(is_accepted=False),
                "fragment": f"held down as a fragment: {found.inside()}",
            }
            explained.append(
                [Reason(labels[name], effect) for name, effect in own.items() if effect]
            )
        return explained

    def votes(self, lemmas: list[str], accepted: NDArray[np.bool_]) -> tuple[dict[str, Ints], Ints]:
        """What these decisions add to their words' votes, and to the corpus's totals."""
        return cast_votes(lemmas, accepted, self.language)

    def vote_keys(self, word: str) -> list[str]:
        """Every key of `Background.votes` that a candidate with this word reads."""
        return [word, *part_keys(word, self.language)]

    def _adjustments(
        self, rows: Candidates, description: Description, own: Floats
    ) -> dict[str, Floats]:
        effects = {"symbol": symbol_effect(rows)}
        effects["opinion"] = _opinion_effect(rows, own + effects["symbol"])
        is_label = (rows.ngrams.label_share >= 0.5) & (rows.ngrams.words > 1)
        effects["label"] = (_LABEL_FLOOR - sum(effects.values(), own)).clip(0) * is_label
        effects |= self._learned(rows, description, sum(effects.values(), own))
        excess = np.logaddexp(0, sum(effects.values(), own) - _FRAGMENT_CEILING)
        effects["fragment"] = np.where(is_fragment(rows.ngrams), -excess, 0)
        return effects

    def _learned(
        self, rows: Candidates, description: Description, odds: Floats
    ) -> dict[str, Floats]:
        """How the correction moves as each kind of input joins in; with no decisions, by zero."""
        if not rows.background.votes and not progress(rows).any():
            return {}
        accepted, rejected = tallies(rows)
        steps = {
            "progress": progress(rows),
            "accepted": accepted,
            "rejected": rejected,
        }
        network = self._learning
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


def _opinion_effect(rows: Candidates, odds: Floats) -> Floats:
    """With or without an opinion, the result estimates the same chance, so the two compare."""
    opinions = rows.background.opinions
    if not opinions:
        return np.zeros(len(rows))
    scores = np.array([opinions.get(each, np.nan) for each in rows.ngrams.ids.tolist()])
    return np.nan_to_num(_BLEND[0] * odds + _BLEND[1] * scores + _BLEND[2] - odds)


def is_fragment(ngrams: Ngrams) -> NDArray[np.bool_]:
    return ngrams.always_extended("left") | ngrams.always_extended("right")


@cache
def ranker(language: str) -> Ranker:
    return Ranker(language, Numbers.load())
