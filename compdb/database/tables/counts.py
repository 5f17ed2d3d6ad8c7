"""The counts. `compdb.text.counting.delta` says what they mean."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import Key, Moment, key, metadata, required, serial
from compdb.text.counting.counters import COUNTERS


def _counts() -> list[Any]:
    return [
        key("id"),
        required("first_seen", Moment),
        required("frequency", Integer),
        CheckConstraint("frequency > 0"),
        required("documents", Integer),
        *(required(each.name, Integer) for each in COUNTERS if not each.is_sparse),
        required("wave", Integer),
        required("words", SmallInteger),
        required("lemmas", Key),
        # For each extended pattern, in order: its code and its frequency, as big-endian integers.
        required("contexts", LargeBinary),
        Column("forms", JSONB),
        *(Column(each.name, BigInteger) for each in COUNTERS if each.is_sparse),
    ]


# Read these through the view `ngrams`, in `sql/schema/15_counts.sql`.
Table("counts", metadata, *_counts())
Table("former_counts", metadata, *_counts(), key("replaced_in", Integer))
Table("waves", metadata, required("published", Integer), required("are_open", Boolean))  # one row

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
