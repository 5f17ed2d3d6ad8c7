-- name: accepted_entries
-- Each with the joint frequency of its variants, in the corpus or in the texts `contents`.
-- A run that is too long to be counted, or has punctuation inside, is looked for in the sentences.
WITH spelled AS MATERIALIZED (
    SELECT id AS entry_id, ngram_id AS id, lemmas FROM compdb_internal.entries WHERE status = 'accepted'
    UNION
    SELECT entry.id, score.id, score.lemmas
    FROM compdb_internal.entries AS entry JOIN compdb_internal.scores AS score USING (variant_key)
    WHERE entry.status = 'accepted'
), counted AS MATERIALIZED (
    SELECT spelled.entry_id, run.frequency
    FROM spelled JOIN compdb_internal.runs_in(%(contents)s::integer[]) AS run USING (id)
    WHERE %(contents)s::integer[] IS NOT NULL
    UNION ALL
    SELECT entry_id, coalesce(
        (SELECT frequency FROM compdb_internal.ngrams WHERE id = spelled.id),
        CASE WHEN lemmas ~ '\||( [^ ]+){3}'
             THEN (SELECT count(*) FROM compdb_internal.occurrences(lemmas, NULL, NULL)) END,
        0
    )
    FROM spelled WHERE %(contents)s::integer[] IS NULL
)
SELECT entry.term, entry.lemmas, entry.status,
    coalesce(head.id, ngram.id) AS id, total.frequency,
    coalesce(ngram.documents, (SELECT documents FROM compdb_internal.ngrams WHERE id = head.id),
             CASE total.frequency WHEN 0 THEN 0 END) AS documents,
    head.probability, likelihood.ln_lambda
FROM compdb_internal.entries AS entry
JOIN (SELECT entry_id, sum(frequency)::bigint AS frequency FROM counted GROUP BY 1) AS total
    ON total.entry_id = entry.id
LEFT JOIN LATERAL (SELECT id, documents FROM compdb_internal.ngrams WHERE id = entry.ngram_id LIMIT 1) AS ngram ON true
LEFT JOIN LATERAL (
    SELECT id, probability FROM compdb_internal.scores WHERE variant_key = entry.variant_key
    ORDER BY variant_of NULLS FIRST, id LIMIT 1
) AS head ON true
LEFT JOIN LATERAL (SELECT ln_lambda FROM compdb_internal.likelihoods WHERE id = head.id LIMIT 1) AS likelihood ON true
WHERE (%(since)s::timestamptz IS NULL OR entry.decided_at >= %(since)s::timestamptz)
    AND (%(words)s::integer[] IS NULL
         OR cardinality(array_remove(string_to_array(entry.lemmas, ' '), '|')) = ANY (%(words)s::integer[]))
ORDER BY CASE %(by)s::text WHEN 'probability' THEN head.probability WHEN 'ln-lambda' THEN likelihood.ln_lambda END
    DESC NULLS LAST, total.frequency DESC, entry.term
LIMIT %(limit)s;

-- name: exported_entries
-- What the dictionary holds for some terms. An undecided candidate can have a note or translation.
SELECT entry.term, entry.note, entry.source, entry.external_id,
    ARRAY(
        SELECT ARRAY[language, translation, usage] FROM compdb_internal.translations
        WHERE entry_id = entry.id AND (%(to)s::text IS NULL OR language = %(to)s::text)
        ORDER BY language COLLATE "C", usage <> 'preferred', usage, translation COLLATE "C"
    ) AS translations
FROM unnest(%(terms)b::text[]) AS wanted (term)
JOIN compdb_internal.entries AS entry ON entry.term = wanted.term COLLATE "C";

-- name: exported_usage
-- For each term, its other spellings and one sentence: of the first few, one that spells the term
-- as given and is about a line long.
SELECT wanted.term, ARRAY(
        SELECT variant.term FROM compdb_internal.scores AS score,
            LATERAL (SELECT term, frequency FROM compdb_internal.described WHERE id = score.id LIMIT 1) AS variant
        WHERE score.variant_key = compdb_internal.variant_key(wanted.lemmas) AND score.lemmas <> wanted.lemmas
        ORDER BY variant.frequency DESC, score.id
    ) AS variants, (
        SELECT before || match || after
        FROM (
            SELECT wanted.lemmas COLLATE "C"
            UNION SELECT lemmas FROM compdb_internal.scores
            WHERE variant_key = compdb_internal.variant_key(wanted.lemmas)
        ) AS spelling (lemmas), compdb_internal.occurrences(spelling.lemmas COLLATE "default", 4, %(contents)s::integer[])
        ORDER BY length(before || after) < 20, match <> wanted.term, abs(length(before || after) - 100), before, after
        LIMIT 1
    ) AS example
FROM unnest(%(terms)b::text[], %(lemmas)b::text[]) AS wanted (term, lemmas);

-- name: translation_languages
SELECT coalesce(array_agg(DISTINCT language), '{}') FROM compdb_internal.translations;
