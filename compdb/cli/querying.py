"""The commands that look at the corpus as a whole."""

from datetime import timedelta
from typing import Annotated

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_fields, print_json, print_table

app = group("")


@command(app)
def status(call: Call) -> None:
    """Show what is stored, and what awaits a rescore."""
    fields = call.corpus.status()
    if call.json:
        print_json(fields)
        return
    pairs = [f"{language} {number:,}" for language, number in fields["pairs"].items()]
    fields["pairs"] = pairs or "none"
    if follows := fields.pop("follows"):
        ages = ((each["corpus"], timedelta(seconds=each["age_seconds"])) for each in follows)
        fields["follows"] = [f"{name} (refreshed {age} ago)" for name, age in ages]
    print_fields({"corpus": call.corpus.address.describe().removeprefix("corpus ")} | fields)
    if fields["stale"]:
        note("A change awaits a rescore. Run `compdb rescore`.")


@command(app)
def sql(
    call: Call,
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="The query; - reads standard input.")
    ],
) -> None:
    """Run a SQL query."""
    if query == "-":
        query = typer.get_text_stream("stdin", "utf-8-sig", errors="surrogateescape").read()
    rows = call.corpus.sql(query)
    if call.json:
        print_json(rows)
    elif rows:
        print_table(rows, digits=None)
    else:
        note("No rows.")
