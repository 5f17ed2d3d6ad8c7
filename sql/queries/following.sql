-- name: followed_corpora
SELECT corpus, refreshed_at, extract(epoch FROM clock_timestamp() - refreshed_at)::bigint AS age_seconds
FROM compdb_internal.followed_corpora ORDER BY corpus;

-- name: start_following
INSERT INTO compdb_internal.followed_corpora (corpus, corpus_id) VALUES (%(corpus)s, %(id)s)
ON CONFLICT (corpus) DO UPDATE SET corpus_id = excluded.corpus_id, positions = NULL;

-- name: stop_following
DELETE FROM compdb_internal.followed_corpora WHERE corpus = %(corpus)s;

-- name: lock_followed_corpus
-- No row while another command refreshes it, so that no decision waits for that.
SELECT corpus_id, positions FROM compdb_internal.followed_corpora WHERE corpus = %(corpus)s FOR UPDATE SKIP LOCKED;

-- name: mark_refreshed
UPDATE compdb_internal.followed_corpora SET positions = %(positions)s::jsonb, refreshed_at = now() WHERE corpus = %(corpus)s;

-- name: dictionary_position
-- Ids do not give the order of commits. The count shows if one below `last` has committed since.
SELECT jsonb_build_object('feed', (SELECT id FROM compdb_internal.installation), 'last', coalesce(max(id), 0), 'count', count(*))
FROM compdb_internal.operations WHERE kind <> 'ingest';

-- name: terms_changed_since
-- Null if the position no longer holds. A term that is gone brings its other spellings along.
SELECT CASE WHEN (SELECT id::text FROM compdb_internal.installation) = %(feed)s::text
    AND (SELECT count(*) FROM compdb_internal.operations WHERE id <= %(last)s AND kind <> 'ingest') = %(count)s
THEN ARRAY(
    SELECT DISTINCT unnest(ARRAY[term COLLATE "default", coalesce(before ->> 'term', term COLLATE "default")] || CASE WHEN after IS NULL THEN ARRAY(
        SELECT other.term COLLATE "default" FROM compdb_internal.entries AS other
        WHERE variant_key = compdb_internal.variant_key(before ->> 'lemmas')) END)
    FROM compdb_internal.entry_changes
    WHERE operation_id = ANY (ARRAY(SELECT id FROM compdb_internal.operations WHERE id > %(last)s AND done_by <> %(ignored)s))
) || CASE WHEN EXISTS (SELECT FROM compdb_internal.operations WHERE id > %(last)s AND kind = 'approve') THEN ARRAY(
    -- An approval changes what is served, under every spelling that its entries have had.
    SELECT DISTINCT term FROM compdb_internal.history
    WHERE entry_id IN (SELECT entry_id FROM compdb_internal.history WHERE operation_id > %(last)s AND change = 'approved')
) END END;

-- name: other_spellings
SELECT ARRAY(
    SELECT other.term FROM unnest(%(terms)b::text[]) AS given (term),
        LATERAL (SELECT term FROM compdb_internal.entries WHERE variant_key = coalesce(
            (SELECT variant_key FROM compdb_internal.entries WHERE term = given.term COLLATE "C"),
            compdb_internal.variant_key(compdb_internal.fold(given.term))) OFFSET 0) AS other
);

-- name: entries_to_share
SELECT id, term, lemmas, title_cased, CASE WHEN starts_with(note_source, %(followed)s) IS NOT TRUE THEN note END AS note,
    starts_with(source, %(followed)s) IS NOT TRUE AS is_own
FROM compdb_internal.approved_entries
WHERE held_back IS NULL AND (%(terms)b::text[] IS NULL OR term = ANY (%(terms)b::text[]))
ORDER BY id;

-- name: senses_to_share
SELECT * FROM compdb_internal.approved_senses WHERE entry_id = ANY (%(ids)b::bigint[]);

-- name: translations_to_share
SELECT entry_id, sense, language, translation, usage
FROM compdb_internal.translations_to_share(%(ids)b::bigint[])
WHERE NOT coalesce(starts_with(source, %(followed)s), false);
