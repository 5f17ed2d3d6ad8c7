"""Finds, starts and connects to the PostgreSQL server that holds a corpus."""

from compdb.database.postgres.address import Address, connection_url, locate
from compdb.database.postgres.connections import connect, drop, list_corpora, stop
from compdb.database.postgres.failures import explain_failure

__all__ = [
    "Address",
    "connect",
    "connection_url",
    "drop",
    "explain_failure",
    "list_corpora",
    "locate",
    "stop",
]
