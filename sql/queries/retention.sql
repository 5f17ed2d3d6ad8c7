-- name: remember_documents
-- Only the first call of an operation counts.
INSERT INTO compdb_internal.document_changes (operation_id, document_id, before)
SELECT %(operation)s, wanted, CASE WHEN %(existed)s THEN (SELECT state FROM compdb_internal.document_states WHERE id = wanted) END
FROM unnest(%(ids)b::bigint[]) AS wanted
ON CONFLICT DO NOTHING;

-- name: keep_texts
WITH pairs AS (
    INSERT INTO compdb_internal.kept_pairs
    SELECT %(operation)s, document_id, place / 1000, array_agg(language), array_agg(source), array_agg(target)
    FROM (
        SELECT document_id, pair_id, row_number() OVER (PARTITION BY document_id) AS place
        FROM compdb_internal.document_pairs WHERE document_id = ANY (%(ids)b::bigint[])
    ) AS link, LATERAL (SELECT * FROM compdb_internal.pairs WHERE id = link.pair_id LIMIT 1) AS pair
    GROUP BY document_id, place / 1000
    ON CONFLICT DO NOTHING
)
INSERT INTO compdb_internal.kept_lines
SELECT %(operation)s, content.id, page.*
FROM compdb_internal.contents AS content, LATERAL (
    SELECT position / 1000, array_agg(opens_block ORDER BY position), array_agg(text ORDER BY position),
        array_agg(lemmas ORDER BY position) FILTER (WHERE content.pretagged),
        array_agg(tags ORDER BY position) FILTER (WHERE content.pretagged),
        array_agg(spans ORDER BY position) FILTER (WHERE content.pretagged)
    FROM compdb_internal.content_sentences AS link,
        LATERAL (SELECT * FROM compdb_internal.sentences WHERE id = link.sentence_id LIMIT 1) AS sentence
    WHERE link.content_id = content.id GROUP BY position / 1000
) AS page
WHERE content.id IN (SELECT content_id FROM compdb_internal.documents WHERE id = ANY (%(ids)b::bigint[]))
ON CONFLICT DO NOTHING;

-- name: kept_page_of_lines
SELECT opens_block, texts, lemmas, tags, spans FROM compdb_internal.kept_lines
WHERE (operation_id, content_id, page) = (%(operation)s, %(content)s, %(page)s);

-- name: kept_page_of_pairs
SELECT languages, sources, targets FROM compdb_internal.kept_pairs
WHERE (operation_id, document_id, page) = (%(operation)s, %(document)s, %(page)s);

-- name: oldest_kept_operation
-- The least number that an operation of the last `days` can have.
SELECT coalesce(min(operation_id), 9223372036854775807) FROM (
    SELECT operation_id FROM compdb_internal.document_changes,
        LATERAL (SELECT done_at FROM compdb_internal.operations WHERE id = operation_id LIMIT 1) AS operation
    WHERE done_at > now() - make_interval(days => %(days)s) ORDER BY operation_id LIMIT 1
) AS oldest;

-- name: forget_operations
WITH lines AS (DELETE FROM compdb_internal.kept_lines WHERE operation_id < %(oldest)s),
    pairs AS (DELETE FROM compdb_internal.kept_pairs WHERE operation_id < %(oldest)s)
DELETE FROM compdb_internal.document_changes WHERE operation_id < %(oldest)s;

-- name: document_changes_of
SELECT change.document_id AS id, change.before, CASE WHEN next.id IS NULL THEN present.state ELSE next.before END AS after,
    present.state AS now,
    (jsonb_populate_record(NULL::compdb_internal.documents, change.before)).markup
FROM compdb_internal.document_changes AS change
LEFT JOIN LATERAL (
    SELECT operation_id AS id, before FROM compdb_internal.document_changes
    WHERE document_id = change.document_id AND operation_id > change.operation_id ORDER BY operation_id LIMIT 1
) AS next ON true
LEFT JOIN LATERAL (SELECT state FROM compdb_internal.document_states WHERE id = change.document_id LIMIT 1) AS present ON true
WHERE change.operation_id = %(operation)s ORDER BY change.document_id;

