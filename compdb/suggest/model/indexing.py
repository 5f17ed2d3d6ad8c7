"""What is kept of a pair so that it can be found, counted and sampled.

A pair's id is a hash. A sample is the pairs with the lowest ids, so it is the same in whatever
order they arrived. Tier `k` holds the lowest `2 ** -k` of all ids, and an index on words and tiers
gives a sample of a word's pairs without reading the others.
"""

import struct
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tokens import MARK, token_spans
from compdb.text.languages.wording import is_unspaced, wording

# Longer segments are kept with their document, but they say little about single words.
MAX_CHARACTERS = 3_000
_ID_BITS = 63
STEM_ID = np.dtype("<i4")


class SourceWord(NamedTuple):
    """A token of a source, with its offsets."""

    start: int
    end: int
    lemma: str  # `MARK` for punctuation and numbers


class Indexed(NamedTuple):
    """A pair as it is stored."""

    id: int
    source: str
    target: str
    lemmas: str  # of the source, joined by spaces
    stems: bytes  # the distinct `stem_id`s of the target's stems and `character_pairs`


def pair_id(pair: Pair) -> int:
    content = "\0".join((pair.language, pair.source, pair.target))
    return int.from_bytes(sha256(content.encode()).digest()[:8]) >> (64 - _ID_BITS)


def top_tier(id_: int) -> int:
    return _ID_BITS - id_.bit_length()


def tier_limit(tier: int) -> int:
    """The lowest id beyond a tier."""
    return 1 << (_ID_BITS - tier)


def tier_for(segments: int, wanted: int) -> int:
    """The tier that holds between `wanted` and twice as many of some segments, or all of them."""
    return max((segments // wanted).bit_length() - 1, 0)


@lru_cache(maxsize=1 << 17)
def stem_id(stem: str) -> int:
    """Two stems in a memory may share one, which merely blurs their counts."""
    return crc32(stem.encode()) >> 1


def packed_ids(stems: Iterable[str]) -> bytes:
    """As `stem_id`, for strings that are seldom seen twice."""
    ids = [crc32(stem.encode()) >> 1 for stem in stems]
    return struct.pack(f"<{len(ids)}i", *ids)


def stem_ids(stems: bytes) -> NDArray[np.int32]:
    return np.frombuffer(stems, STEM_ID)


def character_pairs(stems: list[str]) -> list[str]:
    """Where each character is a word, two in a row say more than either does."""
    return [
        one + other
        for one, other in pairwise(stems)
        if len(one) == 1 == len(other) and is_unspaced(one) and is_unspaced(other)
    ]


def source_words(text: str, language: str) -> list[SourceWord]:
    """The corpus's tokens, cut at hyphens too, so that "heat-sink" is found as "heat sink"."""
    lemma_of, found = lemmatiser(language).lemma, []
    for start, end in token_spans(text, language):
        lemma = lemma_of(text[start:end])
        if "-" not in lemma:
            found.append(SourceWord(start, end, lemma))
            continue
        *firsts, last = lemma.split("-")
        for part in firsts:
            cut = start + min(
                (at for joint in "-‐‑" if (at := text[start:end].find(joint)) >= 0),
                default=end - start,
            )
            found.append(SourceWord(start, cut, part or MARK))
            start = min(cut + 1, end)
        found.append(SourceWord(start, end, last or MARK))
    return found


def source_lemmas(text: str, language: str) -> str:
    """The lemmas of `source_words`, joined by spaces."""
    return " ".join(filter(None, map(_lemmas_between_spaces(language), text.split())))


def indexed(pair: Pair, source_language: str) -> Indexed:
    if max(len(pair.source), len(pair.target)) > MAX_CHARACTERS:
        return Indexed(pair_id(pair), pair.source, pair.target, "", b"")
    stems = set().union(*map(_stems_between_spaces(pair.language), pair.target.split()))
    return Indexed(
        pair_id(pair),
        pair.source,
        pair.target,
        source_lemmas(pair.source, source_language),
        struct.pack(f"<{len(stems)}i", *sorted(stems)),
    )


# No word holds a space, and most of what stands between two spaces has been seen before.
@cache
def _lemmas_between_spaces(language: str) -> Callable[[str], str]:
    @lru_cache(maxsize=1 << 16)
    def lemmas(text: str) -> str:
        return " ".join([word.lemma for word in source_words(text, language)])

    return lemmas


@cache
def _stems_between_spaces(language: str) -> Callable[[str], tuple[int, ...]]:
    @lru_cache(maxsize=1 << 16)
    def ids(text: str) -> tuple[int, ...]:
        stems = wording(language).stems(text)
        return tuple(map(stem_id, stems + character_pairs(stems)))

    return ids
