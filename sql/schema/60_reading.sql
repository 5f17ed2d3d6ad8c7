-- The public functions that only read. They run with the owner's rights, so each pins search_path.

-- The entry that a typed term means: the one spelled so, else the closest.
CREATE OR REPLACE FUNCTION compdb_internal.entry_typed(typed text, lemmas text) RETURNS compdb_internal.entries
LANGUAGE plpgsql STABLE AS $$
DECLARE
    entry compdb_internal.entries;
BEGIN
    SELECT * INTO entry FROM compdb_internal.entries WHERE term = compdb_internal.tidy(typed);
    IF FOUND THEN
        RETURN entry;
    END IF;
    RETURN compdb_internal.entry_for(
        compdb_internal.ngram_id(lemmas), compdb_internal.variant_key(lemmas), compdb_internal.tidy(typed), NULL, NULL);
END $$;

-- A dictionary entry that no stored n-gram stands for, with the columns of `candidates`.
CREATE OR REPLACE FUNCTION compdb_internal.entry_row(entry compdb_internal.entries)
RETURNS compdb.candidates LANGUAGE plpgsql STABLE AS $$
DECLARE
    result compdb.candidates;
BEGIN
    result.id := entry.ngram_id;
    IF EXISTS (SELECT FROM compdb_internal.ngrams WHERE id = entry.ngram_id) THEN
        result.id := compdb_internal.own_id(entry.term);
    END IF;
    result.term := entry.term;
    result.lemmas := entry.lemmas;
    result.words := cardinality(array_remove(string_to_array(entry.lemmas, ' '), '|'));
    result.status := entry.status;
    -- It may still occur: with other capitals, with punctuation inside, or as a run too long to be counted.
    SELECT count(*), count(DISTINCT path), coalesce(array_agg(DISTINCT match), '{}')
    INTO result.frequency, result.documents, result.forms
    FROM compdb_internal.entry_occurrences(entry.id, NULL, NULL)
    WHERE result.id <> entry.ngram_id OR result.words > 3 OR entry.lemmas LIKE '%|%';
    RETURN result;
END $$;

-- An n-gram's row, or the lack of one, as it holds for the entry that was asked for.
CREATE OR REPLACE FUNCTION compdb_internal.row_for(typed text, lemmas text, ngram compdb.candidates)
RETURNS compdb.candidates LANGUAGE plpgsql STABLE AS $$
DECLARE
    entry compdb_internal.entries := compdb_internal.entry_typed(typed, lemmas);
    command compdb.candidates;
BEGIN
    IF compdb_internal.names_command(compdb_internal.tidy(typed), lemmas) THEN
        SELECT * INTO command FROM compdb_internal.command_row(ngram.id);
        IF FOUND THEN
            RETURN command;
        END IF;
    END IF;
    IF entry.id IS NULL OR entry.status = 'undecided' AND ngram.id IS NOT NULL THEN
        RETURN ngram;
    ELSIF ngram.id IS NULL THEN
        RETURN compdb_internal.entry_row(entry);
    ELSIF entry.ngram_id = ngram.id AND compdb_internal.is_contested(entry) THEN
        IF compdb_internal.candidate_of(entry.id) IS DISTINCT FROM ngram.id THEN
            RETURN compdb_internal.entry_row(entry);
        ELSIF (SELECT count(*) FROM compdb_internal.entries WHERE ngram_id = ngram.id AND status <> 'undecided') > 1 THEN
            SELECT count(*), count(DISTINCT path) INTO ngram.frequency, ngram.documents
            FROM compdb_internal.occurrences(ngram.lemmas, NULL, NULL)
            WHERE entry.id = (compdb_internal.entry_for(ngram.id, entry.variant_key, match, before, after)).id;
        END IF;
    END IF;
    IF entry.term = typed THEN
        ngram.term := entry.term;
        ngram.status := entry.status;
    END IF;
    RETURN ngram;
END $$;

-- The row for a term that is not plainly one candidate: another n-gram, a guess or an entry.
CREATE OR REPLACE FUNCTION compdb_internal.search(typed text) RETURNS compdb.candidates
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    wanted text := compdb_internal.lemmas_of(typed);
    wanted_id bigint := compdb_internal.ngram_id(wanted);
    result compdb.candidates;
BEGIN
    SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda,
        probability, proposed, status, first_seen, variant_of, acronym_of, joint_frequency, kind
    INTO result FROM compdb_internal.described WHERE id = wanted_id;
    RETURN compdb_internal.row_for(typed, wanted, result);
END $$;

