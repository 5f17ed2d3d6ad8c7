"""The corpus, its settings and its text."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import (
    NOW,
    Key,
    Moment,
    key,
    metadata,
    required,
    serial,
    word_index,
)

# One row.
Table(
    "corpus",
    metadata,
    required("language", Text, primary_key=True),
    required("pipeline", Text),
    Column("analyser", Text),  # null until a sentence has been tagged
    # Backups keep it, so it tells this corpus from a namesake on any server.
    required("id", Uuid, server_default=text("gen_random_uuid()")),
    # Entries up to this id are from before release 0.3.0, and stand for a command and its noun.
    required("last_undivided_entry", BigInteger, server_default=text("0")),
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
    Column("markup_digest", LargeBinary),  # of the markup that its lines have; null for none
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
    required("reader", SmallInteger, server_default="1"),  # `compdb.text.reading.VERSION`
    required("markup", LargeBinary, server_default=""),  # see `compdb.ingest.counting.markup`
    # For each language given with --translation, a digest of the files that were aligned.
    required("translations", JSONB, server_default="{}"),
    required("former_paths", ARRAY(Text), server_default="{}"),  # also on others' machines
    # The symbolic links that led to it; null once it was reached without one.
    Column("links", ARRAY(Text), server_default="{}"),
    Index("ix_documents_labels", "labels", postgresql_using="gin"),
    Index("ix_documents_file_digest", "file_digest"),
    Index("ix_documents_name", text("split_part(translate(path, chr(92), '/'), '/', -1)")),
    Index("ix_documents_moved", "id", postgresql_where=text("cardinality(former_paths) > 0")),
    Index("ix_documents_linked", "id", postgresql_where=text("cardinality(links) > 0")),
)
# Labels that an ingest had no document for, as in a week with nothing new. They name no text.
Table("empty_labels", metadata, key("label", Text))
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
    required("marks", LargeBinary, server_default=""),  # see `compdb.text.reading.marks`
)
