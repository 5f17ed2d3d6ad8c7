"""Folds plural to singular, and adjectives' agreement, from the spelling alone.

simplemma's dictionaries also undo tense and comparison, which would turn "building code" into
"build code". So an entry is used only where it looks like a change of number or agreement.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from compdb.text.analysis import unspaced
from compdb.text.analysis.tokens import MARK, fold, is_word, token_spans
from compdb.text.languages import profile
from compdb.text.languages.base import Lookup
from compdb.text.languages.citation import lexicon

# "APIs", "MP3s", "I/Os", "OSes". Once the word is folded, nothing tells these from "DNS".
_ACRONYM_PLURAL = re.compile(r"(.*[A-Z]/?[A-Z0-9]+)(?:s|(?<=[SX])es)")
_APOSTROPHES = "'’ʼ"
_APOSTROPHE = re.compile(f"[{_APOSTROPHES}]")
# simplemma knows which marks to ignore in these. Others do without it: it is slow to import.
_WITH_OPTIONAL_MARKS = ("ar", "grc", "he", "hy")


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
    """simplemma's dictionary of a language. A word is also tried in the other letter case."""
    listed = lexicon(language)

    def find(word: str) -> str | None:
        for spelling in _with_each_apostrophe(word):
            recased = spelling.lower() if spelling[:1].isupper() else spelling.capitalize()
            if lemma := listed.get(spelling) or listed.get(recased):
                return lemma
        return None

    def lookup(word: str) -> str | None:
        lemma = get_lemma(word)
        return fold(lemma) if lemma and " " not in lemma else None

    get_lemma = _library_lookup(language) if language in _WITH_OPTIONAL_MARKS else find
    return lookup


def _with_each_apostrophe(word: str) -> Iterator[str]:
    yield word
    if _APOSTROPHE.search(word):
        yield from (_APOSTROPHE.sub(each, word) for each in _APOSTROPHES)


def _library_lookup(language: str) -> Lookup:
    from simplemma.strategies import DictionaryLookupStrategy

    return partial(DictionaryLookupStrategy(_CompiledDictionaries()).get_lemma, lang=language)


class _CompiledDictionaries:
    """Gives simplemma the compiled form of its dictionaries."""

    get_dictionary = staticmethod(lambda lang: lexicon(lang))
