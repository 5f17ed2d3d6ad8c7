-- The review page. Ids leave as text, because JavaScript would round them.

-- name: review_pulse
-- `edition` changes when text comes or goes, and again when that has been scored.
SELECT status.stale, status.words, status.documents, run.id AS run, run.candidates,
    concat_ws(' ', status.documents, (SELECT max(id) FROM compdb_internal.contents), run.candidates,
        EXISTS (SELECT FROM compdb_internal.pending)) AS edition
FROM compdb.status
LEFT JOIN (SELECT * FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1) AS run ON true;

-- name: review_labels
SELECT DISTINCT unnest(labels) AS label FROM compdb_internal.documents ORDER BY 1;

-- name: review_languages
-- The target languages in use, the commonest first.
SELECT language FROM compdb_internal.translations GROUP BY 1 ORDER BY count(*) DESC, 1;

-- name: review_labelled_contents
SELECT DISTINCT content_id FROM compdb_internal.documents
WHERE id = %(document)s::bigint OR labels @> ARRAY[%(label)s::text] ORDER BY 1;

-- name: review_recent_contents
-- What was first seen since then is in one of these. The margin covers the ingest's own duration.
SELECT DISTINCT content_id FROM compdb_internal.documents
WHERE ingested_at >= %(since)s::timestamptz - interval '1 hour'
    AND (%(contents)s::integer[] IS NULL OR content_id = ANY (%(contents)s::integer[]))
ORDER BY 1;

-- name: review_words_in
SELECT coalesce(sum(words), 0)::bigint FROM compdb_internal.contents WHERE id = ANY (%(contents)s::integer[]);

-- name: review_rows
-- A row for each of `lemmas`: the candidate that stands for its variants, if there is one, and the
-- entry that decides it. With a spelling, only the entry that a decision on it would go to.
SELECT id::text, coalesce(candidate.lemmas, asked.lemmas) AS lemmas,
    coalesce(candidate.joint_frequency, candidate.frequency) AS frequency, candidate.documents,
    candidate.probability, candidate.ln_lambda, coalesce(candidate.proposed, false) AS proposed,
    coalesce(entry.term, named.term) AS term,
    entry.entry_id AS entry, coalesce(entry.status, 'undecided') AS status, coalesce(entry.note, '') AS note,
    entry.decided_by AS by, entry.source,
    ARRAY(
        SELECT jsonb_build_object('language', language, 'text', translation, 'usage', usage)
        FROM compdb_internal.translations WHERE entry_id = entry.entry_id ORDER BY language, translation
    ) AS translations
FROM unnest(%(lemmas)s::text[], %(spellings)s::text[]) WITH ORDINALITY AS asked (lemmas, spelling, place)
CROSS JOIN LATERAL (
    SELECT compdb_internal.ngram_id(asked.lemmas), compdb_internal.variant_key(asked.lemmas) OFFSET 0
) AS own (ngram_id, variant_key)
CROSS JOIN LATERAL (
    SELECT coalesce(
        (SELECT coalesce(variant_of, id) FROM compdb_internal.scores WHERE id = own.ngram_id),
        (SELECT coalesce(variant_of, id) FROM compdb_internal.scores WHERE variant_key = own.variant_key LIMIT 1),
        own.ngram_id
    ) OFFSET 0
) AS head (id)
LEFT JOIN LATERAL (
    SELECT term, lemmas, frequency, joint_frequency, documents, probability, ln_lambda, proposed, variant_key
    FROM compdb_internal.described WHERE id = head.id OFFSET 0
) AS candidate ON true
CROSS JOIN LATERAL (
    SELECT CASE WHEN asked.spelling IS NULL OR compdb_internal.differ_as_headings(asked.spelling, candidate.term, false)
        THEN candidate.term ELSE asked.spelling END OFFSET 0
) AS named (term)
LEFT JOIN LATERAL (
    SELECT stored.id AS entry_id, stored.term COLLATE "default", status, note, decided_by, source
    FROM compdb_internal.entries AS stored
    WHERE stored.id = (SELECT coalesce(
        CASE WHEN asked.spelling IS NULL THEN (compdb_internal.deciding_entry(head.id, candidate.variant_key, named.term)).id END,
        (compdb_internal.entries_named(ARRAY[coalesce(asked.spelling, named.term)], ARRAY[asked.lemmas], NULL, false))[1]
    ))
) AS entry ON true
ORDER BY asked.place;

