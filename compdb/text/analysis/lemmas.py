"""Folds plural to singular, and adjectives' agreement, from the spelling alone.

simplemma's dictionaries also undo tense and comparison, which would turn "building code" into
"build code". So an entry is used only where it looks like a change of number or agreement.
"""

import re
from functools import cache, lru_cache

from compdb.text.analysis import unspaced
from compdb.text.analysis.tokens import MARK, fold, is_word, token_spans
from compdb.text.languages import profile
from compdb.text.languages.base import Lookup
from compdb.text.languages.citation import lexicon

# "APIs", "MP3s", "I/Os", "OSes". Once the word is folded, nothing tells these from "DNS".
_ACRONYM_PLURAL = re.compile(r"(.*[A-Z]/?[A-Z0-9]+)(?:s|(?<=[SX])es)")


class Lemmatiser:
    """Gives the lemmas of one language, and caches them."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._profile = profile(language)
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def _lemma(self, token: str) -> str:
        if self._profile.segmentation:
            return unspaced.lemma(token)
        if not is_word(token):
            return MARK
        if acronym := _ACRONYM_PLURAL.fullmatch(token):
            token = acronym[1]
        parts = fold(token).split("-")
        first = 0 if self._profile.inflects_every_part else len(parts) - 1
        lookup = word_list(self.language)
        parts[first:] = [self._profile.lemma(part, lookup) for part in parts[first:]]
        return "-".join(parts)

    def lemmas(self, term: str) -> str:
        """The lemmas that a dictionary entry has in running text, joined by spaces."""
        spans = token_spans(term, self.language)
        return " ".join(self.lemma(term[start:end]) for start, end in spans).strip(f"{MARK} ")


@cache
def lemmatiser(language: str) -> Lemmatiser:
    return Lemmatiser(language)


@cache
def word_list(language: str) -> Lookup:
    """simplemma's dictionary of a language."""
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return lambda word: None
    strategy = DictionaryLookupStrategy(_CompiledDictionaries())

    def lookup(word: str) -> str | None:
        lemma = strategy.get_lemma(word, language)
        return fold(lemma) if lemma and " " not in lemma else None

    return lookup


class _CompiledDictionaries:
    """Gives simplemma the compiled form of its dictionaries."""

    get_dictionary = staticmethod(lambda lang: lexicon(lang))
