-- See sql/schema/15_counts.sql.

-- name: open_waves
UPDATE compdb_internal.waves SET are_open = true;

-- name: next_wave
SELECT published + 1 FROM compdb_internal.waves;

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

-- name: shrink_former_counts
-- As autovacuum would: it gives the space back only if no reader is in the way.
VACUUM (SKIP_LOCKED) compdb_internal.former_counts;

-- name: are_waves_open
SELECT are_open FROM compdb_internal.waves;

-- name: take_wave_back
-- One transaction. The wave's number is used up, so that no straggler can join a later one.
UPDATE compdb_internal.waves SET are_open = false, published = published + 1;
DELETE FROM compdb_internal.counts WHERE wave = (SELECT published FROM compdb_internal.waves);
INSERT INTO compdb_internal.counts ({{count columns}})
SELECT {{count columns}} FROM compdb_internal.former_counts
WHERE replaced_in = (SELECT published FROM compdb_internal.waves);
DELETE FROM compdb_internal.former_counts;
DELETE FROM compdb_internal.sentences AS sentence
WHERE NOT EXISTS (SELECT FROM compdb_internal.content_sentences WHERE sentence_id = sentence.id);
