"""What `compdb revert` needs to bring documents back. No count, view or backup includes it."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import key, metadata, required

_APART = {"backup": False, "owner_only": True}

# The state that an operation left is the `before` of the document's next change, or its present.
Table(
    "document_changes",
    metadata,
    key("operation_id"),
    key("document_id"),
    Column("before", JSONB),  # null where the operation added it
    Index("ix_document_changes_document", "document_id", "operation_id"),
    info=_APART,
)
# Text is kept in pages, which PostgreSQL compresses.
Table(
    "kept_lines",
    metadata,
    key("operation_id"),
    key("content_id", Integer),
    key("page", Integer),
    required("opens_block", ARRAY(Boolean)),
    required("texts", ARRAY(Text)),
    # Only for text that came with its own tags.
    Column("lemmas", ARRAY(Text)),
    Column("tags", ARRAY(LargeBinary)),
    Column("spans", ARRAY(LargeBinary)),
    info=_APART,
)
Table(
    "kept_pairs",
    metadata,
    key("operation_id"),
    key("document_id"),
    key("page", Integer),
    required("languages", ARRAY(Text)),
    required("sources", ARRAY(Text)),
    required("targets", ARRAY(Text)),
    info=_APART,
)
