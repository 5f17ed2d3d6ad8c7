"""The backup format: a zip with a manifest, and each table as a stream of binary COPY.

It needs no pg_dump of the server's version, and holds data only, no statements. The tables come
from the catalogue, so a corpus can be saved whichever revision of the schema it has.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from graphlib import TopologicalSorter
from pathlib import Path

from psycopg import errors, sql

from compdb.database.postgres.connections import Connection
from compdb.database.postgres.home import private_file
from compdb.errors import CompdbError, ReadError

SCHEMA = "compdb_internal"
_FORMAT = 1
_MANIFEST = "compdb-backup.json"
_BLOCK_BYTES = 1 << 20

_TABLES = """
SELECT relname,
    ARRAY(SELECT attname FROM pg_attribute
          WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
          ORDER BY attnum),
    ARRAY(SELECT parent.relname FROM pg_constraint JOIN pg_class AS parent ON parent.oid = confrelid
          WHERE conrelid = own.oid AND confrelid <> own.oid)
FROM pg_class AS own
WHERE relnamespace = %s::regnamespace AND relkind = 'r' AND relname <> 'alembic_version'
ORDER BY relname
"""
_SEQUENCES = """
SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = %s AND last_value IS NOT NULL
"""


@dataclass(frozen=True)
class Manifest:
    """A backup's table of contents: where and when it was made, and what it holds."""

    format: int
    corpus: str
    revision: str
    made_at: str
    tables: dict[str, list[str]]
    sequences: dict[str, int]

    def describe(self) -> str:
        return f'the backup of "{self.corpus}" from {self.made_at}'


def list_tables(connection: Connection) -> dict[str, list[str]]:
    """The corpus's tables with their columns, each after those that it refers to."""
    found = connection.execute(_TABLES, [SCHEMA]).fetchall()
    columns = {table: names for table, names, _ in found}
    order = TopologicalSorter({table: parents for table, _, parents in found}).static_order()
    return {table: columns[table] for table in order}


def list_sequences(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(_SEQUENCES, [SCHEMA]).fetchall())


def write_archive(connection: Connection, path: Path, revision: str) -> None:
    """Save the corpus as one moment saw it. Writers go on meanwhile."""
    try:
        with (
            private_file(path) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            connection.transaction(),
        ):
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            manifest = Manifest(
                _FORMAT,
                connection.info.dbname,
                revision,
                datetime.now(UTC).isoformat(timespec="seconds"),
                _saved(list_tables(connection)),
                list_sequences(connection),
            )
            archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=1))
            for table, columns in manifest.tables.items():
                member = archive.open(f"{table}.copy", "w", force_zip64=True)
                with (
                    io.BufferedWriter(member, _BLOCK_BYTES) as stream,
                    connection.cursor().copy(_copy(table, columns, "TO STDOUT")) as rows,
                ):
                    stream.writelines(rows)
    except OSError as error:
        raise CompdbError(
            f"Could not write the backup {path}: {error.strerror}. Choose a folder that exists, "
            "that you may write to and that has room."
        ) from error


def read_manifest(path: Path) -> Manifest:
    with _reading(path) as archive, archive.open(_MANIFEST) as stream:
        fields = json.loads(stream.read(_BLOCK_BYTES))
        if fields["format"] != _FORMAT:
            raise ReadError(f"{path} was made by a newer compdb. Upgrade compdb to restore it.")
        return Manifest(**fields)


def load_archive(connection: Connection, path: Path, manifest: Manifest) -> None:
    """Fill empty tables of the backup's revision, in the caller's transaction."""
    tables = _saved(list_tables(connection))
    with _reading(path) as archive:
        if _unordered(tables) != _unordered(_saved(manifest.tables)):
            raise ValueError(f"its tables are not those of schema {manifest.revision}")
        for table in tables:
            statement = _copy(table, manifest.tables[table], "FROM STDIN")
            with archive.open(f"{table}.copy") as stream, connection.cursor().copy(statement) as to:
                while block := stream.read(_BLOCK_BYTES):
                    to.write(block)


def _saved(tables: dict[str, list[str]]) -> dict[str, list[str]]:
    from compdb.database.tables.columns import tables_marked

    left_out = tables_marked(backup=False)
    return {table: columns for table, columns in tables.items() if table not in left_out}


def _unordered(tables: dict[str, list[str]]) -> set[tuple[str, str]]:
    return {(table, column) for table in tables for column in tables[table]}


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {} (FORMAT binary)").format(
        sql.Identifier(SCHEMA, table), names, sql.SQL(direction)
    )


@contextmanager
def _reading(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise ReadError(f"Could not read the backup {path}: {error.strerror}.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        RuntimeError,  # an encrypted zip, or an unknown compression
        TypeError,
        ValueError,
        errors.DataError,
        errors.IntegrityError,
    ) as error:
        cause = str(error).partition("\n")[0].strip('"')
        raise ReadError(
            f"{path} is damaged, or is no backup that compdb made ({cause}). Nothing was changed."
        ) from error
