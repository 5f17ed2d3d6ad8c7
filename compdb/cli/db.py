"""The commands that look after the database."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli.framework import Call, Yes, command, confirm, group
from compdb.cli.output import answer, note, print_json, print_table, printable, report
from compdb.errors import ServerError, UsageError
from compdb.notices import log, quoted

if TYPE_CHECKING:
    from compdb.database.postgres import Address

app = group("Look after the database: logins, backups, upgrades.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, such as acme.zip.")]


def _expanded(file: Path) -> Path:
    # Path.expanduser raises on an unknown user.
    return Path(os.path.expanduser(file))  # noqa: PTH111


def _address(call: Call) -> "Address":
    from compdb.database.postgres import locate

    return locate(call.db, call.name)


@command(app)
def url(
    call: Call,
    reader: Annotated[bool, typer.Option("--reader", help="A login that can only read.")] = False,
    editor: Annotated[
        bool, typer.Option("--editor", help="A login that can read and record decisions.")
    ] = False,
    new_password: Annotated[
        bool, typer.Option("--new-password", help="Replace the reader's or editor's password.")
    ] = False,
) -> None:
    """Print the corpus's URL for SQL clients, password included. Starts the private server."""
    from compdb import admin
    from compdb.database import postgres

    if reader and editor:
        raise UsageError("Give --reader or --editor, not both. An editor can read too.")
    if new_password and not (reader or editor):
        raise UsageError("--new-password needs --reader or --editor.")
    address = _address(call)
    if reader or editor:
        kind = "reader" if reader else "editor"
        try:
            found = admin.login_url(address, kind, new_password=new_password)
        except admin.AdministratorNeededError as error:
            if call.json:
                print_json({"statements": error.statements})
            else:
                print(*(f"{statement};" for statement in error.statements), sep="\n", flush=True)
            raise
    else:
        try:
            call.corpus.store()
        except ServerError as error:
            if not address.private:
                raise
            # What stands in an upgrade's way must be dropped with an SQL client.
            postgres.connect(address).close()
            log.warning("%s", error)
        found = postgres.connection_url(address)
    answer(call, url=found)


@command(app, "list")
def list_corpora(call: Call) -> None:
    """List the corpora on the server."""
    from compdb import admin

    address = _address(call)
    rows = [asdict(summary) for summary in admin.summarise(address)]
    if call.json:
        print_json(rows)
    elif rows:
        sized = [row | {"MB": row["bytes"] and round(row["bytes"] / 1e6)} for row in rows]
        print_table(sized, ["corpus", "language", "documents", "words", "decisions", "MB"])
    else:
        note(f"No corpus on {address.describe_server()} yet. Run `compdb ingest PATH`.")


@command(app)
def stop(call: Call) -> None:
    """Stop the private server. The next command starts it again."""
    from compdb.database import postgres

    stopped = postgres.stop(_address(call))
    message = "Stopped the private server." if stopped else "The private server is not running."
    report(call, message, stopped=stopped)


@command(app)
def upgrade(call: Call) -> None:
    """Bring the corpus up to this release. Your own views and grants stay."""
    from compdb import admin
    from compdb.database.schema import REVISION

    address = _address(call)
    upgraded = admin.upgrade(address)
    message = f"The {address.describe()} is up to date, with schema {REVISION}."
    report(call, message, schema=REVISION, upgraded=upgraded)


@command(app)
def backup(
    call: Call,
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
) -> None:
    """Save the corpus's text, counts, scores, dictionary and settings to one file."""
    from compdb import admin

    address, path = _address(call), _expanded(file)
    admin.backup(address, path, overwrite=force)
    size = path.stat().st_size
    message = f"Saved {address.describe()} to {path} ({size / 1e6:,.1f} MB)."
    report(call, message, corpus=address.corpus, path=path, bytes=size)


@command(app)
def restore(
    call: Call,
    file: File,
    yes: Yes = False,
    purge: Annotated[
        bool, typer.Option("--purge", help="Keep no safety copy of the corpus that is replaced.")
    ] = False,
) -> None:
    """Make the corpus what a backup holds. Asks before it replaces one that exists.

    The private server keeps a safety copy of that one for 30 days.
    """
    from compdb import admin

    address = _address(call)
    source, copy = admin.restore(
        address, _expanded(file), lambda question: confirm(printable(question), yes), purge=purge
    )
    message = f"Restored {source.describe()}.{_way_back(copy)}"
    fields = {"source": source.corpus, "made_at": source.made_at, "safety_copy": copy}
    report(call, message, corpus=address.corpus, **fields)


@command(app)
def drop(
    call: Call,
    yes: Yes = False,
    purge: Annotated[
        bool,
        typer.Option("--purge", help="Keep no safety copy, and erase its automatic backups."),
    ] = False,
) -> None:
    """Delete the corpus with its dictionary and logins. Asks first.

    The private server keeps a safety copy for 30 days.
    """
    from compdb import admin

    address = _address(call)
    copy = admin.drop(address, lambda question: confirm(printable(question), yes), purge=purge)
    message = f"Dropped {address.describe()}.{_way_back(copy)}"
    report(call, message, dropped=address.corpus, safety_copy=copy)


def _way_back(copy: Path | None) -> str:
    from compdb.database.copies import KEPT_DAYS

    if copy is None:
        return ""
    return f"\nFor {KEPT_DAYS} days, `compdb db restore {quoted(copy)}` brings back what it held."
