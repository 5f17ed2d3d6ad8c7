"""Fits a `Chooser` to groups of options, of which some or none are right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.choosing import Chooser, probabilities

_BATCH = 128
_RATE = 0.006


class Group(NamedTuple):
    table: NDArray[Any]  # options by features
    is_right: NDArray[np.bool_]
    fold: int


def fit(
    names: list[str], groups: Sequence[Group], units: int, epochs: int, decay: float
) -> Chooser:
    """Maximises the probability of the right options together, by AdamW."""
    chance = np.random.default_rng(0)
    sample = np.concatenate([group.table for group in groups[:: len(groups) // 2000 + 1]])
    mean = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = sample.std(axis=0, dtype=np.float64).astype(np.float32) + 0.05
    inputs = chance.normal(0, 0.5 / np.sqrt(len(names)), (len(names), units + 1))
    parts = [
        part.astype(np.float32)
        for part in (inputs, np.zeros(units + 1), chance.normal(0, 0.1, units))
    ]
    moments = [[np.zeros_like(part), np.zeros_like(part)] for part in parts]
    steps = epochs * (len(groups) // _BATCH)
    order = np.concatenate([chance.permutation(len(groups)) for _ in range(epochs)])
    for step in range(1, steps + 1):
        batch = [groups[place] for place in order[(step - 1) * _BATCH : step * _BATCH]]
        table = (np.concatenate([group.table for group in batch], dtype=np.float32) - mean) / scale
        rate = _RATE * min(step / 30, 1) * (1 - step / (steps + 1))
        gradients = _gradients(Chooser(names, *parts), table, batch)
        for part, gradient, (first, second) in zip(parts, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            direction = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-6)
            part -= rate * (direction + decay * part)
    weights, biases, outputs = parts
    return Chooser(names, weights / scale[:, None], biases - (mean / scale) @ weights, outputs)


def _gradients(chooser: Chooser, table: NDArray[Any], batch: list[Group]) -> list[NDArray[Any]]:
    groups = np.repeat(np.arange(len(batch)), [len(group.table) for group in batch])
    units = table @ chooser.inputs + chooser.biases
    hidden = np.maximum(units[:, 1:], 0)
    chances = probabilities(units[:, 0] + hidden @ chooser.outputs, groups)
    right = (chances + 1e-30) * np.concatenate([group.is_right for group in batch])
    wanted = right / np.maximum(np.bincount(groups, right), 1e-300)[groups]
    error = ((chances - wanted) / len(batch)).astype(np.float32)
    back = np.column_stack([error, np.outer(error, chooser.outputs) * (hidden > 0)])
    return [table.T @ back, back.sum(axis=0), error @ hidden]
