-- See sql/schema/15_counts.sql.

-- name: spare_connections
SELECT least(
    current_setting('max_connections')::integer - current_setting('superuser_reserved_connections')::integer
        - coalesce(current_setting('reserved_connections', true)::integer, 0) - count(*),
    (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user)
        - count(*) FILTER (WHERE usename = session_user),
    (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
        - count(*) FILTER (WHERE datname = current_database())
) FROM pg_stat_activity WHERE datid IS NOT NULL AND usesysid IS NOT NULL;

-- name: open_waves
-- A reader's plan that was made for an empty table would read all former counts at each look-up.
-- Some rows that nobody sees make the planner use the index, and the analysis voids older plans.
INSERT INTO compdb_internal.former_counts ({{count columns}}, replaced_in)
SELECT {{count columns}}, 0 FROM compdb_internal.counts LIMIT 2000;
ANALYZE compdb_internal.former_counts (id);
UPDATE compdb_internal.waves SET are_open = true;

-- name: next_wave
SELECT published + 1 FROM compdb_internal.waves;

-- name: occupy_lane
SELECT pg_advisory_lock(3, pg_backend_pid());

-- name: vacate_lane
SELECT pg_advisory_unlock(3, pg_backend_pid());

-- name: await_blocked_lanes
-- A lane may queue behind someone's VACUUM FULL or REINDEX, which waits for the caller, who waits
-- for the lane. The server unties that only if it sees all three waits.
WITH locks AS MATERIALIZED (
    SELECT * FROM pg_locks WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
)
SELECT pg_advisory_lock_shared(3, pid), pg_advisory_unlock_shared(3, pid) FROM (
    SELECT pid FROM locks WHERE (locktype, classid, objid, objsubid) = ('advisory', 3, pid::oid, 2)
    INTERSECT SELECT pid FROM locks WHERE locktype = 'relation' AND NOT granted
) AS lane;

-- name: join_wave
-- No row if the wave was taken back. The lock makes `take_wave_back` wait for this transaction.
-- Its commit need not wait for the disk, since the one that publishes it comes later in the log.
SELECT set_config('synchronous_commit', 'off', true), set_config('enable_seqscan', 'off', true)
FROM compdb_internal.waves WHERE are_open AND published + 1 = %(wave)s FOR SHARE;

-- name: publish_wave
UPDATE compdb_internal.waves SET published = %(wave)s;

-- name: forget_former_counts
DELETE FROM compdb_internal.former_counts WHERE replaced_in <= (SELECT published FROM compdb_internal.waves);

-- name: vacuum_former_counts
VACUUM (SKIP_LOCKED, TRUNCATE off) compdb_internal.former_counts;

-- name: vacuum_counts
VACUUM (SKIP_LOCKED, TRUNCATE off) compdb_internal.counts;

-- name: close_waves
DELETE FROM compdb_internal.former_counts;
UPDATE compdb_internal.waves SET are_open = false;

-- name: are_former_counts_read
-- `shrink_former_counts` would wait five seconds for such a reader, and then give up.
SELECT EXISTS (
    SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE (datname, relation, mode) = (current_database(), 'compdb_internal.former_counts'::regclass, 'AccessShareLock')
);

-- name: shrink_former_counts
-- As autovacuum would: it gives the space back only if no reader is in the way.
VACUUM (SKIP_LOCKED) compdb_internal.former_counts;

-- name: are_waves_open
SELECT are_open FROM compdb_internal.waves;

-- name: take_wave_back
-- One transaction. The wave's number is used up, so that no straggler can join a later one.
-- The statistics may date from before the ingest, when a loop over both tables looked cheap.
SELECT set_config('enable_nestloop', 'off', true);
UPDATE compdb_internal.waves SET are_open = false, published = published + 1;
DELETE FROM compdb_internal.counts WHERE wave = (SELECT published FROM compdb_internal.waves);
INSERT INTO compdb_internal.counts ({{count columns}})
SELECT {{count columns}} FROM compdb_internal.former_counts
WHERE replaced_in = (SELECT published FROM compdb_internal.waves);
DELETE FROM compdb_internal.former_counts;
DELETE FROM compdb_internal.sentences AS sentence
WHERE NOT EXISTS (SELECT FROM compdb_internal.content_sentences WHERE sentence_id = sentence.id);
