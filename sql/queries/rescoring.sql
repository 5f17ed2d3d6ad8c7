-- Most of these take and give whole columns as arrays; texts come joined by line feeds.
-- A rescore holds the writer lock, so it may read `counts` directly. What `explain` shares reads `ngrams`.

-- name: last_run
SELECT status.stale, status.words, run.id, run.candidates, run.settings, run.ranker
FROM compdb.status
LEFT JOIN (SELECT * FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1) AS run ON true;

-- name: look_each_row_up
-- An ANALYZE during a first rescore sees no rows. A plan that kept "the few" at hand, to compare
-- with each new one, would take hours.
SET LOCAL enable_material = off;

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

-- name: listed_changes
-- Null if some were too many to list.
SELECT CASE WHEN count(*) = count(ngram_ids) THEN coalesce(sum(cardinality(ngram_ids)), 0) END FROM compdb_internal.pending;

-- name: open_changes
DECLARE changes NO SCROLL CURSOR FOR
SELECT array_agg(id) AS ids, array_agg(frequency) AS frequency, array_agg(evidence) AS evidence
FROM (
    SELECT id / %(span)s AS chunk, id, sum(frequency::integer) AS frequency, sum(evidence::integer) AS evidence
    FROM (
        SELECT unnest(ngram_ids), unnest(frequency), unnest(evidence) FROM compdb_internal.pending
        UNION ALL SELECT unnest(%(decided)b), 0, 0
    ) AS change (id, frequency, evidence)
    GROUP BY id ORDER BY chunk
) AS change
GROUP BY chunk ORDER BY chunk;

-- name: fetch_changes
FETCH changes;

-- name: close_changes
CLOSE changes;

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
-- `open_candidates` must agree on what a candidate is.
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(words), '{}') AS words,
    coalesce(array_agg(frequency), '{}') AS frequency, coalesce(array_agg(evidence), '{}') AS evidence,
    coalesce(array_agg(shaped), '{}') AS shaped, string_agg(lemmas, E'\n') AS lemmas,
    coalesce(array_agg(shaped > 0 OR labelled IS NOT NULL OR words IN (2, 3) AND frequency >= %(min_frequency)s), '{}')
        AS is_candidate
FROM compdb_internal.counts WHERE id = ANY (%(ids)b);

-- name: related_ngrams
-- All that may share a variant key with another, or with an entry, and the entries' own. Dropping
-- every space and hyphen finds a few too many, but costs a fraction of the true key.
WITH spelled AS NOT MATERIALIZED (
    SELECT id, hashtextextended(replace(replace(lemmas, ' ', ''), '-', ''), 0) AS letters
    FROM (
        SELECT id, lemmas FROM compdb_internal.counts WHERE 2 * shaped::bigint >= evidence
        UNION ALL SELECT ngram_id, lemmas FROM compdb_internal.entries
    ) AS ngram
)
SELECT ARRAY(SELECT ngram_id FROM compdb_internal.entries) || array_agg(id) AS ids
FROM (
    SELECT id, letters = lag(letters) OVER in_turn OR letters = lead(letters) OVER in_turn AS is_shared
    FROM spelled WINDOW in_turn AS (ORDER BY letters)
) AS ngram
WHERE is_shared;

-- name: standing_alone
-- Of these n-grams, those that a person has parted from their variants: in so many
-- words, or by deciding two spellings separately.
SELECT coalesce(array_agg(ngram_id), '{}') AS ids
FROM compdb_internal.entries AS entry
WHERE ngram_id = ANY (%(ids)b) AND (stands_alone OR status <> 'undecided' AND EXISTS (
    SELECT FROM compdb_internal.entries AS other
    WHERE other.variant_key = entry.variant_key AND other.ngram_id <> entry.ngram_id
        AND other.status <> 'undecided' AND NOT other.stands_alone
));

-- name: ngram_counts
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(frequency), '{}') AS frequency,
    coalesce(array_agg(evidence), '{}') AS evidence
FROM compdb_internal.ngrams WHERE id = ANY (%(ids)b);

-- name: repeated_parts
-- The commonest words, and bigrams that can be part of a tested trigram, if they occur more than once.
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(frequency), '{}') AS frequency,
    coalesce(array_agg(evidence), '{}') AS evidence
FROM (
    SELECT id, frequency, evidence FROM compdb_internal.counts
    WHERE frequency > 1 AND (words = 1 OR words = 2 AND frequency >= %(least)s)
    ORDER BY frequency DESC LIMIT %(rows)s
) AS part;

