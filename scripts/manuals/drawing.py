"""Draws the candidates of a field that are to be labelled. `scores/README.md` gives the design."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints, Ngrams
from scripts.trials import Trial

_MAX_WEIGHT = 16
_EVERYDAY_ZIPF = 4.0  # ten uses in a million words of general language


def draw(trial: Trial, probability: Floats, size: int) -> dict[str, int]:
    """About `size` spellings, each with the number of candidates that it stands for."""
    evidence, is_word = trial.variants.evidence, trial.ngrams.words == 1
    rows = trial.candidates()
    is_everyday = is_word & (rows.known.zipf[rows.head] >= _EVERYDAY_ZIPF)
    is_mostly_shaped = rows.shaped_share >= 0.5
    certain = (
        _first(150, probability, ~is_word)
        | _first(100, probability, is_word)
        | _first(50, evidence, ~is_word & is_mostly_shaped)
        | _first(80, evidence, is_word & is_mostly_shaped)
        | _first(60, evidence * rows.keyness[rows.head], is_everyday)
    )
    # The square root spends labels where the estimates vary most, yet reaches the lowest ranks.
    priority = np.sqrt(probability.clip(0.01) * (1 + np.log2(evidence.clip(1))))
    weights = weights_for(np.where(certain, np.inf, priority), size)
    drawn = sample(weights, np.lexsort((probability, is_word)), np.random.default_rng(0))
    return {spelling(trial.ngrams, row): int(weights[row]) for row in drawn}


def weights_for(priority: Floats, size: int) -> Ints:
    """Powers of two, inverse to the priorities, with which a sample has about `size` members."""
    for scale in np.geomspace(100, 0.001, 3000):
        weights = 2 ** np.rint(np.log2((scale / priority).clip(1, _MAX_WEIGHT))).astype(np.int64)
        if (1 / weights).sum() >= size:
            break
    return weights


def sample(weights: Ints, order: Ints, random: np.random.Generator) -> list[int]:
    """Every nth of the rows with weight n, from a random start, so as to cover `order` evenly."""
    return [
        row
        for weight in np.unique(weights)
        for row in order[weights[order] == weight][random.integers(weight) :: weight].tolist()
    ]


def spelling(ngrams: Ngrams, row: int) -> str:
    """The commonest one, in small letters if the text also has it so."""
    forms = Counter(ngrams.forms[row])
    forms[ngrams.lemmas[row]] += int(ngrams.evidence[row]) - forms.total()
    commonest = max(sorted(forms), key=forms.__getitem__)
    return commonest.lower() if 4 * forms[commonest.lower()] >= forms[commonest] else commonest


def _first(number: int, values: Floats | Ints, among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    order = np.argsort(-values, kind="stable")
    return np.isin(np.arange(len(values)), order[among[order]][:number])
