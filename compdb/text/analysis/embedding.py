"""A piece of text to the vector that spaCy's `MultiHashEmbed` gives it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.text.analysis.hashing import Hashes, four_hashes, hash_strings

Piece = tuple[str, bool]  # the text, and whether a space follows
Floats = NDArray[np.float32]
Arrays = Mapping[str, NDArray[Any]]

_LONG_RUN = re.compile(r"(.)\1{4,}", re.DOTALL)
_LONGEST_SHAPED = 99


class Maxout:
    """The greatest of a few linear maps, and then layer normalisation."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._weights, self._bias, self._gain, self._shift = (
            arrays[f"{name}.{part}"] for part in ("weights", "bias", "gain", "shift")
        )
        self.width = len(self._gain)

    def __call__(self, rows: Floats) -> Floats:
        linear = rows @ self._weights
        linear += self._bias
        best = linear.max(axis=0)
        best -= np.einsum("ij->i", best)[:, None] / self.width
        best /= np.sqrt(np.einsum("ij,ij->i", best, best) / self.width + 1e-8)[:, None]
        best *= self._gain
        best += self._shift
        return best


class Embedding:
    """Turns pieces of text into the vectors that the network starts from."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._features = list(
            zip(arrays["features"].tolist(), arrays["seeds"].tolist(), strict=True)
        )
        self._maxout = Maxout(arrays, "embedding")
        self.width = self._maxout.width

    def __call__(self, pieces: Sequence[Piece]) -> Floats:
        texts = [text for text, _ in pieces]
        lookups = []
        for feature, seed in self._features:
            table = self._arrays[f"table.{feature}"]
            keys, places = np.unique(self._keys(feature, texts, pieces), return_inverse=True)
            rows = (four_hashes(keys, seed) % len(table)).T
            lookups.append((sum(table.take(row, axis=0) for row in rows), places))
        if "vectors" in self._arrays:
            found = self._looked_up("vectors", self._ids(texts), np.uint64(0))
            lookups.append((self._arrays["vectors"], found.astype(np.int64)))
        return self._maxout(np.hstack([np.take(rows, places, axis=0) for rows, places in lookups]))

    def _keys(self, feature: str, texts: list[str], pieces: Sequence[Piece]) -> Hashes:
        match feature:
            case "NORM":
                lower = self._ids(list(map(str.lower, texts)))
                return self._looked_up("norms", self._ids(texts), lower)
            case "PREFIX":
                return self._ids([text[0] for text in texts])
            case "SUFFIX":
                return self._ids([text[-3:] for text in texts])
            case "SHAPE":
                return self._ids([_shape(text.translate(_CLASSES)) for text in texts])
            case "SPACY":
                return np.array([is_spaced for _, is_spaced in pieces], np.uint64)
            case "IS_SPACE":
                return np.array(list(map(str.isspace, texts)), np.uint64)
        raise LookupError(feature)

    def _ids(self, strings: list[str]) -> Hashes:
        """A string is known by its hash, unless it is one of spaCy's symbols, such as "X"."""
        hashes = hash_strings(strings)
        return self._looked_up("symbols", hashes, hashes)

    def _looked_up(self, name: str, wanted: Hashes, otherwise: Hashes | np.uint64) -> Hashes:
        keys, values = self._arrays[f"{name}.keys"], self._arrays[f"{name}.values"]
        places = np.searchsorted(keys, wanted) % len(keys)
        return np.where(keys[places] == wanted, values[places], otherwise)


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalpha():
            return self.setdefault(code, "X" if character.isupper() else "x")
        return self.setdefault(code, "d" if character.isdigit() else character)


_CLASSES = _Classes()


@lru_cache(maxsize=1 << 12)
def _shape(classes: str) -> str:
    return "LONG" if len(classes) > _LONGEST_SHAPED else _LONG_RUN.sub(r"\1\1\1\1", classes)
