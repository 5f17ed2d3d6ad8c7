ALTER TABLE compdb_internal.entries ADD COLUMN conflicts jsonb;
CREATE INDEX ix_entries_conflicts ON compdb_internal.entries (id) WHERE conflicts IS NOT NULL;
ALTER TABLE compdb_internal.senses ADD COLUMN synonym_usage text;
CREATE INDEX ix_translations_language ON compdb_internal.translations (language);
CREATE TABLE compdb_internal.followed_corpora (
    corpus text PRIMARY KEY,
    corpus_id text NOT NULL,
    positions jsonb,
    refreshed_at timestamptz NOT NULL DEFAULT now()
);
