-- The accounts' own database. Each later file in this folder upgrades it by one version.

CREATE SCHEMA compdb_accounts;

CREATE TABLE compdb_accounts.installation (
    version integer NOT NULL,
    secret text NOT NULL DEFAULT gen_random_uuid()::text || gen_random_uuid()::text  -- signs cookies
);
INSERT INTO compdb_accounts.installation (version) VALUES (0);

CREATE TABLE compdb_accounts.people (
    key text PRIMARY KEY,  -- the name, case-folded by Python
    name text NOT NULL,
    password_hash text,
    is_administrator boolean NOT NULL DEFAULT false,
    oidc_subject text  -- with its issuer; fixed by the first sign-in through the provider
);

CREATE TABLE compdb_accounts.roles (
    person text NOT NULL REFERENCES compdb_accounts.people ON DELETE CASCADE,
    corpus text NOT NULL,
    role text NOT NULL CHECK (role IN ('translator', 'reviewer', 'approver', 'admin')),
    PRIMARY KEY (person, corpus)
);

-- Sessions and tokens. Only the hash of each is kept.
CREATE TABLE compdb_accounts.credentials (
    digest text PRIMARY KEY,
    person text NOT NULL REFERENCES compdb_accounts.people ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('session', 'token', 'glossary token')),
    corpus text CHECK ((corpus IS NULL) = (kind = 'session')),
    label text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);
CREATE INDEX ON compdb_accounts.credentials (person);

-- Recent attempts to sign in that did not succeed, by the hash of a name, an address or both.
CREATE TABLE compdb_accounts.attempts (
    key text PRIMARY KEY,
    count integer NOT NULL,
    latest timestamptz NOT NULL
);
