-- name: lemma_counts
SELECT ARRAY(
    SELECT coalesce((SELECT pairs FROM compdb_internal.pair_lemmas
                     WHERE language = %(language)s AND lemma = wanted COLLATE "C"), 0)
    FROM unnest(%(lemmas)b::text[]) AS wanted
) AS pairs;

-- name: stem_counts
SELECT ARRAY(
    SELECT coalesce((SELECT pairs FROM compdb_internal.pair_stems WHERE stem = wanted AND language = %(language)s), 0)
    FROM unnest(%(stems)b::integer[]) AS wanted
) AS pairs;

-- name: lemma_samples
SELECT sample.* FROM unnest(%(keys)b::text[]) WITH ORDINALITY AS wanted (keys, place),
LATERAL (
    SELECT count(*) AS pairs, coalesce(string_agg(stems, ''), '') AS stems FROM compdb_internal.pairs
    WHERE string_to_array((lemmas || ' ') || tiers, ' ') @> string_to_array(wanted.keys, ' ')
) AS sample
ORDER BY place;

-- name: pairs_with
-- OFFSET 0 keeps the planner from walking the primary key in the hope of an early match.
SELECT wanted.place, found.*
FROM unnest(%(keys)b::text[], %(lemmas)b::text[], %(limits)s::bigint[]) WITH ORDINALITY AS wanted (keys, lemmas, most, place),
LATERAL (
    SELECT * FROM (
        SELECT id, source, target, lemmas, stems FROM compdb_internal.pairs
        WHERE string_to_array((lemmas || ' ') || tiers, ' ') @> string_to_array(wanted.keys, ' ')
            AND strpos(' ' || lemmas || ' ', ' ' || wanted.lemmas || ' ') > 0
        OFFSET 0
    ) AS holding ORDER BY id LIMIT wanted.most
) AS found;

-- name: pairs_with_only
SELECT wanted.place, found.* FROM unnest(%(lemmas)b::text[]) WITH ORDINALITY AS wanted (lemmas, place),
LATERAL (
    SELECT id, source, target, lemmas, stems FROM compdb_internal.pairs
    WHERE btrim(lemmas, '| ') = wanted.lemmas COLLATE "C" AND length(lemmas) <= 200 AND language = %(language)s
    ORDER BY length(source), id LIMIT %(limit)s
) AS found
ORDER BY place, length(source), id;

-- name: paths_of_pairs
SELECT id, compdb_internal.path_of_pair(id) AS path FROM unnest(%(ids)s::bigint[]) AS id;

-- name: entries_of_terms
SELECT typed, entry.id, entry.term, entry.status,
    entry.status <> 'undecided' AND compdb_internal.is_contested(entry) AS is_contested,
    EXISTS (SELECT FROM compdb_internal.senses WHERE entry_id = entry.id AND do_not_translate) AS do_not_translate,
    (SELECT count(*) FROM (
        SELECT sense FROM compdb_internal.senses WHERE entry_id = entry.id
        UNION SELECT sense FROM compdb_internal.translations WHERE entry_id = entry.id
    ) AS each) AS senses
FROM unnest(%(terms)b::text[]) AS typed,
    LATERAL (SELECT compdb_internal.entry_translated(typed) AS id OFFSET 0) AS found,
    compdb_internal.entries AS entry
WHERE entry.id = found.id AND EXISTS (SELECT FROM compdb_internal.entries);

-- name: commands_of_terms
-- Those of the terms that have a command's words, and whether they mean it or its noun.
WITH command AS MATERIALIZED (SELECT * FROM compdb_internal.served_commands())
SELECT typed, command.term AS command, compdb_internal.names_command(typed, lemmas) AS is_command, is_pair OR nouns <> '{}' AS has_noun
FROM (
    SELECT typed, compdb_internal.lemmas_of(typed) AS lemmas FROM unnest(%(terms)b::text[]) AS typed
    WHERE left(compdb_internal.fold(typed), 3) IN (SELECT left(lemmas, 3) FROM command) OFFSET 0
) AS given JOIN command USING (lemmas);

-- name: translations_of_entries
-- The preferred ones come first.
SELECT DISTINCT entry_id, language, translation, usage FROM compdb_internal.translations
WHERE entry_id = ANY (%(ids)s::bigint[]) ORDER BY 1, 4 DESC, 2, 3;

