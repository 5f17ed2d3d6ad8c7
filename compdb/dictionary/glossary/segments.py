"""Gives a verdict on each term of a segment."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from compdb.dictionary.glossary import grammar, spelling
from compdb.dictionary.glossary.finding import (
    find_inflected,
    find_respelled,
    find_reworded,
    find_written,
)
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.dictionary.glossary.verbs import find_as_verb, find_conjugated
from compdb.text.analysis.pipelines import language_of
from compdb.text.analysis.tokens import Span
from compdb.text.matching import Match

Kind = Literal["right", "missing", "forbidden", "untranslated", "translated", "reworded"]


class Rule(NamedTuple):
    """What the dictionary says about one entry in one language, over all its senses."""

    allowed: tuple[str, ...] = ()  # the preferred ones first
    forbidden: tuple[str, ...] = ()
    keep: bool = False  # do not translate
    is_verb: bool = False
    expected: str | None = None  # the preferred ones, as a finding shows them
    senses: int = 1
    may_be_noun: bool = False  # though `is_verb`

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
        self._language = language

    def is_left_untranslated(self, source: str, target: str, right: Sequence[Match] = ()) -> bool:
        """Names, codes, numbers and the terms that are `right` so may be copied; prose may not."""
        if not target.strip():
            return any(map(str.isalpha, source))
        if not spelling.is_copy(source, target):
            return False
        for match in right:
            source = source.replace(
                source[match.start : match.end], " " * (match.end - match.start)
            )
        return spelling.is_prose(source, language_of(self._pipeline), self._language)

    def judge(self, source: str, target: str, matches: Sequence[Match]) -> list[Verdict]:
        """`matches` are the source's uses of entries, none of which overlap."""
        uses: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            is_kept = source[match.start : match.end] in target
            is_code = is_kept and grammar.is_identifier(match, source)
            if match.entry.id in self._rules and not is_code:
                uses[match.entry.id].append(match)
        if not uses:
            return []
        if all(" " not in source[use.start : use.end] for own in uses.values() for use in own):
            target = target.replace("_", " ")  # a program's "EndDate" may become "date_de_fin"
        sentence = Sentence(target, self._language)
        terms = [
            _Term(self._rules[id_], own, source, sentence, self._pipeline, self._language)
            for id_, own in uses.items()
        ]
        _leave_to_longer_terms(terms)
        taken = [place for term in terms for place in term.renderings]
        # Where one term's translation is lacking, another's surplus may be standing in for it.
        needed = [place for term in terms for place in list(term.renderings)[: len(term.uses)]]
        verdicts = (term.verdict(taken if term.renderings else needed) for term in terms)
        return list(filter(None, verdicts))


def _leave_to_longer_terms(terms: list["_Term"]) -> None:
    """The "Ventil" of "Sicherheitsventil" is not also the translation of a second valve."""
    claimed = [
        place
        for term in terms
        if len(term.renderings) <= len(term.uses)
        for place in term.renderings
    ]
    for term in terms:
        # A phrase may share its words with a neighbour's, in an ellipsis.
        if " " not in term.uses[0].entry.term:
            for place in list(term.renderings):
                if any(other.covers(place) and other != place for other in claimed):
                    del term.renderings[place]


