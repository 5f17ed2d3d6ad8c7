"""Turns PostgreSQL's errors into messages that name the cause and the cure."""

import psycopg
from psycopg import errors

from compdb.database.postgres.address import Address
from compdb.errors import CompdbError, ConflictError, ServerError

_KEPT = "The unfinished step was undone, and all before it is kept."


def explain_failure(error: psycopg.Error) -> CompdbError:
    """The failure to report for an error in the middle of a job."""
    cause = _cause(error)
    state = error.sqlstate or ""
    if isinstance(error, errors.DiskFull):
        return ServerError(
            f"The database server's disk is full ({cause}). {_KEPT} Free some space and run the "
            "command again."
        )
    if isinstance(error, errors.OutOfMemory):
        return ServerError(
            f"The database server ran out of memory ({cause}). {_KEPT} Free some memory and run "
            "the command again."
        )
    if isinstance(error, errors.InsufficientPrivilege):
        return ServerError(
            f"This login may not do that: {cause}. Use the login of the corpus's owner."
        )
    if isinstance(error, errors.ReadOnlySqlTransaction):
        return ServerError(
            f"This connection is read-only: {cause}. To write, use the owner's login on the "
            "primary server."
        )
    if isinstance(error, errors.QueryCanceled | errors.LockNotAvailable):
        return ServerError(
            f"The server gave up on a statement: {cause}. {_KEPT} Run the command again."
        )
    if isinstance(error, errors.DeadlockDetected | errors.SerializationFailure):
        return ConflictError(
            f"Another session got in the way: {cause}. {_KEPT} Run the command again."
        )
    if isinstance(error, errors.DataCorrupted | errors.IndexCorrupted):
        return ServerError(
            f"The database is damaged: {cause}. Bring back a backup with `compdb db restore`."
        )
    if state.startswith(("08", "57P")) or (
        not state and isinstance(error, psycopg.OperationalError)
    ):
        return ServerError(
            f"The connection to the database server was lost ({cause}). Finished work is kept, "
            "and nothing is half stored. Run the command again."
        )
    hint = error.diag.message_hint
    return ServerError(f"PostgreSQL reported: {cause}." + (f" {hint}" if hint else ""))


def explain_refusal(error: psycopg.Error, address: Address) -> ServerError:
    """The failure to report when no connection comes about. Such errors carry no SQLSTATE."""
    server = address.describe_server()
    cause = _cause(error).rpartition("failed: ")[2].removeprefix("FATAL:").strip()
    if "too many" in cause or "connection slots" in cause:
        cure = "Close some other clients and try again."
    elif address.home:
        cure = f"Try again after `compdb db stop`; the server's log is {address.home.log_file}."
    elif "password" in cause:
        return ServerError(
            f"Could not log in to {server}: {cause}. Check the user and the password in --db or "
            "COMPDB_URL."
        )
    elif "permission denied" in cause:
        cure = "Use a login that was made for this corpus."
    else:
        cure = "Check that it is running, and that --db or COMPDB_URL is right."
    return ServerError(f"Could not connect to {server}: {cause}. {cure}")


def _cause(error: psycopg.Error) -> str:
    text = error.diag.message_primary or str(error).strip().partition("\n")[0]
    return text.rstrip(".") or type(error).__name__
