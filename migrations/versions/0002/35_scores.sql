ALTER TABLE compdb_internal.scores ALTER forms TYPE text USING array_to_string(forms, E'\t');
ALTER TABLE compdb_internal.scores RENAME forms TO spellings;

-- A row's contexts now serve as its keys too. The table is made anew, since a dropped column would
-- cost every later row eight bytes. The full rescore that follows an upgrade completes the keys.
ALTER TABLE compdb_internal.likelihoods RENAME TO old_likelihoods;
CREATE TABLE compdb_internal.likelihoods (
    id bigint NOT NULL,
    ln_lambda double precision NOT NULL,
    mi double precision NOT NULL,
    frequency integer NOT NULL,
    model_id integer NOT NULL,
    words smallint NOT NULL,
    compound boolean NOT NULL,
    inputs integer[] NOT NULL
);
INSERT INTO compdb_internal.likelihoods
SELECT id, ln_lambda, mi, frequency, model_id, words, compound, contexts FROM compdb_internal.old_likelihoods ORDER BY id;
DROP TABLE compdb_internal.old_likelihoods;
ALTER TABLE compdb_internal.likelihoods ADD PRIMARY KEY (id);
CREATE INDEX ix_compdb_internal_likelihoods_ln_lambda ON compdb_internal.likelihoods (ln_lambda);
CREATE INDEX ix_likelihoods_inputs ON compdb_internal.likelihoods USING gin (inputs);

DELETE FROM compdb_internal.scoring_state WHERE name <> 'ranking';
-- Every rescore writes these arrays again, and compressing them would take longer than that.
ALTER TABLE compdb_internal.scoring_state ALTER state SET STORAGE EXTERNAL;
