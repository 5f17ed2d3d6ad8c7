-- The public functions that only read. They run with the owner's rights, so each pins search_path.

-- A dictionary entry that is no stored n-gram, with the columns of `candidates`.
CREATE OR REPLACE FUNCTION compdb_internal.entry_row(entry compdb_internal.entries)
RETURNS compdb.candidates LANGUAGE plpgsql STABLE AS $$
DECLARE
    result compdb.candidates;
BEGIN
    result.id := entry.ngram_id;
    result.term := entry.term;
    result.lemmas := entry.lemmas;
    result.words := cardinality(array_remove(string_to_array(entry.lemmas, ' '), '|'));
    result.status := entry.status;
    -- It may still occur: as a run too long to be counted, or with punctuation inside.
    SELECT count(*), count(DISTINCT path), coalesce(array_agg(DISTINCT match), '{}')
    INTO result.frequency, result.documents, result.forms
    FROM compdb_internal.occurrences(entry.lemmas, NULL, NULL)
    WHERE result.words > 3 OR entry.lemmas LIKE '%|%';
    RETURN result;
END $$;

-- The row for a term that is not plainly one candidate: another n-gram, a guess or an entry.
CREATE OR REPLACE FUNCTION compdb_internal.search(typed text) RETURNS compdb.candidates
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    wanted text := compdb_internal.lemmas_of(typed);
    wanted_id bigint := compdb_internal.ngram_id(wanted);
    result compdb.candidates;
    entry compdb_internal.entries;
BEGIN
    SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda,
        probability, proposed, status, first_seen, variant_of, acronym_of, joint_frequency
    INTO result FROM compdb_internal.described WHERE id = wanted_id;
    IF NOT FOUND THEN
        SELECT * INTO entry FROM compdb_internal.entries
        WHERE variant_key = compdb_internal.variant_key(wanted)
        ORDER BY term <> typed, abs(compdb_internal.capitals(term) - compdb_internal.capitals(typed)), decided_at DESC
        LIMIT 1;
        IF FOUND THEN
            result := compdb_internal.entry_row(entry);
        END IF;
    END IF;
    RETURN result;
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
    entry compdb_internal.entries;
BEGIN
    SELECT score.id, score.lemmas, score.forms, score.words, score.pattern, score.probability, score.proposed,
        score.variant_of, score.joint_frequency, score.variant_key, 'undecided'
    INTO result.id, result.lemmas, result.forms, result.words, code, result.probability, result.proposed,
        result.variant_of, result.joint_frequency, variants, result.status
    FROM compdb_internal.scores AS score WHERE score.id = wanted;
    SELECT frequency, documents, first_seen INTO result.frequency, result.documents, result.first_seen
    FROM compdb_internal.ngrams WHERE id = wanted;
    IF FOUND AND variants IS NOT NULL AND cardinality(readings) = 1 THEN
        result.forms := coalesce(result.forms, ARRAY[result.lemmas]);
        result.term := result.forms[1];
        result.pattern := compdb_internal.pattern(code, result.words::integer);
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
        IF FOUND OR variants < 0 THEN
            result.status := coalesce(compdb_internal.status_of(wanted, variants, result.term), 'undecided');
        END IF;
    ELSE
        result := compdb_internal.search(lookup.term);
    END IF;
    IF result.status <> 'undecided' THEN
        SELECT * INTO entry FROM compdb_internal.entries AS exact
        WHERE exact.term = lookup.term AND exact.status <> 'undecided';
        result.status := coalesce(entry.status, result.status);
        result.term := coalesce(entry.term, result.term);
    END IF;
    IF result.id IS NOT NULL THEN
        RETURN NEXT result;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION compdb.concordance(term text, max_rows bigint DEFAULT 20)
RETURNS SETOF compdb.concordance_row LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 20
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN QUERY SELECT * FROM compdb_internal.occurrences(compdb_internal.lemmas_of(term), max_rows, NULL);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.terms_in(content_ids integer[])
RETURNS SETOF compdb.terms_in_row LANGUAGE plpgsql STABLE SET jit = off AS $$
BEGIN
    RETURN QUERY
    WITH here AS MATERIALIZED (
        SELECT run.*, (SELECT true FROM compdb_internal.scores WHERE id = run.id) AS scored
        FROM compdb_internal.runs_in(content_ids) AS run
    )
    SELECT candidate.*, here.frequency
    FROM here, LATERAL (SELECT * FROM compdb.candidates WHERE id = here.id LIMIT 1) AS candidate
    WHERE here.scored
    UNION ALL
    SELECT listed.*, here.frequency
    FROM here,
        LATERAL (SELECT term FROM compdb_internal.entries
                 WHERE ngram_id = here.id AND status = 'accepted' ORDER BY id LIMIT 1) AS entry,
        compdb.lookup(entry.term) AS listed
    WHERE here.scored IS NULL;
END $$;

CREATE OR REPLACE FUNCTION compdb.terms_in(doc text) RETURNS SETOF compdb.terms_in_row
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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
    RETURN QUERY SELECT * FROM compdb_internal.terms_in(content_ids);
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

COMMENT ON FUNCTION compdb.lookup(text) IS
    'The row of any stored n-gram or dictionary entry, by any spelling, number and letter case. Scores are null where it is no candidate. Of entries such as CAN and can, the exact match gives the status.';

COMMENT ON FUNCTION compdb.concordance(text, bigint) IS
    'A term''s occurrences as path, before, match, after. Each distinct sentence comes before any repeat. A null max_rows gives all.';

COMMENT ON FUNCTION compdb.terms_in(text) IS
    'The candidates of a document, and every accepted entry that occurs in it, with the columns of candidates and frequency_here. doc is a path or folder as in documents, else a label, else an id; an unknown one is an error.';

COMMENT ON FUNCTION compdb.terms_in(bigint) IS
    'The same, for an id of documents.';
