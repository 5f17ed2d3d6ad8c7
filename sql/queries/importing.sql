-- An import runs these in order, in one transaction. A null `source` stands for a person, as it
-- does in the tables. Without `overwrite`, a source may change only what it said itself, and a
-- person's sheet only what a source said.

-- name: begin_import
-- Imports queue for each other, but not for an ingest or rescore.
SELECT pg_advisory_xact_lock(0, 4);
CREATE TEMP TABLE import_terms (
    term text COLLATE "C", lemmas text, status text, note text, external_id text, is_translated boolean,
    ngram_id bigint, variant_key bigint
) ON COMMIT DROP;
CREATE TEMP TABLE import_translations (term text COLLATE "C", language text, translation text, usage text)
ON COMMIT DROP;
CREATE TEMP TABLE import_conflicts (
    term text COLLATE "C", language text, translation text, in_file text, stored text, held_by text
) ON COMMIT DROP;
CREATE TEMP TABLE import_changes (entry_id bigint, outcome text, change text, detail text) ON COMMIT DROP;

-- name: stage_terms
INSERT INTO pg_temp.import_terms
SELECT term, lemmas, nullif(status, ''), nullif(note, ''), nullif(external_id, ''), is_translated,
    compdb_internal.ngram_id(lemmas), compdb_internal.variant_key(lemmas)
FROM unnest(
    %(terms)b::text[], %(lemmas)b::text[], %(statuses)b::text[], %(notes)b::text[], %(external_ids)b::text[],
    %(translated)b::boolean[]
) AS given (term, lemmas, status, note, external_id, is_translated);

-- name: stage_translations
INSERT INTO pg_temp.import_translations
SELECT * FROM unnest(%(terms)b::text[], %(languages)b::text[], %(texts)b::text[], %(usages)b::text[]);

-- name: analyse_staged
-- The dictionary may just have grown a thousandfold, so no plan may trust its statistics.
ANALYZE pg_temp.import_terms, pg_temp.import_translations;
SET LOCAL enable_nestloop = off;

-- name: lock_imported_entries
-- No decision may slip in between finding the conflicts and writing.
SELECT count(*) FROM (
    SELECT FROM compdb_internal.entries
    WHERE variant_key IN (SELECT variant_key FROM pg_temp.import_terms)
        OR term IN (SELECT term FROM pg_temp.import_terms) OR source = %(source)s
    ORDER BY id FOR UPDATE
) AS locked;

-- name: find_overruled
-- The decided entries that a row contradicts: its own, and those that `entries_meant` takes for
-- the same term, since the newer entry would decide for them all.
CREATE TEMP TABLE import_overruled ON COMMIT DROP AS
WITH deciding AS MATERIALIZED (
    SELECT given.term, given.status, given.variant_key, own.id AS own_id
    FROM pg_temp.import_terms AS given LEFT JOIN compdb_internal.entries AS own USING (term)
    WHERE given.status IS NOT NULL AND given.status IS DISTINCT FROM own.status
), meant AS (
    SELECT deciding.term, deciding.status, entry.id
    FROM deciding JOIN compdb_internal.entries AS entry USING (variant_key)
    WHERE compdb_internal.capitals(entry.term) = compdb_internal.capitals(deciding.term)
        OR (entry.term || deciding.term) ~ '[ -]'
    UNION
    SELECT term, status, own_id FROM deciding
)
SELECT meant.term, meant.status, entry.id AS entry_id, entry.term AS stored_term,
    entry.status AS stored_status, entry.source, entry.decided_by
FROM meant JOIN compdb_internal.entries AS entry USING (id)
WHERE entry.status NOT IN ('undecided', meant.status);

-- name: find_status_conflicts
INSERT INTO pg_temp.import_conflicts (term, in_file, stored, held_by)
SELECT DISTINCT ON (term) term, status,
    stored_status || CASE WHEN stored_term = term THEN '' ELSE ' as ' || stored_term END,
    coalesce(source, decided_by)
FROM pg_temp.import_overruled
WHERE NOT %(overwrite)s AND (source IS NULL OR source <> %(source)s::text)
ORDER BY term, stored_term <> term, entry_id;

