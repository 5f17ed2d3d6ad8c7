-- The dictionary, and what has changed in it.

CREATE OR REPLACE VIEW compdb.dictionary AS
SELECT entry.id, entry.term COLLATE "default",
    compdb_internal.candidate_of(entry.id) AS candidate_id,
    entry.status, entry.note, entry.source, entry.external_id, entry.decided_by, entry.decided_at,
    entry.noted_by, entry.stands_alone
FROM compdb_internal.entries AS entry;

CREATE OR REPLACE VIEW compdb.translations AS
SELECT translation.entry_id, entry.term COLLATE "default", translation.language,
    translation.translation, translation.usage, translation.sense, translation.source, translation.decided_by,
    translation.adopted_from
FROM compdb_internal.translations AS translation
JOIN compdb_internal.entries AS entry ON entry.id = translation.entry_id;

CREATE OR REPLACE VIEW compdb.senses AS
SELECT entry.id AS entry_id, entry.term COLLATE "default", numbered.sense, stored.concept, stored.part_of_speech,
    stored.domain, stored.definition, coalesce(stored.do_not_translate, false) AS do_not_translate,
    stored.acronym, stored.long_form, stored.note, stored.external_id, coalesce(stored.fields, '{}') AS fields,
    stored.synonym_usage
FROM compdb_internal.entries AS entry
CROSS JOIN LATERAL unnest(coalesce(nullif(ARRAY(
    SELECT sense FROM compdb_internal.senses WHERE entry_id = entry.id
    UNION SELECT sense FROM compdb_internal.translations WHERE entry_id = entry.id
), '{}'), '{1}')) AS numbered (sense)
LEFT JOIN compdb_internal.senses AS stored ON (stored.entry_id, stored.sense) = (entry.id, numbered.sense);

CREATE OR REPLACE VIEW compdb.history AS
SELECT id, ngram_id AS candidate_id, term, change, detail, changed_by, login, changed_at, operation_id, entry_id
FROM compdb_internal.history
WHERE change <> 'rematched';

CREATE OR REPLACE VIEW compdb.changes AS
SELECT ngram_id AS candidate_id, term, change, changed_by, changed_at, run_id, entry_id
FROM compdb_internal.history
WHERE change <> 'rematched'
UNION ALL
SELECT candidate_id, term, CASE WHEN proposed THEN 'proposed' ELSE 'unproposed' END, 'rescore',
    (SELECT finished_at FROM compdb_internal.rescore_runs WHERE id = run_id), run_id, NULL
FROM compdb_internal.proposals;

CREATE OR REPLACE VIEW compdb.status AS
SELECT language,
    (SELECT count(*) FROM compdb_internal.contents) AS documents,
    coalesce((SELECT frequency FROM compdb_internal.totals WHERE words = 1), 0) AS words,
    EXISTS (SELECT FROM compdb_internal.pending)
        OR EXISTS (SELECT FROM compdb_internal.history WHERE run_id IS NULL AND change NOT IN ('translated', 'edited', 'approved', 'returned', 'resubmitted'))
        OR coalesce(
            (SELECT settings - 'threshold' FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1)
            <> (SELECT jsonb_object_agg(name, value) - 'threshold' FROM compdb_internal.settings),
            false
        ) AS stale,
    (SELECT id FROM compdb_internal.installation) AS feed_id
FROM compdb_internal.corpus;

CREATE OR REPLACE FUNCTION compdb.changes_since(run_id bigint) RETURNS SETOF compdb.changes
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    -- A run that this corpus never had was lost in a restore: the caller may have missed anything.
    since bigint := coalesce((SELECT id FROM compdb_internal.rescore_runs WHERE id = changes_since.run_id), 0);
BEGIN
    RETURN QUERY
    SELECT * FROM compdb.changes AS change
    WHERE change.run_id > since OR change.run_id IS NULL
    ORDER BY change.changed_at, change.candidate_id;
END $$;

COMMENT ON VIEW compdb.dictionary IS
    'One row for each decided, imported or translated term.';
COMMENT ON COLUMN compdb.dictionary.id IS 'The entry''s own id, which stays when it is respelled.';
COMMENT ON COLUMN compdb.dictionary.term IS 'As it was typed, but for white space.';
COMMENT ON COLUMN compdb.dictionary.candidate_id IS 'The n-gram that it matches; null while the corpus has none.';
COMMENT ON COLUMN compdb.dictionary.status IS 'accepted, rejected, deferred, or undecided where it has only a note, translation or field.';
COMMENT ON COLUMN compdb.dictionary.note IS 'A free remark.';
COMMENT ON COLUMN compdb.dictionary.source IS 'The import that set the status; null for a person''s decision.';
COMMENT ON COLUMN compdb.dictionary.external_id IS 'Its id in that source.';
COMMENT ON COLUMN compdb.dictionary.decided_by IS 'Who set the status.';
COMMENT ON COLUMN compdb.dictionary.decided_at IS 'When.';
COMMENT ON COLUMN compdb.dictionary.noted_by IS 'Who wrote the note.';
COMMENT ON COLUMN compdb.dictionary.stands_alone IS 'Whether it was split from its variants.';

