"""The commands that record decisions and settings."""

from typing import Annotated, Any

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_fields, print_json, show

app = group("")

Terms = Annotated[
    list[str], typer.Argument(metavar="TERM...", help='Each in quotes: "dialog box".')
]
Name = Annotated[
    str | None, typer.Option("--by", metavar="NAME", help="Who decides. Default: your user name.")
]
Note = Annotated[str | None, typer.Option("--note", help="A remark to keep with the entry.")]


def _show(call: Call, entries: list[dict[str, Any]]) -> None:
    show(call, entries, ["term", "status", "source", "note"])
    for entry in entries:
        if entry["candidate_id"] is None and entry["status"] != "undecided":
            found = call.corpus.lookup(entry["term"])
            if not (found and found["frequency"]):
                note(
                    f"'{entry['term']}' is in no document yet; the decision will apply when it is."
                )


@command(app)
def accept(call: Call, terms: Terms, by: Name = None, remark: Note = None) -> None:
    """Accept terms into the dictionary."""
    _show(call, call.corpus.accept(*terms, by=by, note=remark))


@command(app)
def reject(call: Call, terms: Terms, by: Name = None, remark: Note = None) -> None:
    """Mark candidates as no terms."""
    _show(call, call.corpus.reject(*terms, by=by, note=remark))


@command(app)
def undo(call: Call, terms: Terms, by: Name = None) -> None:
    """Take decisions back."""
    _show(call, call.corpus.undo(*terms, by=by))


# A negative threshold is a value, not an option.
@command(app, context_settings={"ignore_unknown_options": True})
def config(
    call: Call,
    key: Annotated[
        str | None, typer.Argument(help="threshold, min_frequency or prior_weight.")
    ] = None,
    value: Annotated[str | None, typer.Argument(help="The new value.")] = None,
) -> None:
    """Show or change the corpus's settings."""
    settings = call.corpus.config(key, value)
    if call.json:
        print_json(settings)
    elif key and value is None:
        print(f"{next(iter(settings.values())):g}")
    else:
        print_fields(settings)
