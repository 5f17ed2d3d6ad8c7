-- The stored documents.

CREATE OR REPLACE VIEW compdb.documents AS
SELECT document.id, document.path COLLATE "default", document.labels[cardinality(document.labels)] AS label,
    content.words, document.ingested_at,
    (SELECT min(earlier.id) FROM compdb_internal.documents AS earlier
     WHERE earlier.content_id = document.content_id AND earlier.id < document.id) AS copy_of,
    document.labels, document.former_paths
FROM compdb_internal.documents AS document
JOIN compdb_internal.contents AS content ON content.id = document.content_id;

-- What an ingest needs to know of each.
CREATE OR REPLACE VIEW compdb_internal.stored_documents AS
SELECT document.id, content_id, path, superseded, labels, former_paths, links, file_digest, reader,
    translations, content.words, content.digest
FROM compdb_internal.documents AS document,
    LATERAL (SELECT * FROM compdb_internal.contents WHERE id = content_id LIMIT 1) AS content;

-- What `document_changes` remembers of each. `pairs` tells one set of pairs from another.
CREATE OR REPLACE VIEW compdb_internal.document_states AS
SELECT document.id, to_jsonb(document) || jsonb_build_object(
    'digest', encode(content.digest, 'hex'),
    'pretagged', content.pretagged,
    'analyser', (SELECT analyser FROM compdb_internal.corpus),
    'pairs', (SELECT bit_xor(pair_id) FROM compdb_internal.document_pairs WHERE document_id = document.id)
) AS state
FROM compdb_internal.documents AS document,
    LATERAL (SELECT * FROM compdb_internal.contents WHERE id = content_id LIMIT 1) AS content;

-- Whether a path is `doc`, or lies in the folder `doc`. The bounds let an index serve.
CREATE OR REPLACE FUNCTION compdb_internal.is_within(path text, doc text) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN doc <> '' AND (
    path COLLATE "C" = doc
    OR path COLLATE "C" > rtrim(doc, '/') || '/' AND path COLLATE "C" < rtrim(doc, '/') || '0'
    OR path COLLATE "C" > rtrim(doc, '\') || '\' AND path COLLATE "C" < rtrim(doc, '\') || ']'
);

-- The documents that `doc` names, and how: by path or folder, by label, or by id. A path that a
-- document had before it moved, or that led to it by a link, still names it. A job that got
-- no document gives one row of zeros, so that a filter by it finds nothing, and does not fail.
CREATE OR REPLACE FUNCTION compdb_internal.documents_named(doc text)
RETURNS TABLE (id bigint, content_id integer, kind integer) LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT id, content_id, 1 FROM compdb_internal.documents WHERE compdb_internal.is_within(path, doc)
    UNION
    SELECT id, content_id, 1 FROM compdb_internal.documents, unnest(former_paths) AS former
    WHERE cardinality(former_paths) > 0 AND compdb_internal.is_within(former, doc)
    UNION
    SELECT id, content_id, 1 FROM compdb_internal.documents, unnest(links) AS link
    WHERE cardinality(links) > 0 AND compdb_internal.is_within(link, doc)
    UNION ALL
    SELECT id, content_id, 2 FROM compdb_internal.documents WHERE labels @> ARRAY[doc]
    UNION ALL
    SELECT 0, 0, 2 FROM compdb_internal.empty_labels
    WHERE label = doc AND NOT EXISTS (SELECT FROM compdb_internal.documents WHERE labels @> ARRAY[doc])
    UNION ALL
    SELECT id, content_id, 3 FROM compdb_internal.documents
    WHERE id = substring(doc COLLATE "C" FROM '^[0-9]{1,18}$')::bigint;
END;

COMMENT ON VIEW compdb.documents IS
    'One row for each stored file.';
COMMENT ON COLUMN compdb.documents.id IS 'Stays the same through revisions, moves and reverts.';
COMMENT ON COLUMN compdb.documents.path IS 'The absolute path when it was last ingested. A reused name appears more than once.';
COMMENT ON COLUMN compdb.documents.label IS 'The latest job it was ingested for.';
COMMENT ON COLUMN compdb.documents.words IS 'Its number of words.';
COMMENT ON COLUMN compdb.documents.ingested_at IS 'When its present text was stored.';
COMMENT ON COLUMN compdb.documents.copy_of IS 'The first document with the same text, which counts once; else null.';
COMMENT ON COLUMN compdb.documents.labels IS 'Every job it was ingested for, the latest last. Each of them finds it.';
COMMENT ON COLUMN compdb.documents.former_paths IS 'Where it was before it moved, or lies on another machine. Each of them finds it.';
