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
    IF compdb_internal.is_segmented() THEN
        RETURN QUERY
        SELECT cut FROM unnest(compdb_internal.cuts(entry.term)) AS cut
        WHERE cut <> entry.lemmas AND NOT EXISTS (
            SELECT FROM compdb_internal.scores
            WHERE id = compdb_internal.ngram_id(cut) AND variant_key = entry.variant_key AND NOT entry.stands_alone);
    END IF;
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
            FROM compdb_internal.occurrences_as(entry.term COLLATE "default", spelling.lemmas, CASE WHEN NOT is_contested THEN max_rows END, content_ids)
            WHERE NOT is_contested OR entry.id = (compdb_internal.entry_for(
                compdb_internal.ngram_id(spelling.lemmas), entry.variant_key, match, before, after)).id
            LIMIT max_rows
        ) AS used
    ORDER BY used.turn, spelling.place LIMIT max_rows;
END $$;

-- Each place in some texts where the words are those of an entry, give or take spaces and hyphens.
-- One pass over the texts is joined to the dictionary by hashing, which is quick whatever the planner
-- believes about a table just filled. Few places get past the test of their first two words.
CREATE OR REPLACE FUNCTION compdb_internal.entry_places_by_text(content_ids integer[])
RETURNS TABLE (lemmas text, sentence_id bigint, place integer, words integer, times bigint) LANGUAGE plpgsql STABLE
SET jit = off SET enable_nestloop = off SET enable_mergejoin = off SET work_mem = '64MB' AS $$
#variable_conflict use_column
DECLARE
    -- The test needs a table of the entries' beginnings, which a short text does not repay.
    is_short boolean := (SELECT sum(words) FROM compdb_internal.contents WHERE id = ANY (content_ids))
        < (SELECT count(*) / 2 FROM compdb_internal.entries);
BEGIN
    RETURN QUERY
    WITH listed AS MATERIALIZED (
        SELECT translate(lemmas, ' -', '') AS closed, cardinality(string_to_array(lemmas, ' ')) AS words
        FROM compdb_internal.entries WHERE status <> 'undecided' OR stands_alone
    ), sentence AS (
        SELECT *, string_to_array(replace(lemmas, '-', ''), ' ') AS closed FROM (
            SELECT sentence_id AS id, count(*) AS times,
                (SELECT lemmas FROM compdb_internal.sentences WHERE id = sentence_id) AS lemmas
            FROM compdb_internal.content_sentences WHERE content_id = ANY (content_ids) GROUP BY sentence_id
            ORDER BY min(content_id) OFFSET 0  -- as they lie on disk
        ) AS used OFFSET 0
    ), opening AS (
        SELECT id, times, lemmas, place FROM (
            SELECT id, times, lemmas, generate_series(1, cardinality(closed)) AS place,
                unnest(closed) AS a, unnest(closed[2:]) AS b
            FROM sentence
        ) AS token
        WHERE a <> '|' AND (is_short OR a IN (SELECT DISTINCT closed FROM listed)
            OR left(a || b, 9) IN (SELECT DISTINCT left(closed, generate_series(2, 9)) FROM listed))
        OFFSET 0
    ), run AS (
        SELECT array_to_string(tokens[:words], ' ') AS lemmas, id, place, words, times FROM (
            SELECT *, unnest(ARRAY(SELECT generate_series(1, 5) UNION SELECT words FROM listed)) AS words
            FROM (SELECT id, place, times, (string_to_array(lemmas, ' '))[place:] AS tokens FROM opening OFFSET 0) AS rest
        ) AS each
        WHERE words <= cardinality(tokens) OFFSET 0
    )
    SELECT lemmas COLLATE "default", id, place, words, times FROM run
    WHERE replace(replace(lemmas, ' ', ''), '-', '') IN (SELECT closed FROM listed);
END $$;

-- The same places, without reading the texts. Each entry is cut in every way into stored words, of
-- which each two in a row are stored too, and those spellings are looked up in the index of sentences.
CREATE OR REPLACE FUNCTION compdb_internal.entry_places_by_index(content_ids integer[])
RETURNS TABLE (lemmas text, sentence_id bigint, place integer, words integer, times bigint) LANGUAGE plpgsql STABLE
SET jit = off SET enable_seqscan = off SET enable_nestloop = off SET enable_mergejoin = off SET work_mem = '64MB' AS $$
#variable_conflict use_column
DECLARE
    spelled text[];
