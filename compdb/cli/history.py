"""The commands that list operations and take them back."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.output import cell, note, print_json, print_table, printable, show

if TYPE_CHECKING:
    from compdb.corpus.history import RevertReport

app = group("")

_NAMED = 20


def print_names(label: str, names: list[str]) -> None:
    if names:
        more = f"; and {len(names) - _NAMED:,} more (--json lists all)" * (len(names) > _NAMED)
        print(f"{label}: {printable('; '.join(names[:_NAMED]))}{more}")


@command(app)
def history(
    call: Call,
    term: Annotated[
        str | None, typer.Argument(metavar="TERM", help="List every change to this term.")
    ] = None,
    operation: Annotated[
        int | None, typer.Option(metavar="N", help="List what this operation did to each entry.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", "-n", min=1, help="How many operations. Default: 20; all for JSON."
        ),
    ] = None,
) -> None:
    """List the operations that changed the dictionary or the documents, the latest first."""
    shown = limit or (None if call.json else _NAMED)
    rows = call.corpus.history(term, operation=operation, limit=shown and shown + 1)
    if term is None and operation is None:
        show(call, rows[:shown], ["id", "done_at", "done_by", "kind", "reverted_by", "summary"])
        if shown and len(rows) > shown:
            note("There are earlier ones; --limit shows more.")
    else:
        show(call, rows, ["operation", "changed_at", "changed_by", "term", "change", "detail"])
    if not rows and term is not None and term.isdigit():
        note(f"No term is called that. For the operation, run `compdb history --operation {term}`.")
    elif not rows:
        note("It changed no dictionary entry." if operation else "Nothing is recorded yet.")


@command(app)
def revert(
    call: Call,
    operation: Annotated[
        str, typer.Argument(metavar="N|last", help="Its number in `compdb history`, or last.")
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
    by: Name = None,
) -> None:
    """Take one operation back, as a new operation.

    What was changed again since is listed and left alone.
    """
    report = call.corpus.revert(operation, by=by, dry_run=dry_run)
    if call.json:
        print_json(report)
    else:
        _print_revert(report)
    if dry_run:
        note("This was a dry run: nothing was changed.")
    elif report.operation:
        note(f"To have it again, run `compdb revert {report.operation}`.")
    elif earlier := report.target["reverted_by"]:
        note(f"Operation {earlier} has reverted it already.")


def _print_revert(report: "RevertReport") -> None:
    target = report.target
    print(
        f"Operation {target['id']}, by {cell(target['done_by'])} on {cell(target['done_at'])}: "
        f"{target['kind']} {cell(target['summary'])}"
    )
    print_names(f"Reverted {len(report.reverted):,}", report.reverted)
    if not report.reverted:
        print("Nothing of it is left to revert.")
    if report.left:
        print(f"\n{len(report.left):,} left alone:")
        print_table([asdict(each) for each in report.left])
