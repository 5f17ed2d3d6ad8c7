"""Keeps the settings of a user's shell, login and server from changing what compdb does."""

import os
from typing import Any

import psycopg
from psycopg import pq

from compdb.database.postgres.home import HOST

# `default_transaction_read_only` is not here: an administrator sets it to keep writers out.
_SESSION = {
    # A job may run, queue or analyse text for hours.
    "statement_timeout": "0",
    "lock_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "idle_session_timeout": "0",
    # How values are written and read
    "DateStyle": "ISO, MDY",
    "IntervalStyle": "postgres",
    "TimeZone": "UTC",
    "extra_float_digits": "1",
    "bytea_output": "hex",
    "lc_numeric": "C",
    "quote_all_identifiers": "off",
    # What a statement means
    "search_path": "pg_catalog",
    "standard_conforming_strings": "on",
    "backslash_quote": "safe_encoding",
    "array_nulls": "on",
    "transform_null_equals": "off",
    "gin_fuzzy_search_limit": "0",
    "plpgsql.extra_errors": "none",
    "exit_on_error": "off",
    "default_transaction_isolation": "read committed",
}
_SINCE_VERSION_17 = {"transaction_timeout": "0"}

# Insisting on SCRAM keeps the password from any other program that holds the port.
_PRIVATE_SERVER = {
    "hostaddr": HOST,
    "require_auth": "scram-sha-256",
    "sslmode": "disable",
    "gssencmode": "disable",
    "channel_binding": "disable",
}
# No parameter overrides these, and libpq or the server refuses a wrong value.
_SESSION_VARIABLES = ("PGDATESTYLE", "PGTZ", "PGGEQO")


def settle_session(connection: psycopg.Connection[Any]) -> None:
    settings = _SESSION | (_SINCE_VERSION_17 if connection.info.server_version >= 170000 else {})
    connection.execute(
        "".join(f"SET {name} = '{value}';" for name, value in settings.items()).encode()
    )


def private_parameters() -> dict[str, str]:
    """Overrides for each of libpq's variables that is set, which is meant for another server."""
    defaults = {
        option.keyword.decode(): (option.compiled or b"").decode()
        for option in pq.Conninfo.get_defaults()
        if option.envvar and option.envvar.decode() in os.environ and option.keyword != b"service"
    }
    # An empty value is the default for most, and an error for these.
    named = {"sslcertmode": "allow", "min_protocol_version": "3.0", "max_protocol_version": "3.0"}
    return defaults | {key: named[key] for key in named.keys() & defaults} | _PRIVATE_SERVER


def variables_to_hide(*, private: bool) -> tuple[str, ...]:
    """Those that no parameter of a connection can override."""
    return _SESSION_VARIABLES + ("PGSERVICE",) * private
