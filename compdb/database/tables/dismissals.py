"""The findings of `compdb check` that a person has dismissed."""

from sqlalchemy import Table, Text, text

from compdb.database.tables.columns import NOW, Moment, key, metadata, required

Table(
    "dismissals",
    metadata,
    key("id", Text),
    required("dismissed_at", Moment, server_default=NOW),
    required("dismissed_by", Text),
    required("login", Text, server_default=text("SESSION_USER")),
)
