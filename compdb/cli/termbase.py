"""The commands that follow another corpus, and those that list and settle open conflicts."""

from typing import Annotated

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.importing import dictionary, print_import
from compdb.cli.output import counted, note, print_json, say, show
from compdb.errors import UsageError

app = group("")

Other = Annotated[str, typer.Argument(metavar="CORPUS", help="A corpus on the same server.")]
Terms = Annotated[list[str] | None, typer.Argument(metavar="[TERM]...", help="Each in quotes.")]
_COLUMNS = ("term", "language", "translation", "said", "said_by", "stored", "held_by", "holds_back")


@command(dictionary)
def follow(call: Call, other: Other) -> None:
    """Have another corpus's accepted entries too, and keep up with them. This one's come first."""
    print_import(call, call.corpus.follow(other))


@command(dictionary)
def unfollow(
    call: Call,
    other: Other,
    keep: Annotated[bool, typer.Option("--keep", help="Keep its entries as they are now.")] = False,
    by: Name = None,
) -> None:
    """Stop following a corpus, and withdraw its entries."""
    print_import(call, call.corpus.unfollow(other, keep=keep, by=by))


@command(dictionary)
def conflicts(call: Call, terms: Terms = None) -> None:
    """List what imports said against the dictionary, and nobody has settled."""
    rows = call.corpus.conflicts(*terms or ())
    show(call, rows, _COLUMNS)
    note(
        "Settle one with `compdb dictionary settle TERM --keep`, or with --take."
        if rows
        else "No conflict is open."
    )


@command(dictionary)
def settle(
    call: Call,
    terms: Terms = None,
    keep: Annotated[bool, typer.Option("--keep", help="What is stored stays.")] = False,
    take: Annotated[bool, typer.Option("--take", help="Do as the file said.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Every open conflict.")] = False,
    by: Name = None,
) -> None:
    """Close the open conflicts of some terms."""
    if keep == take:
        raise UsageError("Say which side is right, with either --keep or --take.")
    if bool(terms) == everything:
        raise UsageError("Either name the terms, or give --all.")
    rows = call.corpus.settle(*terms or (), take=take, by=by)
    if call.json:
        print_json(rows)
    else:
        say(f"Settled {counted(len(rows), 'conflict')}.")
