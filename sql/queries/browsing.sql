-- name: status
SELECT status.*, corpus.pipeline,
    coalesce(run.candidates, 0) AS candidates, run.finished_at AS last_rescore,
    (SELECT coalesce(sum(words), 0)::bigint FROM compdb_internal.pending) AS pending_words,
    (SELECT count(*) FROM compdb_internal.history
     WHERE run_id IS NULL AND change NOT IN ('translated', 'edited', 'rematched')) AS pending_decisions,
    decided.*
FROM compdb.status CROSS JOIN compdb_internal.corpus
CROSS JOIN (
    SELECT count(*) FILTER (WHERE status = 'accepted') AS accepted,
        count(*) FILTER (WHERE status = 'rejected') AS rejected,
        count(*) FILTER (WHERE status = 'deferred') AS deferred
    FROM compdb_internal.entries
) AS decided
LEFT JOIN (SELECT * FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1) AS run ON true;

-- name: freshness
SELECT words, stale, EXISTS (SELECT FROM compdb_internal.scores) AS has_scores FROM compdb.status;

-- name: lookup
SELECT * FROM compdb.lookup(%(term)s);

-- name: relatives
-- The other spellings of a candidate, its acronyms, and its long form.
SELECT relative.relation, candidate.id, candidate.term, candidate.lemmas, candidate.frequency
FROM (
    SELECT 'variant', other.id FROM compdb_internal.scores AS own
    JOIN compdb_internal.scores AS other ON other.variant_key = own.variant_key AND other.id <> own.id
    WHERE own.id = %(id)s
    UNION SELECT 'acronym', acronym_id FROM compdb_internal.acronyms WHERE long_form_id = %(id)s
    UNION SELECT 'long form', long_form_id FROM compdb_internal.acronyms WHERE acronym_id = %(id)s
) AS relative (relation, id)
JOIN compdb_internal.described AS candidate USING (id)
ORDER BY 1 DESC, candidate.frequency DESC, candidate.id;

-- name: longer_phrase
-- The candidate around `lemmas` whose id gives the `hash` of an extension.
SELECT coalesce(forms[1], lemmas) FROM compdb_internal.scores
WHERE string_to_array(lemmas, ' ') @> string_to_array(%(lemmas)s, ' ') AND strpos(lemmas, %(lemmas)s) > 0
    AND mod(id, %(hashes)s) + 1 = %(hash)s
ORDER BY words, id LIMIT 1;

-- name: occurrences
SELECT * FROM compdb_internal.occurrences(%(lemmas)s, %(rows)s, %(contents)s::integer[]);

-- name: scored_inputs
SELECT likelihood.mi, likelihood.frequency, likelihood.contexts, model.mean_frequency, model.test
FROM compdb_internal.likelihoods AS likelihood
JOIN compdb_internal.models AS model ON model.id = likelihood.model_id
WHERE likelihood.id = %(id)s;

-- name: select_candidates
-- One row for each variant group, best first. compdb.store.selection fills in the braces.
-- Filters that are null or false fall away when the statement is planned.
SELECT candidate.id, term, candidate.lemmas, forms, candidate.words, candidate.pattern,
    candidate.joint_frequency AS frequency, documents, mi, rfc, candidate.ln_lambda, candidate.probability,
    candidate.proposed, status, first_seen, ranked.frequency_here,
    ARRAY(
        SELECT variant.term FROM compdb_internal.described AS variant
        WHERE variant.variant_key = ranked.variant_key AND variant.id <> ranked.id ORDER BY frequency DESC, id
    ) AS variants,
    (SELECT term FROM compdb_internal.described WHERE id = candidate.acronym_of) AS long_form, candidate.kind
