DELETE FROM compdb_internal.settings WHERE name = 'commercial_ranking';

CREATE TABLE compdb_internal.opinions (ngram_id bigint PRIMARY KEY, score smallint NOT NULL);
ALTER TABLE compdb_internal.scores ADD COLUMN own_probability double precision;
