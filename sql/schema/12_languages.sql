-- Language tags, from the CLDR tables of compdb.text.languages.tags. That module explains the
-- functions of the same names, and a test holds the two equal.

-- pt_br and PT-BR are pt-BR.
CREATE OR REPLACE FUNCTION compdb_internal.language_tag(code text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT string_agg(CASE
        WHEN place > 1 AND length(part) = 2 THEN upper(part)
        WHEN place > 1 AND length(part) = 4 THEN initcap(part)
        ELSE lower(part)
    END, '-' ORDER BY place)
    FROM regexp_split_to_table(btrim(code) COLLATE "C", '[-_]') WITH ORDINALITY AS parts (part, place);
END;

CREATE OR REPLACE FUNCTION compdb_internal.likely_subtags(name text) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN {{likely_subtags}}::jsonb ->> name;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.tag_parts(
    tag text, OUT language text, OUT script text, OUT region text, OUT home text
) LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    parts text[] := string_to_array(tag, '-');
    implied text;
BEGIN
    parts := string_to_array(coalesce({{language_aliases}}::jsonb ->> parts[1], parts[1]), '_') || parts[2:];
    language := parts[1];
    implied := coalesce(
        compdb_internal.likely_subtags(array_to_string(parts[:2], '_')), compdb_internal.likely_subtags(language), '');
    script := split_part(implied, '_', 2);
    home := split_part(implied, '_', 3);
    IF parts[2] COLLATE "C" ~ '^[A-Za-z]{4}$' THEN
        script := parts[2];
        parts := parts[2:];
    END IF;
    region := array_to_string(parts[2:], '-');
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.base_language(tag text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (compdb_internal.tag_parts(tag)).language;

CREATE OR REPLACE FUNCTION compdb_internal.serving_languages(wanted text, stored text[]) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN ARRAY(WITH kin AS (
        SELECT tag, each.region, own.region AS own_region, own.home, wanted LIKE '%-' || own.script AS names_script
        FROM compdb_internal.tag_parts(wanted) AS own, unnest(stored) AS tag, compdb_internal.tag_parts(tag) AS each
        WHERE (each.language, each.script) = (own.language, own.script)
    )
        SELECT tag FROM kin
        WHERE region IN (own_region, '') OR own_region = '' AND (
            names_script AND region = home OR (SELECT count(DISTINCT nullif(region, '')) FROM kin) = 1)
        ORDER BY tag <> wanted, region <> own_region, tag COLLATE "C");
END $$;

-- Whether what is forbidden under one tag concerns the other: always, but between two regions or scripts.
CREATE OR REPLACE FUNCTION compdb_internal.tags_overlap(one text, other text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN one = other OR compdb_internal.serving_languages(one, ARRAY[other]) <> '{}';

CREATE OR REPLACE FUNCTION compdb_internal.is_abroad(tag text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (compdb_internal.tag_parts(tag)).region NOT IN ('', (compdb_internal.tag_parts(tag)).home);
