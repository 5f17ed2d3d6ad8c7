"""The report of a check of files."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from compdb.check.disk_lists import DiskLists
from compdb.dictionary.glossary.findings import Finding
from compdb.notices import quoted


@dataclass
class Rate:
    """How well one translation uses the dictionary."""

    translation: str  # the path that was given for it
    language: str
    segments: int = 0
    terms: int = 0  # counted once in each segment
    successes: float = 0.0
    errors: int = 0
    warnings: int = 0

    @property
    def success_rate(self) -> float | None:
        return self.successes / self.terms if self.terms else None

    def as_record(self) -> dict[str, object]:
        counts = {name: value for name, value in vars(self).items() if name != "successes"}
        return counts | {"success_rate": self.success_rate}


@dataclass
class TermReport:
    """The findings on one term in one language."""

    term: str | None
    language: str
    segments: int = 0  # that hold the term
    errors: int = 0
    warnings: int = 0
    # What most segments have in place of the dictionary's translation, which may be the wrong one.
    usual_wording: str | None = None

    @property
    def advice(self) -> str | None:
        if not self.term or not self.usual_wording:
            return None
        words = [self.term, self.language, self.usual_wording]
        if any(word.startswith("-") for word in words):
            words.insert(0, "--")
        return (
            f"Most segments have “{self.usual_wording}”, so the dictionary may be wrong. "
            "To admit it:\n"
            f"`compdb dictionary translate --usage admitted {' '.join(map(quoted, words))}`"
        )


@dataclass
class CheckReport:
    """What a check of files found, and how much of them it read."""

    terms: list[TermReport] = field(default_factory=list)  # the most frequent first
    rates: list[Rate] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)  # why the check is not complete
    notes: list[str] = field(default_factory=list)
    dismissed: int = 0
    # Each segment of the input is in one of these, once for each language and plural form.
    checked: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)  # by reason, such as "locked"
    inputs: set[Path] = field(default_factory=set, repr=False)  # no report may replace these
    stored: DiskLists[Finding] = field(default_factory=DiskLists, repr=False)

    @property
    def errors(self) -> int:
        return sum(term.errors for term in self.terms)

    @property
    def warnings(self) -> int:
        return sum(term.warnings for term in self.terms)

    @property
    def coverage(self) -> str:
        """How many segments were checked and how many passed over, as a sentence."""
        checked = f"Checked {self.checked:,} segment{'s' * (self.checked != 1)}"
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in self.passed_over.most_common())
        passed_over = f"{self.passed_over.total():,}: {reasons}" if reasons else "none"
        return f"{checked}, and passed over {passed_over}."

    def place(self, finding: Finding) -> str:
        """Its file and segment, without the folders that all checked files share."""
        try:
            shared = os.path.commonpath([finding.path, *(rate.translation for rate in self.rates)])
        except ValueError:  # they are on different drives
            return f"{finding.path}#{finding.segment}"
        path = PurePath(finding.path)
        return (
            f"{path.name if shared == finding.path else path.relative_to(shared)}#{finding.segment}"
        )

    def findings_of(self, term: TermReport) -> Iterator[Finding]:
        """Errors first, then in the order of the files."""
        for severity in ("error", "warning"):
            yield from self.stored.get((term.term, term.language, severity))

    def dismissed_findings(self) -> Iterator[Finding]:
        """The dismissed findings, which the counts and the other findings leave out."""
        return iter(self.stored.get("dismissed"))

    def findings(self) -> Iterator[Finding]:
        for term in self.terms:
            yield from self.findings_of(term)
