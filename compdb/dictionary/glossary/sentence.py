"""A translated segment, prepared so that words can be found in it across spaces and hyphens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from compdb.dictionary.glossary.forms import SHORTEST_BASE, Sought, forms, plain
from compdb.text.languages.wording import is_unspaced

# What may stand inside a word of a term. The readers write an inline code as " … ".
_JOINT = re.compile(r"[-‐‑–\s・·]?|[-‐‑]? … [-‐‑]?")
# Quotes and inline codes do not part the words of a term, but a dash does.
_SOFT_GAP = re.compile(r"""(?!\s[-‐‑–]\s)[-‐‑–\s・·/'’"“”„«»‹›‘‚「」…]*""")
_HYPHEN_AFTER = re.compile(r"[-‐‑][\s,/]")
_HYPHEN_BEFORE = re.compile(r"[\s,/][-‐‑]$")
_SURE_LETTERS = 5  # a shorter word may lie inside another by chance, as "Tor" does in "Motor"
ELLIPSIS_WORDS = 8


class Place(NamedTuple):
    """Where something was found: its first and last word, and its range in `Sentence.letters`."""

    first: int
    last: int
    start: int
    end: int

    def through(self, other: "Place") -> "Place":
        return Place(
            min(self.first, other.first),
            max(self.last, other.last),
            min(self.start, other.start),
            max(self.end, other.end),
        )

    def covers(self, other: "Place") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Place") -> bool:
        return self.start < other.end and other.start < self.end


class Sentence:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.forms = forms(language)
        self.words = self.forms.wording.words(text)
        self.plain = [plain(text[word.start : word.end]) for word in self.words]
        self.letters = "".join(self.plain)
        self._starts = [0, *accumulate(map(len, self.plain))]

    def span(self, place: Place) -> tuple[int, int]:
        """The whole words of a place, as offsets in the text."""
        return self.words[place.first].start, self.words[place.last].end

    def written(self, place: Place) -> str:
        return self.text[slice(*self.span(place))]

    def whole(self, word: int) -> Place:
        return Place(word, word, self._starts[word], self._starts[word + 1])

    def gap(self, word: int) -> str:
        """What stands between a word and the one before."""
        start = self.words[word - 1].end if word else 0
        return self.text[start : self.words[word].start if word < len(self.words) else None]

    def is_soft_gap(self, word: int) -> bool:
        return _SOFT_GAP.fullmatch(self.gap(word)) is not None

    def edges(self, place: Place) -> tuple[str, str]:
        """The letters of its words that lie before and after a place."""
        return (
            self.letters[self._starts[place.first] : place.start],
            self.letters[place.end : self._starts[place.last + 1]],
        )

    def written_edges(self, place: Place) -> tuple[str, str]:
        """The same with their capitals and accents, as the word list needs them."""
        before, after = self.edges(place)
        first, last = self.words[place.first], self.words[place.last]
        return (
            self.text[first.start : first.start + len(before)],
            self.text[max(last.end - len(after), last.start) : last.end],
        )

    def places(self, sought: Sought) -> list[Place]:
        """Each use of a word, alone or in a compound."""
        found: dict[int, Place] = {}
        for base in sought.bases:
            for place in self.runs(base):
                if place.start not in found and self._stands_apart(place, sought):
                    found[place.start] = place
            if self._has_loose_hyphens:
                for place in self._elided(base):
                    found.setdefault(place.start, place)
        if sought.stem:
            for number, word in enumerate(self.words):
                if word.stem == sought.stem:
                    found.setdefault(self._starts[number], self.whole(number))
        return sorted(found.values())

    def runs(self, letters: str) -> Iterator[Place]:
        start = self.letters.find(letters)
        while start >= 0:
            end = start + len(letters)
            first, last = (bisect_right(self._starts, at) - 1 for at in (start, end - 1))
            if all(_JOINT.fullmatch(self.gap(word)) for word in range(first + 1, last + 1)):
                yield Place(first, last, start, end)
            start = self.letters.find(letters, start + 1)

    def _stands_apart(self, place: Place, sought: Sought) -> bool:
        """Whether the letters are a word or a part of a compound, and not there by chance."""
        before, after = self.edges(place)
        if not before and self.forms.can_inflect(place.end - place.start, after):
            return True
        if not before and self._is_derived(place, sought):
            return True
        if not sought.joins or before in self.forms.profile.negations:
            return False
        is_uncased = self._is_uncased(place)
        if is_uncased and not self.letters[place.start].isascii():
            return True
        # Letters that run on into the next word belong to it: "grafische S|teuerung".
        is_spaced = any(self.gap(word).isspace() for word in range(place.first + 1, place.last + 1))
        borrows_initial = place.first < place.last and place.end == self._starts[place.last] + 1
        if (is_spaced and not is_uncased) or (borrows_initial and after):
            return False
        return self._is_part_of_compound(place, sought)

    def _is_part_of_compound(self, place: Place, sought: Sought) -> bool:
        before, after = self.edges(place)
        size, is_last = place.end - place.start, self.forms.is_ending(after)
        shortest = 2 if size > SHORTEST_BASE else SHORTEST_BASE  # "Öltank", but not "Motor"
        if 0 < len(before) < shortest or (not is_last and len(after) < SHORTEST_BASE):
            return False
        is_sure = size >= _SURE_LETTERS and len(before) != 2
        written_before, written_after = self.written_edges(place)
        if before and not is_sure and not self.forms.is_word(written_before):
            return False
        if is_last or (is_sure and self._is_derived(place, sought)):
            return True
        # A short rest may be a mere suffix, as in "Ventil|ator".
        return (is_sure and len(after) >= _SURE_LETTERS) or self.forms.goes_on(written_after)

    def _is_derived(self, place: Place, sought: Sought) -> bool:
        is_long_enough = place.end - place.start > SHORTEST_BASE
        return sought.derives and is_long_enough and self.forms.is_derivation(self.edges(place)[1])

    def _is_uncased(self, place: Place) -> bool:
        letter = self.letters[place.start]
        return is_unspaced(letter) or letter.lower() == letter.upper()

    @cached_property
    def _has_loose_hyphens(self) -> bool:
        return self.forms.profile.closed_compounds and bool(
            re.search(r"\w[-‐‑][\s,/]|[\s,/][-‐‑]\w", self.text)
        )

    def _elided(self, base: str) -> Iterator[Place]:
        """A compound that shares a part with a neighbour: "Ein- und Ausgang", "Netzteil/-kabel"."""
        for first, word in enumerate(self.plain):
            is_open = _HYPHEN_AFTER.match(self.gap(first + 1))
            for last in range(first + 1, min(first + ELLIPSIS_WORDS, len(self.plain))):
                later = self.plain[last]
                if is_open:
                    cuts = [cut for cut in range(2, len(base) - 2) if word.endswith(base[:cut])]
                    tails = [later.partition(base[cut:]) for cut in cuts]
                elif _HYPHEN_BEFORE.search(self.gap(last)):
                    cuts = [cut for cut in range(3, len(base) - 2) if base[:cut] in word]
                    tails = [("", base[cut:], later[len(base) - cut :]) for cut in cuts]
                    tails = [tail for tail in tails if later.startswith(tail[1])]
                else:
                    continue
                if any(tail and self.forms.is_ending(rest) for _, tail, rest in tails):
                    yield self.whole(first).through(self.whole(last))
                    break
