"""What was done to the corpus, by whom, and what it takes to revert it."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text, UniqueConstraint, text
from sqlalchemy.dialects.postgresql import JSONB

from compdb.database.tables.columns import Key, Moment, key, metadata, required, serial

# One row for each command or transaction that changed the dictionary or the documents.
Table(
    "operations",
    metadata,
    serial(),
    required("done_at", Moment, server_default=text("clock_timestamp()")),
    required("kind", Text),
    Column("summary", Text),  # null where the entries that it changed say it all
    required("done_by", Text),
    required("login", Text, server_default=text("SESSION_USER")),
    Column("reverts", BigInteger, index=True),
    required("transaction_id", BigInteger, server_default=text("txid_current()"), index=True),
    # A client that numbers its steps can send one twice, and undo it by its number.
    Column("session", Text),
    Column("step", Integer),
    UniqueConstraint("session", "step"),
)
# An entry's whole state before and after a change; null where there was no entry.
Table(
    "entry_changes",
    metadata,
    key("operation_id"),
    serial(),
    required("entry_id", BigInteger),
    required("term", Key),
    Column("before", JSONB),
    Column("after", JSONB),
)
# The same changes in words. Append-only, but for `run_id`: the first rescore to see one stamps it.
Table(
    "history",
    metadata,
    serial(),
    required("ngram_id", BigInteger),
    required("variant_key", BigInteger),
    required("changed_at", Moment, server_default=text("clock_timestamp()")),
    Column("run_id", BigInteger, index=True),
    required("term", Text),
    required("change", Text),  # 'rematched' is for the rescore alone
    required("changed_by", Text),
    required("login", Text, server_default=text("SESSION_USER")),
    Column("detail", Text),
    Column("operation_id", BigInteger),
    Column("entry_id", BigInteger),
)
