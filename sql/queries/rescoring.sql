-- Most of these take and give whole columns as arrays; texts come joined by line feeds.

-- name: last_run
SELECT status.stale, status.words, run.id, run.candidates, run.settings, run.ranker
FROM compdb.status
LEFT JOIN (SELECT * FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1) AS run ON true;

-- name: start_run
INSERT INTO compdb_internal.rescore_runs (finished_at, candidates, rescored, seconds, settings, ranker)
SELECT now(), 0, 0, 0, jsonb_object_agg(name, value), %(ranker)s FROM compdb_internal.settings
RETURNING id;

-- name: finish_run
-- In the run's snapshot, so exactly the decisions that it saw are stamped.
WITH stamped AS (UPDATE compdb_internal.history SET run_id = %(run)s WHERE run_id IS NULL),
    cleared AS (DELETE FROM compdb_internal.pending)
UPDATE compdb_internal.rescore_runs
SET finished_at = clock_timestamp(), candidates = %(candidates)s, rescored = %(rescored)s, seconds = %(seconds)s
WHERE id = %(run)s;

-- name: has_unlisted_changes
SELECT EXISTS (SELECT FROM compdb_internal.pending WHERE ngram_ids IS NULL);

-- name: pending_changes
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(frequency), '{}') AS frequency,
    coalesce(array_agg(evidence), '{}') AS evidence
FROM (
    SELECT unnest(ngram_ids) AS id, unnest(frequency) AS frequency, unnest(evidence) AS evidence
    FROM compdb_internal.pending
) AS change;

-- name: pending_decisions
-- A decision on one spelling can part another entry from its group, or bring it back.
WITH decided AS (
    SELECT ngram_id, variant_key FROM compdb_internal.history WHERE run_id IS NULL AND change NOT IN ('translated', 'edited')
)
SELECT ARRAY(SELECT DISTINCT variant_key FROM decided) AS keys, ARRAY(
    SELECT ngram_id FROM decided
    UNION SELECT entry.ngram_id FROM decided JOIN compdb_internal.entries AS entry USING (variant_key)
) AS ids;

-- name: load_state
SELECT state FROM compdb_internal.scoring_state WHERE name = %(name)s;

-- name: save_state
INSERT INTO compdb_internal.scoring_state VALUES (%(name)s, %(state)b)
ON CONFLICT (name) DO UPDATE SET state = excluded.state;

-- name: ngram_summaries
-- Those with the ids, and with `everything` all candidates. This is where candidacy is defined.
WITH judged AS NOT MATERIALIZED (
    SELECT id, lemmas, words, frequency, evidence, shaped,
        shaped > 0 OR labelled IS NOT NULL OR words = ANY (%(tested_words)b) AND frequency >= %(min_frequency)s AS is_candidate
    FROM compdb_internal.ngrams
)
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(words), '{}') AS words,
    coalesce(array_agg(frequency), '{}') AS frequency, coalesce(array_agg(evidence), '{}') AS evidence,
    coalesce(array_agg(shaped), '{}') AS shaped, coalesce(array_agg(is_candidate), '{}') AS is_candidate,
    string_agg(lemmas, E'\n') AS lemmas
FROM (
    SELECT * FROM judged WHERE %(everything)s AND is_candidate
    UNION ALL SELECT * FROM judged WHERE id = ANY (%(ids)b)
) AS ngram;

-- name: standing_alone
-- Of these n-grams, or of all, those that a person has parted from their variants: in so many
-- words, or by deciding two spellings separately.
SELECT coalesce(array_agg(ngram_id), '{}') AS ids
FROM (
    SELECT ngram_id, variant_key, status, stands_alone FROM compdb_internal.entries WHERE %(everything)s
    UNION ALL
    SELECT ngram_id, variant_key, status, stands_alone FROM compdb_internal.entries WHERE ngram_id = ANY (%(ids)b)
) AS entry
WHERE stands_alone OR status <> 'undecided' AND EXISTS (
    SELECT FROM compdb_internal.entries AS other
    WHERE other.variant_key = entry.variant_key AND other.ngram_id <> entry.ngram_id
        AND other.status <> 'undecided' AND NOT other.stands_alone
);

-- name: ngram_counts
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(frequency), '{}') AS frequency,
    coalesce(array_agg(evidence), '{}') AS evidence
FROM compdb_internal.ngrams WHERE id = ANY (%(ids)b);

-- name: ngram_rows
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(words), '{}') AS words,
    coalesce(array_agg(frequency), '{}') AS frequency, string_agg(lemmas, E'\n') AS lemmas,
    string_agg(coalesce(forms::text, 'null'), ',') AS forms,
    {{each counter: coalesce(array_agg(coalesce(COUNTER, 0)), ARRAY[]::integer[]) AS COUNTER}}
FROM (SELECT * FROM compdb_internal.ngrams WHERE id = ANY (%(ids)b) ORDER BY id) AS ngram;

-- name: ngram_contexts
SELECT coalesce(array_agg(ngram_id), '{}') AS ids, coalesce(array_agg(code), '{}') AS code,
    coalesce(array_agg(frequency), '{}') AS frequency
