"""What general language says about a word: how common it is, and what kind of word it is.

wordfreq and a spaCy pipeline's vectors take seconds to load, so they are compiled once into
arrays that every later run maps into memory.
"""

import gzip
import json
from collections import Counter
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from compdb.notices import log
from compdb.runtime.downloads import build_once, cache_folder
from compdb.score.model.evidence import Floats, Ints
from compdb.text.analysis import unspaced
from compdb.text.analysis.pipelines import pipeline_folder
from compdb.text.analysis.tokens import fold
from compdb.text.languages import all_profiles, profile
from compdb.text.languages.segmenters import segmenter

KINDS = (
    "vague_modifier", "vague_noun", "document", "time", "place", "name", "plain_verb", "formal",
    "classifying", "passing", "generic", "widget",
)  # fmt: skip
MODIFIERS = ("vague_modifier", "passing")
LOWER_CASE, CAPITALISED = 1, 2

_FORMAT = 3  # names the folder, so that a change to this module can compile afresh
_LETTERS = 40  # only a word's last ones count
_SHORTEST_HEAD = 4
_COMMON_HEAD = 2.0  # Zipf; a rarer word at the end of another is mostly there by chance
_MULTIPLIER = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_MULTIPLIER, n, 1 << 64) for n in range(_LETTERS + 1)], np.uint64)
_INVERSES = np.array([pow(_MULTIPLIER, -n, 1 << 64) for n in range(_LETTERS + 1)], np.uint64)
ENTRY = np.dtype([
    ("zipf", "f4"), ("vector", "i4"), ("casing", "i1"), ("example", "i1"), ("is_compound", "?"),
    ("heads", "u1"), ("modifies", "u1"),
])  # fmt: skip

Hashes = NDArray[np.uint64]


class Lookup(NamedTuple):
    """What the lexicon knows of some words, with an item for each."""

    zipf: Floats  # log10 of its occurrences in a billion words; 0 if it is unknown
    casing: NDArray[np.int8]  # LOWER_CASE and CAPITALISED, for the ways that it is known
    example: NDArray[np.int8]  # one more than the place in KINDS of the kind that lists it
    likeness: NDArray[np.float32]  # a row for each kind: 0 for any word, 1 for its examples
    headless: NDArray[np.bool_]  # neither it nor its end is a known word
    # How many listed compounds it is the head of, and how many it modifies.
    heads: NDArray[np.uint8]
    modifies: NDArray[np.uint8]
    hashes: Hashes
    letters: Ints


class Lexicon:
    """The words and fixed expressions of general language, by their hashes."""

    def __init__(
        self, keys: Hashes, entries: NDArray[np.void], likeness: NDArray[np.float32]
    ) -> None:
        self._keys, self._entries, self._likeness = keys, entries, likeness

    def look_up(self, words: list[str]) -> Lookup:
        prefixes = _prefix_hashes(words)
        lengths = np.minimum(np.fromiter(map(len, words), np.int64, len(words)), _LETTERS)
        entries = self._find(prefixes[:, -1])
        zipf, vector = entries["zipf"].astype(np.float64), entries["vector"].copy()
        if len(self._keys) == 1:  # wordfreq lacks the language; in any, short words are common
            zipf = np.maximum(7.5 - 0.45 * lengths, 2.5)

        # An unknown compound is the kind of word that its head is: "blad" in "rotorblad".
        rows = np.flatnonzero(vector == 0)
        for cut in range(3, lengths.max(initial=0) - _SHORTEST_HEAD + 1):
            rows = rows[(lengths[rows] - cut >= _SHORTEST_HEAD) & (vector[rows] == 0)]
            heads = self._find((prefixes[rows, -1] - prefixes[rows, cut - 1]) * _INVERSES[cut])
            vector[rows] = heads["vector"] * (heads["zipf"] >= _COMMON_HEAD)
        likeness = self._likeness[vector].T
        return Lookup(
            zipf=zipf,
            casing=entries["casing"],
            example=entries["example"],
            likeness=likeness,
            headless=vector == 0,
            heads=entries["heads"],
            modifies=entries["modifies"],
            hashes=prefixes[:, -1].copy(),
            letters=lengths,
        )

    def joined(self, known: Lookup, words: Ints, joint: str) -> NDArray[np.void]:
        """The entries of phrases. `words` has a column of places in `known` for each, in the order
        of the text and filled up with -1; `joint` stands between them: a letter or nothing."""
        hashes, letters = known.hashes[words[0]], known.letters[words[0]]
        for word in words[1:]:
            rows = np.flatnonzero(word >= 0)
            tail, length = known.hashes[word[rows]], known.letters[word[rows]]
            if joint:
                tail, length = (tail + np.uint64(ord(joint))) * _POWERS[1], length + 1
            hashes[rows] += tail * _POWERS[letters[rows].clip(max=_LETTERS)]
            letters[rows] += length
        return self._find(hashes * (letters <= _LETTERS))

    def _find(self, hashes: Hashes) -> NDArray[np.void]:
        places = np.searchsorted(self._keys, hashes) % len(self._keys)
        return self._entries[np.where(self._keys[places] == hashes, places, 0)]


def _prefix_hashes(words: list[str]) -> Hashes:
    """A polynomial hash of each start of each word, from which any part's hash follows."""
    # wordfreq lists French "l'" as "l".
    letters = np.array([word[-_LETTERS:].rstrip("'") for word in words], f"U{_LETTERS}")
    codes = letters.view(np.uint32).reshape(-1, _LETTERS)
    return np.cumsum(codes * _POWERS[1:], axis=1, dtype=np.uint64)


