-- name: engines
SELECT name, api, url, model, key_env, parallel FROM compdb_internal.engines ORDER BY name;

-- name: add_engine
INSERT INTO compdb_internal.engines (name, api, url, model, key_env, parallel)
VALUES (%(name)s, %(api)s, %(url)s, %(model)s, %(key_env)s, %(parallel)s) ON CONFLICT DO NOTHING;

-- name: remove_engine
DELETE FROM compdb_internal.engines WHERE name = %(name)s;

-- name: forget_answers_of
-- A pending change of no words makes the scores stale. The next rescore finds the opinions that went.
WITH marked AS (
    INSERT INTO compdb_internal.pending (words, ngram_ids, frequency, evidence) SELECT 0, '{}', '{}', '{}'
    WHERE EXISTS (SELECT FROM compdb_internal.engine_answers WHERE task = 'opinion' AND engine = %(engine)s)
)
DELETE FROM compdb_internal.engine_answers WHERE engine = %(engine)s;

-- name: stored_answers
SELECT question, answer FROM compdb_internal.engine_answers
WHERE question = ANY (%(questions)s::bytea[])
    AND (task, engine, model, prompt_version) = (%(task)s, %(engine)s, %(model)s, %(version)s::integer);

-- name: store_answers
-- Two commands may have asked the same. The first answer stays. Opinions make the scores stale.
WITH marked AS (
    INSERT INTO compdb_internal.pending (words, ngram_ids, frequency, evidence) SELECT 0, '{}', '{}', '{}'
    WHERE %(task)s = 'opinion' AND array_remove(%(answers)s::text[], NULL) <> '{}'
)
INSERT INTO compdb_internal.engine_answers (task, question, engine, model, prompt_version, term, language, answer)
SELECT %(task)s, question, %(engine)s, %(model)s, %(version)s, term, %(language)s, answer
FROM unnest(%(questions)s::bytea[], %(terms)s::text[], %(answers)s::text[]) AS new (question, term, answer)
ORDER BY question ON CONFLICT DO NOTHING;

-- name: erase_purged_answers
-- Nothing ties a segment to a document, so all answers about segments go.
DELETE FROM compdb_internal.engine_answers AS answered
WHERE term IS NULL OR NOT (
    EXISTS (SELECT FROM compdb_internal.entries WHERE entries.term = answered.term)
    OR EXISTS (
        SELECT FROM compdb_internal.ngrams
        WHERE id = (SELECT compdb_internal.ngram_id(compdb_internal.lemmas_of(answered.term COLLATE "default")))
    )
);
