-- name: corpus_id
SELECT id::text FROM compdb_internal.corpus;

-- name: wait_for_push_lock
-- Of two pushes at once, the one that read the dictionary later must also write later.
SELECT pg_advisory_lock(0, 80);

-- name: release_push_lock
SELECT pg_advisory_unlock(0, 80);
