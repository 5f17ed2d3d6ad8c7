"""The one rule for which entry some words of a text stand for.

They need the entry's lemmas, give or take spaces and hyphens, and its meaningful capitals. Where
several entries qualify, the closest takes the words for itself.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tokens import MARK, fold, token_spans
from compdb.text.counting.identity import MAX_WORDS, variant_key
from compdb.text.matching.capitals import Usage, case_distance, fits


class Listed(NamedTuple):
    """What matching needs to know of a dictionary entry."""

    id: int  # of two entries that are equally close, the later wins
    term: str
    lemmas: str
    stands_alone: bool = False  # it was split from its variants
    title_cased: bool = False  # its source starts every term with a capital


class Match(NamedTuple):
    entry: Listed
    start: int
    end: int


def _closed(lemmas: str) -> str:
    return lemmas.replace(" ", "").replace("-", "")


class Matcher:
    """The time that a sentence takes hardly grows with the number of entries."""

    def __init__(self, language: str, entries: Iterable[Listed]) -> None:
        self._language = language
        self._entries: dict[str, list[Listed]] = defaultdict(list)
        for entry in entries:
            self._entries[_closed(entry.lemmas)].append(entry)
        self._keys = sorted(self._entries)
        self._token = lru_cache(maxsize=1 << 16)(self._describe)

    def find(self, text: str) -> list[Match]:
        """Every match in the order of the text, those inside a longer one included."""
        spans = token_spans(text, self._language)
        tokens = [self._token(text[start:end]) for start, end in spans]
        matches = []
        for first, (_, closed, goes_on) in enumerate(tokens):
            last = first
            while goes_on:
                if entries := self._entries.get(closed):
                    start, end = spans[first][0], spans[last][1]
                    usage = Usage(text[start:end], text[:start], text[end:])
                    lemmas = [token[0] for token in tokens[first : last + 1]]
                    if entry := self._closest(entries, lemmas, usage):
                        matches.append(Match(entry, start, end))
                if (last := last + 1) == len(tokens):
                    break
                closed += tokens[last][1]
                goes_on = self._begins_a_key(closed)
        return matches

    def _describe(self, token: str) -> tuple[str, str, bool]:
        """Its lemma, that without hyphens, and whether an entry may start with it."""
        lemma = lemmatiser(self._language).lemma(token)
        return lemma, _closed(lemma), lemma != MARK and self._begins_a_key(_closed(lemma))

    def _begins_a_key(self, letters: str) -> bool:
        place = bisect_left(self._keys, letters)
        return place < len(self._keys) and self._keys[place].startswith(letters)

    def _closest(self, entries: list[Listed], run: list[str], usage: Usage) -> Listed | None:
        lemmas = " ".join(run)
        fitting = [
            entry
            for entry in entries
            if entry.lemmas == lemmas
            or (
                not entry.stands_alone
                and len(run) <= MAX_WORDS
                and variant_key(entry.lemmas) == variant_key(lemmas)
            )
            if fits(entry.term, entry.title_cased, usage, self._language)
        ]
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        return min(
            fitting,
            key=lambda entry: (
                entry.lemmas != lemmas,
                fold(entry.term).lstrip(".#$@") != fold(usage.spelled),
                case_distance(entry.term, usage),
                entry.term != usage.spelled,
                -entry.id,
            ),
        )


def longest(matches: Iterable[Match]) -> list[Match]:
    """Of matches that overlap, the longest, and of those the first."""
    kept: list[Match] = []
    taken: set[int] = set()
    for match in sorted(matches, key=lambda match: (match.start - match.end, match.start)):
        if taken.isdisjoint(places := range(match.start, match.end)):
            taken.update(places)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)
