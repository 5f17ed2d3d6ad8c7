CREATE TABLE compdb_internal.pairs (
    id bigint PRIMARY KEY,
    uses integer NOT NULL CHECK (uses > 0),
    language text COLLATE "C" NOT NULL,
    source text NOT NULL,
    target text NOT NULL,
    lemmas text COLLATE "C" NOT NULL,
    tiers text COLLATE "C" NOT NULL,
    stems bytea NOT NULL
);
CREATE INDEX ix_pairs_words ON compdb_internal.pairs
USING gin (string_to_array((lemmas || ' ') || tiers, ' '));

CREATE TABLE compdb_internal.document_pairs (
    document_id bigint,
    pair_id bigint,
    PRIMARY KEY (document_id, pair_id)
);
CREATE INDEX ix_document_pairs_pair ON compdb_internal.document_pairs (pair_id);

CREATE TABLE compdb_internal.pair_lemmas (
    pairs integer NOT NULL CHECK (pairs > 0),
    language text COLLATE "C",
    lemma text COLLATE "C",
    PRIMARY KEY (language, lemma)
);

CREATE TABLE compdb_internal.pair_stems (
    stem integer,
    pairs integer NOT NULL CHECK (pairs > 0),
    language text COLLATE "C",
    PRIMARY KEY (stem, language)
);

CREATE TABLE compdb_internal.memories (
    pairs bigint NOT NULL,
    changed bigint NOT NULL,
    language text COLLATE "C" PRIMARY KEY
);

CREATE TABLE compdb_internal.sought_terms (
    stale boolean NOT NULL,
    term text COLLATE "C",
    language text COLLATE "C",
    opening text COLLATE "C" NOT NULL,
    basis text NOT NULL,
    PRIMARY KEY (term, language)
);
CREATE INDEX ix_sought_terms_opening ON compdb_internal.sought_terms (opening);

CREATE TABLE compdb_internal.suggestions (
    candidate_id bigint,
    confidence double precision NOT NULL,
    segments integer NOT NULL,
    term text COLLATE "C",
    language text COLLATE "C",
    rank smallint,
    translation text NOT NULL,
    PRIMARY KEY (term, language, rank)
);
CREATE INDEX ix_suggestions_candidate ON compdb_internal.suggestions (candidate_id);
