-- These run in the accounts' database, not in a corpus.

-- name: accounts_lock
SELECT pg_advisory_xact_lock(hashtext('compdb accounts'));

-- name: accounts_schemas
SELECT nspname FROM pg_namespace WHERE nspname IN ('compdb_accounts', 'compdb_internal');

-- name: accounts_installation
SELECT version, secret FROM compdb_accounts.installation;

-- name: accounts_set_version
UPDATE compdb_accounts.installation SET version = %(version)s;

-- name: accounts_actor
-- A token has no role but that in its own corpus, and is never the server's administrator.
SELECT person.name, credential.kind, person.is_administrator AND credential.kind = 'session',
    CASE WHEN person.is_administrator AND credential.corpus IS NOT NULL
        THEN jsonb_build_object(credential.corpus, 'admin')
        ELSE (SELECT coalesce(jsonb_object_agg(own.corpus, own.role), '{}') FROM compdb_accounts.roles AS own
              WHERE own.person = person.key AND own.corpus = coalesce(credential.corpus, own.corpus)) END
FROM compdb_accounts.credentials AS credential JOIN compdb_accounts.people AS person ON person.key = credential.person
WHERE credential.digest = %(digest)s AND coalesce(credential.expires_at > now(), true);

-- name: accounts_people
SELECT name, is_administrator, password_hash IS NOT NULL AS has_password,
    (SELECT coalesce(jsonb_object_agg(corpus, role), '{}') FROM compdb_accounts.roles WHERE person = key) AS roles
FROM compdb_accounts.people WHERE key = coalesce(%(person)s::text, key) ORDER BY key;

-- name: accounts_add_person
INSERT INTO compdb_accounts.people (key, name) VALUES (%(person)s, %(name)s) ON CONFLICT DO NOTHING RETURNING key;

-- name: accounts_delete_person
DELETE FROM compdb_accounts.people WHERE key = %(person)s;

-- name: accounts_set_administrator
-- Tokens that only this status allowed go with it.
WITH ended AS (
    DELETE FROM compdb_accounts.credentials AS own WHERE person = %(person)s AND NOT %(value)s AND kind <> 'session'
        AND NOT EXISTS (SELECT FROM compdb_accounts.roles WHERE (person, corpus) = (own.person, own.corpus))
)
UPDATE compdb_accounts.people SET is_administrator = %(value)s WHERE key = %(person)s;

-- name: accounts_password_hash
SELECT password_hash FROM compdb_accounts.people WHERE key = %(person)s;

-- name: accounts_set_password
WITH ended AS (DELETE FROM compdb_accounts.credentials WHERE person = %(person)s AND kind = 'session')
UPDATE compdb_accounts.people SET password_hash = %(hash)s WHERE key = %(person)s;

-- name: accounts_claim_subject
-- No row if the account is another person's of the same provider, who had this name before.
UPDATE compdb_accounts.people SET oidc_subject = %(issuer)s || ' ' || %(subject)s
WHERE key = %(person)s AND (oidc_subject = %(issuer)s || ' ' || %(subject)s
    OR split_part(oidc_subject, ' ', 1) IS DISTINCT FROM %(issuer)s)
RETURNING key;

-- name: accounts_set_role
INSERT INTO compdb_accounts.roles VALUES (%(person)s, %(corpus)s, %(role)s)
ON CONFLICT (person, corpus) DO UPDATE SET role = excluded.role;

-- name: accounts_remove_role
WITH ended AS (
    DELETE FROM compdb_accounts.credentials WHERE person = %(person)s AND (corpus = %(corpus)s OR kind = 'session')
)
DELETE FROM compdb_accounts.roles WHERE (person, corpus) = (%(person)s, %(corpus)s);

-- name: accounts_forget_corpus
WITH ended AS (DELETE FROM compdb_accounts.credentials WHERE corpus = %(corpus)s)
DELETE FROM compdb_accounts.roles WHERE corpus = %(corpus)s;

-- name: accounts_add_credential
WITH expired AS (DELETE FROM compdb_accounts.credentials WHERE person = %(person)s AND expires_at < now())
INSERT INTO compdb_accounts.credentials (digest, person, kind, corpus, label, expires_at)
VALUES (%(digest)s, %(person)s, %(kind)s, %(corpus)s, %(label)s, now() + %(lifetime)s::interval);

-- name: accounts_end_session
DELETE FROM compdb_accounts.credentials WHERE digest = %(digest)s;

-- name: accounts_tokens
SELECT left(digest, 12) AS id, name, label, kind = 'glossary token' AS glossary_only, created_at
FROM compdb_accounts.credentials JOIN compdb_accounts.people ON key = person
WHERE corpus = %(corpus)s AND person = coalesce(%(person)s::text, person) ORDER BY created_at;

-- name: accounts_revoke
DELETE FROM compdb_accounts.credentials
WHERE left(digest, 12) = %(id)s AND corpus = %(corpus)s AND person = coalesce(%(person)s::text, person)
RETURNING person;

-- name: accounts_wait
-- The seconds until the next attempt. Past its free ones, each failure doubles them, up to 15 minutes.
WITH forgotten AS (DELETE FROM compdb_accounts.attempts WHERE latest < now() - interval '1 hour')
SELECT coalesce(ceil(max(least(2 ^ least(count - free, 10), 900) - extract(epoch FROM now() - latest))), 0)::integer
FROM compdb_accounts.attempts JOIN unnest(%(keys)s::text[], %(free)s::integer[]) AS given (key, free) USING (key)
WHERE count >= free;

-- name: accounts_count_attempt
INSERT INTO compdb_accounts.attempts SELECT unnest(%(keys)s::text[]), 1, now()
ON CONFLICT (key) DO UPDATE SET count = attempts.count + 1, latest = now();

-- name: accounts_forgive
-- A success clears the first key. Of the others, which other people share, it takes back only itself.
UPDATE compdb_accounts.attempts SET count = CASE WHEN key = (%(keys)s::text[])[1] THEN 0 ELSE count - 1 END
WHERE key = ANY (%(keys)s::text[]);

-- name: accounts_dump
SELECT jsonb_build_object(
    'people', (SELECT coalesce(jsonb_agg(each), '[]') FROM compdb_accounts.people AS each),
    'roles', (SELECT coalesce(jsonb_agg(each), '[]') FROM compdb_accounts.roles AS each),
    'tokens', (SELECT coalesce(jsonb_agg(each), '[]') FROM compdb_accounts.credentials AS each WHERE kind <> 'session'));

-- name: accounts_clear
DELETE FROM compdb_accounts.people;

-- name: accounts_load
WITH people AS (
    INSERT INTO compdb_accounts.people
    SELECT * FROM jsonb_populate_recordset(NULL::compdb_accounts.people, %(dump)s::jsonb -> 'people')
), roles AS (
    INSERT INTO compdb_accounts.roles
    SELECT * FROM jsonb_populate_recordset(NULL::compdb_accounts.roles, %(dump)s::jsonb -> 'roles')
)
INSERT INTO compdb_accounts.credentials
SELECT * FROM jsonb_populate_recordset(NULL::compdb_accounts.credentials, %(dump)s::jsonb -> 'tokens');
