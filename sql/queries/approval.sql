-- name: waiting_counts
SELECT EXISTS (SELECT FROM compdb_internal.approval_rule) AS required,
    count(*) FILTER (WHERE returned_by IS NULL) AS waiting, count(returned_by) AS returned,
    (SELECT count(*) FROM compdb_internal.term_proposals WHERE status = 'open') AS proposals
FROM compdb_internal.waiting;

-- name: require_approval
INSERT INTO compdb_internal.approval_rule VALUES (true) ON CONFLICT DO NOTHING;

-- name: drop_approval
DELETE FROM compdb_internal.approval_rule;

-- name: waiting_changes
-- The oldest first, each with its approved and its stored state. A term means either spelling.
WITH listed AS (
    SELECT shown.*, kept.approved FROM compdb.waiting AS shown JOIN compdb_internal.waiting AS kept USING (entry_id)
    WHERE (%(terms)s::text[] IS NULL OR shown.term = ANY (%(terms)s::text[]) OR kept.approved ->> 'term' = ANY (%(terms)s::text[]))
        AND (%(ids)s::bigint[] IS NULL OR entry_id = ANY (%(ids)s::bigint[]))
        AND (%(returned)s::boolean IS NULL OR %(returned)s::boolean = (shown.returned_by IS NOT NULL))
    ORDER BY shown.operation_id, entry_id LIMIT %(limit)s
)
SELECT entry_id, operation_id, term, changed_by, changed_at, returned_by, comment, approved::text, state::text
FROM listed LEFT JOIN compdb_internal.entry_states(ARRAY(SELECT entry_id FROM listed)) AS state ON (state -> 'id')::bigint = entry_id
ORDER BY operation_id, entry_id;

-- name: settle_waiting
SELECT compdb_internal.settle_waiting(%(ids)s::bigint[], %(operations)s::bigint[], %(kind)s, %(comment)s, %(by)s);

-- name: resubmit
SELECT compdb_internal.resubmit(%(ids)s::bigint[], %(operations)s::bigint[], %(comment)s, %(by)s);

-- name: approval_marks
SELECT entry_id, returned_by, comment FROM compdb_internal.waiting WHERE entry_id = ANY (%(ids)s::bigint[]);

-- name: propose
SELECT compdb_internal.propose(%(term)s, %(language)s, %(translation)s, %(comment)s, %(by)s);

-- name: settle_proposal
SELECT compdb_internal.settle_proposal(%(id)s, %(status)s, %(answer)s, %(by)s);

-- name: term_proposals
-- The open ones first, the oldest at the top; then the others, the latest at the top.
SELECT * FROM compdb.proposals
WHERE (%(id)s::bigint IS NULL OR id = %(id)s::bigint) AND (%(by)s::text IS NULL OR proposed_by = %(by)s::text)
    AND (%(settled)s OR status = 'open')
ORDER BY settled_at DESC NULLS FIRST, id LIMIT %(limit)s;

-- name: look_up_entries
-- The served entries with a term or translation that matches every pattern. Whole matches come first.
WITH hit AS (
    SELECT id AS entry_id, term COLLATE "default" AS words, variant_key = %(variant_key)s AS is_variant
    FROM compdb_internal.approved_entries
    WHERE %(in_terms)s AND (variant_key = %(variant_key)s OR compdb_internal.fold(term) ~ ALL (%(patterns)s::text[]))
    UNION ALL
    SELECT entry_id, translation, false FROM compdb_internal.approved_translations
    WHERE language = ANY (%(languages)s::text[]) AND compdb_internal.fold(translation) ~ ALL (%(patterns)s::text[])
)
SELECT entry.id, entry.term FROM (
    SELECT entry_id, min(CASE WHEN is_variant THEN 0 ELSE length(words) END) AS length FROM hit GROUP BY 1
) AS best JOIN compdb_internal.approved_entries AS entry ON entry.id = entry_id
WHERE entry.held_back IS NULL ORDER BY length, entry.term LIMIT %(limit)s;

-- name: look_up_senses
SELECT entry_id, sense, part_of_speech, domain, definition, coalesce(do_not_translate, false) AS do_not_translate,
    acronym, long_form, synonym_usage
FROM compdb_internal.approved_senses WHERE entry_id = ANY (%(ids)s::bigint[]);

-- name: look_up_translations
SELECT entry_id, sense, language, translation, usage
FROM unnest(%(terms)s::text[]) AS wanted (term), compdb.translations_of(wanted.term) WHERE entry_id = ANY (%(ids)s::bigint[]);

-- name: approved_languages
SELECT compdb_internal.approved_languages();
