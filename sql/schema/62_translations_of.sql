-- From any spelling of a term to its translations.

-- The tag that may stand for another, as in compdb.text.languages.tags.serving_languages: a language and
-- its only region in the dictionary stand for each other, if they share their script.
CREATE OR REPLACE FUNCTION compdb_internal.fallback_language(wanted text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    bare text := split_part(wanted, '-', 1);
    regional text := nullif(wanted, bare);
BEGIN
    IF regional IS NULL THEN
        SELECT min(language) INTO regional FROM compdb_internal.translations
        WHERE starts_with(language, bare || '-') HAVING min(language) = max(language);
    END IF;
    IF regional COLLATE "C" !~ '^[a-z]+-[A-Z0-9]{2,3}$' OR regional = ANY ({{other_scripts}}::text[]) THEN
        RETURN NULL;
    END IF;
    RETURN CASE wanted WHEN bare THEN regional ELSE bare END;
END $$;

CREATE OR REPLACE FUNCTION compdb.translations_of(term text, language text DEFAULT NULL)
RETURNS SETOF compdb.translations LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 2
SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    wanted bigint := (compdb_internal.entry_typed(term, compdb_internal.lemmas_of(term))).id;
    tag text := compdb_internal.language_tag(translations_of.language);
    kin text[] := ARRAY(
        SELECT own.language FROM compdb_internal.translations AS own
        WHERE own.entry_id = wanted AND split_part(own.language, '-', 1) = split_part(tag, '-', 1));
BEGIN
    IF kin <> '{}' AND tag <> ALL (kin) THEN
        tag := compdb_internal.fallback_language(tag);
    END IF;
    RETURN QUERY
    SELECT * FROM compdb.translations AS own
    WHERE own.entry_id = wanted AND (translations_of.language IS NULL OR own.language = tag)
    ORDER BY own.language, own.sense, own.usage <> 'preferred', own.usage, own.translation;
END $$;

COMMENT ON FUNCTION compdb.translations_of(text, text) IS
    'The rows of translations for the closest entry to any spelling of a term: filesystems finds file system, but it does not find IT. Preferred ones come first, and forbidden ones are included. A language and its only region stand for each other; a null language gives all.';
