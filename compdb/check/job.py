"""Checks translated files: one pass over their segments, then one over each term's uses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache

from compdb.check.comparing import Comparisons
from compdb.check.cores import Cores
from compdb.check.findings import CheckReport
from compdb.check.judging import judged
from compdb.check.memories import Memories
from compdb.check.report_builder import Draft, ReportBuilder
from compdb.check.segments import Segment, Segments
from compdb.check.watched import Undecided
from compdb.database.connection import Store
from compdb.dictionary.glossaries import lacking, load_glossary
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.glossary import Glossary, Judgement
from compdb.runtime.collecting import collector_paused
from compdb.text.aligning import Pair, parse_translations
from compdb.text.languages.tags import base_language, language_pair, serving_languages
from compdb.text.matching import Match
from compdb.text.reading.reader import LateReadError


def check(
    store: Store,
    paths: Sequence[str],
    translations: Iterable[str],
    to: str | Iterable[str] | None,
    source: str | None = None,
    *,
    with_dismissed: bool,
) -> CheckReport:
    wanted, source = language_pair(to, source, store.language)
    language = base_language(source or store.language)
    given = parse_translations(translations, language)

    def run(*, starts_early: bool) -> _Check:
        with Cores() as cores, collector_paused():
            job = _Check(store, source, with_dismissed, cores)
            segments = Segments(language, wanted, job.builder.report, starts_early=starts_early)
            with closing(segments.read(paths, given)) as read:  # Ctrl-C must stop the reader
                for segment, judgement in judged(read, job.glossary, cores):
                    job.add(segment, judgement)
            with store.transaction(snapshot=True):
                store.run("use_indexes_only")
                job.comparisons.finish()
        return job

    try:
        job = run(starts_early=True)
    except LateReadError:  # nothing of a file that fails may count, and it was only the first
        job = run(starts_early=False)
    report = job.builder.close()
    report.unchecked = list(dict.fromkeys([*report.unchecked, *job.gaps(report, wanted)]))
    if report.rates and not report.unchecked and not any(rate.terms for rate in report.rates):
        report.notes.append("None of the dictionary's translated terms occurs in these files.")
    report.notes = list(dict.fromkeys(report.notes))
    return report


class _Check:
    """Adds each judged segment to the report, or keeps its uses of terms for comparison."""

    def __init__(
        self, store: Store, source: str | None, with_dismissed: bool, cores: Cores
    ) -> None:
        self._store, self._source = store, source
        self.glossary = cache(
            lambda to: load_glossary(store, to, source, with_dismissed=with_dismissed)
        )
        self._undecided = Undecided([], source) if source else Undecided.of(store)
        self._memories = Memories(store, base_language(source or store.language))
        self._unaligned: Counter[str] = Counter()
        self.builder = ReportBuilder(
            lambda finding: self.glossary(finding.language).is_dismissed(finding)
        )
        self.comparisons = Comparisons(self.builder, self._memories, cores)

    def add(self, segment: Segment, judgement: Judgement) -> None:
        version, language, path, id_, source, target, hashed = segment
        glossary = self.glossary(language)
        blank = Finding(
            "", None, language, None, None, path, id_, source, target or "", hashed=hashed
        )
        self.builder.count_segment(version, language, source)
        if target is None:
            self._add_unaligned(version, blank, glossary, judgement.uses)
            return
        self._count(version, blank, glossary, judgement)
        taken = tuple(v.span for v in judgement.verdicts if v.span and v.kind == "right")
        for finding in glossary.findings(blank, judgement):
            if finding.term and not finding.found:
                draft = Draft(version, finding, taken)
                self.comparisons.failed.put((finding.term, language), draft)
            else:
                self.builder.record(version, finding)
        if judgement.is_untranslated:
            return
        self._memories.add(Pair(language, source, target))
        for use in self._undecided.watched(source, judgement.uses):
            if not glossary.rule(use.entry.term).has_translation:
                draft = Draft(version, glossary.finding(blank, "inconsistent", use))
                self.comparisons.untranslated.put((use.entry.term, language), draft)

    def _count(
        self, version: str, blank: Finding, glossary: Glossary, judgement: Judgement
    ) -> None:
        rate = self.builder.rate(version, blank.language)
        for use, kind, span, translation, success in judgement.verdicts:
            rule, key = glossary.rule(use.entry.term), (use.entry.term, blank.language)
            self.builder.term(*key).segments += not judgement.is_untranslated
            rate.terms += rule.has_translation
            rate.successes += success
            if kind == "right" and len(rule.allowed) > 1 and rule.senses == 1:
                used = glossary.finding(blank, kind, use).at(span)._replace(expected=translation)
                self.comparisons.allowed.put(key, Draft(version, used))

    def _add_unaligned(
        self, version: str, blank: Finding, glossary: Glossary, uses: list[Match]
    ) -> None:
        for term, use in {use.entry.term: use for use in reversed(uses)}.items():
            if glossary.rule(term).has_translation or glossary.rule(term).forbidden:
                self.builder.term(term, blank.language).segments += 1
                finding = glossary.finding(blank, "unaligned", use)
                self._unaligned[blank.path] += self.builder.record(version, finding)

    def gaps(self, report: CheckReport, wanted: Sequence[str]) -> Iterator[str]:
        """What keeps the files from passing as clean, though it is no error of theirs."""
        present = [rate.language for rate in report.rates]
        for path, count in (+self._unaligned).items():
            yield (
                f"{path}: nothing could be aligned with {count:,} of the uses of terms. "
                "Read those segments, and dismiss the findings that are fine."
            )
        yield from lacking(self._store, self._source, *present)
        if not report.unchecked:
            for language in wanted:
                if not any(serving_languages(language, [tag]) for tag in present):
                    yield f"The files hold no translation into {language}. Check --to."
            if not present and not wanted:
                yield "The files hold no segment to check."
