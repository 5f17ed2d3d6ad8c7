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

-- An entry's next state, with one field of a sense set; an empty or false value deletes it.
-- `path` is the field's name, after 'fields' if it has no column of its own.
CREATE OR REPLACE FUNCTION compdb_internal.with_field(state jsonb, number integer, path text[], value jsonb, who text)
RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    which jsonb := jsonb_build_object('sense', number);
    sense jsonb := coalesce(jsonb_path_query_first(state, '$.senses[*] ? (@.sense == $sense)', which), which);
    senses jsonb := jsonb_path_query_array(state, '$.senses[*] ? (@.sense != $sense)', which);
BEGIN
    value := CASE WHEN value NOT IN ('null', 'false', '""') THEN value END;
    IF sense #> path IS NOT DISTINCT FROM value THEN
        RETURN state;
    END IF;
    sense := jsonb_set('{"fields": {}}' || sense, path, coalesce(value, 'null')) #- ARRAY['field_sources', array_to_string(path, '.')];
    sense := (SELECT jsonb_object_agg(name, item) FROM jsonb_each(jsonb_strip_nulls(sense)) AS own (name, item) WHERE item <> '{}');
    IF sense - 'edited_by' <> which THEN
        senses := senses || (sense || jsonb_build_object('edited_by', who));
    END IF;
    RETURN state || jsonb_build_object('senses', nullif(senses, '[]'));
END $$;

-- An entry's next state, with one sense changed from `old` to `new`, both as `whole_entry` gives them.
CREATE OR REPLACE FUNCTION compdb_internal.with_sense(state jsonb, number integer, old jsonb, new jsonb, who text)
RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    name text;
    item jsonb;
    usage text;
BEGIN
    PERFORM compdb_internal.check_object(new, 'a sense', '{
        "sense": "number", "concept": "string", "part_of_speech": "string", "domain": "string",
        "definition": "string", "do_not_translate": "boolean", "acronym": "string", "long_form": "string",
        "note": "string", "external_id": "string", "fields": "object", "translations": "array"}');
    FOR name, item IN SELECT * FROM jsonb_each(new - '{sense, fields, translations}'::text[]) LOOP
        state := compdb_internal.with_field(state, number, ARRAY[name], item, who);
    END LOOP;
    FOR name IN SELECT jsonb_object_keys(coalesce(old -> 'fields', '{}') || coalesce(nullif(new -> 'fields', 'null'), '{}'))
                WHERE new ? 'fields' LOOP
        state := compdb_internal.with_field(state, number, ARRAY['fields', name], to_jsonb(new -> 'fields' ->> name), who);
    END LOOP;
    FOR item IN SELECT jsonb_array_elements(nullif(new -> 'translations', 'null')) LOOP
        PERFORM compdb_internal.check_object(
            item, 'a translation', '{"language": "string", "translation": "string", "usage": "string"}');
    END LOOP;
    -- Deletions first, and the preferred last. What is unchanged stays its source's.
    FOR item, usage IN
        SELECT coalesce(wanted, stored), CASE WHEN wanted IS NOT NULL THEN wanted ->> 'usage' END
        FROM jsonb_array_elements(old -> 'translations') AS stored
        FULL JOIN (
            SELECT '{"usage": "preferred"}' || jsonb_strip_nulls(given), place
            FROM jsonb_array_elements(nullif(new -> 'translations', 'null')) WITH ORDINALITY AS listed (given, place)
        ) AS listed (wanted, place) ON wanted = stored
        WHERE new ? 'translations' AND (wanted IS NULL OR stored IS NULL)
        ORDER BY wanted ->> 'usage' = 'preferred' NULLS FIRST, place DESC
    LOOP
        state := compdb_internal.translated(state, number, item ->> 'language', item ->> 'translation', usage, who);
    END LOOP;
    RETURN state;
END $$;

-- No source holds the new spelling, so the entry becomes the person's, lest a sync withdraw it.
CREATE OR REPLACE FUNCTION compdb_internal.respelled(state jsonb, typed text, known_lemmas text, who text)
RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM compdb_internal.entries WHERE term = typed) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L has an entry of its own. Edit that one, or undo it first.', typed);
    ELSIF state ->> 'status' <> 'undecided' THEN
        state := compdb_internal.decided(state, state ->> 'status', who);
    END IF;
    RETURN state - '{source, note_source, claims}'::text[] || jsonb_build_object(
        'term', typed, 'lemmas', compdb_internal.checked_lemmas(typed, known_lemmas), 'provisional', known_lemmas IS NULL,
        'title_cased', false,
        'senses', (SELECT jsonb_agg(item - 'field_sources') FROM jsonb_array_elements(state -> 'senses') AS item),
        'translations', (SELECT jsonb_agg(item - '{source, other_sources}'::text[]) FROM jsonb_array_elements(state -> 'translations') AS item));
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.edit_entry(
    typed text, wanted jsonb, who text, seen jsonb, known_lemmas text, new_lemmas text
) RETURNS jsonb LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(ARRAY[typed], ARRAY[known_lemmas], wanted ->> 'status', false, who);
    state jsonb := compdb_internal.entry_states(ids);
    current jsonb := compdb_internal.whole_entry(ids[1]);
    keys jsonb := '{"id": "number", "term": "string", "status": "string", "source": "string", "decided_by": "string",
        "note": "string", "noted_by": "string", "stands_alone": "boolean", "senses": "array"}';
    changed text;
    sense record;
    kind text := 'edit';
BEGIN
    who := compdb_internal.person(who);
    PERFORM compdb_internal.check_object(wanted, 'an entry', keys), compdb_internal.check_object(coalesce(seen, '{}'), 'an entry', keys);
    SELECT string_agg(key, ', ' ORDER BY key) INTO changed FROM jsonb_each(seen) WHERE value <> current -> key;
    IF changed IS NOT NULL OR seen = '{}' AND NOT compdb_internal.is_blank(state) THEN
        RAISE SQLSTATE 'CD409' USING MESSAGE = format(
            'Someone changed %L meanwhile%s. Look at it again.', current ->> 'term', ' (' || changed || ')');
    END IF;

    IF compdb_internal.tidy(wanted ->> 'term') <> state ->> 'term' THEN
        state := compdb_internal.respelled(state, compdb_internal.tidy(wanted ->> 'term'), new_lemmas, who);
    END IF;
    IF wanted ->> 'status' <> state ->> 'status' THEN
        kind := compdb_internal.kind_of(wanted ->> 'status');
        state := CASE wanted ->> 'status' WHEN 'undecided' THEN compdb_internal.undecided(state, who)
            ELSE compdb_internal.decided(state, wanted ->> 'status', who) END;
    END IF;
    IF wanted ? 'note' THEN
        state := compdb_internal.noted(state, coalesce(wanted ->> 'note', ''), who);
    END IF;
    state := state || jsonb_strip_nulls(jsonb_build_object('stands_alone', wanted -> 'stands_alone'));
    -- A sense without a number has that of its place in the list. One that is not listed is emptied.
    FOR sense IN
        SELECT number, old, coalesce(new, (SELECT jsonb_object_agg(key, NULL::text) FROM jsonb_object_keys(old) AS key)) AS new,
            count(*) OVER (PARTITION BY number) AS times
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
        state := compdb_internal.with_sense(state, compdb_internal.checked_sense(sense.number), sense.old, sense.new, who);
    END LOOP;
    PERFORM compdb_internal.write_entries(ARRAY[state], kind, who, NULL);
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
