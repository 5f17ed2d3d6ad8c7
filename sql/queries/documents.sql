-- name: list_documents
SELECT id, path, label, words, ingested_at, copy_of, labels FROM compdb.documents
WHERE %(ids)s::bigint[] IS NULL OR id = ANY (%(ids)s::bigint[]) ORDER BY path COLLATE "C", id;

-- name: documents_named
SELECT id, content_id, kind, kind = 2 AS is_label FROM compdb_internal.documents_named(%(doc)s);

-- name: current_files
SELECT id, path, file_digest FROM compdb_internal.documents
WHERE path = ANY (%(paths)s::text[]) AND NOT superseded;

-- name: documents_at
SELECT id, content_id, superseded, words, digest
FROM compdb_internal.documents, LATERAL (
    SELECT words, digest FROM compdb_internal.contents WHERE id = content_id
) AS content
WHERE path = %(path)s ORDER BY superseded, id DESC;

-- name: documents_under
SELECT id, path FROM compdb_internal.documents
WHERE id IN (SELECT id FROM compdb_internal.documents_named(%(folder)s) WHERE kind = 1) ORDER BY path, id;

-- name: content_with_digest
SELECT id, (SELECT path FROM compdb_internal.documents WHERE content_id = content.id ORDER BY id LIMIT 1)
FROM compdb_internal.contents AS content WHERE digest = %(digest)s;

-- name: add_content
INSERT INTO compdb_internal.contents (words, pretagged, digest) VALUES (0, %(pretagged)s, %(digest)s)
RETURNING id;

-- name: set_content_words
UPDATE compdb_internal.contents SET words = %(words)s WHERE id = %(content)s;

-- name: add_document
INSERT INTO compdb_internal.documents (content_id, path, labels, file_digest)
VALUES (%(content)s, %(path)s, array_remove(ARRAY[%(label)s::text], NULL), %(file_digest)s)
RETURNING id;

-- name: replace_document
UPDATE compdb_internal.documents
SET ingested_at = CASE content_id WHEN %(content)s THEN ingested_at ELSE now() END,
    content_id = %(content)s, file_digest = %(file_digest)s, superseded = false
WHERE id = %(id)s;

-- name: supersede_others
UPDATE compdb_internal.documents SET superseded = true
WHERE path = %(path)s AND id <> %(id)s AND NOT superseded;

-- name: label_documents
-- A document stays in its earlier jobs too.
UPDATE compdb_internal.documents SET labels = array_remove(labels, %(label)s::text) || %(label)s::text
WHERE id = ANY (%(ids)s::bigint[]) AND %(label)s::text IS NOT NULL;

-- name: other_labels
SELECT id, path, ARRAY(SELECT label FROM unnest(labels) AS label WHERE label <> ALL (%(labels)s::text[])) AS labels
FROM compdb_internal.documents WHERE id = ANY (%(ids)s::bigint[]);

-- name: set_labels
UPDATE compdb_internal.documents SET labels = %(labels)s::text[] WHERE id = %(id)s;

-- name: pass_labels_on
-- A file that was only moved or renamed stays in its jobs.
UPDATE compdb_internal.documents AS heir
SET labels = ARRAY(
    SELECT DISTINCT label FROM compdb_internal.documents AS gone, unnest(gone.labels) AS label
    WHERE gone.id = ANY (%(ids)s::bigint[]) AND gone.content_id = heir.content_id AND label <> ALL (heir.labels)
) || labels
WHERE id <> ALL (%(ids)s::bigint[])
    AND content_id IN (SELECT content_id FROM compdb_internal.documents WHERE id = ANY (%(ids)s::bigint[]));

-- name: delete_document
DELETE FROM compdb_internal.documents WHERE id = %(id)s RETURNING content_id;

-- name: is_orphaned
SELECT NOT EXISTS (SELECT FROM compdb_internal.documents WHERE content_id = %(content)s);

