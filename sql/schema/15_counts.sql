-- The counts as readers must see them.

-- A long ingest writes through several connections, which cannot commit as one. So each row bears
-- the number of its wave, and the row that it replaces waits in `former_counts`. One last
-- transaction publishes the wave, together with its documents. Its new sentences need no number,
-- since nothing reads a sentence that no document holds.
-- The condition stands outside the union so that joins can still use both tables' indexes.
CREATE OR REPLACE VIEW compdb_internal.ngrams AS
SELECT {{count columns}} FROM (
    SELECT {{count columns}}, 0 AS replaced_in, false AS is_former FROM compdb_internal.counts
    UNION ALL SELECT {{count columns}}, replaced_in, true FROM compdb_internal.former_counts
) AS ngram
WHERE CASE
    WHEN is_former THEN (SELECT are_open FROM compdb_internal.waves)
        AND replaced_in > (SELECT published FROM compdb_internal.waves)
    ELSE wave <= (SELECT published FROM compdb_internal.waves)
END;

CREATE OR REPLACE FUNCTION compdb_internal.unpack_contexts(packed bytea)
RETURNS TABLE (code integer, frequency integer) LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 2
BEGIN ATOMIC
    SELECT ('x' || encode(substr(packed, place, 4), 'hex'))::bit(32)::integer,
        ('x' || encode(substr(packed, place + 4, 4), 'hex'))::bit(32)::integer
    FROM generate_series(1, length(packed), 8) AS place;
END;
