"""A pair cut into words, with what stands between them, and the place of a phrase in it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tokens import MARK
from compdb.bilingual.indexing import source_words, stem_id
from compdb.languages.wording import is_unspaced, wording

_JOINT = re.compile(r"[-‐‑/.・&_]")
_SPACE = re.compile(r"\s*|['’]\s?")
_QUOTE = re.compile(r"""["“”„«»‹›‘‚「」『』\[\]【】]|\s['’]|['’]\s""")


class Gap:
    """What stands before a word. Plain numbers, which numpy compares far faster than an enum."""

    SPACE = 0  # also an apostrophe, or nothing in a script without spaces
    JOINT = 1  # a hyphen or the like, with no space
    PUNCTUATION = 2
    QUOTE = 3
    EDGE = 4  # the start or the end of the segment


# A side has one of these for each word, and a last one that holds only the final gap.
WORD = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("gap", np.int8),
        ("is_stop", bool),
        ("is_capitalised", bool),
        ("stem", np.int32),  # a `stem_id`
        ("is_number", bool),
        ("is_character", bool),  # of a script without spaces
    ]
)


class Side(NamedTuple):
    text: str
    keys: list[str]  # lemmas in a source, stems in a target
    words: NDArray[np.void]


class Occurrence(NamedTuple):
    """A phrase in a pair: the source's words from `first` up to, but not including, `stop`."""

    source: Side
    target: Side
    first: int
    stop: int

    @property
    def span(self) -> tuple[int, int]:
        words = self.source.words
        return int(words["start"][self.first]), int(words["end"][self.stop - 1])

    @property
    def spelling(self) -> str:
        return self.source.text[slice(*self.span)]


@lru_cache(maxsize=1 << 14)
def source_side(text: str, language: str) -> Side:
    stop_words = wording(language).stop_words
    return _side(
        text,
        [
            (start, end, text[start:end] if lemma == MARK else lemma, lemma in stop_words)
            for start, end, lemma in source_words(text, language)
            if lemma != MARK or text[start].isdigit()
        ],
    )


@lru_cache(maxsize=1 << 14)
def target_side(text: str, language: str) -> Side:
    return _side(text, wording(language).words(text))


def occurrences(source: Side, target: Side, readings: Sequence[list[str]]) -> Iterator[Occurrence]:
    """Each place at which the source has one of the readings, which are lists of `Side.keys`."""
    for first, key in enumerate(source.keys):
        for keys in readings:
            if key == keys[0] and source.keys[first : first + len(keys)] == keys:
                yield Occurrence(source, target, first, first + len(keys))


def _side(text: str, words: Sequence[tuple[int, int, str, bool]]) -> Side:
    rows, done = [], 0
    for start, end, key, is_stop in words:
        gap, is_capitalised = _gap(text[done:start], not done), text[start:end][:1].isupper()
        rows.append((start, end, gap, is_stop, is_capitalised, *_traits(key)))
        done = end
    rows.append((len(text), len(text), _gap(text[done:], True), False, False, 0, False, False))
    table = np.array(rows, WORD)
    is_joined = table["gap"] == Gap.JOINT
    table["is_stop"][:-1] &= ~(is_joined[:-1] | is_joined[1:])  # "en-tête", "log-in"
    return Side(text, [word[2] for word in words], table)


@lru_cache(maxsize=1 << 16)
def _traits(key: str) -> tuple[int, bool, bool]:
    return stem_id(key), key[0].isdigit(), len(key) == 1 and is_unspaced(key)


@lru_cache(maxsize=1 << 10)
def _gap(between: str, is_edge: bool) -> int:
    if _QUOTE.search(between):
        return Gap.QUOTE
    if is_edge:
        return Gap.EDGE
    if _SPACE.fullmatch(between):
        return Gap.SPACE
    return Gap.JOINT if _JOINT.fullmatch(between) else Gap.PUNCTUATION
