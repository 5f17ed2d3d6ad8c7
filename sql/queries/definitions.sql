-- For compdb.database.definitions. Most of these write statements, which are then run.

-- name: definitions
SELECT own.oid::bigint, kind, own.name, identity, identity || details, nspname = 'compdb'
FROM (
    SELECT tableoid, oid, 'VIEW', relname, relnamespace, relnatts::text FROM pg_class WHERE relkind = 'v'
    UNION ALL
    SELECT tableoid, oid, 'FUNCTION', proname, pronamespace,
        concat(pg_get_function_arguments(oid), ' RETURNS ', pg_get_function_result(oid))
    FROM pg_proc
) AS own (catalogue, oid, kind, name, namespace, details)
JOIN pg_namespace ON pg_namespace.oid = namespace AND nspname IN ('compdb', 'compdb_internal'),
    LATERAL (SELECT (pg_identify_object(catalogue, own.oid, 0)).identity) AS identified
ORDER BY own.oid;

-- name: has_installed_record
SELECT EXISTS (SELECT FROM pg_views WHERE (schemaname, viewname) = ('compdb_internal', 'installed'));

-- name: record_installed
CREATE VIEW compdb_internal.installed AS SELECT unnest({}::text[]) AS identity;

-- name: installed
SELECT identity FROM compdb_internal.installed;

-- name: installed_by_0001
-- That revision kept no record.
SELECT 'compdb.' || replace(name, 'text)', 'pg_catalog.text)') FROM (
    SELECT replace(name, 'text,', 'pg_catalog.text,') FROM unnest(ARRAY[
        'documents', 'ngrams', 'pos_contexts', 'cluster_stats', 'candidates', 'dictionary', 'translations',
        'history', 'changes', 'rescore_runs', 'status', 'concordance_row', 'terms_in_row', 'lookup(text)',
        'concordance(text,bigint)', 'terms_in(text)', 'terms_in(bigint)', 'changes_since(bigint)',
        'accept(text,text,text)', 'reject(text,text,text)', 'undo(text,text)',
        'set_translation(text,text,text,text,text)'
    ]) AS name
) AS listed (name);

-- name: empty_public_definitions
-- Each keeps its columns or its signature, and with them its grants and all that is built on it.
SELECT format('CREATE OR REPLACE VIEW %%s AS SELECT %%s WHERE false', attrelid::regclass, string_agg(
    format('NULL::%%s %%s AS %%I', format_type(atttypid, atttypmod),
           'COLLATE ' || nullif(attcollation, 0)::regcollation, attname),
    ', ' ORDER BY attnum))
FROM pg_attribute WHERE attrelid = ANY (%(oids)s::oid[]) AND attnum > 0 GROUP BY attrelid
UNION ALL
SELECT format('CREATE OR REPLACE FUNCTION compdb.%%I(%%s) RETURNS %%s LANGUAGE plpgsql %%s AS %%L',
    proname, pg_get_function_arguments(oid), pg_get_function_result(oid),
    CASE provolatile WHEN 'v' THEN 'VOLATILE' ELSE 'STABLE' END, 'BEGIN END')
FROM pg_proc WHERE oid = ANY (%(oids)s::oid[]);

-- name: users_dependants
-- What would be lost with some views and functions, other than `ours` and our tables' triggers.
SELECT used.oid::bigint, replace(pg_describe_object(classid, objid, objsubid), 'rule _RETURN on ', ''),
    used.name ~ '^retired_\d+$'
FROM (
    SELECT tableoid, oid, oid, proname FROM pg_proc
    UNION ALL SELECT tableoid, oid, oid, relname FROM pg_class
    UNION ALL SELECT tableoid, oid, typrelid, typname FROM pg_type
) AS used (catalogue, part, oid, name)
JOIN pg_depend ON (refclassid, refobjid, deptype) = (catalogue, part, 'n')
LEFT JOIN pg_rewrite AS rule ON (rule.tableoid, rule.oid) = (classid, objid)
WHERE used.oid = ANY (%(oids)s::oid[]) AND coalesce(rule.ev_class, objid) <> ALL (%(ours)s::oid[])
    AND classid <> 'pg_trigger'::regclass;

