"""The commands that check translations against the dictionary."""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, plain, print_json, print_table, printable, say
from compdb.notices import quoted

if TYPE_CHECKING:
    from compdb.checking.findings import CheckReport, Finding

app = group("")

HAS_ERRORS = 3
_TERMS_SHOWN, _FINDINGS_SHOWN = 30, 3
_CONTEXT = 20

To = Annotated[
    list[str] | None,
    typer.Option("--to", metavar="LANGUAGE", help="Only this target language. Default: all."),
]


@command(app)
def check(
    call: Call,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Bilingual files, or sources with --translation."),
    ],
    translations: Annotated[
        list[str] | None,
        typer.Option(
            "--translation",
            metavar="LANGUAGE=PATH",
            help="The translated file or folder. Repeat it to compare engines.",
        ),
    ] = None,
    to: To = None,
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write an .xlsx or .html report."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the report.")] = False,
    every: Annotated[bool, typer.Option("--all", help="List every finding.")] = False,
    rates: Annotated[bool, typer.Option("--rates", help="Print only the success rates.")] = False,
    with_dismissed: Annotated[
        bool, typer.Option("--with-dismissed", help="Include the dismissed findings.")
    ] = False,
) -> None:
    """Check translations against the dictionary.

    Exits with 3 if there are errors, and otherwise with 1 if something could not be checked.
    """
    from compdb.checking.reports import check_report_path, write_report

    for path in output or ():
        check_report_path(path, force=force)
    report = call.corpus.check(
        paths, translations=translations or (), to=to, with_dismissed=with_dismissed
    )
    for path in output or ():
        write_report(path, report, force=force)
        note(f"Wrote {path}.")
    if call.json and rates:
        print_json([rate.as_record() for rate in report.rates])
    elif call.json:
        _stream_json(report)
    elif not rates:
        _print_findings(report, every=every)
    _print_summary(call, report)
    if report.errors or report.unchecked:
        raise typer.Exit(HAS_ERRORS if report.errors else 1)


def _stream_json(report: "CheckReport") -> None:
    sys.stdout.write("[")
    for number, finding in enumerate(report.findings()):
        record = json.dumps(plain(finding.as_record()), ensure_ascii=False)
        sys.stdout.write(", " * (number > 0) + record)
    print("]", flush=True)


def _print_findings(report: "CheckReport", *, every: bool) -> None:
    shown = 0
    for term in report.terms if every else report.terms[:_TERMS_SHOWN]:
        findings = list(islice(report.findings_of(term), None if every else _FINDINGS_SHOWN))
        shown += len(findings)
        expected = f" → {findings[0].expected}" if findings[0].expected else ""
        share = f" of {counted(term.segments, 'segment')}" if term.term else ""
        name = term.term or "Whole segments"
        print(
            printable(f"{name}{expected} ({term.language}): {term.errors + term.warnings:,}{share}")
        )
        places = [report.place(finding) for finding in findings]
        for finding, place in zip(findings, places, strict=True):
            cells = [
                f"{finding.severity:7}",
                f"{finding.kind:12}",
                finding.id,
                place.ljust(max(map(len, places))),
            ]
            print(printable("  ".join(["", *cells, _excerpt(finding)]).rstrip()))
        if term.term and term.usual_wording:
            words = [term.term, term.language, term.usual_wording]
            arguments = "-- " * any(word.startswith("-") for word in words) + " ".join(
                map(quoted, words)
            )
            say(
                "  Most have one other wording, so the dictionary may be wrong. To admit it:\n"
                f"  `compdb dictionary translate --usage admitted {arguments}`"
            )
        print()
    if hidden := report.errors + report.warnings - shown:
        say(f"There are {hidden:,} more. See them with --all, or with -o report.html.")


def _excerpt(finding: "Finding") -> str:
    """The target around what was found, which stands in brackets."""
    text, (start, end) = finding.target, finding.target_span or (0, 0)
    if finding.kind == "unaligned" or not text:
        text, (start, end) = finding.source, finding.source_span or (0, 0)
    before = text[:start] if start <= _CONTEXT else "…" + text[start - _CONTEXT : start]
    room = _CONTEXT if end else 3 * _CONTEXT
    after = text[end : end + room] + "…" * (end + room < len(text))
    return f"{before}[{text[start:end]}]{after}" if end else after


def _print_summary(call: Call, report: "CheckReport") -> None:
    for message in report.notes:
        note(message)
    for reason in report.unchecked:
        note(f"Not checked: {reason}")
    if not report.rates:
        return
    tell = note if call.json else say
    dismissed = f" ({report.dismissed:,} more dismissed)" * (report.dismissed > 0)
    totals = f"{counted(report.errors, 'error')} and {counted(report.warnings, 'warning')}"
    incomplete = ", but the check is not complete" * bool(report.unchecked)
    tell(f"{totals}{dismissed}{incomplete}.")
    names = [_short(rate.translation) for rate in report.rates]
    for name, rate in zip(names, report.rates, strict=True):
        which = f"  {name:{max(map(len, names))}}  {rate.language}  " * (len(names) > 1)
        share = "none" if rate.success_rate is None else f"{rate.success_rate:.1%}"
        tell(
            f"{which}Term success rate: {share} "
            f"({counted(rate.terms, 'term')} in {counted(rate.segments, 'segment')})"
        )


def _short(path: str) -> str:
    return (
        str(Path(path).relative_to(Path.cwd())) if Path(path).is_relative_to(Path.cwd()) else path
    )


@command(app)
def dismiss(
    call: Call,
    ids: Annotated[
        list[str],
        typer.Argument(metavar="ID...", help="Findings' ids, or an .xlsx report with marked rows."),
    ],
    undo: Annotated[bool, typer.Option("--undo", help="Report them again.")] = False,
    by: Name = None,
) -> None:
    """Keep findings out of later checks, until their segments' text changes."""
    changed = call.corpus.dismiss(*ids, by=by, undo=undo)
    if call.json:
        print_json({"changed": changed})
    else:
        say(f"{'Brought back' if undo else 'Dismissed'} {counted(changed, 'finding')}.")


@command(app)
def inconsistencies(
    call: Call,
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TERM...]", help="Default: the proposed and accepted terms."),
    ] = None,
    to: To = None,
    n: Annotated[
        int | None, typer.Option("-n", min=1, help="How many terms. Default: 30, or all as JSON.")
    ] = None,
) -> None:
    """List the terms that the stored pairs translate in several ways."""
    found = call.corpus.inconsistencies(*terms or (), to=to)
    varying = list(dict.fromkeys((each.term, each.language) for each in found))
    shown = set(varying[: n or (None if call.json else _TERMS_SHOWN)])
    rows = [each._asdict() for each in found if (each.term, each.language) in shown]
    if call.json:
        print_json(rows)
    else:
        print_table(rows, ["term", "language", "translation", "segments", "usage", "target"])
    if len(varying) > len(shown):
        note(f"These are {len(shown):,} of {len(varying):,} terms. Ask for more with -n.")
    elif not found:
        note("No term is translated in several ways.")
