"""Shorthands for declaring tables."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Identity,
    Index,
    MetaData,
    Text,
    text,
)

metadata = MetaData(schema="compdb_internal")

Moment = DateTime(timezone=True)
Key = Text(collation="C")  # ordered by code point, whatever the database's locale


def required(name: str, kind: Any, *constraints: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False, **options)


def key(name: str, kind: Any = BigInteger, *constraints: Any) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def serial(kind: Any = BigInteger) -> Column[Any]:
    return Column("id", kind, Identity(), primary_key=True)


def word_index(name: str) -> Index:
    return Index(name, text("string_to_array(lemmas, ' ')"), postgresql_using="gin")


NOW = text("now()")


def tables_marked(**marks: bool) -> list[str]:
    """The tables whose `info` says so.

    `backup=False` leaves a table out of backups, and a restore empties it. `owner_only=True` hides
    it from the reader and the editor.
    """
    return [table.name for table in metadata.tables.values() if marks.items() <= table.info.items()]
