"""Saves a corpus to a file, and brings it back on any server."""

from contextlib import closing
from pathlib import Path

from psycopg import sql

from compdb.admin.databases import describe_contents
from compdb.admin.reanalysing import finish_upgrade_if_possible
from compdb.admin.session import Confirm, keep_safety_copy, owners_session
from compdb.database import backup_format, copies, schema
from compdb.database.backup_format import SCHEMA, Manifest
from compdb.database.connection import Store
from compdb.database.postgres import Address
from compdb.database.postgres.connections import Connection
from compdb.database.statements import first_column, run_generated
from compdb.errors import CompdbError, ConflictError, ReadError
from compdb.notices import log
from compdb.text import analysis


def backup(address: Address, path: Path, *, overwrite: bool = False) -> None:
    """Save the corpus with the schema that it has, so also before an upgrade."""
    if path.exists() and not path.is_file():
        raise CompdbError(f"{path} is not a file. Name the file to write, such as backup.zip.")
    if path.exists() and not overwrite:
        raise CompdbError(f"{path} exists. Choose another name, or overwrite it with --force.")
    with owners_session(address) as connection:
        first_column(connection, "share_schema_lock")
        revision = schema.stored_revision(connection)
        if revision is None:
            raise address.not_found()
        backup_format.write_archive(connection, path.resolve(), revision)


def restore(
    address: Address, path: Path, confirm: Confirm | None = None, *, purge: bool = False
) -> tuple[Manifest, Path | None]:
    """Make the corpus what the backup holds, in one transaction. It is created if need be.

    Also gives the safety copy of what was replaced, which `purge` forgoes.
    """
    manifest = backup_format.read_manifest(path)
    if not schema.is_known(manifest.revision):
        raise ReadError(
            f"{path} has schema {manifest.revision}, but this compdb knows only up to "
            f"{schema.REVISION}. Upgrade compdb to restore it."
        )
    copy = None
    with owners_session(address, create=True) as connection:
        revision = schema.stored_revision(connection)
        if revision is not None:
            schema.refuse_unknown(revision, address)
            if confirm:
                contents, origin = describe_contents(connection), manifest.describe()
                confirm(f"Replace {address.describe()}, which has {contents}, with {origin}?")
        log.info("Writing to %s.", address.describe())
        with schema.sole_writer(connection, address), connection.transaction():
            first_column(connection, "lock_schema")
            if schema.stored_revision(connection) != revision:
                raise ConflictError("Another command changed the corpus meanwhile. Try again.")
            if revision is not None:
                # No decision may come between the copy and the replacement.
                connection.execute(sql.SQL("LOCK {} IN EXCLUSIVE MODE").format(_tables(connection)))
                if address.private and not purge:
                    copy = keep_safety_copy(address, revision, "restore")
            with copies.unless_it_fails(copy):
                _replace(connection, address, path, manifest, revision)
        connection.execute(sql.SQL("VACUUM (ANALYZE, TRUNCATE off) {}").format(_tables(connection)))
    with closing(Store(address)) as store:
        if purge:
            with store.writing(), store.transaction():
                store.run("erase_vanished_terms")
                store.run("renew_statistics")
        finish_upgrade_if_possible(store)
    return manifest, copy


def _tables(connection: Connection) -> sql.Composed:
    tables = backup_format.list_tables(connection)
    return sql.SQL(", ").join(sql.Identifier(SCHEMA, table) for table in tables)


def _replace(
    connection: Connection, address: Address, path: Path, manifest: Manifest, revision: str | None
) -> None:
    """Rows are deleted, not truncated: readers go on, and users' views and grants stay."""
    if revision != schema.REVISION:
        schema.install(connection, address)
    if first_column(connection, "lacks_score_indexes")[0]:  # a first rescore was killed
        first_column(connection, "add_score_indexes")
    tables = backup_format.list_tables(connection)
    first_column(connection, "remember_reported_changes")
    run_generated(connection, "switch_triggers", {"switch": "DISABLE"})
    for table in reversed(tables):
        connection.execute(sql.SQL("DELETE FROM {}").format(sql.Identifier(SCHEMA, table)))
    if manifest.revision == schema.REVISION:
        backup_format.load_archive(connection, path, manifest)
        _advance(connection, manifest.sequences)
    else:
        _load_older(connection, path, manifest, tables)
    run_generated(connection, "switch_triggers", {"switch": "ENABLE"})
    schema.add_defaults(connection)
    is_behind = (
        manifest.revision != schema.REVISION
        or first_column(connection, "has_other_analyser", {"version": str(analysis.VERSION)})[0]
    )
    first_column(connection, "set_upgrade_unfinished", {"unfinished": is_behind})
    run_id = first_column(connection, "skip_used_run_ids")[0]
    if revision is not None:
        stamp = {"detail": manifest.describe(), "run_id": run_id}
        first_column(connection, "log_restored_changes", stamp)


def _load_older(
    connection: Connection, path: Path, manifest: Manifest, tables: dict[str, list[str]]
) -> None:
    """Build the backup's own tables beside the corpus's, migrate them, and copy the rows over."""
    first_column(connection, "set_tables_aside")
    schema.migrate(connection, manifest.revision)
    backup_format.load_archive(connection, path, manifest)
    _advance(connection, manifest.sequences)
    schema.migrate(connection, schema.REVISION)
    sequences = backup_format.list_sequences(connection)
    first_column(connection, "bring_tables_back")
    for table, columns in tables.items():
        connection.execute(
            sql.SQL(
                "INSERT INTO {to} ({names}) OVERRIDING SYSTEM VALUE SELECT {names} FROM {staged}"
            ).format(
                to=sql.Identifier(SCHEMA, table),
                names=sql.SQL(", ").join(map(sql.Identifier, columns)),
                staged=sql.Identifier("compdb_staged", table),
            )
        )
    first_column(connection, "drop_staged_tables")
    _advance(connection, sequences)


def _advance(connection: Connection, sequences: dict[str, int]) -> None:
    """Move sequences forward only, so that an id that a tool has seen is never reused."""
    for name, value in sequences.items():
        first_column(connection, "advance_sequence", {"name": name, "value": value})
