-- A person's translations.

-- Whether a text looks like another with its typo put right: other capitals, one letter more, less
-- or different, or two swapped. compdb.dictionary.spelling has its twin.
CREATE OR REPLACE FUNCTION compdb_internal.corrects(new text, old text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    new := compdb_internal.fold(new);
    old := compdb_internal.fold(old);
    IF new = old OR least(length(new), length(old)) < 4 THEN
        RETURN new = old;
    END IF;
    WHILE left(new, 1) = left(old, 1) LOOP
        new := substr(new, 2);
        old := substr(old, 2);
    END LOOP;
    WHILE right(new, 1) = right(old, 1) LOOP
        new := left(new, -1);
        old := left(old, -1);
    END LOOP;
    RETURN new || old !~ '[0-9]' AND (greatest(length(new), length(old)) = 1 OR length(new) = 2 AND new = reverse(old));
END $$;

-- An entry's next state. A null `use` deletes the translation. A null `number` means the senses
-- that have the translation, else the first; what is forbidden is so for all.
CREATE OR REPLACE FUNCTION compdb_internal.translated(
    state jsonb, number integer, code text, target text, use text, who text
) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    stored compdb_internal.translations[] := ARRAY(
        SELECT own FROM jsonb_populate_recordset(NULL::compdb_internal.translations, nullif(state -> 'translations', 'null')) AS own);
    senses integer[];
BEGIN
    target := compdb_internal.tidy(target);
    IF coalesce(btrim(code), '') COLLATE "C" !~ '^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L is no language code. Write it like de or pt-BR.', code);
    ELSIF coalesce(length(target), 0) NOT BETWEEN 1 AND {{longest_term}} THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'A translation has 1 to %s characters. To delete one, give it with a null usage.', {{longest_term}});
    ELSIF use NOT IN ('preferred', 'admitted', 'forbidden') THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'Unknown usage %L. Choose from: preferred, admitted, forbidden.', use);
    END IF;
    code := compdb_internal.language_tag(code);
    senses := coalesce(
        CASE WHEN number IS NOT NULL THEN ARRAY[compdb_internal.checked_sense(number)] END,
        (SELECT array_agg(sense) FROM unnest(stored) WHERE (language, translation) = (code, target)),
        (SELECT array_agg(DISTINCT value::integer) FROM jsonb_path_query(state, '$.*[*].sense') AS value WHERE use = 'forbidden'),
        ARRAY[coalesce((SELECT min(value::integer) FROM jsonb_path_query(state, '$.*[*].sense') AS value), 1)]
    );
    -- A deletion is remembered until someone adds the translation again. Lifting a ban is none.
    IF use IS NOT NULL OR EXISTS (
        SELECT FROM unnest(stored) WHERE sense = ANY (senses) AND (language, translation) = (code, target) AND usage <> 'forbidden'
    ) THEN
        state := state || jsonb_build_object('deletions', (
            SELECT jsonb_agg(item) FROM (
                SELECT item FROM jsonb_array_elements(nullif(state -> 'deletions', 'null')) AS item
                WHERE (item ->> 'language', item ->> 'translation') <> (code, target)
                UNION ALL
                SELECT jsonb_build_object('language', code, 'translation', target, 'deleted_by', who) WHERE use IS NULL
            ) AS items
        ));
    END IF;
    RETURN state || jsonb_build_object('translations', (
        SELECT jsonb_agg(item) FROM (
            SELECT to_jsonb(own) - 'entry_id' || CASE WHEN is_replaced
                THEN jsonb_build_object('usage', 'admitted', 'source', NULL, 'other_sources', NULL, 'decided_by', who)
                ELSE '{}' END
            FROM unnest(stored) AS own,
                LATERAL (SELECT sense = ANY (senses) AND language = code) AS near (is_near),
                LATERAL (SELECT is_near AND usage = 'preferred' AND use IS NOT DISTINCT FROM usage AND translation <> target) AS rival (is_replaced)
            WHERE CASE WHEN is_replaced THEN NOT compdb_internal.corrects(target, translation)
                       WHEN is_near AND translation = target THEN usage IS NOT DISTINCT FROM use AND source IS NULL
                       ELSE true END
            UNION ALL
            SELECT jsonb_build_object('sense', own, 'language', code, 'translation', target, 'usage', use, 'decided_by', who)
            FROM unnest(senses) AS own
            WHERE use IS NOT NULL AND NOT EXISTS (
                SELECT FROM unnest(stored) WHERE (sense, language, translation, usage) = (own, code, target, use) AND source IS NULL)
        ) AS items (item)
    ));
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.checked_sense(number integer) RETURNS integer
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF coalesce(number, 0) < 1 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'Senses are numbered from 1.';
    END IF;
    RETURN number;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.set_translation(
    typed text, code text, target text, use text, who text, known_lemmas text, number integer
) RETURNS SETOF compdb.translations LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids bigint[] := compdb_internal.open_entries(ARRAY[typed], ARRAY[known_lemmas], NULL, false, who);
    state jsonb := compdb_internal.entry_states(ids);
BEGIN
    who := compdb_internal.person(who);
    IF use IS NOT NULL AND compdb_internal.is_blank(state) THEN
        state := compdb_internal.decided(state, 'accepted', who);
    END IF;
    PERFORM compdb_internal.write_entries(
        ARRAY[compdb_internal.translated(state, number, code, target, use, who)], 'translate', who, NULL);
    RETURN QUERY SELECT * FROM compdb.translations WHERE entry_id = ids[1] AND language = compdb_internal.language_tag(code);
END $$;

-- Give each entry a preferred translation, unless it has one by now, or this one was forbidden or
-- deleted. An entry comes once. Gives the ids of those that got theirs.
CREATE OR REPLACE FUNCTION compdb_internal.fill_translations(ids bigint[], code text, targets text[], who text)
RETURNS bigint[] LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    states jsonb[] := ARRAY(
        SELECT compdb_internal.translated(state, NULL, code, target, 'preferred', compdb_internal.person(who))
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