-- name: ngram_rows
-- A counter comes with the ids of the rows that have it.
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(words), '{}') AS words,
    coalesce(array_agg(frequency), '{}') AS frequency, string_agg(lemmas, E'\n') AS lemmas,
    string_agg(coalesce(forms::text, 'null'), ',') AS forms,
    string_agg(contexts, '') AS contexts, coalesce(array_agg(length(contexts) / 8), '{}') AS context_counts,
    {{each counter: coalesce(array_agg(COUNTER) FILTER (WHERE COUNTER IS NOT NULL), '{}') AS COUNTER}},
    {{each counter: coalesce(array_agg(id) FILTER (WHERE COUNTER IS NOT NULL), '{}') AS COUNTER_ids}}
FROM compdb_internal.ngrams WHERE id = ANY (%(ids)b);

-- name: open_candidates
-- The columns of `ngram_rows`, for all candidates but the planned ones.
DECLARE candidates NO SCROLL CURSOR FOR
SELECT array_agg(id) AS ids, array_agg(words) AS words, array_agg(frequency) AS frequency,
    string_agg(lemmas, E'\n') AS lemmas, string_agg(coalesce(forms::text, 'null'), ',') AS forms,
    string_agg(contexts, '') AS contexts, array_agg(length(contexts) / 8) AS context_counts,
    {{each counter: coalesce(array_agg(COUNTER) FILTER (WHERE COUNTER IS NOT NULL), '{}') AS COUNTER}},
    {{each counter: coalesce(array_agg(id) FILTER (WHERE COUNTER IS NOT NULL), '{}') AS COUNTER_ids}}
FROM (
    SELECT id / %(span)s AS chunk, id, words, frequency, lemmas, forms, contexts, {{each counter: COUNTER}}
    FROM compdb_internal.counts
    WHERE (shaped > 0 OR labelled IS NOT NULL OR words IN (2, 3) AND frequency >= %(min_frequency)s)
        AND id <> ALL (%(planned)b)
    ORDER BY chunk
) AS ngram
GROUP BY chunk ORDER BY chunk;

-- name: fetch_candidates
FETCH candidates;

-- name: close_candidates
CLOSE candidates;

-- name: ngrams_to_test
SELECT coalesce(array_agg(id), '{}') AS ids, array_agg(frequency) AS frequency, string_agg(lemmas, E'\n') AS lemmas,
    string_agg(contexts, '') AS contexts, array_agg(length(contexts) / 8) AS context_counts
FROM compdb_internal.counts WHERE id = ANY (%(ids)b) AND words = %(words)s AND frequency >= %(min_frequency)s;

-- name: open_tested
-- The columns of `ngrams_to_test`, for all.
DECLARE tested NO SCROLL CURSOR FOR
SELECT array_agg(id) AS ids, array_agg(frequency) AS frequency, string_agg(lemmas, E'\n') AS lemmas,
    string_agg(contexts, '') AS contexts, array_agg(length(contexts) / 8) AS context_counts
FROM (
    SELECT id / %(span)s AS chunk, id, frequency, lemmas, contexts FROM compdb_internal.counts
    WHERE words = %(words)s AND frequency >= %(min_frequency)s
    ORDER BY chunk
) AS ngram
GROUP BY chunk ORDER BY chunk;

-- name: fetch_tested
FETCH tested;

-- name: close_tested
CLOSE tested;

-- name: scored_between
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(vote), '{}') AS votes, coalesce(array_agg(proposed), '{}') AS proposed
FROM compdb_internal.scores WHERE id > %(after)s AND id <= %(last)s;

-- name: scored_groups
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(vote), '{}') AS votes, coalesce(array_agg(proposed), '{}') AS proposed
FROM compdb_internal.scores WHERE variant_key = ANY (%(keys)b);

-- name: keys_of_ids
SELECT ARRAY(SELECT variant_key FROM compdb_internal.scores WHERE id = ANY (%(ids)b)) AS keys;

-- name: keys_of_words
-- A word at a time: with many keys at once, GIN does work for each key at each match.
SELECT ARRAY(
    SELECT variant_key FROM unnest(%(words)b::text[]) AS word
    JOIN compdb_internal.scores ON string_to_array(lemmas, ' ') @> ARRAY[word]
) AS keys;

-- name: verdicts
SELECT coalesce(array_agg(ngram_id), '{}') AS ids, coalesce(array_agg(variant_key), '{}') AS keys,
    coalesce(array_agg(status = 'accepted'), '{}') AS accepted, coalesce(array_agg(stands_alone), '{}') AS stands_alone
FROM (
    SELECT * FROM compdb_internal.entries WHERE ngram_id = ANY (%(ids)b)
    UNION ALL SELECT * FROM compdb_internal.entries WHERE variant_key = ANY (%(keys)b)
) AS entry
WHERE status IN ('accepted', 'rejected');

