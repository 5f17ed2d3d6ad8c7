"""The scores. Only a rescore writes them, and no decision touches them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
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
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from compdb.database.tables.columns import Key, Moment, key, metadata, required, serial, word_index
from compdb.text.counting.identity import MAX_WORDS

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
    # Between tabs, in half the room of an array. The term first; null if it has only its lemmas'.
    Column("spellings", Text),
    required("kind", Text, server_default="term"),
    Column("own_probability", Double),  # without an engine's opinion; null if there is none
    Column("command", Text),  # how it is spelled as one, if it is both a command and a noun
    Index("ix_scores_commands", "id", postgresql_where=text("command IS NOT NULL")),
    word_index("ix_scores_words"),
    # For the proposed terms, and the single words that `top` says it leaves out.
    Index(
        "ix_scores_best",
        "probability",
        "words",
        postgresql_where=text("proposed OR probability >= 0.5"),
    ),
    Index("ix_scores_long", "id", postgresql_where=text(f"words > {MAX_WORDS}")),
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
    required("inputs", ARRAY(Integer)),  # with its contexts; see `compdb.score.model.drift`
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
# The engines' answers that the scores were made with, where `explain` can read them.
Table("opinions", metadata, key("ngram_id"), required("score", SmallInteger))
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
