"""What the words of two targets may share, though they are spelt differently."""

from functools import lru_cache

from compdb.text.analysis.compounds import parts_of
from compdb.text.languages import profile
from compdb.text.languages.citation import lexicon
from compdb.text.languages.citation.any_language import infinitive_of
from compdb.text.languages.tags import base_language
from compdb.text.languages.wording import wording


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
