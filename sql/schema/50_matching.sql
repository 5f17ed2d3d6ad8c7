-- From what a user types to lemmas and sentences. For the functions in `compdb` alone.

CREATE OR REPLACE FUNCTION compdb_internal.is_segmented() RETURNS boolean LANGUAGE sql STABLE
RETURN (SELECT language = ANY ({{segmented_languages}}::text[]) FROM compdb_internal.corpus);

-- In a language without spaces, each way in which the corpus may have cut a term: into stored words,
-- of which each two in a row are stored too. If there is none, the term uncut. That has the right
-- variant key, and the next rescore gives an entry the segmenter's own cut.
CREATE OR REPLACE FUNCTION compdb_internal.cuts(term text) RETURNS text[]
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
DECLARE
    closed text COLLATE "C" := regexp_replace(
        compdb_internal.tidy(replace(normalize(term, NFKC), '・', '·')) COLLATE "C",
        format('(?<=%1$s) (?=%1$s)', {{unspaced}}), '', 'g');
    tokens text[] := compdb_internal.tokens(regexp_replace(closed, format('%s+', {{unspaced}}), ' \& ', 'g'), '');
BEGIN
    RETURN coalesce(
        nullif(ARRAY(
            WITH RECURSIVE cut (rest, lemmas, latest) AS (
                SELECT array_to_string(tokens, ' ') COLLATE "C", NULL::text COLLATE "C", NULL::text COLLATE "C"
                UNION ALL
                SELECT ltrim(substr(rest, size + 1)), concat_ws(' ', lemmas, word), nullif(word, '|')
                FROM cut, split_part(rest, ' ', 1) AS token,
                    generate_series(CASE WHEN token ~ {{unspaced}} THEN 1 ELSE length(token) END, length(token)) AS size,
                    regexp_replace(left(token, size), {{long_vowel}}, '') AS word
                WHERE rest <> '' AND (word = '|' OR (
                    SELECT true FROM compdb_internal.ngrams
                    WHERE id = (SELECT compdb_internal.ngram_id(concat_ws(' ', latest, word))) LIMIT 1))
            )
            SELECT lemmas FROM (TABLE cut LIMIT 500) AS some_cuts WHERE rest = '' AND lemmas IS NOT NULL
        ), '{}'),
        ARRAY[(SELECT string_agg(regexp_replace(token COLLATE "C", {{long_vowel}}, ''), ' ') FROM unnest(tokens) AS token)]
    );
END $$;

-- The lemmas that a term may have. There are several where CoNLL-U input has split a spelling, or,
-- with `guess`, where a spelling that the corpus has never seen ends like a plural.
CREATE OR REPLACE FUNCTION compdb_internal.readings(term text, guess boolean) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    token text;
    tokens text[];
    lemmas text[];
    readings text[];
BEGIN
    IF term COLLATE "C" ~ '^[A-Za-z]+(?: [A-Za-z]+)*$' THEN
        tokens := string_to_array(lower(term COLLATE "C"), ' ');
    ELSIF length(term) <= {{longest_term}} THEN
        IF compdb_internal.is_segmented() THEN
            RETURN nullif(compdb_internal.cuts(term), '{NULL}');
        END IF;
        tokens := compdb_internal.tokens(term, (SELECT language FROM compdb_internal.corpus));
    END IF;
    FOREACH token IN ARRAY coalesce(tokens, '{}') LOOP
        lemmas := ARRAY(SELECT lemma FROM compdb_internal.spellings WHERE spelling = token);
        IF lemmas = '{}' THEN
            lemmas := ARRAY[token];
            IF guess THEN
                lemmas := lemmas || ARRAY(
                    SELECT left(token, -length(ending ->> 0)) || (ending ->> 1)
                    FROM compdb_internal.corpus, jsonb_array_elements({{plurals}}::jsonb -> language) AS ending
                    WHERE right(token, length(ending ->> 0)) = ending ->> 0 AND length(token) > 3
                );
            END IF;
        END IF;
        IF readings IS NULL THEN
            readings := lemmas;
        ELSIF cardinality(readings) = 1 AND cardinality(lemmas) = 1 THEN
            readings := ARRAY[readings[1] || ' ' || lemmas[1]];
        ELSE
            readings := ARRAY(
                SELECT so_far || ' ' || lemma
                FROM unnest(readings) WITH ORDINALITY AS a (so_far, i),
                    unnest(lemmas) WITH ORDINALITY AS b (lemma, j)
                ORDER BY i + j LIMIT 100
            );
        END IF;
    END LOOP;
    RETURN readings;
