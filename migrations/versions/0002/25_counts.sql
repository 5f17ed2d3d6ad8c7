CREATE TABLE compdb_internal.counts (
    id bigint NOT NULL,
    first_seen timestamptz NOT NULL,
    frequency integer NOT NULL CHECK (frequency > 0),
    documents integer NOT NULL,
    evidence integer NOT NULL,
    shaped integer NOT NULL,
    wave integer NOT NULL,
    words smallint NOT NULL,
    lemmas text COLLATE "C" NOT NULL,
    contexts bytea NOT NULL,
    forms jsonb,
    left_sum bigint,
    left_squares bigint,
    right_sum bigint,
    right_squares bigint,
    heading bigint,
    title bigint,
    defined bigint,
    emphasised bigint,
    labelled bigint,
    code bigint,
    capitalised bigint,
    introduced bigint,
    abbreviated bigint,
    clicked bigint,
    phrasal bigint
);
CREATE TABLE compdb_internal.former_counts (
    LIKE compdb_internal.counts INCLUDING CONSTRAINTS,
    replaced_in integer NOT NULL,
    PRIMARY KEY (id, replaced_in)
);
CREATE TABLE compdb_internal.waves (published integer NOT NULL, are_open boolean NOT NULL);

-- The re-analysis that follows an upgrade fills in the new counters.
INSERT INTO compdb_internal.counts
SELECT id, first_seen, frequency, documents, evidence, shaped, 0, words, lemmas, coalesce(packed, ''), forms,
    left_sum, left_squares, right_sum, right_squares
FROM compdb_internal.ngrams LEFT JOIN (
    SELECT ngram_id AS id, string_agg(int4send(code) || int4send(frequency), '' ORDER BY code) AS packed
    FROM compdb_internal.contexts GROUP BY ngram_id
) AS context USING (id);
ALTER TABLE compdb_internal.counts ADD PRIMARY KEY (id);
DROP TABLE compdb_internal.ngrams, compdb_internal.contexts;
