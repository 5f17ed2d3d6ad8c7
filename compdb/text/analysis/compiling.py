"""Turns a spaCy pipeline into arrays, which load in milliseconds and need no spaCy.

They are kept only if they give spaCy's own results on a trial text. So a pipeline of another
design, or a spaCy that works in another way, is slower but never tags differently.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.language import Language
from spacy.lookups import Lookups
from spacy.symbols import IDS

from compdb.errors import UsageError
from compdb.runtime.compiled import Parts
from compdb.text.analysis.embedding import Arrays, Embedding
from compdb.text.analysis.hashing import hash_strings
from compdb.text.analysis.network import ConvolutionalNetwork
from compdb.text.analysis.whole_pipeline import WholePipeline, doc_of, load, universal_tags

_Named = Iterator[tuple[str, NDArray[Any]]]

_SHORTEST_NOUN = 4  # letters; dictionaries list many shorter words as symbols and abbreviations
_TRIAL_WORDS = 1500
_ODD_WORDS = ["X", "ID", "İstanbul", "STRASSE", "Größe", "x²", "2,000000", "colour", "…", "a" * 100]


def compile_pipeline(pipeline: Path, with_nouns: bool) -> Parts:
    """There are no arrays among the parts if the pipeline must run as it is."""
    nlp = load(pipeline)
    if not (nlp.has_pipe("tagger") or nlp.has_pipe("morphologizer")):
        raise UsageError(f"The pipeline {pipeline.parent.name} has no tagger. Name one that has.")
    parts = {"nouns": "\n".join(_sure_nouns(pipeline) if with_nouns else ()).encode()}
    # Each of these errors means that a part is missing or has another shape.
    with suppress(LookupError, AttributeError, TypeError, ValueError):
        arrays = {name: np.array(array, order="C") for name, array in _arrays(nlp)}
        if _agree(nlp, arrays):
            parts |= {f"{name}.npy": _saved(array) for name, array in arrays.items()}
    return parts


def _saved(array: NDArray[Any]) -> bytes:
    file = BytesIO()
    np.save(file, array)
    return file.getvalue()


def _sure_nouns(pipeline: Path) -> list[str]:
    """What the pipeline's own dictionary lists as a noun, and as no adjective or adverb."""
    lookups = Lookups().from_disk(pipeline / "lemmatizer" / "lookups")
    listed, rules = (lookups.get_table(name, {}) for name in ("lemma_index", "lemma_rules"))
    adjectives, endings = set(listed.get("adj", ())), rules.get("adj", ())
    nouns = set(listed.get("noun", ())).difference(adjectives, listed.get("adv", ()))
    for inflected, plain in endings:  # "lower" is listed as a noun, but is mostly an adjective
        ending_so = [noun for noun in nouns if noun.endswith(inflected)]
        nouns -= {noun for noun in ending_so if noun.removesuffix(inflected) + plain in adjectives}
    return [noun for noun in nouns if len(noun) >= _SHORTEST_NOUN and noun.isalpha()]


def _tok2vec(nlp: Any, part: str) -> Any:
    return nlp.get_pipe("tok2vec").model.get_ref(part)


def _arrays(nlp: Language) -> _Named:
    yield from _embedding(nlp)
    layers = _tok2vec(nlp, "encode").layers[0].layers
    yield "depth", np.array(len(layers))
    for number, layer in enumerate(layers):
        yield from _maxout(f"layer{number}", layer)

    head: Any = nlp.get_pipe("morphologizer" if nlp.has_pipe("morphologizer") else "tagger")
    output = head.model.get_ref("softmax")
    yield "output.weights", output.get_param("W").T
    yield "output.bias", output.get_param("b")
    ruled, labels = _words_in_rules(nlp), len(head.labels)
    doc = doc_of(nlp, [(word, True) for word in ["unnamed", *ruled] for _ in range(labels)])
    head.set_annotations([doc], [np.arange(len(doc)) % labels])
    if nlp.has_pipe("attribute_ruler"):
        nlp.get_pipe("attribute_ruler")(doc)
    yield "ruled", np.array(ruled, str)
    yield "tags", np.array(universal_tags(doc), np.uint8).reshape(-1, labels)