-- name: scored_lemmas
SELECT id, lemmas FROM compdb_internal.scores WHERE id = ANY (%(ids)b::bigint[])
UNION SELECT id, lemmas FROM compdb_internal.counts WHERE id = ANY (%(ids)b::bigint[]);

-- name: scored_words
SELECT lemmas FROM compdb_internal.scores WHERE words = 1;

-- name: votes_of
SELECT lemma, votes FROM compdb_internal.votes WHERE lemma = ANY (string_to_array(%(lemmas)b, E'\n'));

-- name: clear_votes
DELETE FROM compdb_internal.votes;

-- name: set_votes
MERGE INTO compdb_internal.votes AS stored
USING unnest(%(lemmas)b::text[], %(votes)b::text[]) AS new (lemma, votes) ON stored.lemma = new.lemma
WHEN MATCHED AND new.votes IS NULL THEN DELETE
WHEN MATCHED THEN UPDATE SET votes = new.votes::bigint[]
WHEN NOT MATCHED AND new.votes IS NOT NULL THEN INSERT VALUES (new.lemma, new.votes::bigint[]);

-- name: changed_opinions
-- The latest answer about a candidate counts. The score is -1 where none is left.
SELECT coalesce(array_agg(ngram_id), '{}') AS ids, coalesce(array_agg(coalesce(latest.score, -1)), '{}') AS scores
FROM (
    SELECT DISTINCT ON (term) compdb_internal.ngram_id(term COLLATE "default") AS ngram_id, answer::integer AS score
    FROM compdb_internal.engine_answers WHERE task = 'opinion' AND answer IS NOT NULL
    ORDER BY term, answered_at DESC, engine, model, prompt_version
) AS latest
FULL JOIN compdb_internal.opinions USING (ngram_id)
WHERE latest.score IS DISTINCT FROM opinions.score;

-- name: merge_opinions
MERGE INTO compdb_internal.opinions AS stored
USING unnest(%(ids)b, %(scores)b) AS new (ngram_id, score) ON stored.ngram_id = new.ngram_id
WHEN MATCHED AND new.score < 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET score = new.score
WHEN NOT MATCHED THEN INSERT VALUES (new.ngram_id, new.score);

-- name: opinions_of
-- Most corpora have none, and are spared a look-up for each id.
SELECT coalesce(array_agg(ngram_id), '{}') AS ids, coalesce(array_agg(score), '{}') AS scores
FROM compdb_internal.opinions WHERE EXISTS (SELECT FROM compdb_internal.opinions) AND ngram_id = ANY (%(ids)b);

-- name: best_without_opinions
-- The undecided candidates in the order that they would have had no engine been asked.
SELECT ranked.id, term, candidate.lemmas, candidate.joint_frequency,
    ARRAY(SELECT lemmas FROM compdb_internal.scores WHERE variant_key = candidate.variant_key) AS spellings
FROM (
    SELECT id FROM compdb_internal.scores
    WHERE variant_of IS NULL AND coalesce(own_probability, probability) >= %(least)s
    ORDER BY coalesce(own_probability, probability) DESC, id OFFSET 0
) AS ranked,
LATERAL (SELECT * FROM compdb_internal.described WHERE id = ranked.id AND status = 'undecided' OFFSET 0) AS candidate

-- name: divided_entries
-- The translated entries that are a command of the text, or its noun.
SELECT ARRAY(
    SELECT term FROM compdb_internal.entries AS entry
    WHERE variant_key = ANY (ARRAY(SELECT variant_key FROM compdb_internal.scores WHERE command IS NOT NULL AND compdb_internal.is_pair(id)))
        AND status = 'accepted' AND (
            EXISTS (SELECT FROM compdb_internal.translations WHERE entry_id = entry.id)
            OR EXISTS (SELECT FROM compdb_internal.senses WHERE entry_id = entry.id AND do_not_translate)));

