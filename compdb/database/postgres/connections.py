"""Opens, creates, lists and drops the databases that hold corpora."""

from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import psycopg
from psycopg import errors, sql

from compdb.database.postgres.address import Address
from compdb.database.postgres.failures import explain_failure, explain_refusal
from compdb.database.postgres.home import Home
from compdb.database.postgres.surroundings import (
    private_parameters,
    settle_session,
    variables_to_hide,
)
from compdb.errors import NotFoundError, ServerError, UsageError
from compdb.notices import log
from compdb.runtime.environment import variables_hidden

Connection = psycopg.Connection[tuple[Any, ...]]

_OLDEST_SERVER = 150000
_CREATION_LOCK = int.from_bytes(b"compdbCR")
_CONNECT_SECONDS = 20  # PgBouncer holds a client for 15 after a failed login to its database
_SERVER_DATABASES = ("postgres", "template1")


def connect(address: Address, *, create: bool = False) -> Connection:
    """An autocommit connection to the corpus's database; `create` makes one that is missing."""
    if address.home:
        if connection := _open_if_running(address, address.home):
            return _checked(connection, address)
        if not _start(address, create=create):
            raise address.not_found()
    # After a failed login, a pooler refuses that database for a while. So ask first, if we can.
    if address.url_database in (None, address.corpus) or not _is_missing(address):
        try:
            return _checked(_open(address), address)
        except psycopg.OperationalError as error:
            if not _was_refused_as_missing(address, error):
                raise explain_refusal(error, address) from None
    if not create:
        raise address.not_found(_near_names(address))
    _create(address)
    return connect(address)


def stop(address: Address) -> bool:
    """Shut the private server down cleanly. False if it was not running."""
    if not address.home:
        raise UsageError(
            f"compdb stops only its private server, not {address.describe_server()}. Leave out "
            "--db and COMPDB_URL to stop the private one."
        )
    from compdb.database.postgres import cluster

    return cluster.stop(address.home)


def drop(address: Address) -> None:
    """Delete the corpus's database, ending the sessions that use it."""
    if address.home and not _start(address, create=False):
        raise address.not_found()
    with connect_to_server(address) as server:
        try:
            dropping = sql.SQL("DROP DATABASE {}").format(sql.Identifier(address.corpus))
            try:
                server.execute(dropping + sql.SQL(" WITH (FORCE)"))
            except errors.InsufficientPrivilege:  # it may not end some session, which may yet end
                server.execute(dropping)
        except errors.ObjectInUse:
            found = server.execute(
                "SELECT DISTINCT usename FROM pg_stat_activity"
                " WHERE datname = %s AND usename IS NOT NULL ORDER BY 1",
                [address.corpus],
            )
            raise ServerError(
                f"Nothing was deleted: {address.describe()} is in use by "
                f"{', '.join(name for (name,) in found)}, whose sessions this login may not end. "
                "Close those clients and run the command again, or ask an administrator to run: "
                f"{dropping.as_string()} WITH (FORCE);"
            ) from None
        except errors.InvalidCatalogName:
            raise address.not_found() from None
        except psycopg.Error as error:
            raise explain_failure(error) from error


def list_corpora(address: Address) -> list[str]:
    """The names of the corpora on the address's server that its login can open."""
    if address.home and not _start(address, create=False):
        return []
    with connect_to_server(address, or_corpus=True) as server:
        databases = _databases(server)
    return [name for name in databases if _holds_corpus(replace(address, corpus=name))]


def connect_to_server(address: Address, *, or_corpus: bool = False) -> Connection:
    """A connection to another database of the server, from which corpora are made and dropped."""
    others = [name for name in (address.url_database, *_SERVER_DATABASES) if name != address.corpus]
    databases = list(dict.fromkeys(filter(None, [address.corpus] * or_corpus + others)))
    for database in databases:
        try:
            return _open(replace(address, corpus=database))
        except psycopg.OperationalError as error:
            if not _may_concern_database(error, database):
                raise explain_refusal(error, address) from None
    raise ServerError(
        f"This needs a connection to another database on {address.describe_server()}, but this "
        f"login cannot open {' or '.join(databases)}. Put a database that it can open in the URL, "
        "and name the corpus with --corpus."
    )


def _databases(server: Connection) -> list[str]:
    found = server.execute(
        "SELECT datname FROM pg_database WHERE datallowconn AND NOT datistemplate"
        " AND has_database_privilege(oid, 'CONNECT') ORDER BY datname"
    )
    return [name for (name,) in found]


def _near_names(address: Address) -> list[str]:
    """The corpora that a mistyped name may have meant."""
    try:
        with connect_to_server(address) as server:
            names = {name.casefold(): name for name in _databases(server)}
    except ServerError:
        return []
    typed = address.corpus.casefold()
    near = get_close_matches(typed, names) or [name for name in names if typed in name][:3]
    return [names[name] for name in near if _holds_corpus(replace(address, corpus=names[name]))]


