"""Words, stems and stop words in any language, with no tagger and no dictionary.

Hyphens and apostrophes part words, so "Daten-Navigator" and "d'impression" have two each. Where a
script has no spaces, each character is a word, except that a run of katakana is one.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import Stemmer

from compdb.text.languages import profile

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_WORD = regex.compile(
    rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}{_KATAKANA}]]"
    rf"[[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200c\u200d]--[{_UNSPACED}{_KATAKANA}]]*"
    r"(?:\+\+|#|['’]s\b)?"
    rf"|[{_KATAKANA}]+|[{_UNSPACED}]\p{{M}}*",
    regex.V1,
)
_IS_UNSPACED = regex.compile(rf"[{_UNSPACED}{_KATAKANA}]")
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_IGNORED = re.compile("['’]s$|[\u00ad\u200c\u200d]|(?<=...)ー$")  # フォルダー is フォルダ

_SHORTEST_STEM = 3
_PREFIX = 6  # the stem of a word where Snowball does not know the language
_COMMONEST = 30  # words that stand for stop words where a profile lists none


class Word(NamedTuple):
    """A word of a text, by its offsets."""

    start: int
    end: int
    stem: str
    is_stop: bool


class Wording:
    """Cuts one language's text into words, and stems them. Get it from `wording`."""

    def __init__(self, language: str) -> None:
        self.profile = profile(language)
        self.stop_words = self.profile.function_words | self.profile.stop_words
        self.stop_words = self.stop_words or _commonest_words(self.profile.code)
        self._described = lru_cache(maxsize=1 << 17)(self._describe)

    def words(self, text: str) -> list[Word]:
        return [Word._make(each.span() + self._described(each[0])) for each in _WORD.finditer(text)]

    def stems(self, text: str) -> list[str]:
        return [self._described(word)[0] for word in _WORD.findall(text)]

    def stem(self, word: str) -> str:
        """The same for most inflections of a word, whatever its case and accents."""
        return self._described(word)[0]

    def is_stop_word(self, word: str) -> bool:
        return self._described(word)[1]

    def _describe(self, word: str) -> tuple[str, bool]:
        folded = _IGNORED.sub("", unicodedata.normalize("NFKC", word).lower()) or word
        # "AN" and "DE" are acronyms.
        if folded in self.stop_words and not (len(word) > 1 and word.isupper()):
            return folded, True
        if is_unspaced(folded) or not folded[-1].isalpha():
            return folded, False
        stem = without_accents(self._snowball(folded))
        return stem[:_SHORTEST_STEM] + stem[_SHORTEST_STEM:].rstrip(
            self.profile.stray_endings
        ), False

    def _snowball(self, word: str) -> str:
        try:
            # A stemmer cannot be shared between threads, and costs next to nothing to make.
            stemmer = Stemmer.Stemmer(self.profile.stemmer or self.profile.code, 0)
        except (KeyError, UnicodeError):
            return word[:_PREFIX]
        return stemmer.stemWord(word) or word


@cache
def wording(language: str) -> Wording:
    """For a tag such as `de` or `zh-Hans`."""
    return Wording(language)


@lru_cache(maxsize=1 << 14)
def is_unspaced(word: str) -> bool:
    """Whether it begins in a script that is written without spaces."""
    return not word.isascii() and _IS_UNSPACED.match(word) is not None


def without_accents(word: str) -> str:
    """Marks on other letters than Latin ones stay: there they make another letter."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFD", word)))


def _commonest_words(code: str) -> frozenset[str]:
    import wordfreq

    if code not in wordfreq.available_languages("small"):
        return frozenset()
    return frozenset(wordfreq.top_n_list(code, _COMMONEST, "small"))
