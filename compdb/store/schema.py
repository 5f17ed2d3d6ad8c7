"""Creates and upgrades a corpus's schema, and checks that it is one that this release knows."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import datetime
from typing import Any

import psycopg
from psycopg import errors, sql

from compdb.errors import NotFoundError, ServerError
from compdb.notices import log
from compdb.postgres import Address
from compdb.postgres.connections import Connection
from compdb.store.constants import sql_constants
from compdb.store.settings import Settings
from compdb.store.statements import shipped_folder, statement

# Checked on every connection without importing Alembic. A change to sql/schema/ needs one too.
REVISION = "0002"
ROLES = ("reader", "editor")
_RETRY_SECONDS = 0.5


def prepare_schema(connection: Connection, address: Address, *, create: bool) -> None:
    try:
        revision = stored_revision(connection)
    except errors.InsufficientPrivilege:
        return  # a reader or editor, whose interface is the same in every revision
    if revision is None:
        if not create:
            raise NotFoundError(f"There is no {address.describe()} yet. Run `compdb ingest PATH`.")
        with connection.transaction():
            _run(connection, "lock_schema")
            if stored_revision(connection) is None:
                install(connection, address)
    elif revision != REVISION:
        refuse_unknown(revision, address)
        if not address.private:
            raise ServerError(
                f"The {address.describe()} has schema {revision}, and this compdb needs "
                f"{REVISION}. Run `compdb db backup FILE`, then `compdb db upgrade`; after that "
                "everyone who uses the corpus needs this release."
            )
        upgrade(connection, address)


def stored_revision(connection: Connection) -> str | None:
    if not _run(connection, "has_schema")[0]:
        return None
    return _run(connection, "schema_revision")[0]


def is_known(revision: str) -> bool:
    migrations = (shipped_folder("migrations") / "versions").glob("*.py")
    return revision in {path.name.partition("_")[0] for path in migrations}


def refuse_unknown(revision: str, address: Address) -> None:
    if not is_known(revision):
        raise ServerError(
            f"The {address.describe()} has schema {revision}, but this compdb knows only up to "
            f"{REVISION}. Upgrade compdb."
        )


def upgrade(connection: Connection, address: Address) -> bool:
    """Upgrade in one transaction, on the private server after a backup. False if up to date."""
    if stored_revision(connection) == REVISION:
        return False
    with sole_writer(connection):
        revision = stored_revision(connection)
        if revision is None or revision == REVISION:  # another command was quicker
            return False
        refuse_unknown(revision, address)
        if address.home:
            from compdb.store.backup_format import write_archive

            name = f"{address.slug}-schema-{revision}-{datetime.now():%Y%m%d-%H%M%S}.zip"
            path = address.home.private_folder("backups") / name
            log.info("Saving a backup before the upgrade: %s", path)
            write_archive(connection, path, revision)
        _install_between_readers(connection, address)
    log.info("Upgraded %s from schema %s to %s.", address.describe(), revision, REVISION)
    return True


@contextmanager
def sole_writer(connection: Connection) -> Iterator[None]:
    """Hold the lock on which ingests and rescores queue. It ends with the session."""
    if not _run(connection, "try_writer_lock")[0]:
        log.warning("Waiting for another ingest or rescore of this corpus to finish.")
        _run(connection, "wait_for_writer_lock")
    try:
        yield
    finally:
        with suppress(psycopg.Error):  # a lost connection has released it already
            _run(connection, "release_writer_lock")


def install(connection: Connection, address: Address) -> None:
    """Migrate the tables and replace the views and functions, in the caller's transaction."""
    grants = _run(connection, "public_function_grants")
    migrate(connection, REVISION)
    constants = sql_constants()
    for template in _scripts():
        script = re.sub(
            r"\{\{(\w+)\}\}",
            lambda name: sql.Literal(constants[name[1]]).as_string(connection),
            template,
        )
        connection.execute(script.encode())
    add_defaults(connection)
    for kind in ROLES:
        if any(_run(connection, "role_has_access", [address.role(kind)])):
            grants += grants_for(connection, address, kind)  # it gets the new views too
    for grant in grants:
        connection.execute(grant.encode())


def add_defaults(connection: Connection) -> None:
    _run(connection, "add_defaults", [json.dumps(asdict(Settings()))])


def grants_for(connection: Connection, address: Address, kind: str) -> list[str]:
    """The statements that give the "reader" or the "editor" its rights."""
    values = {"role": address.role(kind), "decides": kind == "editor", "names": public_names()}
    return _run(connection, "role_grants", values)


def public_names() -> list[str]:
    """The views and functions that compdb puts into schema `compdb`."""
    return re.findall(r"CREATE OR REPLACE \w+ compdb\.(\w+)", "\n".join(_scripts()))


def _scripts() -> list[str]:
    paths = sorted((shipped_folder("sql") / "schema").glob("*.sql"))
    return [path.read_text(encoding="utf-8") for path in paths]


def _install_between_readers(connection: Connection, address: Address) -> None:
    """Queueing behind one open transaction would hold up every other reader, so try and retry."""
    is_announced = False
    while True:
        try:
            with connection.transaction():
                _run(connection, "lock_schema")
                _run(connection, "limit_lock_waits")
                for lock in _run(connection, "lock_public_views"):
                    connection.execute(lock.encode())
                install(connection, address)
            return
        except (errors.LockNotAvailable, errors.DeadlockDetected):
            if not is_announced:
                log.warning("Waiting for SQL clients to end their open transactions.")
                is_announced = True
            time.sleep(_RETRY_SECONDS)


def _run(connection: Connection, name: str, values: Any = None) -> list[Any]:
    """Run a named statement, and give the first column of its rows."""
    cursor = connection.execute(statement(name).encode(), values)
    return [row[0] for row in cursor] if cursor.description else []


def migrate(connection: Connection, revision: str) -> None:
    """Bring the tables alone up to a revision, in the caller's transaction."""
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine
    from sqlalchemy.exc import DBAPIError

    class Borrowed:
        """The caller's connection, whose transaction SQLAlchemy must leave open."""

        def __getattr__(self, name: str) -> Any:
            if name in ("commit", "rollback", "close"):
                return lambda: None
            return getattr(connection, name)

    _run(connection, "create_schemas")
    engine = create_engine(
        "postgresql+psycopg://", creator=Borrowed, poolclass=StaticPool, use_native_hstore=False
    )
    with engine.connect() as borrowed:
        config = Config(attributes={"connection": borrowed})
        folder = str(shipped_folder("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        try:
            command.upgrade(config, revision)
        except DBAPIError as error:
            raise (error.orig or error) from None
