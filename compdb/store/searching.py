"""Turns typed words into patterns over lemmas, and into keys of the word index."""

import re
import unicodedata
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate

from compdb.languages import profile
from compdb.store.connection import Store


@dataclass(frozen=True)
class Search:
    """A term matches if its lemmas match every pattern, or if it has the variant key."""

    patterns: list[str]
    variant_key: int | None
    index_words: list[str]  # a term that matches the patterns has one of them
    uses: int  # of those words in the corpus


class Vocabulary:
    """The corpus's words, as one text that is quick to search. Keep it until the corpus changes."""

    def __init__(self, store: Store, language: str) -> None:
        self._language = language
        joined, self._uses = store.row("vocabulary")
        self._words = joined.split(" ")
        self._starts = list(accumulate((len(word) + 1 for word in self._words), initial=0))
        self._parts = f" {joined} ".replace("-", " ").replace("/", " ")

    def beginnings(self, typed: str) -> Search:
        """Terms in which each typed word begins a word or, in Dutch and German, is part of one."""
        from compdb.analysis.lemmas import lemmatiser
        from compdb.analysis.tokens import fold, is_word, token_spans
        from compdb.counting.identity import variant_key

        typed, lemmatise = unicodedata.normalize("NFC", typed), lemmatiser(self._language)
        spaced = fold(typed).replace("-", " ").replace("/", " ")
        tokens = [spaced[start:end] for start, end in token_spans(spaced, self._language)]
        readings = [{word, lemmatise.lemma(word)} for word in tokens if is_word(word)] or [{typed}]
        choices = ["|".join(map(re.escape, sorted(both))) for both in readings]
        is_closed = profile(self._language).closed_compounds
        start, space = ("", "") if is_closed else ("(?:^|[- /])", " ")
        found = (self._having({space + word for word in both}) for both in readings)
        return Search(
            [f"{start}(?:{choice})" for choice in choices],
            variant_key(lemmatise.lemmas(typed)),
            *min(found, key=lambda words_and_uses: words_and_uses[1]),
        )

    def whole_word(self, lemma: str) -> Search:
        """Terms that have exactly this word, between spaces or hyphens."""
        piece = f" {lemma} ".replace("-", " ").replace("/", " ")
        return Search([f"(?:^|[- ]){re.escape(lemma)}(?:$|[- ])"], None, *self._having({piece}))

    def _having(self, pieces: set[str]) -> tuple[list[str], int]:
        places = set()
        for piece in pieces:
            at = self._parts.find(piece)
            while 0 <= at < self._starts[-1]:
                places.add(bisect(self._starts, at) - 1)
                at = self._parts.find(piece, at + 1)
        return [self._words[at] for at in places], sum(self._uses[at] for at in places)
