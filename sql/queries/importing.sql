-- name: begin_import
-- Imports and reverts queue for each other, but not for an ingest or rescore. Gives the time.
SELECT compdb_internal.this_moment() FROM pg_advisory_xact_lock(0, 4);

-- name: source_of_file
SELECT compdb_internal.source_of_file(%(path)s, %(names)s::text[]);

-- name: entries_named
SELECT named.id, place - 1 AS place, entry.term = named.term COLLATE "C" AS is_exact, entry.status,
    NOT entry.title_cased AND entry.term <> compdb_internal.fold(entry.term) AS has_own_capitals
FROM unnest(
    %(terms)b::text[], compdb_internal.entries_named(%(terms)b::text[], %(lemmas)b::text[], NULL, %(title_cased)s)
) WITH ORDINALITY AS named (term, id, place)
JOIN compdb_internal.entries AS entry USING (id)
ORDER BY place;

-- name: entries_of_source
SELECT ARRAY(
    SELECT id FROM compdb_internal.entries WHERE %(source)s IN (source, note_source)
    UNION SELECT id FROM compdb_internal.entries WHERE conflicts @> jsonb_build_array(jsonb_build_object('source', %(source)s::text))
    UNION SELECT entry_id FROM compdb_internal.claims WHERE source = %(source)s
    UNION SELECT entry_id FROM compdb_internal.translations WHERE source = %(source)s OR %(source)s = ANY (other_sources)
    UNION SELECT entry_id FROM compdb_internal.senses, jsonb_each_text(field_sources) WHERE value = %(source)s
);

-- name: undecided_candidates
SELECT candidate.id, term, lemmas
FROM unnest(%(ids)b::bigint[]) AS wanted (id),
    LATERAL (SELECT id, term, lemmas, status FROM compdb_internal.described WHERE id = wanted.id LIMIT 1) AS candidate
WHERE status = 'undecided';

-- name: open_conflicts
SELECT * FROM compdb.conflicts WHERE %(ids)s::bigint[] IS NULL OR entry_id = ANY (%(ids)s::bigint[])
ORDER BY NOT holds_back, term, language, translation, said_by;
