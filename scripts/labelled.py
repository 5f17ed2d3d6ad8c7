"""Counts a labelled corpus in memory, with the same code as `compdb ingest`.

A labelled corpus is a folder LANGUAGE/DOMAIN/ with the documents in `texts/` and the terms in the
first column of `terms.tsv`.
"""

import pickle
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from compdb.ingest.lines import lines_of
from compdb.runtime.downloads import build_once, cache_folder
from compdb.score.model.evidence import Ngrams
from compdb.text import reading
from compdb.text.analysis.pipelines import analyser_version, pipeline_for
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tagger import tagger
from compdb.text.analysis.tokens import fold, word_count
from compdb.text.counting.delta import first_listings, tally
from compdb.text.counting.occurrences import find_occurrences


@dataclass(frozen=True)
class Domain:
    """A tagged text, with its list of terms if it has one."""

    name: str
    language: str
    sentences: list[Sentence]
    gold: frozenset[str]  # folded spellings; for a manual, lemmas
    marks: Sequence[bytes] = ()  # of each sentence
    # A manual is labelled only in some passages: the places of their sentences.
    labelled: Sequence[int] | None = None
    kinds: Mapping[str, str] = field(default_factory=dict)  # of its gold
    entries: frozenset[str] = frozenset()  # the lemmas of its authors' index and glossary

    @property
    def is_manual(self) -> bool:
        return self.labelled is not None

    def passages(self) -> "Domain":
        """Of a manual, only the labelled sentences."""
        places = self.labelled or ()
        return replace(
            self,
            sentences=[self.sentences[place] for place in places],
            marks=[self.marks[place] for place in places] if self.marks else (),
            labelled=range(len(places)),
            entries=frozenset(),
        )


def analysed(
    paths: list[Path], language: str, max_words: int = sys.maxsize
) -> tuple[list[Sentence], list[bytes]]:
    """The files' first sentences and their marks. They are cached, since this takes minutes."""
    pipeline = pipeline_for(language)
    files = [(str(path), path.stat().st_size) for path in paths]
    inputs = files, max_words, reading.VERSION, analyser_version(pipeline)
    key = sha256(repr(inputs).encode()).hexdigest()

    def build(folder: Path) -> None:
        with reading.DocumentReader(language) as reader:
            lines, words = [], 0
            for line in (
                line for file in reader.read(paths) for line in lines_of(file.blocks(), language)
            ):
                if words >= max_words:
                    break
                lines.append(line)
                words += word_count(line.text)
        texts = list(dict.fromkeys(line.text for line in lines))
        pages = (texts[first : first + 3000] for first in range(0, len(texts), 3000))
        tagged = {each.text: each for page in pages for each in tagger(pipeline).analyse(page)}
        result = [tagged[line.text] for line in lines], [line.marks for line in lines]
        (folder / "lines").write_bytes(pickle.dumps(result))

    return pickle.loads(
        (build_once(cache_folder() / "labelled" / key, build) / "lines").read_bytes()
    )


def read_domain(folder: Path) -> Domain:
    language = folder.parent.name
    sentences, marks = analysed(reading.find_documents([folder / "texts"]).files, language)
    lines = (folder / "terms.tsv").read_text(encoding="utf-8").splitlines()
    gold = frozenset(fold(line.split("\t")[0]) for line in lines if line.strip())
    return Domain(folder.name, language, sentences, gold, marks)


def read_domains(root: Path, language: str) -> list[Domain]:
    return [read_domain(folder) for folder in sorted((root / language).iterdir())]


def count(sentences: Sequence[Sentence], language: str, marks: Sequence[bytes] = ()) -> Ngrams:
    texts = [sentence.text for sentence in sentences]
    unique = first_listings(texts, set(texts))
    found = find_occurrences(sentences, language, marks)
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
