"""Fits the weights with which an engine's opinion is blended in, for `scoring._BLEND`.

    python -m scripts.fit_blend FIELDS

A field's scores stand for the engine's. The truth is the list of all terms in a manual's passages,
which was made apart from them and with the sentences in view.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import typer

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking import Ranker
from compdb.score.second_opinion import LEAST_PROBABILITY
from scripts.manuals.passages import Manual, read_manuals
from scripts.manuals.quality import held_out_rankers
from scripts.manuals.samples import read_samples
from scripts.manuals.scoring import by_entry, labels_file, read_labels
from scripts.training import logit, sigmoid

_NEWTON_STEPS = 20


def examples(manual: Manual, ranker: Ranker) -> Floats:
    """A row for each candidate that could be asked about: its log-odds, its score, 1, the truth."""
    trial, is_name = manual.job, manual.is_name
    probability, _ = trial.scores(ranker)
    labels = by_entry(trial, read_labels(labels_file(manual.field)))
    odds = logit(probability)
    return np.array([
        [odds[row], label.score, 1, trial.is_term[row]]
        for row, label in labels.items()
        if probability[row] >= LEAST_PROBABILITY and not is_name[row]
    ]).reshape(-1, 4)  # fmt: skip


def logistic_weights(inputs: Floats, truth: Floats) -> Floats:
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(inputs @ weights)
        curvature = inputs.T * (chances * (1 - chances)) @ inputs
        weights += np.linalg.solve(curvature, (truth - chances) @ inputs)
    return weights


def blend(parts: Iterable[Floats]) -> Floats:
    """The passages' lists have another share of terms than the ranking expects. That difference
    is taken out again, so that being asked about does not by itself move a candidate."""
    table = np.vstack(list(parts))
    inputs, truth = table[:, :3], table[:, 3]
    weights = logistic_weights(inputs, truth)
    shifts = np.linspace(-3, 3, 601)
    means = sigmoid(inputs @ weights + shifts[:, None]).mean(axis=1)
    weights[2] += shifts[abs(means - sigmoid(inputs[:, 0]).mean()).argmin()]
    return weights


def main(fields: Path) -> None:
    manuals = read_manuals()
    # Fitted on no passages, or the ranking would know their labeller's habits, and the scores not.
    rankers = held_out_rankers(read_samples(fields), manuals=[])
    print(blend(examples(each, rankers[str(each.field)]) for each in manuals).round(2))


if __name__ == "__main__":
    typer.run(main)
