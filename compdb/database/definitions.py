"""Installs the views and functions of `sql/schema/`, and keeps them out of a migration's way.

Users' own views, functions and grants hang on the public ones, so those are never dropped: while
the tables change they stay as empty shells, which refer to no table. The internal ones are dropped.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from psycopg import sql

from compdb.database.constants import sql_constants
from compdb.database.counters import for_each_counter
from compdb.database.postgres.connections import Connection
from compdb.database.statements import first_column, run_generated, shipped_folder, statement
from compdb.errors import ServerError
from compdb.notices import log


class Definition(NamedTuple):
    """A view or function in one of compdb's two schemas."""

    oid: int
    kind: str  # VIEW or FUNCTION
    name: str
    identity: str  # with its schema and argument types
    signature: str  # with its parameters' names and defaults and its result, or its width
    is_public: bool


@contextmanager
def replaced(connection: Connection) -> Iterator[None]:
    """Take the views and functions out of the way, and install this release's afterwards.

    Inside the block, any table can be changed. Call it in a transaction.
    """
    public = installed(connection)
    theirs = [each for each in _public(connection) if each not in public]
    _refuse_taken_names(theirs, public)
    run_generated(connection, "empty_public_definitions", {"oids": _oids(public)})
    _drop_internal(connection, public)
    yield
    outdated = _outdated_functions(connection, public)
    run_generated(connection, "retire_functions", {"oids": _oids(outdated)})
    kept = _oids(_definitions(connection))
    _run_scripts(connection)
    run_generated(connection, "secure_new_functions", {"kept": kept})
    for function in outdated:
        values = {"oid": function.oid, "name": function.name, "kept": kept}
        run_generated(connection, "succeed_retired_function", values)
    names = public_names()
    _drop(connection, [each for each in public if each.kind == "VIEW" and each.name not in names])
    _warn_of_frozen_rows(connection, public)
    ours = [each.identity for each in _public(connection) if each.oid not in _oids(theirs)]
    connection.execute(sql.SQL(statement("record_installed")).format(ours))


def installed(connection: Connection) -> list[Definition]:
    """The public views and functions that compdb made, as opposed to users' own beside them."""
    has_record = first_column(connection, "has_installed_record")[0]
    if has_record or first_column(connection, "has_schema")[0]:
        identities = first_column(connection, "installed" if has_record else "installed_by_0001")
        return [each for each in _public(connection) if each.identity in identities]
    return []


def public_names() -> list[str]:
    """The views and functions that this release puts into schema `compdb`."""
    return re.findall(r"CREATE (?:OR REPLACE )?(?:VIEW|FUNCTION) compdb\.(\w+)", _scripts())


def _scripts() -> str:
    paths = sorted((shipped_folder("sql") / "schema").glob("*.sql"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _run_scripts(connection: Connection) -> None:
    constants = sql_constants()
    script = re.sub(
        r"\{\{(\w+)\}\}",
        lambda name: sql.Literal(constants[name[1]]).as_string(connection),
        for_each_counter(_scripts()),
    )
    connection.execute(script.encode())


def _definitions(connection: Connection) -> list[Definition]:
    return [Definition(*row) for row in connection.execute(statement("definitions").encode())]


def _public(connection: Connection) -> list[Definition]:
    return [each for each in _definitions(connection) if each.is_public]


def _oids(definitions: list[Definition]) -> list[int]:
    return [each.oid for each in definitions]


def _refuse_taken_names(theirs: list[Definition], public: list[Definition]) -> None:
    new_names = set(public_names()) - {each.name for each in public}
    if taken := [each.identity for each in theirs if each.name in new_names]:
        raise ServerError(
            f"This release needs the name of your own {', '.join(taken)}. Rename it, or move it "
            "to another schema with ALTER ... SET SCHEMA public, and run the command again."
        )


def _warn_of_frozen_rows(connection: Connection, before: list[Definition]) -> None:
    now = _public(connection)
    grown = [each for each in before if each.kind == "VIEW" and each not in now]
    for function in first_column(connection, "frozen_row_functions", {"oids": _oids(grown)}):
        log.warning(
            "Your function %s returns the rows of a view that has gained columns, and PostgreSQL "
            "has stored the old list in its body. Run its CREATE OR REPLACE FUNCTION again.",
            function,
        )


def _drop_internal(connection: Connection, public: list[Definition]) -> None:
    internal = [each for each in _definitions(connection) if not each.is_public]
    values = {"oids": _oids(internal), "ours": _oids(internal + public)}
    users = connection.execute(statement("users_dependants").encode(), values).fetchall()
    if blocking := sorted({dependant for _, dependant, is_retired in users if not is_retired}):
        raise ServerError(
            f"Your {', '.join(blocking)} cannot be kept: it uses a view or function of "
            "compdb_internal, which an upgrade replaces. Base it on schema compdb, or drop it, and "
            "run the command again."
        )
    needed = {oid for oid, _, _ in users}
    _drop(connection, [each for each in internal if each.oid not in needed], "CASCADE")


def _drop(connection: Connection, definitions: list[Definition], mode: str = "RESTRICT") -> None:
    # Functions first: one that takes a view's rows cannot be named once the view has gone.
    for kind in ("FUNCTION", "VIEW"):
        if identities := [each.identity for each in definitions if each.kind == kind]:
            connection.execute(f"DROP {kind} IF EXISTS {', '.join(identities)} {mode}".encode())


def _outdated_functions(connection: Connection, public: list[Definition]) -> list[Definition]:
    """The public functions whose signature this release changes, found by a trial installation."""
    functions = [each for each in public if each.kind == "FUNCTION"]
    if not functions:
        return []
    with connection.transaction(force_rollback=True):
        run_generated(connection, "retire_functions", {"oids": _oids(functions)})
        _run_scripts(connection)
        current = {each.signature for each in _public(connection)}
    return [each for each in functions if each.signature not in current]
