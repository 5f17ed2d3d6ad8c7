"""What the words of two targets may share, though they are spelt differently."""

import re
from functools import lru_cache

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.languages import profile
from compdb.text.languages.citation import frequency, in_case_of, lexicon
from compdb.text.languages.citation.any_language import infinitive_of
from compdb.text.languages.tags import base_language
from compdb.text.languages.wording import wording

_SHORTEST_PART = 4
_LONGEST_COMPOUND = 40
_LINKS = ("", "s", "n", "en", "es", "e")


def roots_in(text: str, language: str) -> dict[str, str]:
    """The `_roots_of` its words, other than stop words."""
    roots: dict[str, str] = {}
    for piece in text.split():
        roots |= _roots_between_spaces(piece, language)
    return roots


@lru_cache(maxsize=1 << 15)
def _roots_between_spaces(text: str, language: str) -> dict[str, str]:
    words = (text[w.start : w.end] for w in wording(language).words(text) if not w.is_stop)
    return dict(root for word in words for root in _roots_of(word, base_language(language)).items())


@lru_cache(maxsize=1 << 15)
def _roots_of(word: str, language: str) -> dict[str, str]:
    """The stems of a word, of its lemma, and of the parts of a compound, each with its lemma."""
    lemma = lexicon(language).get(word) or lexicon(language).get(word.lower(), word)
    forms = [lemma, *parts_of(word, language)]
    if word.islower() and profile(language).verb_infixes:
        forms.append(infinitive_of([(word, "")], language) or word)
    stem = wording(language).stem
    return {stem(word): lemma} | {stem(form): form for form in forms}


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
