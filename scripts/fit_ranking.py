"""Fits the ranking's built-in numbers on a labelled corpus.

    python -m scripts.fit_ranking FOLDER

FOLDER holds LANGUAGE/DOMAIN/, as `scripts/labelled.py` describes. All languages are pooled.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from compdb.model.evidence import Floats
from compdb.model.ranking.corrections import circumstances, progress, tallies
from compdb.model.ranking.features import describe
from compdb.model.ranking.lexicon import VECTOR_PIPELINES
from compdb.model.ranking.perceptron import Network, Numbers
from compdb.model.ranking.scoring import NUMBERS, is_fragment, symbol_effect
from scripts.labelled import read_domains
from scripts.training import Examples, Recipe, train
from scripts.trials import Decisions, Trial, general_dictionary, imported

_RANKING = Recipe(members=5, units=32, epochs=5, noise=0.5, decay=5e-4)
_LEARNING = Recipe(members=2, units=24, epochs=4, noise=0.05, decay=3e-5, rate=6e-3)
_EXCERPTS = {2: 1, 4: 1, 10: 3, 25: 5, 60: 8}  # how many are taken of each fraction of a domain
_CUTS = np.arange(0.1, 0.4, 0.02)


def read_trials(root: Path) -> list[Trial]:
    return [Trial.of(domain) for code in VECTOR_PIPELINES for domain in read_domains(root, code)]


def fit(trials: list[Trial], cut: float) -> Numbers:
    """The numbers for long texts in the trials' own languages."""
    network = fit_network(trials, is_neutral=False)
    networks = {"long": network, "learning": _fit_learning(trials, network)}
    return Numbers(networks, cut)


def fit_network(trials: list[Trial], is_neutral: bool) -> Network:
    examples = []
    for trial in trials:
        rows = trial.candidates()
        inputs = describe(rows, is_neutral).inputs.T.astype(np.float32)
        offsets = symbol_effect(rows)
        examples.append(Examples(inputs, trial.is_term, offsets, np.ones(len(rows))))
    return train(examples, _RANKING)


def excerpts(trials: list[Trial]) -> list[Trial]:
    """Passages from half a domain down to a few pages, with the same term lists."""
    random = np.random.default_rng(0)
    result = []
    for trial in trials:
        sentences = trial.domain.sentences
        for fraction, number in _EXCERPTS.items():
            size = len(sentences) // fraction
            for start in random.integers(len(sentences) - size, size=number):
                result.append(Trial.of(replace(trial.domain, sentences=sentences[start:][:size])))
    return result


def _odds(trial: Trial, network: Network) -> Floats:
    rows = trial.candidates()
    return network(describe(rows, is_neutral=False).inputs) + symbol_effect(rows)


def _best_cut(trials: list[Trial]) -> float:
    """The cut with the best mean F1, for phrases and all terms alike, on unseen domains."""
    total = np.zeros(len(_CUTS))
    for name in sorted({trial.domain.name for trial in trials}):
        network = fit_network([t for t in trials if t.domain.name != name], is_neutral=False)
        for trial in (t for t in trials if t.domain.name == name):
            probability = ~is_fragment(trial.ngrams) / (1 + np.exp(-_odds(trial, network)))
            proposed = probability >= _CUTS[:, None]
            for mark in ("", " "):
                gold = {term for term in trial.domain.gold if mark in term}
                found = proposed @ [len(forms & gold) for forms in trial.forms]
                listed = proposed @ [sum(mark in form for form in forms) for forms in trial.forms]
                total += found / (listed + len(gold))
    return round(float(_CUTS[total.argmax()]), 2)


def _fit_learning(trials: list[Trial], network: Network) -> Network:
    random = np.random.default_rng(0)
    examples = []
    for trial in trials:
        odds = _odds(trial, network)
        rows = trial.candidates()
        setting = circumstances(rows, describe(rows, is_neutral=False), odds)
        # Hopeless candidates are many and alike: a sample stands for them.
        chance = np.where(trial.is_term, 1, (4 * np.exp(odds)).clip(0.05, 1))
        for decisions in _simulate(trial, trials, odds, random):
            decided = trial.after(decisions)
            rows = decided.candidates()
            parts = [progress(rows), *tallies(rows), setting]
            kept = decided.undecided & (random.random(len(rows)) < chance)
            inputs = np.vstack(parts).T[kept].astype(np.float32)
            examples.append(Examples(inputs, trial.is_term[kept], odds[kept], 1 / chance[kept]))
    # An acceptance never lowers the candidates that share a word, and a rejection never lifts them.
    return train(examples, _LEARNING, np.repeat([0.0, 1, -1, 0], [len(part) for part in parts]))


def _simulate(
    trial: Trial, trials: list[Trial], odds: Floats, random: np.random.Generator
) -> Iterator[Decisions]:
    """States that a team's dictionary could be in."""

    def own(share: float) -> Decisions:
        return imported(trial.some_terms(share, random), trial.language)

    def reviewed(number: int, phrases_only: bool) -> Decisions:
        return trial.verdicts(trial.listed(odds, phrases_only)[:number])

    others = [t for t in trials if t.language == trial.language and t is not trial]
    foreign = imported((term for other in others for term in other.domain.gold), trial.language)
    general = general_dictionary(trial, random)
    yield from map(own, (0, 0, 0, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7))
    yield from (reviewed(number, True) for number in (25, 100, 250, 500, 1000))
    yield from (reviewed(number, False) for number in (50, 250, 500))
    yield reviewed(300, True) | own(0.3)
    yield foreign | reviewed(100, True)
    yield general | reviewed(300, True)
    yield general | own(0.4)


def main(folder: Path) -> None:
    trials = read_trials(folder)
    numbers, short = fit(trials, _best_cut(trials)), excerpts(trials)
    numbers.networks["short"] = fit_network(short, is_neutral=False)
    numbers.networks["neutral long"] = fit_network(trials, is_neutral=True)
    numbers.networks["neutral short"] = fit_network(short, is_neutral=True)
    numbers.save(NUMBERS)
    print(f"Wrote {NUMBERS}, with the cut at {numbers.cut}.")


if __name__ == "__main__":
    typer.run(main)
