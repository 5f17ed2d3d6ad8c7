ALTER TABLE compdb_internal.translations ADD COLUMN adopted_from text;

-- Earlier adoptions show in their operations: the translations that those added, in the entry as it
-- is now and in the states that a revert may bring back.
CREATE TEMPORARY TABLE adopted AS
SELECT change.entry_id, change.operation_id, item - 'usage' AS item
FROM compdb_internal.operations AS operation
JOIN compdb_internal.entry_changes AS change ON change.operation_id = operation.id,
    jsonb_array_elements(change.after -> 'translations') AS item
WHERE operation.kind = 'adopt' AND NOT coalesce(change.before -> 'translations', '[]') @> jsonb_build_array(item)
    AND NOT EXISTS (SELECT FROM compdb_internal.operations WHERE reverts = operation.id);

UPDATE compdb_internal.translations AS own SET adopted_from = 'memory'
WHERE source IS NULL AND EXISTS (SELECT FROM adopted WHERE entry_id = own.entry_id AND to_jsonb(own) @> item);

CREATE FUNCTION pg_temp.with_adoptions(state jsonb, entry bigint, until bigint) RETURNS jsonb LANGUAGE sql
RETURN CASE WHEN state ? 'translations' THEN state || jsonb_build_object('translations', (
    SELECT jsonb_agg(own || CASE WHEN NOT own ? 'source' AND EXISTS (
        SELECT FROM adopted WHERE entry_id = entry AND operation_id <= until AND own @> item
    ) THEN '{"adopted_from": "memory"}'::jsonb ELSE '{}' END)
    FROM jsonb_array_elements(state -> 'translations') AS own
)) ELSE state END;

UPDATE compdb_internal.entry_changes
SET before = pg_temp.with_adoptions(before, entry_id, operation_id - 1),
    after = pg_temp.with_adoptions(after, entry_id, operation_id)
WHERE entry_id IN (SELECT entry_id FROM adopted);
DROP FUNCTION pg_temp.with_adoptions;
DROP TABLE adopted;
