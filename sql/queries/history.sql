-- name: begin_operation
SELECT compdb_internal.begin_operation(%(kind)s, %(summary)s, %(by)s);

-- name: summarise_operation
UPDATE compdb_internal.operations SET summary = %(summary)s WHERE id = %(id)s;

-- name: announce_operation
-- `begin_operation` reads this if the transaction changes anything. The first announcement holds.
SELECT set_config('compdb.operation', %(operation)s, true)
WHERE coalesce(current_setting('compdb.operation', true), '') = '';

-- name: current_operation
SELECT (compdb_internal.current_operation()).id;
