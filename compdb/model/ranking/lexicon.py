"""What general language says about a word: how common it is, and what it means.

wordfreq and a spaCy pipeline's vectors take seconds to load, so they are compiled once into
arrays that every later run maps into memory.
"""

import json
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.pipelines import pipeline_folder
from compdb.analysis.tokens import fold
from compdb.downloads import build_once, cache_folder

VECTOR_PIPELINES = {"en": "en_core_web_md", "fr": "fr_core_news_md", "nl": "nl_core_news_md"}

_FORMAT = 1  # names the folder, so that a change here compiles afresh
_LETTERS = 40  # only a word's last ones count
_SHORTEST_PART = 4
_COMMON_PART = 2.0  # Zipf; rarer parts are mostly chance
_MULTIPLIER = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_MULTIPLIER, n, 1 << 64) for n in range(_LETTERS + 1)], np.uint64)
_INVERSES = np.array([pow(_MULTIPLIER, -n, 1 << 64) for n in range(_LETTERS + 1)], np.uint64)
_ENTRY = np.dtype([("zipf", "f2"), ("english", "f2"), ("vector", "i4"), ("casing", "i1")])

Hashes = NDArray[np.uint64]
Entries = NDArray[np.void]


@dataclass(frozen=True)
class Lookup:
    """One entry for each word, and for its parts. An unknown word's entry is all zeros.

    An entry has its Zipf frequency in the language and in English, the number of its vector, and
    in `casing` 1 if it is known in lower case plus 2 if it is known with a capital.
    """

    whole: Entries
    opening: Entries  # the longest known word that it starts with: "rotor" in "rotorblad"
    ending: Entries


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._keys, self._entries, self.vectors = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("keys", "entries", "vectors")
        )

    def entries(self, words: list[str]) -> Entries:
        return self._find(_prefix_hashes(words)[:, -1])

    def look_up(self, words: list[str]) -> Lookup:
        prefixes = _prefix_hashes(words)
        lengths = np.minimum(np.fromiter(map(len, words), np.int64, len(words)), _LETTERS)
        opening, ending = np.zeros((2, len(words)), _ENTRY)
        for size in range(_SHORTEST_PART, lengths.max(initial=0) - 2):
            rows = np.flatnonzero(lengths > size + 2)
            cut = lengths[rows] - size
            suffixes = (prefixes[rows, -1] - prefixes[rows, cut - 1]) * _INVERSES[cut]
            for parts, hashes in ((opening, prefixes[rows, size - 1]), (ending, suffixes)):
                found = self._find(hashes)
                common = found["zipf"] >= _COMMON_PART
                parts[rows[common]] = found[common]
        return Lookup(self._find(prefixes[:, -1]), opening, ending)

    def _find(self, hashes: Hashes) -> Entries:
        places = np.searchsorted(self._keys, hashes) % len(self._keys)
        return self._entries[np.where(self._keys[places] == hashes, places, 0)]


def _prefix_hashes(words: list[str]) -> Hashes:
    """A polynomial hash of each start of each word, from which any part's hash follows."""
    # wordfreq lists French "l'" as "l".
    letters = np.array([word[-_LETTERS:].rstrip("'") for word in words], f"U{_LETTERS}")
    codes = letters.view(np.uint32).reshape(-1, _LETTERS)
    return np.cumsum(codes * _POWERS[1:], axis=1, dtype=np.uint64)


@cache
def lexicon(language: str) -> Lexicon:
    folder = cache_folder() / "lexicons" / f"{language}-{_FORMAT}"
    return Lexicon(build_once(folder, partial(_compile, language)))


def _compile(language: str, folder: Path) -> None:
    zipf, english = _zipf_frequencies(language), _zipf_frequencies("en")
    vectors, numbers, casing = _vectors(language)
    # The empty word hashes to 0, so the first entry is the blank one.
    words = ["", *(word for word in zipf | numbers if 0 < len(word) <= _LETTERS)]
    words = [word for word in words if not word.endswith("'")]
    entries = np.zeros(len(words), _ENTRY)
    for field, values in zip(_ENTRY.names or (), (zipf, english, numbers, casing), strict=True):
        entries[field][1:] = [values.get(word, 0) for word in words[1:]]
    batches = (words[first : first + 50_000] for first in range(0, len(words), 50_000))
    hashes = np.concatenate([_prefix_hashes(batch)[:, -1].copy() for batch in batches])
    keys, first = np.unique(hashes, return_index=True)
    for name, array in {"keys": keys, "entries": entries[first], "vectors": vectors}.items():
        np.save(folder / f"{name}.npy", array)


def _zipf_frequencies(language: str) -> dict[str, float]:
    """log10 of each word's occurrences in a billion."""
    import wordfreq

    if language not in wordfreq.available_languages():
        return {}
    bands = enumerate(wordfreq.get_frequency_list(language))
    return {word: 9 - centibels / 100 for centibels, band in bands for word in band}


def _vectors(language: str) -> tuple[NDArray[np.int8], dict[str, int], dict[str, int]]:
    """Unit vectors in 8 bits after a blank one; each word's vector number; and its casing."""
    if language not in VECTOR_PIPELINES:
        return np.zeros((1, 300), np.int8), {}, {}
    from spacy.strings import hash_string
    from srsly import read_msgpack

    vocabulary = pipeline_folder(VECTOR_PIPELINES[language]) / "vocab"
    rows = read_msgpack(vocabulary / "key2row")
    numbers: dict[str, int] = {}
    casing: dict[str, int] = {}
    for spelling in json.loads((vocabulary / "strings.json").read_bytes()):
        row = rows.get(hash_string(spelling))  # type: ignore[attr-defined]
        if row is not None:
            word = fold(spelling)
            casing[word] = casing.get(word, 0) | (1 if word == spelling else 2)
            if word == spelling or word not in numbers:
                numbers[word] = row + 1
    vectors = np.load(vocabulary / "vectors").astype(np.float64)
    for _ in range(2):
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        vectors -= vectors.mean(axis=0)
    scaled = np.rint(vectors * 512).clip(-127, 127).astype(np.int8)
    return np.vstack([np.zeros_like(scaled[:1]), scaled]), numbers, casing
