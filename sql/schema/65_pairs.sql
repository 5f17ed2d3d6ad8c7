-- Translated segments, and what they suggest.

CREATE OR REPLACE FUNCTION compdb_internal.path_of_pair(pair bigint) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT path FROM compdb_internal.documents
            WHERE id = (SELECT min(document_id) FROM compdb_internal.document_pairs WHERE pair_id = pair));
END $$;

-- The id of the entry whose translations hold for a term: the one that decides it, or else one that
-- is undecided and has the same words.
CREATE OR REPLACE FUNCTION compdb_internal.entry_translated(typed text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    wanted text;
    found_id bigint := (SELECT id FROM compdb_internal.entries WHERE term = typed COLLATE "C");
BEGIN
    IF found_id IS NOT NULL THEN
        RETURN found_id;
    END IF;
    wanted := compdb_internal.lemmas_of(typed);
    RETURN coalesce(
        (compdb_internal.entry_typed(typed, wanted)).id,
        (SELECT min(id) FROM compdb_internal.entries
         WHERE variant_key = compdb_internal.variant_key(wanted) AND status = 'undecided'
             AND compdb_internal.is_command(entries) = compdb_internal.names_command(typed, wanted))
    );
END $$;

-- A view's reader runs this, so it needs the owner's rights.
CREATE OR REPLACE FUNCTION compdb_internal.is_forbidden(spelled text, candidate bigint, tag text, words text)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN EXISTS (
        SELECT FROM compdb_internal.entries AS entry JOIN compdb_internal.translations ON entry_id = entry.id
        WHERE (entry.term = spelled COLLATE "C" OR entry.ngram_id = candidate AND NOT compdb_internal.is_command(entry)) AND usage = 'forbidden'
            AND compdb_internal.tags_overlap(tag COLLATE "default", language)
            AND compdb_internal.fold(translation) = compdb_internal.fold(words COLLATE "default")
    );
END $$;

-- The id of the candidate that is spelled so. A view's reader runs this too.
CREATE OR REPLACE FUNCTION compdb_internal.candidate_spelled(spelled text)
RETURNS bigint LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    words text := compdb_internal.lemmas_of(spelled COLLATE "default");
    wanted bigint := compdb_internal.ngram_id(words);
BEGIN
    IF compdb_internal.names_command(spelled, words) AND compdb_internal.is_pair(wanted) THEN
        RETURN compdb_internal.own_id(compdb_internal.command_of(wanted));
    END IF;
    RETURN (SELECT coalesce(variant_of, id) FROM compdb_internal.scores WHERE id = wanted);
END $$;

CREATE OR REPLACE VIEW compdb_internal.memory_suggestions AS
SELECT * FROM compdb_internal.suggestions WHERE NOT compdb_internal.is_forbidden(term, candidate_id, language, translation);

-- Engines' answers and imported proposals, a translation on each line. Readers cannot see the table.
CREATE OR REPLACE VIEW compdb_internal.suggested_answers AS
SELECT term, language, answer, engine, answered_at FROM compdb_internal.engine_answers WHERE task = 'suggest' AND answer <> '';

-- Of several origins that give the same words, the latest is named.
CREATE OR REPLACE VIEW compdb_internal.outside_suggestions AS
SELECT DISTINCT ON (term, language, translation) term, language COLLATE "C" AS language, translation, engine AS origin, answered_at, place
FROM compdb_internal.suggested_answers, unnest(string_to_array(answer, E'\n')) WITH ORDINALITY AS line (translation, place)
WHERE NOT compdb_internal.is_forbidden(term, compdb_internal.candidate_spelled(term), language, translation)
ORDER BY term, language, translation, answered_at DESC, engine;

CREATE OR REPLACE VIEW compdb.suggestions AS
SELECT own.candidate_id, own.term COLLATE "default", own.language COLLATE "default",
    (SELECT count(*) FROM compdb_internal.memory_suggestions AS better
     WHERE (better.term, better.language) = (own.term, own.language) AND better.rank <= own.rank) AS rank,
    own.translation, own.confidence, own.segments::bigint, 'memory'::text AS origin
FROM compdb_internal.memory_suggestions AS own
UNION ALL
SELECT compdb_internal.candidate_spelled(own.term), own.term COLLATE "default", own.language COLLATE "default",
    (SELECT count(*) FROM compdb_internal.memory_suggestions AS better WHERE (better.term, better.language) = (own.term, own.language))
        + row_number() OVER (PARTITION BY own.term COLLATE "default", own.language COLLATE "default"
                             ORDER BY answered_at DESC, origin, place),
    own.translation, NULL, 0, own.origin
FROM compdb_internal.outside_suggestions AS own
WHERE NOT EXISTS (
    SELECT FROM compdb_internal.suggestions AS same
    WHERE (same.term, same.language, same.translation) = (own.term, own.language, own.translation));

CREATE OR REPLACE VIEW compdb.parallel_concordance_row AS
SELECT ''::text AS path, ''::text AS source, ''::text AS target WHERE false;

CREATE OR REPLACE FUNCTION compdb.parallel_concordance(term text, language text, max_rows bigint DEFAULT 20)
RETURNS SETOF compdb.parallel_concordance_row LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 20
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    wanted text := compdb_internal.lemmas_of(term);
    entry compdb_internal.entries := compdb_internal.entry_typed(term, wanted);
    capitals text[] := CASE WHEN entry.status <> 'undecided' THEN compdb_internal.fixed_words(entry.term, entry.title_cased) END;
    command text := compdb_internal.command_of(compdb_internal.ngram_id(wanted));
    is_command boolean := compdb_internal.names_command(term, wanted);
BEGIN
    RETURN QUERY
    SELECT compdb_internal.path_of_pair(chosen.id), chosen.source, chosen.target FROM (
        SELECT DISTINCT ON (pair.id) pair.*
        FROM unnest(compdb_internal.serving_languages(
                compdb_internal.language_tag(parallel_concordance.language),
                ARRAY(SELECT memory.language COLLATE "default" FROM compdb_internal.memories AS memory))) AS tag,
            (
                SELECT replace(wanted, '-', ' ')
                UNION SELECT replace(lemmas, '-', ' ') COLLATE "default" FROM compdb_internal.scores
                WHERE variant_key = compdb_internal.variant_key(wanted)
            ) AS spelling (lemmas),
            LATERAL (
                SELECT id, source, target FROM compdb_internal.pairs AS each
                WHERE string_to_array((each.lemmas || ' ') || tiers, ' ')
                        @> (array_remove(string_to_array(spelling.lemmas, ' '), '|') || ('|' || tag || '|0'))
                    AND strpos(' ' || each.lemmas || ' ', (' ' || spelling.lemmas || ' ') COLLATE "C") > 0
                    AND NOT EXISTS (SELECT FROM unnest(capitals) AS word WHERE strpos(source, word) = 0)
                    AND is_command = CASE WHEN strpos(source, command) > 0 THEN compdb_internal.reads_as_command(
                        command, command, split_part(source, command, 1), split_part(source, command, 2)) ELSE false END
                OFFSET 0
            ) AS pair
        WHERE wanted <> ''
        ORDER BY pair.id LIMIT max_rows
    ) AS chosen;
END $$;

COMMENT ON VIEW compdb.suggestions IS
    'Up to three translations that the stored pairs suggest for each proposed or accepted term, as of the last rescore; then those of engines and imported proposals. Nobody has approved them. One that has been forbidden since is left out at once.';
COMMENT ON COLUMN compdb.suggestions.candidate_id IS 'As in candidates and dictionary; null for an accepted term that is no n-gram.';
COMMENT ON COLUMN compdb.suggestions.term IS 'As in dictionary for an accepted term, else as in candidates.';
COMMENT ON COLUMN compdb.suggestions.language IS 'The tag that the memory has or the engine was given, such as de or pt-BR.';
COMMENT ON COLUMN compdb.suggestions.rank IS '1 for the best.';
COMMENT ON COLUMN compdb.suggestions.translation IS 'In citation form.';
COMMENT ON COLUMN compdb.suggestions.confidence IS 'The probability that it is the right one; null unless its origin is the memory.';
COMMENT ON COLUMN compdb.suggestions.segments IS 'How many of the term''s segments have it. At most 32 are read.';
COMMENT ON COLUMN compdb.suggestions.origin IS '''memory'', the name of an engine, or that of an imported file.';

COMMENT ON VIEW compdb.parallel_concordance_row IS
    'Always empty: the row type of parallel_concordance.';

COMMENT ON FUNCTION compdb.parallel_concordance(text, text, bigint) IS
    'The distinct segments that hold a term, with their translations: path, source, target. A language and its only region stand for each other. A null max_rows gives all.';
