"""Finds the dictionary's terms in a source by their lemmas, which is all that English needs."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from compdb.dictionary.glossary.markup import GAP
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages import profile
from compdb.text.matching.matcher import HEAD_LETTERS, Listed, Matcher, Token

_PART = re.compile("[^-]+")


class SourceMatcher(Matcher):
    """Also finds terms in "safety … valve", "the valve's seat", "valve-like" and "switched off"."""

    def __init__(
        self, language: str, entries: Iterable[Listed], is_verb: Callable[[Listed], bool]
    ) -> None:
        super().__init__(language, entries)
        self._is_verb = is_verb
        self._profile = profile(language)
        self._listed = lru_cache(maxsize=1 << 16)(word_list(language))
        self._particles = {particle[:HEAD_LETTERS] for particle in self._profile.particles}

    def tokens(self, chunk: str) -> list[Token]:
        tokens = []
        for token in super().tokens(chunk) if chunk != GAP.strip() else ():
            word = chunk[token.start : token.end]
            if token.lemma.endswith("'s"):
                # As two tokens, they still spell the "driver's" of "driver's seat".
                joint, owner = token.end - 2, self._lemma(word[:-2])
                tokens.append(self.token(token.start, joint, owner))
                token = self.token(joint, token.end, "'s")
            elif self._profile.lemmas_find_terms and "-" in word:
                token.others = [(part, "in compound") for part in self._parts(chunk, token)]
            elif self._profile.lemmas_find_terms and (verb := self._as_verb(word.lower(), token)):
                token.others = [(verb, "conjugated")]
            tokens.append(token)
        return tokens

    def _parts(self, chunk: str, token: Token) -> Iterator[Token]:
        """The nouns among the words that hyphens join."""
        for word in _PART.finditer(chunk, token.start, token.end):
            part = self.token(*word.span(), self._lemma(word[0]))
            part.followers = frozenset()
            if part.entries and not all(map(self._is_verb, part.entries)):
                yield part

    def _as_verb(self, word: str, token: Token) -> Token | None:
        infinitive = self._listed(word)
        if not infinitive or infinitive == token.lemma:
            return None
        verb = self.token(token.start, token.end, infinitive)
        may_be_phrasal = not verb.followers.isdisjoint(self._particles)
        return verb if may_be_phrasal or any(map(self._is_verb, verb.entries)) else None
