-- Run these under the writer lock, and never two at once on the same ids.
-- Taking away more than was counted violates a CHECK and aborts the transaction.

-- name: known_sentences
SELECT id, text, lemmas, tags, spans FROM compdb_internal.sentences WHERE id = ANY (%(ids)b);

-- name: copy_sentences
COPY compdb_internal.sentences (id, uses, text, lemmas, tags, spans) FROM STDIN (FORMAT binary);

-- name: use_sentences
-- Gives those that are stored.
WITH used AS (
    UPDATE compdb_internal.sentences AS stored SET uses = stored.uses + change.uses
    FROM unnest(%(ids)b, %(uses)b) AS change (id, uses) WHERE stored.id = change.id
    RETURNING stored.id
)
SELECT ARRAY(TABLE used);

-- name: change_sentence_uses
-- Gives the sentences that have left the corpus.
WITH change AS (
    SELECT * FROM unnest(%(ids)b::bigint[], %(uses)b::bigint[]) AS change (id, uses)
), kept AS (
    UPDATE compdb_internal.sentences AS stored SET uses = stored.uses + change.uses
    FROM change WHERE stored.id = change.id AND stored.uses + change.uses <> 0
)
DELETE FROM compdb_internal.sentences AS stored
USING change WHERE stored.id = change.id AND stored.uses + change.uses = 0
RETURNING stored.id;

-- name: take_counts
-- Deletes rows, and gives them as columns. Each text ends in a line feed, which none of them holds.
WITH taken AS (
    DELETE FROM compdb_internal.counts WHERE id = ANY (%(ids)b) RETURNING *
), kept_for_readers AS (
    INSERT INTO compdb_internal.former_counts ({{count columns}}, replaced_in)
    SELECT {{count columns}}, %(wave)s::integer FROM taken WHERE wave < %(wave)s::integer
)
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(words), '{}') AS words,
    coalesce(array_agg(frequency), '{}') AS frequency, coalesce(array_agg(documents), '{}') AS documents,
    coalesce(array_agg(wave), '{}') AS waves, string_agg(timestamptz_send(first_seen), '') AS first_seen,
    string_agg(lemmas, E'\n') || E'\n' AS lemmas, string_agg(coalesce(forms::text, ''), E'\n') || E'\n' AS forms,
    string_agg(contexts, '') AS contexts, coalesce(array_agg(length(contexts) / 8), '{}') AS context_counts,
    {{each counter: coalesce(array_agg(coalesce(COUNTER, 0)), ARRAY[]::integer[]) AS COUNTER}}
FROM taken;

-- name: copy_counts
COPY compdb_internal.counts ({{count columns}}) FROM STDIN (FORMAT binary);

-- name: merge_totals
MERGE INTO compdb_internal.totals AS stored
USING unnest(%(words)b, %(ngrams)b, %(frequency)b, %(evidence)b) AS delta (words, ngrams, frequency, evidence)
ON stored.words = delta.words
WHEN MATCHED AND stored.frequency + delta.frequency = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET ngrams = stored.ngrams + delta.ngrams,
    frequency = stored.frequency + delta.frequency, evidence = stored.evidence + delta.evidence
WHEN NOT MATCHED THEN INSERT VALUES (delta.words, delta.ngrams, delta.frequency, delta.evidence);

-- name: merge_spellings
MERGE INTO compdb_internal.spellings AS stored
USING unnest(string_to_array(%(spellings)b, E'\n'), string_to_array(%(lemmas)b, E'\n'), %(evidence)b)
    AS delta (spelling, lemma, evidence)
ON (stored.spelling, stored.lemma) = (delta.spelling, delta.lemma)
WHEN MATCHED AND stored.evidence + delta.evidence = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET evidence = stored.evidence + delta.evidence
WHEN NOT MATCHED THEN INSERT VALUES (delta.evidence, delta.spelling, delta.lemma);

-- name: merge_acronyms
MERGE INTO compdb_internal.acronyms AS stored
USING unnest(%(shorts)b, %(longs)b, %(evidence)b) AS delta (short, long, evidence)
ON (stored.acronym_id, stored.long_form_id) = (delta.short, delta.long)
WHEN MATCHED AND stored.evidence + delta.evidence = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET evidence = stored.evidence + delta.evidence
WHEN NOT MATCHED THEN INSERT VALUES (delta.short, delta.long, delta.evidence);

-- name: pending_words
SELECT coalesce(sum(words), 0)::bigint AS words,
    coalesce((SELECT frequency FROM compdb_internal.totals WHERE words = 1), 0) AS corpus,
    timestamptz_send(now()) AS now
FROM compdb_internal.pending;

-- name: queue_change
INSERT INTO compdb_internal.pending (words, ngram_ids, frequency, evidence)
VALUES (%(words)s, %(ids)b, %(frequency)b, %(evidence)b);
