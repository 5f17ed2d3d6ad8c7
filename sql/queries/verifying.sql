-- name: prepare_recount
CREATE TEMPORARY TABLE recounted (
    sentence_id bigint, lemmas text COLLATE "C", words integer, form text COLLATE "C", context integer, shaped boolean
) ON COMMIT DROP;

-- name: sentences_after
SELECT id, text, lemmas, tags, spans FROM compdb_internal.sentences
WHERE id > %(after)s ORDER BY id LIMIT 5000;

-- name: copy_recount
COPY pg_temp.recounted FROM STDIN;

-- name: sum_recount
-- From the occurrences in each distinct sentence to what each table should hold.
ANALYZE pg_temp.recounted;
CREATE TEMPORARY TABLE linked ON COMMIT DROP AS
SELECT sentence_id, content_id, count(*) AS times FROM compdb_internal.content_sentences GROUP BY 1, 2;
ANALYZE pg_temp.linked;
CREATE TEMPORARY TABLE expected_ngrams ON COMMIT DROP AS
SELECT compdb_internal.ngram_id(lemmas) AS id, lemmas, words, frequency, documents, evidence, shaped
FROM (
    SELECT lemmas, words, count(*) AS evidence, count(*) FILTER (WHERE shaped) AS shaped
    FROM pg_temp.recounted GROUP BY 1, 2
) AS once JOIN (
    SELECT lemmas, sum(times) AS frequency, count(DISTINCT content_id) AS documents
    FROM pg_temp.recounted JOIN pg_temp.linked USING (sentence_id) GROUP BY 1
) AS every_time USING (lemmas);

-- name: count_differences
-- Each row of `stored` counts 1 and each of `expected` -1, so whatever does not cancel is wrong.
SELECT name, count(*) AS rows, min(item) AS example
FROM (
    SELECT name, item FROM (
        SELECT 'n-grams', concat_ws(', ', lemmas, id, words, frequency, documents, evidence, shaped), 1
        FROM compdb_internal.ngrams
        UNION ALL SELECT 'n-grams', concat_ws(', ', lemmas, id, words, frequency, documents, evidence, shaped), -1
        FROM pg_temp.expected_ngrams
        UNION ALL SELECT 'POS contexts', concat_ws(', ', ngram_id, code, frequency), 1 FROM compdb_internal.contexts
        UNION ALL SELECT 'POS contexts', concat_ws(', ', compdb_internal.ngram_id(lemmas), context, sum(times)), -1
        FROM pg_temp.recounted JOIN pg_temp.linked USING (sentence_id) GROUP BY lemmas, context
        UNION ALL SELECT 'forms', concat_ws(', ', key, lemmas, value), 1
        FROM compdb_internal.ngrams, jsonb_each(forms)
        UNION ALL SELECT 'forms', concat_ws(', ', form, lemmas, count(*)), -1
        FROM pg_temp.recounted WHERE form <> lemmas GROUP BY form, lemmas
        UNION ALL SELECT 'spellings', concat_ws(', ', spelling, lemma, evidence), 1 FROM compdb_internal.spellings
        UNION ALL SELECT 'spellings', concat_ws(', ', compdb_internal.fold(form), lemmas, count(*)), -1
        FROM pg_temp.recounted WHERE words = 1 GROUP BY compdb_internal.fold(form), lemmas
        UNION ALL SELECT 'totals', concat_ws(', ', words, ngrams, frequency, evidence), 1 FROM compdb_internal.totals
        UNION ALL SELECT 'totals', concat_ws(', ', words, count(*), sum(frequency), sum(evidence)), -1
        FROM pg_temp.expected_ngrams GROUP BY words
        UNION ALL SELECT 'sentences', concat_ws(', ', id, uses), 1 FROM compdb_internal.sentences
        UNION ALL SELECT 'sentences', concat_ws(', ', sentence_id, sum(times)), -1 FROM pg_temp.linked GROUP BY sentence_id
        UNION ALL SELECT 'documents', concat_ws(', ', id, words), 1 FROM compdb_internal.contents WHERE words > 0
        UNION ALL SELECT 'documents', concat_ws(', ', content_id, sum(times)), -1
        FROM pg_temp.recounted JOIN pg_temp.linked USING (sentence_id)
        WHERE words = 1 AND content_id IN (SELECT content_id FROM compdb_internal.documents) GROUP BY content_id
    ) AS both_sides (name, item, side)
    GROUP BY name, item HAVING sum(side) <> 0
) AS wrong
GROUP BY name ORDER BY name;

-- name: plan_freely
RESET enable_seqscan; RESET enable_hashjoin; RESET enable_mergejoin;
