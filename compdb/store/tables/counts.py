"""The counts. `compdb.counting.delta` says what they mean."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Index,
    Integer,
    SmallInteger,
    Table,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.counting.counters import COUNTERS
from compdb.store.tables.columns import Key, Moment, key, metadata, required, serial

Table(
    "ngrams",
    metadata,
    key("id"),
    required("first_seen", Moment),
    required("frequency", Integer),
    CheckConstraint("frequency > 0"),
    required("documents", Integer),
    required("words", SmallInteger),
    required("lemmas", Key),
    Column("forms", JSONB),
    *(
        Column(each.name, BigInteger) if each.is_sparse else required(each.name, Integer)
        for each in COUNTERS
    ),
)
Table(
    "contexts",
    metadata,
    key("ngram_id"),
    key("code", Integer),
    required("frequency", Integer),
    CheckConstraint("frequency > 0"),
)
Table(
    "totals",
    metadata,
    key("words", SmallInteger),
    required("ngrams", BigInteger),
    required("frequency", BigInteger),
    required("evidence", BigInteger),
)
Table(
    "spellings",
    metadata,
    required("evidence", Integer),
    CheckConstraint("evidence > 0"),
    key("spelling", Key),
    key("lemma", Key),
)
Table(
    "acronyms",
    metadata,
    key("acronym_id"),
    key("long_form_id"),
    required("evidence", Integer),
    CheckConstraint("evidence > 0"),
    Index("ix_acronyms_long_form", "long_form_id"),
)
# What has changed since the last rescore. Null arrays stand for too much to list.
Table(
    "pending",
    metadata,
    serial(),
    required("words", BigInteger),
    required("pretagged", Boolean, server_default="false"),  # CoNLL-U text has left
    Column("ngram_ids", ARRAY(BigInteger)),
    Column("frequency", ARRAY(BigInteger)),
    Column("evidence", ARRAY(BigInteger)),
)
