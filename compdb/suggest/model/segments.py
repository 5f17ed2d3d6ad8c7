"""A pair cut into words, with what stands between them, and the place of a phrase in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from compdb.suggest.model.indexing import source_words
from compdb.text.analysis.tokens import MARK
from compdb.text.languages.wording import wording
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
    EDGE = 3  # the start or the end of the segment
    QUOTE = 4


class Side(NamedTuple):
    """A source or a target, cut into words. All but `keys` have one more item, for the last gap."""

    text: str
    keys: tuple[str, ...]  # lemmas in a source, stems in a target
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    gaps: bytes
    is_stop: bytes
    is_capitalised: bytes


class _Piece(NamedTuple):
    """The text between two spaces, cut into words. Most pieces of a text have been seen before."""

    words: list[tuple[str, int, int, int, bool, bool]]  # with the fields of `Side`, from `keys` on
    last_gap: int
    length: int  # with its space


class Occurrence(NamedTuple):
    """A phrase in a pair: the source's words from `first` up to, but not including, `stop`."""

    source: Side
    target: Side
    first: int
    stop: int

    @property
    def span(self) -> tuple[int, int]:
        return self.source.starts[self.first], self.source.ends[self.stop - 1]

    @property
    def spelling(self) -> str:
        source, _, first, stop = self
        return source.text[source.starts[first] : source.ends[stop - 1]]

    @property
    def neighbours(self) -> tuple[str, str]:
        """The keys of the words before and after it; empty for a stop word or punctuation."""
        source, _, first, stop = self
        has_before = source.gaps[first] < Gap.PUNCTUATION and not source.is_stop[first - 1]
        has_after = source.gaps[stop] < Gap.PUNCTUATION and not source.is_stop[stop]
        return source.keys[first - 1] if has_before else "", source.keys[stop] if has_after else ""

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
        source, _, first, stop = self
        is_set_off = min(source.gaps[first], source.gaps[stop]) >= Gap.PUNCTUATION
        return is_set_off or True in source.is_capitalised[first or 1 : stop]


@lru_cache(maxsize=1 << 14)
def source_side(text: str, language: str) -> Side:
    return _side(text, _source_pieces(language, text.isupper() and " " in text))


@lru_cache(maxsize=1 << 14)
def target_side(text: str, language: str) -> Side:
    return _side(text, _target_pieces(language))


def possible_keys(sources: Iterable[str], language: str) -> set[str]:
    """All `keys` that `source_side` may give these texts, without cutting each of them."""
    pieces = map(_source_pieces(language, False), set(" ".join(sources).split(" ")))
    keys = {word[0] for piece in pieces for word in piece.words}
    return keys | set(map(str.lower, keys))  # in a text of capitals, "IT" is the word "it"


def occurrences(
    source: Side, target: Side, readings: Sequence[tuple[str, ...]]
) -> Iterator[Occurrence]:
    """Each place at which the source has one of the readings, which are runs of `Side.keys`.

    The first reading is the phrase as it was given.
    """
    for first, key in enumerate(small := tuple(map(str.lower, source.keys))):
        for keys in readings:
            if (key == keys[0] or source.keys[first] == keys[0]) and keys in (
                small[first : (stop := first + len(keys))],
                source.keys[first:stop],
            ):
                found = Occurrence(source, target, first, stop)
                # "FileName", or a "filename" that the target copies, is code and no "file name".
                if keys is readings[0] or not (
                    is_identifier(found.spelling) or found.spelling in target.text
                ):
                    yield found


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def is_identifier(text: str) -> bool:
    return _INNER_CAPITAL.search(text) is not None


def _side(text: str, cut: Callable[[str], _Piece]) -> Side:
    rows, at, before = [], 0, Gap.EDGE
    for words, last_gap, length in map(cut, text.split(" ")):
        for key, start, end, gap, is_stop, is_capitalised in words:
            gap = gap if gap > before else before  # max() would take a third longer
            rows.append((key, at + start, at + end, gap, is_stop, is_capitalised))
            before = Gap.SPACE
        before = last_gap if last_gap > before else before
        at += length
    rows.append(("", len(text), len(text), max(before, Gap.EDGE), False, False))
    keys, starts, ends, *flags = zip(*rows, strict=True)
    return Side(text, keys[:-1], starts, ends, *map(bytes, flags))


@cache
def _source_pieces(language: str, is_shouted: bool) -> Callable[[str], _Piece]:
    stop_words = wording(language).stop_words

    @lru_cache(maxsize=1 << 16)
    def cut(text: str) -> _Piece:
        words = []
        for start, end, lemma in source_words(text, language):
            word = text[start:end]
            if lemma in stop_words:
                # What the memory knows of "it" says nothing about "IT".
                is_acronym = len(word) > 1 and word.isupper() and not is_shouted
                words.append((start, end, word if is_acronym else lemma, not is_acronym))
            elif lemma != MARK or word[:1].isdigit():
                words.append((start, end, word if lemma == MARK else lemma, False))
        return _piece(text, words)

    return cut


@cache
def _target_pieces(language: str) -> Callable[[str], _Piece]:
    return lru_cache(maxsize=1 << 16)(lambda text: _piece(text, wording(language).words(text)))


def _piece(text: str, words: Sequence[tuple[int, int, str, bool]]) -> _Piece:
    spaced, done, gaps = f" {text} ", 0, []
    for start, end, _, _ in words:
        gaps.append(_gap(spaced[done : start + 1]))
        done = end + 1
    gaps.append(_gap(spaced[done:]))
    rows = []
    for at, (start, end, key, is_stop) in enumerate(words):
        is_stop = is_stop and Gap.JOINT not in gaps[at : at + 2]  # "en-tête", "log-in"
        rows.append((key, start, end, gaps[at], is_stop, text[start:end][:1].isupper()))
    return _Piece(rows, gaps[-1], len(text) + 1)


@lru_cache(maxsize=1 << 10)
def _gap(between: str) -> int:
    if _QUOTE.search(between):
        return Gap.QUOTE
    if _SPACE.fullmatch(between):
        return Gap.SPACE
    return Gap.JOINT if _JOINT.fullmatch(between) else Gap.PUNCTUATION
