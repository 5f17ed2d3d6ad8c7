"""The command that learns from post-edits."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_json, print_table, printable, say, warn
from compdb.cli.translating import marked
from compdb.notices import quoted

if TYPE_CHECKING:
    from compdb.suggest.corrections.report import Correction

app = group("")

_SHOWN = 50
_COLUMNS = ["term", "language", "translation", "machine", "segments", "uses", "dictionary"]


@command(app)
def corrections(
    call: Call,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Post-edited files, or sources with --translation."),
    ],
    translations: Annotated[
        list[str] | None,
        typer.Option("--translation", metavar="LANGUAGE=PATH", help="The final file or folder."),
    ] = None,
    machine: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE=PATH", help="The engine's output, if the files lack it."),
    ] = None,
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE", help="Only this target language. Default: all."),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", min=1, help="How many terms. Default: 50, or all as JSON or a sheet."),
    ] = None,
    examples: Annotated[
        bool, typer.Option("--examples", help="Show segments, with the change marked.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write a sheet for review."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the sheet.")] = False,
    language: Annotated[
        str | None, typer.Option(help="The sources' language, if there is no corpus. Default: en.")
    ] = None,
) -> None:
    """List the terms that post-editors keep correcting, the costliest first.

    Exits with 1 if some of the files could not be used.
    """
    report = call.corpus.corrections(
        paths,
        translations=translations or (),
        machine=machine or (),
        to=to,
        n=n,
        language=language,
        sheet=output,
        force=force,
    )
    rows = report.rows if call.json else report.rows[: n or _SHOWN]
    if call.json:
        print_json(rows)
    elif rows:
        _print_rows(rows, 3 if examples else 0)
    (note if call.json else say)(report.summary)
    if len(rows) < report.found:
        note(f"These are {len(rows):,} of {report.found:,} terms. Ask for more with -n.")
    if output:
        note(
            f"Wrote {output}. Set each term's status, mark the translations to take, and run "
            f"`compdb dictionary import {quoted(output)}`."
        )
    for text in report.notes:
        warn(text)
    if report.problems:
        raise typer.Exit(1)


def _print_rows(rows: list["Correction"], examples: int) -> None:
    """Without `examples`, the table is followed by one for its first row."""
    named = [r._replace(term=r.term + " (verb)" * (r.part_of_speech == "verb")) for r in rows]
    print_table([row._asdict() for row in named], [*_COLUMNS, "expected"])
    for row in named if examples else named[:1]:
        print("\n" + printable(f"{row.term}: {row.machine or '…'} → {row.translation}"))
        for example in row.examples[: examples or 1]:
            print(f"  {marked(example)}")
            print(f"    engine: {marked(example, 'draft_')}")
            print(f"    final:  {marked(example, 'target_')}")
    print()
