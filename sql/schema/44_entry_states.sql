-- The one way in which the dictionary changes. An entry's state is a JSON object of its columns,
-- with the arrays `claims`, `senses` and `translations`, and with no nulls. Whoever changes entries
-- locks them, reads their states and hands new ones to `write_entries`, which keeps both for a
-- revert. All this reads by index alone, since a table that was just filled has no statistics.

-- Only a row type, which stays the same when the table gains a column.
CREATE OR REPLACE VIEW compdb_internal.entry_change AS
SELECT entry_id, term, before, after, 0::bigint AS ngram, 0::bigint AS variants FROM compdb_internal.entry_changes WHERE false;

CREATE OR REPLACE FUNCTION compdb_internal.entry_states(ids bigint[]) RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE SET timezone = 'UTC' SET enable_seqscan = off SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT jsonb_strip_nulls(to_jsonb(entry) - '{ngram_id, variant_key}'::text[] || jsonb_build_object(
        'claims', (SELECT jsonb_agg(to_jsonb(own) - 'entry_id' ORDER BY claimed_at DESC, source)
                   FROM compdb_internal.claims AS own WHERE entry_id = entry.id),
        'senses', (SELECT jsonb_agg(to_jsonb(own) - 'entry_id' ORDER BY sense)
                   FROM compdb_internal.senses AS own WHERE entry_id = entry.id),
        'translations', (SELECT jsonb_agg(to_jsonb(own) - 'entry_id')
                         FROM compdb_internal.translations AS own WHERE entry_id = entry.id)
    ))
    FROM compdb_internal.entries AS entry WHERE id = ANY (ids) ORDER BY id;
END $$;

