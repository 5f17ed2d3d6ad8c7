-- name: begin_operation
SELECT compdb_internal.begin_operation(%(kind)s, %(summary)s, %(by)s);

-- name: summarise_operation
UPDATE compdb_internal.operations SET summary = %(summary)s WHERE id = %(id)s;

-- name: last_summary
-- Of the operations of a kind whose summary ends in this place.
SELECT (
    SELECT summary FROM compdb_internal.operations
    WHERE kind = %(kind)s AND coalesce(substring(summary FROM ': (.*)'), '') = %(place)s
    ORDER BY id DESC LIMIT 1
);

-- name: announce_operation
-- `begin_operation` reads this if the transaction changes anything. The first announcement holds.
SELECT set_config('compdb.operation', %(operation)s, true)
WHERE coalesce(current_setting('compdb.operation', true), '') = '';

-- name: current_operation
SELECT (compdb_internal.current_operation()).id;

-- name: operation_of_step
SELECT id FROM compdb_internal.operations
WHERE session = %(session)s AND step = %(step)s AND done_by = coalesce(btrim(%(by)s), done_by);

-- name: session_changes
-- What one client's steps have done to some entries, in order.
SELECT entry_id, term, before::text, after::text FROM compdb_internal.entry_changes
WHERE operation_id = ANY (ARRAY(SELECT id FROM compdb_internal.operations WHERE session = %(session)s))
    AND (entry_id = ANY (%(ids)s::bigint[]) OR term = ANY (%(terms)b::text[]))
ORDER BY id;

-- name: wait_for_other_steps
-- Steps are saved in turn, since a term without an entry has no row to lock. Gives the time.
SELECT compdb_internal.this_moment() FROM pg_advisory_xact_lock(1, 0);

-- name: edited_states
SELECT compdb_internal.edited_states(%(pairs)s::jsonb, %(by)s)::text;

-- name: finish_operation
SELECT compdb_internal.finish_operation(%(summary)s, %(reverts)s::bigint);

-- name: operations
-- The latest first.
SELECT * FROM compdb.operations WHERE %(id)s::numeric IS NULL OR id = %(id)s::numeric ORDER BY id DESC LIMIT %(limit)s;

-- name: history_of_operation
SELECT operation_id AS operation, changed_at, changed_by, login, term, change, detail
FROM compdb.history WHERE operation_id = %(id)s ORDER BY id;

-- name: history_of_term
-- Every entry that ever had this spelling, in any capitals; failing those, its variants.
WITH related AS (
    SELECT entry_id, term, compdb_internal.fold(term) = compdb_internal.fold(%(term)s) AS is_same
    FROM compdb_internal.history
    WHERE variant_key = compdb_internal.variant_key(%(lemmas)s) OR term = %(term)s
), meant AS (
    SELECT * FROM related WHERE is_same = (SELECT bool_or(is_same) FROM related)
)
SELECT operation_id AS operation, changed_at, changed_by, login, term, change, detail
FROM compdb.history
WHERE entry_id IN (SELECT entry_id FROM meant) OR term IN (SELECT term FROM meant)
ORDER BY id;

-- name: changes_of_operation
-- Each entry's state before its first change and after its last, in the reverse order of the first.
SELECT entry_id, ((array_agg(before ORDER BY id))[1])::text AS before, ((array_agg(after ORDER BY id DESC))[1])::text AS after
FROM compdb_internal.entry_changes WHERE operation_id = %(id)s
GROUP BY entry_id ORDER BY min(id) DESC;
