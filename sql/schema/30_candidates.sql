-- The counts and scores.

-- log2 of P(x y) / P(x) P(y), or of P(x y z) / (P(x) P(y) P(z) + P(x) P(y z) + P(x y) P(z)).
CREATE OR REPLACE FUNCTION compdb_internal.mi_of_shares(
    words bigint, whole float8, x float8, y float8, z float8, xy float8, yz float8
) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ln(whole / CASE words WHEN 2 THEN x * y ELSE x * y * z + x * yz + xy * z END) / ln(2::float8);

-- The next two functions keep the views' plans small, and so quick to start, which is most of
-- what a lookup costs. A view's reader runs them, so they need the owner's rights.

CREATE OR REPLACE FUNCTION compdb_internal.mi(joined text, occurrences float8) RETURNS float8
LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    w text[] := string_to_array(joined, ' ');
    piece text;
    wanted bigint;
    p float8[];
    share float8;
    n float8;
BEGIN
    SELECT frequency INTO n FROM compdb_internal.totals WHERE words = 1;
    FOREACH piece IN ARRAY CASE cardinality(w) WHEN 2 THEN w
                           ELSE w || (w[1] || ' ' || w[2]) || (w[2] || ' ' || w[3]) END LOOP
        wanted := compdb_internal.ngram_id(piece);
        SELECT frequency INTO share FROM compdb_internal.ngrams WHERE id = wanted;
        p := p || share / n;
    END LOOP;
    RETURN compdb_internal.mi_of_shares(cardinality(w), occurrences / n, p[1], p[2], p[3], p[4], p[5]);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.main_pattern(ngram bigint, words integer) RETURNS integer
LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN (SELECT code / {{tag_base}} % ({{tag_base}} ^ words)::integer
            FROM compdb_internal.unpack_contexts((SELECT contexts FROM compdb_internal.ngrams WHERE id = ngram))
            GROUP BY 1 ORDER BY sum(frequency) DESC, 1 LIMIT 1);
END $$;

-- Stored n-grams of any length, with MI and RFC from the current counts.
CREATE OR REPLACE VIEW compdb_internal.measured AS
SELECT ngram.id, ngram.lemmas, ngram.forms, ngram.words, ngram.frequency, ngram.documents, ngram.evidence,
    ngram.first_seen,
    CASE WHEN ngram.words IN (2, 3) THEN compdb_internal.mi(ngram.lemmas, ngram.frequency) END AS mi,
    (SELECT ngram.frequency::float8 * total.ngrams / total.frequency
     FROM compdb_internal.totals AS total WHERE total.words = ngram.words) AS rfc
FROM compdb_internal.ngrams AS ngram;

CREATE OR REPLACE VIEW compdb.ngrams AS
SELECT id, lemmas COLLATE "default", words::bigint, frequency::bigint, documents::bigint, mi, rfc
FROM compdb_internal.measured
WHERE words <= 3;

CREATE OR REPLACE VIEW compdb.pos_contexts AS
SELECT ngram.id AS ngram_id,
    compdb_internal.tag(context.code, ngram.words + 1) AS left_tag,
    compdb_internal.pattern(context.code / {{tag_base}}, ngram.words) AS pattern,
    compdb_internal.tag(context.code, 0) AS right_tag,
    context.frequency::bigint
FROM compdb_internal.ngrams AS ngram, compdb_internal.unpack_contexts(ngram.contexts) AS context
WHERE ngram.words IN (2, 3);

CREATE OR REPLACE VIEW compdb.cluster_stats AS
SELECT words::bigint, name AS cluster, members AS ngrams, mean_mi, sd_mi, mean_rfc, sd_rfc, covariance,
    covariance / (sd_mi * sd_rfc) AS correlation
FROM compdb_internal.clusters;