-- name: closest_document
-- The other document that holds most of some sentences. Boilerplate, which is everywhere, is not
-- followed all the way.
SELECT document.id, document.path, shared.sentences,
    (SELECT max(position) + 1 FROM compdb_internal.content_sentences WHERE content_id = shared.content_id) AS size
FROM (
    SELECT link.content_id, count(DISTINCT wanted) AS sentences
    FROM unnest(%(ids)b::bigint[]) AS wanted, LATERAL (
        SELECT content_id FROM compdb_internal.content_sentences
        WHERE sentence_id = wanted AND content_id < %(content)s LIMIT 50
    ) AS link
    GROUP BY link.content_id
) AS shared
JOIN compdb_internal.documents AS document USING (content_id)
ORDER BY shared.sentences DESC, document.id DESC LIMIT 1;

-- name: has_documents
SELECT EXISTS (SELECT FROM compdb_internal.documents);

-- name: set_language
-- The entries' lemmas were those of the old language.
WITH unsure AS (UPDATE compdb_internal.entries SET provisional = true)
UPDATE compdb_internal.corpus SET language = %(language)s, pipeline = %(pipeline)s, analyser = NULL;

-- name: set_analyser
UPDATE compdb_internal.corpus SET analyser = %(analyser)s;

-- name: list_contents
SELECT id, pretagged, words FROM compdb_internal.contents ORDER BY id;

-- name: set_text_aside
-- For a rebuild. DELETE, because TRUNCATE would block readers or show them nothing.
CREATE TEMPORARY TABLE old_text ON COMMIT DROP AS
SELECT link.content_id, link.position, link.opens_block, link.marks, sentence.*
FROM compdb_internal.content_sentences AS link
JOIN compdb_internal.sentences AS sentence ON sentence.id = link.sentence_id;
CREATE INDEX ON old_text (content_id, position);
CREATE TEMPORARY TABLE old_dates ON COMMIT DROP AS SELECT id, first_seen FROM compdb_internal.ngrams;
DELETE FROM compdb_internal.content_sentences;
DELETE FROM compdb_internal.sentences;
DELETE FROM compdb_internal.ngrams;
DELETE FROM compdb_internal.contexts;
DELETE FROM compdb_internal.totals;
DELETE FROM compdb_internal.spellings;
DELETE FROM compdb_internal.acronyms;
INSERT INTO compdb_internal.pending (words) VALUES (0);

-- name: old_sentences
SELECT position, opens_block, marks, id, text, lemmas, tags, spans FROM pg_temp.old_text
WHERE content_id = %(content)s AND position > %(after)s ORDER BY position LIMIT %(rows)s;

-- name: restore_dates
UPDATE compdb_internal.ngrams AS ngram SET first_seen = old.first_seen
FROM pg_temp.old_dates AS old WHERE old.id = ngram.id;

-- name: doubt_all_entries
UPDATE compdb_internal.entries SET provisional = true;

-- name: analyse_counts
ANALYZE compdb_internal.ngrams, compdb_internal.contexts, compdb_internal.content_sentences,
    compdb_internal.documents, compdb_internal.contents, compdb_internal.spellings;

-- name: link_lines
INSERT INTO compdb_internal.content_sentences (content_id, position, sentence_id, opens_block, marks)
SELECT * FROM unnest(
    %(contents)b::bigint[], %(positions)b::bigint[], %(ids)b::bigint[], %(opens)b::boolean[], %(marks)b::bytea[]
);

-- name: page_of_lines
SELECT link.position, link.opens_block, link.marks, sentence.id, sentence.text, sentence.lemmas, sentence.tags, sentence.spans
FROM compdb_internal.content_sentences AS link
JOIN compdb_internal.sentences AS sentence ON sentence.id = link.sentence_id
WHERE link.content_id = %(content)s AND link.position > %(after)s
ORDER BY link.position LIMIT %(rows)s;
