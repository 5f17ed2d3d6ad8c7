"""Decides, for each term of a source, whether the target translates it rightly."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from compdb.dictionary.glossary import spelling
from compdb.dictionary.glossary.grammar import Excerpt, are_verbs, is_identifier, only_spells_noun
from compdb.dictionary.glossary.likeness import OTHER, SAME, Likeness
from compdb.dictionary.glossary.lookalikes import if_negated, likeness, other_gender
from compdb.dictionary.glossary.phrases import (
    find_inflected,
    find_respelled,
    find_reworded,
    find_written,
    is_elided,
)
from compdb.dictionary.glossary.rules import Rule, follows_article
from compdb.dictionary.glossary.sentence import Place, Places, Sentence
from compdb.dictionary.glossary.verbs import find_as_verb, find_conjugated
from compdb.text.analysis.tokens import Span
from compdb.text.languages import profile
from compdb.text.languages.negation import may_negate
from compdb.text.matching import Listed, Match

Kind = Literal[
    "right",
    "missing",
    "forbidden",
    "untranslated",
    "translated",
    "reworded",
    "similar",
    "partial",
    "ambiguous",
]
_NEAR = 16  # characters between two uses of a term
_MOST_TAGGED_USES = 20  # of one term in a segment; if all are verbs, the next counts as the noun


class Verdict(NamedTuple):
    """How a segment's target deals with one term of its source."""

    match: Match  # the term's first use
    kind: Kind
    span: Span | None = None  # of what the target has in its place
    translation: str | None = None  # the dictionary's, if the span is a form of one
    success: float = 0.0  # the share of its uses that have a translation


class Judge(NamedTuple):
    """Gives the verdicts for one pair of languages."""

    rule: Callable[[str], Rule]
    source_language: str
    language: str
    pipeline: str | None  # tags the source, to tell nouns from verbs

    def verdicts(self, source: str, target: str, matches: Sequence[Match]) -> list[Verdict]:
        return self.all_verdicts([(source, target, matches)])[0]

    def all_verdicts(
        self, segments: Sequence[tuple[str, str, Sequence[Match]]]
    ) -> list[list[Verdict]]:
        """Doubtful uses count as nouns at first. They are then tagged together, which is much
        quicker, and the few segments with a verb among them are judged again."""
        doubts: list[set[Excerpt]] = []

        def put_off(excerpt: Excerpt) -> bool:
            doubts[-1].add(excerpt)
            return False

        verdicts = []
        for segment in segments:
            doubts.append(set())
            verdicts.append(self._verdicts(*segment, put_off))
        if (pipeline := self.pipeline) and any(doubts):
            verbs = are_verbs(set().union(*doubts), pipeline)

            def is_verb(excerpt: Excerpt) -> bool:
                return (verbs if excerpt in verbs else are_verbs([excerpt], pipeline))[excerpt]

            for number, own in enumerate(doubts):
                if any(map(is_verb, own)):
                    verdicts[number] = self._verdicts(*segments[number], is_verb)
        return verdicts

    def _verdicts(
        self, source: str, target: str, matches: Sequence[Match], is_verb: Callable[[Excerpt], bool]
    ) -> list[Verdict]:
        uses: dict[Listed, list[Match]] = defaultdict(list)
        for match in matches:
            rule = self.rule(match.entry.term)
            if (rule.has_translation or rule.forbidden) and not (
                is_identifier(match, source) and source[match.start : match.end] in target
            ):
                uses[match.entry].append(match)
        if not uses:
            return []
        if all(" " not in source[use.start : use.end] for own in uses.values() for use in own):
            target = target.replace("_", " ")  # a program's "EndDate" may become "date_de_fin"
        sentence = Sentence(target, self.language)
        terms = [_Term(self, own, source, sentence, is_verb) for own in uses.values()]
        if len(terms) > 1:
            _drop_parts_of_longer_translations(terms, sentence)
        taken = Places(place for term in terms for place in term.translations)
        # If a term has more translations than uses, the extra ones may reword a missing term.
        needed = taken
        if not all(term.translations for term in terms):
            needed = Places(p for term in terms for p in list(term.translations)[: len(term.uses)])
        verdicts = (term.verdict(taken if term.translations else needed) for term in terms)
        return list(filter(None, verdicts))

    def is_untranslated(self, source: str, target: str, verdicts: Sequence[Verdict]) -> bool:
        """Whether the whole target is empty or a copy, as against one of its terms.

        Names, codes, numbers and terms that need no translation may be copied; prose may not.
        """
        if not any(map(str.isalnum, target)):
            return any(map(str.isalpha, source))
        if not spelling.is_copy(source, target):
            return False
        right = [verdict.match for verdict in verdicts if verdict.kind == "right"]
        if len(verdicts) - len(right) > 1:
            return True
        for match in right:
            source = source.replace(
                source[match.start : match.end], " " * (match.end - match.start)
            )
        return spelling.is_prose(source, self.source_language, self.language)


