"""What the reader and the editor may do.

Both may read the tables, so any statement that only reads works for them. Neither may write to one:
the editor writes through functions that run with the owner's rights, and that keep the history.
"""

from typing import Literal

from compdb.database.definitions import installed
from compdb.database.postgres import Address
from compdb.database.postgres.connections import Connection
from compdb.database.statements import first_column
from compdb.errors import ServerError

Login = Literal["reader", "editor", "owner"]
ROLES: tuple[Login, ...] = ("reader", "editor")


def login_of(connection: Connection) -> Login:
    return first_column(connection, "login_kind")[0]


def require(login: Login, needed: Login, address: Address) -> None:
    if login in ("owner", needed) or needed == "reader":
        return
    may = "read" if login == "reader" else "read it and change its dictionary"
    cure = "Use the login of the corpus's owner."
    if needed == "editor":
        cure = "Ask its owner for the editor's login, which `compdb db url --editor` prints."
    opening = f"This login may not do that: in {address.describe()}, it may only {may}."
    raise ServerError(f"{opening} {cure}")


def grants_for(connection: Connection, address: Address, kind: str) -> list[str]:
    """The statements that give the "reader" or the "editor" its rights."""
    from compdb.database.tables.columns import tables_marked

    values = {
        "role": address.role(kind),
        "decides": kind == "editor",
        "public": [each.oid for each in installed(connection)],
        "hidden": tables_marked(owner_only=True),
    }
    return first_column(connection, "role_grants", values)


def renew_grants(connection: Connection, address: Address) -> None:
    """Extend the rights of the roles that are in use to whatever is new."""
    for kind in ROLES:
        if any(first_column(connection, "role_has_access", [address.role(kind)])):
            for grant in grants_for(connection, address, kind):
                connection.execute(grant.encode())