def _closing(database: str) -> sql.Composed:
    """The statement that takes back what PostgreSQL grants every role on a new database."""
    return sql.SQL("REVOKE ALL ON DATABASE {} FROM PUBLIC").format(sql.Identifier(database))


def _start(address: Address, *, create: bool) -> bool:
    from compdb.database.postgres import cluster

    assert address.home
    return cluster.ensure_running(address.home, create=create)


def _open_if_running(address: Address, home: Home) -> Connection | None:
    """Connect to the private server if it is already up, without inspecting any process."""
    with suppress(OSError, NotFoundError, psycopg.OperationalError):
        if home.has_cluster() and (home.data / "postmaster.pid").exists():
            connection = _open(address, timeout=2)
            # A copy of the folder has the port and the password of the original's server.
            if connection.execute("SHOW cluster_name").fetchone() == (home.cluster_name(),):
                return connection
            connection.close()
    return None


def _open(address: Address, timeout: int = _CONNECT_SECONDS) -> Connection:
    parameters: dict[str, Any] = {
        **(private_parameters() if address.private else {}),
        "connect_timeout": timeout,
        "fallback_application_name": "compdb",
        **address.login(),
        "dbname": address.corpus,
        "client_encoding": "UTF8",
    }
    try:
        with variables_hidden(variables_to_hide(private=address.private)):
            connection = psycopg.connect(autocommit=True, **parameters)
    except (psycopg.ProgrammingError, UnicodeError) as error:
        raise UsageError(f"The database URL (--db or COMPDB_URL) is wrong: {error}.") from None
    if connection.info.server_version >= _OLDEST_SERVER:
        settle_session(connection)
    return connection


def _checked(connection: Connection, address: Address) -> Connection:
    try:
        _check_version(connection, address)
        encoding = connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ServerError(
                f"The database of {address.describe()} is encoded in {encoding}, but compdb needs "
                "UTF8. Name a new one with --corpus, or create one with ENCODING 'UTF8'."
            )
    except ServerError:
        connection.close()
        raise
    return connection


def _check_version(connection: Connection, address: Address) -> None:
    if connection.info.server_version < _OLDEST_SERVER:
        raise ServerError(
            f"compdb needs PostgreSQL 15 or later, but {address.describe_server()} runs "
            f"{connection.info.parameter_status('server_version')}. Upgrade it, or leave out --db "
            "and COMPDB_URL to use the private server."
        )


def _may_concern_database(error: psycopg.OperationalError, database: str) -> bool:
    """Whether the server's refusal names the database, in whichever language it speaks."""
    return database in str(error).rpartition("failed: ")[2] and "password" not in str(error)


def _was_refused_as_missing(address: Address, error: psycopg.OperationalError) -> bool:
    if f'database "{address.corpus}" does not exist' in str(error):
        return True
    return _may_concern_database(error, address.corpus) and _is_missing(address)


def _is_missing(address: Address) -> bool:
    """Asks through another database. False if none can be opened."""
    try:
        with connect_to_server(address) as server:
            return not _exists(server, address.corpus)
    except ServerError:
        return False


def _exists(server: Connection, database: str) -> bool:
    found = server.execute("SELECT FROM pg_database WHERE datname = %s", [database])
    return found.rowcount > 0


def _create(address: Address) -> None:
    statement = sql.SQL("CREATE DATABASE {} TEMPLATE template0 ENCODING 'UTF8'").format(
        sql.Identifier(address.corpus)
    )
    with connect_to_server(address) as server:
        _check_version(server, address)
        try:
            server.execute("SELECT pg_advisory_lock(%s)", [_CREATION_LOCK])
            if _exists(server, address.corpus):
                return
            if address.private:
                for database in _SERVER_DATABASES:
                    server.execute(_closing(database))
            try:
                server.execute(statement)
            except errors.InvalidParameterValue:  # the server's locale is for another encoding
                server.execute(statement + sql.SQL(" LOCALE 'C'"))
            server.execute(_closing(address.corpus))
        except (errors.DuplicateDatabase, errors.UniqueViolation):
            return  # the lock holds within one database, and the other command came through another
        except errors.InsufficientPrivilege:
            owner = sql.SQL(" OWNER {}").format(sql.Identifier(server.info.user))
            raise ServerError(
                f"There is no {address.describe()}, and this login may not create databases. "
                f"Ask an administrator to run: {(statement + owner).as_string()}; "
                f"{_closing(address.corpus).as_string()};"
            ) from None
        except psycopg.Error as error:
            raise explain_failure(error) from error
    log.info("Created %s.", address.describe())


def _holds_corpus(address: Address) -> bool:
    try:
        with _open(address) as connection:
            found = connection.execute("SELECT FROM pg_namespace WHERE nspname = 'compdb_internal'")
            return found.rowcount > 0
    except psycopg.OperationalError:  # pg_hba.conf can close a database that the grants open
        return False
