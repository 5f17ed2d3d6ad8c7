-- Which entry a person means by a term. A plural or variant of it is never assumed.

-- Whether two spellings differ only as a heading makes them: "Dialog Box", "DIALOG BOX" and
-- "dialog box", but not "mW laser" and "MW laser". A single word's capital counts (Windows,
-- windows), unless it comes from a list that starts every term with one.
CREATE OR REPLACE FUNCTION compdb_internal.differ_as_headings(one text, other text, title_cased boolean)
RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF compdb_internal.fold(one) <> compdb_internal.fold(other) THEN
        RETURN false;
    ELSIF one !~ '[ -]' THEN
        RETURN title_cased AND length(one) > 1 AND substr(one, 2) = substr(compdb_internal.fold(one), 2)
            AND substr(one, 2) = substr(other, 2);
    END IF;
    RETURN one COLLATE "C" ~ '^[^a-zß-ÿ]*[A-Z]{4}[^a-zß-ÿ]*$' AND compdb_internal.fold(other) = other
        OR other COLLATE "C" ~ '^[^a-zß-ÿ]*[A-Z]{4}[^a-zß-ÿ]*$' AND compdb_internal.fold(one) = one
        OR (
            SELECT bool_and(a = b OR length(a) > 1 AND substr(a, 2) = substr(b, 2)
                AND substr(a, 2) = substr(compdb_internal.fold(a), 2) AND substr(a, 2) !~ '[0-9]')
            FROM unnest(regexp_split_to_array(one, '[ -]'), regexp_split_to_array(other, '[ -]')) AS word (a, b)
        );
END $$;

-- For each tidy term, the id of the entry with that spelling, else of the only one that differs as
-- a heading would, else null. The latter is skipped if `verdict` contradicts it and the capitals may
-- matter: rejecting "active directory" leaves an accepted "Active Directory" alone, and accepting
-- "White House" leaves a rejected "white house". A command and its noun never name each other.
CREATE OR REPLACE FUNCTION compdb_internal.entries_named(
    terms text[], readings text[], verdict text, from_title_cased boolean
) RETURNS bigint[] LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    folded jsonb;  -- all entries' terms, where reading them is quicker than a search for each of `terms`
BEGIN
    IF cardinality(terms) > 100 THEN
        IF NOT EXISTS (SELECT FROM compdb_internal.entries OFFSET 2 * cardinality(terms)) THEN
            SELECT coalesce(jsonb_object_agg(compdb_internal.fold(term), true), '{}') INTO folded FROM compdb_internal.entries;
        END IF;
    END IF;
    RETURN ARRAY(
        SELECT CASE WHEN folded IS NULL OR folded ? compdb_internal.fold(typed) THEN coalesce(
            (SELECT id FROM compdb_internal.entries WHERE term = typed COLLATE "C"),
            (SELECT min(id) FROM compdb_internal.entries
             -- The second key finds an entry whose lemmas are still a guess.
             WHERE variant_key = ANY (ARRAY[compdb_internal.variant_key(reading), compdb_internal.variant_key(compdb_internal.fold(typed))])
                 AND compdb_internal.differ_as_headings(
                     term COLLATE "default", typed, CASE WHEN term < typed COLLATE "C" THEN title_cased ELSE from_title_cased END)
                 AND (verdict IS NULL OR status IN (verdict, 'undecided', 'deferred') OR title_cased
                      OR status = 'accepted' AND compdb_internal.fold(term) = term)
                 AND compdb_internal.is_command(entries)
                     = (compdb_internal.names_command(typed, reading) AND NOT (from_title_cased AND strpos(reading, ' ') = 0))
             HAVING count(*) = 1)
        ) END
        FROM unnest(terms, readings) WITH ORDINALITY AS given (typed, reading, place) ORDER BY place
    );
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.checked_lemmas(typed text, known_lemmas text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    lemmas text;
BEGIN
    IF length(typed) > {{longest_term}} THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'A term can have at most %s characters; this one has %s.', {{longest_term}}, length(typed));
    END IF;
    lemmas := coalesce(known_lemmas, compdb_internal.lemmas_of(typed));
    IF coalesce(lemmas, '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L is no term: it has no word in it.', typed);
    END IF;
    RETURN lemmas;
END $$;

-- Lock the entries that terms name, and give their ids. A term without one gets a blank entry, on
-- which others who name it wait; `write_entries` deletes it if it stays blank. `known_lemmas` are
-- the lemmatiser's; a null lets SQL guess. With `exact`, only the same spelling will do.
CREATE OR REPLACE FUNCTION compdb_internal.open_entries(
    terms text[], known_lemmas text[], verdict text, exact boolean, who text
) RETURNS bigint[] LANGUAGE plpgsql SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    readings text[];
    ids bigint[];
    locked bigint;
BEGIN
    terms := ARRAY(SELECT compdb_internal.tidy(typed) FROM unnest(terms) AS typed);
    readings := ARRAY(SELECT compdb_internal.checked_lemmas(typed, known) FROM unnest(terms, known_lemmas) AS given (typed, known));
    LOOP
        ids := CASE WHEN exact
            THEN ARRAY(SELECT (SELECT id FROM compdb_internal.entries WHERE term = typed COLLATE "C") FROM unnest(terms) AS typed)
            ELSE compdb_internal.entries_named(terms, readings, verdict, false) END;
        PERFORM FROM compdb_internal.entries WHERE id = ANY (ids) ORDER BY id FOR UPDATE;
        GET DIAGNOSTICS locked = ROW_COUNT;
        EXIT WHEN locked = (SELECT count(DISTINCT coalesce(id, 0)) FROM unnest(ids) AS id);
        INSERT INTO compdb_internal.entries (ngram_id, variant_key, provisional, term, lemmas, status, decided_by)
        SELECT compdb_internal.ngram_id(reading), compdb_internal.variant_key(reading), known IS NULL, typed, reading,
            'undecided', compdb_internal.person(who)
        FROM unnest(terms, readings, known_lemmas, ids) AS given (typed, reading, known, id)
        WHERE id IS NULL ORDER BY typed COLLATE "C"
        ON CONFLICT (term) DO NOTHING;
    END LOOP;
    RETURN ids;
END $$;

-- The states of entries, each once, in the order of `ids`.
CREATE OR REPLACE FUNCTION compdb_internal.states_in_order(ids bigint[]) RETURNS SETOF jsonb
LANGUAGE sql STABLE AS $$
    SELECT state FROM compdb_internal.entry_states(ids) AS state
    JOIN (SELECT id, min(place) AS place FROM unnest(ids) WITH ORDINALITY AS named (id, place) GROUP BY id) AS named
        ON named.id = (state -> 'id')::bigint
    ORDER BY place
$$;