FROM (
    SELECT id AS ngram_id, context.* FROM compdb_internal.ngrams, compdb_internal.unpack_contexts(contexts) AS context
    WHERE id = ANY (%(ids)b) ORDER BY id, context.code
) AS context;

-- name: all_scored
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(vote), '{}') AS votes, coalesce(array_agg(proposed), '{}') AS proposed
FROM compdb_internal.scores;

-- name: scored_groups
-- Every member of the variant groups that have one of the keys, ids or words.
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(vote), '{}') AS votes, coalesce(array_agg(proposed), '{}') AS proposed
FROM compdb_internal.scores
WHERE variant_key = ANY (ARRAY(
    SELECT unnest(%(keys)b)
    UNION ALL
    SELECT variant_key FROM compdb_internal.scores WHERE id = ANY (%(ids)b)
    UNION ALL
    -- A word at a time: with many keys at once, GIN does work for each key at each match.
    SELECT variant_key FROM unnest(%(words)b::text[]) AS word
    JOIN compdb_internal.scores ON string_to_array(lemmas, ' ') @> ARRAY[word]
));

-- name: verdicts
SELECT coalesce(array_agg(ngram_id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(status = 'accepted'), '{}') AS accepted, coalesce(array_agg(stands_alone), '{}') AS stands_alone
FROM (
    SELECT * FROM compdb_internal.entries WHERE %(everything)s
    UNION ALL SELECT * FROM compdb_internal.entries WHERE ngram_id = ANY (%(ids)b)
    UNION ALL SELECT * FROM compdb_internal.entries WHERE variant_key = ANY (%(keys)b)
) AS entry
WHERE status IN ('accepted', 'rejected');

-- name: scored_lemmas
SELECT id, lemmas FROM compdb_internal.scores WHERE id = ANY (%(ids)b::bigint[])
UNION SELECT id, lemmas FROM compdb_internal.ngrams WHERE id = ANY (%(ids)b::bigint[]);

-- name: scored_words
SELECT lemmas FROM compdb_internal.scores WHERE words = 1;

-- name: votes_of
SELECT lemma, votes FROM compdb_internal.votes WHERE lemma = ANY (%(lemmas)b::text[]);

-- name: clear_votes
DELETE FROM compdb_internal.votes;

-- name: set_votes
MERGE INTO compdb_internal.votes AS stored
USING unnest(%(lemmas)b::text[], %(votes)b::text[]) AS new (lemma, votes) ON stored.lemma = new.lemma
WHEN MATCHED AND new.votes IS NULL THEN DELETE
WHEN MATCHED THEN UPDATE SET votes = new.votes::bigint[]
WHEN NOT MATCHED AND new.votes IS NOT NULL THEN INSERT VALUES (new.lemma, new.votes::bigint[]);

-- name: merge_scores
-- `spelling` is a space where there are several. Only a `recounted` row can have other spellings than before.
MERGE INTO compdb_internal.scores AS stored
USING (
    SELECT *, CASE
        WHEN headword IS NOT NULL THEN headword || (
            SELECT array_remove(compdb_internal.spellings(lemmas, forms, evidence) COLLATE "default", headword)
            FROM compdb_internal.ngrams WHERE id = new.id
        )
        WHEN spelling IS NOT NULL THEN nullif(ARRAY[spelling], ARRAY[lemmas])
        WHEN recounted THEN (
            SELECT compdb_internal.spellings(lemmas, forms, evidence) COLLATE "default"
            FROM compdb_internal.ngrams WHERE id = new.id
        )
        ELSE (SELECT forms FROM compdb_internal.scores WHERE id = new.id)
    END AS forms
    FROM (
        SELECT unnest(%(ids)b) AS id, unnest(%(keys)b) AS variant_key, unnest(%(probability)b) AS probability,
            unnest(%(joint_frequency)b) AS joint_frequency, unnest(%(pattern)b) AS pattern,
            unnest(%(words)b) AS words, unnest(%(vote)b) AS vote, unnest(%(proposed)b) AS proposed,
            unnest(string_to_array(%(lemmas)b, E'\n')) AS lemmas, unnest(%(heads)b) AS head,
            unnest(string_to_array(%(kind)b, E'\n')) AS kind,
            unnest(string_to_array(%(headword)b, E'\n', '')) AS headword,
            unnest(%(recounted)b) AS recounted, unnest(string_to_array(%(spelling)b, E'\n', ' ')) AS spelling
    ) AS new
    OFFSET 0
) AS new ON stored.id = new.id
WHEN MATCHED AND (
    stored.variant_key, stored.probability, stored.joint_frequency, stored.pattern, stored.vote,
    stored.proposed, coalesce(stored.variant_of, stored.id), stored.forms, stored.kind
) IS DISTINCT FROM (
    new.variant_key, new.probability, new.joint_frequency, new.pattern, new.vote, new.proposed, new.head, new.forms,
    new.kind
)
THEN UPDATE SET
    variant_key = new.variant_key, probability = new.probability, joint_frequency = new.joint_frequency,
    pattern = new.pattern, vote = new.vote, proposed = new.proposed, variant_of = nullif(new.head, new.id),
    forms = new.forms, kind = new.kind
WHEN NOT MATCHED THEN INSERT (
    id, variant_key, probability, joint_frequency, pattern, words, vote, proposed, lemmas, variant_of, forms, kind
) VALUES (
    new.id, new.variant_key, new.probability, new.joint_frequency, new.pattern, new.words, new.vote,
    new.proposed, new.lemmas, nullif(new.head, new.id), new.forms, new.kind
);

-- name: delete_scores
DELETE FROM compdb_internal.scores WHERE id = ANY (%(ids)b);

-- name: log_proposals
-- Run this while the rows are in `scores`.
INSERT INTO compdb_internal.proposals (candidate_id, run_id, proposed, term)
SELECT id, %(run)s, change.proposed, coalesce(forms[1], lemmas)
FROM unnest(%(ids)b, %(proposed)b) AS change (id, proposed) JOIN compdb_internal.scores USING (id)
ON CONFLICT (candidate_id, proposed) DO UPDATE SET run_id = excluded.run_id, term = excluded.term;

-- name: log_renamings
-- Pollers hear of a proposed candidate again when its leading spelling changes.
UPDATE compdb_internal.proposals AS logged SET run_id = %(run)s, term = coalesce(score.forms[1], score.lemmas)
FROM compdb_internal.scores AS score
WHERE score.id = ANY (%(ids)b) AND logged.candidate_id = score.id AND logged.proposed
    AND logged.term <> coalesce(score.forms[1], score.lemmas) COLLATE "C";

-- name: all_tested
SELECT coalesce(array_agg(id), '{}') AS ids FROM compdb_internal.likelihoods WHERE words = %(words)s;

-- name: tested_with_inputs
SELECT coalesce(array_agg(id), '{}') AS ids
FROM unnest(%(keys)b) AS key JOIN compdb_internal.likelihoods ON inputs @> ARRAY[key::integer];

-- name: tested_rows
WITH tested AS MATERIALIZED (
    SELECT id, mi, frequency, compound, contexts FROM compdb_internal.likelihoods
    WHERE id = ANY (%(ids)b) AND words = %(words)s
)
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(mi), '{}') AS mi,
    coalesce(array_agg(frequency), '{}') AS frequency, coalesce(array_agg(compound), '{}') AS compound,
    ARRAY(SELECT unnest(contexts) FROM tested WHERE compound) AS compound_contexts,
    ARRAY(SELECT unnest(contexts) FROM tested WHERE NOT compound) AS other_contexts
