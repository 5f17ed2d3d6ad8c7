-- name: set_text_aside
-- For a rebuild. DELETE, because TRUNCATE would block readers or show them nothing.
CREATE TEMPORARY TABLE old_text ON COMMIT DROP AS
SELECT link.content_id, link.position, link.opens_block, link.marks, sentence.*
FROM compdb_internal.content_sentences AS link
JOIN compdb_internal.sentences AS sentence ON sentence.id = link.sentence_id;
CREATE INDEX ON old_text (content_id, position);
CREATE TEMPORARY TABLE old_dates ON COMMIT DROP AS SELECT id, first_seen FROM compdb_internal.counts;
DELETE FROM compdb_internal.content_sentences;
DELETE FROM compdb_internal.sentences;
UPDATE compdb_internal.contents SET words = 0;
DELETE FROM compdb_internal.counts;
DELETE FROM compdb_internal.totals;
DELETE FROM compdb_internal.spellings;
DELETE FROM compdb_internal.acronyms;
INSERT INTO compdb_internal.pending (words) VALUES (0);

-- name: old_sentences
SELECT position, opens_block, marks, text, lemmas, tags, spans FROM pg_temp.old_text
WHERE content_id = %(content)s AND position > %(after)s ORDER BY position LIMIT %(rows)s;

-- name: restore_dates
-- An n-gram that only the new analysis finds is no news: it takes the date of its youngest word.
CREATE UNIQUE INDEX ON pg_temp.old_dates (id);
ANALYZE pg_temp.old_dates;
UPDATE compdb_internal.counts AS ngram SET first_seen = coalesce(
    (SELECT first_seen FROM pg_temp.old_dates AS old WHERE old.id = ngram.id),
    (SELECT max(first_seen) FROM string_to_table(ngram.lemmas, ' ') AS word
     JOIN pg_temp.old_dates AS old ON old.id = compdb_internal.ngram_id(word)),
    (SELECT min(ingested_at) FROM compdb_internal.documents)
);

-- name: doubt_all_entries
UPDATE compdb_internal.entries SET provisional = true;

-- name: list_contents
SELECT id, pretagged, words FROM compdb_internal.contents ORDER BY id;

-- name: markups_of
SELECT markup, array_agg(document.id) AS ids, bool_or(sha256(markup) = markup_digest) AS is_counted
FROM compdb_internal.documents AS document JOIN compdb_internal.contents AS content ON content.id = content_id
WHERE content_id = %(content)s AND markup <> '' GROUP BY markup;

-- name: set_markup
UPDATE compdb_internal.documents SET markup = %(markup)b WHERE id = ANY (%(ids)s::bigint[]);