-- name: restore_document
-- Its path, labels and other names are set apart from this.
INSERT INTO compdb_internal.documents
SELECT * FROM jsonb_populate_record(
    NULL::compdb_internal.documents,
    %(state)s::jsonb || jsonb_build_object('content_id', %(content)s, 'markup', %(markup)b::bytea, 'superseded', true)
)
ON CONFLICT (id) DO UPDATE
SET ingested_at = excluded.ingested_at, content_id = excluded.content_id, file_digest = excluded.file_digest,
    reader = excluded.reader, markup = excluded.markup, translations = excluded.translations;

-- name: restore_path
-- It is the present document there again, unless another has come since.
UPDATE compdb_internal.documents
SET path = %(path)s, superseded = EXISTS (
    SELECT FROM compdb_internal.documents WHERE path = %(path)s AND id <> %(id)s AND NOT superseded
)
WHERE id = %(id)s;

-- name: backdate_ngrams
-- N-grams that came back in this transaction get their earlier first_seen again.
UPDATE compdb_internal.counts SET first_seen = %(seen)s::timestamptz WHERE first_seen = now();

-- name: kept_versions_named
-- For each document that `doc` or its full `path` named in the past, the last operation before which
-- it did. A label does not name what another job has too.
SELECT document_id AS id, max(operation_id) AS until
FROM compdb_internal.document_changes
WHERE before -> 'labels' = jsonb_build_array(%(doc)s::text) OR EXISTS (
    SELECT FROM jsonb_array_elements_text((before -> 'former_paths') || (before -> 'path')) AS had (path)
    WHERE compdb_internal.is_within(had.path, %(doc)s) OR compdb_internal.is_within(had.path, %(path)s)
)
GROUP BY document_id;

-- name: kept_versions_with_id
SELECT document_id AS id, max(operation_id) AS until FROM compdb_internal.document_changes
WHERE before IS NOT NULL AND document_id::text = %(doc)s GROUP BY document_id;

-- name: all_kept_versions
SELECT document_id AS id, max(operation_id) AS until FROM compdb_internal.document_changes
WHERE before IS NOT NULL GROUP BY document_id;

-- name: erase_versions
-- Those of some documents, each up to some operation. Gives the paths and digests that they had.
DELETE FROM compdb_internal.document_changes
USING unnest(%(ids)b::bigint[], %(until)b::bigint[]) AS given (id, until)
WHERE document_id = given.id AND operation_id <= given.until
RETURNING operation_id, before ->> 'path' AS path, before ->> 'digest' AS digest;

-- name: kept_versions_like
-- Those whose text is mostly in these versions, which are given as for `erase_versions`.
WITH version AS (
    SELECT document_id, operation_id, texts FROM compdb_internal.document_changes
    JOIN compdb_internal.kept_lines USING (operation_id) WHERE content_id = (before ->> 'content_id')::integer
), erased AS (
    SELECT DISTINCT unnest(texts) AS text FROM version
    JOIN unnest(%(ids)b::bigint[], %(until)b::bigint[]) AS given (id, until) ON document_id = given.id AND operation_id <= until
)
SELECT document_id AS id, operation_id AS until
FROM version CROSS JOIN unnest(texts) AS line LEFT JOIN erased ON erased.text = line
GROUP BY 1, 2 HAVING 2 * sum(length(erased.text)) > sum(length(line));

-- name: documents_mostly_within
-- The other documents that have most of their lines in common with these.
SELECT document.* FROM (
    SELECT content_id, count(*) AS lines FROM compdb_internal.content_sentences
    WHERE sentence_id IN (
        SELECT sentence_id FROM compdb_internal.content_sentences JOIN compdb_internal.documents USING (content_id)
        WHERE id = ANY (%(ids)b::bigint[])
    )
    GROUP BY content_id
) AS shared JOIN compdb_internal.stored_documents AS document USING (content_id)
WHERE id <> ALL (%(ids)b::bigint[])
    AND 2 * lines > (SELECT max(position) FROM compdb_internal.content_sentences WHERE content_id = shared.content_id)
ORDER BY id;

-- name: ingested_after
SELECT id FROM compdb_internal.documents
WHERE id = ANY (%(ids)b::bigint[]) AND ingested_at > (SELECT ingested_at FROM compdb_internal.documents WHERE id = %(id)s);

