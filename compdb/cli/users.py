"""The commands that manage the accounts of `compdb serve`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from enum import StrEnum
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli.framework import Call, Yes, command, confirm, group
from compdb.cli.output import answer, counted, note, printable, report, show
from compdb.errors import UsageError

if TYPE_CHECKING:
    from compdb.accounts.directory import Accounts

app = group("")
user = group("Manage the accounts, roles and tokens of `compdb serve`.")
app.add_typer(user, name="user")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]
File = Annotated[Path, typer.Argument(metavar="FILE")]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input.")
]


class Role(StrEnum):
    """The choices of `--role`."""

    TRANSLATOR = "translator"
    REVIEWER = "reviewer"
    APPROVER = "approver"
    ADMIN = "admin"


@contextmanager
def _accounts(call: Call) -> Iterator["Accounts"]:
    from compdb.accounts.directory import Accounts

    with closing(Accounts(call.corpus.address)) as accounts:
        yield accounts


def _corpus(call: Call) -> str:
    call.corpus.login()  # a mistyped name fails here
    return call.corpus.address.corpus


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    if (password := getpass()) != getpass("Again: "):
        raise UsageError("The two passwords differ, and nothing was changed. Try again.")
    return password


def _ensure(accounts: "Accounts", name: str, has_password: bool) -> None:
    password = _read_password() if has_password else None
    if not accounts.add(name, password) and password is not None:
        accounts.set_password(name, password)
    if not accounts.person(name).has_password:
        note("This account has no password. To sign in with one: `compdb user password NAME`")


@command(user)
def add(
    call: Call,
    name: Name,
    role: Annotated[Role, typer.Option("--role", case_sensitive=False, help="What they may do.")],
    password_stdin: PasswordStdin = False,
) -> None:
    """Give a person a role in this corpus, and an account if they have none."""
    corpus = _corpus(call)
    with _accounts(call) as accounts:
        _ensure(accounts, name, password_stdin)
        accounts.set_role(name, corpus, role.value)
    report(call, f'{name} is now {role} in "{corpus}".', name=name, corpus=corpus, role=role.value)


@command(user)
def remove(
    call: Call,
    name: Name,
    everywhere: Annotated[
        bool, typer.Option("--everywhere", help="Delete the account, with all its roles.")
    ] = False,
) -> None:
    """End a person's access to this corpus at once: their role, tokens and sessions."""
    corpus = call.corpus.address.corpus
    with _accounts(call) as accounts:
        if everywhere:
            accounts.delete(name)
        else:
            accounts.remove_role(name, corpus)
    report(call, f"Removed {name} from {'the server' if everywhere else corpus}.", removed=name)


@command(user)
def administrator(
    call: Call,
    name: Name,
    password_stdin: PasswordStdin = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take that status away.")] = False,
) -> None:
    """Name an administrator of the server, who creates corpora and accounts, and has them all."""
    with _accounts(call) as accounts:
        if not remove:
            _ensure(accounts, name, password_stdin)
        accounts.set_administrator(name, not remove)
    message = f"{name} is {'no longer' if remove else 'now'} an administrator of the server."
    report(call, message, name=name, is_administrator=not remove)


@command(user)
def password(call: Call, name: Name, password_stdin: PasswordStdin = False) -> None:
    """Set a person's password, which ends their sessions. It is asked for, or read from a pipe."""
    with _accounts(call) as accounts:
        accounts.person(name)
        accounts.set_password(name, _read_password())
    report(call, f"Set the password of {name}.", name=name)


@command(user, "list")
def list_(call: Call) -> None:
    """List the server's accounts, with their roles."""
    with _accounts(call) as accounts:
        show(call, list(map(asdict, accounts.people())))


@command(user)
def token(
    call: Call,
    name: Name,
    label: Annotated[str, typer.Option(metavar="TEXT", help="What it is for.")] = "",
    glossary_only: Annotated[
        bool, typer.Option("--glossary-only", help="It only downloads glossaries, as for OmegaT.")
    ] = False,
) -> None:
    """Print a new token for programs, with the person's role in this corpus. It is shown once."""
    corpus = _corpus(call)
    with _accounts(call) as accounts:
        made = accounts.new_token(name, corpus, label, glossary_only)
    answer(call, token=made)


@command(user)
def tokens(call: Call) -> None:
    """List this corpus's tokens."""
    with _accounts(call) as accounts:
        show(call, list(map(asdict, accounts.tokens(call.corpus.address.corpus))))


@command(user)
def revoke(
    call: Call, id_: Annotated[str, typer.Argument(metavar="ID", help="As `user tokens` shows it.")]
) -> None:
    """Revoke one of this corpus's tokens at once."""
    with _accounts(call) as accounts:
        accounts.revoke(id_, call.corpus.address.corpus)
    report(call, "Revoked it.", revoked=id_)


@command(user)
def backup(call: Call, file: File) -> None:
    """Write all accounts, with their roles and the hashes of their passwords and tokens."""
    from compdb.accounts.backups import back_up

    with _accounts(call) as accounts:
        count = back_up(accounts, file)
    report(call, f"Wrote {counted(count, 'account')} to {file}.", accounts=count)


@command(user)
def restore(call: Call, file: File, yes: Yes = False) -> None:
    """Replace all accounts by those of a backup. Asks first. Everyone must sign in again."""
    from compdb.accounts import backups

    with _accounts(call) as accounts:
        count = backups.restore(accounts, file, lambda question: confirm(printable(question), yes))
    report(call, f"Restored {counted(count, 'account')}.", accounts=count)
