-- name: accepted_entries
-- As last approved, each with its frequency in the corpus or, if they are given, in the texts `contents`.
SELECT entry.id AS entry_id, entry.term, entry.lemmas, entry.status, candidate.id, coalesce(used.frequency, 0) AS frequency,
    CASE WHEN used.frequency IS NULL THEN 0
         ELSE (SELECT documents FROM compdb_internal.ngrams WHERE id = candidate.id) END AS documents,
    head.probability, likelihood.ln_lambda, (
        SELECT long.term FROM compdb_internal.described AS long WHERE long.id = (
            SELECT long_form_id FROM compdb_internal.acronyms WHERE acronym_id = compdb_internal.ngram_id(entry.lemmas)
            ORDER BY evidence DESC, long_form_id LIMIT 1)
    ) AS long_form, own.kind
FROM compdb_internal.approved_entries AS entry
LEFT JOIN compdb_internal.approved_entries_in(%(contents)s::integer[]) AS used ON used.entry_id = entry.id
CROSS JOIN LATERAL (SELECT compdb_internal.candidate_of(entry.id) OFFSET 0) AS candidate (id)
LEFT JOIN LATERAL (
    SELECT head.id, head.probability, head.kind FROM compdb_internal.scores AS own
    JOIN compdb_internal.scores AS head ON head.id = coalesce(own.variant_of, own.id)
    WHERE own.id = candidate.id LIMIT 1
) AS head ON true
LEFT JOIN LATERAL (SELECT ln_lambda FROM compdb_internal.likelihoods WHERE id = head.id LIMIT 1) AS likelihood ON true
CROSS JOIN LATERAL (
    SELECT CASE WHEN entry.id IN (SELECT entry_id FROM compdb_internal.served_commands()) THEN 'UI label' ELSE head.kind END
) AS own (kind)
WHERE entry.status = 'accepted'
    AND (%(contents)s::integer[] IS NULL OR used.entry_id IS NOT NULL)
    AND (%(excluded)s::integer[] IS NULL
         OR entry.id NOT IN (SELECT entry_id FROM compdb_internal.approved_entries_in(%(excluded)s::integer[])))
    AND (%(since)s::timestamptz IS NULL OR entry.decided_at >= %(since)s::timestamptz)
    AND (%(kinds)s::text[] IS NULL OR coalesce(own.kind, 'term') = ANY (%(kinds)s::text[]))
    AND (%(words)s::integer[] IS NULL
         OR least(cardinality(array_remove(string_to_array(entry.lemmas, ' '), '|')), 5) = ANY (%(words)s::integer[]))
ORDER BY CASE %(by)s::text WHEN 'probability' THEN head.probability WHEN 'ln-lambda' THEN likelihood.ln_lambda END
    DESC NULLS LAST, used.frequency DESC NULLS LAST, entry.term
LIMIT %(limit)s;

-- name: entries_awaiting_a_decision
-- Those that lack only a decision to be in a glossary for `languages`.
SELECT entry.term, entry.held_back
FROM (SELECT * FROM compdb_internal.approved_entries WHERE held_back <> 'rejected' OFFSET 0) AS entry  -- before any search
WHERE EXISTS (
        SELECT FROM compdb_internal.translations
        WHERE entry_id = entry.id AND usage <> 'forbidden' AND language = ANY (%(languages)s::text[]))
    AND (%(contents)s::integer[] IS NULL
         OR EXISTS (SELECT FROM compdb_internal.entry_occurrences(entry.id, 1, %(contents)s::integer[])))
    AND (%(excluded)s::integer[] IS NULL
         OR NOT EXISTS (SELECT FROM compdb_internal.entry_occurrences(entry.id, 1, %(excluded)s::integer[])))
ORDER BY entry.term;

-- name: exported_examples
-- For each term, its other spellings and one sentence: of the first few, one that spells the term
-- as given and is about a line long. A spelling with an entry of its own is no variant.
SELECT wanted.term, ARRAY(
        SELECT variant.term FROM unnest(spelled.lemmas) AS spelling (lemmas),
            LATERAL (SELECT id, term, frequency FROM compdb_internal.described
                     WHERE id = compdb_internal.ngram_id(spelling.lemmas) LIMIT 1) AS variant
        WHERE spelling.lemmas <> wanted.lemmas
            AND NOT EXISTS (SELECT FROM compdb_internal.entries WHERE ngram_id = variant.id)
        ORDER BY variant.frequency DESC, variant.id
    ) AS variants, (
        SELECT before || match || after
        FROM (
            SELECT * FROM compdb_internal.entry_occurrences(entry.id, 6, %(contents)s::integer[])
            WHERE entry.id IS NOT NULL
            UNION ALL
            SELECT used.* FROM unnest(spelled.lemmas) AS spelling (lemmas),
                compdb_internal.occurrences_as(wanted.term, spelling.lemmas, 4, %(contents)s::integer[]) AS used
            WHERE entry.id IS NULL
        ) AS used
        ORDER BY length(before || after) < 20, match <> wanted.term, abs(length(before || after) - 100), before, after
        LIMIT 1
    ) AS example
FROM unnest(%(terms)b::text[], %(lemmas)b::text[]) AS wanted (term, lemmas)
LEFT JOIN compdb_internal.entries AS entry ON entry.term = wanted.term COLLATE "C"
CROSS JOIN LATERAL (
    SELECT wanted.lemmas || ARRAY(
        SELECT lemmas COLLATE "default" FROM compdb_internal.scores
        WHERE variant_key = compdb_internal.variant_key(wanted.lemmas) AND lemmas <> wanted.lemmas
            AND entry.stands_alone IS NOT true)
    OFFSET 0
) AS spelled (lemmas);

-- name: translation_languages
SELECT compdb_internal.stored_languages();

-- name: sense_domains
SELECT coalesce(array_agg(DISTINCT domain), '{}') FROM compdb_internal.approved_senses WHERE domain IS NOT NULL;

-- name: exported_suggestions
SELECT term, language, translation, confidence, origin FROM compdb.suggestions
WHERE term = ANY (%(terms)b::text[]) AND language = ANY (%(languages)s::text[])
ORDER BY term, language, rank;

-- name: served_terms
SELECT term, translation, reason, senses
FROM compdb_internal.served_terms(%(target)s::text, %(origin)s::text, %(domains)s::text[]);

-- name: served_commands
SELECT * FROM compdb_internal.served_commands();

-- name: indistinct_terms
SELECT * FROM compdb_internal.indistinct_terms(%(target)s);

-- name: dictionary_version
-- Ids do not give the order of commits, so the operations are counted. A rematch is no operation,
-- nor is a rescore that finds a command.
SELECT concat_ws('-', (SELECT id FROM compdb_internal.installation),
    (SELECT count(*) FROM compdb_internal.operations WHERE kind <> 'ingest'), (SELECT max(id) FROM compdb_internal.history),
    (SELECT abs(sum(hashtext(command))) FROM compdb_internal.scores WHERE command IS NOT NULL));

-- name: terms_in_conflict
SELECT ARRAY(SELECT DISTINCT term FROM compdb.conflicts WHERE holds_back);

-- name: terms_translated_as
SELECT * FROM compdb.terms_translated_as(%(words)s, %(language)s);

-- name: sheet_origin
-- What the sheets of this corpus are known by. A copy of it under another name has another.
SELECT encode(sha256(convert_to(id || current_database(), 'UTF8')), 'hex') FROM compdb_internal.corpus;

-- name: waiting_terms
SELECT ARRAY(SELECT term FROM compdb.waiting ORDER BY term);
