"""Analyses raw sentences with spaCy. The only entry to the modules that import it."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.lookups import Lookups
from spacy.tokenizer import Tokenizer
from spacy.util import registry
from thinc.api import NumpyOps, set_current_ops
from threadpoolctl import ThreadpoolController

from compdb.analysis.encoder import Piece, network_for
from compdb.analysis.lemmas import lemmatiser
from compdb.analysis.pipelines import language_of, pipeline_folder
from compdb.analysis.sentences import Sentence, pack_spans
from compdb.analysis.tags import TAG
from compdb.analysis.tokens import MARK, token_spans
from compdb.errors import UsageError
from compdb.languages import profile

_UNUSED = ["parser", "ner", "senter", "lemmatizer", "tokenizer"]
_HYPHEN = re.compile(r"(?<=[^\W_])([-–])(?=[^\W\d_])")
_NOMINAL = {TAG["NOUN"], TAG["PROPN"]}
_NO_NOUNS = {TAG[name] for name in ("ADJ", "ADV", "INTJ", "SYM")}
_SHORTEST_NOUN = 4  # letters; dictionaries list many shorter words as symbols and abbreviations
_KEPT_IN_COMPOUND = _NOMINAL | {TAG["ADJ"], TAG["NUM"]}


def _blank_tokenizer() -> Callable[[Language], Tokenizer]:
    """The pipeline's own is never used, and its rules take a third of the time to load."""
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register("compdb.blank", func=_blank_tokenizer)


def _sure_nouns(pipeline: Path) -> frozenset[str]:
    """What the pipeline's own dictionary lists as a noun, and as no adjective or adverb."""
    lookups = Lookups().from_disk(pipeline / "lemmatizer" / "lookups")
    listed, rules = (lookups.get_table(name, {}) for name in ("lemma_index", "lemma_rules"))
    adjectives, endings = set(listed.get("adj", ())), rules.get("adj", ())
    nouns = set(listed.get("noun", ())).difference(adjectives, listed.get("adv", ()))
    for inflected, plain in endings:  # "lower" is a noun only by the way
        ending_so = [noun for noun in nouns if noun.endswith(inflected)]
        nouns -= {noun for noun in ending_so if noun.removesuffix(inflected) + plain in adjectives}
    return frozenset(noun for noun in nouns if len(noun) >= _SHORTEST_NOUN and noun.isalpha())


class _Token(NamedTuple):
    lemma: str
    spaced: list[Piece]
    unspaced: list[Piece]
    head: int  # the piece that gives the token its tag


class Tagger:
    def __init__(self, pipeline: str) -> None:
        self._language = language_of(pipeline)
        set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS is twice as fast here
        nlp = spacy.load(
            pipeline_folder(pipeline),
            exclude=_UNUSED,
            config={"nlp": {"tokenizer": {"@tokenizers": "compdb.blank"}}},
        )
        if not (nlp.has_pipe("tagger") or nlp.has_pipe("morphologizer")):
            raise UsageError(f"The pipeline {pipeline} has no tagger. Name one that has.")
        self._network = network_for(nlp)
        self._threads = ThreadpoolController()
        is_listed = profile(self._language).pipeline_lists_nouns
        self._nouns = _sure_nouns(pipeline_folder(pipeline)) if is_listed else frozenset()
        self._token = lru_cache(maxsize=1 << 16)(self._describe)

    def analyse(self, texts: Sequence[str]) -> list[Sentence]:
        if not texts:
            return []
        all_spans = [token_spans(text, self._language) for text in texts]
        all_tokens, all_pieces = [], []
        for text, spans in zip(texts, all_spans, strict=True):
            tokens = [self._token(text[start:end]) for start, end in spans]
            pieces: list[Piece] = []
            for token, (_, end) in zip(tokens, spans, strict=True):
                pieces += token.spaced if text[end : end + 1] == " " else token.unspaced
            all_tokens.append(tokens)
            all_pieces.append(pieces)
        # One thread: the workers already fill the cores.
        with self._threads.limit(limits=1):
            piece_tags = self._network.tag(all_pieces)

        sentences, position, punctuation = [], 0, TAG["PUNCT"]
        for text, spans, tokens in zip(texts, all_spans, all_tokens, strict=True):
            tags = bytearray()
            for lemma, pieces, _, head in tokens:
                tag = piece_tags[position + head]
                if lemma == MARK:
                    tag = punctuation
                elif tag in _NO_NOUNS and lemma in self._nouns:
                    tag = TAG["NOUN"]  # "brake caliper" is no NOUN ADV
                elif head and tag not in _KEPT_IN_COMPOUND:
                    tag = TAG["ADJ"]  # "built-in", "water-cooled"
                elif tag == punctuation:
                    tag = TAG["X"]
                tags.append(tag)
                position += len(pieces)
            lemmas = " ".join([token.lemma for token in tokens])
            sentences.append(Sentence(text, lemmas, bytes(tags), pack_spans(spans)))
        return sentences

    def _describe(self, token: str) -> _Token:
        lemma = lemmatiser(self._language).lemma(token)
        parts, head = [token[:100]], 0
        if (clitics := profile(self._language).clitics) and lemma != MARK:
            clitic = re.fullmatch(clitics, token)
            stem, *rest = filter(None, clitic.groups()) if clitic else [token]
            parts = _HYPHEN.split(stem)
            head = len(parts) - 1
            parts += rest
        glued = [(part, False) for part in parts]
        return _Token(lemma, [*glued[:-1], (parts[-1], True)], glued, head)


@cache
def tagger(pipeline: str) -> Tagger:
    return Tagger(pipeline)
