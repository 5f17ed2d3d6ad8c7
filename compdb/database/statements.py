"""Loads the SQL that lives in `sql/`."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from compdb.database.counters import for_each_counter
from compdb.database.postgres.connections import Connection

_PACKAGE = Path(__file__).parents[1]


def shipped_folder(name: str) -> Path:
    """`sql` and `migrations` lie inside the package in a wheel, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def _statements() -> dict[str, str]:
    named: dict[str, str] = {}
    for path in (shipped_folder("sql") / "queries").glob("*.sql"):
        _, *parts = re.split(r"^-- name: (\w+)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            assert name not in named, f"two statements are called {name}"
            named[name] = for_each_counter(text)
    return named


def statement(name: str) -> str:
    return _statements()[name]


def first_column(connection: Connection, name: str, values: Any = None) -> list[Any]:
    """Run a named statement on a bare connection, and give the first column of its rows."""
    cursor = connection.execute(statement(name).encode(), values)
    return [row[0] for row in cursor] if cursor.description else []


def run_generated(connection: Connection, name: str, values: Any = None) -> None:
    """Run the statements that a named statement writes, one in each row."""
    for generated in first_column(connection, name, values):
        connection.execute(generated.encode())
