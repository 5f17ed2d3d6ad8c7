"""Creates and upgrades a corpus's schema, and checks that it is one that this release knows."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

import psycopg
from psycopg import errors

from compdb.database import copies, definitions, rights
from compdb.database.postgres import Address
from compdb.database.postgres.connections import Connection
from compdb.database.postgres.poolers import require_own_session
from compdb.database.settings import Settings
from compdb.database.statements import first_column, run_generated, shipped_folder
from compdb.errors import ServerError
from compdb.notices import log

# Checked on every connection without importing Alembic. A change to sql/schema/ or to the analyser
# needs a new one too.
REVISION = "0003"
_RETRY_SECONDS = 0.5


def prepare_schema(connection: Connection, address: Address, *, create: bool) -> None:
    try:
        revision = stored_revision(connection)
    except errors.InsufficientPrivilege:
        if first_column(connection, "has_installed_record")[0]:
            return  # a user's own role, which may only use the public views and functions
        revision = "0001"  # the only revision whose number the reader and editor cannot read
    if revision is None:
        if not create:
            raise address.not_found()
        with connection.transaction():
            first_column(connection, "lock_schema")
            if stored_revision(connection) is None:
                install(connection, address)
    elif revision != REVISION:
        refuse_unknown(revision, address)
        if not address.private:
            cure = "Run `compdb db backup FILE`, then `compdb db upgrade`"
            if rights.login_of(connection) != "owner":
                cure = "Ask its owner to upgrade it"
            raise ServerError(
                f"The {address.describe()} has schema {revision}, and this compdb needs "
                f"{REVISION}. {cure}; after that everyone who uses the corpus needs this release."
            )
        upgrade(connection, address)


def stored_revision(connection: Connection) -> str | None:
    if not first_column(connection, "has_schema")[0]:
        return None
    return first_column(connection, "schema_revision")[0]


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
    with sole_writer(connection, address):
        revision = stored_revision(connection)
        if revision is None or revision == REVISION:  # another command was quicker
            return False
        refuse_unknown(revision, address)
        copy = None
        if address.home:
            log.info("Saving a backup before the upgrade.")
            copy = copies.save_copy(connection, address, revision, f"schema-{revision}")
            log.info("Saved %s", copy)
        with copies.unless_it_fails(copy):
            _install_between_readers(connection, address)
    log.info("Upgraded %s from schema %s to %s.", address.describe(), revision, REVISION)
    return True


@contextmanager
def sole_writer(connection: Connection, address: Address) -> Iterator[None]:
    """Hold the lock on which ingests and rescores queue. It ends with the session."""
    require_own_session(connection, address)
    if not first_column(connection, "try_writer_lock")[0]:
        log.warning("Waiting for another ingest or rescore of this corpus to finish.")
        first_column(connection, "wait_for_writer_lock")
    try:
        yield
    finally:
        with suppress(psycopg.Error):  # a lost connection has released it already
            first_column(connection, "release_writer_lock")


def install(connection: Connection, address: Address) -> None:
    """Migrate the tables and replace the views and functions, in the caller's transaction."""
    is_upgrade = stored_revision(connection) is not None
    first_column(connection, "act_as_owner")
    with definitions.replaced(connection):
        try:
            migrate(connection, REVISION)
        except errors.DependentObjectsStillExist as error:
            raise ServerError(
                "Something of yours is built on a table of compdb_internal that this release "
                f"changes:\n{error.diag.message_detail}\nBase it on schema compdb, or drop it, "
                "and run the command again."
            ) from error
    add_defaults(connection)
    first_column(connection, "set_upgrade_unfinished", {"unfinished": is_upgrade})
    rights.renew_grants(connection, address)


def add_defaults(connection: Connection) -> None:
    first_column(connection, "add_defaults", [json.dumps(asdict(Settings()))])


def _install_between_readers(connection: Connection, address: Address) -> None:
    """Retry with a short lock timeout: waiting in the queue would block all other readers."""
    is_announced = False
    while True:
        try:
            with connection.transaction():
                first_column(connection, "lock_schema")
                first_column(connection, "limit_lock_waits")
                run_generated(connection, "lock_public_views")
                install(connection, address)
            return
        except (errors.LockNotAvailable, errors.DeadlockDetected):
            if not is_announced:
                log.warning("Waiting for SQL clients to end their open transactions.")
                is_announced = True
            time.sleep(_RETRY_SECONDS)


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

    first_column(connection, "create_schemas")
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
