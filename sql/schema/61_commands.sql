-- What reviewers and engines get of the commands that 24_commands.sql tells from their nouns.

-- As `occurrences`, but of a command and its noun only those of the one that is `spelled` so.
CREATE OR REPLACE FUNCTION compdb_internal.occurrences_as(spelled text, wanted text, max_rows bigint, content_ids integer[])
RETURNS SETOF compdb.concordance_row LANGUAGE plpgsql STABLE AS $$
DECLARE
    command text := compdb_internal.command_of(compdb_internal.ngram_id(wanted));
    is_wanted boolean := compdb_internal.names_command(spelled, wanted);
BEGIN
    RETURN QUERY
    SELECT * FROM compdb_internal.occurrences(wanted, CASE WHEN command IS NULL THEN max_rows END, content_ids)
    WHERE command IS NULL OR compdb_internal.reads_as_command(command, match, before, after) = is_wanted
    LIMIT max_rows;
END $$;

-- The row of a candidate's command. It has its own id, status and counts, and the candidate's scores.
CREATE OR REPLACE FUNCTION compdb_internal.command_row(ngram bigint) RETURNS SETOF compdb.candidates
LANGUAGE plpgsql STABLE ROWS 1 SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    result compdb.candidates;
    entry compdb_internal.entries;
BEGIN
    IF NOT compdb_internal.is_pair(ngram) THEN
        RETURN;
    END IF;
    SELECT * INTO result FROM compdb.candidates WHERE id = ngram;
    result.term := compdb_internal.command_of(ngram);
    SELECT * INTO entry FROM compdb_internal.entries WHERE term = result.term COLLATE "C";
    -- The noun's entry may have taken the spelling, and the row would then lead to that.
    IF result.id IS NULL OR entry.id IS NOT NULL AND NOT compdb_internal.is_command(entry) THEN
        RETURN;
    END IF;
    SELECT compdb_internal.own_id(result.term), coalesce(entry.status, 'undecided'), 'UI label', NULL, count(*), count(*),
        count(DISTINCT path), result.term || array_agg(DISTINCT match) FILTER (WHERE match <> result.term)
    INTO result.id, result.status, result.kind, result.variant_of, result.frequency, result.joint_frequency, result.documents, result.forms
    FROM compdb_internal.occurrences_as(result.term, result.lemmas, NULL, NULL);
    RETURN NEXT result;
END $$;

CREATE OR REPLACE VIEW compdb.commands AS
SELECT command.id, command.term, command.status, command.frequency, command.documents,
    noun.id AS noun_id, noun.term AS noun, noun.status AS noun_status
FROM (SELECT id FROM compdb_internal.scores WHERE command IS NOT NULL OFFSET 0) AS pair,
    compdb_internal.command_row(pair.id) AS command,
    LATERAL (SELECT id, term, status FROM compdb.candidates WHERE id = pair.id OFFSET 0) AS noun;

-- The commands of the approved dictionary, and those of the text on which it is silent, which have
-- no `entry_id`. `nouns` are the entries that have the same words in small letters.
CREATE OR REPLACE FUNCTION compdb_internal.served_commands()
RETURNS TABLE (entry_id bigint, term text, lemmas text, is_pair boolean, nouns bigint[])
LANGUAGE plpgsql STABLE SET jit = off SET enable_nestloop = on SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    keys bigint[] := ARRAY(
        SELECT compdb_internal.variant_key(lemmas) FROM compdb_internal.scores WHERE command IS NOT NULL
        UNION SELECT variant_key FROM compdb_internal.entry_versions WHERE id = ANY (ARRAY(
            SELECT entry_id FROM compdb_internal.approved_senses WHERE lower(part_of_speech) = 'command')));
