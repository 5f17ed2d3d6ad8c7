-- Where dictionary entries occur in the stored text, by the rules of 25_verdicts.sql.

-- The lemmas under which an entry can occur: its own, and those of the candidates that are variants.
CREATE OR REPLACE FUNCTION compdb_internal.entry_lemmas(entry compdb_internal.entries) RETURNS SETOF text
LANGUAGE plpgsql STABLE ROWS 1
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN NEXT entry.lemmas;
    RETURN QUERY
    SELECT lemmas COLLATE "default" FROM compdb_internal.scores
    WHERE variant_key = entry.variant_key AND id <> entry.ngram_id AND NOT entry.stands_alone ORDER BY id;
END $$;

-- Up to `max_rows` occurrences of an entry, within `content_ids` if given; its spellings take turns.
CREATE OR REPLACE FUNCTION compdb_internal.entry_occurrences(entry_id bigint, max_rows bigint, content_ids integer[])
RETURNS SETOF compdb.concordance_row LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry compdb_internal.entries;
    is_contested boolean;
BEGIN
    SELECT * INTO entry FROM compdb_internal.entries WHERE id = entry_id;
    is_contested := entry.status <> 'undecided' AND compdb_internal.is_contested(entry);
    RETURN QUERY
    SELECT used.path, used.before, used.match, used.after
    FROM compdb_internal.entry_lemmas(entry) WITH ORDINALITY AS spelling (lemmas, place),
        LATERAL (
            SELECT *, row_number() OVER () AS turn
            FROM compdb_internal.occurrences(spelling.lemmas, CASE WHEN NOT is_contested THEN max_rows END, content_ids)
            WHERE NOT is_contested OR entry.id = (compdb_internal.entry_for(
                compdb_internal.ngram_id(spelling.lemmas), entry.variant_key, match, before, after)).id
            LIMIT max_rows
        ) AS used
    ORDER BY used.turn, spelling.place LIMIT max_rows;
END $$;

