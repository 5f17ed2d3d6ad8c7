-- name: entries_to_load
-- This and the next two give what is stored or, with `approved`, what was last approved.
SELECT * FROM (
    SELECT id, term, lemmas, status, note, external_id, source, stands_alone, title_cased
    FROM compdb_internal.entries WHERE NOT %(approved)s
    UNION ALL
    SELECT id, term, lemmas, status, note, external_id, source, stands_alone, title_cased
    FROM compdb_internal.approved_entries WHERE %(approved)s
) AS entry
WHERE (%(ids)b::bigint[] IS NULL OR id = ANY (%(ids)b::bigint[]))
    AND (%(terms)b::text[] IS NULL OR term = ANY (%(terms)b::text[]))
    AND (%(status)s::text IS NULL OR status = %(status)s::text)
ORDER BY term;

-- name: senses_to_load
SELECT * FROM (
    SELECT entry_id, sense, concept, part_of_speech, domain, definition, do_not_translate, acronym, long_form, note,
        external_id, fields, field_sources, synonym_usage
    FROM compdb_internal.senses WHERE NOT %(approved)s
    UNION ALL SELECT * FROM compdb_internal.approved_senses WHERE %(approved)s
) AS own
WHERE entry_id = ANY (%(ids)b::bigint[]);

-- name: translations_to_load
SELECT * FROM (
    SELECT entry_id, sense, language, translation, usage FROM compdb_internal.translations WHERE NOT %(approved)s
    UNION ALL
    SELECT entry_id, sense, language, translation, usage FROM compdb_internal.approved_translations WHERE %(approved)s
) AS own
WHERE entry_id = ANY (%(ids)b::bigint[])
ORDER BY language COLLATE "C", usage <> 'preferred', usage, translation COLLATE "C";

-- name: lock_entries
SELECT (state -> 'id')::bigint AS id, state::text FROM compdb_internal.lock_entries(%(ids)b::bigint[]) AS state;

-- name: save_entries
SELECT compdb_internal.save_entries(%(states)s::jsonb, %(kind)s, %(by)s, %(cause)s);

-- name: entries_spelled
SELECT ARRAY(SELECT id FROM compdb_internal.entries WHERE term = ANY (%(terms)b::text[]));
