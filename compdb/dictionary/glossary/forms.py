"""The forms that one word of a translation may take in a sentence."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.wording import is_unspaced, without_accents, wording

SHORTEST_BASE = 3
_LONGEST_ENDING = 3  # where a profile lists none
_LONGEST_STACK, _SHORTEST_STACKING_BASE = 8, 5
_LONGEST_WORD = 60
_SILENT = re.compile("['’\u00ad\u200c\u200dー]")
_RESPELLED = str.maketrans({"œ": "oe", "ı": "i", "ё": "е"})
_FINAL_VOWEL = re.compile("[aeiouyаеийоуыьюя]$")


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """A word's letters, without case and accents."""
    letters = without_accents(unicodedata.normalize("NFKC", word).casefold())
    return _SILENT.sub("", letters.translate(_RESPELLED)) or word


class Sought(NamedTuple):
    bases: tuple[str, ...]  # what may stand before an ending, the longest first
    stem: str  # where a profile lists no endings, any word with this stem will do
    joins: bool  # it may be written together with other words
    derives: bool = False  # it may become another part of speech


class Forms:
    """One language's inflection. Get it from `forms`."""

    def __init__(self, language: str) -> None:
        self.wording = wording(language)
        self.profile = self.wording.profile
        self.conjunctions = frozenset(map(plain, self.profile.conjunctions))
        self.inflected = lru_cache(maxsize=1 << 14)(self._inflected)
        self.derived = lru_cache(maxsize=1 << 14)(self._derived)
        self.lemma = lru_cache(maxsize=1 << 14)(self._lemma)
        self.is_word = lru_cache(maxsize=1 << 14)(self._is_word)

    def is_ending(self, letters: str) -> bool:
        if self.profile.inflections:
            return not letters or letters in self.profile.inflections
        return len(letters) <= _LONGEST_ENDING

    def can_inflect(self, size: int, ending: str) -> bool:
        """Whether a base of so many letters may take the ending."""
        if self.profile.inflections:
            return self.is_ending(ending)
        if self.profile.stacks_endings and size >= _SHORTEST_STACKING_BASE:
            return len(ending) <= _LONGEST_STACK
        # Where no list of endings says otherwise, "carte" is too much more than "car".
        return self.is_ending(ending) and len(ending) < max(size - 1, 1)

    def goes_on(self, written: str) -> bool:
        """Whether the rest of a compound is a word, give or take its linking letters."""
        links = [written[:size] for size in range(_LONGEST_ENDING)]
        return any(
            self.is_word(written.removeprefix(link)) for link in filter(self.is_ending, links)
        )

    def is_derivation(self, letters: str) -> bool:
        """Whether letters after a root only inflect it, or make another part of speech of it."""
        rests = [letters.removeprefix(ending) for ending in self.profile.derivations]
        return any(map(self.is_ending, [letters, *rests]))

    def as_written(self, word: str) -> Sought:
        # Scripts without capitals also attach their particles, or have no spaces at all.
        is_uncased = word.isalpha() and word.lower() == word.upper()
        return Sought((plain(word),), "", self.profile.closed_compounds or is_uncased)

    def _inflected(self, word: str, is_head: bool) -> Sought:
        """A term's head loses only the endings that the word list confirms.

        "Felder" is the plural of "Feld", but a "Drucker" is no "Druck".
        """
        sought, letters = self.as_written(word), plain(word)
        if word.isupper() or not letters.isalpha() or is_unspaced(word):
            return sought
        if not self.profile.inflections:
            stem = self.wording.stem(word)
            shorter = {stem, _FINAL_VOWEL.sub("", letters)}
            return self._with_bases(sought._replace(stem=stem), shorter)
        shorter = {letters.removesuffix(ending) for ending in self.profile.inflections}
        lemma = self.lemma(word) if is_head else None
        if lemma == letters:
            shorter = set()
        elif lemma:
            shorter.add(lemma)
        return self._with_bases(sought, shorter)

    def _derived(self, word: str) -> Sought:
        """What the word shares with those of its family: "Installation", "installieren"."""
        sought = self.inflected(word, False)
        if len(sought.bases) == 1 and (word.isupper() or is_unspaced(word)):
            return sought
        roots = {
            base.removesuffix(ending)
            for base in sought.bases
            for ending in self.profile.derivations
            if len(base) - len(ending) > SHORTEST_BASE
        }
        return self._with_bases(sought._replace(stem=self.wording.stem(word), derives=True), roots)

    def _with_bases(self, sought: Sought, more: set[str]) -> Sought:
        bases = {*sought.bases, *(base for base in more if len(base) >= SHORTEST_BASE)}
        bases |= {
            changed
            for base in bases
            for pattern, replacement in self.profile.stem_changes
            if len(changed := re.sub(pattern, replacement, base)) >= SHORTEST_BASE
        }
        return sought._replace(bases=tuple(sorted(bases, key=lambda base: (-len(base), base))))

    def _lemma(self, word: str) -> str | None:
        """A closed compound that the list lacks inflects like its last part."""
        lookup = word_list(self.profile.code)
        cuts = range(SHORTEST_BASE, min(len(word), _LONGEST_WORD) - SHORTEST_BASE)
        for cut in (0, *(cuts if self.profile.closed_compounds else ())):
            part = word[cut:].capitalize() if word[0].isupper() else word[cut:]
            if lemma := lookup(part):
                return plain(word[:cut] + lemma)
        return None

    def _is_word(self, written: str) -> bool:
        """Whether a piece of a compound is a word, or ends in one, give or take a linking s."""
        if not self.profile.inflections:
            return len(written) > SHORTEST_BASE  # no list is loaded for so little
        return any(self._lemma(each) for each in (written, written.removesuffix("s")) if each)


@cache
def forms(language: str) -> Forms:
    return Forms(language)
