-- name: all_lines
-- One line of each sentence `is_first`.
SELECT content_id, is_first, marks, text, lemmas, tags, spans
FROM (
    SELECT *, row_number() OVER (PARTITION BY sentence_id) = 1 AS is_first
    FROM compdb_internal.content_sentences ORDER BY content_id, position
) AS link, LATERAL (SELECT * FROM compdb_internal.sentences WHERE id = sentence_id LIMIT 1) AS sentence
ORDER BY content_id, position;

-- name: page_of_counts
SELECT array_agg(id) AS ids, array_agg(words) AS words, string_agg(lemmas, E'\n') AS lemmas,
    array_agg(frequency) AS frequency, array_agg(documents) AS documents,
    string_agg(contexts, '') AS contexts, array_agg(length(contexts) / 8) AS context_counts,
    string_agg(coalesce(forms::text, '{}'), ',') AS forms,
    {{each counter: array_agg(coalesce(COUNTER, 0)) AS COUNTER}}
FROM (SELECT * FROM compdb_internal.counts WHERE id > %(after)s ORDER BY id LIMIT %(rows)s) AS page
HAVING count(*) > 0;

-- name: all_acronyms
SELECT coalesce(array_agg(acronym_id), '{}') AS shorts, coalesce(array_agg(long_form_id), '{}') AS longs,
    coalesce(array_agg(evidence), '{}') AS evidence
FROM compdb_internal.acronyms;

-- name: ngrams_in_range
SELECT id, lemmas FROM compdb_internal.counts WHERE id BETWEEN %(low)s AND %(high)s;

-- name: derived_differences
-- What follows from the counts and the lines. A stored row counts 1 and an expected one -1, so
-- whatever does not cancel is wrong.
SELECT name, count(*) AS rows, min(item) AS example
FROM (
    SELECT name, item FROM (
        SELECT 'spellings', concat_ws(', ', spelling, lemma, evidence), 1 FROM compdb_internal.spellings
        UNION ALL SELECT 'spellings', concat_ws(', ', form, lemmas, sum(uses)), -1
        FROM compdb_internal.counts, LATERAL (
            SELECT lemmas, evidence
            UNION ALL SELECT compdb_internal.fold(key), value::integer FROM jsonb_each(forms)
            UNION ALL SELECT lemmas, -value::integer FROM jsonb_each(forms)
        ) AS spelled (form, uses)
        WHERE words = 1 GROUP BY form, lemmas HAVING sum(uses) <> 0
        UNION ALL SELECT 'totals', concat_ws(', ', words, ngrams, frequency, evidence), 1 FROM compdb_internal.totals
        UNION ALL SELECT 'totals', concat_ws(', ', words, count(*), sum(frequency), sum(evidence)), -1
        FROM compdb_internal.counts GROUP BY words
        UNION ALL SELECT 'sentences', concat_ws(', ', id, uses), 1 FROM compdb_internal.sentences
        UNION ALL SELECT 'sentences', concat_ws(', ', sentence_id, count(*)), -1
        FROM compdb_internal.content_sentences GROUP BY sentence_id
        UNION ALL SELECT 'documents', concat_ws(', ', id, words), 1 FROM compdb_internal.contents WHERE words > 0
        UNION ALL SELECT 'documents', concat_ws(', ', id, words), -1
        FROM unnest(%(contents)b, %(words)b) AS recounted (id, words)
        WHERE words > 0 AND id IN (SELECT content_id FROM compdb_internal.documents)
    ) AS both_sides (name, item, side)
    GROUP BY name, item HAVING sum(side) <> 0
) AS wrong
GROUP BY name ORDER BY name;

-- name: rows_without_entry
-- No foreign key rules these out: see `write_rows`.
SELECT name, count(*) AS rows, min(entry_id) AS example
FROM (
    SELECT 'claims', entry_id FROM compdb_internal.claims
    UNION ALL SELECT 'senses', entry_id FROM compdb_internal.senses
    UNION ALL SELECT 'translations', entry_id FROM compdb_internal.translations
) AS own (name, entry_id)
WHERE NOT EXISTS (SELECT FROM compdb_internal.entries WHERE id = entry_id)
GROUP BY name ORDER BY name;

-- name: plan_freely
RESET enable_seqscan; RESET enable_hashjoin; RESET enable_mergejoin;
