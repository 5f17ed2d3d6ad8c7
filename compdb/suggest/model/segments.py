"""A pair cut into words, with what stands between them, and the place of a phrase in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.indexing import source_words, stem_id
from compdb.text.analysis.tokens import MARK
from compdb.text.languages.wording import is_unspaced, wording
from compdb.text.reading.blocks import GAP

_JOINT = re.compile(r"[-‐‑/.・&_]")
_INNER_CAPITAL = re.compile("[a-z][A-Z]")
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
        ("is_hiragana", bool),  # which mostly writes endings and particles
    ]
)
_NO_TRAITS = (0, False, False, False)


class Side(NamedTuple):
    """A source or a target, cut into words."""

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

    @property
    def neighbours(self) -> list[int]:
        """The ids of the words before and after it, or zero for a stop word or punctuation."""
        gaps, stops, ids = (self.source.words[field] for field in ("gap", "is_stop", "stem"))
        return [
            0 if gaps[gap] >= Gap.PUNCTUATION or stops[place] else int(ids[place])
            for place, gap in ((self.first - 1, self.first), (self.stop, self.stop))
        ]

    @property
    def is_whole_segment(self) -> bool:
        """The source has no other word, number or placeholder, and the target is of like length."""
        if self.first or self.stop < len(self.source.keys):
            return False
        source, target = self.source.text, self.target.text
        has_gap = GAP in source.removesuffix(self.spelling + GAP) or GAP in target.rstrip(f"{GAP} ")
        return not has_gap and len(target) < 4 * len(source) + 30

    def is_only(self, phrase: str) -> bool:
        """Whether the whole source is the phrase as it is spelt, and so in the same number."""
        return self.is_whole_segment and letters_of(self.spelling) == letters_of(phrase)

    @property
    def is_label(self) -> bool:
        """A name, heading or quotation, whose translation is seldom inflected or reworded."""
        words, first, stop = self.source.words, self.first, self.stop
        is_set_off = min(words["gap"][first], words["gap"][stop]) >= Gap.PUNCTUATION
        return bool(is_set_off or words["is_capitalised"][max(first, 1) : stop].any())


@lru_cache(maxsize=1 << 14)
def source_side(text: str, language: str) -> Side:
    stop_words, words = wording(language).stop_words, []
    is_shouted = text.isupper() and " " in text
    for start, end, lemma in source_words(text, language):
        word = text[start:end]
        if lemma in stop_words:
            # What the memory knows of "it" says nothing about "IT".
            is_acronym = len(word) > 1 and word.isupper() and not is_shouted
            words.append((start, end, word if is_acronym else lemma, not is_acronym))
        elif lemma != MARK or word[:1].isdigit():
            words.append((start, end, word if lemma == MARK else lemma, False))
    return _side(text, words)


def possible_keys(sources: Iterable[str], language: str) -> set[str]:
    """All `keys` that `source_side` may give these texts, without cutting each of them."""
    pieces = set(" ".join(sources).split())
    return {key for piece in pieces for key in _keys_between_spaces(piece, language)}


@lru_cache(maxsize=1 << 16)
def _keys_between_spaces(text: str, language: str) -> set[str]:
    keys = source_side.__wrapped__(text, language).keys
    return {*keys, *map(str.lower, keys)}  # in a text of capitals, "IT" is the word "it"


@lru_cache(maxsize=1 << 14)
def target_side(text: str, language: str) -> Side:
    return _side(text, wording(language).words(text))


def occurrences(source: Side, target: Side, readings: Sequence[list[str]]) -> Iterator[Occurrence]:
    """Each place at which the source has one of the readings, which are lists of `Side.keys`.

    The first reading is the phrase as it was given.
    """
    spellings = source.keys, [key.lower() for key in source.keys]
    for first, key in enumerate(spellings[1]):
        for keys in readings:
            stop = first + len(keys)
            if key == keys[0].lower() and any(each[first:stop] == keys for each in spellings):
                found = Occurrence(source, target, first, stop)
                # "FileName", or a "filename" that the target copies, is code and no "file name".
                is_code = is_identifier(found.spelling) or found.spelling in target.text
                if keys is readings[0] or not is_code:
                    yield found


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def is_identifier(text: str) -> bool:
    return _INNER_CAPITAL.search(text) is not None


def _side(text: str, words: Sequence[tuple[int, int, str, bool]]) -> Side:
    rows, done = [], 0
    for start, end, key, is_stop in words:
        gap, is_capitalised = _gap(text[done:start], not done), text[start:end][:1].isupper()
        rows.append((start, end, gap, is_stop, is_capitalised, *_traits(key)))
        done = end
    rows.append((len(text), len(text), _gap(text[done:], True), False, False, *_NO_TRAITS))
    table = np.array(rows, WORD)
    is_joined = table["gap"] == Gap.JOINT
    table["is_stop"][:-1] &= ~(is_joined[:-1] | is_joined[1:])  # "en-tête", "log-in"
    return Side(text, [word[2] for word in words], table)


@lru_cache(maxsize=1 << 16)
def _traits(key: str) -> tuple[int, bool, bool, bool]:
    return stem_id(key), key[0].isdigit(), len(key) == 1 and is_unspaced(key), "ぁ" <= key <= "ゟ"


@lru_cache(maxsize=1 << 10)
def _gap(between: str, is_edge: bool) -> int:
    if _QUOTE.search(between):
        return Gap.QUOTE
    if is_edge:
        return Gap.EDGE
    if _SPACE.fullmatch(between):
        return Gap.SPACE
    return Gap.JOINT if _JOINT.fullmatch(between) else Gap.PUNCTUATION
