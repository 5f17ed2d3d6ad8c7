"""The tables, in schema `compdb_internal`. `migrations/` creates them.

Fixed-width columns come first, widest first, so that the large tables waste no padding.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData(schema="compdb_internal")

Moment = DateTime(timezone=True)
Key = Text(collation="C")  # ordered by code point, whatever the database's locale


def required(name: str, kind: Any, *constraints: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False, **options)


def key(name: str, kind: Any = BigInteger, *constraints: Any) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def serial(kind: Any = BigInteger) -> Column[Any]:
    return Column("id", kind, Identity(), primary_key=True)


def word_index(name: str) -> Index:
    return Index(name, text("string_to_array(lemmas, ' ')"), postgresql_using="gin")


NOW = text("now()")

# One row.
Table(
    "corpus",
    metadata,
    required("language", Text, primary_key=True),
    required("pipeline", Text),
    Column("analyser", Text),  # null until a sentence has been tagged
)
Table("settings", metadata, key("name", Text), required("value", Double))

# Text. Documents with the same text share a content, and contents share sentences.
Table(
    "contents",
    metadata,
    serial(Integer),
    required("words", BigInteger),
    required("pretagged", Boolean),
    required("digest", LargeBinary, unique=True),
)
Table(
    "documents",
    metadata,
    serial(),
    required("ingested_at", Moment, server_default=NOW),
    required("content_id", Integer, ForeignKey("contents.id"), index=True),
    required("superseded", Boolean, server_default="false"),  # another text has taken its path
    required("path", Key, index=True),
    required("labels", ARRAY(Text)),  # the latest last
    required("file_digest", LargeBinary),
    Index("ix_documents_labels", "labels", postgresql_using="gin"),
)
Table(
    "sentences",
    metadata,
    key("id"),
    required("uses", Integer),
    CheckConstraint("uses > 0"),
    required("text", Text),
    required("lemmas", Key),
    required("tags", LargeBinary),
    required("spans", LargeBinary),
    word_index("ix_sentences_words"),
)
Table(
    "content_sentences",
    metadata,
    key("content_id", Integer),
    key("position", Integer),
    required("sentence_id", BigInteger, index=True),
    required("opens_block", Boolean),
)

# Counts. `compdb.counting.delta` says what they mean.
Table(
    "ngrams",
    metadata,
    key("id"),
    required("first_seen", Moment),
    required("frequency", Integer),
    CheckConstraint("frequency > 0"),
    required("documents", Integer),
    required("evidence", Integer),
    required("shaped", Integer),
    required("words", SmallInteger),
    required("lemmas", Key),
    Column("forms", JSONB),
    # Null for zero, as in most rows.
    Column("left_sum", BigInteger),
    Column("left_squares", BigInteger),
    Column("right_sum", BigInteger),
    Column("right_squares", BigInteger),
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

# Scores. Only a rescore writes them, and no decision touches them.
Table(
    "scores",
    metadata,
    key("id"),
    required("variant_key", BigInteger, index=True),
    required("probability", Double, index=True),
    required("joint_frequency", Integer),
    required("pattern", Integer),
    required("words", SmallInteger),
    required("vote", SmallInteger),  # the decision that `votes` holds for it: 1, -1 or 0
    required("proposed", Boolean),
    required("lemmas", Key),
    Column("variant_of", BigInteger),
    Column("forms", ARRAY(Text)),  # the term first; null if it is only ever spelled as its lemmas
    word_index("ix_scores_words"),
)
# A row keeps the inputs and the model that it was scored with, so that `explain` adds up.
Table(
    "likelihoods",
    metadata,
    key("id"),
    required("ln_lambda", Double, index=True),
    required("mi", Double),
    required("frequency", Integer),
    required("model_id", Integer),
    required("words", SmallInteger),
    required("compound", Boolean),
    required("contexts", ARRAY(Integer)),
    required("inputs", ARRAY(Integer)),  # see `compdb.model.drift`
    Index("ix_likelihoods_inputs", "inputs", postgresql_using="gin"),
)
Table(
    "models",
    metadata,
    serial(Integer),
    required("words", SmallInteger),
    required("mean_frequency", Double),
    required("test", JSONB),
)
Table(
    "clusters",
    metadata,
    key("words", SmallInteger),
    key("name", Text),
    required("members", BigInteger),
    *(required(name, Double) for name in ("mean_mi", "sd_mi", "mean_rfc", "sd_rfc", "covariance")),
)
Table("votes", metadata, key("lemma", Key), required("votes", ARRAY(BigInteger)))
# Running counts and markers that one rescore leaves for the next.
Table("scoring_state", metadata, key("name", Text), required("state", LargeBinary))
Table(
    "rescore_runs",
    metadata,
    serial(),
    required("finished_at", Moment),
    required("candidates", BigInteger),
    required("rescored", BigInteger),
    required("seconds", Double),
    required("settings", JSONB),
    required("ranker", Text),
)
# The last time that each candidate became, and stopped being, proposed.
Table(
    "proposals",
    metadata,
    key("candidate_id"),
    required("run_id", BigInteger, index=True),
    key("proposed", Boolean),
    required("term", Text),
)

# The dictionary. It refers to n-grams by hash alone, so it outlives them and never waits for them.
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