-- name: plan_import
-- The rows that take effect. One that contradicts a decision is left out with all that it holds.
CREATE TEMP TABLE import_plan ON COMMIT DROP AS
SELECT * FROM pg_temp.import_terms AS given
WHERE (status IS NOT NULL OR is_translated)
    AND NOT EXISTS (SELECT FROM pg_temp.import_conflicts WHERE term = given.term);
ANALYZE pg_temp.import_plan;

-- name: overrule_other_spellings
WITH changed AS (
    UPDATE compdb_internal.entries AS entry
    SET status = overruled.status, source = %(source)s, decided_by = %(by)s, decided_at = now()
    FROM pg_temp.import_overruled AS overruled JOIN pg_temp.import_plan USING (term)
    WHERE entry.id = overruled.entry_id
        AND NOT EXISTS (SELECT FROM pg_temp.import_terms WHERE term = entry.term AND status IS NOT NULL)
    RETURNING entry.id, entry.status
)
INSERT INTO pg_temp.import_changes SELECT id, 'changed', status, %(detail)s FROM changed;

-- name: find_note_conflicts
-- Between two termbases, the first one's definition simply stays.
INSERT INTO pg_temp.import_conflicts (term, in_file, stored, held_by)
SELECT term, 'note: ' || given.note, 'note: ' || entry.note, entry.decided_by
FROM pg_temp.import_plan AS given JOIN compdb_internal.entries AS entry USING (term)
WHERE NOT %(overwrite)s AND %(source)s::text IS NULL AND entry.source IS NULL AND given.note <> entry.note;

-- name: update_entries
WITH new AS (
    SELECT entry.id, entry.status AS old_status, coalesce(given.status, entry.status) AS status,
        coalesce(CASE WHEN may.replace OR %(source)s::text IS NULL AND entry.source IS NOT NULL THEN given.note END,
                 entry.note, given.note) AS note,
        coalesce(CASE WHEN may.replace THEN given.external_id END, entry.external_id, given.external_id) AS external_id
    FROM pg_temp.import_plan AS given JOIN compdb_internal.entries AS entry USING (term),
        LATERAL (SELECT %(overwrite)s OR entry.source = %(source)s::text) AS may (replace)
), changed AS (
    UPDATE compdb_internal.entries AS entry
    SET status = new.status, note = new.note, external_id = new.external_id,
        -- A person's note makes the entry theirs, so that the source does not replace it.
        source = CASE WHEN new.status <> entry.status
                          OR %(source)s::text IS NULL AND new.note IS DISTINCT FROM entry.note
                      THEN %(source)s::text ELSE entry.source END,
        decided_by = CASE WHEN new.status <> entry.status THEN %(by)s ELSE entry.decided_by END,
        decided_at = CASE WHEN new.status <> entry.status THEN now() ELSE entry.decided_at END
    FROM new
    WHERE entry.id = new.id AND (entry.status, entry.note, entry.external_id)
        IS DISTINCT FROM (new.status, new.note, new.external_id)
    RETURNING entry.id, entry.status, new.old_status
)
INSERT INTO pg_temp.import_changes
SELECT id, CASE WHEN old_status = 'undecided' AND status <> old_status THEN 'added' ELSE 'changed' END,
    nullif(status, 'undecided'), %(detail)s
FROM changed;

-- name: add_entries
WITH added AS (
    INSERT INTO compdb_internal.entries
        (ngram_id, variant_key, provisional, term, lemmas, status, decided_by, note, source, external_id)
    SELECT ngram_id, variant_key, false, term, lemmas, coalesce(status, 'undecided'), %(by)s, note,
        %(source)s, external_id
    FROM pg_temp.import_plan AS given
    WHERE NOT EXISTS (SELECT FROM compdb_internal.entries WHERE term = given.term)
    ON CONFLICT (term) DO NOTHING  -- a person was quicker
    RETURNING id, status
)
INSERT INTO pg_temp.import_changes SELECT id, 'added', nullif(status, 'undecided'), %(detail)s FROM added;

-- name: record_claims
-- Also where someone else has the last word: `undo` and `--sync` fall back on the claim.
INSERT INTO compdb_internal.claims AS claim (entry_id, source, status, external_id)
SELECT entry.id, %(source)s, given.status, given.external_id
FROM pg_temp.import_terms AS given JOIN compdb_internal.entries AS entry USING (term)
WHERE given.status IS NOT NULL AND %(source)s::text IS NOT NULL
ON CONFLICT (entry_id, source) DO UPDATE
SET status = excluded.status, external_id = excluded.external_id, claimed_at = now()
WHERE (claim.status, claim.external_id) IS DISTINCT FROM (excluded.status, excluded.external_id);

