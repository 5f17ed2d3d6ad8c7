"""The fitted numbers of the ranking, and the file that ships them."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.ranking.perceptron import Network
from compdb.score.model.ranking.word_table import WordTable

NUMBERS = Path(__file__).with_name("numbers.npz")
NETWORKS = ("labelled", "neutral", "learning")


@dataclass(frozen=True)
class Numbers:
    """The ranking's networks and word tables."""

    networks: dict[str, Network]  # see NETWORKS
    tables: dict[str, WordTable]  # by language
    features: dict[str, float]  # what they were fitted to; see `scripts.probe`

    @classmethod
    def load(cls, path: Path = NUMBERS) -> "Numbers":
        with np.load(path) as stored:
            networks = {
                name: Network(*(stored[f"{name} {part}"].astype(float) for part in Network._fields))
                for name in NETWORKS
            }
            tables = {
                language: WordTable(*(stored[f"{language} {part}"] for part in WordTable._fields))
                for language in stored["languages"].tolist()
            }
            features = zip(stored["features"].tolist(), stored["readings"].tolist(), strict=True)
            return cls(networks, tables, dict(features))

    def save(self, path: Path = NUMBERS) -> None:
        np.savez(path, allow_pickle=False, **self._arrays())

    def digest(self) -> str:
        return sha256(b"".join(array.tobytes() for array in self._arrays().values())).hexdigest()

    def _arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {
            f"{name} {part}": array.astype(np.float32)
            for name, network in sorted(self.networks.items())
            for part, array in network._asdict().items()
        }
        for language, table in self.tables.items():
            arrays |= {f"{language} {part}": array for part, array in table._asdict().items()}
        return arrays | {
            "languages": np.array(list(self.tables)),
            "features": np.array(list(self.features)),
            "readings": np.array(list(self.features.values())),
        }
