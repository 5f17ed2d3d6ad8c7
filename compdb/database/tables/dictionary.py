"""The dictionary. It refers to n-grams by hash alone, so it outlives them and never waits."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Index,
    Integer,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import NOW, Key, Moment, key, metadata, required, serial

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
    # The entry's source capitalises every term, so its first capital is not significant.
    required("title_cased", Boolean, server_default="false"),
    Column("noted_by", Text),
    Column("note_source", Text),  # null for a person's note
    Column("earlier_decisions", JSONB),  # those that `undo` brings back, the latest first
    Column("deletions", JSONB),  # translations that a person deleted, which no import brings back
    Column("conflicts", JSONB),  # what files said against it, and who settled that
    Index("ix_entries_provisional", "id", postgresql_where=text("provisional")),
    Index("ix_entries_conflicts", "id", postgresql_where=text("conflicts IS NOT NULL")),
)
# What each imported source says of an entry, whoever has the last word.
Table(
    "claims",
    metadata,
    key("entry_id"),
    key("source", Text),
    required("status", Text),
    CheckConstraint(STATUSES),
    required("claimed_at", Moment, server_default=NOW),
    Column("external_id", Text),
)
# The fields of an entry's senses. A sense that has only translations needs no row.
Table(
    "senses",
    metadata,
    key("entry_id"),
    key("sense", Integer),
    Column("concept", Text),  # synonyms share it
    Column("part_of_speech", Text),
    Column("domain", Text),
    Column("definition", Text),
    Column("do_not_translate", Boolean),  # true or null
    Column("acronym", Text),
    Column("long_form", Text),
    Column("note", Text),  # this and the id only where the term has several senses
    Column("external_id", Text),
    Column("fields", JSONB),  # any others, by name
    Column("field_sources", JSONB),  # the source of each field that no person set
    Column("edited_by", Text),  # the last person who set one
    Column("synonym_usage", Text),  # the term's own usage among its synonyms
)
Table(
    "translations",
    metadata,
    key("entry_id"),
    key("language", Text),
    key("translation", Text),
    required("usage", Text),
    CheckConstraint("usage IN ('preferred', 'admitted', 'forbidden')"),
    Column("source", Text),
    Column("other_sources", ARRAY(Text)),  # they hold it too, and keep it when `source` drops it
    Column("sense", Integer, primary_key=True, autoincrement=False, server_default="1"),
    Column("decided_by", Text),
    Column("adopted_from", Text),  # what suggested it, if nobody chose it singly
    Index("ix_translations_language", "language"),
)
# The file behind each source that was named after one.
Table("source_files", metadata, key("source", Text), required("path", Text, unique=True))
# The corpora on this server whose entries are copied here.
Table(
    "followed_corpora",
    metadata,
    key("corpus", Text),
    required("corpus_id", Text),  # another corpus that gets the name is not followed
    Column("positions", JSONB),  # how far its operations, and this corpus's, have been read
    required("refreshed_at", Moment, server_default=NOW),
)
