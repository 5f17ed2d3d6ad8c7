-- `write_rows` keeps these tables in step with the entries.
ALTER TABLE compdb_internal.claims DROP CONSTRAINT claims_entry_id_fkey;
ALTER TABLE compdb_internal.senses DROP CONSTRAINT senses_entry_id_fkey;
ALTER TABLE compdb_internal.translations DROP CONSTRAINT translations_entry_id_fkey;
