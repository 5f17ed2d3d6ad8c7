-- Operations: the numbered units that `compdb history` lists and `compdb revert` takes back.

CREATE OR REPLACE FUNCTION compdb_internal.person(name text) RETURNS text
LANGUAGE sql STABLE
RETURN coalesce(nullif(btrim(name), ''), session_user);

-- The time is tested too, because a restored corpus holds another server's transaction ids.
CREATE OR REPLACE FUNCTION compdb_internal.current_operation() RETURNS compdb_internal.operations
LANGUAGE sql STABLE AS $$
    SELECT * FROM compdb_internal.operations WHERE transaction_id = txid_current() AND done_at >= now()
$$;

-- The operation of this transaction, which the first call starts. Later calls join it, so what a
-- transaction changes is taken back together. Without a summary, the entries that it changes give
-- one. A client may have described the whole transaction in the setting `compdb.operation`.
CREATE OR REPLACE FUNCTION compdb_internal.begin_operation(kind text, summary text, who text)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    operation compdb_internal.operations := compdb_internal.current_operation();
    announced jsonb := nullif(current_setting('compdb.operation', true), '');
BEGIN
    IF operation.id IS NULL THEN
        INSERT INTO compdb_internal.operations (kind, summary, done_by, session, step)
        VALUES (coalesce(announced ->> 'kind', kind), coalesce(announced ->> 'summary', summary),
                compdb_internal.person(coalesce(announced ->> 'done_by', who)),
                announced ->> 'session', (announced ->> 'step')::integer)
        RETURNING * INTO operation;
    ELSIF announced IS NULL AND operation.summary IS NULL AND operation.kind NOT IN (kind, 'edit') THEN
        UPDATE compdb_internal.operations SET kind = 'edit' WHERE id = operation.id;
    END IF;
    RETURN operation.id;
END $$;

-- A revert that was itself reverted no longer counts.
CREATE OR REPLACE FUNCTION compdb_internal.reverted_by(operation bigint) RETURNS bigint
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN (SELECT max(id) FROM compdb_internal.operations
            WHERE reverts = operation AND compdb_internal.reverted_by(id) IS NULL);
END $$;

CREATE OR REPLACE VIEW compdb.operations AS
SELECT operation.id, done_at, done_by, login, kind,
    coalesce(summary, concat(
        array_to_string(named.terms, '; '), '; and ' || nullif(changed.entries - cardinality(named.terms), 0) || ' more'
    )) COLLATE "default" AS summary,
    changed.entries, reverts, compdb_internal.reverted_by(operation.id) AS reverted_by
FROM compdb_internal.operations AS operation,
    LATERAL (
        SELECT count(DISTINCT entry_id) FROM compdb_internal.entry_changes WHERE operation_id = operation.id
    ) AS changed (entries),
    LATERAL (
        SELECT ARRAY(
            SELECT (array_agg(term ORDER BY id DESC))[1]
            FROM (SELECT * FROM compdb_internal.entry_changes WHERE operation_id = operation.id ORDER BY id LIMIT 20) AS first
            GROUP BY entry_id ORDER BY min(id) LIMIT 3
        )
    ) AS named (terms);

COMMENT ON VIEW compdb.operations IS
    'What compdb history lists: one row for each command or transaction that changed the dictionary or the documents.';
COMMENT ON COLUMN compdb.operations.id IS 'The number that compdb revert takes. It rises, with gaps.';
COMMENT ON COLUMN compdb.operations.done_at IS 'When.';
COMMENT ON COLUMN compdb.operations.done_by IS 'The name given, else the login.';
COMMENT ON COLUMN compdb.operations.login IS 'The database login, which cannot be chosen.';
COMMENT ON COLUMN compdb.operations.kind IS 'Such as accept, reject, defer, undo, translate, edit, split, import, sync, ingest, remove or revert.';
COMMENT ON COLUMN compdb.operations.summary IS 'What it did, or the first terms that it changed.';
COMMENT ON COLUMN compdb.operations.entries IS 'How many dictionary entries it changed.';
COMMENT ON COLUMN compdb.operations.reverts IS 'For a revert, the operation that it took back.';
COMMENT ON COLUMN compdb.operations.reverted_by IS 'The revert that took it back, unless that was reverted too.';
