-- The one engine that changes an entry for a person, and the functions that SQL clients call.
-- They write only the dictionary's tables, so they never wait for an ingest or rescore.

-- An entry's state after a JSON array of intents, such as {"kind": "decide", "status": "accepted"}.
-- compdb.dictionary.intents describes them.
CREATE OR REPLACE FUNCTION compdb_internal.edited(state jsonb, intents jsonb, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    intent jsonb;
    item jsonb;
    old_status text;
BEGIN
    who := compdb_internal.person(who);
    FOR intent IN SELECT jsonb_array_elements(intents) LOOP
        old_status := state ->> 'status';
        CASE intent ->> 'kind'
        WHEN 'decide' THEN state := compdb_internal.decided(state, intent ->> 'status', who);
        WHEN 'clear' THEN state := compdb_internal.undecided(state, who);
        WHEN 'undo' THEN state := compdb_internal.undone(state, who);
        WHEN 'split' THEN state := state || jsonb_build_object('stands_alone', intent -> 'alone');
        WHEN 'note' THEN state := compdb_internal.noted(state, intent ->> 'text', who);
        WHEN 'respell' THEN
            state := compdb_internal.respelled(state, compdb_internal.tidy(intent ->> 'term'), intent ->> 'lemmas', who);
        WHEN 'field' THEN state := compdb_internal.with_field(state, (intent ->> 'sense')::integer,
            coalesce(regexp_match(intent ->> 'name', '^(fields)\.(.*)'), ARRAY[intent ->> 'name']), intent -> 'value', who);
        WHEN 'translate' THEN state := compdb_internal.translated(
            state, (intent ->> 'sense')::integer, intent ->> 'language', intent ->> 'text', intent ->> 'usage', who);
        WHEN 'delete sense' THEN
            FOR item IN SELECT jsonb_path_query(state, '$.translations[*] ? (@.sense == $sense)', intent) LOOP
                state := compdb_internal.translated(state, (item -> 'sense')::integer, item ->> 'language', item ->> 'translation', NULL, who);
            END LOOP;
            state := state || jsonb_build_object(
                'senses', nullif(jsonb_path_query_array(state, '$.senses[*] ? (@.sense != $sense)', intent), '[]'));
        END CASE;
        IF intent ->> 'kind' IN ('decide', 'translate') THEN
            state := compdb_internal.settled(state, compdb_internal.language_tag(intent ->> 'language'), compdb_internal.tidy(intent ->> 'text'), who);
        END IF;
        IF intent ->> 'reason' IS NOT NULL OR old_status = 'rejected' AND state ->> 'status' <> old_status THEN
            state := compdb_internal.with_reason(state, intent ->> 'reason', who);
        END IF;
        state := jsonb_strip_nulls(state);
    END LOOP;
    RETURN compdb_internal.marked_as_command(state, who);
END $$;

-- The same for many, each a pair of a state and its intents. Python checks the results for conflicts
-- before it saves them. This writes nothing, but an editor's login may call only such functions.
CREATE OR REPLACE FUNCTION compdb_internal.edited_states(pairs jsonb, who text) RETURNS jsonb
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT coalesce(jsonb_agg(compdb_internal.edited(pair -> 0, pair -> 1, who) ORDER BY place), '[]')
    FROM jsonb_array_elements(pairs) WITH ORDINALITY AS given (pair, place)
$$;

-- Apply the same intents to each of some locked entries, and store the result.
CREATE OR REPLACE FUNCTION compdb_internal.apply_intents(ids bigint[], intents jsonb, kind text, who text)
RETURNS void LANGUAGE sql AS $$
    SELECT compdb_internal.write_entries(
        ARRAY(SELECT compdb_internal.edited(state, intents, who) FROM compdb_internal.states_in_order(ids) AS state), kind, who, NULL)
$$;

CREATE OR REPLACE FUNCTION compdb_internal.kind_of(verdict text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN CASE verdict WHEN 'accepted' THEN 'accept' WHEN 'rejected' THEN 'reject' WHEN 'deferred' THEN 'defer' ELSE 'undo' END;

CREATE OR REPLACE FUNCTION compdb_internal.dictionary_rows(ids bigint[]) RETURNS SETOF compdb.dictionary
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT entry.*
    FROM (SELECT id, min(place) AS place FROM unnest(ids) WITH ORDINALITY AS named (id, place) GROUP BY id) AS named,
        LATERAL (SELECT * FROM compdb.dictionary WHERE id = named.id LIMIT 1) AS entry
    ORDER BY place;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.decide(
    terms text[], verdict text, who text, remark text, known_lemmas text[]
) RETURNS SETOF compdb.dictionary LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(terms, known_lemmas, verdict, false, who);
BEGIN
    PERFORM compdb_internal.apply_intents(ids, jsonb_build_array(
        jsonb_build_object('kind', 'decide', 'status', verdict), jsonb_build_object('kind', 'note', 'text', remark)
    ), compdb_internal.kind_of(verdict), who);
    RETURN QUERY SELECT * FROM compdb_internal.dictionary_rows(ids);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.undo(terms text[], who text, known_lemmas text[])
RETURNS SETOF compdb.dictionary LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(terms, known_lemmas, NULL, false, who);
    named compdb.dictionary[] := ARRAY(SELECT entry FROM compdb_internal.dictionary_rows(ids) AS entry);
    entry compdb.dictionary;
BEGIN
    who := compdb_internal.person(who);
    SELECT * INTO entry FROM unnest(named) WHERE status = 'undecided';
    IF FOUND THEN
        RAISE no_data_found USING MESSAGE = format('There is no decision on %L to take back. Type it as the dictionary has it%s.',
            entry.term, (
                SELECT ': ' || string_agg(quote_literal(other.term), ', ' ORDER BY other.term)
                FROM compdb_internal.entries AS own JOIN compdb_internal.entries AS other USING (variant_key)
                WHERE own.id = entry.id AND other.status <> 'undecided'
            ));
    END IF;
    PERFORM compdb_internal.apply_intents(ids, '[{"kind": "undo"}]', 'undo', who);
    FOREACH entry IN ARRAY named LOOP
        RETURN QUERY SELECT * FROM compdb_internal.dictionary_rows(ARRAY[entry.id]);
        IF NOT FOUND THEN  -- the entry became blank, and was deleted
            SELECT 'undecided', NULL, who, clock_timestamp() INTO entry.status, entry.source, entry.decided_by, entry.decided_at;
            RETURN NEXT entry;
        END IF;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.split(terms text[], who text, known_lemmas text[])
RETURNS SETOF compdb.dictionary LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(terms, known_lemmas, NULL, true, who);
BEGIN
    PERFORM compdb_internal.apply_intents(ids, '[{"kind": "split", "alone": true}]', 'split', who);
    RETURN QUERY SELECT * FROM compdb_internal.dictionary_rows(ids);
END $$;

CREATE OR REPLACE FUNCTION compdb.accept(term text, decided_by text DEFAULT NULL, note text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.decide(ARRAY[term], 'accepted', decided_by, note, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.reject(term text, decided_by text DEFAULT NULL, note text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.decide(ARRAY[term], 'rejected', decided_by, note, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.decide(terms text[], status text, decided_by text DEFAULT NULL, note text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.decide(terms, status, decided_by, note, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.undo(term text, decided_by text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.undo(ARRAY[term], decided_by, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.split(term text, decided_by text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.split(ARRAY[term], decided_by, NULL) $$;

COMMENT ON FUNCTION compdb.accept(text, text, text) IS
    'Accepts a term, and with it those of its variants that have no entry of their own. For editors.';

COMMENT ON FUNCTION compdb.reject(text, text, text) IS
    'Rejects a term, and with it those of its variants that have no entry of their own. For editors.';

COMMENT ON FUNCTION compdb.decide(text[], text, text, text) IS
    'Marks many terms accepted, rejected or deferred at once. For editors.';

COMMENT ON FUNCTION compdb.undo(text, text) IS
    'Takes the last decision on a term back. The one before it returns, be it a person''s or a source''s. Where several people made the same decision, one of theirs goes: your own, if you are among them. For editors.';

COMMENT ON FUNCTION compdb.split(text, text) IS
    'Takes a spelling out of its group of variants, to be counted and decided on its own. For editors.';

CREATE OR REPLACE FUNCTION compdb_internal.set_translation(
    typed text, code text, target text, use text, who text, known_lemmas text, number integer
) RETURNS SETOF compdb.translations LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(ARRAY[typed], ARRAY[known_lemmas], NULL, false, who);
    intents jsonb := jsonb_build_array(
        jsonb_build_object('kind', 'translate', 'sense', number, 'language', code, 'text', target, 'usage', use));
BEGIN
    IF use IS NOT NULL AND compdb_internal.is_blank((SELECT compdb_internal.entry_states(ids))) THEN
        intents := '{"kind": "decide", "status": "accepted"}' || intents;
    END IF;
    PERFORM compdb_internal.apply_intents(ids, intents, 'translate', who);
    RETURN QUERY SELECT * FROM compdb.translations WHERE entry_id = ids[1] AND language = compdb_internal.language_tag(code);
END $$;

-- Give each entry a preferred translation, unless it has one by now, or this one was forbidden or
-- deleted. An entry comes once. Gives the ids of those that got theirs.
CREATE OR REPLACE FUNCTION compdb_internal.fill_translations(ids bigint[], code text, targets text[], who text, origin text)
RETURNS bigint[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    states jsonb[] := ARRAY(
        SELECT jsonb_strip_nulls(compdb_internal.translated(state, NULL, code, target, 'preferred', compdb_internal.person(who), origin))
        FROM compdb_internal.lock_entries(ids) AS state
        JOIN unnest(ids, targets) AS given (id, target) ON id = (state -> 'id')::bigint
        WHERE NOT EXISTS (
            SELECT FROM jsonb_populate_recordset(NULL::compdb_internal.translations, state -> 'translations')
            WHERE language = compdb_internal.language_tag(code) AND (usage = 'preferred'
                OR usage = 'forbidden' AND compdb_internal.fold(translation) = compdb_internal.fold(compdb_internal.tidy(target)))
        ) AND NOT state @> jsonb_build_object('deletions', jsonb_build_array(jsonb_build_object(
            'language', compdb_internal.language_tag(code), 'translation', compdb_internal.tidy(target))))
    );
BEGIN
    PERFORM compdb_internal.write_entries(states, 'translate', who, NULL);
    RETURN ARRAY(SELECT (state -> 'id')::bigint FROM unnest(states) AS state);
END $$;

CREATE OR REPLACE FUNCTION compdb.set_translation(
    term text, language text, translation text, usage text DEFAULT 'preferred', decided_by text DEFAULT NULL
) RETURNS SETOF compdb.translations LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.set_translation(term, language, translation, usage, decided_by, NULL, NULL) $$;

COMMENT ON FUNCTION compdb.set_translation(text, text, text, text, text) IS
    'Adds a translation or changes its usage; a null usage deletes it, and no import brings it back unasked. A new preferred one makes the old one admitted, or replaces it if it only corrects a typo. A term with no entry is accepted. A new translation goes to the first sense, or to all if it is forbidden; edit_entry reaches the others. For editors.';
