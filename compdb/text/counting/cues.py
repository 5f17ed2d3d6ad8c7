"""Finds the runs of words that the author has singled out, by markup or by wording.

`compdb.text.counting.counters` says what each cue means.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from compdb.text.analysis.sentences import Sentence
from compdb.text.counting.acronyms import definitions
from compdb.text.counting.token_table import Ints, TokenTable
from compdb.text.languages import profile
from compdb.text.reading.marks import unpack_marks

Flags = NDArray[np.bool_]

_QUOTES = frozenset("\"'“”‘’«»„‹›")
_ARROWS = frozenset("→>▸►⇒")  # as in "File → Save As"
_HEADINGS = ("heading", "caption", "table head")
_CUE_OF_MARKING = {"term": "defined", "emphasis": "emphasised", "label": "labelled"}
# These read a letter for each token: C is a word with a capital, f a function word without, s any
# other word, q a quotation mark, > an arrow, . any other mark, and a line feed a sentence's edge.
_QUOTED = re.compile("q([Cfs]+)q")
_CAPITALISED = (re.compile("C(?:f{0,2}C)+"), re.compile("C+"))


class Cues:
    """The cues of some sentences, ready to be looked up for any run of words."""

    def __init__(
        self,
        tokens: TokenTable,
        sentences: Sequence[Sentence],
        marks: Sequence[bytes],
        language: str,
    ) -> None:
        self._tokens, self._rules = tokens, profile(language)
        self._starts: dict[tuple[str, int], list[int]] = defaultdict(list)  # by cue and length
        self._read_marks(marks)
        letters = self._letters()
        self._read_quotes_and_capitals(letters)
        self._read_neighbours(letters)
        self._read_phrasal_verbs()
        # Each one's sentence, and the lemmas of the acronym and of its long form.
        self.acronyms = [
            self._add_acronym(place, short, long)
            for place, sentence in enumerate(sentences)
            for short, long in definitions(sentence)
        ]

    def of(self, starts: Ints, length: int) -> dict[str, Flags]:
        """Which of the runs with these starts have each cue."""
        ends = starts + length
        names = (*_CUE_OF_MARKING.values(), "quoted", "capitalised", "abbreviated", "phrasal")
        cues = {name: self._is_listed(name, starts, length) for name in names}
        is_set_off = cues.pop("quoted") | cues["capitalised"] & ~self._after_quote[starts]
        heading = self._in_heading[starts]
        return cues | {
            "heading": heading,
            "title": heading & self._may_open_title[starts] & ~self._tokens.is_word[ends],
            "code": self._code_before[ends] > self._code_before[starts],
            "introduced": self._after_naming[starts],
            "clicked": is_set_off & (self._after_control[starts] | self._before_control[ends]),
        }

    def is_in_own_script(self, starts: Ints, length: int) -> Flags:
        """In Japanese or Chinese, whether each run has some of that script, or is one word amid it.

        Any other run is English that was left untranslated.
        """
        before = self._own_words_before
        if length > 1:
            return before[starts + length] > before[starts]
        first, sentence = self._tokens.first - 1, self._tokens.sentence[starts]
        return before[first[sentence + 1]] > before[first[sentence]]

    @cached_property
    def _own_words_before(self) -> Ints:
        is_own = ~np.fromiter(map(str.isascii, self._tokens.lemmas), bool, len(self._tokens))
        return np.append(0, np.cumsum(is_own))

    def possible_labels(self, length: int) -> Ints:
        """The starts of the runs of so many words that are marked or set off as a label is."""
        listed = (self._starts[cue, length] for cue in ("labelled", "quoted", "capitalised"))
        is_word = self._tokens.is_word
        whole = {start for some in listed for start in some if is_word[start:][:length].all()}
        return np.array(sorted(whole), np.int64)

    def _add(self, cue: str, start: int, end: int) -> None:
        self._starts[cue, end - start].append(start)

    def _is_listed(self, cue: str, starts: Ints, length: int) -> Flags:
        listed = np.zeros(len(self._tokens), bool)
        listed[self._starts[cue, length]] = True
        return listed[starts]

    def _read_marks(self, marks: Sequence[bytes]) -> None:
        tokens, origins = self._tokens, self._tokens.origins.tolist()
        is_heading = np.zeros(len(origins), bool)
        markings, bounds = [], []
        for line, packed in enumerate(marks):
            if packed:
                kind, spans = unpack_marks(packed)
                is_heading[line] = kind in _HEADINGS
                origin, limit = origins[line : line + 2]
                for start, end, marking in spans:
                    markings.append(marking)
                    bounds.append((origin + start, min(origin + end, limit)))
        self._in_heading = is_heading[tokens.sentence]
        # A span stands for the words that lie wholly inside it.
        words = np.flatnonzero(tokens.is_word)
        starts, ends = np.array(bounds, np.int64).reshape(-1, 2).T
        firsts = np.searchsorted(tokens.start[words], starts).tolist()
        stops = np.searchsorted(tokens.end[words], ends, "right").tolist()
        in_code = np.zeros(len(tokens), bool)
        for marking, first, stop in zip(markings, firsts, stops, strict=True):
            if first < stop:
                start, end = int(words[first]), int(words[stop - 1]) + 1
                if marking == "code":
                    in_code[start:end] = True
                else:
                    self._add(_CUE_OF_MARKING[marking], start, end)
        self._code_before = np.cumsum(in_code) - in_code

    def _letters(self) -> NDArray[np.uint8]:
        kind = self._tokens.spelling_kind
        letters = np.full(len(self._tokens), ord("\n"), np.uint8)
        distinct = np.flatnonzero(np.bincount(kind)).tolist()
        letters[distinct] = [ord(self._letter(place)) for place in distinct]
        letters[: len(kind)] = letters[kind]
        return letters

    def _letter(self, place: int) -> str:
        spelling = self._tokens.spellings[place]
        if not spelling:
            return "\n"
        if not any(map(str.isalnum, spelling)):
            is_quote = spelling in _QUOTES or spelling in self._rules.clues.quotes
            return "q" if is_quote else ">" if spelling in _ARROWS else "."
        if spelling[0].isupper():
            return "C"
        return "f" if spelling in self._rules.function_words else "s"

    def _read_quotes_and_capitals(self, letters: NDArray[np.uint8]) -> None:
        text, sentence = letters.tobytes().decode(), self._tokens.sentence
        for match in _QUOTED.finditer(text):
            self._add("quoted", *match.span(1))
        if self._rules.clues.capitalises_nouns:
            return
        # Capitals mean nothing at the start of a sentence, or in a title that has no small word.
        text = text.replace("\nC", "\ns")
        is_running = np.bincount(sentence, letters[: len(sentence)] == ord("s")) > 0
        is_running |= np.bincount(sentence, letters[: len(sentence)] == ord(">")) > 0
        for match in (match for pattern in _CAPITALISED for match in pattern.finditer(text)):
            if is_running[sentence[match.start()]]:
                self._add("capitalised", *match.span())

    def _read_neighbours(self, letters: NDArray[np.uint8]) -> None:
        tokens, clues = self._tokens, self._rules.clues
        quote, arrow = letters == ord("q"), letters == ord(">")
        self._after_quote = np.roll(quote, 1)
        between = quote | tokens.has_tag("DET")
        naming, widget = tokens.among(clues.naming), tokens.among(clues.widgets)
        clicking = tokens.among(clues.clicking)
        # As in "known as X" and "click on X".
        linked = tokens.has_tag("ADP", "PRON")
        self._after_naming = _after(naming | np.roll(naming, 1) & linked, between)
        clicking |= np.roll(clicking, 1) & linked
        self._after_control = _after(clicking | arrow | widget & clues.widget_first, between)
        self._before_control = arrow | widget | quote & np.roll(widget, -1)
        self._may_open_title = np.roll(tokens.has_tag("EDGE", "PUNCT", "NUM", "DET"), 1)

    def _read_phrasal_verbs(self) -> None:
        """A verb in its plain form with a particle: "log in to", but not "store in a file"."""
        tokens, clues = self._tokens, self._rules.clues
        no_object = tokens.has_tag("EDGE", "PUNCT", "ADP", "PART", "CCONJ", "SCONJ", "AUX")
        particle = tokens.among(self._rules.particles)
        particle &= ~tokens.among(clues.prepositions) | np.roll(no_object, -1)
        inflected = re.compile(f"(?:{clues.inflected_verb})$")
        for start in np.flatnonzero(tokens.has_tag("VERB") & np.roll(particle, -1)).tolist():
            if not inflected.search(tokens.lemmas[start]):
                self._add("phrasal", start, start + 2)

    def _add_acronym(self, sentence: int, short: int, long: range) -> tuple[int, str, str]:
        first, lemmas_at = int(self._tokens.first[sentence]), self._tokens.lemmas_at
        self._add("abbreviated", first + short, first + short + 1)
        self._add("abbreviated", first + long.start, first + long.stop)
        return sentence, lemmas_at(first + short, 1), lemmas_at(first + long.start, len(long))


def _after(cue: Flags, between: Flags) -> Flags:
    """The tokens that follow a cue, with at most two of those that may stand between."""
    found = np.roll(cue, 1)
    for _ in range(2):
        found |= np.roll(found & between, 1)
    return found
