"""A small neural network in fixed point.

Every sum is one of integers that float64 holds exactly, so a row's result is the same to the last
bit whatever the batch, the order of the additions and the BLAS.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from compdb.model.evidence import Floats

UNIT = 1024  # inputs and weights are whole multiples of its inverse


@dataclass(frozen=True)
class Network:
    """One rectified layer beside a linear one. Inputs have a column for each candidate."""

    centre: Floats
    scale: Floats
    hidden: Floats  # a row for each unit; the first is the linear one
    bias: Floats
    output: Floats

    @classmethod
    def stored(cls, arrays: Mapping[str, Floats], prefix: str) -> "Network":
        return cls(*(arrays[f"{prefix} {name}"].astype(np.float64) for name in cls.__annotations__))

    def __call__(self, inputs: Floats) -> Floats:
        state = self.hidden @ np.rint((inputs - self.centre[:, None]) * self.scale[:, None])
        state += UNIT * self.bias[:, None]
        np.maximum(state[1:], 0, out=state[1:])
        return self.output @ state / UNIT**3
