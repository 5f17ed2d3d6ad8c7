-- A command that is spelled as a noun is: "Duplicate Transaction" and "a duplicate transaction".
-- They share their lemmas, but are two entries, and each use in a text belongs to one of them.
-- A rescore finds such pairs, and the part of speech `command` declares one.

-- The twins of the rules in compdb.text.matching.commands; a test holds the two equal.
CREATE OR REPLACE FUNCTION compdb_internal.is_spelled_as(command text, spelled text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN spelled COLLATE "C" !~ {{opens_with_capital}} THEN false
    ELSE split_part(compdb_internal.fold(command), ' ', 1) COLLATE "C" = split_part(compdb_internal.fold(spelled), ' ', 1) END;

CREATE OR REPLACE FUNCTION compdb_internal.reads_as_command(command text, spelled text, before text, after text)
RETURNS boolean LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    is_prose boolean;
BEGIN
    IF command IS NULL OR NOT compdb_internal.is_spelled_as(command, spelled) OR before COLLATE "C" ~ {{name_before}} THEN
        RETURN false;
    END IF;
    is_prose := (before || spelled || after) COLLATE "C" ~ {{prose}};
    RETURN CASE
        WHEN after COLLATE "C" ~ {{control_after}} THEN true
        WHEN after COLLATE "C" ~ {{name_after}} THEN false
        WHEN before COLLATE "C" ~ {{control_before}} THEN true
        WHEN compdb_internal.fold(spelled) COLLATE "C" <> compdb_internal.fold(command) OR before COLLATE "C" ~ {{determiner_before}} THEN false
        WHEN before COLLATE "C" ~ {{sentence_start}}
            THEN after COLLATE "C" ~ {{nothing_after}} OR is_prose AND spelled COLLATE "C" ~ {{inner_capital}}
        ELSE is_prose
    END;
END $$;

-- What an entry with these parts of speech is: 'command', 'other' if it says that its spelling is
-- neither the command nor its noun, or else null. In a list that capitalises every term, a single
-- word's capital shows nothing.
CREATE OR REPLACE FUNCTION compdb_internal.role_of(term text, lemmas text, title_cased boolean, parts text[])
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    ngram bigint;
BEGIN
    IF NOT compdb_internal.is_spelled_as(lemmas, term) OR 'noun' = ANY (parts) THEN
        RETURN NULL;
    ELSIF NOT parts <@ '{command, verb}' THEN
        RETURN 'other';
    ELSIF 'command' = ANY (parts) THEN
        RETURN (SELECT 'command' FROM compdb_internal.corpus WHERE language = {{command_language}});
    ELSIF title_cased AND parts = '{}' AND strpos(lemmas, ' ') = 0 THEN
        RETURN NULL;
    END IF;
    ngram := compdb_internal.ngram_id(lemmas);
    RETURN (SELECT 'command' FROM compdb_internal.scores WHERE id = ngram AND command IS NOT NULL);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.role_of(entry compdb_internal.entries) RETURNS text
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN compdb_internal.role_of(entry.term COLLATE "default", entry.lemmas COLLATE "default", entry.title_cased, ARRAY(
        SELECT lower(part_of_speech) FROM compdb_internal.senses WHERE entry_id = entry.id AND part_of_speech IS NOT NULL));
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.is_command(entry compdb_internal.entries) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN entry.term !~ {{opens_with_capital}} THEN false ELSE compdb_internal.role_of(entry) IS NOT DISTINCT FROM 'command' END;

-- The spelling of the command that has an n-gram's lemmas, if any. The dictionary overrules the text.
CREATE OR REPLACE FUNCTION compdb_internal.command_of(ngram bigint) RETURNS text
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    entry compdb_internal.entries;
    spelled text := (SELECT command FROM compdb_internal.scores WHERE id = ngram AND command IS NOT NULL);
BEGIN
    FOR entry IN SELECT * FROM compdb_internal.entries WHERE ngram_id = ngram AND term ~ {{opens_with_capital}} LOOP
        CASE compdb_internal.role_of(entry)
            WHEN 'command' THEN RETURN entry.term;
            WHEN 'other' THEN spelled := NULL;
            ELSE NULL;
        END CASE;
    END LOOP;
    RETURN spelled;
END $$;

-- Whether a typed term means the command.
CREATE OR REPLACE FUNCTION compdb_internal.names_command(typed text, lemmas text) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN compdb_internal.is_spelled_as(lemmas, typed)
    THEN compdb_internal.command_of(compdb_internal.ngram_id(lemmas)) IS NOT NULL ELSE false END;

-- Whether the text has both, so that the candidate is the noun and the command has a row beside it.
CREATE OR REPLACE FUNCTION compdb_internal.is_pair(ngram bigint) RETURNS boolean
LANGUAGE plpgsql STABLE PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    PERFORM FROM compdb_internal.scores WHERE id = ngram AND command IS NOT NULL;
    RETURN FOUND AND compdb_internal.command_of(ngram) IS NOT NULL;
END $$;

-- A command that the text shows gets its part of speech with the first decision, so that it stays
-- one in files, in other corpora and when that text has gone. The mark alone keeps no entry.
CREATE OR REPLACE FUNCTION compdb_internal.marked_as_command(state jsonb, who text) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    IF (state ->> 'term') COLLATE "C" !~ {{opens_with_capital}} OR compdb_internal.is_blank(state)
        OR compdb_internal.role_of(state ->> 'term', state ->> 'lemmas', (state -> 'title_cased')::boolean, '{}') IS NULL
    THEN
        RETURN state;
    ELSIF NOT state @? '$.senses[*].part_of_speech' THEN
        RETURN compdb_internal.with_field(state, 1, '{part_of_speech}', '"command"', who);
    ELSIF compdb_internal.is_blank(state - 'senses') AND (state -> 'senses') #- '{0, edited_by}' #- '{0, field_sources}'
        = '[{"sense": 1, "part_of_speech": "command"}]'
    THEN
        RETURN state - 'senses';
    END IF;
    RETURN state;
END $$;