-- name: retire_functions
-- Users' views hold on to a function whatever it is called.
SELECT format('ALTER FUNCTION %%s RENAME TO retired_%%s; ALTER FUNCTION compdb.retired_%%2$s SET SCHEMA compdb_internal',
    oid::regprocedure, oid)
FROM pg_proc WHERE oid = ANY (%(oids)s::oid[]);

-- name: succeed_retired_function
-- Its grants pass to the new functions of its name. It is dropped, unless something of a user's
-- is built on it: then it stays, calls its successor, and gives the columns that it always gave.
SELECT format('GRANT EXECUTE ON FUNCTION %%s TO %%s%%s', new.oid::regprocedure,
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
    CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
FROM pg_proc AS old, aclexplode(old.proacl), pg_proc AS new
WHERE old.oid = %(oid)s::oid AND (new.pronamespace, new.proname) = ('compdb'::regnamespace::oid, %(name)s::name)
    AND new.oid <> ALL (%(kept)s::oid[]) AND (old.provolatile = 'v' OR new.provolatile <> 'v')
UNION ALL
SELECT CASE WHEN EXISTS (SELECT FROM pg_depend WHERE (refclassid, refobjid) = (old.tableoid, old.oid))
    THEN format(
        'CREATE OR REPLACE FUNCTION compdb_internal.%%I(%%s) RETURNS %%s LANGUAGE sql %%s '
        'SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %%L',
        proname, pg_get_function_arguments(oid), pg_get_function_result(oid),
        CASE provolatile WHEN 'v' THEN 'VOLATILE' ELSE 'STABLE' END,
        format('SELECT %%s FROM compdb.%%I(%%s) AS found', columns, %(name)s::text, arguments))
    ELSE format('DROP FUNCTION %%s', oid::regprocedure) END
FROM pg_proc AS old,
    LATERAL (SELECT string_agg('$' || place, ', ') FROM generate_series(1, pronargs) AS place) AS a (arguments),
    LATERAL (
        SELECT coalesce(
            (SELECT format('jsonb_populate_record(NULL::%%s, to_jsonb(found))', prorettype::regtype)
             FROM pg_type WHERE pg_type.oid = prorettype AND typtype = 'c'),
            (SELECT string_agg(format('found.%%I::%%s', name, type::regtype), ', ')
             FROM unnest(proargnames, proargmodes, proallargtypes) AS parameter (name, mode, type)
             WHERE mode IN ('o', 't')),
            'found::' || prorettype::regtype)
    ) AS c (columns)
WHERE oid = %(oid)s::oid;

-- name: frozen_row_functions
-- Users' functions with a BEGIN ATOMIC body that return the rows of these views.
SELECT pg_proc.oid::regprocedure::text FROM pg_proc JOIN pg_class ON reltype = prorettype
WHERE pg_class.oid = ANY (%(oids)s::oid[]) AND prosqlbody IS NOT NULL
    AND pronamespace NOT IN ('compdb'::regnamespace, 'compdb_internal'::regnamespace);

-- name: secure_new_functions
-- Everyone may run the internal ones that cannot write with the owner's rights, since the views
-- need them, and no others. Both are spelled out, whatever the database's default privileges are.
SELECT format(CASE WHEN pronamespace = 'compdb'::regnamespace OR prosecdef AND provolatile = 'v'
                   THEN 'REVOKE EXECUTE ON FUNCTION %%s FROM PUBLIC'
                   ELSE 'GRANT EXECUTE ON FUNCTION %%s TO PUBLIC' END, oid::regprocedure)
FROM pg_proc
WHERE oid <> ALL (%(kept)s::oid[]) AND pronamespace IN ('compdb'::regnamespace, 'compdb_internal'::regnamespace)
UNION ALL
-- A body is parsed in its caller's session, where a backslash may mean something else.
SELECT format('ALTER FUNCTION %%s SET standard_conforming_strings = on', oid::regprocedure)
FROM pg_proc
WHERE oid <> ALL (%(kept)s::oid[]) AND strpos(prosrc, '\') > 0
    AND pronamespace IN ('compdb'::regnamespace, 'compdb_internal'::regnamespace);
