-- Decisions. They write only the dictionary's tables, so they never wait for an ingest or rescore.
-- The first functions give an entry's next state.

CREATE OR REPLACE FUNCTION compdb_internal.this_moment() RETURNS jsonb
LANGUAGE sql SET timezone = 'UTC'
RETURN to_jsonb(clock_timestamp());

-- To repeat another person's decision changes nothing; to repeat a source's makes it one's own.
CREATE OR REPLACE FUNCTION compdb_internal.decided(state jsonb, verdict text, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    IF verdict IS NULL OR verdict NOT IN ('accepted', 'rejected', 'deferred') THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'Unknown status %L. Choose from: accepted, rejected, deferred.', verdict);
    ELSIF state ->> 'status' = verdict AND state ->> 'source' IS NULL THEN
        RETURN state;
    END IF;
    RETURN state || jsonb_build_object(
        'status', verdict, 'source', NULL, 'decided_by', who, 'decided_at', compdb_internal.this_moment(),
        'earlier_decisions', compdb_internal.decision_of(state) || coalesce(nullif(state -> 'earlier_decisions', 'null'), '[]'));
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.undecided(state jsonb, who text) RETURNS jsonb
LANGUAGE sql
RETURN CASE WHEN state ->> 'status' = 'undecided' THEN state
    ELSE state - '{source, earlier_decisions}'::text[]
        || jsonb_build_object('status', 'undecided', 'decided_by', who, 'decided_at', compdb_internal.this_moment()) END;

-- The decision before returns. Where that was a source's, or a person's was the first, it is what
-- the source says now.
CREATE OR REPLACE FUNCTION compdb_internal.undone(state jsonb, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    earlier jsonb := coalesce(state -> 'earlier_decisions', '[]');
    decision jsonb;
    claim jsonb;
BEGIN
    WHILE earlier <> '[]' LOOP
        decision := earlier -> 0;
        earlier := earlier - 0;
        claim := jsonb_path_query_first(state, '$.claims[*] ? (@.source == $source)', jsonb_build_object('source', decision -> 'source'));
        IF claim IS NOT NULL OR NOT decision ? 'source' THEN
            RETURN state - 'source' || decision || jsonb_build_object(
                'status', coalesce(claim, decision) -> 'status', 'earlier_decisions', nullif(earlier, '[]'));
        END IF;
    END LOOP;
    RETURN compdb_internal.undecided(state, who) || CASE WHEN state ? 'source' OR NOT state ? 'claims' THEN '{}'
        ELSE jsonb_build_object('status', state #> '{claims, 0, status}', 'source', state #> '{claims, 0, source}') END;
END $$;

-- A null leaves the note, and an empty one deletes it.
CREATE OR REPLACE FUNCTION compdb_internal.noted(state jsonb, remark text, who text) RETURNS jsonb
LANGUAGE sql STABLE
RETURN CASE
    WHEN remark IS NULL OR remark = coalesce(state ->> 'note', '') THEN state
    WHEN remark = '' THEN state - '{note, noted_by, note_source}'::text[]
    ELSE state - 'note_source' || jsonb_build_object('note', remark, 'noted_by', who)
END;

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
    who := compdb_internal.person(who);
    PERFORM compdb_internal.write_entries(ARRAY(
        SELECT compdb_internal.noted(compdb_internal.decided(state, verdict, who), remark, who)
        FROM compdb_internal.states_in_order(ids) AS state
    ), compdb_internal.kind_of(verdict), who, NULL);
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
    PERFORM compdb_internal.write_entries(
        ARRAY(SELECT compdb_internal.undone(state, who) FROM compdb_internal.states_in_order(ids) AS state), 'undo', who, NULL);
    FOREACH entry IN ARRAY named LOOP
        RETURN QUERY SELECT * FROM compdb_internal.dictionary_rows(ARRAY[entry.id]);
        IF NOT FOUND THEN  -- nothing else was said of it, so it is gone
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
    PERFORM compdb_internal.write_entries(
        ARRAY(SELECT state || '{"stands_alone": true}' FROM compdb_internal.states_in_order(ids) AS state), 'split', who, NULL);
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
    'Takes the last decision on a term back. The one before it returns, be it a person''s or a source''s. For editors.';

COMMENT ON FUNCTION compdb.split(text, text) IS
    'Takes a spelling out of its group of variants, to be counted and decided on its own. For editors.';