END $$;

-- The most frequent of the readings that is stored. Only a noun has a plural: "news" is not "new".
CREATE OR REPLACE FUNCTION compdb_internal.stored_reading(readings text[], guessed boolean)
RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT ngram.lemmas
        FROM unnest(readings) AS reading,
            LATERAL (SELECT * FROM compdb_internal.ngrams
                     WHERE id = compdb_internal.ngram_id(reading) LIMIT 1) AS ngram
        WHERE NOT guessed OR (SELECT pattern ~ 'NOUN|PROPN' FROM compdb_internal.described WHERE id = ngram.id)
        ORDER BY ngram.frequency DESC, ngram.id LIMIT 1
    );
END $$;

-- The best lemmas for a term: as stored, as a dictionary entry has them, or as typed.
CREATE OR REPLACE FUNCTION compdb_internal.lemmas_of(typed text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    readings text[] := compdb_internal.readings(typed, false);
    best text := compdb_internal.stored_reading(readings, false);
BEGIN
    IF best IS NOT NULL THEN
        RETURN best;
    END IF;
    readings := compdb_internal.readings(typed, true);
    RETURN coalesce(
        (SELECT lemmas FROM compdb_internal.entries WHERE term = compdb_internal.tidy(typed)),
        compdb_internal.stored_reading(readings, true),
        (SELECT lemmas FROM compdb_internal.entries
         WHERE ngram_id = ANY (ARRAY(SELECT compdb_internal.ngram_id(unnest(readings))))
         ORDER BY id LIMIT 1),
        -- An entry that was typed in the plural, and awaits the lemmatiser.
        (SELECT entry.lemmas
         FROM compdb_internal.corpus, jsonb_array_elements({{plurals}}::jsonb -> language) AS ending
         JOIN compdb_internal.entries AS entry ON entry.ngram_id = compdb_internal.ngram_id(
             left(readings[1], length(readings[1]) - length(ending ->> 1)) || (ending ->> 0))
         WHERE entry.provisional AND right(readings[1], length(ending ->> 1)) = ending ->> 1
             AND length(readings[1]) > 3
         ORDER BY entry.id LIMIT 1),
        -- An acronym that was typed in small letters, and so was cut at its slash: "cad/cam".
        compdb_internal.stored_reading(compdb_internal.readings(upper(typed COLLATE "C") COLLATE "default", true), true),
        -- A single CoNLL-U token, such as "New York".
        (SELECT min(lemma) FROM compdb_internal.spellings WHERE spelling = compdb_internal.fold(typed)),
        (SELECT lemmas FROM compdb_internal.scores
         WHERE variant_key = ANY (ARRAY(SELECT compdb_internal.variant_key(unnest(readings))))
         ORDER BY variant_of NULLS FIRST, id LIMIT 1),
        readings[1]
    );
END $$;

-- How often each run of up to five words occurs in some texts, outside the sentences that the texts
-- `excluded` have too. They come in the order of their ids, in which looking them up takes half the time.
-- Several processes can each take one of the `parts`.
CREATE OR REPLACE FUNCTION compdb_internal.runs_in(content_ids integer[], excluded integer[], part integer = 0, parts integer = 1)
RETURNS TABLE (id bigint, frequency bigint) LANGUAGE plpgsql STABLE PARALLEL SAFE
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    WITH tokens AS MATERIALIZED (
        SELECT string_to_array(sentence.lemmas, ' ') AS lemmas, used.times
        FROM (
            SELECT sentence_id, count(*)::integer AS times FROM compdb_internal.content_sentences AS line
            WHERE content_id = ANY (content_ids) GROUP BY sentence_id
            HAVING excluded = '{}' OR NOT EXISTS (
                SELECT FROM compdb_internal.content_sentences
                WHERE sentence_id = line.sentence_id AND content_id + 0 = ANY (excluded) OFFSET 0)
        ) AS used,
        LATERAL (SELECT * FROM compdb_internal.sentences AS s WHERE s.id = used.sentence_id LIMIT 1) AS sentence
    ), place AS (
        -- Each word with the next four. A null stands for a mark or the sentence's end, and ends the runs.
        SELECT lemmas, times, generate_series(1, cardinality(words)) AS place, unnest(words) AS a, unnest(words[2:]) AS b,
            unnest(words[3:]) AS c, unnest(words[4:]) AS d, unnest(words[5:]) AS e
        FROM (SELECT *, array_replace(lemmas, '|', NULL) AS words FROM tokens OFFSET 0) AS sentence
    ), runs AS (
        SELECT lemmas, sum(times) AS times FROM (
            SELECT times, unnest(
                array_remove(ARRAY[a, ab, ab || c, ab || c || d, ab || c || d || e], NULL)
                -- Longer runs are tried only where a long label could begin.
                || CASE WHEN ab IN (
                    SELECT substring(score.lemmas FROM '^[^ ]+ [^ ]+') FROM compdb_internal.scores AS score WHERE words > 5
                ) THEN ARRAY(
                    SELECT array_to_string(lemmas[place:final], ' ')
                    FROM generate_series(place + 5, least(place + 11, cardinality(lemmas))) AS final
                    WHERE '|' <> ALL (lemmas[place:final])
                ) END
            ) AS lemmas
            FROM (
                SELECT lemmas, times, place, a, a || ' ' || b AS ab, ' ' || c AS c, ' ' || d AS d, ' ' || e AS e
                FROM place WHERE abs(hashtext(a) % parts) = part OFFSET 0
            ) AS start
        ) AS run
        GROUP BY 1
    )
    SELECT compdb_internal.ngram_id(runs.lemmas), runs.times FROM runs ORDER BY 1;
END $$;

-- Up to `max_rows` occurrences, within `content_ids` if given. Each distinct sentence comes before
-- any repeat, so that boilerplate does not crowd the others out.
CREATE OR REPLACE FUNCTION compdb_internal.occurrences(wanted text, max_rows bigint, content_ids integer[])
RETURNS SETOF compdb.concordance_row LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    words text[] := string_to_array(wanted, ' ');
    given bigint;
BEGIN
    FOR repeats IN 0..1 LOOP
        RETURN QUERY
        SELECT (SELECT path COLLATE "default" FROM compdb_internal.documents
                WHERE content_id = used.content_id ORDER BY id LIMIT 1),
            left(sentence.text, span.start), substr(sentence.text, span.start + 1, span.stop - span.start),
            substr(sentence.text, span.stop + 1)
        FROM (
            SELECT *, string_to_array(lemmas, ' ') AS tokens FROM compdb_internal.sentences
            WHERE string_to_array(lemmas, ' ') @> array_remove(words, '|')
                AND strpos(lemmas, wanted) > 0 AND uses > repeats
            OFFSET 0
        ) AS sentence,
        LATERAL (
            SELECT compdb_internal.token_offset(spans, place, false), compdb_internal.token_offset(spans, final, true)
            FROM unnest(array_positions(tokens, words[1])) AS place,
                LATERAL (SELECT place + cardinality(words) - 1) AS run (final)
            WHERE tokens[place:final] = words
            OFFSET 0
        ) AS span (start, stop),
        LATERAL (
            SELECT content_id FROM compdb_internal.content_sentences
            WHERE sentence_id = sentence.id AND (content_ids IS NULL OR content_id = ANY (content_ids))
            OFFSET repeats LIMIT CASE repeats WHEN 0 THEN 1 END
        ) AS used
        LIMIT max_rows;
        GET DIAGNOSTICS given = ROW_COUNT;
        max_rows := max_rows - given;
        EXIT WHEN max_rows = 0;
    END LOOP;
END $$;