-- name: erase_unclaimed_text
WITH pairs AS (
    DELETE FROM compdb_internal.kept_pairs AS kept WHERE NOT EXISTS (
        SELECT FROM compdb_internal.document_changes
        WHERE (operation_id, document_id) = (kept.operation_id, kept.document_id)
    )
)
DELETE FROM compdb_internal.kept_lines USING (
    SELECT operation_id, content_id FROM compdb_internal.kept_lines
    EXCEPT
    SELECT operation_id, (before ->> 'content_id')::integer FROM compdb_internal.document_changes
) AS unclaimed
WHERE (kept_lines.operation_id, kept_lines.content_id) = (unclaimed.operation_id, unclaimed.content_id);

-- name: erase_places
-- A summary names a file or folder after a colon, and a name can say as much as the text. A
-- revert's summary ends with that of its operation, in brackets.
UPDATE compdb_internal.operations SET summary = split_part(summary, ': ', 1) || CASE WHEN reverts IS NULL THEN '' ELSE ')' END
WHERE strpos(summary, ': ') > 0 AND (
    id = ANY (%(operations)b::bigint[]) OR reverts = ANY (%(operations)b::bigint[])
    OR (kind IN ('ingest', 'remove') OR reverts IS NOT NULL) AND EXISTS (
        SELECT FROM unnest(%(paths)b::text[]) AS path
        WHERE compdb_internal.is_within(path, substring(summary FROM CASE WHEN reverts IS NULL THEN ': (.*)$' ELSE ': (.*)[)]$' END))
    )
);

-- name: erase_vanished_terms
-- The change feed still says that these ids are proposed no more, but not what they were. A restore
-- also writes such changes into the history.
UPDATE compdb_internal.proposals AS proposal SET term = ''
WHERE term <> '' AND NOT EXISTS (SELECT FROM compdb_internal.ngrams WHERE id = proposal.candidate_id);
UPDATE compdb_internal.history SET term = ''
WHERE change IN ('proposed', 'unproposed') AND term <> ''
    AND NOT EXISTS (SELECT FROM compdb_internal.ngrams WHERE id = history.ngram_id);

-- name: renew_statistics
-- The planner's statistics quote whole values, which `pg_stats` shows. ANALYZE replaces them, but
-- not those of an empty table or partial index. So a small table gets a blank row for the while,
-- which no other session ever sees.
DO $$
DECLARE
    target regclass;
    is_small boolean;
    blank tid;
    deletions text[] := '{}';
BEGIN
    -- By name, so that `documents` finds the content that it refers to.
    FOR target IN
        SELECT oid FROM pg_class WHERE relnamespace = 'compdb_internal'::regnamespace AND relkind = 'r'
            AND (relname = 'contents' OR relname IN (SELECT tablename FROM pg_stats WHERE schemaname = 'compdb_internal'))
        ORDER BY relname
    LOOP
        EXECUTE format('SELECT NOT EXISTS (TABLE %%s OFFSET 1000)', target) INTO is_small;
        IF is_small AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = target AND NOT tgisinternal) THEN
            BEGIN
                EXECUTE (
                    SELECT format(
                        'INSERT INTO %%s (%%s) OVERRIDING SYSTEM VALUE VALUES (%%s) RETURNING ctid',
                        target, string_agg(quote_ident(attname), ','),
                        string_agg(CASE typcategory WHEN 'A' THEN '''{}''' WHEN 'D' THEN 'now()' ELSE '''1''' END, ',')
                    )
                    FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
                    WHERE attrelid = target AND attnum > 0 AND attnotnull AND attgenerated = ''
                ) INTO blank;
                deletions := format('DELETE FROM %%s WHERE ctid = %%L', target, blank) || deletions;
            EXCEPTION WHEN integrity_constraint_violation OR data_exception THEN
                NULL;  -- it is not empty, or holds no document's text
            END;
        END IF;
        EXECUTE format('ANALYZE %%s', target);
    END LOOP;
    EXECUTE array_to_string(deletions, ';');
END $$;

-- name: paths_with_texts
SELECT path FROM compdb_internal.stored_documents WHERE encode(digest, 'hex') = ANY (%(digests)b::text[]) ORDER BY path;

-- name: twins_since
-- The documents at a path, but for those that an operation itself put there.
SELECT state FROM compdb_internal.document_states
WHERE id IN (
    SELECT id FROM compdb_internal.documents WHERE path = %(path)s AND NOT EXISTS (
        SELECT FROM compdb_internal.document_changes WHERE (operation_id, document_id) = (%(operation)s, id)
    )
);
