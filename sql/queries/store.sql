-- name: has_schema
SELECT EXISTS (SELECT FROM pg_tables WHERE (schemaname, tablename) = ('compdb_internal', 'alembic_version'));

-- name: schema_revision
SELECT version_num FROM compdb_internal.alembic_version;

-- name: lock_schema
SELECT pg_advisory_xact_lock(0, 2);

-- name: act_as_owner
-- For the transaction. What an administrator's upgrade makes must belong to the corpus's owner.
SELECT set_config('role', pg_get_userbyid(nspowner), true)
FROM pg_namespace WHERE nspname = 'compdb_internal' AND pg_get_userbyid(nspowner) <> current_user;

-- name: create_schemas
CREATE SCHEMA IF NOT EXISTS compdb_internal;
CREATE SCHEMA IF NOT EXISTS compdb;

-- name: add_defaults
WITH language AS (
    INSERT INTO compdb_internal.corpus (language, pipeline)
    SELECT 'en', 'en_core_web_sm' WHERE NOT EXISTS (SELECT FROM compdb_internal.corpus)
), installation AS (
    INSERT INTO compdb_internal.installation SELECT WHERE NOT EXISTS (SELECT FROM compdb_internal.installation)
), waves AS (
    INSERT INTO compdb_internal.waves SELECT 0, false WHERE NOT EXISTS (SELECT FROM compdb_internal.waves)
)
INSERT INTO compdb_internal.settings SELECT key, value::float8 FROM jsonb_each(%s::jsonb)
ON CONFLICT DO NOTHING;

-- name: set_upgrade_unfinished
UPDATE compdb_internal.installation SET upgrade_unfinished = %(unfinished)s;

-- name: is_upgrade_unfinished
SELECT upgrade_unfinished FROM compdb_internal.installation;

-- name: configure_session
-- Compiling costs more than it saves on these statements. A plan kept for arrays of one size
-- would be wrong for those of another. A smaller sample makes our own ANALYZE three times as quick.
SELECT set_config('jit', 'off', false), set_config('work_mem', '64MB', false),
    set_config('plan_cache_mode', 'force_custom_plan', false), set_config('default_statistics_target', '30', false);

-- name: close_public_schemas
-- After a user's query: a function of theirs must not stand in for a built-in one.
SELECT pg_catalog.set_config('search_path', 'pg_catalog', false);

-- name: keep_one_snapshot
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;

-- name: use_indexes_only
-- For the rest of the transaction. The work must follow the change, not the corpus, also while
-- the planner's statistics lag behind tables that are growing.
SELECT set_config(name, 'off', true)
FROM unnest('{enable_seqscan, enable_hashjoin, enable_mergejoin}'::text[]) AS name;

-- name: try_writer_lock
SELECT pg_try_advisory_lock(0, 1);

-- name: is_writer_at_work
SELECT EXISTS (
    SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE (locktype, datname, classid, objid, objsubid) = ('advisory', current_database(), 0, 1, 2)
);

-- name: wait_for_writer_lock
SELECT pg_advisory_lock(0, 1);

-- name: release_writer_lock
SELECT pg_advisory_unlock(0, 1);

-- name: corpus
SELECT language, pipeline, analyser FROM compdb_internal.corpus;

-- name: settings
SELECT name, value FROM compdb_internal.settings ORDER BY name;

-- name: change_setting
UPDATE compdb_internal.settings SET value = %(value)s WHERE name = %(name)s;

-- name: totals
SELECT words, ngrams, frequency, evidence FROM compdb_internal.totals;

-- name: flush_word_indexes
-- Every reader would otherwise scan the new entries one by one, until a vacuum.
SELECT gin_clean_pending_list(to_regclass('compdb_internal.' || name))
FROM unnest('{ix_sentences_words, ix_scores_words, ix_likelihoods_inputs}'::text[]) AS name;
