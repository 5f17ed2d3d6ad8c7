-- name: decide
SELECT * FROM compdb_internal.decide(%(terms)b::text[], %(status)s, %(by)s, %(note)s, %(lemmas)b::text[]);

-- name: undo
SELECT * FROM compdb_internal.undo(%(terms)b::text[], %(by)s, %(lemmas)b::text[]);

-- name: split
SELECT * FROM compdb_internal.split(%(terms)b::text[], %(by)s, %(lemmas)b::text[]);

-- name: set_translation
SELECT * FROM compdb_internal.set_translation(
    %(term)s, %(language)s, %(translation)s, %(usage)s, %(by)s, %(lemmas)s, %(sense)s::integer);

-- name: fill_translations
SELECT compdb_internal.fill_translations(%(ids)b::bigint[], %(language)s, %(texts)b::text[], %(by)s, %(origin)s);

-- name: whole_entry
SELECT compdb_internal.entry_named(%(term)s, %(lemmas)s);

-- name: edit_entry
SELECT compdb_internal.edit_entry(%(term)s, %(changes)s::jsonb, %(by)s, %(seen)s::jsonb, %(lemmas)s, %(new_lemmas)s);

-- name: similar_entries
SELECT term FROM compdb_internal.entries WHERE variant_key = compdb_internal.variant_key(%(lemmas)s) ORDER BY term;

-- name: disagreeing_spellings
-- For each of these entries, those that would be its variants and have another status.
SELECT own.term, own.status, other.term AS other_term, other.status AS other_status
FROM unnest(%(terms)b::text[]) AS wanted (term)
JOIN compdb_internal.entries AS own ON own.term = wanted.term COLLATE "C"
JOIN compdb_internal.entries AS other USING (variant_key)
WHERE own.status <> other.status AND 'undecided' NOT IN (own.status, other.status)
ORDER BY 1, 3;

-- name: entries_lacking_their_capital
-- Those of these entries, such as "Tablespace", whose word the texts have only without its capital.
SELECT entry.term, compdb_internal.fold(entry.term) AS in_text
FROM unnest(%(terms)b::text[]) AS wanted (term)
JOIN compdb_internal.entries AS entry ON entry.term = wanted.term COLLATE "C"
JOIN compdb_internal.ngrams AS ngram ON ngram.id = entry.ngram_id
WHERE entry.term <> compdb_internal.fold(entry.term) AND substr(entry.term, 2) = substr(compdb_internal.fold(entry.term), 2)
    AND CASE WHEN ngram.words = 1 AND entry.status <> 'undecided' THEN compdb_internal.candidate_of(entry.id) IS NULL END
ORDER BY 1;

-- name: has_pretagged_text
SELECT EXISTS (SELECT FROM compdb_internal.contents WHERE pretagged);

-- name: stored_lemmas
SELECT ARRAY(
    SELECT compdb_internal.stored_reading(compdb_internal.readings(term, false), false)
    FROM unnest(%(terms)s::text[]) WITH ORDINALITY AS typed (term, place) ORDER BY place
);

-- name: doubtful_entries
SELECT id, term, lemmas, provisional FROM compdb_internal.entries WHERE provisional
UNION
SELECT id, term, lemmas, provisional FROM compdb_internal.entries
WHERE EXISTS (SELECT FROM compdb_internal.pending) AND (
    EXISTS (SELECT FROM compdb_internal.contents WHERE pretagged)
    OR EXISTS (SELECT FROM compdb_internal.pending WHERE pretagged)
);

-- name: rematch_entries
-- The rescore learns of both the n-gram that an entry leaves and the one that it joins. An entry
-- that someone is deciding on just now keeps until the next run.
WITH new AS (
    SELECT entry.id, entry.term, entry.ngram_id AS old_id, entry.variant_key AS old_key, new.lemmas,
        compdb_internal.ngram_id(new.lemmas) AS ngram_id, compdb_internal.variant_key(new.lemmas) AS variant_key
    FROM unnest(%(ids)s::bigint[], %(lemmas)s::text[]) AS new (id, lemmas)
    JOIN compdb_internal.entries AS entry USING (id)
    FOR UPDATE OF entry SKIP LOCKED
), settled AS (
    UPDATE compdb_internal.entries AS entry
    SET lemmas = new.lemmas, ngram_id = new.ngram_id, variant_key = new.variant_key, provisional = false
    FROM new WHERE entry.id = new.id
)
INSERT INTO compdb_internal.history (ngram_id, variant_key, term, change, changed_by)
SELECT side.ngram_id, side.variant_key, new.term, 'rematched', 'rescore'
FROM new, LATERAL (VALUES (old_id, old_key), (ngram_id, variant_key)) AS side (ngram_id, variant_key)
WHERE new.ngram_id <> new.old_id;
