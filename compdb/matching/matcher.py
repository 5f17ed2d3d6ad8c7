"""The one rule for which entry some words of a text stand for.

They need the entry's lemmas, give or take spaces and hyphens, and its meaningful capitals. Where
several entries qualify, the closest takes the words for itself.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from compdb.analysis.lemmas import lemmatiser
from compdb.analysis.tokens import MARK, fold, token_spans
from compdb.counting.identity import MAX_WORDS, variant_key
from compdb.matching.capitals import Usage, case_distance, fits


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
    """The time that a sentence takes does not grow with the number of entries."""

    def __init__(self, language: str, entries: Iterable[Listed]) -> None:
        self._language = language
        self._entries: dict[str, list[Listed]] = defaultdict(list)
        # Longer entries are found by their first word, and have no variants.
        self._long_lengths: dict[str, set[int]] = defaultdict(set)
        for entry in entries:
            self._entries[_closed(entry.lemmas)].append(entry)
            if len(lemmas := entry.lemmas.split(" ")) > MAX_WORDS:
                self._long_lengths[lemmas[0]].add(len(lemmas))

    def find(self, text: str) -> list[Match]:
        """Every match in the order of the text, those inside a longer one included."""
        spans = token_spans(text, self._language)
        lemma_of = lemmatiser(self._language).lemma
        lemmas = [lemma_of(text[start:end]) for start, end in spans]
        closed = [_closed(lemma) for lemma in lemmas]
        matches = []
        for first, lemma in enumerate(lemmas):
            if lemma == MARK:
                continue
            for length in (*range(1, MAX_WORDS + 1), *sorted(self._long_lengths.get(lemma, ()))):
                stop = first + length
                if stop > len(lemmas):
                    break
                if entries := self._entries.get("".join(closed[first:stop])):
                    start, end = spans[first][0], spans[stop - 1][1]
                    usage = Usage(text[start:end], text[:start], text[end:])
                    if entry := self._closest(entries, lemmas[first:stop], usage):
                        matches.append(Match(entry, start, end))
        return matches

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