-- Tools call this for every phrase that they translate. Starting the plan of `candidates` would
-- take most of its time, so a candidate's row is put together from plain index reads instead.
CREATE OR REPLACE FUNCTION compdb.lookup(term text) RETURNS SETOF compdb.candidates
LANGUAGE plpgsql STABLE STRICT SECURITY DEFINER ROWS 1 SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    readings text[] := compdb_internal.readings(lookup.term, false);
    wanted bigint := compdb_internal.ngram_id(readings[1]);
    result compdb.candidates;
    variants bigint;
    code integer;
    command text;
BEGIN
    SELECT score.id, score.lemmas, string_to_array(score.spellings, E'\t'), score.words, score.pattern, score.probability,
        score.proposed, score.variant_of, score.joint_frequency, score.kind, score.variant_key, 'undecided', score.command
    INTO result.id, result.lemmas, result.forms, result.words, code, result.probability, result.proposed,
        result.variant_of, result.joint_frequency, result.kind, variants, result.status, command
    FROM compdb_internal.scores AS score WHERE score.id = wanted;
    SELECT frequency, documents, first_seen INTO result.frequency, result.documents, result.first_seen
    FROM compdb_internal.ngrams WHERE id = wanted;
    IF FOUND AND variants IS NOT NULL AND cardinality(readings) = 1 THEN
        result.forms := coalesce(result.forms, ARRAY[result.lemmas]);
        result.term := result.forms[1];
        result.pattern := compdb_internal.pattern(code, least(result.words, 5)::integer);
        SELECT result.frequency::float8 * ngrams / frequency INTO result.rfc
        FROM compdb_internal.totals WHERE words = result.words;
        IF result.words IN (2, 3) THEN
            result.mi := compdb_internal.mi(result.lemmas, result.frequency);
            SELECT ln_lambda INTO result.ln_lambda FROM compdb_internal.likelihoods WHERE id = wanted;
        ELSIF result.words = 1 THEN
            SELECT long_form_id INTO result.acronym_of FROM compdb_internal.acronyms
            WHERE acronym_id = wanted ORDER BY evidence DESC, long_form_id LIMIT 1;
        END IF;
        PERFORM FROM compdb_internal.entries WHERE variant_key = variants;
        IF NOT FOUND AND variants < 0 THEN
            PERFORM FROM compdb_internal.entries WHERE ngram_id = wanted;
        END IF;
        IF FOUND OR command IS NOT NULL THEN
            result.status := compdb_internal.status_of(wanted, variants, result.term);
            result := compdb_internal.row_for(lookup.term, result.lemmas, result);
        END IF;
    ELSE
        result := compdb_internal.search(lookup.term);
    END IF;
    IF result.id IS NOT NULL THEN
        RETURN NEXT result;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION compdb.concordance(term text, max_rows bigint DEFAULT 20)
RETURNS SETOF compdb.concordance_row LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 20
SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    wanted text := compdb_internal.lemmas_of(term);
    entry compdb_internal.entries := compdb_internal.entry_typed(term, wanted);
BEGIN
    IF entry.status <> 'undecided' AND compdb_internal.is_contested(entry) THEN
        RETURN QUERY SELECT * FROM compdb_internal.entry_occurrences(entry.id, max_rows, NULL);
    ELSIF compdb_internal.is_segmented() THEN
        RETURN QUERY SELECT used.* FROM unnest(compdb_internal.readings(term, false)) AS cut,
            compdb_internal.occurrences(cut, max_rows, NULL) AS used LIMIT max_rows;
    ELSE
        RETURN QUERY SELECT * FROM compdb_internal.occurrences_as(compdb_internal.tidy(term), wanted, max_rows, NULL);
    END IF;
END $$;

-- One of several parts of the candidates in some texts. As in `lookup`, each row is put together from
-- plain index reads, of which `candidates` would make twice as many.
CREATE OR REPLACE FUNCTION compdb_internal.candidates_in(content_ids integer[], part integer, parts integer)
RETURNS SETOF compdb.terms_in_row LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000000
SET jit = off SET enable_seqscan = off SET work_mem = '256MB' SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    corpus_words float8 := (SELECT frequency FROM compdb_internal.totals WHERE words = 1);
    totals compdb_internal.totals[] := ARRAY(
        SELECT (SELECT total FROM compdb_internal.totals AS total WHERE words = size)
        FROM generate_series(1, (SELECT max(words) FROM compdb_internal.totals)) AS size);