-- Every stored n-gram with the columns of `candidates`, scored or not, and the entry that decides it.
CREATE OR REPLACE VIEW compdb_internal.described AS
SELECT ngram.id, spelled.forms[1] COLLATE "default" AS term, ngram.lemmas COLLATE "default",
    spelled.forms COLLATE "default", ngram.words::bigint,
    compdb_internal.pattern(
        coalesce(score.pattern, compdb_internal.main_pattern(ngram.id, least(ngram.words, 5))), least(ngram.words, 5)
    ) AS pattern,
    ngram.frequency::bigint, ngram.documents::bigint, ngram.mi, ngram.rfc,
    likelihood.ln_lambda, score.probability, score.proposed,
    CASE WHEN EXISTS (SELECT FROM compdb_internal.entries WHERE ngram_id = ngram.id OR variant_key = score.variant_key)
        THEN compdb_internal.status_of(ngram.id, score.variant_key, spelled.forms[1]) ELSE 'undecided'
    END COLLATE "default" AS status,
    ngram.first_seen, score.variant_of,
    (SELECT long_form_id FROM compdb_internal.acronyms WHERE acronym_id = ngram.id
     ORDER BY evidence DESC, long_form_id LIMIT 1) AS acronym_of,
    score.joint_frequency::bigint, score.kind,
    score.id AS score_id, score.variant_key, score.command
FROM compdb_internal.measured AS ngram
LEFT JOIN compdb_internal.scores AS score ON score.id = ngram.id
LEFT JOIN compdb_internal.likelihoods AS likelihood ON likelihood.id = ngram.id
CROSS JOIN LATERAL (
    SELECT coalesce(
        string_to_array(score.spellings, E'\t'),
        CASE WHEN score.id IS NULL THEN compdb_internal.spellings(ngram.lemmas, ngram.forms, ngram.evidence) END,
        ARRAY[ngram.lemmas]
    )
) AS spelled (forms);

CREATE OR REPLACE VIEW compdb.candidates AS
SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda, probability,
    proposed, status, first_seen, variant_of, acronym_of, joint_frequency, kind
FROM compdb_internal.described
WHERE score_id IS NOT NULL;

CREATE OR REPLACE VIEW compdb.rescore_runs AS
SELECT id, finished_at, candidates, rescored, seconds FROM compdb_internal.rescore_runs;

-- Two empty views that only give functions their row types, which can then grow.
CREATE OR REPLACE VIEW compdb.concordance_row AS
SELECT ''::text AS path, ''::text AS before, ''::text AS match, ''::text AS after WHERE false;

CREATE OR REPLACE VIEW compdb.terms_in_row AS
SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda, probability,
    proposed, status, first_seen, variant_of, acronym_of, joint_frequency, 0::bigint AS frequency_here, kind
FROM compdb.candidates WHERE false;

COMMENT ON VIEW compdb.ngrams IS
    'Every run of one, two or three words, with MI and RFC derived from the current counts.';
COMMENT ON COLUMN compdb.ngrams.id IS 'The first 63 bits of the SHA-256 of lemmas, so the same in every corpus.';
COMMENT ON COLUMN compdb.ngrams.lemmas IS 'Lower-cased and singular, joined by spaces.';
COMMENT ON COLUMN compdb.ngrams.words IS '1, 2 or 3.';
COMMENT ON COLUMN compdb.ngrams.frequency IS 'Its occurrences.';
COMMENT ON COLUMN compdb.ngrams.documents IS 'The distinct texts that hold it.';
COMMENT ON COLUMN compdb.ngrams.mi IS 'Mutual information in bits; null for single words.';
COMMENT ON COLUMN compdb.ngrams.rfc IS 'Frequency over the mean frequency of n-grams of that length.';

COMMENT ON VIEW compdb.pos_contexts IS
    'The part-of-speech contexts of bigrams and trigrams.';
COMMENT ON COLUMN compdb.pos_contexts.ngram_id IS 'An id of ngrams.';
COMMENT ON COLUMN compdb.pos_contexts.left_tag IS 'The Universal POS tag before it; EDGE at the start of a sentence, PUNCT for any non-word.';
COMMENT ON COLUMN compdb.pos_contexts.pattern IS 'Its own tags, such as NOUN NOUN.';
COMMENT ON COLUMN compdb.pos_contexts.right_tag IS 'The tag after it.';
COMMENT ON COLUMN compdb.pos_contexts.frequency IS 'Its occurrences in this context.';

COMMENT ON VIEW compdb.cluster_stats IS
    'The clusters of the likelihood test at the last rescore. All but ngrams describe the Gaussian in use, built-in statistics included.';
