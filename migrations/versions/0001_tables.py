"""Create the tables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None

SCHEMA = "compdb_internal"


def upgrade() -> None:
    op.create_table(
        "corpus",
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("analyser", sa.Text()),
        sa.PrimaryKeyConstraint("language"),
        schema=SCHEMA,
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        schema=SCHEMA,
    )
    op.create_table(
        "contents",
        sa.Column("id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("pretagged", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        schema=SCHEMA,
    )
    op.create_table(
        "documents",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column(
            "ingested_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.Column("content_id", sa.Integer(), nullable=False),
        sa.Column("superseded", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("path", sa.Text(collation="C"), nullable=False),
        sa.Column("labels", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("file_digest", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["content_id"],
            ["compdb_internal.contents.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_documents_content_id"), "documents", ["content_id"], schema=SCHEMA
    )
    op.create_index(op.f("ix_compdb_internal_documents_path"), "documents", ["path"], schema=SCHEMA)
    op.create_index(
        "ix_documents_labels", "documents", ["labels"], schema=SCHEMA, postgresql_using="gin"
    )
    op.create_table(
        "sentences",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("lemmas", sa.Text(collation="C"), nullable=False),
        sa.Column("tags", sa.LargeBinary(), nullable=False),
        sa.Column("spans", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint("uses > 0"),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(
        "ix_sentences_words",
        "sentences",
        [sa.literal_column("string_to_array(lemmas, ' ')")],
        schema=SCHEMA,
        postgresql_using="gin",
    )
    op.create_table(
        "content_sentences",
        sa.Column("content_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("sentence_id", sa.BigInteger(), nullable=False),
        sa.Column("opens_block", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("content_id", "position"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_content_sentences_sentence_id"),
        "content_sentences",
        ["sentence_id"],
        schema=SCHEMA,
    )
    op.create_table(
        "ngrams",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("first_seen", sa.DateTime(timezone=True), nullable=False),
        sa.Column("frequency", sa.Integer(), nullable=False),
        sa.Column("documents", sa.Integer(), nullable=False),
        sa.Column("evidence", sa.Integer(), nullable=False),
        sa.Column("shaped", sa.Integer(), nullable=False),
        sa.Column("words", sa.SmallInteger(), nullable=False),
        sa.Column("lemmas", sa.Text(collation="C"), nullable=False),
        sa.Column("forms", postgresql.JSONB()),
        sa.Column("left_sum", sa.BigInteger()),
        sa.Column("left_squares", sa.BigInteger()),
        sa.Column("right_sum", sa.BigInteger()),
        sa.Column("right_squares", sa.BigInteger()),
        sa.CheckConstraint("frequency > 0"),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "contexts",
        sa.Column("ngram_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("code", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("frequency", sa.Integer(), nullable=False),
        sa.CheckConstraint("frequency > 0"),
        sa.PrimaryKeyConstraint("ngram_id", "code"),
        schema=SCHEMA,
    )
    op.create_table(
        "totals",
        sa.Column("words", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("ngrams", sa.BigInteger(), nullable=False),
        sa.Column("frequency", sa.BigInteger(), nullable=False),
        sa.Column("evidence", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("words"),
        schema=SCHEMA,
    )
    op.create_table(
        "spellings",
        sa.Column("evidence", sa.Integer(), nullable=False),
        sa.Column("spelling", sa.Text(collation="C"), autoincrement=False, nullable=False),
        sa.Column("lemma", sa.Text(collation="C"), autoincrement=False, nullable=False),
        sa.CheckConstraint("evidence > 0"),
        sa.PrimaryKeyConstraint("spelling", "lemma"),
        schema=SCHEMA,
    )
    op.create_table(
        "acronyms",
        sa.Column("acronym_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("long_form_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("evidence", sa.Integer(), nullable=False),
        sa.CheckConstraint("evidence > 0"),
        sa.PrimaryKeyConstraint("acronym_id", "long_form_id"),
        schema=SCHEMA,
    )
    op.create_index("ix_acronyms_long_form", "acronyms", ["long_form_id"], schema=SCHEMA)
    op.create_table(
        "pending",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("pretagged", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("ngram_ids", postgresql.ARRAY(sa.BigInteger())),
        sa.Column("frequency", postgresql.ARRAY(sa.BigInteger())),
        sa.Column("evidence", postgresql.ARRAY(sa.BigInteger())),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "scores",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("variant_key", sa.BigInteger(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=False),
        sa.Column("joint_frequency", sa.Integer(), nullable=False),
        sa.Column("pattern", sa.Integer(), nullable=False),
        sa.Column("words", sa.SmallInteger(), nullable=False),
        sa.Column("vote", sa.SmallInteger(), nullable=False),
        sa.Column("proposed", sa.Boolean(), nullable=False),
        sa.Column("lemmas", sa.Text(collation="C"), nullable=False),
        sa.Column("variant_of", sa.BigInteger()),
        sa.Column("forms", postgresql.ARRAY(sa.Text())),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_scores_probability"), "scores", ["probability"], schema=SCHEMA
    )
    op.create_index(
        op.f("ix_compdb_internal_scores_variant_key"), "scores", ["variant_key"], schema=SCHEMA
    )
    op.create_index(
        "ix_scores_words",
        "scores",
        [sa.literal_column("string_to_array(lemmas, ' ')")],
        schema=SCHEMA,
        postgresql_using="gin",
    )
    op.create_table(
        "likelihoods",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("ln_lambda", sa.Double(), nullable=False),
        sa.Column("mi", sa.Double(), nullable=False),
        sa.Column("frequency", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("words", sa.SmallInteger(), nullable=False),
        sa.Column("compound", sa.Boolean(), nullable=False),
        sa.Column("contexts", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("inputs", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_likelihoods_ln_lambda"),
        "likelihoods",
        ["ln_lambda"],
        schema=SCHEMA,
    )
    op.create_index(
        "ix_likelihoods_inputs", "likelihoods", ["inputs"], schema=SCHEMA, postgresql_using="gin"
    )
    op.create_table(
        "models",
        sa.Column("id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("words", sa.SmallInteger(), nullable=False),
        sa.Column("mean_frequency", sa.Double(), nullable=False),
        sa.Column("test", postgresql.JSONB(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "clusters",
        sa.Column("words", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("members", sa.BigInteger(), nullable=False),
        sa.Column("mean_mi", sa.Double(), nullable=False),
        sa.Column("sd_mi", sa.Double(), nullable=False),
        sa.Column("mean_rfc", sa.Double(), nullable=False),
        sa.Column("sd_rfc", sa.Double(), nullable=False),
        sa.Column("covariance", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("words", "name"),
        schema=SCHEMA,
    )
    op.create_table(
        "votes",
        sa.Column("lemma", sa.Text(collation="C"), autoincrement=False, nullable=False),
        sa.Column("votes", postgresql.ARRAY(sa.BigInteger()), nullable=False),
        sa.PrimaryKeyConstraint("lemma"),
        schema=SCHEMA,
    )
    op.create_table(
        "scoring_state",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        schema=SCHEMA,
    )
    op.create_table(
        "rescore_runs",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("candidates", sa.BigInteger(), nullable=False),
        sa.Column("rescored", sa.BigInteger(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.Column("ranker", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "proposals",
        sa.Column("candidate_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("proposed", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("candidate_id", "proposed"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_proposals_run_id"), "proposals", ["run_id"], schema=SCHEMA
    )
    op.create_table(
        "entries",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("ngram_id", sa.BigInteger(), nullable=False),
        sa.Column("variant_key", sa.BigInteger(), nullable=False),
        sa.Column(
            "decided_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.Column("provisional", sa.Boolean(), nullable=False),
        sa.Column("term", sa.Text(collation="C"), nullable=False),
        sa.Column("lemmas", sa.Text(collation="C"), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("source", sa.Text()),
        sa.Column("external_id", sa.Text()),
        sa.CheckConstraint("status IN ('undecided', 'accepted', 'rejected', 'deferred')"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("term"),
        schema=SCHEMA,
    )
    op.create_index(
        op.f("ix_compdb_internal_entries_ngram_id"), "entries", ["ngram_id"], schema=SCHEMA
    )
    op.create_index(
        op.f("ix_compdb_internal_entries_variant_key"), "entries", ["variant_key"], schema=SCHEMA
    )
    op.create_index(
        "ix_entries_first_word",
        "entries",
        [sa.literal_column("split_part(lemmas, ' ', 1)")],
        schema=SCHEMA,
    )
    op.create_index(
        "ix_entries_provisional",
        "entries",
        ["id"],
        schema=SCHEMA,
        postgresql_where=sa.text("provisional"),
    )
    op.create_table(
        "claims",
        sa.Column("entry_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column(
            "claimed_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.Column("external_id", sa.Text()),
        sa.CheckConstraint("status IN ('undecided', 'accepted', 'rejected', 'deferred')"),
        sa.ForeignKeyConstraint(["entry_id"], ["compdb_internal.entries.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry_id", "source"),
        schema=SCHEMA,
    )
    op.create_table(
        "translations",
        sa.Column("entry_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("language", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("translation", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("usage", sa.Text(), nullable=False),
        sa.Column("source", sa.Text()),
        sa.Column("other_sources", postgresql.ARRAY(sa.Text())),
        sa.CheckConstraint("usage IN ('preferred', 'admitted', 'forbidden')"),
        sa.ForeignKeyConstraint(["entry_id"], ["compdb_internal.entries.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry_id", "language", "translation"),
        schema=SCHEMA,
    )
    op.create_table(
        "history",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("ngram_id", sa.BigInteger(), nullable=False),
        sa.Column("variant_key", sa.BigInteger(), nullable=False),
        sa.Column(
            "changed_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.Column("run_id", sa.BigInteger()),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("changed_by", sa.Text(), nullable=False),
        sa.Column("login", sa.Text(), server_default=sa.text("SESSION_USER"), nullable=False),
        sa.Column("detail", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(op.f("ix_compdb_internal_history_run_id"), "history", ["run_id"], schema=SCHEMA)
