"""Counts a labelled corpus in memory, with the same code as `compdb ingest`.

A labelled corpus is a folder LANGUAGE/DOMAIN/ with the documents in `texts/` and the terms in the
first column of `terms.tsv`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.pipelines import pipeline_for
from compdb.analysis.sentences import Sentence, sentences_of
from compdb.analysis.tagger import tagger
from compdb.analysis.tokens import fold
from compdb.counting.delta import first_listings, tally
from compdb.counting.occurrences import find_occurrences
from compdb.model.evidence import Ngrams
from compdb.reading import DocumentReader, find_documents


@dataclass(frozen=True)
class Domain:
    name: str
    language: str
    sentences: list[Sentence]
    gold: frozenset[str]


def read_domain(folder: Path) -> Domain:
    language = folder.parent.name
    with DocumentReader(language) as reader:
        readings = reader.read(find_documents([folder / "texts"]).files)
        texts = [text for reading in readings for text, _ in sentences_of(reading.blocks())]
    sentences = tagger(pipeline_for(language)).analyse([t for t in texts if isinstance(t, str)])
    lines = (folder / "terms.tsv").read_text(encoding="utf-8").splitlines()
    gold = frozenset(fold(line.split("\t")[0]) for line in lines if line.strip())
    return Domain(folder.name, language, sentences, gold)


def read_domains(root: Path, language: str) -> list[Domain]:
    return [read_domain(folder) for folder in sorted((root / language).iterdir())]


def count(sentences: Sequence[Sentence], language: str) -> Ngrams:
    texts = [sentence.text for sentence in sentences]
    unique = first_listings(texts, set(texts))
    found = find_occurrences(sentences, language)
    return Ngrams.counted(tally(found, np.zeros(len(sentences), np.int64), unique))


def spellings(ngrams: Ngrams) -> list[set[str]]:
    """The folded spellings that each n-gram has in the text."""
    result = []
    for lemmas, forms, evidence in zip(ngrams.lemmas, ngrams.forms, ngrams.evidence, strict=True):
        spelled = {fold(form) for form in forms or {}}
        result.append(spelled | {lemmas} if sum((forms or {}).values()) < evidence else spelled)
    return result


def in_gold(ngrams: Ngrams, gold: frozenset[str]) -> NDArray[np.bool_]:
    return np.array([not gold.isdisjoint(spelled) for spelled in spellings(ngrams)], bool)
