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
