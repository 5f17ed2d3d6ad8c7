"""Runs the tagging network of a spaCy pipeline in numpy, doing each part only once.

A piece's embedding does not depend on its neighbours, and a layer's result depends only on a window
of three. So each is computed once for all the places where it recurs, and only where it is needed.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.compiled import Parts
from compdb.text.analysis.embedding import Arrays, Embedding, Floats, Maxout, Piece

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_ROWS_IN_CACHE = 256  # of the processor: larger steps are slower
_EMBEDDED_AT_ONCE = 2048


class Network(Protocol):
    """A part-of-speech model, whether compiled or run by spaCy."""

    def tag(self, pieces: Sequence[Piece], numbers: Ints, lengths: Ints, wanted: Flags) -> Ints:
        """The Universal tags at the `wanted` places of some sentences, which lie end to end.

        `numbers` are places in `pieces`. That list may grow from call to call, but not change.
        """

    def forget(self) -> None:
        """Begin with another list of pieces."""


def arrays_in(parts: Parts) -> Arrays:
    return {name[:-4]: np.load(BytesIO(parts[name])) for name in parts if name.endswith(".npy")}


class ConvolutionalNetwork:
    """A compiled `Network`, from the arrays that `compdb.text.analysis.compiling` makes."""

    def __init__(self, arrays: Arrays) -> None:
        self._embed = Embedding(arrays)
        self._layers = [Maxout(arrays, f"layer{n}") for n in range(int(arrays["depth"]))]
        self._weights, self._bias = arrays["output.weights"], arrays["output.bias"]
        # A row for each word that the tag rules name, after one for all others.
        self._tags = arrays["tags"]
        self._ruled = {word: row for row, word in enumerate(arrays["ruled"].tolist(), 1)}
        self.forget()

    def forget(self) -> None:
        self._vectors: Floats = np.zeros((0, self._embed.width), np.float32)
        self._rules: Ints = np.zeros(0, np.int64)

    def tag(self, pieces: Sequence[Piece], numbers: Ints, lengths: Ints, wanted: Flags) -> Ints:
        self._learn(pieces[len(self._rules) :])
        # As in spaCy, a blank row for each layer keeps one sentence from seeing the next.
        depth = len(self._layers)
        places = np.arange(len(numbers)) + depth * np.repeat(np.arange(len(lengths)) + 1, lengths)
        used, kinds = np.unique(numbers, return_inverse=True)
        states = np.vstack([np.zeros_like(self._weights[:, 0]), self._vectors[used]])
        rows = np.zeros(len(numbers) + depth * (len(lengths) + 1), np.int64)  # of `states`
        rows[places] = kinds + 1

        needed = [np.zeros(len(rows), bool)]
        needed[0][places[wanted]] = True
        for _ in range(depth - 1):
            needed.append(needed[-1] | np.roll(needed[-1], 1) | np.roll(needed[-1], -1))
        for layer, flags in zip(self._layers, reversed(needed), strict=True):
            at = np.flatnonzero(flags)
            windows, rows[at] = _distinct_windows(rows, at, len(states))
            states = _encoded(layer, states, windows)
        return self._tags[self._rules[numbers[wanted]], self._labels(states)[rows[places[wanted]]]]

    def _learn(self, pieces: Sequence[Piece]) -> None:
        known, size = len(self._rules), len(self._rules) + len(pieces)
        if size > len(self._vectors):  # memory that is not written to costs nothing
            vectors = np.empty((4 * size, self._embed.width), np.float32)
            vectors[:known] = self._vectors[:known]
            self._vectors = vectors
        for first in range(0, len(pieces), _EMBEDDED_AT_ONCE):
            some = pieces[first : first + _EMBEDDED_AT_ONCE]
            self._vectors[known + first :][: len(some)] = self._embed(some)
        rules = [self._ruled.get(text.lower(), 0) for text, _ in pieces]
        self._rules = np.append(self._rules, np.array(rules, np.int64))

    def _labels(self, states: Floats) -> Ints:
        labels = np.empty(len(states), np.int64)
        for first in range(0, len(states), _ROWS_IN_CACHE):
            step = slice(first, first + _ROWS_IN_CACHE)
            labels[step] = (states[step] @ self._weights + self._bias).argmax(axis=1)
        return labels


def _distinct_windows(rows: Ints, at: Ints, size: int) -> tuple[Ints, Ints]:
    """The windows around these places in the order of the text, and which one each place has."""
    windows = rows[at[:, None] + np.arange(-1, 2)]
    keys = np.ravel_multi_index(tuple(windows.T), (size, size, size))
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    is_first = np.zeros(len(at), bool)
    is_first[firsts] = True
    return windows[is_first], (np.cumsum(is_first) - 1)[firsts[kinds]]


def _encoded(layer: Maxout, states: Floats, windows: Ints) -> Floats:
    encoded = np.empty((len(windows), layer.width), np.float32)
    for first in range(0, len(windows), _ROWS_IN_CACHE):
        step = slice(first, first + _ROWS_IN_CACHE)
        window = states.take(windows[step], axis=0)
        np.add(layer(window.reshape(len(window), -1)), window[:, 1], out=encoded[step])
    return encoded