-- name: merge_scores
-- Words that had an entry before commands were told from nouns stay one term, so engines keep it.
MERGE INTO compdb_internal.scores AS stored
USING (SELECT *, CASE WHEN spelled_as_command IS NULL THEN NULL WHEN 0 = (
    SELECT count(*) FROM compdb_internal.entries AS entry, compdb_internal.corpus
    WHERE entry.variant_key = given.variant_key AND entry.id <= last_undivided_entry
) THEN spelled_as_command END AS command FROM (
    SELECT unnest(%(ids)b) AS id, unnest(%(keys)b) AS variant_key, unnest(%(probability)b) AS probability,
        unnest(%(joint_frequency)b) AS joint_frequency, unnest(%(pattern)b) AS pattern,
        unnest(%(words)b) AS words, unnest(%(vote)b) AS vote, unnest(%(proposed)b) AS proposed,
        unnest(string_to_array(%(lemmas)b, E'\n')) AS lemmas, unnest(%(heads)b) AS head,
        unnest(%(own_probability)b) AS own_probability, unnest(string_to_array(%(command)b, E'\n', '')) AS spelled_as_command,
        unnest(string_to_array(%(kind)b, E'\n')) AS kind, unnest(string_to_array(%(spellings)b, E'\n', '')) AS spellings
) AS given) AS new ON stored.id = new.id
WHEN MATCHED AND (
    stored.variant_key, stored.probability, stored.joint_frequency, stored.pattern, stored.vote,
    stored.proposed, coalesce(stored.variant_of, stored.id), stored.spellings, stored.kind, stored.own_probability, stored.command
) IS DISTINCT FROM (
    new.variant_key, new.probability, new.joint_frequency, new.pattern, new.vote, new.proposed, new.head, new.spellings,
    new.kind, nullif(new.own_probability, 'NaN'), new.command
)
THEN UPDATE SET
    variant_key = new.variant_key, probability = new.probability, joint_frequency = new.joint_frequency,
    pattern = new.pattern, vote = new.vote, proposed = new.proposed, variant_of = nullif(new.head, new.id),
    spellings = new.spellings, kind = new.kind, own_probability = nullif(new.own_probability, 'NaN'), command = new.command
WHEN NOT MATCHED THEN INSERT (
    id, variant_key, probability, joint_frequency, pattern, words, vote, proposed, lemmas, variant_of, spellings, kind,
    own_probability, command
) VALUES (
    new.id, new.variant_key, new.probability, new.joint_frequency, new.pattern, new.words, new.vote,
    new.proposed, new.lemmas, nullif(new.head, new.id), new.spellings, new.kind,
    nullif(new.own_probability, 'NaN'), new.command
);

-- name: delete_scores
DELETE FROM compdb_internal.scores WHERE id = ANY (%(ids)b);

-- name: log_proposals
-- Run this while the rows are in `scores`.
INSERT INTO compdb_internal.proposals (candidate_id, run_id, proposed, term)
SELECT id, %(run)s, proposed,
    (SELECT coalesce(split_part(spellings, E'\t', 1), lemmas) FROM compdb_internal.scores WHERE id = change.id)
FROM unnest(%(ids)b, %(proposed)b) AS change (id, proposed)
ON CONFLICT (candidate_id, proposed) DO UPDATE SET run_id = excluded.run_id, term = excluded.term;

-- name: log_renamings
-- Pollers hear of a proposed candidate again when its leading spelling changes.
UPDATE compdb_internal.proposals AS logged SET run_id = %(run)s, term = (
    SELECT coalesce(split_part(spellings, E'\t', 1), lemmas) FROM compdb_internal.scores WHERE id = logged.candidate_id
)
WHERE candidate_id = ANY (%(ids)b) AND proposed AND term COLLATE "C" <> (
    SELECT coalesce(split_part(spellings, E'\t', 1), lemmas) FROM compdb_internal.scores WHERE id = logged.candidate_id
);

-- name: sweep_likelihoods
DELETE FROM compdb_internal.likelihoods
WHERE id > %(after)s AND id <= %(last)s AND words = %(words)s AND id <> ALL (%(ids)b);

-- name: flush_inputs
-- Each key's search would otherwise go through all the new entries, one by one.
SELECT gin_clean_pending_list('compdb_internal.ix_likelihoods_inputs');

-- name: tested_with_inputs
SELECT coalesce(array_agg(id), '{}') AS ids
FROM unnest(%(keys)b) AS key JOIN compdb_internal.likelihoods ON inputs @> ARRAY[key::integer];

-- name: tested_rows
WITH tested AS MATERIALIZED (
    SELECT id, mi, frequency, compound, inputs FROM compdb_internal.likelihoods
    WHERE id = ANY (%(ids)b) AND words = %(words)s
)
SELECT coalesce(array_agg(id), '{}') AS ids, coalesce(array_agg(mi), '{}') AS mi,
    coalesce(array_agg(frequency), '{}') AS frequency, coalesce(array_agg(compound), '{}') AS compound,
    ARRAY(SELECT unnest(inputs) FROM tested WHERE compound) AS compound_inputs,
    ARRAY(SELECT unnest(inputs) FROM tested WHERE NOT compound) AS other_inputs
FROM tested;

