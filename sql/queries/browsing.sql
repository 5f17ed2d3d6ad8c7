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
SELECT coalesce(split_part(spellings, E'\t', 1), lemmas) FROM compdb_internal.scores
WHERE string_to_array(lemmas, ' ') @> string_to_array(%(lemmas)s, ' ') AND strpos(lemmas, %(lemmas)s) > 0
    AND mod(id, %(hashes)s) + 1 = %(hash)s
ORDER BY words, id LIMIT 1;

-- name: occurrences
SELECT * FROM compdb_internal.occurrences_as(%(term)s, %(lemmas)s, %(rows)s, %(contents)s::integer[]);

-- name: count_occurrences
SELECT count(*) FROM compdb_internal.occurrences_as(%(term)s, %(lemmas)s, NULL, %(contents)s::integer[]);

-- name: other_reading
-- As `relatives`: the noun of a command, or the command of a noun.
SELECT relative.* FROM compdb_internal.ngram_id(%(lemmas)s) AS ngram, compdb_internal.command_row(ngram) AS command, LATERAL (
    SELECT 'command' AS relation, command.id, command.term, command.lemmas, command.frequency
    UNION ALL
    SELECT 'noun', id, term, lemmas, frequency - command.frequency FROM compdb_internal.described WHERE id = ngram
) AS relative
WHERE (relation = 'noun') = compdb_internal.names_command(%(term)s, %(lemmas)s);

-- name: scored_inputs
SELECT likelihood.mi, likelihood.frequency, likelihood.inputs, model.mean_frequency, model.test
FROM compdb_internal.likelihoods AS likelihood
JOIN compdb_internal.models AS model ON model.id = likelihood.model_id
WHERE likelihood.id = %(id)s;

-- name: select_candidates
-- One row for each variant group, best first. compdb.database.selection fills in the braces.
-- A command has a row below its noun's. Filters that are null or false fall away when the statement is planned.
SELECT own.id, own.term, candidate.lemmas, own.forms, candidate.words, candidate.pattern,
    own.joint_frequency AS frequency, own.documents, mi, rfc, candidate.ln_lambda, candidate.probability,
    candidate.proposed, own.status, first_seen, NULL::bigint AS frequency_here,
    ARRAY(
        SELECT variant.term FROM compdb_internal.described AS variant
        WHERE variant.variant_key = ranked.variant_key AND variant.id <> ranked.id AND own.id = ranked.id ORDER BY frequency DESC, id
    ) AS variants,
    (SELECT term FROM compdb_internal.described WHERE id = candidate.acronym_of) AS long_form, own.kind
FROM ({ranked} OFFSET 0) AS ranked,
LATERAL (
    SELECT * FROM compdb_internal.described
    WHERE id = ranked.id
        AND (%(statuses)s::text[] IS NULL OR command IS NOT NULL OR status = ANY (%(statuses)s::text[]))
        AND (%(since)s::timestamptz IS NULL OR first_seen >= %(since)s::timestamptz)
    OFFSET 0
) AS candidate,
LATERAL (
    SELECT candidate.id, candidate.term, candidate.forms, candidate.joint_frequency, candidate.documents, candidate.status, candidate.kind
    UNION ALL
    SELECT id, term, forms, joint_frequency, documents, status, kind FROM compdb_internal.command_row(candidate.id) AS own
    WHERE candidate.command IS NOT NULL AND (%(contents)s::integer[] IS NULL
        OR EXISTS (SELECT FROM compdb_internal.occurrences_as(own.term, own.lemmas, 1, %(contents)s::integer[])))
) AS own
WHERE (candidate.command IS NULL OR own.id <> ALL (%(skip)s::bigint[]) AND own.kind = ANY (%(kinds)s::text[]) IS NOT false
        AND own.status = ANY (%(statuses)s::text[]) IS NOT false)
-- The list starts with what was decided long ago. This passes it far sooner than `status` does.
    AND (NOT %(only_undecided)s OR (
    SELECT true FROM compdb_internal.entries
    WHERE variant_key = ranked.variant_key AND status <> 'undecided' AND NOT stands_alone
        AND NOT compdb_internal.is_particular(term, title_cased)
        AND NOT EXISTS (SELECT FROM compdb_internal.scores WHERE id = ranked.id AND command IS NOT NULL)
    LIMIT 1
) IS NULL)
LIMIT %(limit)s

-- name: ranked_scores
SELECT score.id, score.variant_key, score.joint_frequency, {order} AS merit
FROM ({source}) AS score {joins}
WHERE score.variant_of IS NULL AND {conditions}
    AND (%(kinds)s::text[] IS NULL OR score.kind = ANY (%(kinds)s::text[]) OR score.command IS NOT NULL)
    AND (score.id <> ALL (%(skip)s::bigint[]) OR score.command IS NOT NULL)
    AND (%(patterns)s::text[] IS NULL OR score.lemmas ~ ALL (%(patterns)s::text[])
        OR score.variant_key = %(variant_key)s::bigint)
ORDER BY merit DESC, score.id

-- name: with_spellings
SELECT ranked.*, ARRAY(SELECT lemmas FROM compdb_internal.scores WHERE variant_key = ranked.variant_key) AS spellings
FROM ({ranked} OFFSET 0) AS ranked

