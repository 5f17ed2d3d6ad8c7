-- The stored documents.

CREATE OR REPLACE VIEW compdb.documents AS
SELECT document.id, document.path COLLATE "default", document.labels[cardinality(document.labels)] AS label,
    content.words, document.ingested_at,
    (SELECT min(earlier.id) FROM compdb_internal.documents AS earlier
     WHERE earlier.content_id = document.content_id AND earlier.id < document.id) AS copy_of,
    document.labels
FROM compdb_internal.documents AS document
JOIN compdb_internal.contents AS content ON content.id = document.content_id;

-- The documents that `doc` names, and how: by path or folder, by label, or by id.
CREATE OR REPLACE FUNCTION compdb_internal.documents_named(doc text)
RETURNS TABLE (id bigint, content_id integer, kind integer) LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT id, content_id, 1 FROM compdb_internal.documents
    WHERE doc <> '' AND (
        path = doc
        OR path > rtrim(doc, '/') || '/' AND path < rtrim(doc, '/') || '0'
        OR path > rtrim(doc, '\') || '\' AND path < rtrim(doc, '\') || ']'
    )
    UNION ALL
    SELECT id, content_id, 2 FROM compdb_internal.documents WHERE labels @> ARRAY[doc]
    UNION ALL
    SELECT id, content_id, 3 FROM compdb_internal.documents
    WHERE id = substring(doc COLLATE "C" FROM '^[0-9]{1,18}$')::bigint;
END;

COMMENT ON VIEW compdb.documents IS
    'One row for each stored file.';
COMMENT ON COLUMN compdb.documents.id IS 'Stays the same when a revision replaces the text.';
COMMENT ON COLUMN compdb.documents.path IS 'The absolute path when it was ingested. A reused name appears more than once.';
COMMENT ON COLUMN compdb.documents.label IS 'The latest job it was ingested for.';
COMMENT ON COLUMN compdb.documents.words IS 'Its number of words.';
COMMENT ON COLUMN compdb.documents.ingested_at IS 'When its present text was stored.';
COMMENT ON COLUMN compdb.documents.copy_of IS 'The first document with the same text, which counts once; else null.';
COMMENT ON COLUMN compdb.documents.labels IS 'Every job it was ingested for, the latest last. Each of them finds it.';