def _drop_parts_of_longer_translations(terms: list["_Term"], target: Sentence) -> None:
    """The "Ventil" of "Sicherheitsventil" is not also the translation of a second valve."""
    claimed = Places(
        place
        for term in terms
        if len(term.translations) <= len(term.uses)
        for place, text in term.translations.items()
        if not is_elided(target, text, place)  # "income and expense accounts" has both
    )
    for term in terms:
        # A phrase may be translated inside a neighbour's compound.
        if " " not in term.uses[0].entry.term:
            for place in list(term.translations):
                if any(other.covers(place) for other in claimed.overlapping(place) - {place}):
                    del term.translations[place]


class _Term:
    """One entry in one segment. `taken` are the places of the segment's right translations."""

    def __init__(
        self,
        judge: Judge,
        uses: list[Match],
        source: str,
        target: Sentence,
        is_verb: Callable[[Excerpt], bool],
    ) -> None:
        # A use as a word of its own is the one to report.
        self.uses = sorted(uses, key=lambda use: use.form == "in compound")
        self._language, self._is_verb = judge.source_language, is_verb
        self._rule = judge.rule(uses[0].entry.term)
        self._source = source
        self._target = target
        self._doubts: dict[Place, Likeness] = {}  # where it only seems to have a translation
        self._term = uses[0].entry.term
        spelled = (self._spelled(use) for use in uses if use.form != "in compound")
        self._spellings = list(dict.fromkeys([self._term, *spelled]))
        self.translations = self._translations()

    def verdict(self, taken: Places) -> Verdict | None:
        if mistake := self._forbidden(taken) or self._untranslated(taken):
            return mistake
        if self.translations:
            first = min(self.translations)
            verdict = self._verdict("right", first, self.translations[first])
            is_partial = verdict.success < 1 and self._count_real_uses() > len(self.translations)
            return verdict._replace(kind="partial") if is_partial else verdict
        if not self._rule.has_translation:
            return None
        if not self._target.words:
            return Verdict(self.uses[0], "untranslated")
        if not (use := self._real_use()):
            return None
        return (
            self._reworded_or_missing(use, taken) if self._rule.allowed else self._changed_name(use)
        )

    def _verdict(self, kind: Kind, place: Place, translation: str | None = None) -> Verdict:
        right = [each for each in self.translations if kind == "right" or not each.overlaps(place)]
        success = min(len(right) / len(self.uses), 1)
        return Verdict(self.uses[0], kind, self._target.span(place), translation, success)

    def _places(self, translation: str) -> dict[Place, Likeness]:
        places = find_inflected(self._target, translation)
        if self._rule.is_verb and len(places) < len(self.uses):
            conjugated = find_conjugated(self._target, translation)
            places = places + [each for each in conjugated if not any(map(each.overlaps, places))]
        elif not places and (agreeing := other_gender(translation, self._target.language)):
            places = find_written(self._target, agreeing)
        return {place: self._likeness(place, translation) for place in places}

    def _right_places(self, translation: str) -> list[Place]:
        """The others are kept as doubts."""
        right = []
        for place, how in self._places(translation).items():
            if how is SAME:
                right.append(place)
            else:
                self._doubts[place] = max(how, self._doubts.get(place, how))
        return right

    def _is_doubted(self, place: Place) -> bool:
        return any(map(place.overlaps, self._doubts))

    def _likeness(self, place: Place, translation: str) -> Likeness:
        how = likeness(self._target, place, translation, self._rule)
        negated = if_negated(self._target, place)
        return (
            how
            if negated is SAME or may_negate(self._source, self._language)
            else min(how, negated)
        )

    def _translations(self) -> dict[Place, str]:
        """Each place at which the target has what the entry allows; of two, the longer."""
        target, allowed = self._target, self._rule.allowed
        options = [(place, text) for text in allowed for place in self._right_places(text)]
        for name in self._spellings if self._rule.keep else ():
            options += ((place, name) for place in spelling.find_name(target, name))
        for text in () if options else allowed:
            closed = self._right_places(text.replace("-", "")) if "-" in text else []
            respelled = (p for p in find_respelled(target, text) if not self._is_doubted(p))
            options += ((place, text) for place in closed or respelled)
        if len(options) < 2:
            return dict(options)
        found: dict[Place, str] = {}
        seen = Places()
        for place, text in options:
            rivals = [other for other in seen.overlapping(place) if other in found]
            if all(place.covers(other) and place != other for other in rivals):
                for other in rivals:
                    del found[other]
                found[place] = text
                seen.add(place)
        return found

    def _forbidden(self, taken: Places) -> Verdict | None:
        for text in self._rule.forbidden:
            found = self._places(text)
            places = [place for place, how in found.items() if how > OTHER]
            if not found and not self.translations:
                places = find_respelled(self._target, text)
            for place in places:
                if any(
                    self._is_allowed_part(right, place, text) for right in taken.overlapping(place)
                ):
                    continue
                # If the source has a verb here, only the exact forbidden word counts.
                if self._target.written(place) == text or self._real_use():
                    return self._verdict("forbidden", place, text)
        return None

    def _is_allowed_part(self, right: Place, wrong: Place, forbidden: str) -> bool:
        """A forbidden word may be part of a right translation: "Schirm" of "Bildschirm"."""
        if right in self.translations and right.overlaps(wrong):
            written = self._target.written(right.through(wrong))
            is_wrong = spelling.spells_forbidden(written, self.translations[right], forbidden)
            if is_wrong is not None:
                return not is_wrong
        return right.covers(wrong)

    def _untranslated(self, taken: Places) -> Verdict | None:
        """The source's term may stand beside its translation, but not in place of one."""
        if self._rule.allowed and not self._rule.keep:
            for copy in self._copies(taken):
                lost = sum(place in self.translations for place in taken.overlapping(copy))
                if len(self.translations) - lost < len(self.uses):
                    return self._verdict("untranslated", copy)
        return None

    def _copies(self, taken: Places) -> Iterator[Place]:
        """Where the target has the term as the source spells it, and no translation does."""
        allowed = set(map(spelling.word_set, self._rule.allowed))
        for spelled in () if spelling.word_set(self._term) in allowed else self._spellings:
            if spelling.word_set(spelled) in allowed:
                continue
            for place in find_written(self._target, spelled):
                is_same = self._target.written(place).casefold() == spelled.casefold()
                if is_same and not any(
                    self._accounts_for(right, place) for right in taken.overlapping(place)
                ):
                    yield place

    def _accounts_for(self, right: Place, copy: Place) -> bool:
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
        changed = find_written(self._target, self._term)
        return Verdict(use, "translated", self._target.span(changed[0]) if changed else None)

    def _reworded_or_missing(self, use: Match, taken: Places) -> Verdict:
        target = self._target
        for doubted, how in self._doubts.items():
            if how > OTHER and not taken.cover(doubted):
                return Verdict(use, "similar", target.span(doubted))
        is_made_a_verb = not self._rule.is_verb and self._only_spells_term(use)
        for text in self._rule.allowed:
            verbs = find_as_verb(target, text) if is_made_a_verb else []
            place = verbs[0] if verbs else find_reworded(target, text, taken)
            if place and not self._is_doubted(place):
                return Verdict(use, "reworded", target.span(place), text)
        return Verdict(use, "missing")

    def _real_use(self) -> Match | None:
        uses, rest = self.uses[:_MOST_TAGGED_USES], self.uses[_MOST_TAGGED_USES:]
        return next(filter(self._needs_translation, uses), rest[0] if rest else None)

    def _count_real_uses(self) -> int:
        """Neighbours count once, since "left page or right page" may well become one phrase."""
        count, end = 0, -_NEAR
        for use in self.uses[:_MOST_TAGGED_USES]:
            if use.form in ("plain", "conjugated") and self._needs_translation(use):
                count, end = count + (use.start - end >= _NEAR), use.end
        return count

    def _needs_translation(self, use: Match) -> bool:
        if self._rule.is_verb:
            is_noun = follows_article(self._source, use.start, self._language)
            return self._rule.may_be_noun or not is_noun
        spelled = self._spelled(use)
        # No ordinary word has capitals inside, and a hyphen binds even a verb: "right-click it".
        is_name = self._rule.keep and spelled[1:] != spelled[1:].lower()
        return is_name or "-" in spelled or not self._only_spells_term(use)

    def _only_spells_term(self, use: Match) -> bool:
        # In German the capital has settled it, and a segmenter gives a word one tag everywhere.
        rules = profile(self._language)
        if rules.capitalises_nouns or rules.segmentation:
            return False
        return only_spells_noun(self._source, use.start, use.end, self._language, self._is_verb)

    def _spelled(self, use: Match) -> str:
        return self._source[use.start : use.end]
