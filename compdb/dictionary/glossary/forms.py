"""The forms that one word of a translation may take in a sentence."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from compdb.dictionary.glossary.katakana import length_marks
from compdb.text.analysis.lemmas import lemmatiser, word_list
from compdb.text.languages.wording import is_unspaced, without_accents, wording

SHORTEST_BASE = 3
_LONGEST_ENDING = 3  # where a profile lists none
_LONGEST_STACK, _SHORTEST_STACKING_BASE = 8, 5
_LONGEST_WORD = 60
_SILENT = re.compile("['’\u00ad\u200c\u200dー]")
_RESPELLED = str.maketrans({"œ": "oe", "ё": "е"})
_DOTTED_I = str.maketrans("Iİ", "ıi")
_FINAL_VOWEL = re.compile("[aeiıouyаеийоуыьюя]$")


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """A word's letters, without case and accents."""
    letters = without_accents(unicodedata.normalize("NFKC", word).casefold())
    return _SILENT.sub("", letters.translate(_RESPELLED)) or word


class WordPattern(NamedTuple):
    """What to look for in a sentence, to find one word of a term."""

    bases: tuple[str, ...]  # what may stand before an ending, the longest first
    stem: str  # where a profile lists no endings, any word with this stem will do
    joins: bool  # it may be written together with other words
    derives: bool = False  # it may become another part of speech
    spelling: str = ""  # a pattern for its katakana, whose length marks the bases lack
    lemmas: tuple[str, ...] = ()  # any word that the word list gives one of these will do


