-- The review page. Candidates' ids leave as text, because JavaScript would round them.

-- name: spelled_words
SELECT coalesce(string_agg(spelling, ' '), '') AS spellings, coalesce(string_agg(lemma, ' '), '') AS lemmas,
    coalesce(array_agg(evidence), '{0}') AS uses
FROM compdb_internal.spellings WHERE strpos(spelling || lemma, ' ') = 0;

-- name: review_entry_words
SELECT ARRAY(
    SELECT regexp_split_to_table(compdb_internal.fold(term), '[ -]') FROM compdb_internal.entries
    UNION SELECT regexp_split_to_table(compdb_internal.fold(translation) COLLATE "C", '[ -]') FROM compdb_internal.translations
);

-- name: review_languages
-- The target languages in use, the commonest first.
SELECT language FROM compdb_internal.translations GROUP BY 1 ORDER BY count(*) DESC, 1;

-- name: review_documents
SELECT id, content_id FROM compdb_internal.documents
WHERE id = %(document)s::bigint OR labels @> ARRAY[%(label)s::text] ORDER BY id;

-- name: review_recent_contents
-- What was first seen since then is in one of these. The margin covers the ingest's own duration.
SELECT DISTINCT content_id FROM compdb_internal.documents
WHERE ingested_at >= %(since)s::timestamptz - interval '1 hour'
    AND (%(contents)s::integer[] IS NULL OR content_id = ANY (%(contents)s::integer[]))
ORDER BY 1;

-- name: review_words_in
SELECT coalesce(sum(words), 0)::bigint FROM compdb_internal.contents WHERE id = ANY (%(contents)s::integer[]);

-- name: review_entry_ids
-- For each term, the entry with the id that the page knows; else for a candidate the one that
-- decides it; else the one that the spelling names. Most terms have none, which is quick to tell.
SELECT coalesce(array_agg(coalesce(
    (SELECT id FROM compdb_internal.entries WHERE id = asked.id),
    CASE WHEN EXISTS (
        SELECT FROM compdb_internal.entries WHERE term = asked.term COLLATE "C" OR variant_key IN (own.key, own.guessed_key)
    ) THEN coalesce(
        CASE WHEN NOT (is_typed OR compdb_internal.names_command(asked.term, asked.lemmas)) THEN (compdb_internal.deciding_entry(
            compdb_internal.ngram_id(asked.lemmas),
            coalesce((SELECT variant_key FROM compdb_internal.scores WHERE id = compdb_internal.ngram_id(asked.lemmas)), own.key),
            asked.term)).id END,
        (compdb_internal.entries_named(ARRAY[asked.term], ARRAY[asked.lemmas], verdict, false))[1]
    ) END
) ORDER BY place), '{}')
FROM unnest(%(terms)b::text[], %(lemmas)b::text[], %(ids)s::bigint[], %(are_typed)b::boolean[], %(verdicts)s::text[])
    WITH ORDINALITY AS asked (term, lemmas, id, is_typed, verdict, place),
LATERAL (
    SELECT compdb_internal.variant_key(asked.lemmas), compdb_internal.variant_key(compdb_internal.fold(asked.term)) OFFSET 0
) AS own (key, guessed_key);

-- name: review_states
SELECT ARRAY(SELECT state::text FROM compdb_internal.entry_states(%(ids)s::bigint[]) AS state);

-- name: review_counted
-- For each of `lemmas`, the candidate that stands for its variants, if there is one, or the command that its term
-- names. Most runs of over three words have no stored count, so those are looked for in the text.
SELECT coalesce(command.id, head.id)::text AS id, coalesce(ngram.lemmas, asked.lemmas) AS lemmas,
    coalesce(command.frequency, score.joint_frequency, ngram.frequency, nullif(found.frequency, 0)) AS frequency,
    coalesce(command.documents, ngram.documents, nullif(found.documents, 0)) AS documents,
    score.probability, score.proposed, coalesce(command.kind, score.kind) AS kind
