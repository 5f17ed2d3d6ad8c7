ALTER TABLE compdb_internal.operations
    ADD COLUMN session text, ADD COLUMN step integer, ADD UNIQUE (session, step);
