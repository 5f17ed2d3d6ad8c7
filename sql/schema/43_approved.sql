-- The approved dictionary, which is all that engines and translators get. Where a corpus requires
-- approval, `write_entries` keeps an entry's last approved state in `waiting`, and these views show
-- that state in place of the stored one. Elsewhere nothing waits, and they show what is stored.
-- Each filters outside its UNION, so that the planner can still join the tables by index, and asks
-- once whether anything waits before it asks for each row.

-- The conflicts that hold something back: those that are open, and those whose settling waits.
CREATE OR REPLACE VIEW compdb_internal.holding_conflicts AS
SELECT entry_id, said, said_by, sense, language, translation FROM compdb_internal.open_conflicts
UNION ALL
SELECT entry_id, item ->> 'said', item ->> 'said_by', (item ->> 'sense')::integer, item ->> 'language', item ->> 'translation'
FROM (SELECT entry_id, jsonb_array_elements(conflicts) AS item FROM compdb_internal.waiting) AS kept;

-- Each entry as it is stored and, if it waits, also as it was approved.
CREATE OR REPLACE VIEW compdb_internal.entry_versions AS
SELECT id, term, lemmas, variant_key, status, note, note_source, external_id, source, decided_at, stands_alone, title_cased,
    conflicts IS NOT NULL AS may_conflict, true AS is_stored
FROM compdb_internal.entries
UNION ALL
SELECT entry_id, approved ->> 'term' COLLATE "C", approved ->> 'lemmas' COLLATE "C", variant_key, approved ->> 'status',
    approved ->> 'note', approved ->> 'note_source', approved ->> 'external_id', approved ->> 'source',
    (approved ->> 'decided_at')::timestamptz, (approved ->> 'stands_alone')::boolean, (approved ->> 'title_cased')::boolean, true, false
FROM compdb_internal.waiting;

-- `held_back` says why an entry is not served.
CREATE OR REPLACE VIEW compdb_internal.approved_entries AS
SELECT id, term, lemmas, variant_key, status, note, note_source, external_id, source, decided_at, stands_alone, title_cased, is_stored, CASE
    WHEN status <> 'accepted' THEN status
    WHEN may_conflict THEN (
        SELECT 'rejected by ' || min(said_by) || ' in an open conflict' FROM compdb_internal.holding_conflicts
        WHERE entry_id = entry.id AND said = 'rejected')
END AS held_back
FROM compdb_internal.entry_versions AS entry
WHERE CASE WHEN NOT is_stored THEN term IS NOT NULL WHEN NOT EXISTS (SELECT FROM compdb_internal.waiting) THEN true
    ELSE NOT EXISTS (SELECT FROM compdb_internal.waiting WHERE entry_id = entry.id) END;

CREATE OR REPLACE VIEW compdb_internal.approved_senses AS
SELECT entry_id, sense, concept, part_of_speech, domain, definition, do_not_translate, acronym, long_form, note,
    external_id, fields, field_sources, synonym_usage
FROM (
    SELECT entry_id, sense, concept, part_of_speech, domain, definition, do_not_translate, acronym, long_form, note,
        external_id, fields, field_sources, synonym_usage, true AS is_stored
    FROM compdb_internal.senses
    UNION ALL
    SELECT entry_id, (own).sense, (own).concept, (own).part_of_speech, (own).domain, (own).definition, (own).do_not_translate,
        (own).acronym, (own).long_form, (own).note, (own).external_id, (own).fields, (own).field_sources, (own).synonym_usage, false
    FROM (SELECT entry_id, jsonb_populate_recordset(NULL::compdb_internal.senses, approved -> 'senses') AS own
          FROM compdb_internal.waiting) AS kept
) AS version
WHERE NOT is_stored OR NOT EXISTS (SELECT FROM compdb_internal.waiting)
    OR NOT EXISTS (SELECT FROM compdb_internal.waiting WHERE entry_id = version.entry_id);

CREATE OR REPLACE VIEW compdb_internal.translation_versions AS
SELECT entry_id, sense, language, translation, usage, source, decided_by, adopted_from, true AS is_stored
FROM compdb_internal.translations
UNION ALL
SELECT entry_id, (own).sense, (own).language, (own).translation, (own).usage, (own).source, (own).decided_by, (own).adopted_from, false
FROM (SELECT entry_id, jsonb_populate_recordset(NULL::compdb_internal.translations, approved -> 'translations') AS own
      FROM compdb_internal.waiting) AS kept;

CREATE OR REPLACE VIEW compdb_internal.approved_translations AS
SELECT entry_id, sense, language, translation, usage, source, decided_by, adopted_from
FROM compdb_internal.translation_versions AS version
WHERE NOT is_stored OR NOT EXISTS (SELECT FROM compdb_internal.waiting)
    OR NOT EXISTS (SELECT FROM compdb_internal.waiting WHERE entry_id = version.entry_id);

-- A new ban holds at once, while lifting one needs approval.
CREATE OR REPLACE VIEW compdb_internal.bans AS
SELECT entry_id, sense, language, translation, NULL AS contested_by FROM compdb_internal.translation_versions WHERE usage = 'forbidden'
UNION ALL
SELECT entry_id, sense, language, translation, said_by FROM compdb_internal.holding_conflicts WHERE said = 'forbidden';

-- `entries_in` for the approved spellings. One that the stored entry no longer has is looked for by itself.
CREATE OR REPLACE FUNCTION compdb_internal.approved_entries_in(content_ids integer[])
RETURNS TABLE (entry_id bigint, frequency bigint) LANGUAGE plpgsql STABLE SET jit = off AS $$
BEGIN
    RETURN QUERY
    WITH displaced AS (
        SELECT kept.entry_id AS id, approved ->> 'lemmas' AS lemmas FROM compdb_internal.waiting AS kept
        WHERE approved IS NOT NULL AND NOT EXISTS (
            SELECT FROM compdb_internal.entries
            WHERE id = kept.entry_id AND variant_key = kept.variant_key AND status <> 'undecided')
    )
    SELECT * FROM compdb_internal.entries_in(content_ids) AS used WHERE used.entry_id NOT IN (SELECT id FROM displaced)
    UNION ALL
    SELECT id, count(*) FROM displaced, compdb_internal.occurrences(lemmas, NULL, content_ids) GROUP BY id;
END $$;
