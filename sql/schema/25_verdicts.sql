-- Which entry some words stand for. These are the twins of the rules in compdb.text.matching, which
-- explains them; a property test holds the two equal.
-- Those that run once for each entry or use force a generic plan: a session that first called them
-- on a small dictionary would otherwise plan every call anew, which triples their time.

CREATE OR REPLACE FUNCTION compdb_internal.parts(words text) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN array_remove(regexp_split_to_array(words COLLATE "C", {{not_part}}), '');

CREATE OR REPLACE FUNCTION compdb_internal.is_shouted(sentence text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN sentence COLLATE "C" !~ {{small}} AND cardinality(compdb_internal.parts(sentence)) > 1;

CREATE OR REPLACE FUNCTION compdb_internal.is_function_word(word text) RETURNS boolean
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (SELECT coalesce({{function_words}}::jsonb -> language ? compdb_internal.fold(word), false)
            FROM compdb_internal.corpus);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.fixed_words(term text, title_cased boolean) RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    words text[] := compdb_internal.parts(term);
    word text COLLATE "C" := words[1];
    fixed text[] := '{}';
BEGIN
    IF cardinality(words) = 1 THEN
        IF word ~ {{all_capitals}} THEN
            RETURN CASE WHEN title_cased AND length(word) > {{longest_acronym}} THEN '{}' ELSE words END;
        END IF;
        RETURN CASE WHEN word ~ {{capitalised}} AND NOT title_cased THEN words ELSE '{}' END;
    ELSIF term COLLATE "C" ~ {{small}} THEN
        FOREACH word IN ARRAY words LOOP
            CONTINUE WHEN length(word) = 1 OR word ~ {{small}};
            IF compdb_internal.is_function_word(word) THEN
                fixed := fixed || word;
            END IF;
        END LOOP;
    END IF;
    RETURN fixed;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.fits(term text, title_cased boolean, spelled text, before text, after text)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    words text[];
    written text[];
    fixed text[];
    ours text COLLATE "C";
    theirs text COLLATE "C";
BEGIN
    IF term COLLATE "C" ~ {{sigil}} AND right(before, 1) COLLATE "C" <> left(term, 1) THEN
        RETURN false;
    ELSIF term COLLATE "C" !~ {{capital}} THEN
        RETURN true;
    END IF;
    words := compdb_internal.parts(term);
    written := compdb_internal.parts(spelled);
    fixed := compdb_internal.fixed_words(term, title_cased);
    IF cardinality(words) > 1 THEN
        IF NOT fixed COLLATE "C" <@ written THEN
            RETURN false;
        END IF;
    ELSIF fixed[1] COLLATE "C" ~ {{all_capitals}} THEN
        IF NOT starts_with(spelled COLLATE "C", fixed[1])
            OR compdb_internal.is_shouted(before || spelled || after) AND compdb_internal.is_function_word(fixed[1])
        THEN
            RETURN false;
        END IF;
    ELSIF length(spelled) < length(fixed[1]) OR fixed <> '{}' AND left(spelled, 1) COLLATE "C" !~ {{capital}} THEN
        RETURN false;
    END IF;
    FOREACH ours IN ARRAY words LOOP
        CONTINUE WHEN length(ours) > 3 OR ours = ANY (written COLLATE "C") OR ours !~ {{symbol}};
        FOREACH theirs IN ARRAY written LOOP
            IF compdb_internal.fold(ours) = compdb_internal.fold(theirs) AND theirs ~ {{symbol}} THEN
                RETURN compdb_internal.is_shouted(before || spelled || after);
            END IF;
        END LOOP;
    END LOOP;
    RETURN true;
END $$;

-- Whether some spelling of its lemmas would not fit an entry, so that each must be looked at.
CREATE OR REPLACE FUNCTION compdb_internal.is_particular(term text, title_cased boolean) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    word text COLLATE "C";
BEGIN
    IF term COLLATE "C" ~ {{sigil}} THEN
        RETURN true;
    ELSIF term COLLATE "C" !~ {{capital}} THEN
        RETURN false;
    END IF;
    FOREACH word IN ARRAY compdb_internal.parts(term) LOOP
        IF length(word) <= 3 AND word ~ {{symbol}} THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN compdb_internal.fixed_words(term, title_cased) <> '{}';
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.case_distance(term text, spelled text, before text, after text)
RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN abs(regexp_count(term COLLATE "C", {{capital}}) - regexp_count(CASE
    WHEN compdb_internal.is_shouted(before || spelled || after) THEN ''
    WHEN (before || spelled || after) COLLATE "C" !~ {{running_text}}
        THEN regexp_replace(spelled COLLATE "C", {{initial}}, '', 'g')
    WHEN before COLLATE "C" ~ {{sentence_start}} AND left(spelled, 2) COLLATE "C" ~ ('^' || {{initial}})
        THEN substr(spelled, 2)
    ELSE spelled
END COLLATE "C", {{capital}}));

-- The closest entry to some words in their sentence, if any. A note or a translation alone claims
-- no text. With no `before`, the words stand alone, and their capitals and sigil are as meant.
CREATE OR REPLACE FUNCTION compdb_internal.entry_for(ngram bigint, variants bigint, spelled text, before text, after text)
RETURNS compdb_internal.entries LANGUAGE plpgsql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry compdb_internal.entries;
    closest compdb_internal.entries;
    rivals compdb_internal.entries[];
    is_command boolean := false;
BEGIN
    IF before IS NULL THEN
        before := 'with ' || coalesce(substring(spelled COLLATE "C" FROM {{sigil}}), '');
        spelled := regexp_replace(spelled COLLATE "C", {{sigil}}, '');
        after := '';
        IF spelled COLLATE "C" ~ {{opens_with_capital}} THEN
            SELECT * INTO entry FROM compdb_internal.entries WHERE ngram_id = ngram;
            is_command := compdb_internal.names_command(spelled, entry.lemmas COLLATE "default");
        END IF;
    ELSIF spelled COLLATE "C" ~ {{opens_with_capital}} THEN
        is_command := compdb_internal.reads_as_command(compdb_internal.command_of(ngram), spelled, before, after);
    END IF;
    FOR entry IN
        SELECT * FROM compdb_internal.entries
        WHERE (ngram_id = ngram OR variant_key = variants AND NOT stands_alone) AND (status <> 'undecided' OR stands_alone)
    LOOP
        IF compdb_internal.fits(entry.term, entry.title_cased, spelled, before, after) AND compdb_internal.is_command(entry) = is_command THEN
            rivals := rivals || entry;
        END IF;
    END LOOP;
    IF cardinality(rivals) > 1 THEN
        SELECT * INTO closest FROM unnest(rivals) AS rival
        ORDER BY rival.ngram_id <> ngram,
            ltrim(compdb_internal.fold(rival.term), '.#$@') COLLATE "C" <> compdb_internal.fold(spelled),
            compdb_internal.case_distance(rival.term, spelled, before, after),
            rival.term COLLATE "C" <> spelled, rival.id DESC
        LIMIT 1;
        RETURN closest;
    END IF;
    RETURN rivals[1];
END $$;

-- Whether `entry_for` may tell two uses of one spelling apart by more than which of them is shouted.
CREATE OR REPLACE FUNCTION compdb_internal.depends_on_context(ngram bigint, variants bigint, spelled text)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN bool_or(term ~ {{sigil}}) OR count(*) > 1 AND spelled COLLATE "C" ~ {{capital}}
        OR spelled COLLATE "C" ~ {{opens_with_capital}} AND compdb_internal.command_of(ngram) IS NOT NULL
    FROM compdb_internal.entries WHERE ngram_id = ngram OR variant_key = variants;
END $$;

-- The evidence of each spelling of a stored n-gram.
CREATE OR REPLACE FUNCTION compdb_internal.spelling_counts(ngram bigint)
RETURNS TABLE (spelled text, evidence bigint) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN QUERY
    SELECT form COLLATE "default", sum(uses)::bigint
    FROM compdb_internal.ngrams AS stored, LATERAL (
        SELECT stored.lemmas, stored.evidence
        UNION ALL SELECT key, value::integer FROM jsonb_each(stored.forms)
        UNION ALL SELECT stored.lemmas, -value::integer FROM jsonb_each(stored.forms)
    ) AS counted (form, uses)
    WHERE stored.id = ngram GROUP BY 1 HAVING sum(uses) > 0;
END $$;

-- The entry that decides an n-gram: that of its main spelling, or else of most of its uses. Of a
-- command and its noun, that is the noun.
CREATE OR REPLACE FUNCTION compdb_internal.deciding_entry(ngram bigint, variants bigint, spelled text)
RETURNS compdb_internal.entries LANGUAGE plpgsql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry compdb_internal.entries := compdb_internal.entry_for(ngram, variants, spelled, NULL, NULL);
BEGIN
    IF entry.id IS NULL OR compdb_internal.is_command(entry) THEN
        IF compdb_internal.is_pair(ngram) THEN
            RETURN compdb_internal.entry_for(ngram, variants, compdb_internal.fold(spelled), NULL, NULL);
        END IF;
    END IF;
    IF entry.id IS NULL THEN
        SELECT * INTO entry FROM compdb_internal.entries WHERE id = (
            SELECT id FROM (
                SELECT (compdb_internal.entry_for(ngram, variants, form.spelled, NULL, NULL)).id,
                    form.evidence / sum(form.evidence) OVER () AS share
                FROM compdb_internal.spelling_counts(ngram) AS form
            ) AS spelling GROUP BY id HAVING sum(share) > 0.5
        );
    END IF;
    RETURN entry;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.status_of(ngram bigint, variants bigint, spelled text)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN coalesce((compdb_internal.deciding_entry(ngram, variants, spelled)).status, 'undecided');
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.own_id(term text) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE
RETURN compdb_internal.ngram_id('=' || term);

-- The id of the row that stands for an entry in `lookup` and `terms_in`: that of the n-gram that it
-- decides. An entry that has only some of an n-gram's uses, as IT has of "it", gets an id of its own.
CREATE OR REPLACE FUNCTION compdb_internal.candidate_of(entry_id bigint) RETURNS bigint
LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry compdb_internal.entries;
    ngram compdb_internal.ngrams;
BEGIN
    SELECT * INTO entry FROM compdb_internal.entries WHERE id = entry_id;
    SELECT * INTO ngram FROM compdb_internal.ngrams WHERE id = entry.ngram_id;
    IF NOT FOUND AND NOT entry.stands_alone THEN
        SELECT * INTO ngram FROM compdb_internal.ngrams WHERE id = (
            SELECT coalesce(variant_of, id) FROM compdb_internal.scores WHERE variant_key = entry.variant_key LIMIT 1);
    END IF;
    IF ngram.id IS NULL OR entry.status = 'undecided' OR NOT compdb_internal.is_contested(entry) THEN
        RETURN ngram.id;
    ELSIF entry.id = (compdb_internal.deciding_entry(ngram.id, entry.variant_key, coalesce(
        (compdb_internal.spellings(ngram.lemmas, ngram.forms, ngram.evidence))[1], ngram.lemmas))).id
    THEN
        RETURN ngram.id;
    END IF;
    PERFORM FROM compdb_internal.spelling_counts(ngram.id) AS form
    WHERE entry.id = (compdb_internal.entry_for(ngram.id, entry.variant_key,
        concat(substring(entry.term COLLATE "C" FROM {{sigil}}), form.spelled), NULL, NULL)).id;
    RETURN CASE WHEN FOUND THEN compdb_internal.own_id(entry.term) END;
END $$;

-- Whether an entry may have only some of the occurrences of its lemmas and their variants.
CREATE OR REPLACE FUNCTION compdb_internal.is_contested(entry compdb_internal.entries) RETURNS boolean
LANGUAGE plpgsql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN compdb_internal.is_particular(entry.term, entry.title_cased) OR compdb_internal.is_command(entry) OR EXISTS (
        SELECT FROM compdb_internal.scores WHERE id = entry.ngram_id AND command IS NOT NULL
        UNION ALL
        SELECT FROM compdb_internal.entries AS rival
        WHERE rival.variant_key = entry.variant_key AND rival.id <> entry.id
            AND (rival.status <> 'undecided' OR rival.stands_alone)
    );
END $$;
