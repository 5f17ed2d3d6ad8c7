"""Adds a check's findings up by term and by translation."""

from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from compdb.check.findings import CheckReport, Rate, TermReport
from compdb.dictionary.glossary.findings import Finding
from compdb.text.analysis.tokens import Span


class Draft(NamedTuple):
    """A use of a term that may yet become a finding."""

    version: str  # the path that was given for its translation
    finding: Finding
    taken: tuple[Span, ...] = ()  # the target's words that rightly translate other terms


class ReportBuilder:
    """Builds the report as the findings arrive."""

    def __init__(self, is_dismissed: Callable[[Finding], bool]) -> None:
        self.report = CheckReport()
        self._is_dismissed = is_dismissed
        self._rates: dict[tuple[str, str], Rate] = {}
        self._sources: dict[tuple[str, str], Any] = defaultdict(sha256)
        self._terms: dict[tuple[str | None, str], TermReport] = {}

    def count_segment(self, version: str, language: str, source: str) -> None:
        self.rate(version, language).segments += 1
        self._sources[version, language].update(source.encode())

    def rate(self, version: str, language: str) -> Rate:
        key = version, language
        return self._rates.get(key) or self._rates.setdefault(key, Rate(*key))

    def term(self, term: str | None, language: str) -> TermReport:
        key = term, language
        return self._terms.get(key) or self._terms.setdefault(key, TermReport(*key))

    def record(self, version: str, finding: Finding) -> bool:
        """False if a person has dismissed it."""
        if self._is_dismissed(finding):
            self.report.dismissed += 1
            self.report.stored.put("dismissed", finding)
            return False
        term, language = finding.term, finding.language
        for counts in (self.term(term, language), self.rate(version, language)):
            counts.errors += finding.severity == "error"
            counts.warnings += finding.severity == "warning"
        self.report.stored.put((term, language, finding.severity), finding)
        return True

    def scopes(self) -> dict[tuple[str, str], int]:
        """The parts of one job share a number, and must agree. Rival translations need not."""
        rivals: dict[tuple[str, bytes], int] = defaultdict(int)
        numbers = {}
        for (version, language), source in self._sources.items():
            numbers[version, language] = rivals[language, source.digest()]
            rivals[language, source.digest()] += 1
        return numbers

    def close(self) -> CheckReport:
        self.report.rates = list(self._rates.values())
        self.report.terms = sorted(
            (term for term in self._terms.values() if term.errors or term.warnings),
            key=lambda term: (-term.errors, -term.warnings, term.term or "", term.language),
        )
        return self.report
