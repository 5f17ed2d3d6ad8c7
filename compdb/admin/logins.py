"""The reader and editor logins of a corpus.

The server keeps only a hash of each password, so the password itself is kept in COMPDB_HOME.
"""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from psycopg import errors, sql

from compdb.admin.session import session
from compdb.database.postgres import Address, connect, connection_url
from compdb.database.postgres.connections import Connection, connect_to_server
from compdb.database.postgres.home import default_home, private_file
from compdb.database.rights import ROLES, grants_for, login_of, require
from compdb.database.schema import prepare_schema
from compdb.database.statements import statement
from compdb.errors import ServerError
from compdb.notices import log


class AdministratorNeededError(ServerError):
    """The corpus's owner may not manage roles; `statements` are for someone who may."""

    def __init__(self, role: str, statements: list[str], address: Address) -> None:
        super().__init__(
            f"This login may not create or change the role {role}. Have an administrator run the "
            f'statements in database "{address.corpus}", then ask for the URL again.'
        )
        self.statements = statements


def login_url(address: Address, kind: str, *, new_password: bool = False) -> str:
    """The URL of the "reader" or the "editor", whose role is made when first asked for."""
    role = address.role(kind)
    with session(address) as connection:
        prepare_schema(connection, address, create=False)
        require(login_of(connection), "owner", address)
        connection.execute(statement("lock_logins").encode())
        exists = connection.execute(statement("role_has_access").encode(), [role]).rowcount > 0
        password = _password(address, role, renew=new_password)
        grants = grants_for(connection, address, kind)
        if not exists or new_password:
            _define(connection, address, role, password, grants, exists=exists)
            return connection_url(address, (role, password))
        _run(connection, grants)
        if _is_refused(address, role, password):
            if not address.private:
                log.warning(
                    "The password of %s was set elsewhere, so the URL has none. Ask whoever set "
                    "it, or replace it with --new-password.",
                    role,
                )
                return connection_url(address, (role, None))
            _define(connection, address, role, password, grants, exists=True)
    return connection_url(address, (role, password))


def join_logins(address: Address) -> None:
    """Join the corpus's roles before a drop: only a role's members may end its sessions."""
    with connect_to_server(address) as server:
        for role in map(address.role, ROLES):
            with suppress(
                errors.InsufficientPrivilege, errors.UndefinedObject, errors.InvalidGrantOperation
            ):
                server.execute(sql.SQL("GRANT {} TO CURRENT_USER").format(sql.Identifier(role)))


def drop_logins(address: Address) -> None:
    """Drop a dropped corpus's roles, so that their passwords open no later one of its name."""
    with connect_to_server(address) as server:
        for role in map(address.role, ROLES):
            with suppress(OSError):
                _password_file(address, role).unlink()
            if server.execute(statement("role_has_access").encode(), [role]).rowcount:
                try:
                    server.execute(sql.SQL("DROP ROLE {}").format(sql.Identifier(role)))
                except (errors.InsufficientPrivilege, errors.DependentObjectsStillExist):
                    log.warning("The role %s is left for an administrator to drop.", role)


def _define(
    connection: Connection,
    address: Address,
    role: str,
    password: str,
    grants: list[str],
    *,
    exists: bool,
) -> None:
    # Hashed here, so that neither the server's log nor an administrator sees the password.
    hashed = connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
    definition = sql.SQL("{} ROLE {} LOGIN PASSWORD {}").format(
        sql.SQL("ALTER" if exists else "CREATE"), sql.Identifier(role), hashed.decode()
    )
    statements = [definition.as_string(connection), *grants]
    try:
        _run(connection, statements)
    except errors.InsufficientPrivilege:
        raise AdministratorNeededError(role, statements, address) from None


def _run(connection: Connection, statements: list[str]) -> None:
    with connection.transaction():
        for text in statements:
            connection.execute(text.encode())


def _is_refused(address: Address, role: str, password: str) -> bool:
    parameters = address.login() | {"user": role, "password": password}
    try:
        connect(replace(address, home=None, parameters=parameters)).close()
    except ServerError as error:
        return "password" in str(error)  # else pg_hba.conf may admit the role from elsewhere only
    return False


def _password(address: Address, role: str, *, renew: bool) -> str:
    try:
        path = _password_file(address, role)
        if renew or not path.exists():
            with private_file(path) as file:
                file.write(secrets.token_hex(24).encode())
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise ServerError(
            f"Could not keep the password of {role} in {error.filename}: {error.strerror}. Set "
            "COMPDB_HOME to a folder that you can write to."
        ) from error


def _password_file(address: Address, role: str) -> Path:
    server = "private"
    if not address.private:
        server = hashlib.sha256(address.describe_server().encode()).hexdigest()[:16]
    return (address.home or default_home()).private_folder("logins") / f"{role}@{server}"