COMMENT ON VIEW compdb.translations IS
    'The translations of dictionary entries; several for each language.';
COMMENT ON COLUMN compdb.translations.entry_id IS 'An id of dictionary.';
COMMENT ON COLUMN compdb.translations.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.translations.language IS 'A tag such as de or pt-BR.';
COMMENT ON COLUMN compdb.translations.translation IS 'As it was typed.';
COMMENT ON COLUMN compdb.translations.usage IS 'preferred, admitted or forbidden.';
COMMENT ON COLUMN compdb.translations.sense IS 'Which sense of the entry it translates. Each has one preferred translation in a language.';
COMMENT ON COLUMN compdb.translations.source IS 'The import that set it; null for a person''s.';
COMMENT ON COLUMN compdb.translations.decided_by IS 'Who set it.';
COMMENT ON COLUMN compdb.translations.adopted_from IS
    '''memory'' or an engine''s name if suggest --adopt set it, and nobody has set it since; null for one that was typed, chosen or imported.';

COMMENT ON VIEW compdb.senses IS
    'One row for each sense of an entry; most entries have one.';
COMMENT ON COLUMN compdb.senses.entry_id IS 'An id of dictionary.';
COMMENT ON COLUMN compdb.senses.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.senses.sense IS 'Its number within the entry.';
COMMENT ON COLUMN compdb.senses.concept IS 'A key that synonyms share; null where it has none.';
COMMENT ON COLUMN compdb.senses.part_of_speech IS 'Such as noun.';
COMMENT ON COLUMN compdb.senses.domain IS 'Its subject field.';
COMMENT ON COLUMN compdb.senses.definition IS 'What it means.';
COMMENT ON COLUMN compdb.senses.do_not_translate IS 'Whether it stays as it is in every language.';
COMMENT ON COLUMN compdb.senses.acronym IS 'The term''s short form.';
COMMENT ON COLUMN compdb.senses.long_form IS 'What the term stands for, if it is an acronym.';
COMMENT ON COLUMN compdb.senses.note IS 'A remark on this sense alone.';
COMMENT ON COLUMN compdb.senses.external_id IS 'Its id in its source, where the entry has several senses.';
COMMENT ON COLUMN compdb.senses.fields IS 'Any other fields, as an object of texts.';
COMMENT ON COLUMN compdb.senses.synonym_usage IS 'admitted or forbidden, where translations into the corpus''s language should use a synonym instead.';

COMMENT ON VIEW compdb.history IS
    'Every change to the dictionary.';
COMMENT ON COLUMN compdb.history.id IS 'Rises with each record.';
COMMENT ON COLUMN compdb.history.candidate_id IS 'The id that the term''s n-gram has or would have.';
COMMENT ON COLUMN compdb.history.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.history.change IS 'accepted, rejected, deferred, undone, translated, edited, split or joined; approved, returned or resubmitted; after a restore also proposed or unproposed.';
COMMENT ON COLUMN compdb.history.detail IS 'The note, translation or field, or the status taken back.';
COMMENT ON COLUMN compdb.history.changed_by IS 'The name given, else the login.';
COMMENT ON COLUMN compdb.history.login IS 'The database login, which cannot be chosen.';
COMMENT ON COLUMN compdb.history.changed_at IS 'When.';
COMMENT ON COLUMN compdb.history.operation_id IS 'An id of operations; null for a restore, and for what release 0.1.0 recorded.';
COMMENT ON COLUMN compdb.history.entry_id IS 'The id that the entry has or had in dictionary.';

COMMENT ON VIEW compdb.changes IS
    'What changes_since reads: the history, and the last time that each candidate became and stopped being proposed.';
COMMENT ON COLUMN compdb.changes.candidate_id IS 'As in history.';
COMMENT ON COLUMN compdb.changes.term IS 'The entry''s or candidate''s term.';
COMMENT ON COLUMN compdb.changes.change IS 'As in history, or proposed or unproposed.';
COMMENT ON COLUMN compdb.changes.changed_by IS 'As in history, or rescore.';
COMMENT ON COLUMN compdb.changes.changed_at IS 'When.';
COMMENT ON COLUMN compdb.changes.run_id IS 'The first rescore that saw it; null until one has.';
COMMENT ON COLUMN compdb.changes.entry_id IS 'As in history; null for a proposal.';

COMMENT ON VIEW compdb.status IS
    'One row about the corpus.';
COMMENT ON COLUMN compdb.status.language IS 'Such as en.';
COMMENT ON COLUMN compdb.status.documents IS 'Its distinct texts.';
COMMENT ON COLUMN compdb.status.words IS 'Its number of words.';
COMMENT ON COLUMN compdb.status.stale IS 'Whether a change awaits a rescore.';
COMMENT ON COLUMN compdb.status.feed_id IS 'Changes when the corpus is restored or made again. A poller then starts afresh.';

COMMENT ON FUNCTION compdb.changes_since(bigint) IS
    'What changed after a rescore run, oldest first. Each change comes at least once. For 0, or a run that the corpus does not know, it gives everything.';
