-- name: list_documents
SELECT id, path, label, words, ingested_at, copy_of, labels, former_paths FROM compdb.documents
WHERE %(ids)s::bigint[] IS NULL OR id = ANY (%(ids)s::bigint[]) ORDER BY path COLLATE "C", id;

-- name: documents_named
SELECT id, content_id, kind, kind = 2 AS is_label FROM compdb_internal.documents_named(%(doc)s);

-- name: has_documents
SELECT EXISTS (SELECT FROM compdb_internal.documents);

-- name: documents_with_ids
SELECT * FROM compdb_internal.stored_documents WHERE id = ANY (%(ids)b::bigint[]) ORDER BY path, id;

-- name: documents_at
SELECT * FROM compdb_internal.stored_documents WHERE path = ANY (%(paths)b::text[]) ORDER BY id;

-- name: documents_like
-- Those with the bytes or the file name of one of some files, or that once had its path.
SELECT * FROM compdb_internal.stored_documents
WHERE id = ANY (ARRAY(
    SELECT id FROM compdb_internal.documents WHERE file_digest = ANY (%(digests)b::bytea[])
    UNION SELECT id FROM compdb_internal.documents
    WHERE split_part(translate(path, chr(92), '/'), '/', -1) IN (
        SELECT split_part(translate(given, chr(92), '/'), '/', -1) FROM unnest(%(paths)b::text[]) AS given
    )
    UNION SELECT id FROM compdb_internal.documents, unnest(former_paths) AS former
    WHERE cardinality(former_paths) > 0 AND former IN (SELECT unnest(%(paths)b::text[]))
))
ORDER BY id;

-- name: documents_under
SELECT * FROM compdb_internal.stored_documents WHERE compdb_internal.is_within(path, %(folder)s) ORDER BY path, id;

-- name: documents_linked_from
SELECT * FROM compdb_internal.stored_documents
WHERE cardinality(links) > 0
    AND EXISTS (SELECT FROM unnest(links) AS link WHERE compdb_internal.is_within(link, %(folder)s))
ORDER BY path, id;

-- name: is_sole_holder
SELECT count(*) = 1 FROM (SELECT FROM compdb_internal.documents WHERE content_id = %(content)s LIMIT 2) AS holders;

-- name: has_same_markup
SELECT markup = %(markup)b FROM compdb_internal.documents WHERE id = %(id)s;

-- name: add_documents
-- Gives their ids, in order.
WITH added AS (
    INSERT INTO compdb_internal.documents (markup, file_digest, content_id, path, labels, links, translations, reader)
    SELECT markup, file_digest, content, path, labels, links, translations, %(reader)s
    FROM ROWS FROM (
        unnest(%(markups)b::bytea[]), unnest(%(file_digests)b::bytea[]),
        json_to_recordset(%(details)s::json) AS (content integer, path text, labels text[], links text[], translations jsonb)
    ) WITH ORDINALITY AS given (markup, file_digest)
    ORDER BY ordinality
    RETURNING id
)
SELECT id FROM added ORDER BY id;

-- name: replace_document
-- A file that was only read again keeps its date.
UPDATE compdb_internal.documents
SET ingested_at = CASE WHEN content_id = %(content)s OR file_digest = %(file_digest)s THEN ingested_at ELSE now() END,
    content_id = %(content)s, file_digest = %(file_digest)s, reader = %(reader)s, markup = %(markup)b,
    translations = %(translations)s::jsonb
WHERE id = %(id)s;

-- name: place_documents
WITH others AS (
    UPDATE compdb_internal.documents SET superseded = true
    WHERE path = ANY (%(paths)b::text[]) AND id <> ALL (%(ids)b::bigint[]) AND NOT superseded
)
UPDATE compdb_internal.documents AS document SET path = given.path, superseded = false
FROM unnest(%(ids)b::bigint[], %(paths)b::text[]) AS given (id, path) WHERE document.id = given.id;

-- name: rename_documents
-- Sets the names by which they are found, other than their paths.
UPDATE compdb_internal.documents AS document
SET labels = given.labels, former_paths = given.former_paths, links = given.links
FROM jsonb_to_recordset(%(documents)s::jsonb) AS given (id bigint, labels text[], former_paths text[], links text[])
WHERE document.id = given.id;

-- name: pass_labels_on
-- A text that stays under another path stays in its jobs. Gives the heirs with all their labels.
SELECT heir.id, gained.labels || heir.labels AS labels, heir.former_paths, heir.links
FROM (
    SELECT content_id, array_agg(DISTINCT label) AS labels
    FROM compdb_internal.documents, unnest(labels) AS label WHERE id = ANY (%(ids)b::bigint[]) GROUP BY content_id
) AS gone
JOIN compdb_internal.documents AS heir USING (content_id),
    LATERAL (SELECT ARRAY(SELECT label FROM unnest(gone.labels) AS label WHERE label <> ALL (heir.labels))) AS gained (labels)
WHERE heir.id <> ALL (%(ids)b::bigint[]) AND cardinality(gained.labels) > 0;

-- name: forget_empty_label
DELETE FROM compdb_internal.empty_labels WHERE label = %(label)s;

-- name: note_label_if_empty
INSERT INTO compdb_internal.empty_labels
SELECT %(label)s WHERE NOT EXISTS (SELECT FROM compdb_internal.documents WHERE labels @> ARRAY[%(label)s::text]);

-- name: count_without_label
SELECT count(*) FROM compdb_internal.documents WHERE id = ANY (%(ids)b::bigint[]) AND %(label)s <> ALL (labels);

-- name: delete_documents
DELETE FROM compdb_internal.documents WHERE id = ANY (%(ids)b::bigint[]) RETURNING content_id;

-- name: documents_with_pairs
SELECT id FROM unnest(%(ids)b::bigint[]) AS id,
    LATERAL (SELECT FROM compdb_internal.document_pairs WHERE document_id = id LIMIT 1) AS pair;

-- name: closest_documents
-- The documents that hold most of some sentences: those `among` some ids, or else all up to the id
-- `newest`. Boilerplate, which is everywhere, is not followed all the way.
SELECT document.*
FROM (
    SELECT link.content_id, count(DISTINCT wanted) AS sentences
    FROM unnest(%(ids)b::bigint[]) AS wanted, LATERAL (
        SELECT content_id FROM compdb_internal.content_sentences WHERE sentence_id = wanted LIMIT 50
    ) AS link
    GROUP BY link.content_id
) AS shared
JOIN compdb_internal.stored_documents AS document USING (content_id)
WHERE coalesce(document.id = ANY (%(among)b::bigint[]), document.id <= %(newest)s::bigint)
ORDER BY shared.sentences DESC, document.id DESC LIMIT 3;

-- name: corpus_extent
SELECT coalesce((SELECT max(id) FROM compdb_internal.documents), 0) AS newest,
    coalesce((SELECT frequency FROM compdb_internal.totals WHERE words = 1), 0) AS words;

-- name: set_language
-- The entries' lemmas were those of the old language.
WITH unsure AS (UPDATE compdb_internal.entries SET provisional = true)
UPDATE compdb_internal.corpus SET language = %(language)s, pipeline = %(pipeline)s, analyser = NULL;

-- name: set_analyser
UPDATE compdb_internal.corpus SET analyser = %(analyser)s;

-- name: copies_of
SELECT * FROM compdb_internal.stored_documents
WHERE content_id = (SELECT content_id FROM compdb_internal.documents WHERE id = %(id)s) AND id <= %(newest)s
ORDER BY id DESC LIMIT 10;