BEGIN
    RETURN QUERY
    WITH counted AS MATERIALIZED (
        SELECT score.*, ngram.*, here.frequency AS frequency_here, string_to_array(lemmas, ' ') AS w,
            CASE WHEN abs(variant_key) IN (SELECT unnest(ARRAY[ngram_id, variant_key]) FROM compdb_internal.entries)  -- -id if it has no variants
            THEN compdb_internal.status_of(score.id, variant_key, forms[1]) ELSE 'undecided' END AS status
        FROM compdb_internal.runs_in(content_ids, '{}', part, parts) AS here,
            LATERAL (SELECT *, coalesce(string_to_array(spellings, E'\t'), ARRAY[lemmas]) COLLATE "default" AS forms
                     FROM compdb_internal.scores WHERE id = here.id OFFSET 0) AS score,
            LATERAL (SELECT frequency, documents, first_seen FROM compdb_internal.ngrams WHERE id = score.id LIMIT 1) AS ngram
    ), piece (frequencies) AS MATERIALIZED (
        -- The candidates share their words, so each is read once, and not for each mi that needs it.
        SELECT jsonb_object_agg(lemmas, (SELECT frequency FROM compdb_internal.ngrams WHERE id = needed.id))
        FROM (
            SELECT lemmas, compdb_internal.ngram_id(lemmas) AS id FROM (
                SELECT DISTINCT unnest(CASE words WHEN 2 THEN w WHEN 3 THEN w || ARRAY[w[1] || ' ' || w[2], w[2] || ' ' || w[3]] END)
                FROM counted
            ) AS each (lemmas) ORDER BY id
        ) AS needed
    )
    SELECT id, forms[1], lemmas COLLATE "default", forms, words::bigint, compdb_internal.pattern(pattern, least(words, 5)),
        frequency::bigint, documents::bigint,
        CASE WHEN words IN (2, 3) THEN compdb_internal.mi_of_shares(words, frequency / corpus_words,
            ((TABLE piece) -> w[1])::integer / corpus_words, ((TABLE piece) -> w[2])::integer / corpus_words,
            ((TABLE piece) -> w[3])::integer / corpus_words, ((TABLE piece) -> (w[1] || ' ' || w[2]))::integer / corpus_words,
            ((TABLE piece) -> (w[2] || ' ' || w[3]))::integer / corpus_words) END,
        frequency::float8 * (totals[words]).ngrams / (totals[words]).frequency,
        CASE WHEN words IN (2, 3) THEN (SELECT ln_lambda FROM compdb_internal.likelihoods WHERE id = counted.id) END,
        probability, proposed, status, first_seen, variant_of,
        CASE WHEN words = 1 THEN (
            SELECT long_form_id FROM compdb_internal.acronyms WHERE acronym_id = counted.id ORDER BY evidence DESC, long_form_id LIMIT 1) END,
        joint_frequency::bigint, frequency_here, kind
    FROM counted
    -- The row of "LED" is not for a text that has only "led".
    WHERE CASE
        WHEN status <> 'accepted' THEN true
        WHEN NOT EXISTS (SELECT FROM compdb_internal.entries AS entry WHERE ngram_id = counted.id AND compdb_internal.is_contested(entry) OFFSET 0) THEN true
        ELSE NOT EXISTS (SELECT FROM compdb_internal.deciding_entry(counted.id, NULL, forms[1]) AS entry WHERE compdb_internal.is_contested(entry))
    END;
END $$;

-- All of them. The server gives half of a long text's to a second process, if it has one free.
CREATE OR REPLACE FUNCTION compdb_internal.candidates_in(content_ids integer[])
RETURNS SETOF compdb.terms_in_row LANGUAGE plpgsql STABLE SET jit = off AS $$
BEGIN
    IF compdb_internal.words_in(content_ids) < 5000 THEN
        RETURN QUERY SELECT * FROM compdb_internal.candidates_in(content_ids, 0, 1);
    ELSE
        RETURN QUERY SELECT * FROM compdb_internal.candidates_in(content_ids, 0, 2)
        UNION ALL SELECT * FROM compdb_internal.candidates_in(content_ids, 1, 2);
    END IF;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.terms_in(content_ids integer[])
