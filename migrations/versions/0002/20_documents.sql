ALTER TABLE compdb_internal.content_sentences ADD marks bytea NOT NULL DEFAULT '';
