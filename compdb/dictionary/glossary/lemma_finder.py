"""Finds the dictionary's terms in a source by their lemmas, which is all that English needs."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from compdb.dictionary.glossary.markup import GAP
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages import profile
from compdb.text.matching.matcher import HEAD_LETTERS, Listed, Match, Matcher, Token

_LONGEST_WORD = 40
_PART = re.compile("[^-]+")


class LemmaFinder(Matcher):
    """Also finds terms in "safety … valve", "the valve's seat", "valve-like" and "switched off"."""

    def __init__(
        self, language: str, entries: Iterable[Listed], is_verb: Callable[[Listed], bool]
    ) -> None:
        super().__init__(language, entries)
        self._is_verb = is_verb
        self._profile = profile(language)
        self._listed = lru_cache(maxsize=1 << 16)(word_list(language))
        conjunctions = "|".join(sorted(self._profile.conjunctions))
        self._coordination = re.compile(rf" (?:{conjunctions}) (?=(\w+)([- ])(\w+))")
        self._particles = {particle[:HEAD_LETTERS] for particle in self._profile.particles}

    def elided(self, text: str) -> list[Match]:
        """The "input device" of "input and output devices", and "pre- or post-heating"."""
        matches = []
        for found in self._coordination.finditer(text):
            before = text[max(found.start() - _LONGEST_WORD, 0) : found.start()].rpartition(" ")[2]
            other, joint, shared = found.groups()
            if other in self._profile.function_words or before.endswith("-") != (joint == "-"):
                continue
            start, shift = found.start() - len(before), found.start(3) - len(before.rstrip("-")) - 1
            words = f"{before.rstrip('-')} {shared}"
            matches += [
                Match(match.entry, start + match.start, shift + match.end, "elided")
                for match in self.find(words)
                if match.form == "plain" and match.start < len(before) < match.end - 1
            ]
        return matches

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