FROM tested;

-- name: delete_likelihoods
DELETE FROM compdb_internal.likelihoods WHERE id = ANY (%(ids)b);

-- name: merge_likelihoods
-- Each row's contexts and inputs are a slice of one long array.
MERGE INTO compdb_internal.likelihoods AS stored
USING (
    SELECT *, (%(contexts)b::integer[])[context_start + 1:context_stop] AS contexts,
        (%(inputs)b::integer[])[input_start + 1:input_stop] AS inputs
    FROM (
        SELECT unnest(%(ids)b) AS id, unnest(%(ln_lambda)b) AS ln_lambda, unnest(%(mi)b) AS mi,
            unnest(%(frequency)b) AS frequency, unnest(%(compound)b) AS compound,
            unnest(%(context_start)b) AS context_start, unnest(%(context_stop)b) AS context_stop,
            unnest(%(input_start)b) AS input_start, unnest(%(input_stop)b) AS input_stop
    ) AS new
) AS new ON stored.id = new.id
WHEN MATCHED THEN UPDATE SET
    ln_lambda = new.ln_lambda, mi = new.mi, frequency = new.frequency, model_id = %(model)s,
    compound = new.compound, contexts = new.contexts, inputs = new.inputs
WHEN NOT MATCHED THEN INSERT VALUES (
    new.id, new.ln_lambda, new.mi, new.frequency, %(model)s, %(words)s, new.compound, new.contexts, new.inputs
);

-- name: add_model
INSERT INTO compdb_internal.models (words, mean_frequency, test)
VALUES (%(words)s, %(mean_frequency)s, %(test)s::jsonb) RETURNING id;

-- name: forget_models
DELETE FROM compdb_internal.models WHERE words = %(words)s;

-- name: forget_unused_models
DELETE FROM compdb_internal.models
WHERE id <> ALL (ARRAY(SELECT DISTINCT model_id FROM compdb_internal.likelihoods));

-- name: forget_clusters
DELETE FROM compdb_internal.clusters WHERE words = %(words)s;

-- name: add_cluster
INSERT INTO compdb_internal.clusters
VALUES (%(words)s, %(name)s, %(members)s, %(mean_mi)s, %(sd_mi)s, %(mean_rfc)s, %(sd_rfc)s, %(covariance)s);

-- name: analyse_scores
ANALYZE compdb_internal.scores, compdb_internal.likelihoods, compdb_internal.entries,
    compdb_internal.proposals, compdb_internal.history;
