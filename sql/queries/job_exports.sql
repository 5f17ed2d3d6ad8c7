-- What the export of one job mentions besides its own terms.

-- name: accepted_outside
-- The terms that a person accepted and that the texts `contents` lack, the latest first. Only those
-- that a reviewer would look for there: corrections of their terms, and terms that are in no text.
WITH here AS MATERIALIZED (SELECT entry_id FROM compdb_internal.entries_in(%(contents)s::integer[])),
corrections AS (
    SELECT substring(note FROM %(corrected)s::text) AS term FROM compdb_internal.entries
    WHERE status = 'rejected' AND id IN (TABLE here)
)
SELECT term FROM compdb_internal.entries AS entry
WHERE status = 'accepted' AND source IS NULL AND id NOT IN (TABLE here)
    AND (term IN (TABLE corrections) OR NOT EXISTS (SELECT FROM compdb_internal.entry_occurrences(entry.id, 1, NULL)))
ORDER BY decided_at DESC, term;
