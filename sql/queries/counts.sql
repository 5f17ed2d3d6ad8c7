-- Run these under the writer lock: two MERGEs at once could both insert the same new row.
-- Taking away more than was counted violates a CHECK and aborts the transaction.

-- name: known_sentences
SELECT id, text, lemmas, tags, spans FROM compdb_internal.sentences WHERE id = ANY (%(ids)b);

-- name: add_sentences
INSERT INTO compdb_internal.sentences (id, uses, text, lemmas, tags, spans)
SELECT * FROM unnest(
    %(ids)b::bigint[], %(uses)b::bigint[], %(texts)b::text[], %(lemmas)b::text[],
    %(tags)b::bytea[], %(spans)b::bytea[]
);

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

-- name: merge_ngrams
-- N-grams of one length. Gives the ids inserted, and how many rows were updated and deleted. A row
-- whose id belongs to other lemmas is left alone, so the caller sees a collision as a row too few.
-- Texts come joined by line feeds, which none of them holds.
WITH delta AS MATERIALIZED (
    SELECT delta.*, stored.place, stored.frequency + delta.frequency = 0 AS is_gone
    FROM (
        SELECT unnest(%(ids)b) AS id, unnest(%(frequency)b) AS frequency,
            unnest(%(documents)b) AS documents, {{each counter: unnest(%(COUNTER)b) AS COUNTER}},
            unnest(string_to_array(%(lemmas)b, E'\n')) AS lemmas,
            unnest(string_to_array(%(forms)b, E'\n', '')) AS forms
    ) AS delta
    LEFT JOIN (SELECT id, ctid AS place, frequency FROM compdb_internal.ngrams) AS stored USING (id)
), inserted AS (
    INSERT INTO compdb_internal.ngrams
        (id, first_seen, frequency, documents, words, lemmas, forms, {{each counter: COUNTER}})
    SELECT id, now(), frequency, documents, %(words)s, lemmas, forms::jsonb,
        {{each counter: nullif(COUNTER, BLANK)}}
    FROM delta WHERE place IS NULL
    RETURNING id
), updated AS (
    UPDATE compdb_internal.ngrams AS stored SET
        frequency = stored.frequency + delta.frequency,
        documents = stored.documents + delta.documents,
        {{each counter: COUNTER = nullif(coalesce(stored.COUNTER, 0) + delta.COUNTER, BLANK)}},
        forms = CASE
            WHEN delta.forms IS NULL THEN stored.forms
            WHEN stored.forms IS NULL THEN delta.forms::jsonb
            ELSE compdb_internal.add_forms(stored.forms, delta.forms::jsonb)
        END
    FROM delta WHERE NOT is_gone AND stored.ctid = delta.place AND stored.lemmas = delta.lemmas
    RETURNING 1
), deleted AS (
    DELETE FROM compdb_internal.ngrams AS stored
    USING delta WHERE is_gone AND stored.ctid = delta.place AND stored.lemmas = delta.lemmas
    RETURNING 1
)
SELECT ARRAY(SELECT id FROM inserted) AS inserted, (SELECT count(*) FROM updated) AS updated,
    (SELECT count(*) FROM deleted) AS deleted;

-- name: colliding_ngram
SELECT stored.lemmas, delta.lemmas AS other
FROM unnest(%(ids)b, string_to_array(%(lemmas)b, E'\n')) AS delta (id, lemmas)
JOIN compdb_internal.ngrams AS stored USING (id)
WHERE stored.lemmas <> delta.lemmas LIMIT 1;

-- name: merge_total
MERGE INTO compdb_internal.totals AS stored
USING (SELECT %(words)s AS words) AS delta ON stored.words = delta.words
WHEN MATCHED AND stored.frequency + %(frequency)s = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET ngrams = stored.ngrams + %(ngrams)s,
    frequency = stored.frequency + %(frequency)s, evidence = stored.evidence + %(evidence)s
WHEN NOT MATCHED THEN INSERT VALUES (delta.words, %(ngrams)s, %(frequency)s, %(evidence)s);

-- name: insert_contexts
INSERT INTO compdb_internal.contexts SELECT unnest(%(ids)b), unnest(%(codes)b), unnest(%(frequency)b);

-- name: merge_contexts
MERGE INTO compdb_internal.contexts AS stored
USING (
    SELECT unnest(%(ids)b) AS ngram_id, unnest(%(codes)b)::integer AS code, unnest(%(frequency)b) AS frequency
) AS delta ON (stored.ngram_id, stored.code) = (delta.ngram_id, delta.code)
WHEN MATCHED AND stored.frequency + delta.frequency = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET frequency = stored.frequency + delta.frequency
WHEN NOT MATCHED THEN INSERT VALUES (delta.ngram_id, delta.code, delta.frequency);

-- name: merge_spellings
MERGE INTO compdb_internal.spellings AS stored
USING unnest(%(firsts)b::text[], %(seconds)b::text[], %(evidence)b::bigint[]) AS delta (spelling, lemma, evidence)
ON (stored.spelling, stored.lemma) = (delta.spelling, delta.lemma)
WHEN MATCHED AND stored.evidence + delta.evidence = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET evidence = stored.evidence + delta.evidence
WHEN NOT MATCHED THEN INSERT VALUES (delta.evidence, delta.spelling, delta.lemma);

-- name: merge_acronyms
MERGE INTO compdb_internal.acronyms AS stored
USING unnest(%(firsts)b::bigint[], %(seconds)b::bigint[], %(evidence)b::bigint[]) AS delta (short, long, evidence)
ON (stored.acronym_id, stored.long_form_id) = (delta.short, delta.long)
WHEN MATCHED AND stored.evidence + delta.evidence = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET evidence = stored.evidence + delta.evidence
WHEN NOT MATCHED THEN INSERT VALUES (delta.short, delta.long, delta.evidence);

-- name: pending_words
SELECT coalesce(sum(words), 0)::bigint AS words,
    coalesce((SELECT frequency FROM compdb_internal.totals WHERE words = 1), 0) AS corpus
FROM compdb_internal.pending;

-- name: queue_change
INSERT INTO compdb_internal.pending (words, ngram_ids, frequency, evidence)
VALUES (%(words)s, %(ids)b, %(frequency)b, %(evidence)b);
