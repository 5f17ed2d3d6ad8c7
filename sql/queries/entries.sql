-- name: entries_to_load
SELECT id, term, lemmas, status, note, external_id, source, stands_alone, title_cased
FROM compdb_internal.entries
WHERE (%(ids)b::bigint[] IS NULL OR id = ANY (%(ids)b::bigint[]))
    AND (%(terms)b::text[] IS NULL OR term = ANY (%(terms)b::text[]))
    AND (%(status)s::text IS NULL OR status = %(status)s::text)
ORDER BY term;

-- name: senses_to_load
SELECT * FROM compdb_internal.senses WHERE entry_id = ANY (%(ids)b::bigint[]);

-- name: translations_to_load
SELECT entry_id, sense, language, translation, usage FROM compdb_internal.translations
WHERE entry_id = ANY (%(ids)b::bigint[])
ORDER BY language COLLATE "C", usage <> 'preferred', usage, translation COLLATE "C";

-- name: approved_entries_to_load
SELECT id, term, lemmas, status, note, external_id, source, stands_alone, title_cased
FROM compdb_internal.approved_entries
WHERE (%(ids)b::bigint[] IS NULL OR id = ANY (%(ids)b::bigint[]))
    AND (%(terms)b::text[] IS NULL OR term = ANY (%(terms)b::text[]))
    AND (%(status)s::text IS NULL OR status = %(status)s::text)
ORDER BY term;

-- name: approved_senses_to_load
SELECT * FROM compdb_internal.approved_senses WHERE entry_id = ANY (%(ids)b::bigint[]);

-- name: approved_translations_to_load
SELECT entry_id, sense, language, translation, usage FROM compdb_internal.approved_translations
WHERE entry_id = ANY (%(ids)b::bigint[])
ORDER BY language COLLATE "C", usage <> 'preferred', usage, translation COLLATE "C";

-- name: lock_entries
SELECT (state -> 'id')::bigint AS id, state::text FROM compdb_internal.lock_entries(%(ids)b::bigint[]) AS state;

-- name: save_entries
SELECT compdb_internal.save_entries(%(states)s::jsonb, %(kind)s, %(by)s, %(cause)s);

-- name: entries_spelled
SELECT ARRAY(SELECT id FROM compdb_internal.entries WHERE term = ANY (%(terms)b::text[]));
