"""The engines that the corpus may use, and their answers."""

from sqlalchemy import CheckConstraint, Column, Index, Integer, LargeBinary, Table, Text

from compdb.database.tables.columns import NOW, Key, Moment, key, metadata, required

# In no backup: whoever sets a URL and a variable's name can read a secret.
Table(
    "engines",
    metadata,
    key("name", Text),
    required("api", Text),
    CheckConstraint("api IN ('openai', 'deepl')"),
    required("url", Text),
    required("model", Text),
    Column("key_env", Text),
    required("parallel", Integer),
    info={"backup": False, "owner_only": True},
)
# Repairs hold the text of files that were never ingested, so only the owner reads this.
Table(
    "engine_answers",
    metadata,
    key("task", Text),
    key("question", LargeBinary),  # a hash
    key("engine", Text),
    key("model", Text),
    key("prompt_version", Integer),
    required("answered_at", Moment, server_default=NOW),
    Column("term", Key),  # null for a segment
    Column("language", Text),
    Column("answer", Text),  # null if it did not fit the question
    Index("ix_engine_answers_term", "task", "term"),
    info={"owner_only": True},
)