BEGIN
    RETURN QUERY
    WITH entry AS MATERIALIZED (
        SELECT id, term COLLATE "default", lemmas COLLATE "default", variant_key, title_cased,
            compdb_internal.role_of(term COLLATE "default", lemmas COLLATE "default", title_cased, ARRAY(
                SELECT lower(part_of_speech) FROM compdb_internal.approved_senses
                WHERE entry_id = own.id AND part_of_speech IS NOT NULL)) AS role
        FROM compdb_internal.approved_entries AS own WHERE variant_key = ANY (keys)
    ), pair AS MATERIALIZED (
        SELECT command, lemmas COLLATE "default" FROM compdb_internal.scores WHERE command IS NOT NULL
    ), command AS (
        SELECT id, term, lemmas FROM entry WHERE role = 'command'
        UNION ALL
        SELECT NULL, command, lemmas FROM pair WHERE lemmas NOT IN (SELECT lemmas FROM entry WHERE role IS NOT NULL)
    )
    SELECT command.id, command.term, command.lemmas, command.lemmas IN (SELECT lemmas FROM pair),
        coalesce(array_agg(noun.id) FILTER (WHERE noun.id IS NOT NULL), '{}')
    FROM command LEFT JOIN entry AS noun ON noun.variant_key = compdb_internal.variant_key(command.lemmas)
        AND noun.role IS NULL AND compdb_internal.fits(noun.term, noun.title_cased, command.term, 'with ', '')
    GROUP BY 1, 2, 3;
END $$;

-- The terms that a glossary of words must leave out, and why. An engine cannot tell a command from
-- its noun, so it gets them only if both have the same translation.
CREATE OR REPLACE FUNCTION compdb_internal.indistinct_terms(target text) RETURNS TABLE (term text, reason text)
LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 10 SET search_path = pg_catalog, pg_temp
SET jit = off SET enable_nestloop = on AS $$
#variable_conflict use_column
DECLARE
    found_tags record := compdb_internal.tags_for(target);
BEGIN
    RETURN QUERY
    WITH command AS MATERIALIZED (
        SELECT * FROM compdb_internal.served_commands() WHERE is_pair OR nouns <> '{}'
    ), offer AS MATERIALIZED (
        SELECT id, term COLLATE "default", CASE WHEN held_back IS NULL THEN coalesce(
            (SELECT compdb_internal.fold(term) COLLATE "default" FROM compdb_internal.approved_senses
             WHERE entry_id = entry.id AND do_not_translate LIMIT 1),
            (SELECT min(compdb_internal.fold(translation))
             FROM compdb_internal.served_translations(target, found_tags.tags, found_tags.serving, false, ARRAY[id])
             WHERE usage = 'preferred')) END AS words
        FROM compdb_internal.approved_entries AS entry WHERE id = ANY (ARRAY(SELECT unnest(entry_id || nouns) FROM command))
    )
    SELECT DISTINCT ON (1) side.term, format(
        'an engine cannot tell it from %s, which has %s translation', side.other, CASE WHEN side.theirs IS NULL THEN 'no' ELSE 'another' END)
        || CASE WHEN noun.term = command.term THEN '; spell the noun in small letters' ELSE '' END
    FROM command LEFT JOIN offer AS own ON own.id = command.entry_id LEFT JOIN offer AS noun ON noun.id = ANY (command.nouns),
        LATERAL (VALUES
            (own.term, own.words, noun.words, format('the noun %L', coalesce(noun.term, compdb_internal.fold(command.term)))),
            (noun.term, noun.words, own.words, format('the command %L', command.term))
        ) AS side (term, ours, theirs, other)
    WHERE side.ours IS NOT NULL AND side.ours IS DISTINCT FROM side.theirs;
END $$;

COMMENT ON VIEW compdb.commands IS
    'The commands of a user interface that the text also uses as nouns, as of the last rescore. Each is decided and translated apart from its noun, under its spelling with a capital.';
COMMENT ON COLUMN compdb.commands.id IS 'As in lookup, and as candidate_id in dictionary.';
COMMENT ON COLUMN compdb.commands.term IS 'The command, such as Duplicate Transaction.';
COMMENT ON COLUMN compdb.commands.status IS 'undecided, accepted, rejected or deferred.';
COMMENT ON COLUMN compdb.commands.frequency IS 'The occurrences that read as the command.';
COMMENT ON COLUMN compdb.commands.documents IS 'The distinct texts that hold those.';
COMMENT ON COLUMN compdb.commands.noun_id IS 'An id of candidates, whose counts include the command''s.';
COMMENT ON COLUMN compdb.commands.noun IS 'That candidate''s term, such as duplicate transaction.';
COMMENT ON COLUMN compdb.commands.noun_status IS 'That candidate''s status.';
