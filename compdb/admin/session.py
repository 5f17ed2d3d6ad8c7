"""A connection that, unlike a `Store`, takes the schema as it finds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from compdb.database import copies, rights
from compdb.database.postgres import Address, connect, explain_failure
from compdb.database.postgres.connections import Connection
from compdb.database.statements import first_column
from compdb.errors import CompdbError

# Called with a question before something is destroyed. It raises an error to refuse.
Confirm = Callable[[str], object]


@contextmanager
def session(address: Address, *, create: bool = False) -> Iterator[Connection]:
    try:
        with connect(address, create=create) as connection:
            yield connection
    except psycopg.Error as error:
        raise explain_failure(error) from error


@contextmanager
def owners_session(address: Address, *, create: bool = False) -> Iterator[Connection]:
    copies.forget_expired(address)
    with session(address, create=create) as connection:
        if first_column(connection, "has_schema")[0]:
            rights.require(rights.login_of(connection), "owner", address)
        yield connection


def keep_safety_copy(address: Address, revision: str, occasion: str) -> Path:
    try:
        with session(address) as connection:
            return copies.save_copy(connection, address, revision, f"before-{occasion}")
    except CompdbError as error:
        raise CompdbError(
            f"No safety copy could be made, so nothing was changed; --purge goes ahead without "
            f"one. {error}"
        ) from error
