"""A source or target, prepared so that words can be found in it across spaces and hyphens."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple
from unicodedata import normalize

from compdb.dictionary.glossary.forms import SHORTEST_BASE, WordPattern, forms
from compdb.dictionary.glossary.katakana import is_katakana, is_word_edge
from compdb.text.languages.wording import is_unspaced

# What may stand inside a word of a term. The readers write an inline code as " … ".
_JOINT = re.compile(r"[-‐‑–\s・·]?|[-‐‑]? … [-‐‑]?")
# Quotes and inline codes do not part the words of a term, but a dash does.
_SOFT_GAP = re.compile(r"""(?!\s[-‐‑–]\s)[-‐‑–\s・·/'’"“”„«»‹›‘‚「」…]*""")
_HYPHEN_AFTER = re.compile(r"[-‐‑][\s,/]")
_HYPHEN_BEFORE = re.compile(r"[\s,/][-‐‑]$")
_LOOSE_HYPHEN = re.compile(r"[-‐‑](?:(?<=\w.)[\s,/]|(?<=[\s,/].)\w)")
_MOST_NEIGHBOURS = 3
_SURE_LETTERS = 5  # a shorter word may lie inside another by chance, as "Tor" does in "Motor"
_LONG_TEXT = 5_000  # letters, from which on an index is quicker than a search for each word
_GRAM = 4
_LONGEST_COMPOUND = 40
_LONGEST_WORD = 200  # letters; anything longer is data, and would be slow to take apart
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


class Places:
    """A set of places that quickly finds those which overlap another, however many it holds."""

    def __init__(self, places: Iterable[Place] = ()) -> None:
        self._by_word: dict[int, list[Place]] = {}
        for place in places:
            self.add(place)

    def add(self, place: Place) -> None:
        for word in range(place.first, place.last + 1):
            self._by_word.setdefault(word, []).append(place)

    def overlapping(self, place: Place) -> set[Place]:
        words = range(place.first, place.last + 1)
        near = (other for word in words for other in self._by_word.get(word, ()))
        return set(filter(place.overlaps, near))

    def cover(self, place: Place) -> bool:
        return any(other.covers(place) for other in self.overlapping(place))


def between(places: list[Place], first: int, last: int) -> list[Place]:
    """The sorted `places` that begin between the words `first` and `last`."""
    return places[bisect_left(places, (first,)) : bisect_left(places, (last + 1,))]


class Sentence:
    """A text's words, and their `letters` run together without case and accents."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.forms = forms(language)
        self.words = self.forms.wording.words(text)
        self.spelled = [text[word.start : word.end] for word in self.words]
        self.plain = list(map(self.forms.plain, self.spelled))
        self.letters = "".join(self.plain)
        self._starts = [0, *accumulate(map(len, self.plain))]
        self._found: dict[WordPattern, list[Place]] = {}

    def span(self, place: Place) -> tuple[int, int]:
        """The whole words of a place, as offsets in the text."""
        return self.words[place.first].start, self.words[place.last].end

    def offset(self, word: int, letters: int) -> int:
        """Where the text goes on after so many of a word's plain letters."""
        spelled = self.spelled[word]
        if len(spelled) == len(self.plain[word]):  # not so with a "ß", which is two plain letters
            return self.words[word].start + letters
        sizes = range(1, len(spelled) + 1)
        size = bisect_right(sizes, letters, key=lambda size: len(self.forms.plain(spelled[:size])))
        return self.words[word].start + size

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
        start, end = self.span(place)
        return (
            self.text[start : self.offset(place.first, place.start - self._starts[place.first])],
            self.text[self.offset(place.last, place.end - self._starts[place.last]) : end],
        )

    def places(self, pattern: WordPattern) -> list[Place]:
        """Each use of a word, alone or in a compound, in the order of the text."""
        if (places := self._found.get(pattern)) is None:
            places = self._found[pattern] = self._places(pattern)
        return places

    def _places(self, pattern: WordPattern) -> list[Place]:
        found: dict[int, Place] = {}
        for base in pattern.bases:
            for place in self.runs(base):
                if place.start not in found and self._is_real_use(place, pattern):
                    found[place.start] = place
        others = list(self._elided(pattern)) if self.ellipses else []
        if pattern.stem:
            others += map(self.whole, self._by_stem.get(pattern.stem, ()))
        # Where a profile lists endings, those find nearly all forms without the word list.
        for lemma in () if found and self.forms.profile.inflections else pattern.lemmas:
            others += self.by_lemma.get(lemma, ())
        for place in others:
            found.setdefault(place.start, place)
        return sorted(found.values())

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, stem in enumerate(map(self.forms.stem, self.spelled)):
            numbers[stem].append(number)
        return numbers

    @cached_property
    def by_lemma(self) -> dict[str, list[Place]]:
        places = defaultdict(list)
        for number, (word, at) in enumerate(zip(self.spelled, self._starts, strict=False)):
            for start, end, lemma in self.forms.parts(word):
                places[lemma].append(Place(number, number, at + start, at + end))
        return places

    @cached_property
    def as_verbs(self) -> dict[str, list[Place]]:
        """The words by the lemmas that they have in small letters, which are no German nouns."""
        places, own = defaultdict(list), self.forms
        for number, word in enumerate(self.spelled):
            if lemma := own.lemma(own.recased(word).lower()):
                places[lemma].append(self.whole(number))
        return places

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(self.plain)

    def runs(self, letters: str) -> Iterator[Place]:
        """Where some letters follow each other, with at most a space or hyphen between two."""
        for start in self._occurrences(letters):
            end = start + len(letters)
            first = bisect_right(self._starts, start) - 1
            last = bisect_right(self._starts, end - 1, first) - 1
            if self._starts[last + 1] - self._starts[first] > len(letters) + _LONGEST_WORD:
                continue
            if first == last or all(map(_JOINT.fullmatch, map(self.gap, range(last, first, -1)))):
                yield Place(first, last, start, end)

    def _occurrences(self, letters: str) -> list[int]:
        if len(self.letters) > _LONG_TEXT and len(letters) >= _GRAM:
            shifts = range(len(letters) - _GRAM + 1)
            grams = [self._grams.get(letters[shift : shift + _GRAM], ()) for shift in shifts]
            shift = min(shifts, key=lambda shift: len(grams[shift]))
            rarest = (at - shift for at in grams[shift] if at >= shift)
            return [start for start in rarest if self.letters.startswith(letters, start)]
        starts, start = [], -1
        while (start := self.letters.find(letters, start + 1)) >= 0:
            starts.append(start)
        return starts

    @cached_property
    def _grams(self) -> dict[str, list[int]]:
        starts = defaultdict(list)
        for start in range(len(self.letters)):
            starts[self.letters[start : start + _GRAM]].append(start)
        return starts

    def _is_real_use(self, place: Place, pattern: WordPattern) -> bool:
        """Whether the letters are a word or a part of a compound, and not there by chance."""
        if pattern.spelling and not re.search(pattern.spelling, self._run_together(place)):
            return False
        before, after = self.edges(place)
        if not before and not after:
            return True
        if after and self.letters[place.end - 1].isdigit():
            following = self.written_edges(place)[1][:1]
            if following.isdigit() or following.isupper():  # X2000 and X200S are no X200
                return False
        if is_katakana(self.letters[place.start]) or is_katakana(self.letters[place.end - 1]):
            return place.end - place.start >= _SURE_LETTERS or self._is_whole_loanword(place)
        if not before and self.forms.can_inflect(place.end - place.start, after):
            return True
        if not before and self._is_derived(place, pattern):
            return True
        rules = self.forms.profile
        is_participle = pattern.derives and before in rules.verb_infixes
        is_prefixed = before in rules.negations or (before in rules.prefixes and not is_participle)
        if not pattern.joins or is_prefixed:
            return False
        is_uncased = self._is_uncased(place)
        if is_uncased and not self.letters[place.start].isascii():
            return True
        # Letters that run on into the next word belong to it: "grafische S|teuerung".
        is_spaced = any(self.gap(word).isspace() for word in range(place.first + 1, place.last + 1))
        borrows_initial = place.first < place.last and place.end == self._starts[place.last] + 1
        if (is_spaced and not is_uncased) or (borrows_initial and after):
            return False
        return self._is_part_of_compound(place, pattern)

    def _run_together(self, place: Place) -> str:
        return normalize("NFKC", "".join(self.spelled[place.first : place.last + 1]))

    def _is_whole_loanword(self, place: Place) -> bool:
        """Katakana words run together: ログ is a word of ログファイル, but not of ダイアログ."""
        before, after = self.edges(place)
        cuts = [(place.first, len(before))] if before else []
        cuts += [(place.last, len(self.plain[place.last]) - len(after))] if after else []
        return all(
            is_word_edge(self.spelled[word], self.offset(word, letters) - self.words[word].start)
            for word, letters in cuts
        )

    def _is_part_of_compound(self, place: Place, pattern: WordPattern) -> bool:
        before, after = self.edges(place)
        size, is_last = place.end - place.start, self.forms.is_ending(after)
        shortest = 2 if size > SHORTEST_BASE else SHORTEST_BASE  # "Öltank", but not "Motor"
        if 0 < len(before) < shortest or (not is_last and len(after) < SHORTEST_BASE):
            return False
        is_sure = size >= _SURE_LETTERS and len(before) != 2
        written_before, written_after = self.written_edges(place)
        if before and not is_sure and not self.forms.is_first_part(written_before):
            return False
        letters, prefixes = self.letters[place.start : place.end], self.forms.profile.prefixes
        if before and self.forms.ends_in_prefix(written_before, letters, prefixes):
            return False
        if is_last or (is_sure and self._is_derived(place, pattern)):
            return True
        # A short rest may be a mere suffix, as in "Ventil|ator".
        return all(
            (is_sure and len(rest) >= _SURE_LETTERS) or self.forms.is_next_part(rest)
            for rest in {written_after, self._without_ending(place.last, written_after)}
        )

    def _without_ending(self, word: int, rest: str) -> str:
        """The rest of a word as its lemma has it: that of "Prozess|oren" is "or"."""
        lemma, letters = self.forms.lemma(self.spelled[word]), self.plain[word]
        if not (self.forms.profile.inflections and rest.isascii() and lemma):
            return rest
        return rest.removesuffix(letters[len(lemma) :]) if letters.startswith(lemma) else rest

    def _is_derived(self, place: Place, pattern: WordPattern) -> bool:
        is_long_enough = place.end - place.start > SHORTEST_BASE
        return pattern.derives and is_long_enough and self.forms.is_derivation(self.edges(place)[1])

    def _is_uncased(self, place: Place) -> bool:
        letter = self.letters[place.start]
        return is_unspaced(letter) or letter.lower() == letter.upper()

    @cached_property
    def ellipses(self) -> "tuple[Sentence, list[tuple[Place, int]]] | None":
        """What "Ein- und Ausgang" or "Netzteil/-kabel" may stand for, written out in every way.

        Each word of that text comes with its place in this one, and the offset of its joint.
        """
        if not self.forms.profile.closed_compounds or not _LOOSE_HYPHEN.search(self.text):
            return None
        words, origins = [], []
        for first, last, halves in self._shared_parts():
            for start, end in halves:
                words.append(start + end)
                origins.append((self.whole(first).through(self.whole(last)), len(start)))
        written_out = Sentence(", ".join(words), self.language)
        # Two scripts in one word would make two words of it.
        return (written_out, origins) if len(written_out.words) == len(words) else None

    def _shared_parts(self) -> Iterator[tuple[int, int, list[tuple[str, str]]]]:
        for number, word in enumerate(self.spelled):
            if _HYPHEN_AFTER.match(self.gap(number + 1)):
                for last, other in self._neighbours(number, 1):
                    yield number, last, [(word, other[n:].lower()) for n in range(len(other) - 2)]
            elif _HYPHEN_BEFORE.search(self.gap(number)):
                for first, other in self._neighbours(number, -1):
                    yield first, number, [(other[:n], word) for n in range(3, len(other) + 1)]

    def _neighbours(self, word: int, step: int) -> Iterator[tuple[int, str]]:
        """The nearest words on one side that may hold the shared part."""
        near = (
            (number, self.spelled[number])
            for number in range(word + step, word + step * ELLIPSIS_WORDS, step)
            if 0 <= number < len(self.words)
            and not self.words[number].is_stop
            and len(self.plain[number]) <= _LONGEST_COMPOUND
            and not _HYPHEN_AFTER.match(self.gap(number + 1))
            and not _HYPHEN_BEFORE.search(self.gap(number))
        )
        return islice(near, _MOST_NEIGHBOURS)

    def _elided(self, pattern: WordPattern) -> Iterator[Place]:
        if self.ellipses:
            written_out, origins = self.ellipses
            for place in written_out.places(pattern):
                origin, joint = origins[place.first]
                before, after = written_out.edges(place)
                has_joint = len(before) + 1 < joint < len(before) + place.end - place.start - 2
                if has_joint and self.forms.is_ending(after):
                    yield origin
