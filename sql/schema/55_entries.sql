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

CREATE OR REPLACE FUNCTION compdb_internal.words_in(content_ids integer[]) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE
RETURN (SELECT coalesce(sum(words), 0) FROM compdb_internal.contents WHERE id = ANY (content_ids));

-- The places in one of several parts of some texts where the words are those of an entry, give or take
-- spaces and hyphens. Those that are spelled alike, and are all shouted or all not, make one row.
-- Everything is joined by hashing, which is quick whatever the planner believes about a table just filled.
CREATE OR REPLACE FUNCTION compdb_internal.entry_places(content_ids integer[], part integer, parts integer)
RETURNS TABLE (lemmas text, words integer, spelled text, frequency bigint, sentence_ids bigint[], places integer[], times bigint[])
LANGUAGE plpgsql STABLE PARALLEL SAFE
SET jit = off SET enable_seqscan = on SET enable_nestloop = off SET enable_mergejoin = off SET enable_sort = off SET work_mem = '64MB'
SET plan_cache_mode = force_custom_plan SET max_parallel_workers_per_gather = 0 AS $$
#variable_conflict use_column
DECLARE
    size bigint := compdb_internal.words_in(content_ids);
    -- Reading every sentence is quicker than looking up more than a small share of them.
    is_much boolean := size > (SELECT frequency / 10 FROM compdb_internal.totals WHERE words = 1);
    listed text[];
    lengths integer[];
    beginnings text[];
BEGIN
    SELECT array_agg(translate(lemmas, ' -', '')),
        '{1, 2, 3, 4, 5}' || array_agg(DISTINCT cardinality(string_to_array(lemmas, ' '))) FILTER (WHERE lemmas LIKE '% % % % % %')
    INTO listed, lengths FROM compdb_internal.entries WHERE status <> 'undecided' OR stands_alone;
    IF listed IS NULL THEN
        RETURN;
    ELSIF size > cardinality(listed) THEN
        -- Few places get past a list of the entries' beginnings, but a short text does not repay it.
        beginnings := ARRAY(SELECT DISTINCT left(closed, generate_series(1, least(length(closed), 12))) FROM unnest(listed) AS closed);
    END IF;
    -- The plan is made for these arrays, which it hashes. Within a CASE, it does not weigh each item.
    RETURN QUERY
    WITH used AS NOT MATERIALIZED (
        SELECT sentence_id AS id, count(*) AS times FROM compdb_internal.content_sentences
        WHERE content_id = ANY (content_ids) AND abs(sentence_id % parts) = part GROUP BY sentence_id
    ), sentence AS (
        SELECT id, times, lemmas, text, spans FROM used JOIN compdb_internal.sentences USING (id) WHERE is_much
        UNION ALL
        SELECT used.id, times, lemmas, text, spans
        FROM used, LATERAL (SELECT * FROM compdb_internal.sentences WHERE id = used.id LIMIT 1) AS stored WHERE NOT is_much
    ), opening AS (
        SELECT *, beginnings IS NULL OR (word || closed[place + 1])::varchar(12) = ANY (beginnings) AS goes_on FROM (
            SELECT *, generate_series(1, cardinality(closed)) AS place, unnest(closed) AS word
            FROM (SELECT *, string_to_array(replace(lemmas, '-', ''), ' ') AS closed FROM sentence OFFSET 0) AS cut
        ) AS token
        WHERE CASE WHEN word <> '|' THEN beginnings IS NULL OR word::varchar(12) = ANY (beginnings) END
        OFFSET 0
    ), run AS (
        SELECT *, unnest(CASE WHEN goes_on THEN lengths ELSE '{1}' END) AS words
        FROM opening WHERE CASE WHEN goes_on THEN true ELSE word = ANY (listed) END
    ), found AS (
        SELECT array_to_string((string_to_array(lemmas, ' '))[place:place + words - 1], ' ') AS lemmas, id, place, words, times, text,
            compdb_internal.token_offset(spans, place, false) AS start, compdb_internal.token_offset(spans, place + words - 1, true) AS stop
        FROM run
        WHERE CASE WHEN NOT goes_on THEN true WHEN place + words - 1 <= cardinality(closed)
            THEN array_to_string(closed[place:place + words - 1], '') = ANY (listed) END
        OFFSET 0
    )
    SELECT lemmas COLLATE "default", words, substr(text, start + 1, stop - start), sum(times)::bigint,
        array_agg(id), array_agg(place), array_agg(times)
    FROM found GROUP BY 1, 2, 3, compdb_internal.is_shouted(text);