class _Term:
    """One entry in one segment. `taken` are the places of the segment's right translations."""

    def __init__(
        self,
        rule: Rule,
        uses: list[Match],
        source: str,
        target: Sentence,
        pipeline: str,
        language: str,
    ) -> None:
        self.uses = uses
        self._rule = rule
        self._source = source
        self._target = target
        self._pipeline = pipeline
        self._language = language
        self._term = uses[0].entry.term
        self._spellings = list(dict.fromkeys([self._term, *map(self._spelled, uses)]))
        self.renderings = self._renderings()

    def verdict(self, taken: list[Place]) -> Verdict | None:
        if mistake := self._forbidden(taken) or self._untranslated(taken):
            return mistake
        if self.renderings:
            first = min(self.renderings)
            return self._verdict("right", first, self.renderings[first])
        if not self._rule.has_translation:
            return None
        if not self._target.words:
            return Verdict(self.uses[0], "untranslated")
        if not (use := self._real_use()):
            return None
        return self._near_miss(use, taken) if self._rule.allowed else self._changed_name(use)

    def _verdict(self, kind: Kind, place: Place, translation: str | None = None) -> Verdict:
        right = [each for each in self.renderings if kind == "right" or not each.overlaps(place)]
        success = min(len(right) / len(self.uses), 1)
        return Verdict(self.uses[0], kind, self._target.span(place), translation, success)

    def _places(self, translation: str) -> list[Place]:
        places = find_inflected(self._target, translation, self._language)
        if self._rule.is_verb and not places:
            return find_conjugated(self._target, translation, self._language)
        return places

    def _renderings(self) -> dict[Place, str]:
        """Each place at which the target has what the entry allows; of two, the longer."""
        target, allowed = self._target, self._rule.allowed
        options = [(place, text) for text in allowed for place in self._places(text)]
        for name in self._spellings if self._rule.keep else ():
            options += ((place, name) for place in spelling.find_name(target, name, self._language))
        for text in () if options else allowed:
            closed = self._places(text.replace("-", "")) if "-" in text else []
            options += ((p, text) for p in closed or find_respelled(target, text, self._language))
        found: dict[Place, str] = {}
        for place, text in options:
            rivals = [other for other in found if other.overlaps(place)]
            if all(place.covers(other) and place != other for other in rivals):
                for other in rivals:
                    del found[other]
                found[place] = text
        return found

    def _forbidden(self, taken: list[Place]) -> Verdict | None:
        for text in self._rule.forbidden:
            places = self._places(text)
            if not places and not self.renderings:
                places = find_respelled(self._target, text, self._language)
            for place in places:
                if any(self._excuses(right, place, text) for right in taken):
                    continue
                # Where the source's words are no term, a form of the translation may be chance.
                if self._target.written(place) == text or self._real_use():
                    return self._verdict("forbidden", place, text)
        return None

    def _excuses(self, right: Place, wrong: Place, forbidden: str) -> bool:
        """A forbidden word may be part of a right translation: "Schirm" of "Bildschirm"."""
        if right in self.renderings and right.overlaps(wrong):
            written = self._target.written(right.through(wrong))
            is_wrong = spelling.spells_forbidden(written, self.renderings[right], forbidden)
            if is_wrong is not None:
                return not is_wrong
        return right.covers(wrong)

    def _untranslated(self, taken: list[Place]) -> Verdict | None:
        """The source's term may stand beside its translation, but not in place of one."""
        if self._rule.allowed and not self._rule.keep:
            for copy in self._copies(taken):
                if sum(not copy.overlaps(place) for place in self.renderings) < len(self.uses):
                    return self._verdict("untranslated", copy)
        return None

    def _copies(self, taken: list[Place]) -> Iterator[Place]:
        """Where the target has the term as the source spells it, and no translation does."""
        allowed = set(map(spelling.word_set, self._rule.allowed))
        for spelled in () if spelling.word_set(self._term) in allowed else self._spellings:
            if spelling.word_set(spelled) in allowed:
                continue
            for place in find_written(self._target, spelled, self._language):
                is_same = self._target.written(place).casefold() == spelled.casefold()
                if is_same and not any(self._explains(right, place) for right in taken):
                    yield place

    def _explains(self, right: Place, copy: Place) -> bool:
        """A copy may be part of a translation, or a form of one: "sterile" of "steril"."""
        if right.covers(copy) and right != copy:
            return True
        if " " in self._term:
            # "Filter Navigator" has German capitals, and only a space too many.
            written = self._target.written(copy)
            is_recased = written.istitle() and written not in self._source
            return right == copy and (" " not in written or is_recased)
        is_inflected = self._target.forms.is_ending(self._target.edges(right)[1])
        return right.start == copy.start and is_inflected

    def _changed_name(self, use: Match) -> Verdict:
        changed = find_written(self._target, self._term, self._language)
        return Verdict(use, "translated", self._target.span(changed[0]) if changed else None)

    def _near_miss(self, use: Match, taken: list[Place]) -> Verdict:
        target, language = self._target, self._language
        is_made_a_verb = not self._rule.is_verb and self._is_accident(use)
        for text in self._rule.allowed:
            verbs = find_as_verb(target, text, language) if is_made_a_verb else []
            if place := verbs[0] if verbs else find_reworded(target, text, language, taken):
                return Verdict(use, "reworded", target.span(place), text)
        return Verdict(use, "missing")

    def _real_use(self) -> Match | None:
        return next(filter(self._needs_translation, self.uses), None)

    def _needs_translation(self, use: Match) -> bool:
        if self._rule.is_verb:
            is_noun = grammar.follows_article(self._source, use.start, language_of(self._pipeline))
            return self._rule.may_be_noun or not is_noun
        spelled = self._spelled(use)
        # No ordinary word has capitals inside, and a hyphen binds even a verb: "right-click it".
        is_name = self._rule.keep and spelled[1:] != spelled[1:].lower()
        return is_name or "-" in spelled or not self._is_accident(use)

    def _is_accident(self, use: Match) -> bool:
        return grammar.is_accident(self._source, use.start, use.end, self._pipeline)

    def _spelled(self, use: Match) -> str:
        return self._source[use.start : use.end]
