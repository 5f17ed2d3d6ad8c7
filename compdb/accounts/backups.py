"""Backs the accounts up to a JSON file, and restores them. Sessions are left out."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import psycopg

from compdb.accounts.directory import Accounts
from compdb.database.statements import first_column
from compdb.errors import ReadError, UsageError

_FORMAT = "compdb accounts 1"


def back_up(accounts: Accounts, path: Path) -> int:
    """Gives the number of accounts. Only its owner can read the file, which holds the hashes."""
    [(dump,)] = accounts.rows("accounts_dump")
    try:
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump({"format": _FORMAT, **dump}, file, indent=1)
    except FileExistsError:
        raise UsageError(f"{path} exists. Give the backup another name.") from None
    return len(dump["people"])


def restore(accounts: Accounts, path: Path, confirm: Callable[[str], None]) -> int:
    """Replaces all accounts, or none."""
    damaged = ReadError(f"{path} is no whole backup of accounts. `compdb user backup` makes one.")
    try:
        dump = json.loads(path.read_bytes())
        if dump["format"] != _FORMAT or not dump.keys() >= {"people", "roles", "tokens"}:
            raise damaged
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    if present := len(accounts.people()):
        confirm(f"Replace the server's {present} accounts by the {len(dump['people'])} of {path}?")
    with accounts.transaction() as connection:
        first_column(connection, "accounts_clear")
        try:
            first_column(connection, "accounts_load", {"dump": json.dumps(dump)})
        except (psycopg.DataError, psycopg.IntegrityError):
            raise damaged from None
    return len(dump["people"])