FROM unnest(%(lemmas)b::text[], %(terms)b::text[]) WITH ORDINALITY AS asked (lemmas, term, place)
CROSS JOIN LATERAL (SELECT compdb_internal.ngram_id(asked.lemmas) OFFSET 0) AS own (ngram_id)
CROSS JOIN LATERAL (
    SELECT coalesce(
        (SELECT coalesce(variant_of, id) FROM compdb_internal.scores WHERE id = own.ngram_id),
        (SELECT coalesce(variant_of, id) FROM compdb_internal.scores
         WHERE variant_key = (SELECT compdb_internal.variant_key(asked.lemmas)) LIMIT 1),
        own.ngram_id
    ) OFFSET 0
) AS head (id)
LEFT JOIN LATERAL (
    SELECT lemmas COLLATE "default", frequency, documents FROM compdb_internal.ngrams WHERE id = head.id OFFSET 0
) AS ngram ON true
LEFT JOIN LATERAL (
    SELECT joint_frequency, probability, proposed, kind FROM compdb_internal.scores
    WHERE id = head.id AND ngram.frequency > 0 OFFSET 0
) AS score ON true
LEFT JOIN LATERAL (
    SELECT * FROM compdb_internal.command_row(own.ngram_id) WHERE compdb_internal.names_command(asked.term, asked.lemmas) OFFSET 0
) AS command ON true
CROSS JOIN LATERAL (
    SELECT count(*), count(DISTINCT path) FROM compdb_internal.occurrences(asked.lemmas, NULL, NULL)
    WHERE ngram.lemmas IS NULL AND regexp_count(asked.lemmas, ' ') >= 3
) AS found (frequency, documents)
ORDER BY asked.place;

-- name: review_entries_in
SELECT ARRAY(SELECT entry_id FROM compdb_internal.entries_in(%(contents)s::integer[]));

-- name: review_entries
-- The latest first, whether they are candidates or not. One that is undecided is left to its
-- candidate, if that is ranked. A search also looks at the translations.
SELECT id, term, status, is_untranslated
FROM compdb_internal.entries AS entry, LATERAL (
    SELECT status = 'accepted' AND id NOT IN (
        SELECT entry_id FROM compdb_internal.translations
        WHERE usage <> 'forbidden' AND language = ANY (%(languages)s::text[])
        UNION ALL SELECT entry_id FROM compdb_internal.senses WHERE do_not_translate
    )
) AS lack (is_untranslated)
WHERE CASE %(status)s::text
        WHEN 'untranslated' THEN is_untranslated
        WHEN 'all' THEN status <> 'undecided'
            OR NOT EXISTS (SELECT FROM compdb_internal.scores WHERE id = entry.ngram_id AND probability > 0)
            OR %(patterns)s::text[] IS NOT NULL AND NOT lemmas ~ ALL (%(patterns)s::text[])
        ELSE status = %(status)s::text
    END
    AND id <> ALL (%(skip)s::bigint[])
    AND (%(within)s::bigint[] IS NULL OR id = ANY (%(within)s::bigint[]))
    AND (%(outside)s::bigint[] IS NULL OR id <> ALL (%(outside)s::bigint[]))
    AND (%(words)s::integer[] IS NULL
        OR least(cardinality(array_remove(string_to_array(lemmas, ' '), '|')), 5) = ANY (%(words)s::integer[]))
    AND (%(kind)s::text IS NULL OR %(kind)s::text = coalesce(CASE WHEN compdb_internal.is_command(entry) THEN 'UI label' END,
        (SELECT kind FROM compdb_internal.scores WHERE variant_key = entry.variant_key LIMIT 1), 'term'))
    AND (%(patterns)s::text[] IS NULL OR variant_key = %(variant_key)s::bigint
        OR lemmas ~ ALL (%(patterns)s::text[]) OR compdb_internal.fold(term) ~ ALL (%(patterns)s::text[])
        OR id IN (SELECT entry_id FROM compdb_internal.translations
                  WHERE compdb_internal.fold(translation) ~ ALL (%(patterns)s::text[])))
    AND (%(since)s::timestamptz IS NULL OR %(since)s::timestamptz <= (
        SELECT min(first_seen) FROM compdb_internal.ngrams
        WHERE id = ANY (entry.ngram_id || ARRAY(SELECT id FROM compdb_internal.scores WHERE variant_key = entry.variant_key))))
