-- name: pair_ids_of
SELECT coalesce(array_agg(pair_id), '{}') FROM compdb_internal.document_pairs WHERE document_id = %(document)s;

-- name: page_of_document_pairs
SELECT pair.id, pair.language, pair.source, pair.target
FROM (
    SELECT pair_id FROM compdb_internal.document_pairs
    WHERE document_id = %(document)s AND pair_id > %(after)s ORDER BY pair_id LIMIT %(rows)s
) AS link, LATERAL (SELECT * FROM compdb_internal.pairs WHERE id = link.pair_id LIMIT 1) AS pair
ORDER BY pair.id;

-- name: page_of_pairs
SELECT id, language, source, target, lemmas, tiers, stems FROM compdb_internal.pairs
WHERE id > %(after)s ORDER BY id LIMIT %(rows)s;

-- name: link_pairs
-- Gives the pairs that were stored already.
WITH linked AS (
    INSERT INTO compdb_internal.document_pairs SELECT %(document)s, unnest(%(ids)b::bigint[])
), known AS (
    UPDATE compdb_internal.pairs SET uses = uses + 1 WHERE id = ANY (%(ids)b::bigint[]) RETURNING id
)
SELECT coalesce(array_agg(id), '{}') FROM known;

-- name: unlink_pairs
-- Gives the pairs that no document holds any more.
WITH unlinked AS (
    DELETE FROM compdb_internal.document_pairs
    WHERE document_id = %(document)s AND pair_id = ANY (%(ids)b::bigint[])
), shared AS (
    UPDATE compdb_internal.pairs SET uses = uses - 1 WHERE id = ANY (%(ids)b::bigint[]) AND uses > 1
)
DELETE FROM compdb_internal.pairs WHERE id = ANY (%(ids)b::bigint[]) AND uses = 1
RETURNING language, lemmas, stems;

-- name: add_pairs
INSERT INTO compdb_internal.pairs (id, uses, language, source, target, lemmas, tiers, stems)
SELECT id, 1, %(language)s, source, target, lemmas, tiers, stems
FROM unnest(
    %(ids)b::bigint[], %(sources)b::text[], %(targets)b::text[], %(lemmas)b::text[], %(tiers)b::text[],
    %(stems)b::bytea[]
) AS added (id, source, target, lemmas, tiers, stems);

-- name: change_lemma_counts
-- Adds signed changes. A count that reaches zero loses its row. Hold the writer lock.
MERGE INTO compdb_internal.pair_lemmas AS stored
USING unnest(%(lemmas)b::text[], %(changes)b::integer[]) AS change (lemma, pairs)
ON stored.language = %(language)s AND stored.lemma = change.lemma COLLATE "C"
WHEN MATCHED AND stored.pairs + change.pairs = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET pairs = stored.pairs + change.pairs
WHEN NOT MATCHED THEN INSERT (language, lemma, pairs) VALUES (%(language)s, change.lemma, change.pairs);

-- name: change_stem_counts
MERGE INTO compdb_internal.pair_stems AS stored
USING unnest(%(stems)b::integer[], %(changes)b::integer[]) AS change (stem, pairs)
ON stored.language = %(language)s AND stored.stem = change.stem
WHEN MATCHED AND stored.pairs + change.pairs = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET pairs = stored.pairs + change.pairs
WHEN NOT MATCHED THEN INSERT (language, stem, pairs) VALUES (%(language)s, change.stem, change.pairs);

-- name: change_memory
MERGE INTO compdb_internal.memories AS stored
USING (SELECT %(pairs)s::bigint) AS change (pairs) ON stored.language = %(language)s
WHEN MATCHED AND stored.pairs + change.pairs = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET pairs = stored.pairs + change.pairs, changed = changed + abs(change.pairs)
WHEN NOT MATCHED THEN INSERT (language, pairs, changed) VALUES (%(language)s, change.pairs, change.pairs);

-- name: memories
SELECT language, pairs, changed FROM compdb_internal.memories ORDER BY language;

-- name: memory_version
-- Differs after any change of the pairs, since that writes this row anew.
SELECT pg_postmaster_start_time() AS started, xmin::text AS writer, ctid::text AS place
FROM compdb_internal.memories WHERE language = %(language)s;

