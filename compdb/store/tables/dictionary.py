"""The dictionary. It refers to n-grams by hash alone, so it outlives them and never waits."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from compdb.store.tables.columns import NOW, Key, Moment, key, metadata, required, serial

STATUSES = "status IN ('undecided', 'accepted', 'rejected', 'deferred')"
Table(
    "entries",
    metadata,
    serial(),
    required("ngram_id", BigInteger, index=True),
    required("variant_key", BigInteger, index=True),
    required("decided_at", Moment, server_default=NOW),
    required("provisional", Boolean),  # SQL guessed the lemmas; the next rescore checks them
    required("term", Key, unique=True),
    required("lemmas", Key),
    required("status", Text),
    CheckConstraint(STATUSES),
    required("decided_by", Text),
    Column("note", Text),
    Column("source", Text),  # null for a person's decision
    Column("external_id", Text),
    required("stands_alone", Boolean, server_default="false"),  # split from its variants
    # Its source starts every term with a capital, so that one means nothing.
    required("title_cased", Boolean, server_default="false"),
    Index("ix_entries_provisional", "id", postgresql_where=text("provisional")),
    Index("ix_entries_first_word", text("split_part(lemmas, ' ', 1)")),
)
# What each imported source says of an entry, whoever has the last word.
Table(
    "claims",
    metadata,
    key("entry_id", BigInteger, ForeignKey("entries.id", ondelete="CASCADE")),
    key("source", Text),
    required("status", Text),
    CheckConstraint(STATUSES),
    required("claimed_at", Moment, server_default=NOW),
    Column("external_id", Text),
)
Table(
    "translations",
    metadata,
    key("entry_id", BigInteger, ForeignKey("entries.id", ondelete="CASCADE")),
    key("language", Text),
    key("translation", Text),
    required("usage", Text),
    CheckConstraint("usage IN ('preferred', 'admitted', 'forbidden')"),
    Column("source", Text),
    Column("other_sources", ARRAY(Text)),  # they hold it too, and keep it when `source` drops it
)
# Append-only, but for `run_id`: the first rescore that saw the change stamps it.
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
)
# One row for each command or call that changed the dictionary or the documents.
Table(
    "operations",
    metadata,
    serial(),
    required("done_at", Moment, server_default=text("clock_timestamp()")),
    required("kind", Text),
    required("summary", Text),
    required("done_by", Text),
    required("login", Text, server_default=text("SESSION_USER")),
)