def vector_languages() -> list[str]:
    return [each.code for each in all_profiles() if each.clues.vectors]


def compounds_file(language: str) -> Path:
    """Where a language may have a list of fixed expressions, as lemmas."""
    return Path(__file__).with_name("compounds") / f"{language}.txt.gz"


def examples_in(language: str) -> list[list[str]]:
    """The language's example words for each of `KINDS`."""
    return [profile(language).clues.examples.get(kind, "").split() for kind in KINDS]


def lexicon_version(language: str) -> str:
    examples = repr((profile(language).clues.vectors, examples_in(language))).encode()
    listed = compounds_file(language)
    digest = crc32(examples + (listed.read_bytes() if listed.exists() else b""))
    return f"{language}-{_FORMAT}-{digest:08x}"


@cache
def lexicon(language: str) -> Lexicon:
    folder = cache_folder() / "lexicons" / lexicon_version(language)
    build_once(folder, partial(_compile, language))
    names = ("keys", "entries", "likeness")
    return Lexicon(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in names))


def _compile(language: str, folder: Path) -> None:
    log.info("Compiling the general vocabulary for '%s' (first use only).", language)
    zipf = _zipf_frequencies(language)
    numbers: dict[str, int] = {}
    casing: dict[str, int] = {}
    example: dict[str, int] = {}
    likeness = np.zeros((1, len(KINDS)), np.float32)
    clues = profile(language).clues
    if clues.vectors:
        examples = examples_in(language)
        example = {
            word: kind + 1 for kind, words in reversed(list(enumerate(examples))) for word in words
        }
        vectors, numbers, casing = _vectors(clues.vectors)
        members = [[numbers[word] - 1 for word in words if word in numbers] for words in examples]
        likeness = np.vstack([likeness, _likeness(vectors, members)], dtype=np.float32)

    listed = compounds_file(language)
    compounds = gzip.decompress(listed.read_bytes()).decode().split("\n") if listed.exists() else []
    is_compound = dict.fromkeys(compounds, True)
    heads = Counter(compound.split(" ")[-1] for compound in compounds)
    modifies = Counter(word for compound in compounds for word in compound.split(" ")[:-1])

    words = [
        word
        for word in zipf | numbers | is_compound
        if 0 < len(word) <= _LETTERS and word[-1] != "'"
    ]
    # The first entry is blank, under the hash of the empty word.
    entries = np.zeros(len(words) + 1, ENTRY)
    fields: dict[str, Mapping[str, float]]
    fields = {"zipf": zipf, "vector": numbers, "casing": casing, "example": example}
    fields["is_compound"] = is_compound
    for field, counted in {"heads": heads, "modifies": modifies}.items():
        fields[field] = {word: min(times, 255) for word, times in counted.items()}
    for field, values in fields.items():
        entries[field][1:] = [values.get(word, 0) for word in words]
    batches = [[""], *(words[first : first + 50_000] for first in range(0, len(words), 50_000))]
    hashes = np.concatenate([_prefix_hashes(batch)[:, -1].copy() for batch in batches])
    keys, first = np.unique(hashes, return_index=True)
    for name, array in {"keys": keys, "entries": entries[first], "likeness": likeness}.items():
        np.save(folder / f"{name}.npy", array)


def _zipf_frequencies(language: str) -> dict[str, float]:
    import wordfreq

    if language not in wordfreq.available_languages():
        return {}
    bands = enumerate(wordfreq.get_frequency_list(language))
    zipf = {word: 9 - centibels / 100 for centibels, band in bands for word in band}
    if segmentation := profile(language).segmentation:
        words, values = list(zipf), list(zipf.values())
        for spellings in (words, *segmenter(segmentation).respell(words)):
            for word, value in zip(map(unspaced.lemma, spellings), values, strict=True):
                zipf[word] = max(zipf.get(word, 0), value)
    return zipf


def _vectors(pipeline: str) -> tuple[Floats, dict[str, int], dict[str, int]]:
    """The pipeline's vectors; each word's vector, counting from 1; and each word's casing."""
    from spacy.strings import hash_string  # type: ignore[attr-defined]
    from srsly import read_msgpack

    vocabulary = pipeline_folder(pipeline) / "vocab"
    rows = read_msgpack(vocabulary / "key2row")
    numbers: dict[str, int] = {}
    casing: dict[str, int] = {}
    for spelling in json.loads((vocabulary / "strings.json").read_bytes()):
        row = rows.get(hash_string(spelling))
        if row is not None:
            word = fold(spelling)
            casing[word] = casing.get(word, 0) | (LOWER_CASE if word == spelling else CAPITALISED)
            if word == spelling or word not in numbers:
                numbers[word] = row + 1
    return np.load(vocabulary / "vectors").astype(np.float64), numbers, casing


def _likeness(vectors: Floats, members: list[list[int]]) -> Floats:
    """A shrunken linear discriminant for each kind, between its members and all words."""
    for _ in range(2):
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        vectors -= vectors.mean(axis=0)
    spread = np.cov(vectors.T)
    spread += np.diag(spread).mean() * np.eye(len(spread))
    means = np.array([vectors[rows].mean(axis=0) for rows in members]).T
    directions = np.linalg.solve(spread, means)
    return vectors @ (directions / (directions * means).sum(axis=0))
