"""The uses of terms that a source's spelling hides from the matcher.

Each function rewrites the source without moving a word, so that matches keep their offsets.
"""

import re
from collections.abc import Container
from functools import lru_cache

from compdb.text.analysis.lemmas import lemmatiser, word_list

_HIDING = re.compile(r"(?<=\w)['’]s\b|(?<=\w )…(?= \w)")
_WORD = re.compile(r"[^\W\d_]{3,}")


def without_codes_and_possessives(source: str) -> str:
    """For "safety … valve", where the dots stand for an inline code, and for "the valve's seat"."""
    return _HIDING.sub(lambda found: " " * len(found[0]), source)


def with_infinitives(source: str, verbs: Container[str], language: str) -> str:
    """For "tightened" and "switching off", if "tighten" and "switch" are among the `verbs`."""

    def infinitive(word: re.Match[str]) -> str:
        base = _base(word[0].lower(), language)
        fits = base in verbs and len(base) <= len(word[0])
        return base.ljust(len(word[0])) if fits else word[0]

    return _WORD.sub(infinitive, source)


@lru_cache(maxsize=1 << 16)
def _base(word: str, language: str) -> str:
    """Empty for a word that the matcher knows as it stands, such as a plural."""
    base = word_list(language)(word) or word
    return "" if base == lemmatiser(language).lemma(word) else base