ORDER BY term <> %(typed)s COLLATE "C", variant_key IS DISTINCT FROM %(variant_key)s::bigint, decided_at DESC, id DESC
LIMIT %(limit)s;

-- name: review_suggested
-- The lemmas of the terms with a suggestion that matches a search, the surest first.
SELECT ARRAY(
    SELECT coalesce((SELECT lemmas FROM compdb_internal.entries WHERE term = found.term COLLATE "C"),
                    (SELECT lemmas FROM compdb_internal.scores WHERE id = candidate_id), term COLLATE "C")
    FROM compdb.suggestions AS found WHERE compdb_internal.fold(translation) ~ ALL (%(patterns)s::text[])
    ORDER BY confidence DESC LIMIT 200
);

-- name: is_in_text
SELECT EXISTS (SELECT FROM compdb_internal.occurrences(%(lemmas)s, 1, NULL))
    OR EXISTS (SELECT FROM compdb_internal.scores WHERE variant_key = compdb_internal.variant_key(%(lemmas)s));

-- name: review_entry_sentences
SELECT * FROM compdb_internal.entry_occurrences(%(entry)s, %(rows)s, %(contents)s::integer[]);

-- name: review_facts
SELECT forms, pattern, ln_lambda, first_seen FROM compdb_internal.described WHERE id = %(id)s;

-- name: review_longer
SELECT lemmas, coalesce(split_part(spellings, E'\t', 1), lemmas) AS term FROM compdb_internal.scores
WHERE string_to_array(lemmas, ' ') @> string_to_array(%(lemmas)s, ' ') AND lemmas <> %(lemmas)s
    AND strpos(' ' || lemmas || ' ', ' ' || %(lemmas)s || ' ') > 0 AND probability + 0 > 0 AND variant_of IS NULL
ORDER BY probability + 0 DESC, id  -- the sum keeps the planner off the index of all probabilities
LIMIT %(limit)s;

-- name: review_shorter
SELECT lemmas, coalesce(split_part(spellings, E'\t', 1), lemmas) AS term FROM compdb_internal.scores
WHERE id = ANY (%(ids)s::bigint[]) AND probability + 0 > 0
ORDER BY words DESC, probability DESC, id
LIMIT %(limit)s;

-- name: review_verdicts
-- People's decisions on one term at a time, the earliest first: true for an accept.
SELECT coalesce(array_agg(status = 'accepted' ORDER BY decided_at, id), '{}')
FROM compdb_internal.entries
WHERE source IS NULL AND status IN ('accepted', 'rejected')
    AND strpos(coalesce(note, ''), %(bulk_note)s) = 0 AND id = ANY (%(ids)s::bigint[]);

-- name: review_clusters
SELECT * FROM compdb.cluster_stats ORDER BY words, cluster;

-- name: review_cluster_sample
-- Ids are hashes, so the first ones are a fair sample, and the same one every time.
SELECT (SELECT term FROM compdb_internal.described WHERE id = tested.id), tested.mi,
    tested.frequency / model.mean_frequency AS rfc, tested.compound
FROM unnest('{false, true}'::boolean[]) AS side, LATERAL (
    SELECT * FROM compdb_internal.likelihoods
    WHERE words = %(words)s AND compound = side ORDER BY id LIMIT %(limit)s
) AS tested
JOIN compdb_internal.models AS model ON model.id = tested.model_id;

-- name: review_extent
-- The distinct texts of a document or job, or else of the corpus.
SELECT count(*) AS documents, coalesce(sum(words), 0)::bigint AS words FROM compdb_internal.contents
WHERE %(document)s::bigint IS NULL AND %(label)s::text IS NULL OR id IN (
    SELECT content_id FROM compdb_internal.documents WHERE id = %(document)s::bigint OR labels @> ARRAY[%(label)s::text]);

-- name: review_ratios
SELECT id, ln_lambda FROM compdb_internal.likelihoods WHERE id = ANY (%(ids)s::bigint[]);
