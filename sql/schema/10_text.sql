-- Pure functions of text and numbers, the twins of those in compdb.text.
-- They read no table, and the views need every role to be able to run them.
-- A name in double braces is a constant that compdb.database.schema fills in from the Python side.

CREATE OR REPLACE FUNCTION compdb_internal.ngram_id(lemmas text) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE
RETURN (('x' || encode(substr(sha256(convert_to(lemmas, 'UTF8')), 1, 8), 'hex'))::bit(64) >> 1)::bigint;

CREATE OR REPLACE FUNCTION compdb_internal.variant_key(lemmas text) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE
RETURN compdb_internal.ngram_id(regexp_replace(lemmas, {{joint}}, '', 'g'));

-- lower() alone follows the database's locale.
CREATE OR REPLACE FUNCTION compdb_internal.fold(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN octet_length(words) = length(words) THEN lower(words COLLATE "C")
    ELSE translate(words, {{unfolded}}, {{folded}})
END;

-- What tells CAN from Can and can: 2 for all capitals, 1 for some, 0 for none.
CREATE OR REPLACE FUNCTION compdb_internal.capitals(term text) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN compdb_internal.fold(term) = translate(term, '’‐‑–', '''---') THEN 0
    WHEN term COLLATE "C" ~ '[a-zß-ÿ]' THEN 1
    ELSE 2
END;

-- The name of one tag of a packed sequence, counted from its end.
CREATE OR REPLACE FUNCTION compdb_internal.tag(code integer, place integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ({{tags}}::text[])[code / ({{tag_base}} ^ place)::integer % {{tag_base}} + 1];

CREATE OR REPLACE FUNCTION compdb_internal.pattern(code integer, words integer) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
    -- Of up to five words. One expression takes half the time of a loop.
    RETURN concat_ws(' ', CASE WHEN words > 4 THEN compdb_internal.tag(code, 4) END, CASE WHEN words > 3 THEN compdb_internal.tag(code, 3) END,
        CASE WHEN words > 2 THEN compdb_internal.tag(code, 2) END, CASE WHEN words > 1 THEN compdb_internal.tag(code, 1) END, compdb_internal.tag(code, 0));
END $$;

-- Every spelling in the text, the one that a lexicographer would write first. That is the singular,
-- which is the shortest or (mouse, mice) the lemmas themselves; and then the commonest.
-- Capitals of the kind that headings and sentence starts add count against it; those of "USB port" do not.
CREATE OR REPLACE FUNCTION compdb_internal.spellings(lemmas text, forms jsonb, evidence integer)
RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 20 AS $$
DECLARE
    names jsonb := jsonb_path_query_array(forms, '$.keyvalue().key');
    is_unspaced boolean;  -- Japanese and Chinese have no singular
    form text COLLATE "C";
    weight float8;
    rank float8;
    ranks float8[] := '{}';
    place integer;
    ordered text[] := '{}';
BEGIN
    IF jsonb_array_length(names) = 1 AND (forms -> (names ->> 0))::integer = evidence THEN
        RETURN ARRAY[names ->> 0];
    END IF;
    is_unspaced := octet_length(lemmas) > length(lemmas) AND lemmas COLLATE "C" ~ {{unspaced}};
    -- An insertion sort: a query would cost more to start than this takes.
    FOR number IN 0..jsonb_array_length(names) LOOP
        form := coalesce(names ->> number, lemmas);
        weight := coalesce((forms -> form)::integer, evidence);
        CONTINUE WHEN weight = 0;
        evidence := evidence - weight;
        IF form <> lemmas AND NOT is_unspaced THEN
            weight := weight / 4 ^ regexp_count(form, CASE WHEN form ~ '[a-z]'
                THEN '[A-ZÀ-Þ][a-zß-ÿ]' ELSE '[A-Z]{5}| ' END);
        END IF;
        rank := CASE WHEN is_unspaced OR compdb_internal.fold(form) = lemmas THEN 0 ELSE length(form) END - ln(weight) / 100;
        place := width_bucket(rank, ranks);
        ranks := ranks[:place] || rank || ranks[place + 1:];
        ordered := ordered[:place] || form || ordered[place + 1:];
    END LOOP;
    RETURN ordered;
END $$;

-- A term as it is kept: as typed, but for white space and Unicode composition.
CREATE OR REPLACE FUNCTION compdb_internal.tidy(term text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN btrim(regexp_replace(normalize(term) COLLATE "C", '[ \t\n\r\f\v\u00a0\u202f]+', ' ', 'g'));

-- The folded tokens of a term; '|' stands for each that is no word.
CREATE OR REPLACE FUNCTION compdb_internal.tokens(term text, language text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    elision text := {{elisions}}::jsonb ->> language;
    rest text COLLATE "C" := compdb_internal.tidy(term);
    start integer;
    follows_slash boolean := false;
    whole text COLLATE "C";
    pieces text[];
    token text;
    elided text;
    tokens text[] := '{}';
BEGIN
    -- The folded text is cut, and has the same length; capitals only decide what ran together.
    FOR token IN
        SELECT matched[1]
        FROM regexp_matches(compdb_internal.fold(rest) COLLATE "C",
                            '(' || concat(elision || '|', {{word}}) || '|([^ ])\2*)', 'g') AS matched
    LOOP
        start := CASE WHEN rest LIKE ' %' THEN 2 ELSE 1 END;
        whole := substr(rest, start, length(token));
        rest := substr(rest, start + length(token));
        pieces := ARRAY[token];
        IF token ~ '[./]' AND length(token) <= {{longest_word}} AND NOT (start = 1 AND follows_slash) THEN
            IF whole ~ {{run_together}} AND NOT coalesce({{slashed_words}}::jsonb -> language ? token, false) THEN
                pieces := string_to_array(regexp_replace(token, '[./]', ' | ', 'g'), ' ');
            END IF;
        END IF;
        follows_slash := token LIKE '%/';
        FOREACH token IN ARRAY pieces LOOP
            elided := nullif(substring(token FROM '^' || elision), token);
            tokens := tokens || CASE
                WHEN length(token) > {{longest_word}} OR token COLLATE "C" !~ {{letter}} THEN ARRAY['|']
                WHEN elided IS NOT NULL THEN ARRAY[elided, substr(token, length(elided) + 1)]
                ELSE ARRAY[token]
            END;
        END LOOP;
    END LOOP;
    RETURN string_to_array(btrim(array_to_string(tokens, ' '), '| '), ' ');
END $$;

-- Where the token at `place`, counted from 1, starts or ends in its sentence's text.
CREATE OR REPLACE FUNCTION compdb_internal.token_offset(spans bytea, place integer, is_end boolean) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN get_byte(spans, 4 * place - 4 + 2 * is_end::integer) + 256 * get_byte(spans, 4 * place - 3 + 2 * is_end::integer);
