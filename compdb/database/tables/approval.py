"""What waits for a person: changes for an approver, and translators' proposals for a reviewer."""

from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, Index, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import NOW, Moment, key, metadata, required, serial

# It has its one row while changes need approval.
Table("approval_rule", metadata, key("is_required", Boolean), CheckConstraint("is_required"))
# Entries that differ from their last approved state. An entry that was deleted still has its row.
Table(
    "waiting",
    metadata,
    key("entry_id"),
    required("operation_id", BigInteger),  # of the latest change; an approver names it
    required("changed_at", Moment),
    Column("variant_key", BigInteger, index=True),  # of the approved spelling
    required("changed_by", ARRAY(Text)),
    Column("approved", JSONB),  # the state that is served meanwhile; null for a new entry
    Column("conflicts", JSONB),  # those that were open in that state
    Column("languages", ARRAY(Text)),  # of that state's translations
    Column("returned_by", Text),  # null again once the entry is changed or submitted again
    Column("comment", Text),
)
Table(
    "term_proposals",
    metadata,
    serial(),
    required("proposed_at", Moment, server_default=NOW),
    Column("settled_at", Moment),
    required("proposed_by", Text, index=True),
    required("term", Text),
    Column("language", Text),
    Column("translation", Text),
    Column("comment", Text),
    required("status", Text, server_default="open"),
    CheckConstraint("status IN ('open', 'accepted', 'declined')"),
    Column("settled_by", Text),
    Column("answer", Text),
    Index("ix_term_proposals_open", "id", postgresql_where=text("status = 'open'")),
)
