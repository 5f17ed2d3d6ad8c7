"""The command that reads a dictionary from a file."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.history import print_names
from compdb.cli.output import counted, note, print_json, print_skipped, print_table

if TYPE_CHECKING:
    from compdb.dictionary.reports import ImportReport

app = group("")
dictionary = group("Import your dictionary, and show or edit its entries.")
app.add_typer(dictionary, name="dictionary")


@command(dictionary, "import")
def import_(
    call: Call,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")],
    language: options.Language = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The termbase that the file comes from, for --sync."),
    ] = None,
    sync: Annotated[
        bool, typer.Option("--sync", help="Withdraw what that source no longer holds.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let the file overrule earlier decisions.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
    column: Annotated[
        str | None,
        typer.Option(help="The terms' column: its heading or, with no header, its number."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="LANGUAGE", help="The language of translations that have no label."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who decided. Default: your user name.")
    ] = None,
) -> None:
    """Read a dictionary or a reviewed export.

    FILE is a term list, CSV, TSV, XLSX, JSON Lines, TBX, MultiTerm XML or an OmegaT glossary.
    """
    report = call.corpus.import_dictionary(
        file,
        language=language,
        source=source,
        sync=sync,
        overwrite=overwrite,
        dry_run=dry_run,
        column=column,
        to=to,
        by=by,
    )
    print_import(call, report)
    if report.conflicts:
        note(
            "Where they conflict, the stored decisions stay, but engines get nothing that the file "
            "forbids or rejects. See `compdb dictionary conflicts`, or add --overwrite to take the "
            "file's."
        )
    if dry_run:
        note("This was a dry run: nothing was changed.")
    elif report.operation:
        note(f"To take it all back, run `compdb revert {report.operation}`.")


def print_import(call: Call, report: "ImportReport") -> None:
    if call.json:
        print_json(report)
        return
    print(f"{report.summary()}.")
    named = {"Changed": report.changed, "Withdrawn": report.withdrawn}
    named["Reworded in the file, so no longer proposed"] = report.reworded
    for label, terms in ({"Added": report.added} | named if report.dry_run else named).items():
        print_names(label, terms)
    if report.conflicts:
        print(f"\n{counted(len(report.conflicts), 'conflict')}:")
        print_table([asdict(conflict) for conflict in report.conflicts])
    print_skipped(report.skipped)
