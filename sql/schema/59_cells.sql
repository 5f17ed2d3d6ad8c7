-- A translation that was typed, left whole by an import, or imported by release 0.1.0, may be a termbase's whole cell.
-- These functions read the plainest cells as an import does, and call the others unclear.

-- False where each part may translate only some of the term, as in "Griechisch, Erweiterung".
CREATE OR REPLACE FUNCTION compdb_internal.each_translates(parts text[], term text) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT max(gaps) < {{most_words}} AND (
        min(gaps) >= greatest(regexp_count(term, {{word_gap}}), (
            SELECT 1 FROM compdb_internal.corpus WHERE language = ANY ({{compounding_languages}}::text[]) AND octet_length(term) >= {{compound_bytes}}))
        OR count(DISTINCT left(bare, {{shared_letters}})) = 1 AND 4 * min(length(bare)) FILTER (WHERE place = 1) >= 3 * length(term))
    FROM unnest(parts) WITH ORDINALITY AS listed (part, place),
        btrim(regexp_replace(part, '\([^()]*\)|\[[^][]*\]|（[^（）]*）', '', 'g')) AS bare, regexp_count(bare, {{word_gap}}) AS gaps
$$;

-- The translations that a cell lists: "Quellcode; Quelltext", but not "Rad, vorne". Null if nobody can tell,
-- though a ban then holds for the whole and for each part.
CREATE OR REPLACE FUNCTION compdb_internal.listed_in(cell text, term text, is_ban boolean) RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    unbracketed CONSTANT text := '(?![^[(（]*[])）])';
    letter CONSTANT text := '[^ -@[-`{-~]';
    parts text[] := regexp_split_to_array(cell, ' ?(?<!&#?\w+)(;( |$|(?<=[a-zß-ÿ]{2};))|；| \| )' || unbracketed);
BEGIN
    IF term ~ ';' THEN
        RETURN ARRAY[cell];
    ELSIF cardinality(parts) > 1 OR term IS NULL OR term ~ '[/,|&]| (and|or|und|oder|et|ou) ' OR term !~ '[a-zß-ÿ]' AND term ~ '[A-Z]' THEN
        RETURN array_remove(parts, '');
    END IF;
    parts := regexp_split_to_array(cell, CASE WHEN cell ~ ' / ' THEN ' / ' ELSE ', ' END || unbracketed);
    IF cell !~ ' / ' AND (cardinality(parts) = 1 OR NOT (
        SELECT count(DISTINCT compdb_internal.fold(left(part, 1)) = left(part, 1)) = 1
            AND bool_and(part ~ ('^' || letter || '[^ ]*( [^ ]+){0,2}$')
                AND part !~ '-$|&|(^| )(and|or|und|oder|et|ou|en|of|y|e|o)( |$)|^([mfnv]\.?|der|die|das|verb|noun|adj\.?|pl\.?)$')
        FROM unnest(parts) AS part
    )) THEN
        parts := coalesce(CASE WHEN term !~ '-|(^| )(en|of|y|e|o)( |$)' THEN
            regexp_match(cell, format('^(%s{4,})(?:[/|]| oder | bzw\. | ou | or )(%1$s{4,})$', letter)) END, ARRAY[cell]);
    END IF;
    IF cardinality(parts) = 1 THEN
        RETURN parts;
    END IF;
    RETURN CASE WHEN compdb_internal.each_translates(parts, term) THEN parts WHEN is_ban THEN cell || parts END;
END $$;

