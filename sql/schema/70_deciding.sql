-- Decisions. They write only the dictionary's tables, so they never wait for an ingest or rescore.

CREATE OR REPLACE FUNCTION compdb_internal.log_change(
    entry compdb_internal.entries, change text, who text, detail text
) RETURNS void LANGUAGE sql
BEGIN ATOMIC
    INSERT INTO compdb_internal.history (ngram_id, variant_key, term, change, changed_by, detail)
    VALUES ((entry).ngram_id, (entry).variant_key, (entry).term, change, who, detail);
END;

-- The entries that a person means by a term, the closest first: its spellings and variants with the
-- same use of capitals. Failing those, a phrase in any letter case: "Dialog Box" is "dialog box", but
-- CAN is not can, nor Windows windows. Others who decide on the same term wait for the commit.
CREATE OR REPLACE FUNCTION compdb_internal.entries_meant(typed text, lemmas text)
RETURNS SETOF compdb_internal.entries LANGUAGE plpgsql AS $$
DECLARE
    wanted bigint := compdb_internal.variant_key(lemmas);
    capitals integer := compdb_internal.capitals(typed);
BEGIN
    IF length(typed) > {{longest_term}} THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'A term can have at most %s characters; this one has %s.', {{longest_term}}, length(typed));
    ELSIF coalesce(lemmas, '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L is no term: it has no word in it.', typed);
    END IF;
    PERFORM pg_advisory_xact_lock(1, (wanted >> 32)::integer);
    RETURN QUERY
    SELECT * FROM compdb_internal.entries
    WHERE term = typed OR variant_key = wanted AND compdb_internal.capitals(term) = capitals
    ORDER BY term <> typed, id FOR UPDATE;
    IF NOT FOUND THEN
        RETURN QUERY
        SELECT * FROM compdb_internal.entries
        WHERE variant_key = wanted AND (typed || term) ~ '[ -]'
        ORDER BY id FOR UPDATE;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.add_entry(
    typed text, reading text, is_guess boolean, verdict text, who text
) RETURNS compdb_internal.entries LANGUAGE sql AS $$
    INSERT INTO compdb_internal.entries (ngram_id, variant_key, provisional, term, lemmas, status, decided_by)
    VALUES (compdb_internal.ngram_id(reading), compdb_internal.variant_key(reading), is_guess, typed, reading, verdict, who)
    ON CONFLICT (term) DO UPDATE SET term = excluded.term  -- an import was quicker
    RETURNING *
$$;

-- Record a person's decision. `known_lemmas` are the lemmatiser's; null lets SQL guess them.
CREATE OR REPLACE FUNCTION compdb_internal.decide(
    typed text, verdict text, who text, remark text, known_lemmas text
) RETURNS SETOF compdb.dictionary LANGUAGE plpgsql AS $$
DECLARE
    lemmas text;
    ids bigint[];
    entry compdb_internal.entries;
BEGIN
    typed := compdb_internal.tidy(typed);
    who := coalesce(nullif(btrim(who), ''), session_user);
    lemmas := coalesce(known_lemmas, compdb_internal.lemmas_of(typed));
    ids := ARRAY(SELECT id FROM compdb_internal.entries_meant(typed, lemmas));
    IF ids = '{}' THEN
        ids := ARRAY[(compdb_internal.add_entry(typed, lemmas, known_lemmas IS NULL, 'undecided', who)).id];
    END IF;
    FOR entry IN
        UPDATE compdb_internal.entries
        SET status = verdict, source = NULL, decided_by = who, decided_at = clock_timestamp(),
            note = nullif(coalesce(remark, note), '')
        WHERE id = ANY (ids)
            AND (status <> verdict OR source IS NOT NULL OR remark <> coalesce(note, ''))
        RETURNING *
    LOOP
        PERFORM compdb_internal.log_change(entry, verdict, who, remark);
    END LOOP;
    RETURN QUERY SELECT * FROM compdb.dictionary WHERE id = ANY (ids) ORDER BY array_position(ids, id);
END $$;

-- Take a decision back. A person's gives way to what an imported source last said, if any did.
CREATE OR REPLACE FUNCTION compdb_internal.undo(typed text, who text, known_lemmas text)
RETURNS SETOF compdb.dictionary LANGUAGE plpgsql AS $$
DECLARE
    entry compdb_internal.entries;
    claim compdb_internal.claims;
