"""What a check finds, and the report that holds it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from compdb.check.shelf import Shelf
from compdb.notices import quoted
from compdb.text.analysis.tokens import Span

Severity = Literal["error", "warning"]

SEVERITIES: dict[str, Severity] = {
    "forbidden": "error",
    "translated": "error",
    "untranslated": "error",
    "missing": "error",
    "reworded": "warning",
    "inconsistent": "warning",
    "unaligned": "warning",
}
_ID_DIGITS, _CHECK_DIGITS = 10, 2


class Finding(NamedTuple):
    kind: str
    term: str | None  # None where a whole segment without terms was left untranslated
    language: str
    expected: str | None
    found: str | None
    path: str
    segment: str | int
    source: str
    target: str
    source_span: Span | None = None
    target_span: Span | None = None

    @property
    def severity(self) -> Severity:
        return SEVERITIES[self.kind]

    @property
    def id(self) -> str:
        """The same wherever this term is found in this text. Dismissals name it."""
        content = "\0".join((self.term or "", self.language, self.source, self.target))
        return _with_check_digits(_digest(content)[:_ID_DIGITS])

    def at(self, span: Span | None) -> "Finding":
        """With these words of the target as what was found."""
        return self._replace(found=self.target[slice(*span)] if span else None, target_span=span)

    def as_record(self) -> dict[str, object]:
        return {"severity": self.severity, **self._asdict(), "id": self.id}


def is_finding_id(text: str) -> bool:
    """Nothing stores the findings, so only its check digits can show that an id was mistyped."""
    return text == _with_check_digits(text[:_ID_DIGITS])


def _with_check_digits(digits: str) -> str:
    return digits + _digest(digits)[:_CHECK_DIGITS]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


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
    terms: list[TermReport] = field(default_factory=list)  # the most frequent first
    rates: list[Rate] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)  # why the check is not complete
    notes: list[str] = field(default_factory=list)
    dismissed: int = 0
    inputs: set[Path] = field(default_factory=set, repr=False)  # no report may replace these
    shelf: Shelf[Finding] = field(default_factory=Shelf, repr=False)

    @property
    def errors(self) -> int:
        return sum(term.errors for term in self.terms)

    @property
    def warnings(self) -> int:
        return sum(term.warnings for term in self.terms)

    def place(self, finding: Finding) -> str:
        """Its file and segment, without the folders that all checked files share."""
        try:
            shared = os.path.commonpath([finding.path, *(rate.translation for rate in self.rates)])
        except ValueError:  # they are on different drives
            return f"{finding.path}:{finding.segment}"
        path = PurePath(finding.path)
        return (
            f"{path.name if shared == finding.path else path.relative_to(shared)}:{finding.segment}"
        )

    def findings_of(self, term: TermReport) -> Iterator[Finding]:
        """Errors first, then in the order of the files."""
        for severity in ("error", "warning"):
            yield from self.shelf.take((term.term, term.language, severity))

    def findings(self) -> Iterator[Finding]:
        for term in self.terms:
            yield from self.findings_of(term)
