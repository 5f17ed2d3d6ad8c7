"""A connection that, unlike a `Store`, takes the schema as it finds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from compdb.postgres import Address, connect, explain_failure
from compdb.postgres.connections import Connection
from compdb.store import rights
from compdb.store.statements import first_column

# Is given a question before something is destroyed, and raises to prevent it.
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
    with session(address, create=create) as connection:
        if first_column(connection, "has_schema")[0]:
            rights.require(rights.login_of(connection), "owner", address)
        yield connection
