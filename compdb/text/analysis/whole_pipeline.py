"""Tags with spaCy itself, for a pipeline whose network cannot be compiled."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import NumpyOps, set_current_ops

from compdb.text.analysis.embedding import Piece
from compdb.text.analysis.network import Flags, Ints
from compdb.text.analysis.tags import TAG

_UNUSED = ["parser", "ner", "senter", "lemmatizer", "tokenizer"]


def _blank_tokenizer() -> Callable[[Language], Tokenizer]:
    """The pipeline's own is never used, is slow to load, and may need other packages."""
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register("compdb.blank", func=_blank_tokenizer)


def load(folder: Path) -> Language:
    set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS is twice as fast here
    config = {"nlp": {"tokenizer": {"@tokenizers": "compdb.blank"}}}
    return spacy.load(folder, exclude=_UNUSED, config=config)


def doc_of(nlp: Language, pieces: Sequence[Piece]) -> Doc:
    return Doc(nlp.vocab, [text for text, _ in pieces], [space for _, space in pieces])


def universal_tags(doc: Doc) -> list[int]:
    return [TAG.get(token.pos_, TAG["X"]) for token in doc]


class WholePipeline:
    """A `Network` that runs the spaCy pipeline itself."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def tag(self, pieces: Sequence[Piece], numbers: Ints, lengths: Ints, wanted: Flags) -> Ints:
        text = [pieces[number] for number in numbers.tolist()]
        bounds = pairwise([0, *np.cumsum(lengths).tolist()])
        # The zone frees the vocabulary's new entries, which would otherwise grow with the corpus.
        with self._nlp.vocab.memory_zone():
            docs = self._nlp.pipe(doc_of(self._nlp, text[start:end]) for start, end in bounds)
            return np.array([tag for doc in docs for tag in universal_tags(doc)], np.int64)[wanted]

    def forget(self) -> None:
        pass
