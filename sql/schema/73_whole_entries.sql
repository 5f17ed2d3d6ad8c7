-- An entry read and edited whole, as one JSON object.

CREATE OR REPLACE FUNCTION compdb_internal.whole_entry(wanted bigint) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'id', id, 'term', term, 'status', status, 'source', source, 'decided_by', decided_by, 'note', note,
        'noted_by', noted_by, 'stands_alone', stands_alone,
        'senses', (
            SELECT jsonb_agg(to_jsonb(own) - '{entry_id, term}'::text[] || jsonb_build_object('translations', ARRAY(
                SELECT jsonb_build_object('language', language, 'translation', translation, 'usage', usage)
                FROM compdb_internal.translations WHERE (entry_id, sense) = (wanted, own.sense)
                ORDER BY language COLLATE "C", usage <> 'preferred', usage, translation COLLATE "C"
            )) ORDER BY sense)
            FROM compdb.senses AS own WHERE entry_id = wanted
        )
    )
    FROM compdb_internal.entries WHERE id = wanted
$$;

CREATE OR REPLACE FUNCTION compdb_internal.entry_named(typed text, known_lemmas text) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT compdb_internal.whole_entry((compdb_internal.entries_named(
        ARRAY[compdb_internal.tidy(typed)], ARRAY[coalesce(known_lemmas, compdb_internal.lemmas_of(typed))], NULL, false))[1])
$$;

-- A misspelt key or a value of the wrong type must not be dropped in silence.
CREATE OR REPLACE FUNCTION compdb_internal.check_object(given jsonb, what text, types jsonb) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    name text;
    value jsonb;
BEGIN
    IF jsonb_typeof(given) IS DISTINCT FROM 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('Give %s as a JSON object.', what);
    END IF;
    FOR name, value IN SELECT * FROM jsonb_each(given) LOOP
        IF NOT types ? name THEN
            RAISE invalid_parameter_value USING MESSAGE = format('There is no %L in %s. Choose from: %s.', name, what,
                (SELECT string_agg(key, ', ' ORDER BY key) FROM jsonb_object_keys(types) AS key));
        ELSIF jsonb_typeof(value) NOT IN ('null', types ->> name) THEN
            RAISE invalid_parameter_value USING MESSAGE = format('In %s, give %L as a JSON %s.', what, name, types ->> name);
        END IF;
    END LOOP;
END $$;

-- The intents that change a sense from `old` to `new`, both as `whole_entry` gives them.
CREATE OR REPLACE FUNCTION compdb_internal.sense_intents(number integer, old jsonb, new jsonb)
RETURNS SETOF jsonb LANGUAGE plpgsql AS $$
BEGIN
    PERFORM compdb_internal.check_object(new, 'a sense', '{
        "sense": "number", "concept": "string", "part_of_speech": "string", "domain": "string",
        "definition": "string", "do_not_translate": "boolean", "acronym": "string", "long_form": "string",
        "note": "string", "external_id": "string", "synonym_usage": "string", "fields": "object", "translations": "array"}');
    PERFORM compdb_internal.check_object(item, 'a translation', '{"language": "string", "translation": "string", "usage": "string"}')
    FROM jsonb_array_elements(nullif(new -> 'translations', 'null')) AS item;
    RETURN QUERY
    SELECT jsonb_build_object('kind', 'field', 'sense', number, 'name', name, 'value', value) FROM (
        SELECT * FROM jsonb_each(new - '{sense, fields, translations}'::text[])
        UNION ALL
        SELECT 'fields.' || name, to_jsonb(new -> 'fields' ->> name)
        FROM jsonb_object_keys(coalesce(old -> 'fields', '{}') || coalesce(nullif(new -> 'fields', 'null'), '{}')) AS name
        WHERE new ? 'fields'
    ) AS field (name, value);
    -- Deletions come first, and the preferred translation last. Unchanged ones keep their source.
    RETURN QUERY
    SELECT jsonb_build_object('kind', 'translate', 'sense', number, 'language', coalesce(wanted, stored) -> 'language',
        'text', coalesce(wanted, stored) -> 'translation', 'usage', wanted -> 'usage')
    FROM jsonb_array_elements(old -> 'translations') AS stored
    FULL JOIN (
        SELECT '{"usage": "preferred"}' || jsonb_strip_nulls(given), place
        FROM jsonb_array_elements(nullif(new -> 'translations', 'null')) WITH ORDINALITY AS listed (given, place)
    ) AS listed (wanted, place) ON wanted = stored
    WHERE new ? 'translations' AND (wanted IS NULL OR stored IS NULL)
    ORDER BY wanted ->> 'usage' = 'preferred' NULLS FIRST, place DESC;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.edit_entry(
    typed text, wanted jsonb, who text, seen jsonb, known_lemmas text, new_lemmas text
) RETURNS jsonb LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    -- Declaring a command must not take the entry of its noun.
    is_command boolean := typed COLLATE "C" ~ {{opens_with_capital}}
        AND wanted @? '$.senses[*].part_of_speech ? (@ like_regex "^command$" flag "i")'
        AND (compdb_internal.entry_named(typed, known_lemmas) ->> 'term') COLLATE "C" !~ {{opens_with_capital}};
    ids bigint[] := compdb_internal.open_entries(ARRAY[typed], ARRAY[known_lemmas], wanted ->> 'status', is_command IS TRUE, who);
    state jsonb := compdb_internal.entry_states(ids);
    current jsonb := compdb_internal.whole_entry(ids[1]);
    keys jsonb := '{"id": "number", "term": "string", "status": "string", "source": "string", "decided_by": "string",
        "note": "string", "noted_by": "string", "stands_alone": "boolean", "senses": "array"}';
    changed text;
    sense record;
    is_decided boolean := wanted ->> 'status' <> state ->> 'status';
    intents jsonb;
