"""Runs a spaCy pipeline's tagging network over pieces of text, doing each part only once.

A piece's embedding, and the rules that turn its label into a Universal tag, do not depend on its
neighbours. So both are computed for each distinct piece, and only the encoder sees every token.
"""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc

from compdb.analysis.tags import TAG

Piece = tuple[str, bool]  # the text, and whether a space follows
Floats = NDArray[np.float32]

_ROWS_IN_CACHE = 512  # of the processor: larger steps are slower
_MAX_REMEMBERED = 60_000


class Network(Protocol):
    def tag(self, sentences: Sequence[list[Piece]]) -> list[int]:
        """The Universal tag of each piece, all sentences end to end."""


def network_for(nlp: Language) -> Network:
    """The quick network for spaCy's own convolutional pipelines, else the pipeline as it is."""
    model = nlp.config["components"].get("tok2vec", {}).get("model", {})
    encoder = model.get("encode", {})
    is_standard = (
        model.get("embed", {}).get("@architectures") == "spacy.MultiHashEmbed.v2"
        and encoder.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encoder.get("window_size") == 1
        and _head(nlp).model.has_ref("softmax")
        and _head(nlp).model.layers[0].name == "tok2vec-listener"
    )
    return ConvolutionalNetwork(nlp) if is_standard else WholePipeline(nlp)


def _head(nlp: Language) -> Any:
    return nlp.get_pipe("morphologizer" if nlp.has_pipe("morphologizer") else "tagger")


def _doc(nlp: Language, pieces: Sequence[Piece]) -> Doc:
    return Doc(nlp.vocab, [text for text, _ in pieces], [space for _, space in pieces])


def _universal(doc: Doc) -> list[int]:
    return [TAG.get(token.pos_, TAG["X"]) for token in doc]


def _words_in_rules(nlp: Language) -> set[str] | None:
    """The words that the tag rules name; None if a rule tests words in some other way."""
    ruler: Any = nlp.get_pipe("attribute_ruler") if nlp.has_pipe("attribute_ruler") else None
    words: set[str] = set()
    rules = ruler.patterns if ruler else []
    for rule in (rule for rule in rules if rule["attrs"].keys() & {"POS", "TAG"}):
        for test in (token for pattern in rule["patterns"] for token in pattern):
            named = test.get("LOWER", {"IN": []})
            named = {"IN": [named]} if isinstance(named, str) else named
            if named.keys() != {"IN"} or test.keys() - {"LOWER", "TAG", "POS", "DEP", "IS_SPACE"}:
                return None
            words.update(named["IN"])
    return words


class WholePipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def tag(self, sentences: Sequence[list[Piece]]) -> list[int]:
        docs = self._nlp.pipe(_doc(self._nlp, pieces) for pieces in sentences)
        return [tag for doc in docs for tag in _universal(doc)]


class _Layer:
    """One residual step of the encoder: a window of three, maxout, layer normalisation."""

    def __init__(self, residual: Any) -> None:
        nodes = {node.name: node for node in residual.walk()}
        weights, bias = (nodes["maxout"].get_param(name) for name in "Wb")
        self.width, self.pieces, _ = weights.shape
        # Piece by piece, so that the maximum runs over contiguous columns.
        self.weights = np.ascontiguousarray(weights.transpose(2, 1, 0).reshape(3 * self.width, -1))
        self.bias = bias.T.ravel()
        self.gain, self.shift = (nodes["layernorm"].get_param(name) for name in "Gb")

    def __call__(self, rows: Floats) -> Floats:
        """The next state of all rows but the first and the last."""
        window = np.concatenate([rows[:-2], rows[1:-1], rows[2:]], axis=1)
        linear = window @ self.weights
        linear += self.bias
        best = linear[:, : self.width].copy()
        for piece in range(1, self.pieces):
            np.maximum(best, linear[:, piece * self.width : (piece + 1) * self.width], out=best)
        best -= np.einsum("ij->i", best)[:, None] / self.width
        best /= np.sqrt(np.einsum("ij,ij->i", best, best) / self.width + 1e-8)[:, None]
        best *= self.gain
        best += self.shift
        best += rows[1:-1]
        return best


class ConvolutionalNetwork:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._head = _head(nlp)
        tok2vec = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        self._embed = tok2vec.get_ref("embed")
        self._layers = [_Layer(step) for step in tok2vec.get_ref("encode").layers[0].layers]
        self._output = self._head.model.get_ref("softmax")
        self._ruled = _words_in_rules(nlp)
        self._vectors: dict[Piece, Floats] = {}
        self._tags: dict[tuple[str, int], int] = {}

    def tag(self, sentences: Sequence[list[Piece]]) -> list[int]:
        if len(self._vectors) > _MAX_REMEMBERED:
            self._vectors.clear()
            self._tags.clear()
        pieces = [piece for sentence in sentences for piece in sentence]
        # The zone frees the vocabulary's new entries, which would otherwise grow with the corpus.
        with self._nlp.vocab.memory_zone():
            labels = self._labels(pieces, [len(sentence) for sentence in sentences])
            stand_ins = {piece: self._stand_in(piece[0]) for piece in set(pieces)}
            labelled = list(zip(map(stand_ins.__getitem__, pieces), labels, strict=True))
            self._learn_tags([pair for pair in dict.fromkeys(labelled) if pair not in self._tags])
        return [self._tags[pair] for pair in labelled]

    def _stand_in(self, text: str) -> str:
        """To the tag rules, all the words that they do not name are alike."""
        return text if self._ruled is None or text.lower() in self._ruled else "unnamed"

    def _labels(self, pieces: list[Piece], lengths: list[int]) -> list[int]:
        numbers: dict[Piece, int] = {}
        kinds = [numbers.setdefault(piece, len(numbers) + 1) for piece in pieces]
        unseen = [piece for piece in numbers if piece not in self._vectors]
        for first in range(0, len(unseen), 2000):
            some = unseen[first : first + 2000]
            embedded = self._embed.predict([_doc(self._nlp, some)])[0]
            self._vectors.update(zip(some, embedded, strict=True))
        blank = np.zeros(self._layers[0].width, np.float32)
        table = np.array([blank, *(self._vectors[piece] for piece in numbers)])

        # As in spaCy, a blank row for each layer keeps one sentence from seeing the next.
        depth = len(self._layers)
        places = np.arange(len(pieces)) + depth * np.repeat(np.arange(len(lengths)), lengths)
        rows = np.zeros(places[-1] + 1 + 2 * depth, np.int64)
        rows[places + depth] = kinds
        weights, bias = self._output.get_param("W").T, self._output.get_param("b")
        labels = []
        for first in range(0, len(rows) - 2 * depth, _ROWS_IN_CACHE):
            state = table[rows[first : first + _ROWS_IN_CACHE + 2 * depth]]
            for layer in self._layers:
                state = layer(state)
            labels.append((state @ weights + bias).argmax(axis=1))
        return np.concatenate(labels)[places].tolist()

    def _learn_tags(self, labelled: list[tuple[str, int]]) -> None:
        if not labelled:
            return
        doc = _doc(self._nlp, [(text, True) for text, _ in labelled])
        self._head.set_annotations([doc], [np.array([label for _, label in labelled])])
        if self._nlp.has_pipe("attribute_ruler"):
            self._nlp.get_pipe("attribute_ruler")(doc)
        self._tags.update(zip(labelled, _universal(doc), strict=True))
