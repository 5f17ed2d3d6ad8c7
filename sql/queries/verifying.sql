-- name: prepare_recount
-- A line is a sentence with its marks. One line of each sentence `is_first`.
CREATE TEMPORARY TABLE lines ON COMMIT DROP AS
SELECT row_number() OVER (ORDER BY sentence_id, marks) AS line, sentence_id, marks, count(*) AS times,
    row_number() OVER (PARTITION BY sentence_id ORDER BY marks) = 1 AS is_first
FROM compdb_internal.content_sentences GROUP BY sentence_id, marks;
CREATE INDEX ON pg_temp.lines (line);
ANALYZE pg_temp.lines;
CREATE TEMPORARY TABLE recounted (
    line bigint, words integer, lemmas text COLLATE "C", form text COLLATE "C", context integer, times integer,
    {{each counter: COUNTER bigint}}
) ON COMMIT DROP;

-- name: lines_after
SELECT line, times, is_first, marks, text, lemmas, tags, spans
FROM pg_temp.lines JOIN compdb_internal.sentences ON id = sentence_id
WHERE line > %(after)s ORDER BY line LIMIT 3000;

-- name: add_recounted
INSERT INTO pg_temp.recounted
SELECT unnest(%(line)b), unnest(%(words)b), unnest(string_to_array(%(lemmas)b, E'\n')),
    unnest(string_to_array(%(form)b, E'\n', '')), unnest(%(context)b), unnest(%(times)b),
    {{each counter: unnest(%(COUNTER)b)}};

-- name: sum_recount
-- From the occurrences in each distinct line to what each table should hold.
ANALYZE pg_temp.recounted;
CREATE TEMPORARY TABLE linked ON COMMIT DROP AS
SELECT line, sentence_id, content_id, count(*) AS times
FROM compdb_internal.content_sentences JOIN pg_temp.lines USING (sentence_id, marks) GROUP BY 1, 2, 3;
ANALYZE pg_temp.linked;
CREATE TEMPORARY TABLE expected_ngrams ON COMMIT DROP AS
SELECT compdb_internal.ngram_id(lemmas) AS id, *
FROM (
    SELECT lemmas, words, sum(times) AS frequency, {{each counter: coalesce(sum(COUNTER), 0) AS COUNTER}}
    FROM pg_temp.recounted GROUP BY 1, 2
) AS summed JOIN (
    SELECT lemmas, count(DISTINCT content_id) AS documents
    FROM pg_temp.recounted JOIN pg_temp.linked USING (line) GROUP BY 1
) AS spread USING (lemmas);

-- name: count_differences
-- Each row of `stored` counts 1 and each of `expected` -1, so whatever does not cancel is wrong.
SELECT name, count(*) AS rows, min(item) AS example
FROM (
    SELECT name, item FROM (
        SELECT 'n-grams', concat_ws(', ', lemmas, id, words, frequency, documents, {{each counter: coalesce(COUNTER, 0)}}), 1
        FROM compdb_internal.ngrams
        UNION ALL SELECT 'n-grams', concat_ws(', ', lemmas, id, words, frequency, documents, {{each counter: COUNTER}}), -1
        FROM pg_temp.expected_ngrams
        UNION ALL SELECT 'POS contexts', concat_ws(', ', id, context.code, context.frequency), 1 FROM compdb_internal.ngrams, compdb_internal.unpack_contexts(contexts) AS context
        UNION ALL SELECT 'POS contexts', concat_ws(', ', compdb_internal.ngram_id(lemmas), context, sum(times)), -1
        FROM pg_temp.recounted GROUP BY lemmas, context
        UNION ALL SELECT 'forms', concat_ws(', ', key, lemmas, value), 1
        FROM compdb_internal.ngrams, jsonb_each(forms)
        UNION ALL SELECT 'forms', concat_ws(', ', form, lemmas, sum(evidence)), -1
        FROM pg_temp.recounted WHERE form IS NOT NULL GROUP BY form, lemmas
        UNION ALL SELECT 'spellings', concat_ws(', ', spelling, lemma, evidence), 1 FROM compdb_internal.spellings
        UNION ALL SELECT 'spellings', concat_ws(', ', compdb_internal.fold(coalesce(form, lemmas)), lemmas, sum(evidence)), -1
        FROM pg_temp.recounted WHERE words = 1 GROUP BY compdb_internal.fold(coalesce(form, lemmas)), lemmas
        UNION ALL SELECT 'totals', concat_ws(', ', words, ngrams, frequency, evidence), 1 FROM compdb_internal.totals
        UNION ALL SELECT 'totals', concat_ws(', ', words, count(*), sum(frequency), sum(evidence)), -1
        FROM pg_temp.expected_ngrams GROUP BY words
        UNION ALL SELECT 'sentences', concat_ws(', ', id, uses), 1 FROM compdb_internal.sentences
        UNION ALL SELECT 'sentences', concat_ws(', ', sentence_id, sum(times)), -1 FROM pg_temp.linked GROUP BY sentence_id
        UNION ALL SELECT 'documents', concat_ws(', ', id, words), 1 FROM compdb_internal.contents WHERE words > 0
        UNION ALL SELECT 'documents', concat_ws(', ', content_id, sum(linked.times)), -1
        FROM pg_temp.recounted JOIN pg_temp.linked USING (line)
        WHERE words = 1 AND content_id IN (SELECT content_id FROM compdb_internal.documents) GROUP BY content_id
    ) AS both_sides (name, item, side)
    GROUP BY name, item HAVING sum(side) <> 0
) AS wrong
GROUP BY name ORDER BY name;

-- name: plan_freely
RESET enable_seqscan; RESET enable_hashjoin; RESET enable_mergejoin;
