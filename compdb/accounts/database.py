"""The database in which the accounts live, beside the corpora on the same server."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

from compdb.database.connection import explained, is_lost
from compdb.database.postgres import Address, connect
from compdb.database.postgres.connections import Connection
from compdb.database.statements import first_column, shipped_folder, statement
from compdb.errors import ServerError


class _AccountsAddress(Address):
    def describe(self) -> str:
        return f'database of accounts "{self.corpus}" on {self.describe_server()}'


class AccountsDatabase:
    """Safe for threads. `server` is the address of any corpus beside it."""

    def __init__(self, server: Address, *, create: bool = True) -> None:
        name = os.environ.get("COMPDB_ACCOUNTS") or "compdb_accounts"
        self.address = _AccountsAddress(name, server.home, server.parameters)
        self._create = create
        self._idle: deque[Connection] = deque()

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def rows(self, name: str, /, **values: Any) -> list[tuple[Any, ...]]:
        with self._connection() as connection:
            cursor = connection.execute(statement(name).encode(), values)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """These run one at a time, in all processes."""
        with self._connection() as connection, connection.transaction():
            first_column(connection, "accounts_lock")
            yield connection

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            try:
                while is_lost(connection := self._idle.pop()):
                    connection.close()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.append(connection)
        except psycopg.Error as error:
            raise explained(error) from error

    def _connect(self) -> Connection:
        connection = connect(self.address, create=self._create)
        try:
            with connection.transaction():
                first_column(connection, "accounts_lock")
                self._upgrade(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _upgrade(self, connection: Connection) -> None:
        schemas = first_column(connection, "accounts_schemas")
        if schemas == ["compdb_internal"]:
            raise ServerError(
                f"The {self.address.describe()} holds a corpus. Name another in COMPDB_ACCOUNTS."
            )
        stored = first_column(connection, "accounts_installation")[0] if schemas else 0
        latest = len(list((folder := shipped_folder("sql") / "accounts").glob("*.sql")))
        if stored > latest:
            raise ServerError(
                f"A newer compdb made the {self.address.describe()}. Upgrade this one."
            )
        for version in range(stored + 1, latest + 1):
            connection.execute((folder / f"{version}.sql").read_bytes())
            first_column(connection, "accounts_set_version", {"version": version})
