-- name: share_schema_lock
-- Until the session ends, no upgrade changes the tables.
SELECT pg_advisory_lock_shared(0, 2);

-- name: limit_lock_waits
-- Shorter than deadlock_timeout, so that the upgrade gives way before a reader is made to.
SELECT set_config('lock_timeout', '500ms', true);

-- name: lock_public_views
-- A view's lock extends to its tables. Gives the statement to run.
SELECT 'LOCK ' || string_agg(format('compdb.%I', viewname), ', ' ORDER BY viewname)
FROM pg_views WHERE schemaname = 'compdb' AND pg_has_role(viewowner, 'USAGE')
HAVING count(*) > 0;

-- name: role_grants
-- Each grant that a reader needs; with `decides`, an editor. A function can write only if it is
-- volatile and has the owner's rights. `public` keeps out what users have put into the schema.
SELECT format('GRANT %%s TO %%I', right_on_object, %(role)s::text)
FROM (
    SELECT 1, format('CONNECT ON DATABASE %%I', current_database())
    UNION ALL
    SELECT 2, 'USAGE ON SCHEMA compdb, compdb_internal'
    UNION ALL
    SELECT 3, format('SELECT ON %%s', oid::regclass)
    FROM pg_class
    WHERE oid = ANY (%(public)s::oid[]) OR relnamespace = 'compdb_internal'::regnamespace
        AND relkind IN ('r', 'p', 'v') AND relname <> ALL (%(hidden)s::text[])
    UNION ALL
    SELECT 4, format('EXECUTE ON FUNCTION %%s', oid::regprocedure)
    FROM pg_proc, LATERAL (SELECT prosecdef AND provolatile = 'v') AS function (writes)
    WHERE (oid = ANY (%(public)s::oid[]) OR pronamespace = 'compdb_internal'::regnamespace AND writes)
        AND (%(decides)s OR NOT writes) AND prorettype <> 'trigger'::regtype
) AS rights (place, right_on_object)
ORDER BY place, right_on_object;

-- name: login_kind
SELECT CASE
    WHEN pg_has_role(nspowner, 'USAGE') THEN 'owner'
    WHEN EXISTS (SELECT FROM pg_proc
                 WHERE pronamespace = (SELECT oid FROM pg_namespace WHERE nspname = 'compdb')
                     AND proname = 'accept' AND has_function_privilege(oid, 'EXECUTE')) THEN 'editor'
    ELSE 'reader' END
FROM pg_namespace WHERE nspname = 'compdb_internal';

-- name: role_has_access
-- No row if there is no such role.
SELECT has_schema_privilege(oid, to_regnamespace('compdb'), 'USAGE')
FROM pg_roles WHERE rolname = %s;

-- name: users_own_relations
-- What a backup leaves out and a drop would take along, and whether it holds rows of its own.
SELECT format('%%I.%%I', nspname, relname), relkind IN ('r', 'p')
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'v', 'm') AND relpersistence <> 't'
    AND nspname NOT IN ('pg_catalog', 'information_schema', 'compdb_internal')
    AND pg_class.oid <> ALL (%(public)s::oid[])
    AND NOT EXISTS (SELECT FROM pg_depend
                    WHERE (classid, objid, deptype) = ('pg_class'::regclass, pg_class.oid, 'e'))
ORDER BY 1;

-- name: corpus_summary
SELECT language, documents, words,
    (SELECT count(*) FROM compdb.dictionary WHERE status <> 'undecided'),
    pg_database_size(current_database())
FROM compdb.status;

-- name: switch_triggers
-- Rows that come from a backup are no news to a trigger. Gives the statements to run.
SELECT format('ALTER TABLE %%s %%s TRIGGER %%I', tgrelid::regclass, %(switch)s::text, tgname)
FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
WHERE relnamespace = 'compdb_internal'::regnamespace AND relkind = 'r' AND NOT tgisinternal;

-- name: set_tables_aside
-- Within a transaction nobody else sees this, and it locks no table.
ALTER SCHEMA compdb_internal RENAME TO compdb_aside;

-- name: bring_tables_back
ALTER SCHEMA compdb_internal RENAME TO compdb_staged;
ALTER SCHEMA compdb_aside RENAME TO compdb_internal;

-- name: drop_staged_tables
-- They were made in this transaction, so nothing of a user's can depend on them.
DROP SCHEMA compdb_staged CASCADE;

-- name: remember_reported_changes
-- All that `changes_since` may have told a poller, before a restore replaces it.
CREATE TEMP VIEW reported AS
SELECT ngram_id, term COLLATE "C", format('%s %s', change, changed_at) AS fact,
    CASE WHEN change IN ('proposed', 'unproposed') THEN 'proposal'
         WHEN change = 'translated' THEN 'translation' ELSE 'decision' END AS kind
FROM compdb_internal.history WHERE change <> 'rematched'
UNION ALL
SELECT candidate_id, term, format('%s %s', proposed, run_id), 'proposal' FROM compdb_internal.proposals;
CREATE TEMP TABLE reported_before ON COMMIT DROP AS TABLE pg_temp.reported;

-- name: has_other_analyser
-- So it is in a backup that was made before an upgrade had finished.
SELECT EXISTS (SELECT FROM compdb_internal.corpus WHERE split_part(analyser, '/', 1) <> %(version)s);

-- name: skip_used_run_ids
-- Beyond any id that this corpus, or one that was lost or dropped, can have given to a poller.
SELECT setval(counter, greatest(nextval(counter), (extract(epoch FROM clock_timestamp()) * 1000)::bigint))
FROM pg_get_serial_sequence('compdb_internal.rescore_runs', 'id') AS counter;

-- name: log_restored_changes
-- Report the present state of every term on which the backup and the replaced corpus differ.
-- The stamp is a run id of its own: later than every stored run, and earlier than the next.
INSERT INTO compdb_internal.history (ngram_id, variant_key, term, change, changed_by, detail, run_id)
SELECT differing.ngram_id, coalesce(entry.variant_key, score.variant_key, differing.ngram_id),
    differing.term,
    CASE differing.kind
        WHEN 'translation' THEN 'translated'
        WHEN 'decision' THEN coalesce(nullif(entry.status, 'undecided'), 'undone')
        ELSE CASE WHEN score.proposed THEN 'proposed' ELSE 'unproposed' END
    END,
    'restore', %(detail)s, %(run_id)s
FROM (
    SELECT DISTINCT ngram_id, term, kind
    FROM pg_temp.reported_before AS before
    FULL JOIN pg_temp.reported AS after USING (ngram_id, term, kind, fact)
    WHERE before.fact IS NULL OR after.fact IS NULL
) AS differing
LEFT JOIN compdb_internal.entries AS entry ON entry.term = differing.term
LEFT JOIN compdb_internal.scores AS score ON score.id = differing.ngram_id
ORDER BY differing.term, differing.kind;

-- name: advance_sequence
SELECT setval(counter, greatest(%(value)s, pg_sequence_last_value(counter)))
FROM to_regclass(format('compdb_internal.%%I', %(name)s::text)) AS counter WHERE counter IS NOT NULL;

-- name: lock_logins
-- Until the session ends. Two grants on one object at once would fail.
SELECT pg_advisory_lock(0, 3);