-- name: plan_translations
CREATE TEMP TABLE import_targets ON COMMIT DROP AS
SELECT entry.id AS entry_id, given.*
FROM pg_temp.import_translations AS given
JOIN pg_temp.import_plan USING (term) JOIN compdb_internal.entries AS entry USING (term);
ANALYZE pg_temp.import_targets;

-- name: find_translation_conflicts
-- Someone else gives the translation another usage, or prefers another.
WITH found AS (
    INSERT INTO pg_temp.import_conflicts
    SELECT DISTINCT ON (given.term, language, given.translation) given.term, language, given.translation,
        format('%%s: %%s (%%s)', language, given.translation, given.usage),
        format('%%s: %%s (%%s)', language, stored.translation, stored.usage),
        coalesce(stored.source, 'a person')
    FROM pg_temp.import_targets AS given JOIN compdb_internal.translations AS stored USING (entry_id, language)
    WHERE NOT %(overwrite)s AND (stored.source IS NULL OR stored.source <> %(source)s::text)
        AND CASE WHEN stored.translation = given.translation THEN stored.usage <> given.usage
                 ELSE stored.usage = 'preferred' AND given.usage = 'preferred' END
    ORDER BY given.term, language, given.translation, stored.translation <> given.translation
    RETURNING term, language, translation
)
DELETE FROM pg_temp.import_targets WHERE (term, language, translation) IN (TABLE found);

-- name: demote_translations
-- A language keeps one preferred translation. What a person preferred stays theirs.
WITH demoted AS (
    UPDATE compdb_internal.translations AS stored SET usage = 'admitted'
    FROM pg_temp.import_targets AS given
    WHERE (stored.entry_id, stored.language, stored.usage) = (given.entry_id, given.language, 'preferred')
        AND given.usage = 'preferred' AND stored.translation <> given.translation
    RETURNING stored.*
)
INSERT INTO pg_temp.import_changes
SELECT entry_id, 'changed', 'translated', format('%%s: %%s (%%s)', language, translation, usage) FROM demoted;

-- name: second_translations
UPDATE compdb_internal.translations AS stored SET other_sources = stored.other_sources || %(source)s::text
FROM pg_temp.import_targets AS given
WHERE (stored.entry_id, stored.language, stored.translation, stored.usage)
        = (given.entry_id, given.language, given.translation, given.usage)
    AND stored.source <> %(source)s::text AND array_position(stored.other_sources, %(source)s::text) IS NULL;

-- name: write_translations
WITH written AS (
    INSERT INTO compdb_internal.translations (entry_id, language, translation, usage, source)
    SELECT given.entry_id, given.language, given.translation, given.usage, %(source)s
    FROM pg_temp.import_targets AS given
    LEFT JOIN compdb_internal.translations AS stored USING (entry_id, language, translation, usage)
    WHERE stored.entry_id IS NULL
    ON CONFLICT (entry_id, language, translation, sense) DO UPDATE
    SET usage = excluded.usage, source = excluded.source, other_sources = NULL
    RETURNING *
)
INSERT INTO pg_temp.import_changes
SELECT entry_id, 'changed', 'translated', format('%%s: %%s (%%s)', language, translation, usage) FROM written;

-- name: withdraw_translations
-- Of a term that the file still lists, only those in the file's own languages: a plain list or a
-- German export of the termbase says nothing about French.
WITH dropped AS MATERIALIZED (
    SELECT stored.* FROM compdb_internal.translations AS stored
    JOIN compdb_internal.entries AS entry ON entry.id = stored.entry_id
    LEFT JOIN pg_temp.import_terms AS listed USING (term)
    WHERE (stored.source = %(source)s OR %(source)s = ANY (stored.other_sources))
        AND (listed.term IS NULL OR stored.language = ANY (%(languages)s::text[]))
        AND NOT EXISTS (
            SELECT FROM pg_temp.import_translations AS given
            WHERE (given.term, given.language, given.translation) = (entry.term, stored.language, stored.translation)
        )
), passed_on AS (
    UPDATE compdb_internal.translations AS stored
    SET source = CASE WHEN stored.source = %(source)s THEN stored.other_sources[1] ELSE stored.source END,
        other_sources = nullif(CASE WHEN stored.source = %(source)s THEN stored.other_sources[2:]
                                    ELSE array_remove(stored.other_sources, %(source)s::text) END, '{}')
    FROM dropped
    WHERE (stored.entry_id, stored.language, stored.translation) = (dropped.entry_id, dropped.language, dropped.translation)
        AND dropped.other_sources IS NOT NULL
), deleted AS (
    DELETE FROM compdb_internal.translations AS stored USING dropped
    WHERE (stored.entry_id, stored.language, stored.translation) = (dropped.entry_id, dropped.language, dropped.translation)
        AND dropped.other_sources IS NULL
    RETURNING stored.*
)
INSERT INTO pg_temp.import_changes
SELECT entry_id, 'changed', 'translated', format('%%s: %%s (deleted)', language, translation) FROM deleted;

