"""Fits the ranking's numbers on the labelled fields of `scripts.manuals`.

    python -m scripts.fit_ranking FIELDS

FIELDS holds the text that is in no Debian package, as LANGUAGE/NAME/text.md.
"""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import typer

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.corrections import circumstances, progress, tallies
from compdb.score.model.ranking.features import LABELLED_LANGUAGES, describe
from compdb.score.model.ranking.numbers import NUMBERS, Numbers
from compdb.score.model.ranking.perceptron import Network
from compdb.score.model.ranking.scoring import symbol_effect
from compdb.score.model.ranking.votes import part_keys
from compdb.score.model.ranking.word_table import WordTable
from scripts.fit_words import WordSums
from scripts.manuals.passages import Manual, read_manuals
from scripts.manuals.samples import Sample, read_samples
from scripts.probe import readings
from scripts.training import Examples, Recipe, sigmoid, train
from scripts.trials import Decisions, Trial, general_dictionary

_NEUTRAL = Recipe(members=2, units=48, epochs=6, noise=0.25, decay=1e-4)
_LABELLED = Recipe(members=4, units=48, epochs=8, noise=0.2, decay=1e-4)
_LEARNING = Recipe(members=3, units=16, epochs=4, noise=0, decay=1e-4, rate=6e-3)
_PREFERENCE = 1.5  # the deviation of a team's liking for a word, in log-odds


def fit(samples: list[Sample], manuals: list[Manual], learning: Network | None = None) -> Numbers:
    """A measure without decisions can save time by passing any network for `learning`."""
    parts = [part for sample in samples for part in _examples(sample, None)]
    parts += [_passage_examples(manual, None) for manual in manuals]
    neutral = train(parts, _NEUTRAL)
    sums = {}
    for language in LABELLED_LANGUAGES:
        if own := [sample for sample in samples if sample.field.language == language]:
            odds = [neutral(describe(sample.candidates, None).inputs) for sample in own]
            sums[language] = WordSums(own, list(map(sigmoid, odds)))
    # A user's text is in no table, so the networks learn with tables that lack the book at hand.
    table_without = cache(lambda language, book: sums[language].table(without=book))
    tables = [table_without(sample.field.language, sample.field.book) for sample in samples]
    parts = [part for pair in zip(samples, tables, strict=True) for part in _examples(*pair)]
    for manual in manuals:
        table = table_without(manual.field.language, manual.field.book)
        parts.append(_passage_examples(manual, table))
    labelled = train(parts, _LABELLED)
    learning = learning or _fit_learning(samples, tables, labelled)
    networks = {"labelled": labelled, "neutral": neutral, "learning": learning}
    return Numbers(networks, {language: sums[language].table() for language in sums}, readings())


def _examples(sample: Sample, table: WordTable | None) -> Iterator[Examples]:
    """The sample was drawn by what the network sees of the whole text, so there it needs no
    weights. The network sees less of an opening."""
    for each in (sample, *sample.openings):
        inputs = describe(each.candidates, table).inputs.T.astype(np.float32)
        weights = np.ones(len(inputs)) if each is sample else each.weights / each.weights.mean()
        # There are no offsets: given the symbols' effect, the network would undo it.
        yield Examples(inputs, each.targets, np.zeros(len(inputs)), weights)


def _passage_examples(manual: Manual, table: WordTable | None) -> Examples:
    """These add what the samples lack: counts from whole manuals, which are longer."""
    rows = np.flatnonzero(~manual.is_name)
    inputs = describe(manual.job.candidates(rows), table).inputs.T.astype(np.float32)
    labels = manual.job.is_term[rows].astype(float)
    return Examples(inputs, labels, np.zeros(len(rows)), np.ones(len(rows)))


def _fit_learning(samples: list[Sample], tables: list[WordTable], network: Network) -> Network:
    """All candidates can be decided and vote, but only the labelled ones are examples."""
    random = np.random.default_rng(0)
    trials, settings = [], []
    for sample, table in zip(samples, tables, strict=True):
        rows = sample.trial.candidates()
        description = describe(rows, table)
        odds = network(description.inputs) + symbol_effect(rows)
        chances = sigmoid(sample.completed(odds) + _preferences(rows, random))
        trials.append(replace(sample.trial, is_term=random.random(len(rows)) < chances))
        settings.append((odds, chances, circumstances(rows, description, odds)[:, sample.rows]))
    examples = []
    for sample, trial, (odds, chances, setting) in zip(samples, trials, settings, strict=True):
        rows = copy(sample.candidates)
        for decisions in _simulate(trial, trials, odds, random):
            decided = trial.after(decisions)
            rows.background = decided.background
            parts = [progress(rows), *tallies(rows), setting]
            is_open = decided.undecided[sample.rows]
            inputs, kept = np.vstack(parts).T[is_open].astype(np.float32), sample.rows[is_open]
            examples.append(Examples(inputs, chances[kept], odds[kept], np.ones(len(kept))))
    # An acceptance never lowers the candidates that share a word, and a rejection never lifts them.
    return train(examples, _LEARNING, np.repeat([0.0, 1, -1, 0], [len(part) for part in parts]))


def _preferences(rows: Candidates, random: np.random.Generator) -> Floats:
    """How one team's log-odds differ from the labels': it favours some words over others."""
    liking: dict[str, float] = defaultdict(lambda: random.normal(0, _PREFERENCE))
    keys = ([word, *part_keys(word, rows.language)] for word in rows.vocabulary)
    return rows.total(np.array([sum(liking[k] for k in own) / len(own) ** 0.5 for own in keys]))


def _simulate(
    trial: Trial, trials: list[Trial], odds: Floats, random: np.random.Generator
) -> Iterator[Decisions]:
    """Some states that a team's dictionary could be in."""

    def imported(share: float, source: Trial = trial) -> Decisions:
        is_drawn = random.random(len(source.is_term)) < share
        return source.verdicts(np.flatnonzero(source.is_term & is_drawn))

    def reviewed(most: int) -> Decisions:
        listed = trial.listed(odds, phrases_only=random.random() < 0.6)
        return trial.verdicts(listed[: random.integers(most // 4, most)])

    others = [each for each in trials if each.language == trial.language and each is not trial]
    foreign, general = (
        imported(1, others[random.integers(len(others))]),
        general_dictionary(trial, random),
    )
    yield from ({}, imported(random.uniform(0, 0.2)), imported(random.uniform(0.2, 0.5)))
    yield from (imported(random.uniform(0.4, 0.7)), reviewed(200), reviewed(1000))
    yield reviewed(400) | imported(0.3)
    yield [foreign | reviewed(200), general | reviewed(400), general | imported(0.4)][
        random.integers(3)
    ]


def main(fields: Path) -> None:
    fit(read_samples(fields), read_manuals()).save()
    print(f"Wrote {NUMBERS}.")


if __name__ == "__main__":
    typer.run(main)
