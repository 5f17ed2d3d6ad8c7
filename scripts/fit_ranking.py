"""Fits the ranking's built-in numbers on a labelled corpus and on the manuals of `scripts.manuals`.

    python -m scripts.fit_ranking FOLDER

FOLDER holds LANGUAGE/DOMAIN/, as `scripts/labelled.py` describes. All languages are pooled. The
numbers for commercial use are fitted on the manuals alone.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer

from compdb.model.evidence import Floats
from compdb.model.ranking.corrections import circumstances, progress, tallies
from compdb.model.ranking.features import describe
from compdb.model.ranking.lexicon import vector_languages
from compdb.model.ranking.perceptron import Network, Numbers
from compdb.model.ranking.probe import readings
from compdb.model.ranking.scoring import COMMERCIAL_NUMBERS, NUMBERS
from scripts.labelled import read_domains
from scripts.manuals.catalogue import manuals
from scripts.manuals.labelling import read_manual
from scripts.training import Examples, Recipe, train, with_last_input
from scripts.trials import Decisions, Trial, general_dictionary, imported

CUT = 0.22  # about the best for F1, over manuals and ACTER alike
_RANKING = Recipe(members=3, units=48, epochs=6, noise=0.35, decay=2e-4)
_LEARNING = Recipe(members=2, units=24, epochs=4, noise=0.05, decay=3e-5, rate=6e-3)
# ACTER leaves names out, and draws other lines too. So the network is told whose labels it is
# learning, and that input is then fixed between 0, for the manuals', and 1.
_BETWEEN_LABELLINGS = 0.4
_WEIGHT_OF_ACTER = 0.8
_EXCERPTS = {4: 1, 25: 2, 60: 3}  # how many are taken of each fraction of a domain
_SHARE_OF_OTHERS = 0.5  # candidates that are no terms are many: a sample stands for them


def read_trials(root: Path) -> list[Trial]:
    domains = [domain for code in vector_languages() for domain in read_domains(root, code)]
    return list(map(Trial.of, domains))


def manual_trials() -> list[Trial]:
    return [Trial.of(read_manual(manual)) for manual in manuals()]


def excerpts(trial: Trial) -> list[Trial]:
    """Short texts with the same term list, in which a count means something else."""
    domain, random = trial.domain, np.random.default_rng(0)
    if domain.labelled is not None:
        return [Trial.of(domain.excerpt(domain.labelled))]
    sizes = [len(domain.sentences) // part for part, n in _EXCERPTS.items() for _ in range(n)]
    starts = [random.integers(len(domain.sentences) - size) for size in sizes]
    return [
        Trial.of(domain.excerpt(range(at, at + n))) for at, n in zip(starts, sizes, strict=True)
    ]


def examples_of(trial: Trial, is_neutral: bool = False) -> Examples:
    """Those of the trial and of its excerpts."""
    parts, random = [], np.random.default_rng(0)
    weight = 1 if trial.domain.is_manual else _WEIGHT_OF_ACTER
    for each in [trial, *excerpts(trial)]:
        rows, chance = each.candidates(), np.where(each.is_term, 1, _SHARE_OF_OTHERS)
        kept = random.random(len(rows)) < chance
        labelling = np.full(len(rows), not trial.domain.is_manual)
        inputs = (
            np.vstack([describe(rows, is_neutral).inputs, labelling]).T[kept].astype(np.float32)
        )
        parts.append((inputs, each.is_term[kept], np.zeros(len(inputs)), weight / chance[kept]))
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def fit(examples: list[Examples], teachers: list[Trial]) -> Numbers:
    """The numbers for the languages with word vectors. Decisions are simulated on `teachers`."""
    networks = {"full": _fit_network(examples)}
    if teachers:
        networks["learning"] = _fit_learning(teachers, networks["full"])
    return Numbers(networks, CUT, readings())


def _fit_network(examples: list[Examples]) -> Network:
    return with_last_input(train(examples, _RANKING), _BETWEEN_LABELLINGS)


def _fit_learning(trials: list[Trial], network: Network) -> Network:
    random = np.random.default_rng(0)
    examples = []
    for trial in trials:
        rows = trial.candidates()
        description = describe(rows, is_neutral=False)
        odds = network(description.inputs)
        setting = circumstances(rows, description, odds)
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
    acter, own = read_trials(folder), manual_trials()
    full, neutral = (
        [examples_of(t, is_neutral) for t in own + acter] for is_neutral in (False, True)
    )
    for path, size, teachers in ((NUMBERS, None, acter), (COMMERCIAL_NUMBERS, len(own), own)):
        numbers = fit(full[:size], teachers)
        numbers.networks["neutral"] = _fit_network(neutral[:size])
        numbers.save(path)
        print(f"Wrote {path}.")


if __name__ == "__main__":
    typer.run(main)
