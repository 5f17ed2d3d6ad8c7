-- What a client polls, to notice that the corpus has changed.

-- name: change_marks
-- `edition` changes when text comes or goes, and again when that has been scored. `stamp` changes
-- with every operation; it has their number too, since they may commit out of order.
SELECT status.language, status.stale, status.words, status.documents, run.id AS run, run.candidates,
    concat_ws(' ', status.documents, (SELECT max(id) FROM compdb_internal.contents), run.candidates,
        EXISTS (SELECT FROM compdb_internal.pending),
        (SELECT sum(pairs) FROM compdb_internal.memories),
        (SELECT sum(hashtext(path || labels::text)) FROM compdb_internal.documents)) AS edition,
    (SELECT concat(count(*), ' ', max(id)) FROM compdb_internal.operations) AS stamp
FROM compdb.status
LEFT JOIN (SELECT * FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1) AS run ON true;
