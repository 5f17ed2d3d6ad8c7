"""Checks that depend on exact spelling: copied text, names, and nearly equal translations."""

import re
import unicodedata

from compdb.dictionary.glossary.forms import SHORTEST_BASE, plain
from compdb.dictionary.glossary.phrases import find_written
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.text.languages import profile
from compdb.text.languages.wording import is_unspaced, wording

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_FEWEST_PROSE_WORDS, _FEWEST_PROSE_CHARACTERS = 3, 8
_ENDINGS_OF_NAMES = ("", "s", "es")


def word_set(text: str) -> frozenset[str]:
    return frozenset(_NOT_ALPHANUMERIC.sub(" ", text).casefold().split())


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text))


def is_copy(source: str, target: str) -> bool:
    if _initial(source) != _initial(target):  # which settles most segments
        return False
    return _letters(source).casefold() == _letters(target).casefold()


def _initial(text: str) -> str:
    return next(filter(str.isalnum, unicodedata.normalize("NFKC", text)), "").casefold()[:1]


def is_prose(text: str, language: str, target_language: str) -> bool:
    """Whether it is no name or code: it has a function word that the target language lacks."""
    if profile(language).segmentation:
        # Japanese and Chinese may share a label's characters. No other language can keep any.
        fewest = _FEWEST_PROSE_CHARACTERS if profile(target_language).segmentation else 1
        return sum(map(is_unspaced, text)) >= fewest
    words = text.split()
    markers = wording(language).stop_words - wording(target_language).stop_words
    if len(words) < _FEWEST_PROSE_WORDS:
        return False
    is_sentence = words[0].istitle() and words[1].islower()
    return not markers.isdisjoint(words) or (is_sentence and words[0].lower() in markers)


def find_name(sentence: Sentence, name: str) -> list[Place]:
    """A name that keeps its capitals, though a heading or the start of a sentence may add some."""
    letters = _letters(name)
    spellings = (letters, letters[:1].upper() + letters[1:], letters.upper())

    def is_kept(place: Place) -> bool:
        after = sentence.edges(place)[1]
        # "Assistent" is no form of "Assist", but "Bluetoothverbinding" is a compound.
        is_other_word = after not in _ENDINGS_OF_NAMES and len(after) <= SHORTEST_BASE
        if is_other_word and sentence.forms.profile.inflections:
            return False
        written = _letters(sentence.written(place))
        return letters.islower() or any(spelling in written for spelling in spellings)

    return list(filter(is_kept, find_written(sentence, name)))


def spells_forbidden(written: str, allowed: str, forbidden: str) -> bool | None:
    """Which of two translations some words are, where both were found in them; None if unclear.

    They may differ only in hyphens, capitals, accents or a length mark, as "E-Mail" and "Email" do.
    """
    if written == forbidden:
        return True
    if plain(_letters(allowed)) != plain(_letters(forbidden)):
        return None
    for fold in (str, str.lower, str.casefold):
        is_allowed, is_forbidden = fold(allowed) in fold(written), fold(forbidden) in fold(written)
        if is_allowed != is_forbidden:
            return is_forbidden
        if is_allowed and len(fold(allowed)) != len(fold(forbidden)):
            return len(forbidden) > len(allowed)
    return None