-- name: pairs_by_document
SELECT link.document_id, pair.language, count(*) AS pairs
FROM compdb_internal.document_pairs AS link JOIN compdb_internal.pairs AS pair ON pair.id = link.pair_id
WHERE link.document_id = ANY (%(documents)s::bigint[]) GROUP BY 1, 2 ORDER BY 1, 2;

-- name: flush_pair_index
-- Every search would otherwise scan the new entries one by one, until a vacuum.
SELECT gin_clean_pending_list('compdb_internal.ix_pairs_words');

-- name: forget_pair_counts
-- For a rebuild. DELETE, because TRUNCATE would block readers or show them nothing.
DELETE FROM compdb_internal.pair_lemmas;
DELETE FROM compdb_internal.pair_stems;
DELETE FROM compdb_internal.memories;
DELETE FROM compdb_internal.document_pairs AS link
WHERE NOT EXISTS (SELECT FROM compdb_internal.documents WHERE id = link.document_id)
    OR NOT EXISTS (SELECT FROM compdb_internal.pairs WHERE id = link.pair_id);
DELETE FROM compdb_internal.pairs AS pair
WHERE NOT EXISTS (SELECT FROM compdb_internal.document_pairs WHERE pair_id = pair.id);
UPDATE compdb_internal.pairs AS pair SET uses = counted.uses
FROM (SELECT pair_id, count(*) AS uses FROM compdb_internal.document_pairs GROUP BY 1) AS counted
WHERE counted.pair_id = pair.id AND counted.uses <> pair.uses;

-- name: reindex_pairs
UPDATE compdb_internal.pairs AS pair SET lemmas = fresh.lemmas, tiers = fresh.tiers, stems = fresh.stems
FROM unnest(%(ids)b::bigint[], %(lemmas)b::text[], %(tiers)b::text[], %(stems)b::bytea[]) AS fresh (id, lemmas, tiers, stems)
WHERE pair.id = fresh.id AND (pair.lemmas, pair.tiers, pair.stems) <> (fresh.lemmas, fresh.tiers, fresh.stems);

-- name: pair_differences
-- Each table that differs from a recount, which shares no code with the changes above.
WITH recounted_lemmas AS (
    SELECT language, lemma, count(*) AS pairs
    FROM compdb_internal.pairs, LATERAL (SELECT DISTINCT unnest(string_to_array(lemmas, ' '))) AS words (lemma)
    WHERE lemma <> '|' GROUP BY 1, 2
), recounted_stems AS (
    SELECT language, count(*) AS pairs, get_byte(stems, at) + (get_byte(stems, at + 1) << 8)
        + (get_byte(stems, at + 2) << 16) + (get_byte(stems, at + 3) << 24) AS stem
    FROM compdb_internal.pairs, generate_series(0, length(stems) - 1, 4) AS at GROUP BY language, 3
), recounted_uses AS (
    SELECT pair_id AS id, count(*) AS uses FROM compdb_internal.document_pairs GROUP BY 1
), recounted_memories AS (
    SELECT language, count(*) AS pairs FROM compdb_internal.pairs GROUP BY 1
), wrong (name) AS (
    SELECT 'pair_lemmas' FROM recounted_lemmas AS new FULL JOIN compdb_internal.pair_lemmas AS old USING (language, lemma)
    WHERE new.pairs IS DISTINCT FROM old.pairs
    UNION ALL
    SELECT 'pair_stems' FROM recounted_stems AS new FULL JOIN compdb_internal.pair_stems AS old USING (language, stem)
    WHERE new.pairs IS DISTINCT FROM old.pairs
    UNION ALL
    SELECT 'pairs' FROM recounted_uses AS new FULL JOIN compdb_internal.pairs AS old USING (id)
    WHERE new.uses IS DISTINCT FROM old.uses
    UNION ALL
    SELECT 'memories' FROM recounted_memories AS new FULL JOIN compdb_internal.memories AS old USING (language)
    WHERE new.pairs IS DISTINCT FROM old.pairs
    UNION ALL
    SELECT 'document_pairs' FROM compdb_internal.document_pairs
    WHERE NOT EXISTS (SELECT FROM compdb_internal.documents WHERE id = document_id)
)
SELECT name, count(*) AS rows FROM wrong GROUP BY name ORDER BY name;
