"""One connection to a corpus, which runs the named statements of `sql/queries/`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import psycopg
from psycopg.rows import dict_row, namedtuple_row

from compdb.database import rights
from compdb.database.postgres import Address, connect, explain_failure
from compdb.database.schema import prepare_schema, sole_writer
from compdb.database.settings import Settings
from compdb.database.statements import statement
from compdb.errors import CompdbError, ConflictError, NotFoundError, UsageError

# After a failure, psycopg would also print the errors of its own cleaning up.
logging.getLogger("psycopg").addHandler(logging.NullHandler())

_RAISED_BY_OUR_FUNCTIONS = {"P0002": NotFoundError, "22023": UsageError, "CD409": ConflictError}


def explained(error: psycopg.Error) -> CompdbError:
    if kind := _RAISED_BY_OUR_FUNCTIONS.get(error.sqlstate or ""):
        return kind(error.diag.message_primary)
    if isinstance(error, psycopg.DataError) and "NUL" in str(error):
        return UsageError("Text cannot hold a NUL character. Remove it.")
    if isinstance(error, psycopg.errors.NumericValueOutOfRange):
        return UsageError(f"A number is too large: {error.diag.message_primary}. Check it.")
    return explain_failure(error)


def is_lost(connection: psycopg.Connection[Any]) -> bool:
    """Whether the server has ended an idle connection, as at a restart. It takes no round trip."""
    with suppress(psycopg.OperationalError):
        connection.pgconn.consume_input()  # the server's last message
        connection.pgconn.consume_input()  # the end of the stream
    return connection.closed


def _encoded(name: str) -> bytes:
    return statement(name).encode()


class Store:
    """A connection to a corpus, for one thread. Database failures surface as `CompdbError`."""

    def __init__(self, address: Address, *, create: bool = False) -> None:
        self.address = address
        self._row_cursors: dict[str, tuple[psycopg.Cursor[Any], bytes]] = {}
        self.connection = connect(address, create=create)
        try:
            with self.explaining():
                prepare_schema(self.connection, address, create=create)
                self.run("configure_session")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    @cached_property
    def login(self) -> rights.Login:
        with self.explaining():
            return rights.login_of(self.connection)

    def require(self, needed: rights.Login) -> None:
        """Refuse a login with fewer rights before any work is done."""
        rights.require(self.login, needed, self.address)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise explained(error) from error
        except UnicodeEncodeError as error:
            raise UsageError(f"{error.object!a} is not valid Unicode. Type it again.") from error
        except KeyboardInterrupt:
            # A session that is interrupted mid-statement cannot roll back or unlock, so close it.
            if self.connection.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                with suppress(psycopg.Error):
                    self.connection.cancel()
                self.close()
            raise

    def _execute(
        self,
        name: str,
        values: dict[str, Any],
        adapt: Callable[[psycopg.Cursor[Any]], None] | None = None,
        **options: Any,
    ) -> psycopg.Cursor[Any]:
        with self.explaining():
            cursor = self.connection.cursor(**options)
            if adapt:
                adapt(cursor)
            return cursor.execute(_encoded(name), values)

    def run(self, statement: str, /, **values: Any) -> int:
        """Run a statement for its effect, and say how many rows it touched."""
        return self._execute(statement, values).rowcount

    def rows(self, statement: str, /, **values: Any) -> list[Any]:
        """The result as named tuples."""
        return self._execute(statement, values, row_factory=namedtuple_row, binary=True).fetchall()

    def records(self, statement: str, /, **values: Any) -> list[dict[str, Any]]:
        return self._execute(statement, values, row_factory=dict_row).fetchall()

    def row(self, statement: str, /, **values: Any) -> Any:
        """The first row. Cursors are reused, which saves looking up the column types each time."""
        with self.explaining():
            if statement not in self._row_cursors:
                cursor = self.connection.cursor(row_factory=namedtuple_row, binary=True)
                self._row_cursors[statement] = cursor, _encoded(statement)
            cursor, query = self._row_cursors[statement]
            return cursor.execute(query, values).fetchone()

    def value(self, statement: str, /, **values: Any) -> Any:
        return (self.row(statement, **values) or [None])[0]

    def columns(self, statement: str, /, **values: Any) -> Any:
        """Run a statement that takes numpy arrays, and gives at most one named tuple of them."""
        from compdb.database.arrays import adapt_arrays

        cursor = self._execute(
            statement, values, adapt_arrays, row_factory=namedtuple_row, binary=True
        )
        return cursor.fetchone() if cursor.description else None

    def tuples(self, statement: str, /, **values: Any) -> list[tuple[Any, ...]]:
        """Run a statement that takes numpy arrays, and gives plain rows."""
        from compdb.database.arrays import adapt_arrays

        return self._execute(statement, values, adapt_arrays, binary=True).fetchall()

    def copy(self, name: str, rows: bytes) -> None:
        """Run a COPY FROM STDIN on what `binary_rows` gave."""
        with self.explaining(), self.connection.cursor().copy(_encoded(name)) as stream:
            stream.write(rows)

    @property
    def is_idle(self) -> bool:
        return self.connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE

    @contextmanager
    def transaction(self, *, snapshot: bool = False) -> Iterator[None]:
        """With `snapshot`, every statement sees the corpus as the first one did."""
        outermost = self.is_idle
        with self.explaining(), self.connection.transaction():
            if snapshot and outermost:
                self.run("keep_one_snapshot")
            yield

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Within this, `run` only sends its statement. A failure is raised by the end."""
        with self.explaining(), self.connection.pipeline():
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock on which ingests, removals and rescores queue. It ends with the session."""
        self.require("owner")
        with self.explaining(), sole_writer(self.connection, self.address):
            if self.value("are_waves_open"):  # an ingest has died
                self.run("take_wave_back")
            yield

    @property
    def language(self) -> str:
        return self.row("corpus").language

    def settings(self) -> Settings:
        values = dict(self.rows("settings"))
        return Settings(**values | {"min_frequency": int(values["min_frequency"])})
