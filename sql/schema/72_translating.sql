-- Translations, fields and spellings. The main functions take an entry's state, and give the next one.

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

-- A null `use` deletes the translation. A null `number` means the senses that have the translation;
-- for a new one the first sense, or all senses if it is forbidden. `origin` is for an adopted one.
CREATE OR REPLACE FUNCTION compdb_internal.translated(
    state jsonb, number integer, code text, target text, use text, who text, origin text DEFAULT NULL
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
    IF use IS NOT NULL AND compdb_internal.base_language(code) = (SELECT language FROM compdb_internal.corpus) THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            '%s is the corpus''s own language. Name that of the translation.', code);
    END IF;
    senses := coalesce(
        CASE WHEN number IS NOT NULL THEN ARRAY[compdb_internal.checked_sense(number)] END,
        (SELECT array_agg(sense) FROM unnest(stored) WHERE (language, translation) = (code, target)),
        (SELECT array_agg(DISTINCT value::integer) FROM jsonb_path_query(state, '$.*[*].sense') AS value WHERE use = 'forbidden'),
        ARRAY[coalesce((SELECT min(value::integer) FROM jsonb_path_query(state, '$.*[*].sense') AS value), 1)]
    );
    -- Remember a deletion, so that no import undoes it. Deleting a forbidden translation does not count.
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
                           AND starts_with(source, {{followed}}) IS NOT TRUE  -- a followed corpus's word gives way wholly
                       WHEN is_near AND translation = target THEN usage IS NOT DISTINCT FROM use AND coalesce(source, adopted_from) IS NULL
                       ELSE true END
            UNION ALL
            SELECT jsonb_build_object('sense', own, 'language', code, 'translation', target, 'usage', use, 'decided_by', who,
                'adopted_from', origin)
            FROM unnest(senses) AS own
            WHERE use IS NOT NULL AND NOT EXISTS (
                SELECT FROM unnest(stored) WHERE (sense, language, translation, usage) = (own, code, target, use)
                    AND coalesce(source, adopted_from) IS NULL)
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

-- Set one field of a sense; an empty or false value deletes it.
-- `path` is the field's name, after 'fields' if it has no column of its own.
CREATE OR REPLACE FUNCTION compdb_internal.with_field(state jsonb, number integer, path text[], value jsonb, who text)
RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    which jsonb := jsonb_build_object('sense', compdb_internal.checked_sense(number));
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

-- No source holds the new spelling, so the entry becomes the person's; a sync would otherwise withdraw it.
CREATE OR REPLACE FUNCTION compdb_internal.respelled(state jsonb, typed text, known_lemmas text, who text)
RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
    IF typed = state ->> 'term' THEN
        RETURN state;
    ELSIF EXISTS (SELECT FROM compdb_internal.entries WHERE term = typed) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L has an entry of its own. Edit that one, or undo it first.', typed);
    ELSIF state ->> 'status' <> 'undecided' AND state ->> 'source' IS NOT NULL THEN
        state := compdb_internal.decided(state, state ->> 'status', who);
    END IF;
    RETURN state - '{source, note_source, claims}'::text[] || jsonb_build_object(
        'term', typed, 'lemmas', compdb_internal.checked_lemmas(typed, known_lemmas), 'provisional', known_lemmas IS NULL,
        'title_cased', false,
        'senses', (SELECT jsonb_agg(item - 'field_sources') FROM jsonb_array_elements(state -> 'senses') AS item),
        'translations', (SELECT jsonb_agg(item - '{source, other_sources}'::text[]) FROM jsonb_array_elements(state -> 'translations') AS item));
END $$;
