-- Conflicts: what a file said against an entry, kept in the entry's state until someone settles it.

-- An entry's next state, once a person has had their say on its status (for a null `code`) or on
-- one translation. A settled conflict stays, so that the same file does not open it again.
CREATE OR REPLACE FUNCTION compdb_internal.settled(state jsonb, code text, target text, who text) RETURNS jsonb
LANGUAGE sql STABLE
RETURN CASE WHEN state ->> 'conflicts' IS NULL THEN state ELSE state || jsonb_build_object('conflicts', (
    SELECT jsonb_agg(CASE WHEN CASE WHEN code IS NULL THEN conflict ->> 'language' IS NULL
            ELSE compdb_internal.tags_overlap(conflict ->> 'language', code)
                AND compdb_internal.fold(conflict ->> 'translation') = compdb_internal.fold(target) END
        THEN jsonb_build_object('settled_by', who) || conflict ELSE conflict END)
    FROM jsonb_array_elements(state -> 'conflicts') AS conflict
)) END;

-- The conflicts that nobody has settled, and where the entry still differs from the file.
CREATE OR REPLACE VIEW compdb_internal.open_conflicts AS
SELECT entry_id, term, said, said_by, language, translation, sense FROM (
    SELECT entry_id, term, status, item ->> 'said' AS said, item ->> 'said_by' AS said_by, item ->> 'language' AS language,
        item ->> 'translation' AS translation, (item -> 'sense')::integer AS sense
    -- Not a lateral join, which would spoil the plans of callers that rule out nested loops.
    FROM (SELECT id AS entry_id, term, status, jsonb_array_elements(conflicts) AS item
          FROM compdb_internal.entries WHERE conflicts IS NOT NULL) AS listed
    WHERE NOT item ? 'settled_by'
) AS conflict
WHERE said <> status AND NOT EXISTS (
    SELECT FROM compdb_internal.translations AS own
    WHERE (own.entry_id, own.sense, own.language, own.translation, own.usage)
        = (conflict.entry_id, conflict.sense, conflict.language, conflict.translation, conflict.said)
    OFFSET 0
);

CREATE OR REPLACE VIEW compdb.conflicts AS
SELECT conflict.entry_id, conflict.term COLLATE "default", conflict.sense, conflict.language, conflict.translation,
    conflict.said, conflict.said_by, conflict.said IN ('forbidden', 'rejected') AS holds_back,
    coalesce(rival.stored, CASE WHEN conflict.language IS NULL THEN entry.status END) AS stored,
    coalesce(rival.held_by, CASE WHEN conflict.language IS NULL THEN coalesce(entry.source, entry.decided_by) END) AS held_by
FROM compdb_internal.open_conflicts AS conflict
JOIN compdb_internal.entries AS entry ON entry.id = conflict.entry_id
LEFT JOIN LATERAL (
    SELECT format('%s: %s (%s)', own.language, own.translation, own.usage), coalesce(own.source, own.decided_by)
    FROM compdb_internal.translations AS own
    WHERE (own.entry_id, own.sense, own.language) = (conflict.entry_id, conflict.sense, conflict.language)
        AND (compdb_internal.fold(own.translation) = compdb_internal.fold(conflict.translation)
             OR own.usage = 'preferred' AND conflict.said = 'preferred')
    ORDER BY own.usage = 'preferred' LIMIT 1
) AS rival (stored, held_by) ON true;

COMMENT ON VIEW compdb.conflicts IS
    'What imported files said against the dictionary, and nobody has settled yet. To settle one, decide the term or set the translation, even to what it already is.';
COMMENT ON COLUMN compdb.conflicts.entry_id IS 'An id of dictionary.';
COMMENT ON COLUMN compdb.conflicts.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.conflicts.sense IS 'The sense that the file translated; null where the conflict is about the status.';
COMMENT ON COLUMN compdb.conflicts.language IS 'The language of the file''s translation.';
COMMENT ON COLUMN compdb.conflicts.translation IS 'The file''s translation.';
COMMENT ON COLUMN compdb.conflicts.said IS 'The usage that the file gave it, or the status that it gave the term.';
COMMENT ON COLUMN compdb.conflicts.said_by IS 'The file''s source, or the person whose sheet it was.';
COMMENT ON COLUMN compdb.conflicts.holds_back IS 'Whether engines do not get the word or the term meanwhile.';
COMMENT ON COLUMN compdb.conflicts.stored IS 'The status or translation that it contradicts; null for a deleted translation or a do-not-translate mark.';
COMMENT ON COLUMN compdb.conflicts.held_by IS 'The source or person behind that.';
