-- The findings of `compdb check` that a person has dismissed.

-- Dismisses findings or, with `undo`, brings them back. Says how many that changed.
CREATE OR REPLACE FUNCTION compdb_internal.dismiss(ids text[], who text, undo boolean) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    changed integer;
BEGIN
    IF undo THEN
        DELETE FROM compdb_internal.dismissals WHERE id = ANY (ids);
    ELSE
        INSERT INTO compdb_internal.dismissals (id, dismissed_by)
        SELECT DISTINCT unnest(ids), coalesce(who, session_user) ORDER BY 1 ON CONFLICT DO NOTHING;
    END IF;
    GET DIAGNOSTICS changed = ROW_COUNT;
    RETURN changed;
END $$;

CREATE OR REPLACE VIEW compdb.dismissals AS
SELECT id, dismissed_by, login, dismissed_at FROM compdb_internal.dismissals;

COMMENT ON VIEW compdb.dismissals IS
    'The findings of compdb check that it no longer reports.';
COMMENT ON COLUMN compdb.dismissals.id IS 'The finding''s id, a hash of its term, language, source and target. The text itself is not stored.';
COMMENT ON COLUMN compdb.dismissals.dismissed_by IS 'The name given, else the user''s.';
COMMENT ON COLUMN compdb.dismissals.login IS 'The database login.';
COMMENT ON COLUMN compdb.dismissals.dismissed_at IS 'When.';