BEGIN
    typed := compdb_internal.tidy(typed);
    who := coalesce(nullif(btrim(who), ''), session_user);
    FOR entry IN
        SELECT * FROM compdb_internal.entries_meant(typed, coalesce(known_lemmas, compdb_internal.lemmas_of(typed)))
        WHERE status <> 'undecided'
    LOOP
        SELECT * INTO claim FROM compdb_internal.claims
        WHERE entry_id = entry.id AND entry.source IS NULL ORDER BY claimed_at DESC LIMIT 1;
        UPDATE compdb_internal.entries
        SET status = coalesce(claim.status, 'undecided'), source = claim.source, decided_by = who,
            decided_at = clock_timestamp()
        WHERE id = entry.id;
        PERFORM compdb_internal.log_change(entry, 'undone', who, 'was ' || entry.status);
        RETURN QUERY SELECT * FROM compdb.dictionary WHERE id = entry.id;
        -- A note or a translation is work of its own, and keeps the entry.
        DELETE FROM compdb_internal.entries
        WHERE id = entry.id AND status = 'undecided' AND note IS NULL
            AND NOT EXISTS (SELECT FROM compdb_internal.translations WHERE entry_id = entry.id);
    END LOOP;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format(
            'There is no decision on %L to take back. Type it as the dictionary has it.', typed);
    END IF;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.set_translation(
    typed text, code text, target text, use text, who text, known_lemmas text
) RETURNS SETOF compdb.translations LANGUAGE plpgsql AS $$
DECLARE
    wanted text;
    verdict text;
    entry compdb_internal.entries;
BEGIN
    typed := compdb_internal.tidy(typed);
    target := compdb_internal.tidy(target);
    who := coalesce(nullif(btrim(who), ''), session_user);
    IF coalesce(btrim(code), '') COLLATE "C" !~ '^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%L is no language code. Write it like de or pt-BR.', code);
    ELSIF coalesce(length(target), 0) NOT BETWEEN 1 AND {{longest_term}} THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'A translation has 1 to %s characters. To delete one, give it with a null usage.', {{longest_term}});
    ELSIF use NOT IN ('preferred', 'admitted', 'forbidden') THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'Unknown usage %L. Choose from: preferred, admitted, forbidden.', use);
    END IF;
    code := compdb_internal.language_tag(code);
    -- Variants share a status, but not their translations: "re-sign" is not "resign".
    wanted := coalesce(known_lemmas, compdb_internal.lemmas_of(typed));
    SELECT * INTO entry FROM compdb_internal.entries_meant(typed, wanted) AS meant
    ORDER BY meant.term <> typed AND meant.lemmas <> wanted, meant.term <> typed LIMIT 1;
    IF (NOT FOUND OR entry.term <> typed AND entry.lemmas <> wanted) AND use IS NOT NULL THEN
        verdict := coalesce(entry.status, 'accepted');
        entry := compdb_internal.add_entry(typed, wanted, known_lemmas IS NULL, verdict, who);
        IF verdict <> 'undecided' THEN
            PERFORM compdb_internal.log_change(entry, verdict, who, NULL);
        END IF;
    END IF;
    IF use IS NULL THEN
        DELETE FROM compdb_internal.translations WHERE (entry_id, language, translation) = (entry.id, code, target);
    ELSE
        UPDATE compdb_internal.translations SET usage = 'admitted', source = NULL
        WHERE (entry_id, language, usage) = (entry.id, code, 'preferred') AND use = 'preferred';
        INSERT INTO compdb_internal.translations VALUES (entry.id, code, target, use)
        ON CONFLICT (entry_id, language, translation, sense) DO UPDATE SET usage = use, source = NULL;
    END IF;
    IF FOUND THEN
        PERFORM compdb_internal.log_change(
            entry, 'translated', who, format('%s: %s (%s)', code, target, coalesce(use, 'deleted')));
    END IF;
    RETURN QUERY SELECT * FROM compdb.translations WHERE entry_id = entry.id AND language = code;
END $$;

CREATE OR REPLACE FUNCTION compdb.accept(term text, decided_by text DEFAULT NULL, note text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.decide(term, 'accepted', decided_by, note, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.reject(term text, decided_by text DEFAULT NULL, note text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.decide(term, 'rejected', decided_by, note, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.undo(term text, decided_by text DEFAULT NULL)
RETURNS SETOF compdb.dictionary LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.undo(term, decided_by, NULL) $$;

CREATE OR REPLACE FUNCTION compdb.set_translation(
    term text, language text, translation text, usage text DEFAULT 'preferred', decided_by text DEFAULT NULL
) RETURNS SETOF compdb.translations LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$ SELECT * FROM compdb_internal.set_translation(term, language, translation, usage, decided_by, NULL) $$;

COMMENT ON FUNCTION compdb.accept(text, text, text) IS
    'Accepts a term and its variants. For editors.';

COMMENT ON FUNCTION compdb.reject(text, text, text) IS
    'Rejects a term and its variants. For editors.';

COMMENT ON FUNCTION compdb.undo(text, text) IS
    'Takes a decision back. A person''s decision gives way to what an imported source said, if any did. For editors.';

COMMENT ON FUNCTION compdb.set_translation(text, text, text, text, text) IS
    'Adds a translation or changes its usage; a null usage deletes it. A new preferred one makes the old one admitted. A term with no entry is accepted. For editors.';
