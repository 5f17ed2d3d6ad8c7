"""Prints what a check found."""

import json
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from compdb.cli.output import counted, note, printable, say, warn

if TYPE_CHECKING:
    from compdb.check.findings import CheckReport, TermReport
    from compdb.dictionary.glossary.findings import Finding

TERMS_SHOWN = 30
_FINDINGS_SHOWN = 3
_CONTEXT = 20  # characters on either side of what was found


def print_findings_as_json(report: "CheckReport") -> None:
    """Row by row, since they may not fit into memory."""
    sys.stdout.write("[")
    for number, finding in enumerate(report.findings()):
        record = json.dumps(finding.as_record(), ensure_ascii=False)
        sys.stdout.write(f", {record}" if number else record)
    print("]", flush=True)
    for term in report.terms:
        if term.advice:
            note(f"{term.term}: {term.advice}")


def print_findings(report: "CheckReport", *, every: bool) -> None:
    shown = 0
    for term in report.terms if every else report.terms[:TERMS_SHOWN]:
        findings = list(islice(report.findings_of(term), None if every else _FINDINGS_SHOWN))
        shown += len(findings)
        print(printable(_heading(term, findings[0].expected)))
        places = [report.place(finding) for finding in findings]
        width = max(map(len, places))
        for finding, place in zip(findings, places, strict=True):
            cells = f"{finding.severity:7}  {finding.kind:12}  {finding.id}  {place:{width}}"
            print(printable(f"  {cells}  {_excerpt(finding)}"))
        if term.advice:
            say(indent(term.advice, "  "))
        print()
    if hidden := report.errors + report.warnings - shown:
        say(f"There are {hidden:,} more. See them with --all, or with -o report.html.")
    if shown:
        say("If a finding is no mistake, give its id to `compdb dismiss ID`.")


def _heading(term: "TermReport", expected: str | None) -> str:
    count = term.errors + term.warnings
    if not term.term:
        return f"Whole segments ({term.language}): {count:,}"
    name = f"{term.term} → {expected}" if expected else term.term
    return f"{name} ({term.language}): {count:,} of {counted(term.segments, 'segment')}"


def _excerpt(finding: "Finding") -> str:
    if finding.target:
        return _around(finding.target, finding.target_span)
    return f"Nothing for: {_around(finding.source, finding.source_span)}"


def _around(text: str, span: tuple[int, int] | None) -> str:
    """The span in brackets, with its neighbours; without one, the start of the text."""
    if not span:
        return _cut(text, 3 * _CONTEXT)
    start, end = span
    before = text[:start] if start <= _CONTEXT else "…" + text[start - _CONTEXT : start]
    return f"{before}[{text[start:end]}]{_cut(text[end:], _CONTEXT)}"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def print_summary(report: "CheckReport", tell: Callable[[str], None]) -> None:
    for reason in report.unchecked:
        warn(f"Not checked: {reason}")
    for message in report.notes:
        note(message)
    if report.checked or report.passed_over:
        tell(report.coverage)
    if not report.rates:
        return
    totals = f"{counted(report.errors, 'error')} and {counted(report.warnings, 'warning')}"
    if report.dismissed:
        totals += f" ({report.dismissed:,} more dismissed)"
    tell(f"{totals}, but the check is not complete." if report.unchecked else f"{totals}.")
    names = [_short(rate.translation) for rate in report.rates]
    width, tag_width = max(map(len, names)), max(len(rate.language) for rate in report.rates)
    for name, rate in zip(names, report.rates, strict=True):
        which = f"  {name:{width}}  {rate.language:{tag_width}}  " if len(names) > 1 else ""
        share = "none" if rate.success_rate is None else f"{rate.success_rate:.1%}"
        tell(
            f"{which}Term success rate: {share} "
            f"({counted(rate.terms, 'term')} in {counted(rate.segments, 'segment')})"
        )


def _short(path: str) -> str:
    here = Path.cwd()
    return str(Path(path).relative_to(here)) if Path(path).is_relative_to(here) else path