-- name: withdraw_claims
DELETE FROM compdb_internal.claims AS claim USING compdb_internal.entries AS entry
WHERE entry.id = claim.entry_id AND claim.source = %(source)s
    AND NOT EXISTS (SELECT FROM pg_temp.import_terms WHERE term = entry.term);

-- name: withdraw_entries
-- An entry passes to the source that claimed it last, or to the person who translated it.
WITH new AS (
    SELECT DISTINCT ON (entry.id) entry.id, entry.status AS old_status, claim.source,
        CASE WHEN claim.source IS NOT NULL THEN claim.external_id ELSE entry.external_id END AS external_id,
        coalesce(claim.status, CASE WHEN own.entry_id IS NULL THEN 'undecided' ELSE entry.status END) AS status
    FROM compdb_internal.entries AS entry
    LEFT JOIN compdb_internal.claims AS claim ON claim.entry_id = entry.id
    LEFT JOIN compdb_internal.translations AS own ON own.entry_id = entry.id AND own.source IS NULL
    WHERE entry.source = %(source)s AND NOT EXISTS (SELECT FROM pg_temp.import_terms WHERE term = entry.term)
    ORDER BY entry.id, claim.claimed_at DESC, claim.source
), passed_on AS (
    UPDATE compdb_internal.entries AS entry
    SET status = new.status, source = new.source, external_id = new.external_id,
        decided_by = CASE WHEN new.status = old_status THEN decided_by ELSE %(by)s END,
        decided_at = CASE WHEN new.status = old_status THEN decided_at ELSE now() END
    FROM new WHERE entry.id = new.id
)
INSERT INTO pg_temp.import_changes
SELECT id, CASE status WHEN 'undecided' THEN 'withdrawn' ELSE 'changed' END,
    CASE WHEN status = old_status THEN NULL WHEN status = 'undecided' THEN 'undone' ELSE status END,
    'withdrawn by ' || %(source)s
FROM new WHERE status <> old_status OR status = 'undecided';

-- name: log_import
INSERT INTO compdb_internal.history (ngram_id, variant_key, term, change, changed_by, detail)
SELECT entry.ngram_id, entry.variant_key, entry.term, made.change, %(by)s, made.detail
FROM pg_temp.import_changes AS made JOIN compdb_internal.entries AS entry ON entry.id = made.entry_id
WHERE made.change IS NOT NULL
ORDER BY made.ctid;

-- name: import_outcomes
-- An entry that was added or withdrawn does not also count as changed.
SELECT outcome, array_agg(term ORDER BY term) FROM (
    SELECT entry.term, coalesce(max(nullif(made.outcome, 'changed')), 'changed') AS outcome
    FROM pg_temp.import_changes AS made JOIN compdb_internal.entries AS entry ON entry.id = made.entry_id
    GROUP BY entry.term
) AS outcomes GROUP BY outcome;

-- name: delete_withdrawn
-- Each deletion cascades by one index lookup, which a plan made for an empty table would not use.
SET LOCAL enable_seqscan = off;
DELETE FROM compdb_internal.entries AS entry
WHERE id IN (SELECT entry_id FROM pg_temp.import_changes WHERE outcome = 'withdrawn')
    AND NOT EXISTS (SELECT FROM compdb_internal.translations WHERE entry_id = entry.id);

-- name: import_conflicts
SELECT term, in_file, stored, held_by FROM pg_temp.import_conflicts ORDER BY term, in_file;
