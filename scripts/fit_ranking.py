"""Fits the ranking's built-in numbers on a labelled corpus and on the manuals of `scripts.manuals`.

    python -m scripts.fit_ranking FOLDER

FOLDER holds LANGUAGE/DOMAIN/, as `scripts/labelled.py` describes. All languages are pooled. The
numbers for commercial use are fitted on the manuals alone. A further set is fitted without each
domain, so that it can be measured alike on every processor.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking.corrections import circumstances, progress, tallies
from compdb.score.model.ranking.features import describe
from compdb.score.model.ranking.lexicon import vector_languages
from compdb.score.model.ranking.perceptron import Network, Numbers
from compdb.score.model.ranking.probe import readings
from compdb.score.model.ranking.scoring import (
    COMMERCIAL_NUMBERS,
    NUMBERS,
    network_name,
    symbol_effect,
)
from scripts.labelled import Domain, read_domains
from scripts.manuals.catalogue import manuals
from scripts.manuals.labelling import read_manual
from scripts.training import Examples, Recipe, tempered, train, with_last_input
from scripts.trials import Decisions, Trial, general_dictionary, imported

# About the best for F1, over manuals and ACTER alike.
_CUTS = {"full": 0.22, "plain": 0.2, "neutral": 0.22}
_RANKING = Recipe(members=6, units=24, epochs=5, noise=0.35, decay=2e-4)
_LEARNING = Recipe(members=4, units=12, epochs=5, noise=0, decay=2e-4, rate=6e-3)
# ACTER leaves names out, and draws other lines too. So the network is told whose labels it is
# learning, and that input is then fixed between 0, for the manuals', and 1.
_BETWEEN_LABELLINGS = {"full": 0.4, "plain": 0.25, "neutral": 0.4}
_WEIGHTS_OF_ACTER = {"full": 0.8, "plain": 1.2, "neutral": 0.8}
_CONFIDENCE = 0.92  # a network is too sure of a new field; with less, it is too unsure of manuals
_WEIGHT_OF_WORDS = 0.5  # of ACTER's, against its phrases
_SHARE_OF_OTHERS = 0.5  # those that occur once and are no terms are many: a sample stands for them


class Lesson(NamedTuple):
    """What one domain or manual teaches. The last input says whether the labels are ACTER's."""

    domain: Domain
    examples: Examples


def read_trials(root: Path) -> list[Trial]:
    domains = [domain for code in vector_languages() for domain in read_domains(root, code)]
    return list(map(Trial.of, domains))


def held_out_file(name: str) -> Path:
    """Where the numbers are kept that have seen this domain in no language."""
    return Path(__file__).with_name("held_out") / f"without_{name}.npz"


def manual_trials() -> list[Trial]:
    return [Trial.of(read_manual(manual)) for manual in manuals()]


def lesson_of(trial: Trial, is_neutral: bool = False) -> Lesson:
    """A manual's passages also teach as a short text, in which a count means something else."""
    parts, random = [], np.random.default_rng(0)
    for each in [trial, trial.alone()] if trial.domain.is_manual else [trial]:
        rows = each.candidates()
        chance = np.where(each.is_term | (rows.joint_evidence > 1), 1, _SHARE_OF_OTHERS)
        kept = random.random(len(rows)) < chance
        labelling = np.full(len(rows), not trial.domain.is_manual)
        inputs = np.vstack([describe(rows, is_neutral).inputs, labelling]).T.astype(np.float32)
        weights = np.where(labelling & (each.ngrams.words == 1), _WEIGHT_OF_WORDS, 1) / chance
        offsets = np.zeros(len(rows))  # given the symbols' effect, the network would undo it
        parts.append([part[kept] for part in (inputs, each.is_term, offsets, weights)])
    return Lesson(trial.domain, Examples(*map(np.concatenate, zip(*parts, strict=True))))


def fit(lessons: list[Lesson], teachers: list[Trial], languages: Iterable[str]) -> Numbers:
    """The numbers for some languages with word vectors. Decisions are simulated on `teachers`."""
    names = sorted(set(map(network_name, languages)))
    networks = {name: _fit_network(lessons, name) for name in names}
    if teachers:
        networks["learning"] = _fit_learning(teachers, networks)
    return Numbers(networks, _CUTS, readings())


def fit_without(name: str, lessons: list[Lesson], teachers: list[Trial]) -> Numbers:
    """The numbers for a domain or manual, from all the others."""
    return fit(
        [lesson for lesson in lessons if lesson.domain.name != name],
        [trial for trial in teachers if trial.domain.name != name],
        [lesson.domain.language for lesson in lessons if lesson.domain.name == name],
    )


def _fit_network(lessons: list[Lesson], name: str) -> Network:
    """It learns from all languages, but only by the inputs that its own languages have."""
    own = [each for each in lessons if name in (network_name(each.domain.language), "neutral")]
    is_read = np.any([lesson.examples.inputs.any(axis=0) for lesson in own], axis=0)
    parts = [
        examples._replace(
            inputs=examples.inputs * is_read,
            weights=examples.weights * (1 if domain.is_manual else _WEIGHTS_OF_ACTER[name]),
        )
        for domain, examples in lessons
    ]
    network = with_last_input(train(parts, _RANKING), _BETWEEN_LABELLINGS[name])
    return tempered(network, _CONFIDENCE, around=_CUTS[name])


def _fit_learning(trials: list[Trial], networks: dict[str, Network]) -> Network:
    random = np.random.default_rng(0)
    examples = []
    for trial in trials:
        rows = trial.candidates()
        description = describe(rows, is_neutral=False)
        odds = networks[network_name(trial.language)](description.inputs) + symbol_effect(rows)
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
        [lesson_of(t, is_neutral) for t in own + acter] for is_neutral in (False, True)
    )
    # Only a manual's passages can be decided, so their words are counted there too.
    passages = [trial.alone() for trial in own]
    for path, size, teachers in ((NUMBERS, None, acter), (COMMERCIAL_NUMBERS, len(own), passages)):
        numbers = fit(full[:size], teachers, vector_languages())
        numbers.networks["neutral"] = _fit_network(neutral[:size], "neutral")
        numbers.save(path)
        print(f"Wrote {path}.")
    for name in sorted({trial.domain.name for trial in acter}):
        fit_without(name, full, acter).save(held_out_file(name))
        print(f"Wrote {held_out_file(name)}.")


if __name__ == "__main__":
    typer.run(main)
