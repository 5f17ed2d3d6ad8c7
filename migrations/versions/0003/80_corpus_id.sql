ALTER TABLE compdb_internal.corpus ADD id uuid NOT NULL DEFAULT gen_random_uuid();
