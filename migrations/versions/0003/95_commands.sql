ALTER TABLE compdb_internal.scores ADD COLUMN command text;
CREATE INDEX ix_scores_commands ON compdb_internal.scores (id) WHERE command IS NOT NULL;
ALTER TABLE compdb_internal.corpus ADD COLUMN last_undivided_entry bigint NOT NULL DEFAULT 0;
UPDATE compdb_internal.corpus SET last_undivided_entry = (SELECT coalesce(max(id), 0) FROM compdb_internal.entries);
