-- name: keep_scores
CREATE TEMP TABLE kept_scores ON COMMIT DROP AS
SELECT id, probability, ln_lambda, variant_of, proposed
FROM compdb_internal.scores LEFT JOIN compdb_internal.likelihoods USING (id);
ANALYZE pg_temp.kept_scores;

-- name: score_differences
SELECT count(*) AS rows, count(fresh.ln_lambda) AS tested,
    count(*) FILTER (WHERE kept.id IS NULL OR fresh.id IS NULL OR kept.variant_of IS DISTINCT FROM fresh.variant_of
        OR (kept.ln_lambda IS NULL) <> (fresh.ln_lambda IS NULL)) AS mismatched,
    count(*) FILTER (WHERE abs(kept.probability - fresh.probability) > %(last_bits)s OR kept.proposed <> fresh.proposed)
        AS probability_off,
    count(*) FILTER (WHERE share > 1) AS ln_lambda_off,
    count(*) FILTER (WHERE (kept.ln_lambda > %(threshold)s) <> (fresh.ln_lambda > %(threshold)s)
        AND greatest(abs(kept.ln_lambda - %(threshold)s), abs(fresh.ln_lambda - %(threshold)s)) > %(least)s) AS wrong_side,
    coalesce(max(share), 0) AS worst_share_of_tolerance
FROM pg_temp.kept_scores AS kept
FULL JOIN (compdb_internal.scores LEFT JOIN compdb_internal.likelihoods USING (id)) AS fresh ON fresh.id = kept.id,
    LATERAL (
        SELECT abs(kept.ln_lambda - fresh.ln_lambda) / greatest(%(least)s, %(relative)s * abs(fresh.ln_lambda))
    ) AS tolerance (share);

-- name: count_scores
-- One row stands for all that pass the same cuts. Those come negated and ascending, since a score
-- must lie above a cut. NaN stands for no ln λ.
SELECT coalesce(array_agg(words), '{}') AS words, coalesce(array_agg(is_right), '{}') AS is_right,
    coalesce(array_agg(proposed), '{}') AS proposed, coalesce(array_agg(probability), '{}') AS probability,
    coalesce(array_agg(ln_lambda), '{}') AS ln_lambda, coalesce(array_agg(size), '{}') AS size
FROM (
    SELECT score.words, id = ANY (%(gold)b) AS is_right, proposed, min(probability) AS probability,
        coalesce(min(ln_lambda), 'NaN') AS ln_lambda, count(*) AS size
    FROM compdb_internal.scores AS score LEFT JOIN compdb_internal.likelihoods USING (id)
    GROUP BY 1, 2, 3, width_bucket(-probability, %(probabilities)b), width_bucket(-ln_lambda, %(thresholds)b)
) AS alike;
