-- Keeps track of the changes that wait for approval. 43_approved.sql has what is served meanwhile.

-- What an approver vouches for in an entry's state: its content, without authors or dates. It is null
-- where nothing is served, so a plain rejection of a candidate does not wait.
CREATE OR REPLACE FUNCTION compdb_internal.approvable(state jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_array(
        state -> 'term', state -> 'status', state -> 'note', state -> 'stands_alone', state -> 'title_cased',
        ARRAY(SELECT item - '{field_sources, edited_by}'::text[] FROM jsonb_array_elements(state -> 'senses') AS item ORDER BY 1),
        ARRAY(SELECT item - '{source, other_sources, decided_by, adopted_from}'::text[]
              FROM jsonb_array_elements(state -> 'translations') AS item ORDER BY 1),
        ARRAY(SELECT item FROM jsonb_array_elements(state -> 'conflicts') AS item
              WHERE item ->> 'said' IN ('forbidden', 'rejected') AND NOT item ? 'settled_by' ORDER BY 1))
    WHERE state ->> 'status' = 'accepted' OR state ?| '{senses, translations}'
$$;

-- `write_entries` calls this before it stores any change, so none can get past it.
CREATE OR REPLACE FUNCTION compdb_internal.hold_for_approval(changes compdb_internal.entry_change[], operation bigint, who text)
RETURNS void LANGUAGE plpgsql SET jit = off SET plan_cache_mode = force_custom_plan SET enable_seqscan = on AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM compdb_internal.approval_rule) AND NOT EXISTS (SELECT FROM compdb_internal.waiting) THEN
        RETURN;
    END IF;
    -- A term that is added again, while its deletion waits, is one change for the approver.
    UPDATE compdb_internal.waiting AS kept SET entry_id = made.entry_id
    FROM unnest(changes) AS made
    WHERE made.before IS NULL AND kept.variant_key = compdb_internal.variant_key(made.after ->> 'lemmas')
        AND kept.approved -> 'term' = made.after -> 'term'
        AND NOT EXISTS (SELECT FROM compdb_internal.entries WHERE id = kept.entry_id)
        AND NOT EXISTS (SELECT FROM compdb_internal.waiting WHERE entry_id = made.entry_id);

    INSERT INTO compdb_internal.waiting AS kept (entry_id, operation_id, changed_at, changed_by, approved, variant_key, languages, conflicts)
    SELECT made.entry_id, operation, clock_timestamp(), ARRAY[who], before, compdb_internal.variant_key(before ->> 'lemmas'),
        (SELECT array_agg(DISTINCT item ->> 'language') FROM jsonb_array_elements(before -> 'translations') AS item),
        CASE WHEN before ? 'conflicts' THEN (SELECT jsonb_agg(own) FROM compdb_internal.open_conflicts AS own WHERE own.entry_id = made.entry_id) END
    FROM unnest(changes) AS made
    WHERE compdb_internal.approvable(before) IS DISTINCT FROM compdb_internal.approvable(after)
        AND (EXISTS (SELECT FROM compdb_internal.approval_rule) OR made.entry_id IN (SELECT entry_id FROM compdb_internal.waiting))
    ON CONFLICT (entry_id) DO UPDATE SET
        operation_id = operation, changed_at = excluded.changed_at, returned_by = NULL,
        changed_by = array_remove(kept.changed_by, who) || who;

    -- An entry that is back at its approved state waits no longer.
    DELETE FROM compdb_internal.waiting AS kept USING unnest(changes) AS made
    WHERE kept.entry_id = made.entry_id
        AND compdb_internal.approvable(kept.approved) IS NOT DISTINCT FROM compdb_internal.approvable(made.after);
END $$;

-- Approve entries, return them, or submit returned ones again, unless they were changed after the
-- given operations. Gives the ids that it did that for. Only the owner's login may call it.
CREATE OR REPLACE FUNCTION compdb_internal.settle_waiting(ids bigint[], operations bigint[], kind text, remark text, who text)
RETURNS bigint[] LANGUAGE plpgsql SET jit = off SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    operation bigint;
BEGIN
    who := compdb_internal.person(who);
    ids := ARRAY(
        SELECT entry_id FROM compdb_internal.waiting JOIN unnest(ids, operations) AS seen (entry_id, operation_id) USING (entry_id, operation_id)
        WHERE kind <> 'resubmit' OR returned_by IS NOT NULL ORDER BY entry_id FOR UPDATE OF waiting);
    IF ids = '{}' THEN
        RETURN ids;
    END IF;
    operation := compdb_internal.begin_operation(kind, (
        SELECT string_agg(term, '; ') || coalesce('; and ' || nullif(cardinality(ids) - count(*), 0) || ' more', '')
        FROM compdb.waiting WHERE entry_id = ANY (ids[:3])), who);
    INSERT INTO compdb_internal.history (operation_id, entry_id, ngram_id, variant_key, term, change, changed_by, detail)
    SELECT operation, kept.entry_id, compdb_internal.ngram_id(named.lemmas), compdb_internal.variant_key(named.lemmas), named.term,
        CASE kind WHEN 'approve' THEN 'approved' WHEN 'return' THEN 'returned' ELSE 'resubmitted' END, who, remark
    FROM compdb_internal.waiting AS kept LEFT JOIN compdb_internal.entries AS entry ON entry.id = kept.entry_id,
        LATERAL (SELECT coalesce(entry.term, approved ->> 'term'), coalesce(entry.lemmas, approved ->> 'lemmas')) AS named (term, lemmas)
    WHERE kept.entry_id IN (SELECT unnest(ids));
    IF kind = 'approve' THEN
        DELETE FROM compdb_internal.waiting WHERE entry_id IN (SELECT unnest(ids));
    ELSE
        UPDATE compdb_internal.waiting
        SET returned_by = CASE kind WHEN 'return' THEN who END, comment = CASE kind WHEN 'return' THEN remark ELSE comment END
        WHERE entry_id IN (SELECT unnest(ids));
    END IF;
    RETURN ids;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.resubmit(ids bigint[], operations bigint[], remark text, who text)
RETURNS bigint[] LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT compdb_internal.settle_waiting(ids, operations, 'resubmit', remark, who) $$;

CREATE OR REPLACE VIEW compdb.waiting AS
SELECT kept.entry_id, coalesce(entry.term, approved ->> 'term') COLLATE "default" AS term,
    kept.changed_by, kept.changed_at, kept.operation_id, kept.returned_by, kept.comment
FROM compdb_internal.waiting AS kept LEFT JOIN compdb_internal.entries AS entry ON entry.id = kept.entry_id;

COMMENT ON VIEW compdb.waiting IS
    'The entries whose changes wait for approval. dictionary, senses and translations show them changed; mt_glossary, translations_of and glossary_of show them as last approved.';
COMMENT ON COLUMN compdb.waiting.entry_id IS 'An id of dictionary, unless the change deletes the entry.';
COMMENT ON COLUMN compdb.waiting.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.waiting.changed_by IS 'Who has changed it since it was last approved.';
COMMENT ON COLUMN compdb.waiting.changed_at IS 'When it was last changed.';
COMMENT ON COLUMN compdb.waiting.operation_id IS 'The operation that last changed it.';
COMMENT ON COLUMN compdb.waiting.returned_by IS 'The approver who sent it back; null while it waits for one.';
COMMENT ON COLUMN compdb.waiting.comment IS 'Why it was last sent back.';
