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
-- Under each path, the present document comes first.
SELECT * FROM compdb_internal.stored_documents WHERE path = ANY (%(paths)b::text[]) ORDER BY superseded, id DESC;

-- name: documents_once_at
SELECT former, document.*
FROM compdb_internal.stored_documents AS document, unnest(former_paths) AS former
WHERE cardinality(former_paths) > 0 AND former = ANY (%(paths)b::text[]) ORDER BY id DESC;

-- name: documents_called
SELECT * FROM compdb_internal.stored_documents
WHERE split_part(translate(path, chr(92), '/'), '/', -1) = ANY (%(names)b::text[]) AND NOT superseded
ORDER BY id DESC;

-- name: documents_with_bytes
SELECT * FROM compdb_internal.stored_documents WHERE file_digest = ANY (%(digests)b::bytea[]) ORDER BY id;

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

-- name: add_document
INSERT INTO compdb_internal.documents (content_id, path, labels, file_digest, reader, markup, translations, links)
VALUES (%(content)s, %(path)s, %(labels)s::text[], %(file_digest)s, %(reader)s, %(markup)b,
        %(translations)s::jsonb, %(links)s::text[])
RETURNING id;

-- name: add_new_texts
-- `find_or_add_content` and `add_document` for many files whose texts are distinct and new, in order.
WITH given AS (
    SELECT * FROM ROWS FROM (
        unnest(%(digests)b::bytea[]), unnest(%(markups)b::bytea[]), unnest(%(file_digests)b::bytea[]),
        json_to_recordset(%(details)s::json)
            AS (path text, labels text[], links text[], pretagged boolean, translations jsonb)
    ) WITH ORDINALITY AS given (digest, markup, file_digest)
), content AS (
    INSERT INTO compdb_internal.contents (words, pretagged, digest, markup_digest)
    SELECT 0, pretagged, digest, sha256(nullif(markup, ''::bytea)) FROM given ORDER BY ordinality
    RETURNING id, digest
), document AS (
    INSERT INTO compdb_internal.documents (content_id, path, labels, file_digest, reader, markup, translations, links)
    SELECT content.id, path, labels, file_digest, %(reader)s, markup, translations, links
    FROM given JOIN content USING (digest) ORDER BY ordinality
    RETURNING id, content_id
)
SELECT id, content_id FROM document ORDER BY id;

-- name: replace_document
-- A file that was only read again keeps its date.
UPDATE compdb_internal.documents
SET ingested_at = CASE WHEN content_id = %(content)s OR file_digest = %(file_digest)s THEN ingested_at ELSE now() END,
    content_id = %(content)s, file_digest = %(file_digest)s, reader = %(reader)s, markup = %(markup)b,
    translations = %(translations)s::jsonb
WHERE id = %(id)s;

-- name: place_document
-- Any other document at the path has lost it.
WITH others AS (
    UPDATE compdb_internal.documents SET superseded = true
    WHERE path = %(path)s AND id <> %(id)s AND NOT superseded
)
UPDATE compdb_internal.documents
SET path = %(path)s, superseded = false, labels = %(labels)s::text[], former_paths = %(former_paths)s::text[],
    links = %(links)s::text[]
WHERE id = %(id)s;

-- name: rename_documents
-- Sets the names by which they are found, other than their paths.
UPDATE compdb_internal.documents AS document
SET labels = given.labels, former_paths = given.former_paths, links = given.links
FROM jsonb_to_recordset(%(documents)s::jsonb) AS given (id bigint, labels text[], former_paths text[], links text[])
WHERE document.id = given.id;

-- name: pass_labels_on
-- A text that stays under another path stays in its jobs. Gives the heirs with all their labels.
SELECT heir.id, heir.former_paths, heir.links, gained.labels || heir.labels AS labels
FROM (
    SELECT content_id, array_agg(DISTINCT label) AS labels
    FROM compdb_internal.documents, unnest(labels) AS label WHERE id = ANY (%(ids)b::bigint[]) GROUP BY content_id
) AS gone
JOIN compdb_internal.documents AS heir USING (content_id),
    LATERAL (SELECT ARRAY(SELECT label FROM unnest(gone.labels) AS label WHERE label <> ALL (heir.labels))) AS gained (labels)
WHERE heir.id <> ALL (%(ids)b::bigint[]) AND cardinality(gained.labels) > 0;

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