class Forms:
    """Knows how one language inflects and compounds its words. Get it from `forms`."""

    def __init__(self, language: str) -> None:
        self.wording = wording(language)
        self.profile = self.wording.profile
        self.conjunctions = frozenset(map(plain, self.profile.conjunctions))
        remembered = lru_cache(maxsize=1 << 16)
        self.plain = remembered(lambda word: plain(self.recased(word)))
        self.stem = remembered(lambda word: self.wording.stem(self.recased(word)))
        self.as_written = remembered(self._as_written)
        self.inflected = remembered(self._inflected)
        self.derived = remembered(self._derived)
        self.lemma = remembered(self._lemma)
        self.parts = remembered(self._parts)
        self.is_word = remembered(self._is_word)
        self.are_other_words = remembered(self._are_other_words)
        self.ends_in_prefix = remembered(self._ends_in_prefix)

    def recased(self, word: str) -> str:
        """With small letters for the capitals that `str.lower` would get wrong."""
        return word.translate(_DOTTED_I) if self.profile.has_dotless_i else word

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

    def is_first_part(self, written: str) -> bool:
        """Whether the start of a compound is a word, or a verb's stem: "Absperr|hahn"."""
        is_long = len(written) > SHORTEST_BASE
        return self.is_word(written) or (is_long and self.is_word(written + "en"))

    def is_next_part(self, written: str) -> bool:
        """Whether the rest of a compound is a word, give or take its linking letters."""
        links = [written[:size] for size in range(_LONGEST_ENDING)]
        return any(
            self.is_word(written.removeprefix(link)) for link in filter(self.is_ending, links)
        )

    def is_derivation(self, letters: str) -> bool:
        """Whether letters after a root only inflect it, or make another part of speech of it."""
        rests = [letters.removeprefix(ending) for ending in self.profile.derivations]
        return any(map(self.is_ending, [letters, *rests]))

    def _as_written(self, word: str) -> WordPattern:
        # Scripts without capitals also attach their particles, or have no spaces at all.
        is_uncased = word.isalpha() and word.lower() == word.upper()
        joins = self.profile.closed_compounds or is_uncased
        return WordPattern((self.plain(word),), "", joins, spelling=length_marks(word))

    def _inflected(self, word: str, is_head: bool) -> WordPattern:
        """A term's head loses only the endings that the word list confirms.

        "Felder" is the plural of "Feld", but a "Drucker" is no "Druck".
        """
        pattern, letters = self.as_written(word), self.plain(word)
        if word.isupper() or not letters.isalpha() or is_unspaced(word):
            return pattern
        lemma = self.lemma(word)
        # The word list takes "Pumpe" for a form of "Pump", which the profile knows better.
        if lemma and self.profile.capitalises_nouns and word[0].isupper():
            lemma = (
                letters if plain(lemmatiser(self.profile.code).lemma(word)) == letters else lemma
            )
        pattern = pattern._replace(lemmas=(letters, lemma or letters))
        if not self.profile.inflections:
            stem = self.stem(word)
            shorter = {stem, _FINAL_VOWEL.sub("", letters)}
            return self._with_bases(pattern._replace(stem=stem), shorter)
        shorter = {letters.removesuffix(ending) for ending in self.profile.inflections}
        if is_head and lemma == letters:
            shorter = set()
        elif is_head and lemma:
            shorter.add(lemma)
        return self._with_bases(pattern, shorter)

    def _derived(self, word: str) -> WordPattern:
        """What the word shares with those of its family: "Installation", "installieren"."""
        pattern = self.inflected(word, False)
        if len(pattern.bases) == 1 and (word.isupper() or is_unspaced(word)):
            return pattern
        roots = {
            base.removesuffix(ending)
            for base in pattern.bases
            for ending in self.profile.derivations
            if len(base) - len(ending) > SHORTEST_BASE
        }
        return self._with_bases(pattern._replace(stem=self.stem(word), derives=True), roots)

    def _with_bases(self, pattern: WordPattern, more: set[str]) -> WordPattern:
        bases = {*pattern.bases, *(base for base in more if len(base) >= SHORTEST_BASE)}
        bases |= {
            changed
            for base in bases
            for end, replacement in self.profile.stem_changes
            if len(changed := re.sub(end, replacement, base)) >= SHORTEST_BASE
        }
        return pattern._replace(bases=tuple(sorted(bases, key=lambda base: (-len(base), base))))

    def _lemma(self, word: str) -> str | None:
        """A closed compound that the list lacks inflects like its last part."""
        lookup, word = word_list(self.profile.code), self.recased(word)
        cuts = range(SHORTEST_BASE, min(len(word), _LONGEST_WORD) - SHORTEST_BASE)
        for cut in (0, *(cuts if self.profile.closed_compounds else ())):
            part = word[cut:].capitalize() if word[0].isupper() else word[cut:]
            if lemma := lookup(part):
                return plain(word[:cut] + lemma)
        return None

    def _parts(self, word: str) -> list[tuple[int, int, str]]:
        """The lemmas of a word and of its two halves, each with its range in the plain letters.

        Where a profile lists endings, those find the halves.
        """
        size, lookup = len(self.plain(word)), word_list(self.profile.code)
        parts = [(0, size, lemma)] if (lemma := self.lemma(word)) else []
        if self.profile.closed_compounds and not self.profile.inflections:
            for cut in range(SHORTEST_BASE + 1, min(size, _LONGEST_WORD) - SHORTEST_BASE):
                if (first := lookup(word[:cut])) and (last := lookup(word[cut:])):
                    parts += [(0, cut, plain(first)), (cut, size, plain(last))]
        return parts

    def _is_word(self, written: str) -> bool:
        """Whether a piece of a compound is a word, or ends in one, give or take a linking s."""
        if not self.profile.inflections:
            return len(written) > SHORTEST_BASE
        return any(self._lemma(each) for each in (written, written.removesuffix("s")) if each)

    def differ_in_accents(self, word: str, written: str) -> bool:
        """Whether accents alone make it a form of another word: "drückt" of "drucken".

        Capitals may lack their accents, and Swiss German has no ß.
        """
        lookup = word_list(self.profile.code)
        pairs = (word.lower(), written.lower()), (lookup(word) or "", lookup(written) or "")
        for pair in () if written.isupper() else pairs:
            ours, theirs = (each[1:].translate(_RESPELLED) for each in pair)
            is_respelled = theirs in (ours, ours.replace("ß", "ss"))
            if not is_respelled and self.plain(pair[0]) == self.plain(pair[1]):
                return self.are_other_words(word, written)
        return False

    def _are_other_words(self, one: str, other: str) -> bool:
        """Whether the word list has both, as forms of different lemmas."""
        ours, theirs = self._lemmas(one), self._lemmas(other)
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def _lemmas(self, word: str) -> set[str]:
        """All that it may be a form of; none if the word list lacks it."""
        if not (listed := word_list(self.profile.code)(word)):
            return set()
        is_noun = word[0].isupper() or not self.profile.capitalises_nouns
        own = lemmatiser(self.profile.code).lemma(word) if is_noun else listed
        return {listed, word.lower(), own}

    def _ends_in_prefix(self, before: str, word: str, prefixes: frozenset[str]) -> bool:
        """Whether a compound's letters before a word end in its prefix: "Suchaus|druck"."""
        lookup = word_list(self.profile.code)
        return not lookup(before) and any(
            lookup(before[-len(prefix) :] + word) and self.is_first_part(before[: -len(prefix)])
            for prefix in filter(plain(before).endswith, prefixes)
        )


@cache
def forms(language: str) -> Forms:
    return Forms(language)