-- name: entries_and_rivals
SELECT own.id AS entry_id, rival.id, rival.term, rival.lemmas, rival.stands_alone, rival.title_cased
FROM compdb_internal.entries AS own JOIN compdb_internal.entries AS rival USING (variant_key)
WHERE own.id = ANY (%(ids)s::bigint[]) AND (rival.status <> 'undecided' OR rival.stands_alone);

-- name: stored_suggestions
SELECT term, translation, confidence, segments FROM compdb.suggestions
WHERE term = ANY (%(terms)b::text[]) AND language = %(language)s AND confidence IS NOT NULL ORDER BY term, rank;

-- name: outside_suggestions
SELECT term, language, translation, origin FROM compdb_internal.outside_suggestions
WHERE term = ANY (%(terms)b::text[]) ORDER BY term, answered_at DESC, origin, place;

-- name: outside_languages
SELECT ARRAY(SELECT DISTINCT language FROM compdb_internal.suggested_answers ORDER BY 1);

-- name: glossary_of_language
SELECT term, translation FROM compdb.mt_glossary_for(%(language)s);

-- name: listed_spellings
-- Each term as the dictionary or else the candidates spell it.
SELECT typed, coalesce(
    (SELECT term FROM compdb_internal.entries WHERE id = (SELECT compdb_internal.entry_translated(typed))),
    (SELECT coalesce(split_part(spellings, E'\t', 1), lemmas) FROM compdb_internal.scores
     WHERE id = (SELECT compdb_internal.candidate_spelled(typed))),
    typed
) AS term FROM unnest(%(terms)b::text[]) AS typed;

-- name: forget_proposals
-- An imported file is stored as an engine with no model.
DELETE FROM compdb_internal.engine_answers WHERE (task, engine, model) = ('suggest', %(origin)s, '');

-- name: add_proposals
INSERT INTO compdb_internal.engine_answers (task, question, engine, model, prompt_version, term, language, answer)
SELECT 'suggest', sha256(convert_to(tag || ' ' || term, 'UTF8')), %(origin)s, '', 0, term, tag, answer
FROM unnest(%(terms)b::text[], %(tags)b::text[], %(answers)b::text[]) AS proposed (term, tag, answer);

-- name: has_sought_terms
SELECT EXISTS (SELECT FROM compdb_internal.sought_terms);

-- name: has_fresh_terms
SELECT EXISTS (SELECT FROM compdb_internal.sought_terms WHERE language = %(language)s AND NOT stale);

-- name: outdate_terms
UPDATE compdb_internal.sought_terms SET stale = true
WHERE opening = ANY (%(openings)b::text[]) AND language = %(language)s AND NOT stale;

-- name: outdate_terms_after_a_step
UPDATE compdb_internal.sought_terms SET stale = true
WHERE language = %(language)s AND NOT stale AND NOT EXISTS (
    SELECT FROM compdb_internal.memories WHERE language = %(language)s AND changed <= %(step)s * pairs
);

-- name: restart_steps
UPDATE compdb_internal.memories SET changed = 0 WHERE changed > CASE WHEN %(full)s THEN 0 ELSE %(step)s * pairs END;

-- name: erase_stale_suggestions
DELETE FROM compdb_internal.suggestions AS suggestion USING compdb_internal.sought_terms AS sought
WHERE sought.stale AND (sought.term, sought.language) = (suggestion.term, suggestion.language);

-- name: list_wanted_terms
-- An accepted term goes by its entry's spelling, and a proposed one by its own.
CREATE TEMPORARY TABLE wanted_terms ON COMMIT DROP AS
SELECT DISTINCT ON (term) * FROM (
    SELECT term, NULL::bigint AS candidate_id, id AS entry_id, variant_key
    FROM compdb_internal.entries WHERE status = 'accepted'
    UNION ALL
    SELECT spelled.term, score.id, NULL, compdb_internal.variant_key(score.lemmas)
    FROM compdb_internal.scores AS score,
        LATERAL (SELECT coalesce(split_part(score.spellings, E'\t', 1), score.lemmas) COLLATE "C") AS spelled (term)
    WHERE score.proposed AND score.variant_of IS NULL AND CASE
        WHEN EXISTS (SELECT FROM compdb_internal.entries WHERE ngram_id = score.id OR variant_key = score.variant_key)
        THEN compdb_internal.status_of(score.id, score.variant_key, spelled.term) NOT IN ('accepted', 'rejected')
        ELSE true END
    UNION ALL
    SELECT command.term COLLATE "C", command.id, NULL, score.variant_key
    FROM compdb_internal.scores AS score, compdb_internal.command_row(score.id) AS command
    WHERE score.command IS NOT NULL AND score.proposed AND command.status NOT IN ('accepted', 'rejected')
) AS listed ORDER BY term, entry_id;
CREATE INDEX ON wanted_terms (term);
ANALYZE wanted_terms;

