-- name: first_paths_with_texts
-- For each digest, the path of an early document with that text, or null.
SELECT ARRAY(
    SELECT (
        SELECT (array_agg(path ORDER BY id))[1] FROM (
            SELECT id, path FROM compdb_internal.documents
            WHERE content_id = (SELECT id FROM compdb_internal.contents WHERE digest = wanted) LIMIT 100
        ) AS holders
    )
    FROM unnest(%(digests)b::bytea[]) AS wanted
);

-- name: find_or_add_contents
WITH given AS (
    SELECT DISTINCT ON (digest) *, (SELECT id FROM compdb_internal.contents WHERE digest = given.digest)
    FROM unnest(%(digests)b::bytea[], %(markups)b::bytea[], %(pretagged)b::boolean[])
        WITH ORDINALITY AS given (digest, markup, pretagged)
    ORDER BY digest, ordinality
), added AS (
    INSERT INTO compdb_internal.contents (words, pretagged, digest, markup_digest)
    SELECT 0, pretagged, digest, sha256(nullif(markup, ''::bytea)) FROM given WHERE id IS NULL ORDER BY ordinality
    RETURNING id, digest
)
SELECT id, digest, false AS is_new FROM given WHERE id IS NOT NULL UNION ALL SELECT id, digest, true FROM added;

-- name: add_content_words
UPDATE compdb_internal.contents AS content SET words = content.words + given.words
FROM unnest(%(contents)b::integer[], %(words)b::bigint[]) AS given (id, words) WHERE content.id = given.id;

-- name: retire_contents
-- Spoils their digests, so that no text that arrives later is taken for one of them.
UPDATE compdb_internal.contents SET digest = int4send(id) WHERE id = ANY (%(contents)b::integer[]);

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
-- About one in `stride`, chosen by their hashes, so that another text's sample has the same ones.
SELECT sentence.text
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