BEGIN
    PERFORM compdb_internal.check_object(wanted, 'an entry', keys), compdb_internal.check_object(coalesce(seen, '{}'), 'an entry', keys);
    SELECT string_agg(key, ', ' ORDER BY key) INTO changed FROM jsonb_each(seen) WHERE value <> current -> key;
    IF changed IS NOT NULL OR seen = '{}' AND NOT compdb_internal.is_blank(state) THEN
        RAISE SQLSTATE 'CD409' USING MESSAGE = format(
            'Someone changed %L meanwhile%s. Look at it again.', current ->> 'term', ' (' || changed || ')');
    END IF;

    SELECT coalesce(jsonb_agg(intent) FILTER (WHERE is_wanted), '[]') INTO intents FROM (VALUES
        (wanted ->> 'term' IS NOT NULL, jsonb_build_object('kind', 'respell', 'term', wanted -> 'term', 'lemmas', new_lemmas)),
        (wanted ? 'note', jsonb_build_object('kind', 'note', 'text', coalesce(wanted ->> 'note', ''))),
        (is_decided, jsonb_build_object(
            'kind', CASE wanted ->> 'status' WHEN 'undecided' THEN 'clear' ELSE 'decide' END, 'status', wanted -> 'status')),
        (wanted ->> 'stands_alone' IS NOT NULL, jsonb_build_object('kind', 'split', 'alone', wanted -> 'stands_alone'))
    ) AS possible (is_wanted, intent);
    -- A sense without a number has that of its place in the list. One that is not listed is deleted.
    FOR sense IN
        SELECT number, old, new, count(*) OVER (PARTITION BY number) AS times
        FROM (SELECT (old -> 'sense')::integer, old FROM jsonb_array_elements(current -> 'senses') AS old) AS stored (number, old)
        FULL JOIN (
            SELECT CASE jsonb_typeof(new -> 'sense') WHEN 'number' THEN (new -> 'sense')::integer ELSE place::integer END, new
            FROM jsonb_array_elements(nullif(wanted -> 'senses', 'null')) WITH ORDINALITY AS listed (new, place)
        ) AS given (number, new) USING (number)
        WHERE wanted ->> 'senses' IS NOT NULL
    LOOP
        IF sense.times > 1 THEN
            RAISE invalid_parameter_value USING MESSAGE = format('Two senses have the number %s. Give each its own.', sense.number);
        END IF;
        intents := intents || CASE WHEN sense.new IS NULL THEN jsonb_build_object('kind', 'delete sense', 'sense', sense.number)
            ELSE to_jsonb(ARRAY(SELECT compdb_internal.sense_intents(compdb_internal.checked_sense(sense.number), sense.old, sense.new))) END;
    END LOOP;
    PERFORM compdb_internal.apply_intents(
        ids, intents, CASE WHEN is_decided THEN compdb_internal.kind_of(wanted ->> 'status') ELSE 'edit' END, who);
    RETURN compdb_internal.whole_entry(ids[1]);
END $$;

CREATE OR REPLACE FUNCTION compdb.entry(term text) RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT compdb_internal.entry_named(term, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.edit_entry(term text, changes jsonb, decided_by text DEFAULT NULL, seen jsonb DEFAULT NULL)
RETURNS jsonb LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT compdb_internal.edit_entry(term, changes, decided_by, seen, NULL, NULL) $$;

COMMENT ON FUNCTION compdb.entry(text) IS
    'The entry with this spelling as one JSON object, with its senses and their translations; null if there is none.';

COMMENT ON FUNCTION compdb.edit_entry(text, jsonb, text, jsonb) IS
    'Changes or adds an entry, and gives it as entry does. changes has the same shape: a key that is left out stays, and a list replaces the stored one. With seen, it fails with SQLSTATE CD409 unless those keys are still so; {} stands for no entry. For editors.';
