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

CREATE OR REPLACE FUNCTION compdb.lookup(term text) RETURNS SETOF compdb.candidates
LANGUAGE plpgsql STABLE STRICT SECURITY DEFINER ROWS 1
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    readings text[] := compdb_internal.readings(lookup.term, false);
    wanted text := CASE cardinality(readings) WHEN 1 THEN readings[1] END;
    wanted_id bigint;
    result compdb.candidates;
    entry compdb_internal.entries;
BEGIN
    -- Nearly always the one reading is stored; only otherwise is a search worth its time.
    FOR attempt IN 1..2 LOOP
        wanted_id := compdb_internal.ngram_id(wanted);
        SELECT id, ngram.term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda,
            probability, proposed, status, first_seen, variant_of, acronym_of, joint_frequency
        INTO result FROM compdb_internal.described AS ngram WHERE id = wanted_id;
        EXIT WHEN FOUND OR attempt = 2;
        wanted := compdb_internal.lemmas_of(lookup.term);
    END LOOP;
    IF result.status IS DISTINCT FROM 'undecided' THEN
        SELECT * INTO entry FROM compdb_internal.entries AS e
        WHERE e.ngram_id = wanted_id OR result.id IS NULL AND e.variant_key = compdb_internal.variant_key(wanted)
        ORDER BY e.term <> lookup.term,
            abs(compdb_internal.capitals(e.term) - compdb_internal.capitals(lookup.term)), e.decided_at DESC
        LIMIT 1;
        IF FOUND AND result.id IS NULL THEN
            result := compdb_internal.entry_row(entry);
        ELSIF entry.term = lookup.term THEN
            result.status := entry.status;
            IF compdb_internal.fold(entry.term) = compdb_internal.fold(result.term) THEN
                result.term := entry.term;
            END IF;
        END IF;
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

CREATE OR REPLACE FUNCTION compdb.changes_since(run_id bigint) RETURNS SETOF compdb.changes
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    -- A run that this corpus never had was lost in a restore: the caller may have missed anything.
    since bigint := coalesce((SELECT id FROM compdb_internal.rescore_runs WHERE id = changes_since.run_id), 0);
BEGIN
    RETURN QUERY
    SELECT * FROM compdb.changes AS change
    WHERE change.run_id > since OR change.run_id IS NULL
    ORDER BY change.changed_at, change.candidate_id;
END $$;