COMMENT ON COLUMN compdb.cluster_stats.words IS '2 or 3.';
COMMENT ON COLUMN compdb.cluster_stats.cluster IS 'compound or non-compound.';
COMMENT ON COLUMN compdb.cluster_stats.ngrams IS 'The corpus''s own members, outliers included.';
COMMENT ON COLUMN compdb.cluster_stats.mean_mi IS 'Mean of MI.';
COMMENT ON COLUMN compdb.cluster_stats.sd_mi IS 'Standard deviation of MI.';
COMMENT ON COLUMN compdb.cluster_stats.mean_rfc IS 'Mean of RFC.';
COMMENT ON COLUMN compdb.cluster_stats.sd_rfc IS 'Standard deviation of RFC.';
COMMENT ON COLUMN compdb.cluster_stats.covariance IS 'Of MI and RFC.';
COMMENT ON COLUMN compdb.cluster_stats.correlation IS 'Of MI and RFC.';

COMMENT ON VIEW compdb.candidates IS
    'Every run of up to five words that could be a term, every label of a user interface, and every bigram and trigram that reaches min_frequency. Counts, mi, rfc and status are current; the rest is as of the last rescore.';
COMMENT ON COLUMN compdb.candidates.id IS 'As in ngrams.';
COMMENT ON COLUMN compdb.candidates.term IS 'The spelling that a lexicographer would write: from the text, and singular where that occurs. In German, the nominative with no article.';
COMMENT ON COLUMN compdb.candidates.lemmas IS 'As in ngrams.';
COMMENT ON COLUMN compdb.candidates.forms IS 'The term, and every other spelling in the text.';
COMMENT ON COLUMN compdb.candidates.words IS '1 to 5; a label may have up to 12.';
COMMENT ON COLUMN compdb.candidates.pattern IS 'Its commonest tags; of a longer label, the first five.';
COMMENT ON COLUMN compdb.candidates.frequency IS 'Its own occurrences. A run of four words or more counts only where it could be a term or a label.';
COMMENT ON COLUMN compdb.candidates.documents IS 'The distinct texts that hold it.';
COMMENT ON COLUMN compdb.candidates.mi IS 'As in ngrams; null except for bigrams and trigrams.';
COMMENT ON COLUMN compdb.candidates.rfc IS 'As in ngrams.';
COMMENT ON COLUMN compdb.candidates.ln_lambda IS 'The likelihood-ratio test''s score, for bigrams and trigrams that reach min_frequency; else null. To sort by it, add WHERE ln_lambda IS NOT NULL.';
COMMENT ON COLUMN compdb.candidates.probability IS 'That it is a term; 0 if its tags never make one. Variants share it.';
COMMENT ON COLUMN compdb.candidates.proposed IS 'Whether it is worth a reviewer''s time.';
COMMENT ON COLUMN compdb.candidates.status IS 'undecided, accepted, rejected or deferred. A decision covers all variants.';
COMMENT ON COLUMN compdb.candidates.first_seen IS 'When it entered the corpus.';
COMMENT ON COLUMN compdb.candidates.variant_of IS 'The candidate that stands for its group (heat sink, heat-sink, heatsink); null for that one itself.';
COMMENT ON COLUMN compdb.candidates.acronym_of IS 'The long form, where the text defines this acronym.';
COMMENT ON COLUMN compdb.candidates.joint_frequency IS 'The occurrences of all its variants together.';
COMMENT ON COLUMN compdb.candidates.kind IS 'term, name (also of programs and identifiers, which are seldom translated), acronym, UI label or verb. Variants share it.';

COMMENT ON VIEW compdb.rescore_runs IS
    'One row for each rescore that had something to do.';
COMMENT ON COLUMN compdb.rescore_runs.id IS 'Rises with each run, with gaps; it leaps after a restore.';
COMMENT ON COLUMN compdb.rescore_runs.finished_at IS 'When it ended.';
COMMENT ON COLUMN compdb.rescore_runs.candidates IS 'How many there were afterwards.';
COMMENT ON COLUMN compdb.rescore_runs.rescored IS 'How many were scored again.';
COMMENT ON COLUMN compdb.rescore_runs.seconds IS 'How long it took.';

COMMENT ON VIEW compdb.concordance_row IS
    'Always empty: the row type of concordance.';

COMMENT ON VIEW compdb.terms_in_row IS
    'Always empty: the row type of terms_in.';