-- name: forget_unwanted_terms
WITH forgotten AS (
    DELETE FROM compdb_internal.sought_terms AS sought
    WHERE NOT EXISTS (SELECT FROM pg_temp.wanted_terms WHERE term = sought.term)
        OR language NOT IN (SELECT language FROM compdb_internal.memories)
    RETURNING term, language
)
DELETE FROM compdb_internal.suggestions USING forgotten
WHERE (suggestions.term, suggestions.language) = (forgotten.term, forgotten.language);

-- name: list_due_terms
-- A term's basis is what its suggestions depend on besides the pairs: the method, its entry, what is forbidden, and
-- a command of the same words.
CREATE TEMPORARY TABLE due_terms ON COMMIT DROP AS
WITH forbidden AS (
    SELECT entry.variant_key, compdb_internal.base_language(language) AS code,
        string_agg(language || ':' || translation, '|' ORDER BY language, translation) AS texts
    FROM compdb_internal.translations JOIN compdb_internal.entries AS entry ON entry.id = entry_id
    WHERE usage = 'forbidden'
    GROUP BY 1, 2
)
SELECT memory.language, wanted.term, current.basis
FROM pg_temp.wanted_terms AS wanted CROSS JOIN compdb_internal.memories AS memory
LEFT JOIN forbidden ON forbidden.variant_key = wanted.variant_key AND forbidden.code = compdb_internal.base_language(memory.language)
LEFT JOIN compdb_internal.sought_terms AS sought ON sought.term = wanted.term AND sought.language = memory.language
LEFT JOIN (
    SELECT compdb_internal.variant_key(lemmas), min(term) FROM compdb_internal.served_commands() GROUP BY 1
) AS command (variant_key, term) ON command.variant_key = wanted.variant_key,
LATERAL (SELECT concat_ws('|', %(version)s::text, wanted.entry_id, forbidden.texts, command.term)) AS current (basis)
WHERE %(full)s OR sought.stale OR sought.basis IS DISTINCT FROM current.basis;

-- name: index_due_terms
CREATE INDEX ON pg_temp.due_terms (language, term);

-- name: count_due_terms
SELECT count(DISTINCT term) FROM pg_temp.due_terms;

-- name: page_of_due_terms
SELECT term, basis FROM pg_temp.due_terms WHERE language = %(language)s AND term > %(after)s
ORDER BY term LIMIT %(rows)s;

-- name: record_sought_terms
WITH outdated AS (
    DELETE FROM compdb_internal.suggestions WHERE term = ANY (%(terms)b::text[]) AND language = %(language)s
)
INSERT INTO compdb_internal.sought_terms (stale, language, term, opening, basis)
SELECT false, %(language)s, * FROM unnest(%(terms)b::text[], %(openings)b::text[], %(bases)b::text[])
ON CONFLICT (term, language) DO UPDATE SET stale = false, opening = excluded.opening, basis = excluded.basis;

-- name: add_suggestions
INSERT INTO compdb_internal.suggestions (candidate_id, language, term, rank, translation, confidence, segments)
SELECT (SELECT coalesce(candidate_id, compdb_internal.candidate_of(entry_id)) FROM pg_temp.wanted_terms
        WHERE term = added.term COLLATE "C"),
    %(language)s, added.*
FROM json_to_recordset(%(rows)s::json)
    AS added (term text, rank smallint, translation text, confidence float8, segments integer);

-- name: analyse_suggestions
ANALYZE compdb_internal.sought_terms, compdb_internal.suggestions;

-- name: is_typed_term_contested
SELECT entry.status <> 'undecided' AND compdb_internal.is_contested(entry)
FROM compdb_internal.entry_typed(%(term)s, compdb_internal.lemmas_of(%(term)s)) AS entry;

-- name: concordance
SELECT * FROM compdb.concordance(%(term)s, %(rows)s);
