"""Cuts closed compounds, such as "Kühlkörper", into the words that they are made of."""

import re
from functools import lru_cache

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.languages import profile
from compdb.text.languages.citation import frequency, in_case_of, lexicon

_SHORTEST_PART = 4
_LONGEST_COMPOUND = 40
_LINKS = ("", "s", "n", "en", "es", "e")


@lru_cache(maxsize=1 << 16)
def parts_of(word: str, language: str) -> list[str]:
    """The lemmas into which a closed compound may be cut in two."""
    if not profile(language).closed_compounds or len(word) > _LONGEST_COMPOUND or " " in word:
        return []
    if "-" in word:
        pieces = [part for cut in re.finditer("-", word) for part in _halves(word, cut.start(), 1)]
        return [_lemma(piece, language) or piece for piece in pieces if len(piece) > 2]
    parts: list[str] = []
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        start, end = _halves(word, cut, 0)
        if last := _lemma(end, language):
            starts = (_lemma(start.removesuffix(link), language) for link in _LINKS)
            first = max(
                filter(None, starts), key=lambda each: frequency(each, language), default=None
            )
            # A long first part may be a compound that the list lacks.
            if first or (
                not parts and len(start) > 2 * _SHORTEST_PART and len(end) > _SHORTEST_PART
            ):
                parts += [first or start.removesuffix("s"), last]
    return parts


def _halves(word: str, cut: int, gap: int) -> tuple[str, str]:
    return word[:cut], word[cut + gap :]


def _lemma(part: str, language: str) -> str | None:
    word = part.capitalize() if profile(language).capitalises_nouns else part.lower()
    is_listed = len(part) >= _SHORTEST_PART and word in lexicon(language)
    return singular_of(word, language) if is_listed else None


def singular_of(word: str, language: str) -> str:
    """By the rules that count a corpus in this language, which mend the list's errors."""
    lemma = lemmatiser(language).lemma(word)
    return (
        in_case_of(word, lemma) if lemma[:2] == word[:2].lower() and lemma != word.lower() else word
    )