-- How often each entry occurs as each n-gram in some texts. One pass over them is joined to the whole
-- dictionary by hashing, which is quick whatever the planner believes about a table just filled.
CREATE OR REPLACE FUNCTION compdb_internal.entry_runs_in(content_ids integer[])
RETURNS TABLE (entry_id bigint, ngram_id bigint, frequency bigint) LANGUAGE plpgsql STABLE
SET jit = off SET enable_nestloop = off SET enable_mergejoin = off SET work_mem = '64MB' AS $$
BEGIN
    RETURN QUERY
    WITH sentence AS MATERIALIZED (
        SELECT stored.*, used.times, string_to_array(stored.lemmas, ' ') AS tokens,
            string_to_array(replace(stored.lemmas, '-', ''), ' ') AS closed
        FROM (
            SELECT sentence_id, count(*) AS times FROM compdb_internal.content_sentences
            WHERE content_id = ANY (content_ids) GROUP BY sentence_id
        ) AS used,
        LATERAL (SELECT s.id, s.text, s.lemmas, s.spans FROM compdb_internal.sentences AS s
                 WHERE s.id = used.sentence_id LIMIT 1) AS stored
    ), listed AS MATERIALIZED (
        SELECT translate(lemmas, ' -', '') AS closed, lemmas, length(lemmas) - length(replace(lemmas, ' ', '')) + 1 AS words
        FROM compdb_internal.entries WHERE status <> 'undecided' OR stands_alone
    ), token AS MATERIALIZED (
        SELECT id, place, lemma AS a, lead(lemma, 1) OVER along AS b, lead(lemma, 2) OVER along AS c,
            lead(lemma, 3) OVER along AS d, lead(lemma, 4) OVER along AS e
        FROM (SELECT id, unnest(closed) AS lemma, generate_series(1, cardinality(closed)) AS place FROM sentence) AS each
        WINDOW along AS (PARTITION BY id ORDER BY place)
    ), hit AS MATERIALIZED (
        SELECT id, place, words FROM (
            SELECT id, place, unnest('{1,2,3,4,5}'::integer[]) AS words,
                unnest(ARRAY[a, a || b, a || b || c, a || b || c || d, a || b || c || d || e]) AS closed
            FROM token WHERE a <> '|'
        ) AS run
        WHERE closed IN (SELECT closed FROM listed)
        UNION
        SELECT id, place, words FROM token
        JOIN (SELECT DISTINCT replace(split_part(lemmas, ' ', 1), '-', '') AS a, replace(split_part(lemmas, ' ', 2), '-', '') AS b, words
              FROM listed WHERE words > 5) AS long USING (a, b)
    ), run AS MATERIALIZED (
        SELECT array_to_string(tokens[place:place + words - 1], ' ') AS lemmas, id, place, words, times
        FROM hit JOIN sentence USING (id) WHERE place + words - 1 <= cardinality(tokens)
    ), claimed AS MATERIALIZED (
        SELECT kind.lemmas, kind.id, kind.variants, entry.id AS entry_id, entry.is_contested
        FROM (
            SELECT lemmas, compdb_internal.ngram_id(lemmas) AS id,
                CASE WHEN words <= 5 THEN compdb_internal.variant_key(lemmas) END AS variants
            FROM run GROUP BY lemmas, words OFFSET 0
        ) AS kind,
        LATERAL (
            SELECT each.id, compdb_internal.is_contested(each) AS is_contested FROM compdb_internal.entries AS each
            WHERE (each.ngram_id = kind.id OR each.variant_key = kind.variants AND NOT stands_alone)
                AND (status <> 'undecided' OR stands_alone)
            LIMIT 1
        ) AS entry
    ), judged AS MATERIALIZED (
        SELECT claimed.id, run.times, CASE WHEN NOT is_contested THEN claimed.entry_id ELSE (
            SELECT (compdb_internal.entry_for(claimed.id, claimed.variants,
                substr(text, start + 1, stop - start), left(text, start), substr(text, stop + 1))).id
            FROM compdb_internal.sentences AS s,
                LATERAL (SELECT compdb_internal.token_offset(spans, place, false),
                                compdb_internal.token_offset(spans, place + words - 1, true)) AS span (start, stop)
            WHERE s.id = run.id
        ) END AS entry_id
        FROM run JOIN claimed USING (lemmas)
    )
    SELECT judged.entry_id, judged.id, sum(times)::bigint FROM judged WHERE judged.entry_id IS NOT NULL GROUP BY 1, 2;
END $$;

-- How often each decided entry occurs in some texts or, for null, in the whole corpus. Those that
-- do not occur are left out.
CREATE OR REPLACE FUNCTION compdb_internal.entries_in(content_ids integer[])
RETURNS TABLE (entry_id bigint, frequency bigint) LANGUAGE plpgsql STABLE SET jit = off AS $$
BEGIN
    IF content_ids IS NOT NULL THEN
        RETURN QUERY
        SELECT run.entry_id, sum(run.frequency)::bigint FROM compdb_internal.entry_runs_in(content_ids) AS run GROUP BY 1;
        RETURN;
    END IF;
    RETURN QUERY
    SELECT * FROM (
        SELECT entry.id, CASE
            -- The counts cannot tell: they leave out long runs and punctuation, and fold capitals.
            WHEN entry.lemmas ~ '\||( [^ ]+){3}' OR counted.frequency > 0 AND compdb_internal.is_contested(entry)
                THEN (SELECT count(*) FROM compdb_internal.entry_occurrences(entry.id, NULL, NULL))
            ELSE counted.frequency
        END AS uses
        FROM compdb_internal.entries AS entry, LATERAL (
            SELECT sum(ngram.frequency)::bigint AS frequency FROM compdb_internal.ngrams AS ngram
            WHERE ngram.id = ANY (entry.ngram_id || ARRAY(
                SELECT id FROM compdb_internal.scores WHERE variant_key = entry.variant_key AND NOT entry.stands_alone))
        ) AS counted
        WHERE entry.status <> 'undecided' OFFSET 0
    ) AS listed WHERE uses > 0;
END $$;
