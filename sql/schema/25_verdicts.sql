-- Which entry decides an n-gram.

-- Of the entries for an n-gram or its variants, the one whose capitals are most like its own decides.
CREATE OR REPLACE FUNCTION compdb_internal.status_of(ngram bigint, variants bigint, spelled text)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    capitals integer := compdb_internal.capitals(spelled);
BEGIN
    RETURN (SELECT status FROM compdb_internal.entries
            WHERE ngram_id = ngram OR variant_key = variants
            ORDER BY status = 'undecided', abs(compdb_internal.capitals(term) - capitals), decided_at DESC, id DESC
            LIMIT 1);
END $$;
