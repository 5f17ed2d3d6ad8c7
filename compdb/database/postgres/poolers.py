"""Refuses a connection pooler that would let two writers hold the same lock."""

from compdb.database.postgres.address import Address
from compdb.database.postgres.connections import Connection, connect
from compdb.errors import ServerError


def require_own_session(connection: Connection, address: Address) -> None:
    """A pooler in transaction mode lends one server session, with its locks, to many clients."""
    ours = _server_process(connection)
    if ours == connection.info.backend_pid:  # a pooler makes this number up
        return
    with connect(address) as other, other.transaction():
        is_shared = _server_process(other) == ours or _server_process(connection) != ours
    if is_shared:
        raise ServerError(
            f"Nothing was stored: {address.describe_server()} is a connection pooler that shares "
            "sessions between clients, so it cannot keep two writers apart. Use a pool in session "
            "mode, or the server's own port."
        )


def _server_process(connection: Connection) -> int:
    return connection.execute("SELECT pg_backend_pid()", prepare=False).fetchall()[0][0]
