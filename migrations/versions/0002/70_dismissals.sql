CREATE TABLE compdb_internal.dismissals (
    id text PRIMARY KEY,
    dismissed_at timestamptz NOT NULL DEFAULT now(),
    dismissed_by text NOT NULL,
    login text NOT NULL DEFAULT SESSION_USER
);
