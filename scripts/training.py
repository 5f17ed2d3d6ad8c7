"""Trains the ranking's networks: Adam on the logistic loss, with noise on the inputs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking.perceptron import UNIT, Network

Singles = NDArray[np.float32]

_BATCH = 256
_LEAST_SPREAD = 0.2  # so that a rare flag is not blown up
_LEAST_WEIGHT = 0.01  # of an input with a sign, so that each decision counts for something
_NOISE_ROWS = 8192


class Examples(NamedTuple):
    """What a network is trained on."""

    inputs: Singles  # a row for each
    labels: Floats  # from 0 to 1
    offsets: Floats  # log-odds that the network adds to
    weights: Floats


@dataclass(frozen=True)
class Recipe:
    """A network's size, and how it is trained."""

    members: int  # networks trained apart and averaged
    units: int
    epochs: int
    noise: float  # in standard deviations; it keeps the network from leaning on a domain's quirks
    decay: float
    rate: float = 3e-3


def sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds))


def logit(probability: Floats) -> Floats:
    return np.log(probability / (1 - probability))


def train(parts: list[Examples], recipe: Recipe, signs: Floats | None = None) -> Network:
    """`signs` has 1 for an input that may only raise the result, -1 for the opposite, else 0."""
    inputs, labels, offsets, weights = map(np.concatenate, zip(*parts, strict=True))
    centre, spread = inputs.mean(axis=0, dtype=float), inputs.std(axis=0, dtype=float)
    scale = (spread > 1e-6) / np.maximum(spread, _LEAST_SPREAD)
    inputs -= centre
    inputs *= scale
    examples = Examples(inputs, labels, offsets, weights / weights.mean())
    members = [_member(examples, recipe, signs, seed) for seed in range(recipe.members)]
    # The mean of the members is one wider network: their linear units merge.
    hidden, bias, output = zip(*members, strict=True)
    merged = (
        np.vstack([np.mean([rows[0] for rows in hidden], axis=0), *(rows[1:] for rows in hidden)]),
        np.hstack([np.mean([row[0] for row in bias]), *(row[1:] for row in bias)]),
        np.hstack([1, *(row[1:] / recipe.members for row in output)]),
    )
    return Network(centre, scale * UNIT, *(np.rint(part.astype(float) * UNIT) for part in merged))


def _member(examples: Examples, recipe: Recipe, signs: Floats | None, seed: int) -> list[Singles]:
    random = np.random.default_rng(seed)
    inputs, labels, offsets, weights = (part.astype(np.float32, copy=False) for part in examples)
    size, width = inputs.shape
    hidden = random.standard_normal((recipe.units + 1, width), np.float32) / (4 * width) ** 0.5
    output = random.standard_normal(recipe.units + 1, np.float32) / 10
    bias = np.zeros_like(output)
    hidden[0], output[0] = 0, 1
    bias[0] = np.log(np.average(labels, weights=weights) / np.average(np.exp(offsets.clip(max=0))))
    directions = np.sign(output)
    noise = random.standard_normal((_NOISE_ROWS + _BATCH, width), np.float32) * recipe.noise

    parameters: list[NDArray[Any]] = [hidden, bias, output]
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parameters]
    order = np.concatenate([random.permutation(size) for _ in range(recipe.epochs)])
    batches = order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH)
    for step, rows in enumerate(batches):
        noisy = inputs[rows] + noise[random.integers(_NOISE_ROWS) :][:_BATCH]
        state = noisy @ hidden.T + bias
        active = state > 0
        active[:, 0] = True
        state *= active
        predicted = 1 / (1 + np.exp(-(state @ output + offsets[rows])))
        error = (predicted - labels[rows]) * weights[rows] / _BATCH
        back = error[:, None] * output * active
        gradients = [
            back.T @ noisy + recipe.decay * hidden,
            back.sum(axis=0),
            error @ state + recipe.decay * output,
        ]
        rate = recipe.rate * (1 - step / len(batches)) * min(step / 50, 1)
        for part, gradient, (mean, square) in zip(parameters, gradients, moments, strict=True):
            mean += (gradient - mean) / 10
            square += (gradient**2 - square) / 100
            part -= rate * mean / (np.sqrt(square) + 1e-8)
        output[0] = 1
        if signs is not None:
            output[output * directions < 0] = 0
            hidden[hidden * np.outer(directions, signs) < 0] = 0
            hidden[0] += signs * (_LEAST_WEIGHT - abs(hidden[0])).clip(0)
    return parameters
