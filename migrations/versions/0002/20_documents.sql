ALTER TABLE compdb_internal.content_sentences ADD marks bytea NOT NULL DEFAULT '';

ALTER TABLE compdb_internal.contents ADD markup_digest bytea;

ALTER TABLE compdb_internal.documents
    ADD reader smallint NOT NULL DEFAULT '1',
    ADD markup bytea NOT NULL DEFAULT '',
    ADD translations jsonb NOT NULL DEFAULT '{}',
    ADD former_paths text[] NOT NULL DEFAULT '{}',
    ADD links text[] DEFAULT '{}';
CREATE INDEX ix_documents_file_digest ON compdb_internal.documents (file_digest);
CREATE INDEX ix_documents_name ON compdb_internal.documents (split_part(translate(path, chr(92), '/'), '/', -1));
CREATE INDEX ix_documents_moved ON compdb_internal.documents (id) WHERE cardinality(former_paths) > 0;
CREATE INDEX ix_documents_linked ON compdb_internal.documents (id) WHERE cardinality(links) > 0;

CREATE TABLE compdb_internal.document_changes (
    operation_id bigint NOT NULL,
    document_id bigint NOT NULL,
    before jsonb,
    PRIMARY KEY (operation_id, document_id)
);
CREATE INDEX ix_document_changes_document ON compdb_internal.document_changes (document_id, operation_id);

CREATE TABLE compdb_internal.kept_lines (
    operation_id bigint NOT NULL,
    content_id integer NOT NULL,
    page integer NOT NULL,
    opens_block boolean[] NOT NULL,
    texts text[] NOT NULL,
    lemmas text[],
    tags bytea[],
    spans bytea[],
    PRIMARY KEY (operation_id, content_id, page)
);

CREATE TABLE compdb_internal.kept_pairs (
    operation_id bigint NOT NULL,
    document_id bigint NOT NULL,
    page integer NOT NULL,
    languages text[] NOT NULL,
    sources text[] NOT NULL,
    targets text[] NOT NULL,
    PRIMARY KEY (operation_id, document_id, page)
);