-- name: chosen_scores
SELECT * FROM unnest(%(ids)b::bigint[], %(variant_keys)b::bigint[]) AS chosen (id, variant_key)

-- name: frequency_ceiling
-- What no texts have more of, if the scores are as new as the counts. A long run is not counted
-- wherever it occurs, but its first three words are.
CASE WHEN score.words > 3 OR score.id IN (SELECT variant_of FROM compdb_internal.scores WHERE words > 3 AND variant_of IS NOT NULL)
THEN (
    SELECT sum((SELECT frequency FROM compdb_internal.ngrams WHERE id = opening.id))::bigint
    FROM compdb_internal.scores AS member,
        compdb_internal.ngram_id(array_to_string((string_to_array(member.lemmas, ' '))[:3], ' ')) AS opening (id)
    WHERE member.variant_key = score.variant_key
) ELSE score.joint_frequency END

-- name: has_unscored_text
SELECT EXISTS (SELECT FROM compdb_internal.pending);

-- name: use_one_process
-- For the rest of the transaction. The head of an index is read sooner than a parallel plan starts.
SELECT set_config('max_parallel_workers_per_gather', '0', true);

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
    FROM compdb_internal.runs_in(%(contents)s::integer[], %(excluded)s::integer[]) AS run,
        LATERAL (SELECT id, variant_of FROM compdb_internal.scores WHERE id = run.id LIMIT 1) AS member
    GROUP BY 1
) AS here;

-- name: scope_sizes
SELECT coalesce(sum(words) FILTER (WHERE is_within), 0)::bigint AS words, coalesce(sum(words), 0)::bigint AS corpus_words,
    CASE WHEN sum(CASE WHEN is_within THEN words ELSE -words END) > 0
        THEN coalesce(array_agg(id) FILTER (WHERE NOT is_within), '{}') END AS lesser_rest
FROM (SELECT id, words, id = ANY (%(contents)b::integer[]) AS is_within FROM compdb_internal.contents) AS content;

-- name: first_lines
-- The sentences of up to `most` lines of some texts, but for those that the texts `excluded` have too.
-- Here and below, the sum keeps the planner from looking for a sentence in each text in turn.
SELECT ARRAY(
    SELECT sentence_id FROM compdb_internal.content_sentences AS line
    WHERE content_id = ANY (%(contents)b::integer[]) AND (%(excluded)b::integer[] = '{}' OR NOT EXISTS (
        SELECT FROM compdb_internal.content_sentences
        WHERE sentence_id = line.sentence_id AND content_id + 0 = ANY (%(excluded)b::integer[]) OFFSET 0))
    LIMIT %(most)s
);

-- name: lemmas_of_lines
SELECT coalesce(string_agg((SELECT lemmas FROM compdb_internal.sentences WHERE id = line), ' | '), '')
FROM unnest(%(ids)b::bigint[]) AS line;

-- name: lemmas_within
-- In pieces of a bounded size.
SELECT string_agg((SELECT lemmas FROM compdb_internal.sentences WHERE id = sentence_id), ' | ') AS lemmas
FROM compdb_internal.content_sentences WHERE content_id = ANY (%(contents)b::integer[])
GROUP BY content_id, position / 2000

-- name: presence_within
-- For each run of lemmas, -1 if the texts have it, and else 0.
SELECT ARRAY(
    SELECT -(EXISTS (
        SELECT FROM (
            SELECT id FROM compdb_internal.sentences
            WHERE string_to_array(lemmas, ' ') @> string_to_array(phrase, ' ')
                AND strpos(' ' || lemmas || ' ', ' ' || phrase || ' ') > 0
            OFFSET 0
        ) AS sentence, LATERAL (
            SELECT FROM compdb_internal.content_sentences
            WHERE sentence_id = sentence.id AND content_id + 0 = ANY (%(contents)b::integer[]) OFFSET 0
        ) AS line
    ))::integer
    FROM unnest(%(phrases)b::text[]) AS phrase
);

-- name: frequencies_within
SELECT ARRAY(
    SELECT (
        SELECT count(*) FROM (
            SELECT id, string_to_array(lemmas, ' ') AS tokens FROM compdb_internal.sentences
            WHERE string_to_array(lemmas, ' ') @> words AND strpos(lemmas, phrase) > 0
            OFFSET 0
        ) AS sentence, LATERAL (
            SELECT FROM compdb_internal.content_sentences
            WHERE sentence_id = sentence.id AND content_id + 0 = ANY (%(contents)b::integer[]) OFFSET 0
        ) AS line, LATERAL (SELECT unnest(array_positions(tokens, words[1]))) AS run (place)
        WHERE tokens[place:place + cardinality(words) - 1] = words
    )
    FROM unnest(%(phrases)b::text[]) AS phrase, string_to_array(phrase, ' ') AS words
);

-- name: corpus_frequencies
SELECT ARRAY(
    SELECT coalesce((SELECT frequency FROM compdb_internal.ngrams WHERE id = wanted), 0)
    FROM unnest(%(phrases)b::text[]) AS phrase, compdb_internal.ngram_id(phrase) AS wanted
);

-- name: join_likelihoods
JOIN compdb_internal.likelihoods AS likelihood ON likelihood.id = score.id

-- name: open_public_schemas
SELECT set_config('search_path', 'public, compdb', false);
