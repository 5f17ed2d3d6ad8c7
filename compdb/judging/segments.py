"""Gives a verdict on each term of a segment."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from compdb.analysis.pipelines import language_of
from compdb.judging import grammar
from compdb.judging.finding import (
    find_conjugated,
    find_inflected,
    find_respelled,
    find_reworded,
    find_written,
)
from compdb.judging.sentence import Place, Sentence
from compdb.languages import profile
from compdb.languages.wording import wording
from compdb.matching import Match

Kind = Literal["right", "missing", "forbidden", "untranslated", "translated", "reworded"]
Span = tuple[int, int]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_FEWEST_PROSE_WORDS = 3


class Rule(NamedTuple):
    """What the dictionary says about one entry in one language, over all its senses."""

    allowed: tuple[str, ...] = ()  # the preferred ones first
    forbidden: tuple[str, ...] = ()
    keep: bool = False  # do not translate
    is_verb: bool = False
    expected: str | None = None  # the preferred ones, as a finding shows them
    senses: int = 1

    @property
    def has_translation(self) -> bool:
        return bool(self.allowed) or self.keep


class Verdict(NamedTuple):
    match: Match  # the entry's first use in the segment
    kind: Kind
    span: Span | None = None  # of what the target has in its place
    translation: str | None = None  # the dictionary's, if the span is a form of one
    success: float = 0.0  # the share of its uses that have a translation


class Judge:
    """For one target language. `rules` is by entry id."""

    def __init__(self, rules: Mapping[int, Rule], pipeline: str, language: str) -> None:
        self._rules = rules
        self._pipeline = pipeline
        self._source_language = language_of(pipeline)
        self._language = language

    def is_left_untranslated(self, source: str, target: str) -> bool:
        """Names, codes and numbers may be copied; prose may not."""
        if not target.strip():
            return any(map(str.isalpha, source))
        if _letters(source).casefold() != _letters(target).casefold():
            return False
        words = source.split()
        telling = profile(self._source_language).function_words - wording(self._language).stop_words
        return len(words) >= _FEWEST_PROSE_WORDS and not telling.isdisjoint(words)

    def judge(self, source: str, target: str, matches: Sequence[Match]) -> list[Verdict]:
        """`matches` are the source's uses of entries, none of which overlap."""
        uses: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            is_code = (
                grammar.is_identifier(match, source) and source[match.start : match.end] in target
            )
            if match.entry.id in self._rules and not is_code:
                uses[match.entry.id].append(match)
        if not uses:
            return []
        sentence = Sentence(target, self._language)
        rendered = {id_: self._renderings(sentence, source, own) for id_, own in uses.items()}
        taken = [place for places in rendered.values() for place in places]
        # Where one term's translation is lacking, another's surplus may be standing in for it.
        needed = [place for id_, own in uses.items() for place in list(rendered[id_])[: len(own)]]
        verdicts = (
            self._verdict(sentence, source, own, rendered[id_], taken if rendered[id_] else needed)
            for id_, own in uses.items()
        )
        return list(filter(None, verdicts))

    def _renderings(self, sentence: Sentence, source: str, uses: list[Match]) -> dict[Place, str]:
        """Each place at which the target has what the entry allows."""
        rule, found = self._rules[uses[0].entry.id], dict[Place, str]()
        options = [(text, find_inflected(sentence, text, self._language)) for text in rule.allowed]
        if rule.keep:
            spellings = [uses[0].entry.term, *(source[use.start : use.end] for use in uses)]
            options += [(text, self._kept(sentence, text)) for text in dict.fromkeys(spellings)]
        if not any(places for _, places in options):
            options = [
                (text, find_respelled(sentence, text, self._language)) for text in rule.allowed
            ]
        for text, places in options:
            for place in places:
                rivals = [other for other in found if other.overlaps(place)]
                if all(place.covers(other) and place != other for other in rivals):
                    found = {p: t for p, t in found.items() if p not in rivals} | {place: text}
        return found

    def _kept(self, sentence: Sentence, text: str) -> list[Place]:
        """A name keeps its capitals, though a heading or the start of a sentence may add some."""
        name = _letters(text)
        spellings = (name, name[:1].upper() + name[1:], name.upper())
        return [
            place
            for place in find_written(sentence, text, self._language)
            if name.islower()
            or any(
                each in _letters(sentence.text[slice(*sentence.span(place))]) for each in spellings
            )
        ]

    def _verdict(
        self,
        sentence: Sentence,
        source: str,
        uses: list[Match],
        own: dict[Place, str],
        taken: list[Place],
    ) -> Verdict | None:
        rule, use = self._rules[uses[0].entry.id], uses[0]

        def found(kind: Kind, place: Place, translation: str | None = None) -> Verdict:
            right = [each for each in own if kind == "right" or not each.overlaps(place)]
            return Verdict(
                use, kind, sentence.span(place), translation, min(len(right) / len(uses), 1)
            )

        for text in rule.forbidden:
            for place in find_inflected(sentence, text, self._language):
                is_excused = any(_excuses(sentence, right, place, text, own) for right in taken)
                if not is_excused and self._real_use(uses, source):
                    return found("forbidden", place, text)
        if rule.allowed and not rule.keep:
            for copy in self._copies(sentence, source, uses, taken):
                if sum(not copy.overlaps(place) for place in own) < len(uses):
                    return found("untranslated", copy)
        if own:
            return found("right", min(own), own[min(own)])
        if not rule.has_translation:
            return None
        if not sentence.words:
            return Verdict(use, "untranslated")
        if not rule.allowed:
            changed = find_written(sentence, use.entry.term, self._language)
            return found("translated", changed[0]) if changed else Verdict(use, "translated")
        if not (real := self._real_use(uses, source)):
            return None
        use = real
        is_verb = rule.is_verb or self._is_accident(use, source)
        for text in rule.allowed:
            if is_verb and (root := find_conjugated(sentence, text, self._language)):
                verdict = found("right" if rule.is_verb else "reworded", root, text)
                return verdict._replace(success=float(rule.is_verb))
            if near := find_reworded(sentence, text, self._language, taken):
                return found("reworded", near, text)
        return Verdict(use, "missing")

    def _copies(
        self, sentence: Sentence, source: str, uses: list[Match], taken: list[Place]
    ) -> Iterator[Place]:
        """Where the target has the term as the source spells it, and no translation does."""
        entry = uses[0].entry
        allowed = set(map(_spaced, self._rules[entry.id].allowed))
        for spelled in dict.fromkeys([entry.term, *(source[use.start : use.end] for use in uses)]):
            if _spaced(spelled) in allowed or _spaced(entry.term) in allowed:
                continue
            for place in find_written(sentence, spelled, self._language):
                written = sentence.text[slice(*sentence.span(place))]
                is_part = any(right.covers(place) and right != place for right in taken)
                # A borrowed word may look the same in the plural: "stations" for "station".
                is_form = place in taken and " " not in written
                if written.casefold() == spelled.casefold() and not (is_part or is_form):
                    yield place

    def _real_use(self, uses: list[Match], source: str) -> Match | None:
        """A hyphen shows that words belong together, even as a verb: "right-click it"."""
        is_verb = self._rules[uses[0].entry.id].is_verb
        for use in uses:
            if is_verb or "-" in source[use.start : use.end] or not self._is_accident(use, source):
                return use
        return None

    def _is_accident(self, use: Match, source: str) -> bool:
        return grammar.is_accident(source, use.start, use.end, self._pipeline)


def _excuses(
    sentence: Sentence, right: Place, wrong: Place, text: str, own: dict[Place, str]
) -> bool:
    """A forbidden word may be part of a right translation: "Schirm" of "Bildschirm".

    Where the two differ only in spelling, as "E-Mail" and "Email" do, the spelling decides.
    """
    if right in own and right.overlaps(wrong):
        written = sentence.text[slice(*sentence.span(right.through(wrong)))]
        for fold in (str, str.casefold):
            is_right, is_wrong = fold(own[right]) in fold(written), fold(text) in fold(written)
            if (
                is_right != is_wrong
                and _letters(own[right]).casefold() == _letters(text).casefold()
            ):
                return is_right
    return right.covers(wrong)


def _spaced(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub(" ", text).strip().casefold()


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text)
