"""The commands that check translations against the dictionary."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from compdb.cli.check_report import (
    TERMS_SHOWN,
    print_findings,
    print_findings_as_json,
    print_summary,
)
from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_json, print_table, say
from compdb.cli.streaming import Pair, answer_lines, pair_in
from compdb.errors import UsageError

app = group("")

HAS_ERRORS = 3

To = Annotated[
    list[str] | None,
    typer.Option("--to", metavar="LANGUAGE", help="Only this target language. Default: all."),
]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="LANGUAGE", help="The source language. Default: the corpus's."),
]


@command(app)
def check(
    call: Call,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Bilingual files, sources with --translation, or -."),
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
    source: From = None,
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

    With -, each JSON line of standard input, with source and target, gets a line of findings.
    Exits with 3 if there are errors, and otherwise with 1 if something could not be checked.
    """
    if "-" in paths:
        if len(paths) > 1 or translations or output or rates:
            raise UsageError("A stream gets only lines. Give - without files, reports or --rates.")
        raise typer.Exit(
            _check_stream(call, ",".join(to or call.project.to or ()), source, with_dismissed)
        )
    from compdb.check.reports import check_report_path, write_report

    for path in output or ():
        check_report_path(path, force=force)
    gc.set_threshold(0)  # a collection would visit the caches of a process that is about to end
    report = call.corpus.check(
        paths, translations=translations or (), to=to, source=source, with_dismissed=with_dismissed
    )
    for path in output or ():
        write_report(path, report, force=force, advise=call.advise)
        note(f"Wrote {path}.")
    if call.json and rates:
        print_json([rate.as_record() for rate in report.rates])
    elif call.json:
        print_findings_as_json(report)
    elif not rates:
        print_findings(report, every=every)
    print_summary(report, note if call.json else say)
    if report.errors or report.unchecked:
        raise typer.Exit(HAS_ERRORS if report.errors else 1)


def _check_stream(call: Call, to: str, source: str | None, with_dismissed: bool) -> int:
    """Gives the exit status."""
    from msgspec.json import encode

    glossary, has_errors, is_blind = call.corpus.current_glossary(to, source), False, False

    def answer(pairs: dict[int, Pair]) -> Iterator[bytes]:
        nonlocal has_errors, is_blind
        segments = [pair[:2] for pair in pairs.values()]
        found = glossary().check_all(segments, with_dismissed=with_dismissed)
        # Without it, no findings would pass for a clean check.
        blindness = {"error": glossary.lacking[0]} if glossary.lacking else {}
        is_blind |= bool(blindness)
        for (number, pair), findings in zip(pairs.items(), found, strict=True):
            has_errors |= any(finding.severity == "error" for finding in findings)
            place = {"path": "-", "segment": number if pair.id is None else pair.id}
            rows = [finding.as_record() | place for finding in findings]
            yield encode({"id": place["segment"], "findings": rows, **blindness})

    bad = answer_lines(pair_in, answer)
    return HAS_ERRORS if has_errors else int(bool(bad) or is_blind)


@command(app)
def dismiss(
    call: Call,
    ids: Annotated[
        list[str],
        typer.Argument(metavar="ID", help="Findings' ids, or an .xlsx report with marked rows."),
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
    if not changed:
        state = "dismissed" if undo else "still open"
        note(f"None of them was {state}. In a workbook, mark rows with x in the column dismiss.")


@command(app)
def inconsistencies(
    call: Call,
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM", help="Default: the proposed and accepted terms."),
    ] = None,
    to: To = None,
    n: Annotated[
        int | None, typer.Option("-n", min=1, help="How many terms. Default: 30, or all as JSON.")
    ] = None,
) -> None:
    """List the terms that the stored pairs translate in several ways."""
    found = call.corpus.inconsistencies(*terms or (), to=to)
    varying = list(dict.fromkeys((each.term, each.language) for each in found))
    shown = set(varying[: n or (None if call.json else TERMS_SHOWN)])
    rows = [each._asdict() for each in found if (each.term, each.language) in shown]
    if call.json:
        print_json(rows)
    else:
        print_table(rows, ["term", "language", "translation", "segments", "usage", "target"])
    if len(varying) > len(shown):
        note(f"These are {len(shown):,} of {len(varying):,} terms. Ask for more with -n.")
    elif not found:
        note("No term is translated in several ways.")
