"""Checks translated files: one pass over their segments, then one over each term's uses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from compdb.check.comparing import Comparisons
from compdb.check.findings import CheckReport
from compdb.check.glossary import Glossary, Uses
from compdb.check.ledger import Draft, Ledger
from compdb.check.memories import Memories
from compdb.check.segments import Segment, Segments
from compdb.database.connection import Store
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.segments import Verdict
from compdb.runtime.batching import batches
from compdb.text.aligning import Pair, parse_translations
from compdb.text.languages.tags import serving_languages, target_languages
from compdb.text.matching import Match

_SEGMENTS_AT_ONCE = 500
_ADD = "Add some with `compdb review`, `compdb suggest --adopt` or `compdb dictionary import FILE`."


def check(
    store: Store,
    paths: Sequence[str],
    translations: Iterable[str],
    to: str | Iterable[str] | None,
    *,
    with_dismissed: bool,
) -> CheckReport:
    language = store.language
    wanted, given = target_languages(to, language), parse_translations(translations, language)
    ledger = Ledger(set(() if with_dismissed else store.value("dismissals")))
    job = _Check(store, ledger)
    for batch in batches(
        Segments(language, wanted, ledger.report).read(paths, given), _SEGMENTS_AT_ONCE
    ):
        job.judge(batch)
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        job.comparisons.finish()
    report = ledger.close()
    report.unchecked = list(dict.fromkeys([*report.unchecked, *job.gaps(report, wanted)]))
    if report.rates and not report.unchecked and not any(rate.terms for rate in report.rates):
        report.notes.append("None of the dictionary's translated terms occurs in these files.")
    report.notes = list(dict.fromkeys(report.notes))
    return report


def _first_uses(matches: Sequence[Match]) -> Iterable[Match]:
    return {match.entry: match for match in reversed(matches)}.values()


class _Check:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._ledger = ledger
        self._glossary = Glossary(store)
        self._memories = Memories(store)
        self._unaligned: Counter[str] = Counter()
        self.comparisons = Comparisons(ledger, self._memories)

    def judge(self, batch: list[Segment]) -> None:
        found = {source: self._glossary.find(source) for source in {s.source for s in batch}}
        self._glossary.load(match.entry for uses in found.values() for own in uses for match in own)
        for segment in batch:
            self._ledger.count_segment(segment.version, segment.language, segment.source)
            uses = found[segment.source]
            ruled = list(self._ruled(uses, segment.language))
            if segment.target is None:
                for match in _first_uses(ruled):
                    self._unaligned[segment.path] += self._record("unaligned", segment, match)
            else:
                self._judge(segment, segment.target, ruled, uses.watched)

    def _ruled(self, uses: Uses, language: str) -> Iterator[Match]:
        """The uses of which the dictionary has something to say in this language."""
        for match in uses.accepted:
            rule = self._glossary.rule(match.entry, language)
            if rule.has_translation or rule.forbidden:
                yield match
        for match in uses.conjugated:
            if self._glossary.rule(match.entry, language).is_verb:
                yield match

    def _judge(
        self, segment: Segment, target: str, ruled: list[Match], watched: list[Match]
    ) -> None:
        language, judge = segment.language, self._glossary.judge(segment.language)
        verdicts = judge.judge(segment.source, target, ruled)
        for verdict in verdicts:
            self._take(segment, verdict)
        right = [verdict.match for verdict in verdicts if verdict.kind == "right"]
        if judge.is_left_untranslated(segment.source, target, right):
            if all(verdict.kind != "untranslated" for verdict in verdicts):
                self._record("untranslated", segment, None)
            return
        self._memories.add(Pair(language, segment.source, target))
        for match in _first_uses(watched):
            if not self._glossary.rule(match.entry, language).has_translation:
                draft = Draft(segment.version, self._finding("inconsistent", segment, match))
                self.comparisons.untranslated.put((match.entry.term, language), draft)

    def _take(self, segment: Segment, verdict: Verdict) -> None:
        rule = self._glossary.rule(verdict.match.entry, segment.language)
        key = verdict.match.entry.term, segment.language
        self._ledger.term(*key).segments += 1
        if rule.has_translation:
            rate = self._ledger.rate(segment.version, segment.language)
            rate.terms += 1
            rate.successes += verdict.success
        finding = self._finding(verdict.kind, segment, verdict.match).at(verdict.span)
        if verdict.kind == "right":
            if len(rule.allowed) > 1 and rule.senses == 1:
                used = finding._replace(expected=verdict.translation)
                self.comparisons.allowed.put(key, Draft(segment.version, used))
        elif verdict.span or not finding.target:
            self._ledger.record(segment.version, finding)
        else:
            self.comparisons.failed.put(key, Draft(segment.version, finding))

    def _record(self, kind: str, segment: Segment, match: Match | None) -> bool:
        finding = self._finding(kind, segment, match)
        self._ledger.term(finding.term, segment.language).segments += 1
        return self._ledger.record(segment.version, finding)

    def _finding(self, kind: str, segment: Segment, match: Match | None) -> Finding:
        _, language, path, id_, source, target = segment
        finding = Finding(kind, None, language, None, None, path, id_, source, target or "")
        if not match:
            return finding
        return finding._replace(
            term=match.entry.term,
            expected=self._glossary.rule(match.entry, language).expected,
            source_span=(match.start, match.end),
        )

    def gaps(self, report: CheckReport, wanted: Sequence[str]) -> Iterator[str]:
        """What keeps the files from passing as clean, though it is no error of theirs."""
        present = [rate.language for rate in report.rates]
        for path, count in (+self._unaligned).items():
            yield (
                f"{path}: nothing could be aligned with {count:,} of the uses of terms. "
                "Read those segments, and dismiss the findings that are fine."
            )
        for language in present:
            if not self._glossary.serving(language):
                has = ", ".join(self._glossary.languages)
                cure = f"It has {has}: add some, or choose with --to." if has else _ADD
                yield f"The dictionary has no translations into {language}. {cure}"
        if not report.unchecked:
            for language in wanted:
                if not any(serving_languages(language, [tag]) for tag in present):
                    yield f"The files hold no translation into {language}. Check --to."
            if not present and not wanted:
                yield "The files hold no segment to check."
