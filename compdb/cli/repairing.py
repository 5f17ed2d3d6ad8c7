"""The command that has an engine mend a translation."""

from pathlib import Path
from typing import Annotated

import typer

from compdb.cli.checking import HAS_ERRORS
from compdb.cli.engines import DryRun, say_what_would_be_sent
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, print_json, print_table, say, warn
from compdb.cli.progress import showing_progress

app = group("")


@command(app)
def repair(
    call: Call,
    path: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="An XLIFF or PO file, or lines with --translation."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="The file to write.")
    ],
    engine: Annotated[str, typer.Option(metavar="NAME", help="The language model to ask.")],
    translation: Annotated[
        str | None,
        typer.Option(metavar="LANGUAGE=PATH", help="The translation of PATH, line by line."),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="LANGUAGE", help="For a file that names no language.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="LANGUAGE", help="The source's, if not the corpus's."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite OUT if it exists.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Write a translation again, with the errors of its check mended by an engine.

    Exits with 3 if errors are left, and otherwise with 1 if something could not be checked.
    """
    with showing_progress("Repairing", "segments") as progress:
        report = call.corpus.repair(
            path,
            output,
            engine=engine,
            translation=translation,
            to=to,
            source=source,
            force=force,
            dry_run=dry_run,
            progress=progress,
        )
    if call.json:
        print_json(report)
    elif dry_run:
        say_what_would_be_sent(report.engine)
    else:
        mended, left = counted(len(report.mended), "segment"), len(report.left)
        say(f"Wrote {output}. Mended {mended}, and left {left:,} with errors{':' if left else '.'}")
        print_table(
            [
                {"segment": each.segment, "terms": terms, "reason": each.reason}
                for each in report.left
                for terms in [[row["term"] for row in each.findings if row["term"]]]
            ]
        )
        for reason in report.unchecked:
            warn(f"Not checked: {reason}")
    if not dry_run and (report.left or report.unchecked):
        raise typer.Exit(HAS_ERRORS if report.left else 1)
