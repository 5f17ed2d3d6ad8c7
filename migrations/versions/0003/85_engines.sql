CREATE TABLE compdb_internal.engines (
    name text PRIMARY KEY,
    api text NOT NULL CHECK (api IN ('openai', 'deepl')),
    url text NOT NULL,
    model text NOT NULL,
    key_env text,
    parallel integer NOT NULL
);

CREATE TABLE compdb_internal.engine_answers (
    task text,
    question bytea,
    engine text,
    model text,
    prompt_version integer,
    answered_at timestamptz NOT NULL DEFAULT now(),
    term text COLLATE "C",
    language text,
    answer text,
    PRIMARY KEY (task, question, engine, model, prompt_version)
);
CREATE INDEX ix_engine_answers_term ON compdb_internal.engine_answers (task, term);
