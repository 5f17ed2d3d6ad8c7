-- name: entries_to_match
-- The accepted entries, and those that may take some of the same words. Columns load quicker than rows.
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(term), '{}') AS terms,
    coalesce(array_agg(lemmas), '{}') AS lemmas, coalesce(array_agg(stands_alone), '{}') AS stand_alone,
    coalesce(array_agg(title_cased), '{}') AS title_cased
FROM compdb_internal.approved_entries
WHERE status <> 'undecided' OR stands_alone;

-- name: undecided_terms
-- The deferred entries, and under negative ids the proposed candidates that have none.
-- A single word has several senses more often than not, unless it may be a closed compound.
SELECT id, term, lemmas, stands_alone, title_cased FROM compdb_internal.entries
WHERE status = 'deferred' OR (status = 'undecided' AND stands_alone)
UNION ALL
SELECT -id, coalesce(split_part(spellings, E'\t', 1), lemmas) COLLATE "C", lemmas, variant_key < 0, false
FROM compdb_internal.scores AS score
WHERE proposed AND variant_of IS NULL AND (words > 1 OR %(single_words)s)
    AND NOT EXISTS (SELECT FROM compdb_internal.entries WHERE variant_key = score.variant_key AND status <> 'undecided')
    AND NOT EXISTS (SELECT FROM compdb_internal.entries WHERE ngram_id = score.id AND (status <> 'undecided' OR stands_alone));

-- name: commands_by_lemmas
SELECT lemmas, term FROM compdb_internal.served_commands();

-- name: has_accepted_entries
SELECT EXISTS (SELECT FROM compdb_internal.approved_entries WHERE status = 'accepted');

-- name: checked_languages
SELECT ARRAY(
    SELECT tag FROM unnest(compdb_internal.approved_languages()) AS tag
    WHERE EXISTS (
        SELECT FROM compdb_internal.approved_translations
        WHERE language = tag AND 'accepted' = (SELECT status FROM compdb_internal.approved_entries WHERE id = entry_id) OFFSET 0));

-- name: dismissals
SELECT coalesce(array_agg(id), '{}') FROM compdb_internal.dismissals;

-- name: dismissals_version
SELECT sum(hashtextextended(id, 0)) FROM compdb_internal.dismissals;

-- name: dismiss
SELECT compdb_internal.dismiss(%(ids)s::text[], %(by)s, %(undo)s);