-- name: delete_likelihoods
DELETE FROM compdb_internal.likelihoods WHERE id = ANY (%(ids)b);

-- name: merge_likelihoods
-- Each row's inputs are a slice of one long array.
MERGE INTO compdb_internal.likelihoods AS stored
USING (
    SELECT *, (%(inputs)b::integer[])[stop - size + 1:stop] AS inputs
    FROM (
        SELECT unnest(%(ids)b) AS id, unnest(%(ln_lambda)b) AS ln_lambda, unnest(%(mi)b) AS mi,
            unnest(%(frequency)b) AS frequency, unnest(%(compound)b) AS compound,
            unnest(%(stop)b) AS stop, unnest(%(size)b) AS size
    ) AS new
) AS new ON stored.id = new.id
WHEN MATCHED AND (stored.model_id, stored.ln_lambda, stored.mi, stored.frequency, stored.compound, stored.inputs)
    <> (%(model)s, new.ln_lambda, new.mi, new.frequency, new.compound, new.inputs)
THEN UPDATE SET
    ln_lambda = new.ln_lambda, mi = new.mi, frequency = new.frequency, model_id = %(model)s,
    compound = new.compound, inputs = new.inputs
WHEN NOT MATCHED THEN INSERT VALUES (
    new.id, new.ln_lambda, new.mi, new.frequency, %(model)s, %(words)s, new.compound, new.inputs
);

-- name: add_model
-- A model equal to the latest one reuses its id, so the rows that name it need no rewriting.
WITH same AS (
    SELECT id FROM (SELECT * FROM compdb_internal.models WHERE words = %(words)s ORDER BY id DESC LIMIT 1) AS latest
    WHERE mean_frequency = %(mean_frequency)s AND test = %(test)s::jsonb
), added AS (
    INSERT INTO compdb_internal.models (words, mean_frequency, test)
    SELECT %(words)s, %(mean_frequency)s, %(test)s::jsonb WHERE NOT EXISTS (TABLE same) RETURNING id
)
TABLE same UNION ALL TABLE added;

-- name: forget_models
DELETE FROM compdb_internal.models WHERE words = %(words)s AND id <> %(kept)s;

-- name: forget_unused_models
DELETE FROM compdb_internal.models
WHERE id <> ALL (ARRAY(SELECT DISTINCT model_id FROM compdb_internal.likelihoods));

-- name: forget_clusters
DELETE FROM compdb_internal.clusters WHERE words = %(words)s;

-- name: add_cluster
INSERT INTO compdb_internal.clusters
VALUES (%(words)s, %(name)s, %(members)s, %(mean_mi)s, %(sd_mi)s, %(mean_rfc)s, %(sd_rfc)s, %(covariance)s);

-- name: has_score_rows
SELECT EXISTS (SELECT FROM compdb_internal.scores);

-- name: drop_score_indexes
-- Not while anyone is reading: those who came next would queue behind the wait.
DO $$ BEGIN
    LOCK compdb_internal.scores, compdb_internal.likelihoods NOWAIT;
    DROP INDEX IF EXISTS compdb_internal.ix_compdb_internal_scores_probability,
        compdb_internal.ix_compdb_internal_scores_variant_key, compdb_internal.ix_scores_words,
        compdb_internal.ix_compdb_internal_likelihoods_ln_lambda, compdb_internal.ix_likelihoods_inputs;
EXCEPTION WHEN lock_not_available THEN
END $$;

-- name: lacks_score_indexes
SELECT to_regclass('compdb_internal.ix_scores_words') IS NULL;

-- name: add_score_indexes
-- Readers do not wait for this.
CREATE INDEX ix_compdb_internal_scores_probability ON compdb_internal.scores (probability);
CREATE INDEX ix_compdb_internal_scores_variant_key ON compdb_internal.scores (variant_key);
CREATE INDEX ix_compdb_internal_likelihoods_ln_lambda ON compdb_internal.likelihoods (ln_lambda);
-- One sweep over its keys leaves GIN's pages half empty. With less memory it makes several.
SELECT set_config(name, least(setting::bigint, 1024 + pg_relation_size('compdb_internal.scores') / 8192)::text, true)
FROM pg_settings WHERE name = 'maintenance_work_mem';
CREATE INDEX ix_scores_words ON compdb_internal.scores USING gin (string_to_array(lemmas, ' '));
CREATE INDEX ix_likelihoods_inputs ON compdb_internal.likelihoods USING gin (inputs);

-- name: analyse_scores
ANALYZE compdb_internal.scores, compdb_internal.likelihoods, compdb_internal.entries,
    compdb_internal.proposals, compdb_internal.history;
