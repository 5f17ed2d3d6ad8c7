-- The source that a file stands for: the one that it had before, else the first of `names` that
-- no other file has.
CREATE OR REPLACE FUNCTION compdb_internal.source_of_file(file text, names text[]) RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO compdb_internal.source_files
    SELECT name, file FROM unnest(names || file) WITH ORDINALITY AS given (name, place)
    WHERE NOT EXISTS (SELECT FROM compdb_internal.source_files WHERE source = name OR path = file)
    ORDER BY place LIMIT 1;
    SELECT source FROM compdb_internal.source_files WHERE path = file;
$$;
