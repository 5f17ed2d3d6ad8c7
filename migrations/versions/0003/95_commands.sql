ALTER TABLE compdb_internal.scores ADD COLUMN command text;
CREATE INDEX ix_scores_commands ON compdb_internal.scores (id) WHERE command IS NOT NULL;
