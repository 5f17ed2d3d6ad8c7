"""A small network that chooses one of several options, or none.

Each option gets a score from its named features, through one hidden layer. A softmax over the
options and "none", whose score is zero, gives probabilities.
"""

import json
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Floats, Ints

WEIGHTS = Path(__file__).with_name("weights.json")


class Chooser(NamedTuple):
    """The weights of one network."""

    names: list[str]
    inputs: Floats  # for each name: its weight in the score itself, then in each hidden unit
    biases: Floats
    outputs: Floats  # for each hidden unit

    def scores(self, features: Mapping[str, NDArray[Any]]) -> Floats:
        """Summed in double precision, so that an option's score does not depend on the others."""
        table = np.array([features[name] for name in self.names], np.float64)
        units = self.inputs.T @ table + self.biases[:, None]
        return (units[0] + self.outputs @ np.maximum(units[1:], 0)).astype(np.float32)

    def as_json(self) -> dict[str, Any]:
        def rounded(values: Floats) -> list[float]:
            return [float(f"{value:.4g}") for value in values]

        return {
            "inputs": dict(zip(self.names, map(rounded, self.inputs), strict=True)),
            "biases": rounded(self.biases),
            "outputs": rounded(self.outputs),
        }


class Weights(NamedTuple):
    """The two networks of the method."""

    spans: Chooser  # among the spans of one pair
    translations: Chooser  # among what all of a phrase's pairs offer
    version: str = ""


def probabilities(scores: Floats, groups: Ints) -> NDArray[np.float64]:
    """Within a group they add up to one, less the probability of none."""
    odds = np.exp(np.minimum(scores.astype(np.float64), 200))
    return odds / (1 + np.bincount(groups, odds))[groups]


@cache
def built_in_weights() -> Weights:
    content = WEIGHTS.read_bytes()
    spans, translations = (
        Chooser(
            list(part["inputs"]),
            *(
                np.array(values, np.float32)
                for values in (list(part["inputs"].values()), part["biases"], part["outputs"])
            ),
        )
        for part in map(json.loads(content).get, ("spans", "translations"))
    )
    return Weights(spans, translations, sha256(content).hexdigest()[:12])
