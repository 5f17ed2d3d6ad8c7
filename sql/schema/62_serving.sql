-- What an engine may get. Exports, `Glossary` and the public views and functions all read it here.
-- This file reads the approved dictionary, through the views of 43_approved.sql.

-- The tags that the dictionary has translations under. Each takes one step in an index.
CREATE OR REPLACE FUNCTION compdb_internal.stored_languages() RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE SET enable_seqscan = off SET jit = off AS $$
BEGIN
    RETURN ARRAY(WITH RECURSIVE known (tag) AS (
        SELECT min(language) FROM compdb_internal.translations
        UNION ALL
        SELECT (SELECT min(language) FROM compdb_internal.translations WHERE language > tag) FROM known WHERE tag IS NOT NULL
    ) SELECT tag FROM known WHERE tag IS NOT NULL);
END $$;

-- The same for approved translations alone, so that a new tag changes nothing while it waits.
CREATE OR REPLACE FUNCTION compdb_internal.approved_languages() RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE SET jit = off SET enable_seqscan = on SET enable_nestloop = on AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM compdb_internal.waiting) THEN
        RETURN compdb_internal.stored_languages();
    END IF;
    RETURN ARRAY(
        SELECT tag FROM unnest(compdb_internal.stored_languages()) AS tag WHERE EXISTS (
            SELECT FROM compdb_internal.translations AS own
            WHERE language = tag AND NOT EXISTS (SELECT FROM compdb_internal.waiting WHERE entry_id = own.entry_id) OFFSET 0)
        UNION SELECT unnest(languages) FROM compdb_internal.waiting WHERE variant_key IS NOT NULL ORDER BY 1);
END $$;

