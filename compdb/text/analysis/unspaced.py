"""Tokens, lemmas and tags of the languages that are written without spaces.

The profile's segmenter cuts their own scripts. What stands between those, such as "USB" or "3.5",
is cut as in any language, so that SQL can do the same.

A lemma is only a spelling in one width and case. So a term has the same letters however it was cut,
and all its cuts share a variant key.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import normalize

from compdb.text.analysis.sentences import Sentence, pack_spans
from compdb.text.analysis.tags import TAG
from compdb.text.analysis.tokens import (
    KATAKANA,
    MARK,
    UNSPACED,
    fold,
    is_word,
    narrowed,
    segmented,
)
from compdb.text.languages import profile

# サーバー is サーバ, but a shorter word needs its last vowel: カバー is no カバ.
LONG_VOWEL_PATTERN = f"(?<=[{KATAKANA}]{{3}})ー$"

_LONG_VOWEL = re.compile(LONG_VOWEL_PATTERN)
# A space in these scripts sets things apart, except between katakana, where it may be a style.
_SEPARATOR = re.compile(f"(?<=[{UNSPACED}])(?!(?<=[{KATAKANA}]) [{KATAKANA}]) (?=[{UNSPACED}])")


@lru_cache(maxsize=1 << 17)
def lemma(token: str) -> str:
    word = fold(normalize("NFKC", narrowed(token))).replace(" ", "")
    return _LONG_VOWEL.sub("", word) if is_word(narrowed(token)) and is_word(word) else MARK


class SegmentingTagger:
    """Analyses raw sentences as `Tagger` does, with the profile's segmenter."""

    def __init__(self, language: str) -> None:
        self._language = language

    def analyse(self, texts: Sequence[str]) -> list[Sentence]:
        return [*map(self._analyse, texts)]

    def _analyse(self, text: str) -> Sentence:
        tokens = segmented(text, self._language)
        if separators := [(*space.span(), "") for space in _SEPARATOR.finditer(text)]:
            tokens = sorted(tokens + separators)
        lemmas = [lemma(text[start:end]) for start, end, _ in tokens]
        tags = [
            TAG["PUNCT" if word == MARK else tag or _foreign_tag(word)]
            for word, (_, _, tag) in zip(lemmas, tokens, strict=True)
        ]
        return Sentence(text, " ".join(lemmas), bytes(tags), pack_spans([n[:2] for n in tokens]))


def _foreign_tag(word: str) -> str:
    """Words in other scripts are mostly names of things, or else a stretch of English."""
    if not any(map(str.isalpha, word)):
        return "NUM"
    return "X" if word in profile("en").function_words else "NOUN"