-- name: review_entries
-- Entries of one status, the latest first, whether they are candidates or not.
SELECT term, lemmas
FROM (
    SELECT * FROM compdb_internal.entries
    WHERE status = %(status)s AND id <> ALL (%(skip)s::bigint[])
        AND (%(words)s::integer[] IS NULL
            OR cardinality(array_remove(string_to_array(lemmas, ' '), '|')) = ANY (%(words)s::integer[]))
        AND (%(patterns)s::text[] IS NULL OR lemmas ~ ALL (%(patterns)s::text[])
            OR variant_key = %(variant_key)s::bigint)
    ORDER BY decided_at DESC, id DESC
    OFFSET 0
) AS entry
WHERE (%(since)s::timestamptz IS NULL OR %(since)s::timestamptz <= (
    SELECT min(first_seen) FROM compdb_internal.ngrams
    WHERE id = ANY (entry.ngram_id || ARRAY(SELECT id FROM compdb_internal.scores WHERE variant_key = entry.variant_key))
)) AND (%(contents)s::integer[] IS NULL OR EXISTS (
    SELECT FROM (
        SELECT entry.lemmas UNION SELECT lemmas FROM compdb_internal.scores WHERE variant_key = entry.variant_key
    ) AS member (lemmas), compdb_internal.occurrences(member.lemmas, 1, %(contents)s::integer[])
))
LIMIT %(limit)s;

-- name: review_facts
SELECT forms, pattern, ln_lambda, first_seen FROM compdb_internal.described WHERE id = %(id)s;

-- name: review_longer
SELECT lemmas FROM compdb_internal.scores
WHERE string_to_array(lemmas, ' ') @> string_to_array(%(lemmas)s, ' ') AND lemmas <> %(lemmas)s
    AND strpos(' ' || lemmas || ' ', ' ' || %(lemmas)s || ' ') > 0 AND probability + 0 > 0
ORDER BY probability + 0 DESC, id  -- the sum keeps the planner off the index of all probabilities
LIMIT %(limit)s;

-- name: review_shorter
SELECT lemmas FROM compdb_internal.scores
WHERE id = ANY (%(ids)s::bigint[]) AND probability + 0 > 0
ORDER BY words DESC, probability DESC, id
LIMIT %(limit)s;

-- name: review_entry_id
-- The entry that a spelling names. If the reviewer saw one and it is gone, it may have been respelled.
SELECT coalesce(
    (compdb_internal.entries_named(ARRAY[compdb_internal.tidy(%(term)s)], ARRAY[%(lemmas)s::text], NULL, false))[1],
    (SELECT entry.id FROM compdb_internal.entries AS entry
     WHERE %(had_entry)s AND variant_key = compdb_internal.variant_key(%(lemmas)s)
         AND EXISTS (SELECT FROM compdb_internal.history WHERE entry_id = entry.id AND term = %(term)s) LIMIT 1)
);

-- name: review_wait_for_term
-- Other reviewers of the term wait until the transaction ends, also while it has no entry to lock.
SELECT pg_advisory_xact_lock(1, (compdb_internal.variant_key(%(lemmas)s) >> 32)::integer);

-- name: review_entry
SELECT entry.id AS entry, term, status, coalesce(note, '') AS note, decided_by AS by, source,
    ARRAY(
        SELECT jsonb_build_object('language', language, 'text', translation, 'usage', usage)
        FROM compdb_internal.translations WHERE entry_id = entry.id ORDER BY language, translation
    ) AS translations
FROM compdb_internal.entries AS entry WHERE id = %(id)s;

-- name: review_tidy
SELECT compdb_internal.tidy(%(term)s);

-- name: review_spelling_is_taken
SELECT EXISTS (SELECT FROM compdb_internal.entries WHERE term = %(term)s);

-- name: review_counts
SELECT count(*) FILTER (WHERE status = 'accepted') AS accepted,
    count(*) FILTER (WHERE status = 'rejected') AS rejected,
    count(*) FILTER (WHERE status = 'deferred') AS deferred,
    (SELECT count(*) FROM compdb_internal.scores AS score
     WHERE proposed AND variant_of IS NULL AND words = ANY (%(words)s::smallint[]) AND NOT EXISTS (
        SELECT FROM compdb_internal.entries WHERE variant_key = score.variant_key AND status <> 'undecided'
     ) AND NOT EXISTS (
        SELECT FROM compdb_internal.entries WHERE ngram_id = score.id AND status <> 'undecided'
     )) AS proposed
FROM compdb_internal.entries;

-- name: review_verdicts
-- People's decisions on one term at a time, the earliest first: true for an accept.
SELECT coalesce(array_agg(status = 'accepted' ORDER BY decided_at, id), '{}')
FROM compdb_internal.entries
WHERE source IS NULL AND status IN ('accepted', 'rejected')
    AND NOT starts_with(coalesce(note, ''), %(bulk_note)s);

-- name: review_clusters
SELECT * FROM compdb.cluster_stats ORDER BY words, cluster;

-- name: review_cluster_sample
-- Ids are hashes, so the first ones are a fair sample, and the same one every time.
SELECT (SELECT term FROM compdb_internal.described WHERE id = tested.id), tested.mi,
    tested.frequency / model.mean_frequency AS rfc, tested.compound
FROM unnest('{false, true}'::boolean[]) AS side, LATERAL (
    SELECT * FROM compdb_internal.likelihoods
    WHERE words = %(words)s AND compound = side ORDER BY id LIMIT %(limit)s
) AS tested
JOIN compdb_internal.models AS model ON model.id = tested.model_id;
