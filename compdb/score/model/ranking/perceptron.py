"""Small neural networks in fixed point.

Every sum is one of integers that float64 holds exactly, so a row's result is the same to the last
bit whatever the batch, the order of the additions and the BLAS.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from compdb.score.model.evidence import Floats

UNIT = 2048  # inputs and weights are whole multiples of its inverse
_ROWS_IN_CACHE = 512  # of the processor


class Network(NamedTuple):
    """One layer of rectified units beside a linear one. Inputs have a column for each candidate."""

    centre: Floats
    scale: Floats
    hidden: Floats  # a row for each unit; the first is the linear one
    bias: Floats
    output: Floats

    def __call__(self, inputs: Floats) -> Floats:
        result = np.empty(inputs.shape[1])
        for first in range(0, len(result), _ROWS_IN_CACHE):
            some = slice(first, first + _ROWS_IN_CACHE)
            scaled = inputs[:, some] - self.centre[:, None]
            scaled *= self.scale[:, None]
            state = self.hidden @ np.rint(scaled, out=scaled)
            state += UNIT * self.bias[:, None]
            np.maximum(state[1:], 0, out=state[1:])
            result[some] = self.output @ state
        return result / UNIT**3

    def attribute(self, inputs: Floats, groups: Sequence[str]) -> tuple[Floats, dict[str, Floats]]:
        """The result for average inputs, and each group's Shapley share of the difference."""
        labels = list(dict.fromkeys(groups))
        size, group = len(labels), [labels.index(label) for label in groups]
        coalitions = np.arange(1 << size)[:, None] >> np.arange(size) & 1
        centre = self.centre[:, None]
        results = np.array(
            [self(np.where(each[group, None], inputs, centre)) for each in coalitions]
        )
        chances = np.array([1 / (size * comb(size - 1, others)) for others in range(size)])
        weights = chances[coalitions.sum(axis=1, keepdims=True) - coalitions] * (2 * coalitions - 1)
        return results[0], dict(zip(labels, weights.T @ results, strict=True))