-- Without a last word in brackets that is made of the others' letters: "Domain Name System (DNS)".
CREATE OR REPLACE FUNCTION compdb_internal.without_acronym(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN part[2] ~ '[A-Z].*[A-Z]' AND part[2] !~ '^([IVX]+|TM)$' AND length(part[1]) >= 2 * length(part[2])
        AND part[1] ~* regexp_replace(translate(part[2], '0123456789', ''), '(.)', '\1.*', 'g') THEN part[1] ELSE words END
    FROM regexp_match(words, '^(.*)(?: [[({]|（)([A-Za-z0-9]{2,12})[])}）]$') AS part
$$;

-- One translation without its gender or acronym. Null if it says anything else that its term does not.
CREATE OR REPLACE FUNCTION compdb_internal.without_label(words text, term text) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    grammar CONSTANT text := '([mfnv]|adj|adv|pl|sg|mask|masc|fem|neut|subst)\.?|der|die|das|verb|noun|plural|singular';
    ban CONSTANT text := '(^| )(' || {{aside_words}} || '|veraltet|verboten|falsch|deprecated|obsolete|forbidden|avoid|wrong)($|[ :])';
    bare text := regexp_replace(words, format('( [[({](%s)[])}]|, (%1$s)| ([mfnv]|adj)\.)$', grammar), '');
    label text;
BEGIN
    IF coalesce(term ~ '[[(（]', true) AND words ~ '\(m\)$' THEN
        RETURN words;  -- a unit, as in "length (m)"
    ELSIF term IS NULL OR term !~ '[[(（]' OR compdb_internal.without_acronym(term) <> term THEN
        bare := compdb_internal.without_acronym(bare);
    END IF;
    label := substring(bare FROM '(?: [[({]|（)([^][(){}（）]+)[])}）]$');
    IF label !~ '^([IVX]+|TM|[A-Z])$|[0-9&%=+]' AND term !~ '[[(（]' AND strpos(compdb_internal.fold(term), compdb_internal.fold(label)) = 0
        OR label ~* ban AND term !~* {{contrasts}}
        OR bare ~ {{may_rule_out}} AND term !~* {{contrasts}}
        OR bare ~ '^(NOT|NICHT|[Nn]ot(?=:)|[Nn]icht(?=:)):? (?![A-Z]{2}|Aus$|Halt$)' AND term !~* {{contrasts}}
        OR bare ~ ' [-–—=] |[?]$|^[-–—]+$' AND term !~ '[-–—=?]'
        OR substring(bare FROM '^([^:]+): ') ~* ban AND term !~ ':'
        OR bare ~ '^(see|siehe|voir|zie|vgl\.|cf\.) |→|[-=]>' AND term !~* '^(see|siehe|voir|zie|vgl\.|cf\.)( |$)|→|[-=]>'
        OR bare ~* '^~~|[❌✗✘🚫⛔]|^(n/a|n\.a\.|t\.b\.d\.|do not use|\((missing|none|empty|fehlt)\))$' AND term !~* '[❌✗✘🚫⛔]|^n/a$|not '
    THEN
        RETURN NULL;
    END IF;
    RETURN bare;
END $$;

-- The words of a cell, each with its usage, as JSON objects. The first one keeps the cell's usage.
-- An unclear cell stays whole. With a null `term` the cell is itself a term, and is never unclear.
CREATE OR REPLACE FUNCTION compdb_internal.read_cell(cell text, term text, usage text) RETURNS jsonb[]
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    tidied text := compdb_internal.tidy(replace(replace(cell, '_x000D_', ''), U&'\00AD', '')) COLLATE "C";
    sides text[] := ARRAY[tidied];
    words text[];
    is_list CONSTANT text := '; |；| \| ';
BEGIN
    IF cell = term THEN
        RETURN '{NULL}';
    ELSIF usage <> 'forbidden' AND term !~* {{contrasts}} AND cardinality(string_to_array(term, ' ')) <= {{most_words}} THEN
        sides := regexp_split_to_array(tidied, {{rules_out}});
    END IF;
    words := ARRAY(SELECT compdb_internal.without_label(part, term) FROM unnest(compdb_internal.listed_in(sides[1], term, usage = 'forbidden')) AS part);
    IF coalesce(words[1], '') = '' OR term ~ is_list AND cell ~ is_list
        OR sides[1] ~ {{may_rule_out}} AND term !~* {{contrasts}}
    THEN
        RETURN ARRAY['{"is_first": true, "is_unclear": true}'::jsonb];
    END IF;
    RETURN ARRAY[jsonb_build_object('words', words[1], 'is_first', true)] || ARRAY(
        SELECT jsonb_build_object('words', word, 'usage', replace(usage, 'preferred', 'admitted')) FROM unnest(words[2:]) AS word WHERE word <> ''
        UNION ALL SELECT jsonb_build_object('words', btrim(side, '")„“”«» '), 'usage', 'forbidden') FROM unnest(sides[2:]) AS side);
END $$;

-- A quick test that spares most translations `read_cell`.
CREATE OR REPLACE FUNCTION compdb_internal.may_be_cell(words text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN words COLLATE "C" ~ '[]);；}）|?–—,/:~=>.≠→❌✗✘🚫⛔_\u00ad]'
    OR strpos(words, ' ') > 0 AND {{cell_keywords}}::jsonb ?| string_to_array(lower(words COLLATE "C"), ' ');
