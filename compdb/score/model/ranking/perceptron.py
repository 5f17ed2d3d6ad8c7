"""Small neural networks in fixed point, and the file that ships them.

Every sum is one of integers that float64 holds exactly, so a row's result is the same to the last
bit whatever the batch, the order of the additions and the BLAS.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from pathlib import Path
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
        teams = np.arange(1 << size)[:, None] >> np.arange(size) & 1
        centre = self.centre[:, None]
        results = np.array([self(np.where(team[group, None], inputs, centre)) for team in teams])
        chances = np.array([1 / (size * comb(size - 1, others)) for others in range(size)])
        weights = chances[teams.sum(axis=1, keepdims=True) - teams] * (2 * teams - 1)
        return results[0], dict(zip(labels, weights.T @ results, strict=True))


@dataclass(frozen=True)
class Numbers:
    """All that is fitted."""

    networks: dict[str, Network]
    cuts: dict[str, float]  # from which probability each ranking network proposes
    features: dict[str, float]  # what they were fitted to; see `compdb.score.model.ranking.probe`

    @classmethod
    def load(cls, path: Path) -> "Numbers":
        with np.load(path) as stored:
            names = [key.removesuffix(" bias") for key in stored if key.endswith(" bias")]
            networks = {
                name: Network(*(stored[f"{name} {part}"].astype(float) for part in Network._fields))
                for name in names
            }
            features = zip(stored["features"].tolist(), stored["readings"].tolist(), strict=True)
            cuts = {name: float(stored[f"{name} cut"]) for name in names if f"{name} cut" in stored}
            return cls(networks, cuts, dict(features))

    def save(self, path: Path) -> None:
        arrays = {
            f"{name} {part}": array.astype(np.float32)
            for name, network in self.networks.items()
            for part, array in network._asdict().items()
        }
        arrays |= {f"{name} cut": np.array(cut) for name, cut in self.cuts.items()}
        arrays |= {
            "features": np.array(list(self.features)),
            "readings": np.array(list(self.features.values())),
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)
