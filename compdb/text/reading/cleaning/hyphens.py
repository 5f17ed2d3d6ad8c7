"""Rejoining what a typesetter divided: words at a line's end, and after a drop cap."""

import re
from functools import cached_property, partial
from itertools import zip_longest
from math import log10

from compdb.text.languages import profile
from compdb.text.languages.citation import frequencies
from compdb.text.reading.blocks import Block, MarkedSpan
from compdb.text.reading.cleaning.normal_form import WIDE
from compdb.text.reading.editing import fused

_HYPHENS = ("-", "\u2010", "\xad")
_JOINS = re.compile(f"[{''.join(_HYPHENS)}]|{WIDE}")  # may need no space after it
_BOTH_WIDE = re.compile(WIDE * 2)
LAST_LETTERS = re.compile(r"[^\W\d_]+$")
FIRST_LETTERS = re.compile(r"[^\W\d_]+")
_LETTERS_THAT_ARE_WORDS = frozenset("AÀÅEÉÈIOUY")
_LONGEST_HALF = 60
# On the Zipf scale: 3 is once in a million words.
_KNOWN_ZIPF = 2.0
_COMMON_ZIPF = 3.0


def ends_in_hyphen(line: str) -> bool:
    return line.endswith(_HYPHENS) and line[-2:-1].isalnum()


def stops_in_mid_sentence(line: str) -> bool:
    last_word = line.rpartition(" ")[2]
    return last_word.endswith(",") or (last_word[-1:].isalpha() and last_word.islower())


def begins_word(letter: str, rest: str, language: str, *, is_spaced: bool) -> bool:
    """Whether a drop cap belongs to what follows, as in "H|eat", or is a word, as in "A|heat"."""
    if letter.upper() not in _LETTERS_THAT_ARE_WORDS:
        return True
    if is_spaced:
        return False
    rest = rest.rstrip(".,;:")
    return _zipf(letter + rest, language) >= _COMMON_ZIPF or not is_known(rest, language)


def is_known(word: str, language: str) -> bool:
    return _zipf(word, language) >= _KNOWN_ZIPF


def _zipf(word: str, language: str) -> float:
    rules = profile(language)
    if not rules.pipeline or rules.segmentation:
        return 0.0
    if word.isalpha():  # wordfreq takes a fifth of a second to load, in each process
        share = frequencies(rules.code, "best").get(word.casefold())
        return round(log10(float(share)) + 9, 2) if share else 0.0
    from wordfreq import zipf_frequency

    return zipf_frequency(word, rules.code)


class LineJoiner:
    """Joins wrapped lines, using the spellings found in the rest of the text."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._profile = profile(language)
        self._zipf = partial(_zipf, language=language)

    def join(self, lines: list[Block]) -> Block:
        """One block, of the first line's kind."""
        if not any(line.spans or _JOINS.match(line.text[-1:]) for line in lines):
            return Block(" ".join([line.text for line in lines]), lines[0].kind)
        parts, spans, start = [], [], 0
        for line, following in zip_longest(lines, lines[1:]):
            text = line.text
            if following and ends_in_hyphen(text):
                head = text[:-1]
                text = head if text[-1] == "\xad" else head + self._joint(head, following.text)
            elif following and not _BOTH_WIDE.match(text[-1:] + following.text[:1]):
                text += " "
            for first, end, marking in line.spans:  # one that ends the line runs on into the next
                end = len(text) if end == len(line.text) else end
                spans.append(MarkedSpan(start + first, start + end, marking))
            parts.append(text)
            start += len(text)
        return Block("".join(parts), lines[0].kind, fused(spans))

    @cached_property
    def _spellings(self) -> set[str]:
        """Every run of letters, and every two runs that a hyphen links within a line."""
        spellings: set[str] = set()
        for word in set(re.findall(r"[^\W\d_]+(?:[-\u2010][^\W\d_]+)*", self._text.lower())):
            runs = re.split("[-\u2010]", word)
            spellings.update(runs, map("{}-{}".format, runs, runs[1:]))
        return spellings

    def _joint(self, head: str, tail: str) -> str:
        """What stands between the two halves: nothing, the hyphen, or the hyphen and a space."""
        before = LAST_LETTERS.search(head[-_LONGEST_HALF:])
        after = FIRST_LETTERS.match(tail)
        if not before or not after:
            return "-"
        left, right = before[0].lower(), after[0].lower()
        if f"{left}-{right}" in self._spellings:
            return "-"
        if left + right in self._spellings:
            return ""
        if right in self._profile.conjunctions and tail[after.end() : after.end() + 1] != "-":
            return "" if self._zipf(left + right) >= _COMMON_ZIPF else "- "
        if len(left) == 1 or before[0][-1].isupper() != after[0][0].isupper():
            return "-"
        # Where compounds are closed, or nothing is known, two words at a hyphen are likely one.
        if (
            self._profile.closed_compounds
            or self._profile.segmentation
            or not self._profile.pipeline
        ):
            return ""
        if head.endswith(f"-{before[0]}") or tail.startswith(f"{after[0]}-"):  # "up-to-date"
            return "" if min(self._zipf(left), self._zipf(right)) < _COMMON_ZIPF else "-"
        if self._zipf(left + right) >= _KNOWN_ZIPF:
            return ""
        two_words = min(self._zipf(left), self._zipf(right)) >= _COMMON_ZIPF
        return "-" if two_words or after[0].isupper() else ""