END $$;

-- How often each entry occurs there as each n-gram. The cost lets the planner run two parts at once.
CREATE OR REPLACE FUNCTION compdb_internal.entry_runs_in(content_ids integer[], part integer, parts integer)
RETURNS TABLE (entry_id bigint, ngram_id bigint, frequency bigint) LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000000
SET jit = off SET enable_seqscan = off SET enable_nestloop = off SET enable_mergejoin = off SET work_mem = '64MB'
SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH run AS MATERIALIZED (
        SELECT * FROM compdb_internal.entry_places(content_ids, part, parts)
    ), claimed AS MATERIALIZED (
        SELECT kind.*, entry.*
        FROM (
            SELECT lemmas, compdb_internal.ngram_id(lemmas) AS id,
                CASE WHEN words <= 5 THEN compdb_internal.variant_key(lemmas) END AS variants
            FROM run GROUP BY lemmas, words OFFSET 0
        ) AS kind,
        LATERAL (
            SELECT min(each.id) AS entry_id, bool_or(compdb_internal.is_contested(each)) AS is_contested
            FROM compdb_internal.entries AS each
            WHERE (each.ngram_id = kind.id OR each.variant_key = kind.variants AND NOT stands_alone)
                AND (status <> 'undecided' OR stands_alone)
        ) AS entry
    ), judged AS MATERIALIZED (
        SELECT claimed.id, used.times, CASE WHEN NOT is_contested THEN entry_id WHEN is_contested THEN (
            SELECT (compdb_internal.entry_for(claimed.id, variants, spelled, left(text, compdb_internal.token_offset(spans, place, false)),
                substr(text, compdb_internal.token_offset(spans, place + words - 1, true) + 1))).id
            FROM compdb_internal.sentences WHERE id = used.sentence_id
        ) END AS entry_id
        FROM run JOIN claimed USING (lemmas),
            -- The first place speaks for the others, unless their surroundings matter.
            LATERAL (SELECT is_contested AND frequency > times[1] AND compdb_internal.depends_on_context(claimed.id, variants, spelled) OFFSET 0) AS judging (singly),
            LATERAL (
                SELECT sentence_ids[1], places[1], frequency WHERE singly IS NOT TRUE
                UNION ALL SELECT * FROM unnest(sentence_ids, places, times) WHERE singly
            ) AS used (sentence_id, place, times)
    )
    SELECT entry_id, id, sum(times)::bigint FROM judged WHERE entry_id IS NOT NULL GROUP BY 1, 2;
END $$;

-- The same for whole texts, where a pair may come twice. The server gives half of a long text to a
-- second process, if it has one free.
CREATE OR REPLACE FUNCTION compdb_internal.entry_runs_in(content_ids integer[])
RETURNS TABLE (entry_id bigint, ngram_id bigint, frequency bigint) LANGUAGE plpgsql STABLE SET jit = off AS $$
BEGIN
    IF compdb_internal.words_in(content_ids) < 100000 THEN
        RETURN QUERY SELECT * FROM compdb_internal.entry_runs_in(content_ids, 0, 1);
    ELSE
        RETURN QUERY SELECT * FROM compdb_internal.entry_runs_in(content_ids, 0, 2)
        UNION ALL SELECT * FROM compdb_internal.entry_runs_in(content_ids, 1, 2);
    END IF;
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