FROM (
    SELECT score.id, score.variant_key, {frequency_here} AS frequency_here
    FROM ({source}) AS score {joins}
    WHERE score.variant_of IS NULL AND {conditions}
        AND (%(kinds)s::text[] IS NULL OR score.kind = ANY (%(kinds)s::text[]))
        AND score.id <> ALL (%(skip)s::bigint[])
        AND (%(patterns)s::text[] IS NULL OR score.lemmas ~ ALL (%(patterns)s::text[])
            OR score.variant_key = %(variant_key)s::bigint)
    ORDER BY {order}, score.id
    OFFSET 0
) AS ranked,
LATERAL (
    SELECT * FROM compdb_internal.described
    WHERE id = ranked.id
        AND (%(statuses)s::text[] IS NULL OR status = ANY (%(statuses)s::text[]))
        AND (%(since)s::timestamptz IS NULL OR first_seen >= %(since)s::timestamptz)
        AND (%(probed)s::integer[] IS NULL OR EXISTS (
            SELECT FROM compdb_internal.scores AS member,
                compdb_internal.occurrences(member.lemmas, 1, %(probed)s::integer[])
            WHERE member.variant_key = ranked.variant_key
        ))
        AND (%(shunned)s::integer[] IS NULL OR NOT EXISTS (
            SELECT FROM compdb_internal.scores AS member,
                compdb_internal.occurrences(member.lemmas, 1, %(shunned)s::integer[])
            WHERE member.variant_key = ranked.variant_key
        ))
    OFFSET 0
) AS candidate
-- The list starts with what was decided long ago. This passes it far sooner than `status` does.
WHERE NOT %(only_undecided)s OR (
    SELECT true FROM compdb_internal.entries
    WHERE variant_key = ranked.variant_key AND status <> 'undecided' AND NOT stands_alone
        AND NOT compdb_internal.is_particular(term, title_cased)
    LIMIT 1
) IS NULL
OFFSET %(offset)s LIMIT %(limit)s

-- name: count_kinds
SELECT kind, count(*) FROM ({selection}) AS selected GROUP BY kind;

-- name: every_score
SELECT * FROM compdb_internal.scores

-- name: best_scores
SELECT * FROM compdb_internal.scores ORDER BY probability DESC, id LIMIT %(best)s

-- name: scores_with_words
-- A word at a time: with many keys at once, GIN does work for each key at each match.
-- OFFSET 0 keeps the planner from walking all the probabilities instead.
SELECT DISTINCT ON (id) * FROM (
    SELECT found.* FROM unnest(%(index_words)s::text[]) AS word, LATERAL (
        SELECT * FROM compdb_internal.scores
        WHERE string_to_array(lemmas, ' ') @> ARRAY[word] AND lemmas ~ ALL (%(patterns)s::text[])
        OFFSET 0
    ) AS found
    UNION ALL
    (SELECT * FROM compdb_internal.scores WHERE variant_key = %(variant_key)s::bigint OFFSET 0)
) AS matching

-- name: scores_in_scope
SELECT found.*, here.frequency AS frequency_here
FROM unnest(%(here_ids)s::bigint[], %(here_frequencies)s::bigint[]) AS here (id, frequency),
    LATERAL (SELECT * FROM compdb_internal.scores WHERE id = here.id OFFSET 0) AS found

-- name: candidates_in
SELECT coalesce(array_agg(id), '{}')::text AS ids, coalesce(array_agg(frequency), '{}')::text AS frequencies
FROM (
    SELECT coalesce(member.variant_of, member.id) AS id, sum(run.frequency)::bigint AS frequency
    FROM compdb_internal.runs_in(%(contents)s::integer[]) AS run,
        LATERAL (SELECT id, variant_of FROM compdb_internal.scores WHERE id = run.id LIMIT 1) AS member
    GROUP BY 1
) AS here;

-- name: other_contents
-- The texts besides these, and whether they are the lesser part of the corpus.
SELECT coalesce(array_agg(id) FILTER (WHERE is_other), '{}') AS ids,
    sum(CASE WHEN is_other THEN words ELSE -words END) < 0 AS is_less
FROM (SELECT id, words, id <> ALL (%(contents)s::integer[]) AS is_other FROM compdb_internal.contents) AS content;

-- name: join_likelihoods
JOIN compdb_internal.likelihoods AS likelihood ON likelihood.id = score.id

-- name: open_public_schemas
SELECT set_config('search_path', 'public, compdb', false);
