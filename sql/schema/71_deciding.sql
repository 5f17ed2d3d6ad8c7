-- Decisions and notes. Each function takes an entry's state, and gives the next one.

CREATE OR REPLACE FUNCTION compdb_internal.this_moment() RETURNS jsonb
LANGUAGE sql SET timezone = 'UTC'
RETURN to_jsonb(clock_timestamp());

-- Whoever repeats another person's decision seconds it. Whoever repeats a source's takes it over.
CREATE OR REPLACE FUNCTION compdb_internal.decided(state jsonb, verdict text, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    IF verdict IS NULL OR verdict NOT IN ('accepted', 'rejected', 'deferred') THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'Unknown status %L. Choose from: accepted, rejected, deferred.', verdict);
    ELSIF state ->> 'status' = verdict AND state ->> 'source' IS NULL THEN
        RETURN CASE WHEN who = ANY (compdb_internal.seconders(state) || (state ->> 'decided_by')) THEN state
            ELSE state || jsonb_build_object('earlier_decisions',
                jsonb_build_object('status', verdict, 'decided_by', who, 'decided_at', compdb_internal.this_moment())
                || coalesce(nullif(state -> 'earlier_decisions', 'null'), '[]')) END;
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

-- A seconder withdraws their own decision. For anyone else the previous decision returns; if that
-- was a source's, or there is none but a source lists the term, it gets the source's current status.
CREATE OR REPLACE FUNCTION compdb_internal.undone(state jsonb, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    earlier jsonb := coalesce(state -> 'earlier_decisions', '[]');
    decision jsonb;
    claim jsonb;
    own integer := array_position(compdb_internal.seconders(state), who);
BEGIN
    IF own IS NOT NULL THEN
        RETURN state || jsonb_build_object('earlier_decisions', nullif(earlier - (own - 1), '[]'));
    END IF;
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

-- The reason for a rejection is the note's last line. A null removes it.
CREATE OR REPLACE FUNCTION compdb_internal.with_reason(state jsonb, reason text, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    note text := nullif(concat_ws(E'\n', nullif(regexp_replace(state ->> 'note', {{rejection_reason}}, ''), ''), reason), '');
BEGIN
    RETURN CASE WHEN note IS NULL OR state ->> 'note' IS NULL THEN compdb_internal.noted(state, coalesce(note, ''), who)
        ELSE state || jsonb_build_object('note', note) END;  -- the rest of the note keeps its author
END $$;