BEGIN
    WITH RECURSIVE word AS MATERIALIZED (
        SELECT lemma, replace(lemma, '-', '') AS closed FROM (SELECT lemma FROM compdb_internal.spellings UNION SELECT '|') AS stored
    ), cut (rest, tokens, latest, most_words) AS (
        -- Only a run of up to five words has variants.
        SELECT translate(lemmas, ' -', ''), '{}'::text[] COLLATE "C", '|' COLLATE "C",
            greatest(5, cardinality(string_to_array(lemmas, ' ')))
        FROM compdb_internal.entries WHERE status <> 'undecided' OR stands_alone
        UNION ALL
        SELECT substr(rest, length(closed) + 1), tokens || lemma, lemma, most_words
        FROM (
            SELECT rest, tokens, latest, most_words, lemma, closed
            FROM (SELECT *, left(rest, generate_series(1, length(rest))) AS closed FROM cut WHERE cardinality(tokens) < most_words) AS start
            JOIN word USING (closed) OFFSET 0
        ) AS longer
        WHERE '|' IN (latest, lemma) OR (
            SELECT true FROM compdb_internal.ngrams WHERE id = compdb_internal.ngram_id(latest || ' ' || lemma) LIMIT 1)
    )
    SELECT array_agg(DISTINCT array_to_string(tokens, ' ')) INTO spelled FROM cut WHERE rest = '';

    RETURN QUERY
    SELECT wanted, found.id, found.place, cardinality(run), used.times
    FROM unnest(spelled) AS wanted, string_to_array(wanted, ' ') AS run, LATERAL (
        SELECT id, place FROM (
            SELECT id, tokens, unnest(array_positions(tokens, run[1])) AS place FROM (
                SELECT id, string_to_array(lemmas, ' ') AS tokens FROM compdb_internal.sentences
                WHERE string_to_array(lemmas, ' ') @> array_remove(run, '|') AND strpos(lemmas, wanted) > 0 OFFSET 0
            ) AS sentence
        ) AS start
        WHERE tokens[place:place + cardinality(run) - 1] = run OFFSET 0
    ) AS found, LATERAL (
        SELECT count(*) FROM compdb_internal.content_sentences WHERE sentence_id = found.id AND content_id + 0 = ANY (content_ids)
    ) AS used (times)
    WHERE used.times > 0;
END $$;

-- Whether the index is the quicker way. Its costs are given in words that a pass reads in the same time.
CREATE OR REPLACE FUNCTION compdb_internal.index_beats_pass(content_ids integer[]) RETURNS boolean
LANGUAGE plpgsql STABLE SET jit = off AS $$
DECLARE
    entry_cost CONSTANT integer := 250;
    occurrence_cost CONSTANT integer := 8;
    saved bigint := (SELECT sum(words) FROM compdb_internal.contents WHERE id = ANY (content_ids))
        - (SELECT ngrams FROM compdb_internal.totals WHERE words = 1);
BEGIN
    IF saved > 0 THEN
        saved := saved - entry_cost * (SELECT count(*) FROM compdb_internal.entries);
    END IF;
    IF saved > 0 THEN
        saved := saved - occurrence_cost * (
            SELECT coalesce(sum((SELECT frequency FROM compdb_internal.ngrams WHERE id = entry.ngram_id)), 0)
            FROM compdb_internal.entries AS entry);
    END IF;
    RETURN coalesce(saved > 0, false);
END $$;

-- How often each entry occurs as each n-gram in some texts.
CREATE OR REPLACE FUNCTION compdb_internal.entry_runs_in(content_ids integer[])
RETURNS TABLE (entry_id bigint, ngram_id bigint, frequency bigint) LANGUAGE plpgsql STABLE
SET jit = off SET enable_nestloop = off SET enable_mergejoin = off SET work_mem = '64MB' AS $$
DECLARE
    uses_index boolean := compdb_internal.index_beats_pass(content_ids);
BEGIN
    RETURN QUERY
    WITH run (lemmas, id, place, words, times) AS MATERIALIZED (
        SELECT * FROM compdb_internal.entry_places_by_index(content_ids) WHERE uses_index
        UNION ALL SELECT * FROM compdb_internal.entry_places_by_text(content_ids) WHERE NOT uses_index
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