-- A blank entry has no decision, note, field or translation, and is not stored.
CREATE OR REPLACE FUNCTION compdb_internal.is_blank(state jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN state ->> 'status' = 'undecided' AND state -> 'stands_alone' = 'false'
    AND NOT state ?| '{note, senses, translations}';

CREATE OR REPLACE FUNCTION compdb_internal.decision_of(state jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN CASE WHEN state ->> 'status' <> 'undecided' THEN jsonb_build_object(
    'status', state -> 'status', 'source', state -> 'source',
    'decided_by', state -> 'decided_by', 'decided_at', state -> 'decided_at'
) END;

-- The other people who made the same decision. Theirs head the earlier decisions, so that one of
-- them takes over if the first is undone.
CREATE OR REPLACE FUNCTION compdb_internal.seconders(state jsonb) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    names text[] := '{}';
    decision jsonb := state #> '{earlier_decisions, 0}';
BEGIN
    WHILE decision -> 'status' = state -> 'status' AND coalesce(decision ->> 'source', state ->> 'source') IS NULL LOOP
        names := names || (decision ->> 'decided_by');
        decision := state -> 'earlier_decisions' -> cardinality(names);
    END LOOP;
    RETURN names;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.sense_prefix(sense integer) RETURNS text
LANGUAGE sql STABLE
RETURN concat('sense ' || nullif(sense, 1) || ', ');

-- What the history lists as an edit when it changes: the note, id, seconders and fields.
CREATE OR REPLACE FUNCTION compdb_internal.fields_of(state jsonb) RETURNS TABLE (name text, value text)
LANGUAGE sql STABLE AS $$
    VALUES ('note', state ->> 'note'), ('id', state ->> 'external_id'),
        ('open conflicts', nullif(jsonb_array_length(jsonb_path_query_array(state, '$.conflicts[*] ? (!exists(@.settled_by))')), 0)::text),
        ('also decided by', nullif(array_to_string(compdb_internal.seconders(state), ', '), ''))
    UNION ALL
    SELECT compdb_internal.sense_prefix((sense -> 'sense')::integer)
        || CASE WHEN key IN ('note', 'id') THEN 'own ' ELSE '' END || key, field.value
    FROM jsonb_array_elements(state -> 'senses') AS sense,
        jsonb_each_text(coalesce(sense -> 'fields', '{}') || (sense - '{sense, fields, field_sources, edited_by}'::text[])) AS field
$$;

-- Put changes into words, for `compdb.history`, for pollers and for the next rescore.
CREATE OR REPLACE FUNCTION compdb_internal.log_changes(
    changes compdb_internal.entry_change[], operation bigint, kind text, who text, cause text
) RETURNS void LANGUAGE plpgsql SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    INSERT INTO compdb_internal.history
        (operation_id, entry_id, ngram_id, variant_key, term, change, changed_by, detail)
    SELECT operation, entry_id,
        CASE WHEN is_former THEN compdb_internal.ngram_id(before ->> 'lemmas') ELSE ngram END,
        CASE WHEN is_former THEN compdb_internal.variant_key(before ->> 'lemmas') ELSE variants END,
        CASE WHEN is_former THEN before ->> 'term' ELSE seen.term END, said.change, who, said.detail
    FROM (
        SELECT entry_id, before, after, ngram, variants, coalesce(after, before) ->> 'term',
            nullif(before ->> 'status', 'undecided'), nullif(after ->> 'status', 'undecided'), coalesce(before -> 'term' <> after -> 'term', false)
        FROM unnest(changes) OFFSET 0
    ) AS seen (entry_id, before, after, ngram, variants, term, old_status, new_status, is_respelled),
    LATERAL (
        -- To a poller, one spelling is withdrawn and another is decided.
        SELECT true, 'undone', 'now spelled ' || (after ->> 'term') WHERE is_respelled
        UNION ALL
        SELECT false, coalesce(new_status, 'edited'), 'was spelled ' || (before ->> 'term')
        WHERE is_respelled
        UNION ALL
        SELECT false, new_status, coalesce(cause, CASE WHEN before -> 'note' IS NULL THEN after ->> 'note' END)
        WHERE NOT is_respelled AND kind <> 'undo' AND new_status IS NOT NULL
            AND (old_status IS NULL OR compdb_internal.decision_of(before) <> compdb_internal.decision_of(after))
        UNION ALL
        SELECT false, CASE WHEN after -> 'stands_alone' = 'true' THEN 'split' ELSE 'joined' END, cause
        WHERE coalesce(before -> 'stands_alone', 'false') <> coalesce(after -> 'stands_alone', 'false')
        UNION ALL
        SELECT false, 'edited', edits FROM (
            SELECT string_agg(concat(name, ': ', coalesce(new.value, '(deleted)'), ' (was: ' || old.value || ')'), '; ')
            FROM compdb_internal.fields_of(before) AS old FULL JOIN compdb_internal.fields_of(after) AS new USING (name)
            WHERE old.value IS DISTINCT FROM new.value
        ) AS edited (edits)
        -- A new decision's record stands for the note and fields that come with it.
        WHERE (before IS NOT NULL OR new_status IS NULL) AND edits IS NOT NULL
        UNION ALL
        SELECT false, 'translated', compdb_internal.sense_prefix(sense) || language || ': ' || translation || ' (' || usage || ')'
        FROM (
            -- First translations need no join, which would be set up anew for each entry of an import.
            SELECT (item -> 'sense')::integer, item ->> 'language', item ->> 'translation', item ->> 'usage'
            FROM (SELECT jsonb_array_elements(after -> 'translations') WHERE before -> 'translations' IS NULL) AS first (item)
            UNION ALL
            SELECT sense, language, translation, coalesce(new.usage, 'deleted')
            FROM jsonb_populate_recordset(NULL::compdb_internal.translations, before -> 'translations') AS old
            FULL JOIN jsonb_populate_recordset(NULL::compdb_internal.translations, after -> 'translations') AS new
                USING (sense, language, translation)
            WHERE before ? 'translations' AND old.usage IS DISTINCT FROM new.usage
        ) AS translated (sense, language, translation, usage)
        UNION ALL
        SELECT false, 'undone', concat_ws('; ', cause, 'was ' || old_status,
            'now ' || new_status || ' by ' || coalesce(after ->> 'source', after ->> 'decided_by'))
        WHERE old_status IS NOT NULL AND (new_status IS NULL OR kind = 'undo')
    ) AS said (is_former, change, detail);
END $$;

-- Write the rows of changed entries. Nothing else adds or deletes claims, senses or translations, so
-- they have no foreign keys, whose checks would take a quarter of an import's time.
CREATE OR REPLACE FUNCTION compdb_internal.write_rows(changes compdb_internal.entry_change[])
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    ids bigint[] := ARRAY(SELECT entry_id FROM unnest(changes) WHERE before ?| '{claims, senses, translations}');
BEGIN
    INSERT INTO compdb_internal.entries (
        id, ngram_id, variant_key, provisional, term, lemmas, status, source, decided_by, decided_at, earlier_decisions,
        external_id, note, noted_by, note_source, stands_alone, title_cased, deletions, conflicts
    )
    SELECT entry_id, ngram, variants, provisional, term, lemmas, status, source, decided_by, decided_at, earlier_decisions,
        external_id, note, noted_by, note_source, stands_alone, title_cased, deletions, conflicts
    FROM (SELECT entry_id, ngram, variants, jsonb_populate_record(NULL::compdb_internal.entries, after) AS own
          FROM unnest(changes) WHERE after IS NOT NULL OFFSET 0) AS made, LATERAL (SELECT (own).*) AS new
    ON CONFLICT (id) DO UPDATE SET
        ngram_id = excluded.ngram_id, variant_key = excluded.variant_key, provisional = excluded.provisional,
        term = excluded.term, lemmas = excluded.lemmas, status = excluded.status, source = excluded.source,
        decided_by = excluded.decided_by, decided_at = excluded.decided_at,
        earlier_decisions = excluded.earlier_decisions, external_id = excluded.external_id, note = excluded.note,
        noted_by = excluded.noted_by, note_source = excluded.note_source, stands_alone = excluded.stands_alone,
        title_cased = excluded.title_cased, deletions = excluded.deletions, conflicts = excluded.conflicts;

    DELETE FROM compdb_internal.claims WHERE entry_id = ANY (ids);
    DELETE FROM compdb_internal.senses WHERE entry_id = ANY (ids);
    DELETE FROM compdb_internal.translations WHERE entry_id = ANY (ids);
    INSERT INTO compdb_internal.claims (entry_id, source, status, claimed_at, external_id)
    SELECT entry_id, (own).source, (own).status, (own).claimed_at, (own).external_id
    FROM (SELECT entry_id, jsonb_populate_recordset(NULL::compdb_internal.claims, after -> 'claims') AS own
          FROM unnest(changes)) AS made;
    INSERT INTO compdb_internal.senses
    SELECT new.* FROM (SELECT entry_id, jsonb_array_elements(after -> 'senses') AS item FROM unnest(changes)) AS made,
        jsonb_populate_record(NULL::compdb_internal.senses, item || jsonb_build_object('entry_id', entry_id)) AS new;
    INSERT INTO compdb_internal.translations
        (entry_id, sense, language, translation, usage, source, other_sources, decided_by, adopted_from)
    SELECT entry_id, (own).sense, (own).language, (own).translation, (own).usage, (own).source, (own).other_sources,
        (own).decided_by, (own).adopted_from
    FROM (SELECT entry_id, jsonb_populate_recordset(NULL::compdb_internal.translations, after -> 'translations') AS own
          FROM unnest(changes)) AS made;
END $$;

-- Store new states of locked entries, as part of the transaction's operation. A state without an id
-- is a new entry, and a blank one deletes its entry. `cause` goes into the history.
CREATE OR REPLACE FUNCTION compdb_internal.write_entries(states jsonb[], kind text, who text, cause text)
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    ids bigint[];
    blank_ids bigint[];
    changes compdb_internal.entry_change[];
    operation bigint;
BEGIN
    SELECT array_agg((state -> 'id')::bigint), array_agg((state -> 'id')::bigint) FILTER (WHERE compdb_internal.is_blank(state))
    INTO ids, blank_ids FROM unnest(states) AS state WHERE state ? 'id';
    changes := ARRAY(
        SELECT ROW(
            coalesce(id, nextval('compdb_internal.entries_id_seq')), term, before, after,
            compdb_internal.ngram_id(coalesce(after, before) ->> 'lemmas'), compdb_internal.variant_key(coalesce(after, before) ->> 'lemmas')
        )::compdb_internal.entry_change
        FROM (
            SELECT (new.state -> 'id')::bigint, new.state ->> 'term',
                CASE WHEN NOT compdb_internal.is_blank(old.state) OR old.state ? 'claims' THEN old.state END,
                CASE WHEN NOT compdb_internal.is_blank(new.state) THEN new.state END
            FROM unnest(states) WITH ORDINALITY AS new (state, place)
            LEFT JOIN compdb_internal.entry_states(ids) AS old (state) ON (old.state -> 'id')::bigint = (new.state -> 'id')::bigint
            ORDER BY place OFFSET 0
        ) AS given (id, term, before, after)
        WHERE NOT coalesce(before @> after AND after @> before, before IS NULL AND after IS NULL)  -- in any order
    );
    IF cardinality(changes) > 0 THEN
        operation := compdb_internal.begin_operation(kind, NULL, who);
        PERFORM compdb_internal.hold_for_approval(changes, operation, compdb_internal.person(who));
    END IF;
    DELETE FROM compdb_internal.entries WHERE id = ANY (blank_ids);
    IF operation IS NOT NULL THEN
        PERFORM compdb_internal.write_rows(changes);
        INSERT INTO compdb_internal.entry_changes (operation_id, entry_id, term, before, after)
        SELECT operation, entry_id, term, before, after FROM unnest(changes);
        PERFORM compdb_internal.log_changes(changes, operation, kind, compdb_internal.person(who), cause);
    END IF;
END $$;

-- Python locks and saves entries through these, which an editor's login may call.

CREATE OR REPLACE FUNCTION compdb_internal.lock_entries(ids bigint[]) RETURNS SETOF jsonb
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
BEGIN
    PERFORM FROM compdb_internal.entries WHERE id = ANY (ids) ORDER BY id FOR UPDATE;
    RETURN QUERY SELECT * FROM compdb_internal.entry_states(ids);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.save_entries(states jsonb, kind text, who text, cause text)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM compdb_internal.write_entries(ARRAY(SELECT jsonb_array_elements(states)), kind, who, cause);
EXCEPTION WHEN unique_violation THEN
    RAISE SQLSTATE 'CD409' USING MESSAGE =
        'Someone added one of the same terms meanwhile, so nothing was changed. Run the command again.';
END $$;

-- Store the summary of the transaction's operation, once that is known.
CREATE OR REPLACE FUNCTION compdb_internal.finish_operation(described text, taken_back bigint) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET default_statistics_target = 10 AS $$
DECLARE
    operation bigint := (compdb_internal.current_operation()).id;
BEGIN
    -- An editor must not mark as reverted what they have not touched, such as an ingest.
    IF taken_back IS NOT NULL AND NOT pg_has_role(session_user, current_user, 'USAGE') AND NOT EXISTS (
        SELECT FROM compdb_internal.entry_changes, LATERAL (VALUES (entry_id, NULL), (NULL, term)) AS name (id, spelling)
        WHERE operation_id IN (operation, taken_back)
        GROUP BY name.id, name.spelling HAVING count(DISTINCT operation_id) = 2
    ) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('This changed no entry of operation %s.', taken_back);
    END IF;
    UPDATE compdb_internal.operations SET summary = described, reverts = taken_back WHERE id = operation;
    -- Plans made for the dictionary's former size could take minutes. A small sample will do until autovacuum comes.
    IF (SELECT count(*) FROM compdb_internal.entry_changes WHERE operation_id = operation)
        > (SELECT 100 + reltuples / 10 FROM pg_class WHERE oid = 'compdb_internal.entries'::regclass)
    THEN
        ANALYZE (SKIP_LOCKED) compdb_internal.entries, compdb_internal.claims, compdb_internal.senses,
            compdb_internal.translations, compdb_internal.history, compdb_internal.waiting (entry_id, variant_key),
            compdb_internal.entry_changes (operation_id);
    END IF;
    RETURN operation;
END $$;
