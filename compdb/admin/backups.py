"""Saves a corpus to a file, and brings it back on any server."""

from pathlib import Path

from psycopg import sql

from compdb.admin.databases import describe_contents
from compdb.admin.session import Confirm, owners_session
from compdb.errors import CompdbError, ConflictError, ReadError
from compdb.notices import log
from compdb.postgres import Address
from compdb.postgres.connections import Connection
from compdb.store import backup_format, schema
from compdb.store.backup_format import SCHEMA, Manifest
from compdb.store.statements import first_column, run_generated, statement


def backup(address: Address, path: Path, *, overwrite: bool = False) -> None:
    """Save the corpus with the schema that it has, so also before an upgrade."""
    if path.exists() and not path.is_file():
        raise CompdbError(f"{path} is not a file. Name the file to write, such as backup.zip.")
    if path.exists() and not overwrite:
        raise CompdbError(f"{path} exists. Choose another name, or overwrite it with --force.")
    with owners_session(address) as connection:
        connection.execute(statement("share_schema_lock").encode())
        revision = schema.stored_revision(connection)
        if revision is None:
            raise address.not_found()
        backup_format.write_archive(connection, path.resolve(), revision)


def restore(address: Address, path: Path, confirm: Confirm | None = None) -> Manifest:
    """Make the corpus what the backup holds, in one transaction. It is created if need be."""
    manifest = backup_format.read_manifest(path)
    if not schema.is_known(manifest.revision):
        raise ReadError(
            f"{path} has schema {manifest.revision}, but this compdb knows only up to "
            f"{schema.REVISION}. Upgrade compdb to restore it."
        )
    origin = manifest.describe()
    with owners_session(address, create=True) as connection:
        revision = schema.stored_revision(connection)
        if revision is not None:
            schema.refuse_unknown(revision, address)
            if confirm:
                contents = describe_contents(connection)
                confirm(f"Replace {address.describe()}, which has {contents}, with {origin}?")
        log.info("Writing to %s.", address.describe())
        with schema.sole_writer(connection), connection.transaction():
            connection.execute(statement("lock_schema").encode())
            if schema.stored_revision(connection) != revision:
                raise ConflictError("Another command changed the corpus meanwhile. Try again.")
            if revision != schema.REVISION:
                schema.install(connection, address)
            tables = _replace_rows(connection, path, manifest)
            run_id = connection.execute(statement("skip_used_run_ids").encode()).fetchall()[0][0]
            if revision is not None:
                stamp = {"detail": origin, "run_id": run_id}
                connection.execute(statement("log_restored_changes").encode(), stamp)
        connection.execute(sql.SQL("VACUUM (ANALYZE, TRUNCATE off) {}").format(tables))
    return manifest


def _replace_rows(connection: Connection, path: Path, manifest: Manifest) -> sql.Composed:
    """Rows are deleted, not truncated: readers go on, and users' views and grants stay."""
    tables = backup_format.list_tables(connection)
    all_tables = sql.SQL(", ").join(sql.Identifier(SCHEMA, table) for table in tables)
    connection.execute(sql.SQL("LOCK {} IN EXCLUSIVE MODE").format(all_tables))
    connection.execute(statement("remember_reported_changes").encode())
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
    if manifest.revision != schema.REVISION:
        first_column(connection, "set_upgrade_unfinished", {"unfinished": True})
    return all_tables


def _load_older(
    connection: Connection, path: Path, manifest: Manifest, tables: dict[str, list[str]]
) -> None:
    """Build the backup's own tables beside the corpus's, migrate them, and copy the rows over."""
    connection.execute(statement("set_tables_aside").encode())
    schema.migrate(connection, manifest.revision)
    backup_format.load_archive(connection, path, manifest)
    _advance(connection, manifest.sequences)
    schema.migrate(connection, schema.REVISION)
    sequences = backup_format.list_sequences(connection)
    connection.execute(statement("bring_tables_back").encode())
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
    connection.execute(statement("drop_staged_tables").encode())
    _advance(connection, sequences)


def _advance(connection: Connection, sequences: dict[str, int]) -> None:
    """Never backwards: an id that a tool has seen must not come to mean something else."""
    for name, value in sequences.items():
        connection.execute(statement("advance_sequence").encode(), {"name": name, "value": value})
