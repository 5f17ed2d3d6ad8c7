"""Segments with their translations, and the suggestions drawn from them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    text,
)

from compdb.database.tables.columns import Key, key, metadata, required

# Each distinct pair once. `compdb.suggest.model.indexing` says what its id and stems are, and
# `compdb.suggest.tiers` what its tiers are.
Table(
    "pairs",
    metadata,
    key("id"),
    required("uses", Integer),  # by documents
    CheckConstraint("uses > 0"),
    required("language", Key),
    required("source", Text),
    required("target", Text),
    required("lemmas", Key),
    required("tiers", Key),
    required("stems", LargeBinary),
    Index(
        "ix_pairs_words",
        text("string_to_array((lemmas || ' ') || tiers, ' ')"),
        postgresql_using="gin",
    ),
    # Finds the segments that are a term alone.
    Index(
        "ix_pairs_whole",
        text("btrim(lemmas, '| ')"),
        postgresql_where=text("length(lemmas) <= 200"),
    ),
)
# Two documents may have one source text and different translations, so pairs are a document's.
Table(
    "document_pairs",
    metadata,
    key("document_id"),
    key("pair_id"),
    Index("ix_document_pairs_pair", "pair_id"),
)
# How many pairs hold each lemma of the source, and each stem of the target.
Table(
    "pair_lemmas",
    metadata,
    required("pairs", Integer),
    CheckConstraint("pairs > 0"),
    key("language", Key),
    key("lemma", Key),
)
Table(
    "pair_stems",
    metadata,
    key("stem", Integer),
    required("pairs", Integer),
    CheckConstraint("pairs > 0"),
    key("language", Key),
)
# One row for each target language.
Table(
    "memories",
    metadata,
    required("pairs", BigInteger),
    required("changed", BigInteger),  # pairs that came or left since all terms were last looked at
    key("language", Key),
)
# The terms that a rescore has looked for in a memory, whether or not it found them.
Table(
    "sought_terms",
    metadata,
    required("stale", Boolean),  # a pair that may hold the term has come or left since
    key("term", Key),
    key("language", Key),
    required("opening", Key),  # see `compdb.suggest.staleness`
    required("basis", Text),  # what else its suggestions depend on
    Index("ix_sought_terms_opening", "opening"),
)
Table(
    "suggestions",
    metadata,
    Column("candidate_id", BigInteger),
    required("confidence", Double),
    required("segments", Integer),
    key("term", Key),
    key("language", Key),
    key("rank", SmallInteger),
    required("translation", Text),
    Index("ix_suggestions_candidate", "candidate_id"),
)