-- The stored tags that serve a language, best first, and then those of which only the bans do.
CREATE OR REPLACE FUNCTION compdb_internal.tags_for(wanted text, OUT tags text[], OUT serving integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE SET enable_nestloop = on SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    approved text[] := compdb_internal.approved_languages();
BEGIN
    tags := compdb_internal.serving_languages(wanted, approved);
    serving := cardinality(tags);
    tags := tags || ARRAY(
        SELECT tag FROM unnest(approved) AS tag
        WHERE CASE WHEN tag <> ALL (tags) AND compdb_internal.base_language(tag) = compdb_internal.base_language(wanted)
            THEN compdb_internal.tags_overlap(tag, wanted) AND NOT compdb_internal.is_abroad(tag) END);
END $$;

-- Whether anyone forbids a translation that a sense allows: under another tag, for another spelling
-- of the term, or in an open conflict. Gives the usage that is left to it, and why.
CREATE OR REPLACE FUNCTION compdb_internal.ban_on(entry bigint, number integer, tag text, words text, wanted text)
RETURNS text[] LANGUAGE plpgsql STABLE PARALLEL SAFE
SET enable_seqscan = off SET enable_nestloop = on SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN ARRAY[
        -- What only de-CH forbids is no mistake in de, but a glossary for all of de must do without it.
        CASE WHEN compdb_internal.is_abroad(ban.language) AND ban.language <> tag AND NOT compdb_internal.is_abroad(wanted)
            THEN 'admitted' ELSE 'forbidden' END,
        concat(words, ' is forbidden', ' in ' || nullif(ban.language, tag), ' for the spelling ' || quote_literal(nullif(other.term, own.term)),
            ' by ' || ban.contested_by || ' in an open conflict')]
    FROM compdb_internal.entry_versions AS own JOIN compdb_internal.entry_versions AS other USING (variant_key),
        LATERAL (
            SELECT * FROM compdb_internal.bans
            WHERE entry_id = other.id AND length(translation) = length(words) AND compdb_internal.fold(translation) = compdb_internal.fold(words)
            OFFSET 0
        ) AS ban
    WHERE own.id = entry AND compdb_internal.tags_overlap(ban.language, wanted)
        -- What the name Windows forbids is not forbidden for window.
        AND CASE WHEN other.id = own.id THEN ban.sense = number
            ELSE NOT (own.stands_alone OR other.stands_alone) AND compdb_internal.fits(other.term, other.title_cased, own.term, 'with ', '')
                -- A command and its noun may each forbid the other's translation.
                AND compdb_internal.names_command(own.term COLLATE "default", own.lemmas COLLATE "default")
                    = compdb_internal.names_command(other.term COLLATE "default", other.lemmas COLLATE "default") END
        -- Whoever forbids Wlan may prefer WLAN, and may allow in one sense what they forbid in another.
        AND (ban.contested_by IS NOT NULL OR NOT EXISTS (
            SELECT FROM compdb_internal.translations AS allowed
            WHERE (allowed.entry_id, allowed.language, allowed.translation) = (other.id, ban.language, words)
                AND allowed.usage <> 'forbidden' AND (other.id <> own.id OR allowed.sense = number)
                AND EXISTS (
                    SELECT FROM compdb_internal.approved_translations
                    WHERE (entry_id, sense, language, translation) = (allowed.entry_id, allowed.sense, allowed.language, words)
                        AND usage <> 'forbidden' OFFSET 0)))
        -- A region other than its home may allow what a language forbids: de-CH has Strasse.
        AND (compdb_internal.is_abroad(ban.language) OR NOT (compdb_internal.is_abroad(tag) AND compdb_internal.is_abroad(wanted)))
    ORDER BY 1 DESC LIMIT 1;
END $$;

-- The same for texts that differ only in capitals, and for few others. It is far quicker than `fold`.
CREATE OR REPLACE FUNCTION compdb_internal.outline(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN octet_length(words) = length(words) THEN lower(words COLLATE "C") ELSE length(words)::text END;

-- The translations into a language, each with the usage that it really has. `held_back` says why a
-- preferred one is not so here. A whole cell gives a row for each of its words, and the first has the
-- cell as `stored`. The next two arguments come from `tags_for`. Give `in_bulk` as a constant, since all
-- entries need another plan than `only_entries` do.
CREATE OR REPLACE FUNCTION compdb_internal.served_translations(
    wanted text, tags text[], serving integer, in_bulk boolean, only_entries bigint[]
) RETURNS TABLE (
    entry_id bigint, term text, language text, translation text, usage text, sense integer, source text, decided_by text,
    adopted_from text, held_back text, stored text, is_unclear boolean
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT entry_id, term, language, translation,
        CASE WHEN ban[1] = 'forbidden' THEN 'forbidden' WHEN coalesce(ban[2], doubt) IS NULL THEN usage ELSE 'admitted' END,
        sense, source, decided_by, adopted_from, CASE WHEN usage = 'preferred' THEN coalesce(ban[2], doubt) END, stored, is_unclear
    FROM (
        SELECT *,
            CASE WHEN usage <> 'forbidden' AND (NOT in_bulk OR word IS NOT NULL OR (variant_key, compdb_internal.outline(translation)) IN (
                SELECT variant_key, compdb_internal.outline(translation)
                FROM compdb_internal.bans JOIN compdb_internal.entry_versions ON id = entry_id))
            THEN coalesce(compdb_internal.ban_on(entry_id, sense, language, translation, wanted),
                CASE WHEN cell <> translation THEN compdb_internal.ban_on(entry_id, sense, language, cell, wanted) END) END AS ban,
            CASE
                WHEN usage <> 'preferred' THEN NULL
                WHEN held_back IS NOT NULL THEN 'it is ' || held_back
                WHEN do_not_translate IS TRUE AND compdb_internal.fold(translation) <> compdb_internal.fold(term)
                    THEN format('it is not to be translated, yet has the %s translation %s', wanted, translation)
                WHEN is_unclear THEN 'its translation is a list, or has a remark: ' || translation
            END AS doubt
        FROM (
            SELECT own.entry_id, entry.term COLLATE "default", own.language, own.sense, own.source, own.decided_by, own.adopted_from,
                entry.variant_key, entry.held_back, described.do_not_translate, own.translation AS cell, own.usage AS cell_usage,
                unnest(CASE WHEN compdb_internal.may_be_cell(own.translation)
                    THEN compdb_internal.read_cell(own.translation, entry.term COLLATE "default", own.usage) ELSE '{NULL}' END) AS word
            FROM compdb_internal.approved_translations AS own
            JOIN compdb_internal.approved_entries AS entry ON entry.id = own.entry_id
            LEFT JOIN (SELECT * FROM compdb_internal.approved_senses WHERE in_bulk OR entry_id = ANY (only_entries)) AS described
                USING (entry_id, sense)
            WHERE (in_bulk OR own.entry_id = ANY (only_entries))
                AND own.language = ANY (tags) AND (own.usage = 'forbidden' OR own.language = ANY (tags[:serving]))
                -- A better tag's word on the same translation goes first, and so does its preferred one.
                AND (own.language = tags[1] OR NOT EXISTS (
                    SELECT FROM compdb_internal.approved_translations AS better
                    WHERE (better.entry_id, better.sense) = (own.entry_id, own.sense)
                        AND better.language = ANY (tags[:least(serving, array_position(tags, own.language) - 1)])
                        AND (better.translation = own.translation OR better.usage = 'preferred' AND own.usage <> 'forbidden')))
        ) AS cells, LATERAL (
            SELECT coalesce(word ->> 'words', cell) AS translation, coalesce(word ->> 'usage', cell_usage) AS usage,
                word ? 'is_unclear' AS is_unclear, CASE WHEN word IS NULL OR word ? 'is_first' THEN cell END AS stored
        ) AS own
        OFFSET 0
    ) AS judged
$$;

-- For each sense, its words in a language. For a null one, those are the term and its synonyms.
CREATE OR REPLACE FUNCTION compdb_internal.served_words(wanted text, tags text[], serving integer)
RETURNS TABLE (entry_id bigint, sense integer, words text, usage text, held_back text, stored text, is_unclear boolean)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT entry_id, sense, translation, usage, held_back, stored, is_unclear
    FROM compdb_internal.served_translations(wanted, tags, serving, true, NULL) WHERE wanted IS NOT NULL
    UNION ALL (
        WITH member AS (
            SELECT entry.id, sense, entry.term COLLATE "default", coalesce(concept, concat(entry.id, '/', sense)) AS concept,
                -- Imports before release 0.3.0 kept this in the note alone.
                coalesce(synonym_usage, CASE WHEN coalesce(described.note, entry.note) LIKE 'deprecated term%' THEN 'forbidden' END) AS usage
            FROM compdb_internal.approved_entries AS entry JOIN (
                compdb_internal.approved_senses AS described
                FULL JOIN (SELECT DISTINCT entry_id, sense FROM compdb_internal.approved_translations) AS translated USING (entry_id, sense)
            ) ON entry_id = entry.id
            WHERE entry.held_back IS NULL
        )
        SELECT member.id, member.sense, synonym.words, synonym.usage, NULL, synonym.term, NULL FROM member JOIN (
            SELECT concept, term, coalesce(CASE WHEN compdb_internal.may_be_cell(term)
                THEN (compdb_internal.read_cell(term, NULL, 'preferred'))[1] ->> 'words' END, term) AS words, CASE WHEN usage = 'forbidden' THEN usage WHEN 1 = row_number() OVER (
                PARTITION BY concept ORDER BY array_position('{preferred, NULL, admitted}', usage), id
            ) THEN 'preferred' ELSE 'admitted' END AS usage
            FROM member
        ) AS synonym USING (concept)
        WHERE wanted IS NULL
    )
$$;

-- Each term of one language, with the one translation into another that an engine may get, or why
-- there is none. Null stands for the corpus's language. A term that has a sense in one of `domains`
-- loses its others. `senses` is a JSON array with an item for each word of each sense.
CREATE OR REPLACE FUNCTION compdb_internal.served_terms(target text, origin text, domains text[])
RETURNS TABLE (entry_id bigint, term text, translation text, reason text, senses text)
LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 10000 SET search_path = pg_catalog, pg_temp
SET jit = off SET enable_nestloop = off SET work_mem = '128MB' SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    target_tags record := compdb_internal.tags_for(target);
    origin_tags record := compdb_internal.tags_for(origin);
BEGIN
    RETURN QUERY
    WITH head AS (
        SELECT id AS entry_id, NULL::integer AS sense, term, true AS is_own, false AS is_forbidden
        FROM compdb_internal.approved_entries WHERE origin IS NULL AND held_back IS NULL
        UNION ALL
        SELECT id, sense, words COLLATE "C", words COLLATE "C" = term, usage = 'forbidden'
        FROM (
            SELECT entry_id, sense, words, usage FROM compdb_internal.served_words(origin, origin_tags.tags, origin_tags.serving)
            WHERE is_unclear IS NOT TRUE
            UNION SELECT entry_id, sense, term COLLATE "default", 'preferred'
            FROM compdb_internal.approved_senses JOIN compdb_internal.approved_entries ON id = entry_id WHERE do_not_translate
        ) AS word JOIN compdb_internal.approved_entries ON id = entry_id
        WHERE origin IS NOT NULL AND held_back IS NULL
    ), offer AS (
        SELECT head.entry_id, head.term, said.sense, words, usage, held_back, stored, is_unclear, part_of_speech, domain, definition,
            do_not_translate AND is_own AS is_kept,
            -- A word means what forbids it only where nothing allows it.
            rank() OVER (PARTITION BY head.term ORDER BY is_forbidden, (domain = ANY (domains)) IS NOT TRUE) AS place
        FROM head LEFT JOIN (
            compdb_internal.approved_senses
            FULL JOIN compdb_internal.served_words(target, target_tags.tags, target_tags.serving) USING (entry_id, sense)
        ) AS said ON said.entry_id = head.entry_id AND said.sense = coalesce(head.sense, said.sense)
    ), summed AS (
        SELECT min(entry_id) AS entry_id, term, min(offered) AS one, max(offered) AS other, min(held_back) AS held_back,
            array_agg(words) FILTER (WHERE usage = 'forbidden') AS forbidden,
            string_agg(array_to_json(ARRAY[
                entry_id::text, sense::text, is_kept::text, part_of_speech, domain, definition, usage, words,
                CASE WHEN is_unclear THEN 'unclear' WHEN stored <> words THEN 'part' END])::text, ',') AS senses
        FROM offer, LATERAL (
            SELECT CASE WHEN is_kept THEN term WHEN usage = 'preferred' THEN words COLLATE "C" END
        ) AS own (offered)
        WHERE place = 1 GROUP BY term
    )
    SELECT entry_id, term COLLATE "default", CASE WHEN why IS NULL THEN one END COLLATE "default", why COLLATE "default", '[' || senses || ']'
    FROM summed, LATERAL (SELECT CASE
        WHEN one <> other THEN 'its senses differ'
        WHEN held_back IS NOT NULL THEN held_back
        WHEN one IS NULL THEN concat('no preferred ', target || ' ', 'translation')
        WHEN one = ANY (forbidden) THEN one || ' is also forbidden'
    END) AS own (why);
END $$;

-- For a corpus that follows this one. It cannot see every ban that holds here, so these are applied.
CREATE OR REPLACE FUNCTION compdb_internal.translations_to_share(ids bigint[])
RETURNS TABLE (entry_id bigint, sense integer, language text, translation text, usage text, source text)
LANGUAGE plpgsql STABLE SET jit = off SET enable_nestloop = off SET work_mem = '128MB' SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    is_large boolean := cardinality(ids) > 1000;
    tag text;
BEGIN
    FOREACH tag IN ARRAY compdb_internal.approved_languages() LOOP
        RETURN QUERY
        SELECT entry_id, sense, language, own.translation, CASE
            WHEN served.usage = 'forbidden' THEN served.usage
            -- One sense's ban must not leave the term to another sense.
            WHEN bool_or(served.usage = 'forbidden' AND own.usage = 'preferred') OVER (PARTITION BY entry_id) THEN 'admitted'
            ELSE own.usage
        END, own.source
        FROM compdb_internal.served_translations(tag, ARRAY[tag], 1, is_large, ids) AS served
        JOIN compdb_internal.approved_translations AS own USING (entry_id, sense, language)
        WHERE entry_id = ANY (ids) AND own.translation = served.stored;
    END LOOP;
END $$;

-- A view's reader runs this, so it needs the owner's rights.
CREATE OR REPLACE FUNCTION compdb_internal.glossary_languages() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER ROWS 5 SET search_path = pg_catalog, pg_temp AS $$
    SELECT DISTINCT unnest(ARRAY[tag, compdb_internal.base_language(tag)]) FROM unnest(compdb_internal.approved_languages()) AS tag
$$;

CREATE OR REPLACE VIEW compdb.mt_glossary AS
SELECT served.entry_id, served.term, language, served.translation
FROM compdb_internal.glossary_languages() AS language, LATERAL (
    SELECT * FROM compdb_internal.served_terms(language, NULL, NULL)
    WHERE translation IS NOT NULL AND term NOT IN (SELECT term FROM compdb_internal.indistinct_terms(language)) OFFSET 0
) AS served;

CREATE OR REPLACE FUNCTION compdb.mt_glossary_for(language text, from_language text DEFAULT NULL)
RETURNS SETOF compdb.mt_glossary LANGUAGE sql STABLE SECURITY DEFINER ROWS 10000 SET search_path = pg_catalog, pg_temp AS $$
    SELECT served.entry_id, served.term, given.target, served.translation
    FROM compdb_internal.corpus AS own,
        LATERAL (SELECT compdb_internal.language_tag($1), compdb_internal.language_tag($2)) AS given (target, origin),
        compdb_internal.served_terms(
            CASE WHEN compdb_internal.base_language(given.target) <> own.language THEN given.target END,
            CASE WHEN compdb_internal.base_language(given.origin) <> own.language THEN given.origin END, NULL) AS served
    WHERE served.translation IS NOT NULL AND given.target <> '' AND served.term <> ALL (ARRAY(
        SELECT term FROM compdb_internal.corpus, compdb_internal.indistinct_terms(compdb_internal.language_tag($1))
        WHERE coalesce(compdb_internal.base_language(compdb_internal.language_tag($2)), corpus.language) = corpus.language))
$$;

-- The id of the entry that a term means among the approved spellings.
CREATE OR REPLACE FUNCTION compdb_internal.approved_entry_typed(typed text, lemmas text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    stored compdb_internal.entries := compdb_internal.entry_typed(typed, lemmas);
BEGIN
    IF NOT EXISTS (SELECT FROM compdb_internal.waiting) THEN
        RETURN stored.id;
    END IF;
    RETURN (
        SELECT id FROM compdb_internal.approved_entries AS entry
        WHERE variant_key IN (compdb_internal.variant_key(approved_entry_typed.lemmas), stored.variant_key)
            AND (id = stored.id OR compdb_internal.fits(term COLLATE "default", title_cased, typed, 'with ', '')
                AND compdb_internal.names_command(term COLLATE "default", entry.lemmas COLLATE "default")
                    = compdb_internal.names_command(typed, approved_entry_typed.lemmas)
                AND (NOT is_stored OR stored.id IN (SELECT entry_id FROM compdb_internal.waiting WHERE entry_id = stored.id)))
        ORDER BY term <> compdb_internal.tidy(typed) COLLATE "C", id IS DISTINCT FROM stored.id, id LIMIT 1);
END $$;

CREATE OR REPLACE FUNCTION compdb.translations_of(term text, language text DEFAULT NULL)
RETURNS SETOF compdb.translations LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 2
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry bigint := compdb_internal.approved_entry_typed(term, compdb_internal.lemmas_of(term));
    tag text := compdb_internal.language_tag(translations_of.language);
    wanted text;
    found_tags record;
BEGIN
    FOR wanted IN
        SELECT DISTINCT coalesce(tag, own.language)
        FROM compdb_internal.approved_translations AS own WHERE own.entry_id = entry ORDER BY 1
    LOOP
        found_tags := compdb_internal.tags_for(wanted);
        RETURN QUERY
        SELECT own.entry_id, own.term, own.language, own.translation, own.usage, own.sense, own.source, own.decided_by, own.adopted_from
        FROM compdb_internal.served_translations(wanted, found_tags.tags, found_tags.serving, false, ARRAY[entry]) AS own
        WHERE tag IS NOT NULL OR own.language = wanted
        ORDER BY own.sense, own.usage <> 'preferred', own.usage, own.translation;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION compdb.terms_translated_as(translation text, language text DEFAULT NULL)
RETURNS SETOF compdb.translations LANGUAGE sql STABLE SECURITY DEFINER ROWS 2 SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM compdb.translations AS own
    WHERE CASE WHEN length(own.translation) = (SELECT length(compdb_internal.tidy($1)))
            THEN compdb_internal.fold(own.translation) = (SELECT compdb_internal.fold(compdb_internal.tidy($1))) END
        AND ($2 IS NULL OR compdb_internal.tags_overlap(own.language, compdb_internal.language_tag($2)))
    ORDER BY array_position('{preferred, admitted}', own.usage), own.entry_id, own.sense, own.language
$$;

COMMENT ON FUNCTION compdb.terms_translated_as(text, text) IS
    'The rows of translations, as stored, that have these words in any capitals: the way from a German word to its entries. Preferred ones come first.';

COMMENT ON VIEW compdb.mt_glossary IS
    'All that an MT engine may get: each accepted term with its one translation. It leaves out what anyone forbids or rejects, terms whose senses differ, and a command and its noun unless they are translated alike. It has each stored tag, and its bare language. Every query works out a whole language, so join or copy it; for one term use translations_of.';
COMMENT ON COLUMN compdb.mt_glossary.entry_id IS 'An id of dictionary.';
COMMENT ON COLUMN compdb.mt_glossary.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.mt_glossary.language IS 'A tag such as de or pt-BR.';
COMMENT ON COLUMN compdb.mt_glossary.translation IS 'The term itself, if it is not to be translated.';

COMMENT ON FUNCTION compdb.mt_glossary_for(text, text) IS
    'The rows of mt_glossary for any tag, such as zh-CN where zh-Hans is stored. With from_language, term is a word of that language.';

COMMENT ON FUNCTION compdb.translations_of(text, text) IS
    'The translations of the closest entry to any spelling of a term: filesystems finds file system, but it does not find IT. usage is what holds for engines: a word that anyone forbids is forbidden, and no other that is held back is preferred. Preferred ones come first. A language and its only region stand for each other; a null language gives all.';
