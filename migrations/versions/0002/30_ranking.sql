-- The re-analysis and the full rescore that follow an upgrade fill these in.
ALTER TABLE compdb_internal.scores ADD kind text NOT NULL DEFAULT 'term';
CREATE INDEX ix_scores_best ON compdb_internal.scores (probability, words) WHERE proposed OR probability >= 0.5;
CREATE INDEX ix_scores_long ON compdb_internal.scores (id) WHERE words > 5;