RETURNS SETOF compdb.terms_in_row LANGUAGE plpgsql STABLE
SET jit = off SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    WITH listed AS MATERIALIZED (
        -- The accepted entries that no candidate's count will do for.
        SELECT entry.term, sum(run.frequency)::bigint AS frequency
        FROM compdb_internal.entry_runs_in(content_ids) AS run,
            LATERAL (SELECT each, each.* FROM compdb_internal.entries AS each WHERE id = run.entry_id LIMIT 1) AS entry
        WHERE entry.status = 'accepted' AND (
            NOT EXISTS (SELECT FROM compdb_internal.scores WHERE id = run.ngram_id
                        AND (id = entry.ngram_id OR variant_key = entry.variant_key) OFFSET 0)
            OR run.ngram_id = entry.ngram_id AND compdb_internal.is_contested(entry.each))
        GROUP BY 1
    ), own AS MATERIALIZED (
        SELECT (array_agg(row_of))[1] AS candidate, sum(listed.frequency)::bigint AS frequency
        FROM listed, compdb.lookup(listed.term) AS row_of GROUP BY row_of.id
    ), counted AS MATERIALIZED (
        SELECT * FROM compdb_internal.candidates_in(content_ids)
    )
    SELECT id, term, lemmas, forms, words, pattern, counted.frequency, documents, mi, rfc, ln_lambda, probability,
        proposed, status, first_seen, variant_of, acronym_of, joint_frequency, frequency_here + coalesce(own.frequency, 0), kind
    FROM counted LEFT JOIN own ON (own.candidate).id = id
    UNION ALL
    SELECT id, term, lemmas, forms, words, pattern, entry.frequency, documents, mi, rfc, ln_lambda, probability,
        proposed, status, first_seen, variant_of, acronym_of, joint_frequency, own.frequency, kind
    FROM own, LATERAL (SELECT (own.candidate).*) AS entry WHERE id NOT IN (SELECT id FROM counted);
END $$;

-- The texts of a path or folder, else of a label, else of an id.
CREATE OR REPLACE FUNCTION compdb_internal.contents_named(doc text) RETURNS integer[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    content_ids integer[] := (
        SELECT array_agg(content_id) FROM compdb_internal.documents_named(doc)
        GROUP BY kind ORDER BY kind LIMIT 1
    );
BEGIN
    IF content_ids IS NULL THEN
        RAISE no_data_found USING MESSAGE = format(
            'No document, folder or label is called %L. Give a path, label or id from compdb.documents.', doc);
    END IF;
    RETURN content_ids;
END $$;

CREATE OR REPLACE FUNCTION compdb.terms_in(doc text) RETURNS SETOF compdb.terms_in_row
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN QUERY SELECT * FROM compdb_internal.terms_in(compdb_internal.contents_named(doc));
END $$;

CREATE OR REPLACE FUNCTION compdb.terms_in(document_id bigint) RETURNS SETOF compdb.terms_in_row
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    content_ids integer[] := ARRAY(SELECT content_id FROM compdb_internal.documents WHERE id = document_id);
BEGIN
    IF content_ids = '{}' THEN
        RAISE no_data_found USING MESSAGE = format('No document has the id %s. See compdb.documents.', document_id);
    END IF;
    RETURN QUERY SELECT * FROM compdb_internal.terms_in(content_ids);
END $$;

CREATE OR REPLACE FUNCTION compdb.glossary_of(doc text)
RETURNS TABLE (entry_id bigint, term text, frequency_here bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN QUERY
    SELECT entry.id, entry.term COLLATE "default", used.frequency
    FROM compdb_internal.approved_entries_in(compdb_internal.contents_named(doc)) AS used,
        LATERAL (SELECT * FROM compdb_internal.approved_entries WHERE id = used.entry_id LIMIT 1) AS entry
    WHERE entry.held_back IS NULL;
END $$;

COMMENT ON FUNCTION compdb.lookup(text) IS
    'The row of any stored n-gram or dictionary entry, by any spelling and number. Scores are null where it is no candidate. Capitals count only where they tell an entry from another word: IT gets a row and counts of its own, beside those of it. So does a row of commands.';

COMMENT ON FUNCTION compdb.concordance(text, bigint) IS
    'A term''s occurrences as path, before, match, after. Each distinct sentence comes before any repeat. A null max_rows gives all.';

COMMENT ON FUNCTION compdb.glossary_of(text) IS
    'The accepted entries that occur in a document, folder or job, but for those that an open conflict rejects. frequency_here counts all spellings. doc is as for terms_in, which is far slower, since it also describes every candidate.';

COMMENT ON FUNCTION compdb.terms_in(text) IS
    'The candidates of a document, and every accepted entry that occurs in it, with the columns of candidates and frequency_here. doc is a path or folder as in documents, else a label, else an id; an unknown one is an error.';

COMMENT ON FUNCTION compdb.terms_in(bigint) IS
    'The same, for an id of documents.';