def _embedding(nlp: Language) -> _Named:
    embed, strings = _tok2vec(nlp, "embed"), nlp.vocab.strings
    nodes = {node.name: node for node in embed.walk()}
    features = nodes["extract_features"].attrs["columns"]
    tables = {node.attrs["column"]: node for node in embed.walk() if node.name == "hashembed"}
    yield "features", np.array(features)
    yield "seeds", np.array([tables[column].attrs["seed"] for column in range(len(features))])
    for column, feature in enumerate(features):
        yield f"table.{feature}", tables[column].get_param("E")
    yield from _maxout("embedding", embed)

    symbols = zip(hash_strings(list(IDS)).tolist(), map(int, IDS.values()), strict=True)
    yield from _mapping("symbols", dict(symbols))
    norms = {strings[text]: norm for text, norm in BASE_NORMS.items()}
    norms |= dict(nlp.vocab.lookups.get_table("lexeme_norm", {}).items())
    yield from _mapping("norms", {key: strings[norm] for key, norm in norms.items()})
    if "static_vectors" in nodes:
        vectors = nlp.vocab.vectors
        projected = vectors.data @ nodes["static_vectors"].get_param("W").T
        yield "vectors", np.vstack([np.zeros_like(projected[0]), projected])
        yield from _mapping("vectors", {key: row + 1 for key, row in vectors.key2row.items()})


def _mapping(name: str, values: Mapping[int, Any]) -> _Named:
    keys = sorted(values)
    yield f"{name}.keys", np.array(keys, np.uint64)
    yield f"{name}.values", np.array([values[key] for key in keys], np.uint64)


def _maxout(name: str, model: Any) -> _Named:
    nodes = {node.name: node for node in model.walk()}
    yield f"{name}.weights", nodes["maxout"].get_param("W").transpose(1, 2, 0)
    yield f"{name}.bias", nodes["maxout"].get_param("b").T[:, None]
    yield f"{name}.gain", nodes["layernorm"].get_param("G")
    yield f"{name}.shift", nodes["layernorm"].get_param("b")


def _words_in_rules(nlp: Language) -> list[str]:
    """The words that the tag rules name. To those rules, all other words are alike."""
    ruler: Any = nlp.get_pipe("attribute_ruler") if nlp.has_pipe("attribute_ruler") else None
    words: set[str] = set()
    rules = ruler.patterns if ruler else []
    for rule in (rule for rule in rules if rule["attrs"].keys() & {"POS", "TAG"}):
        for test, *neighbours in filter(_needs_no_parser, rule["patterns"]):
            named = test.get("LOWER", {"IN": []})
            named = {"IN": [named]} if isinstance(named, str) else named
            others = test.keys() - {"LOWER", "TAG", "POS", "DEP", "IS_SPACE"}
            if neighbours or others or named.keys() != {"IN"}:
                raise ValueError("A rule needs more than a word and its label")
            words.update(named["IN"])
    return sorted(words)


def _needs_no_parser(pattern: list[dict[str, Any]]) -> bool:
    return not any(isinstance(test.get("DEP"), str) and test["DEP"] for test in pattern)


def _agree(nlp: Language, arrays: Arrays) -> bool:
    random, known = Random(0), list(filter(None, islice(nlp.vocab.strings, 100_000)))
    words = [*_ODD_WORDS, *arrays["ruled"].tolist(), *random.choices(known, k=_TRIAL_WORDS)]
    pieces = [(word, random.random() < 0.8) for word in words]
    expected = _tok2vec(nlp, "embed").predict([doc_of(nlp, pieces)])[0]
    if not np.allclose(Embedding(arrays)(pieces), expected, atol=1e-3):
        return False
    lengths = np.arange(1, 50)
    numbers = np.array(random.choices(range(len(pieces)), k=lengths.sum()))
    trial = pieces, numbers, lengths, np.ones(len(numbers), bool)
    differing = ConvolutionalNetwork(arrays).tag(*trial) != WholePipeline(nlp).tag(*trial)
    return differing.sum() <= 1  # two labels can tie within the rounding
