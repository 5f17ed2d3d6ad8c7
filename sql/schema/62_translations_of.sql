-- From any spelling of a term to its translations.

-- The tags that the dictionary has translations under. Each takes one step in an index.
CREATE OR REPLACE FUNCTION compdb_internal.stored_languages() RETURNS text[]
LANGUAGE sql STABLE PARALLEL SAFE SET enable_seqscan = off SET jit = off AS $$
    WITH RECURSIVE found (tag) AS (
        SELECT min(language) FROM compdb_internal.translations
        UNION ALL
        SELECT (SELECT min(language) FROM compdb_internal.translations WHERE language > tag) FROM found WHERE tag IS NOT NULL
    )
    SELECT ARRAY(SELECT tag FROM found WHERE tag IS NOT NULL)
$$;

CREATE OR REPLACE FUNCTION compdb.translations_of(term text, language text DEFAULT NULL)
RETURNS SETOF compdb.translations LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 2
SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    wanted bigint := (compdb_internal.entry_typed(term, compdb_internal.lemmas_of(term))).id;
    tag text := (
        SELECT serving FROM unnest(compdb_internal.serving_languages(
            compdb_internal.language_tag(translations_of.language), compdb_internal.stored_languages())) AS serving
        WHERE EXISTS (SELECT FROM compdb_internal.translations AS own WHERE (own.entry_id, own.language) = (wanted, serving))
        LIMIT 1);
BEGIN
    RETURN QUERY
    SELECT * FROM compdb.translations AS own
    WHERE own.entry_id = wanted AND (translations_of.language IS NULL OR own.language = tag)
    ORDER BY own.language, own.sense, own.usage <> 'preferred', own.usage, own.translation;
END $$;

COMMENT ON FUNCTION compdb.translations_of(text, text) IS
    'The rows of translations for the closest entry to any spelling of a term: filesystems finds file system, but it does not find IT. Preferred ones come first, and forbidden ones are included. A language and its only region stand for each other; a null language gives all.';
