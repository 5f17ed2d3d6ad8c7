-- name: are_texts_stored
SELECT ARRAY(
    SELECT (SELECT id FROM compdb_internal.contents WHERE digest = wanted) IS NOT NULL
    FROM unnest(%(digests)b::bytea[]) AS wanted
);

-- name: first_path_with_text
SELECT (array_agg(path ORDER BY id))[1] FROM (
    SELECT id, path FROM compdb_internal.documents
    WHERE content_id = (SELECT id FROM compdb_internal.contents WHERE digest = %(digest)s) LIMIT 100
) AS holders;

-- name: find_or_add_content
WITH known AS (SELECT id FROM compdb_internal.contents WHERE digest = %(digest)s), added AS (
    INSERT INTO compdb_internal.contents (words, pretagged, digest, markup_digest)
    SELECT 0, %(pretagged)s, %(digest)s, sha256(nullif(%(markup)b, ''::bytea)) WHERE NOT EXISTS (TABLE known)
    RETURNING id
)
SELECT id, false AS is_new FROM known UNION ALL SELECT id, true FROM added;

-- name: add_content_words
UPDATE compdb_internal.contents AS content SET words = content.words + given.words
FROM unnest(%(contents)b::integer[], %(words)b::bigint[]) AS given (id, words) WHERE content.id = given.id;

-- name: disown_content
-- No text that arrives later can be taken for this one.
UPDATE compdb_internal.contents SET digest = int4send(id) WHERE id = %(content)s;

-- name: orphaned_contents
SELECT id FROM compdb_internal.contents AS content
WHERE id = ANY (%(contents)b::integer[])
    AND NOT EXISTS (SELECT FROM compdb_internal.documents WHERE content_id = content.id)
ORDER BY id;

-- name: delete_contents
WITH links AS (DELETE FROM compdb_internal.content_sentences WHERE content_id = ANY (%(contents)b::integer[])),
    gone AS (DELETE FROM compdb_internal.contents WHERE id = ANY (%(contents)b::integer[]) RETURNING pretagged)
INSERT INTO compdb_internal.pending (words, pretagged, ngram_ids, frequency, evidence)
SELECT 0, true, '{}', '{}', '{}' FROM gone WHERE pretagged LIMIT 1;

-- name: link_lines
INSERT INTO compdb_internal.content_sentences (content_id, position, sentence_id, opens_block, marks)
SELECT * FROM unnest(
    %(contents)b::bigint[], %(positions)b::bigint[], %(ids)b::bigint[], %(opens)b::boolean[], %(marks)b::bytea[]
);

-- name: copy_links
COPY compdb_internal.content_sentences (content_id, position, sentence_id, opens_block, marks)
FROM STDIN (FORMAT binary);

-- name: page_of_links
SELECT content_id, position, sentence_id, marks FROM compdb_internal.content_sentences
WHERE content_id = %(content)s AND position > %(after)s ORDER BY position LIMIT %(rows)s;

-- name: sampled_sentences
-- One sentence in `stride`, and whether another document holds it too. A file of the same name in
-- another folder is no witness, being likely a version of this one.
SELECT sentence.text, sentence.uses > 1 AND EXISTS (
    SELECT FROM (
        SELECT content_id FROM compdb_internal.content_sentences
        WHERE sentence_id = link.sentence_id AND content_id <> link.content_id LIMIT 5
    ) AS other JOIN compdb_internal.documents AS witness USING (content_id)
    WHERE witness.path = %(path)s OR split_part(translate(witness.path, chr(92), '/'), '/', -1) <> %(name)s
) AS is_elsewhere
FROM compdb_internal.content_sentences AS link,
    LATERAL (SELECT * FROM compdb_internal.sentences WHERE id = link.sentence_id LIMIT 1) AS sentence
WHERE link.content_id = %(content)s AND mod(link.sentence_id, %(stride)s) = 0
ORDER BY link.position;

-- name: outdated_markup
-- The contents whose lines do not have the richest markup among their documents', with that markup.
SELECT content.id, richest.markup
FROM compdb_internal.contents AS content, LATERAL (
    SELECT markup FROM compdb_internal.documents WHERE content_id = content.id
    ORDER BY length(markup) DESC, markup LIMIT 1
) AS richest
WHERE content.id = ANY (%(contents)b::integer[])
    AND content.markup_digest IS DISTINCT FROM sha256(nullif(richest.markup, ''::bytea));

-- name: mark_lines
UPDATE compdb_internal.content_sentences AS link SET marks = given.marks
FROM unnest(%(positions)b::integer[], %(marks)b::bytea[]) AS given (position, marks)
WHERE link.content_id = %(content)s AND link.position = given.position;

-- name: set_markup_digest
UPDATE compdb_internal.contents SET markup_digest = sha256(nullif(%(markup)b, ''::bytea)) WHERE id = %(content)s;

-- name: ngrams_beyond
-- Those that have more occurrences than these.
SELECT ARRAY(
    SELECT id FROM unnest(%(ids)b, %(occurrences)b) AS given (id, occurrences)
    JOIN compdb_internal.ngrams USING (id) WHERE frequency > occurrences
);

-- name: correct_documents
UPDATE compdb_internal.counts AS ngram SET documents = documents + given.change
FROM unnest(%(ids)b, %(changes)b) AS given (id, change) WHERE ngram.id = given.id;

-- name: analyse_counts
ANALYZE compdb_internal.counts, compdb_internal.waves, compdb_internal.content_sentences,
    compdb_internal.documents, compdb_internal.contents, compdb_internal.spellings;

-- name: prepare_to_count
-- Statistics taken after a large removal show many pages with few rows. The planner would then
-- hold what it takes for a tiny table in memory, and read all of it for each row of a batch. This
-- forbids that for the transaction, and says whether the counts have outgrown their statistics.
SELECT set_config('enable_material', 'off', true), reltuples >= 0 AND relpages > 10 AND
    10 * reltuples / greatest(relpages, 1) * pg_relation_size(oid) / current_setting('block_size')::integer
        < (SELECT sum(ngrams) FROM compdb_internal.totals) AS has_outgrown
FROM pg_class WHERE oid = 'compdb_internal.counts'::regclass;

-- name: analyse_sentences
ANALYZE compdb_internal.sentences (id);

-- name: plan_in_bulk
-- Undoes `use_indexes_only` and `prepare_to_count`.
SELECT set_config(name, 'on', true)
FROM unnest('{enable_seqscan, enable_hashjoin, enable_mergejoin, enable_material}'::text[]) AS name;
