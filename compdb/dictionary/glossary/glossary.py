"""The dictionary for one pair of languages, on its own: it finds terms and checks translations."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from compdb.dictionary.glossary.commands import Command, Commands
from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.grammar import is_plainly_verb
from compdb.dictionary.glossary.markup import Prose, branches, prose_of
from compdb.dictionary.glossary.matches import TermMatch, advice_of
from compdb.dictionary.glossary.rules import Rule, is_only_noun, rule_of
from compdb.dictionary.glossary.sources import SourceTerms
from compdb.text.languages import profile
from compdb.text.matching import Listed, Match

if TYPE_CHECKING:
    from compdb.dictionary.glossary.judging import Judge, Verdict


class Judgement(NamedTuple):
    """All that a check learns from one segment. Offsets are into its strings as given."""

    uses: list[Match]  # also of terms that have no translation
    verdicts: list[Verdict]
    is_untranslated: bool  # the whole target is empty, or a copy


class Judging(NamedTuple):
    """The steps that are left of judging some segments."""

    task: Callable[[], list[list[Verdict]]]  # the slow one, which is small when pickled
    finish: Callable[[list[list[Verdict]]], list[Judgement]]  # takes its result


@dataclass(frozen=True, eq=False)
class Glossary:
    """Get one from `Corpus.glossary`. It never changes, needs no connection and can be pickled."""

    source_language: str
    language: str
    terms: Mapping[str, ServedTerm] = field(repr=False)
    # The terms with their lemmas, and other entries that take some of the same words.
    entries: Sequence[Listed] = field(repr=False)
    pipeline: str | None = field(default=None, repr=False)  # tells the source's nouns from verbs
    dismissed: frozenset[str] = field(default=frozenset(), repr=False)  # findings' ids
    commands: Sequence[Command] = field(default=(), repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """The indexes and caches are made again where it arrives."""
        return type(self), tuple(getattr(self, each.name) for each in fields(self))

    def match(self, text: str, target: str | None = None) -> list[TermMatch]:
        """The terms of a text, in its order. With `target`, those that it translates rightly."""
        if target is None:
            uses = self.uses(text)
            return [self._match(use) for use in uses if not self._is_noun_used_as_verb(use, text)]
        uses, verdicts, _ = self.judge(text, target)
        right = {v.match.entry: v for v in verdicts if v.kind == "right" and v.success == 1}
        return [
            self._match(use).translated(right[use.entry].translation)
            for use in uses
            if use.entry in right and use.form != "ambiguous"
        ]

    def check(self, source: str, target: str) -> list[Finding]:
        """The findings on one segment, without those that somebody has dismissed."""
        return self.check_all([(source, target)])[0]

    def check_all(
        self, segments: Sequence[tuple[str, str]], *, with_dismissed: bool = False
    ) -> list[list[Finding]]:
        """The same for many sources and targets, which is about twice as fast."""
        pairs = [branches(*segment) for segment in segments]
        judgements = iter(self.judge_all([pair for own in pairs for pair in own]))
        results = []
        for segment, own in zip(segments, pairs, strict=True):
            blank = Finding("", None, self.language, None, None, "", 1, *segment)
            found = dict.fromkeys([f for _ in own for f in self.findings(blank, next(judgements))])
            results.append([f for f in found if with_dismissed or not self.is_dismissed(f)])
        return results

    def admitting(self, term: str, translation: str) -> Glossary:
        """What the glossary would be with one more admitted translation. Nothing is stored."""
        first, *others = (served := self.terms[term]).senses
        first = first._replace(admitted=(*first.admitted, translation))
        changed = {term: served._replace(senses=(first, *others))}
        return replace(self, terms=ChainMap(changed, self.terms))  # type: ignore[arg-type]

    # The rest serves the check of files, and is no part of the stable API.

    def uses(self, text: str) -> list[Match]:
        """Of overlapping terms, only the longest."""
        prose = prose_of(text)
        uses = self._uses(prose.text)
        return [_as_given(use, prose) for use in uses] if prose.edits else uses

    def judge(self, source: str, target: str) -> Judgement:
        return self.judge_all([(source, target)])[0]

    def judge_all(self, segments: Sequence[tuple[str, str]]) -> list[Judgement]:
        task, finish = self.begin(segments)
        return finish(task())

    def begin(self, segments: Sequence[tuple[str, str]]) -> Judging:
        """Find the terms, and leave the rest of `judge_all` to the caller."""
        proses = [(prose_of(source), prose_of(target)) for source, target in segments]
        found = [(ours, theirs, self._uses(ours.text)) for ours, theirs in proses]
        read = [(a.text, b.text, self._commands.readings(uses)) for a, b, uses in found if uses]
        rules = {use.entry.term: self.rule(use.entry.term) for *_, uses in read for use in uses}

        def finish(verdicts: list[list[Verdict]]) -> list[Judgement]:
            rest = iter(verdicts)
            return [self._judgement(a, b, uses, next(rest) if uses else []) for a, b, uses in found]

        return Judging(
            partial(self._judge._replace(rule=rules.__getitem__).all_verdicts, read), finish
        )

    def _judgement(
        self, source: Prose, target: Prose, uses: list[Match], verdicts: list[Verdict]
    ) -> Judgement:
        if self._commands.pairs:
            verdicts = self._commands.merged(verdicts, uses)
        is_untranslated = self._judge.is_untranslated(source.text, target.text, verdicts)
        if source.edits or target.edits:
            uses = [_as_given(use, source) for use in uses]
            verdicts = [
                v._replace(
                    match=_as_given(v.match, source), span=v.span and target.original(*v.span)
                )
                for v in verdicts
            ]
        return Judgement(uses, verdicts, is_untranslated)

    def findings(self, segment: Finding, judgement: Judgement) -> list[Finding]:
        """`segment` is a finding with only its place and text filled in."""
        if judgement.is_untranslated:
            return [segment._replace(kind="untranslated")]
        return [
            self.finding(segment, verdict.kind, verdict.match).at(verdict.span)
            for verdict in judgement.verdicts
            if verdict.kind != "right"
        ]

    def finding(self, segment: Finding, kind: str, use: Match) -> Finding:
        rule = self.rule(use.entry.term)
        if use.form == "ambiguous":
            either = self._commands.either(use.entry.term)
            rule = rule_of(either, self.source_language, self.language)
        return segment._replace(
            kind=kind,
            term=use.entry.term,
            expected=rule.expected,
            source_span=(use.start, use.end),
            # Only a hyphen makes an ellipsis certain: "left or right page" may be no "left page".
            in_compound=use.form == "in compound"
            or (use.form == "elided" and " " in use.entry.term),
        )

    def is_dismissed(self, finding: Finding) -> bool:
        """Release 0.2.0 had a finding for each term of an untranslated segment. Those count too."""
        if not self.dismissed:
            return False
        if finding.term or finding.id in self.dismissed:
            return finding.id in self.dismissed
        verdicts = self.judge(finding.source, finding.target).verdicts
        ids = {finding._replace(term=v.match.entry.term).id for v in verdicts if v.kind != "right"}
        return bool(ids) and ids <= self.dismissed

    @cached_property
    def rule(self) -> Callable[[str], Rule]:
        """A term's rule is worked out when the term first occurs."""

        def rule(term: str) -> Rule:
            served = self.terms.get(term) or ServedTerm(term, None, None, (ServedSense(),))
            return rule_of(served, self.source_language, self.language)

        return cache(rule)

    @cached_property
    def _advice(self) -> Callable[[str], tuple[Any, ...]]:
        return cache(lambda term: advice_of(self.terms[term]))

    @cached_property
    def _ambiguous_advice(self) -> Callable[[str], tuple[Any, ...]]:
        return cache(lambda term: advice_of(self._commands.either(term)))

    def _is_noun_used_as_verb(self, use: Match, text: str) -> bool:
        """An engine that got the noun's translation would put it in the verb's place."""
        is_verb = is_plainly_verb(use, text, self.source_language)
        served = self.terms.get(use.entry.term) if is_verb else None
        return served is not None and is_only_noun(served, self.language)

    def _match(self, use: Match) -> TermMatch:
        entry, start, end, form = use
        advice = self._ambiguous_advice if form == "ambiguous" else self._advice
        return TermMatch(entry.term, start, end, form, *advice(entry.term))

    @cached_property
    def _commands(self) -> Commands:
        return Commands(self.commands, self.entries, self.terms)

    @cached_property
    def _uses(self) -> Callable[[str], list[Match]]:
        def is_verb(entry: Listed) -> bool:
            return self.rule(entry.term).is_verb

        return SourceTerms(self.source_language, self._commands, set(self.terms), is_verb).uses

    @cached_property
    def _judge(self) -> Judge:
        from compdb.dictionary.glossary.judging import Judge

        return Judge(self.rule, self.source_language, self.language, self.pipeline)


def _as_given(use: Match, prose: Prose) -> Match:
    return Match(use.entry, *prose.original(use.start, use.end), use.form)


def glossary_of(
    source_language: str,
    language: str,
    terms: Mapping[str, ServedTerm],
    dismissed: frozenset[str] = frozenset(),
) -> Glossary:
    """For terms that have no stored lemmas, as those of a language other than the corpus's."""
    from compdb.text.analysis.lemmas import lemmatiser

    rules = profile(source_language)
    lemmas = lemmatiser(rules.code).lemmas if rules.lemmas_find_terms else lambda term: ""
    # A list may well give every word a capital, which then means nothing.
    title_cased = not rules.capitalises_nouns and all(
        term[:1] != term[:1].lower() for term in terms
    )
    entries = [
        Listed(number, term, lemmas(term), False, title_cased) for number, term in enumerate(terms)
    ]
    return Glossary(rules.code, language, terms, entries, rules.pipeline, dismissed)
