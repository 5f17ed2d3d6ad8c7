-- Finds the segments that are a term alone.
CREATE INDEX ix_pairs_whole ON compdb_internal.pairs (btrim(lemmas, '| ')) WHERE length(lemmas) <= 200;
