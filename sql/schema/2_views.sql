-- The public views. Users build on them: append columns, and never change or drop one.

CREATE OR REPLACE VIEW compdb.documents AS
SELECT document.id, document.path COLLATE "default", document.labels[cardinality(document.labels)] AS label,
    content.words, document.ingested_at,
    (SELECT min(earlier.id) FROM compdb_internal.documents AS earlier
     WHERE earlier.content_id = document.content_id AND earlier.id < document.id) AS copy_of,
    document.labels
FROM compdb_internal.documents AS document
JOIN compdb_internal.contents AS content ON content.id = document.content_id;

-- The next three functions keep the views' plans small, and so quick to start, which is most of
-- what a lookup costs. A view's reader runs them, so they need the owner's rights.

-- log2 of P(x y) / P(x) P(y), or of P(x y z) / (P(x) P(y) P(z) + P(x) P(y z) + P(x y) P(z)).
CREATE OR REPLACE FUNCTION compdb_internal.mi(joined text, occurrences float8) RETURNS float8
LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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
    RETURN ln(occurrences / n / CASE cardinality(w) WHEN 2 THEN p[1] * p[2]
              ELSE p[1] * p[2] * p[3] + p[1] * p[5] + p[4] * p[3] END) / ln(2::float8);
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.main_pattern(ngram bigint, words integer) RETURNS integer
LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN (SELECT code / 18 % (18 ^ words)::integer FROM compdb_internal.contexts
            WHERE ngram_id = ngram GROUP BY 1 ORDER BY sum(frequency) DESC, 1 LIMIT 1);
END $$;

-- Of the entries for an n-gram or its variants, the one whose capitals are most like its own decides.
CREATE OR REPLACE FUNCTION compdb_internal.status_of(ngram bigint, variants bigint, spelled text)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    capitals integer := compdb_internal.capitals(spelled);
BEGIN
    RETURN (SELECT status FROM compdb_internal.entries
            WHERE ngram_id = ngram OR variant_key = variants
            ORDER BY status = 'undecided', abs(compdb_internal.capitals(term) - capitals), decided_at DESC, id DESC
            LIMIT 1);
END $$;

-- Stored n-grams of any length, with MI and RFC from the current counts.
CREATE OR REPLACE VIEW compdb_internal.measured AS
SELECT ngram.*,
    CASE WHEN ngram.words IN (2, 3) THEN compdb_internal.mi(ngram.lemmas, ngram.frequency) END AS mi,
    (SELECT ngram.frequency::float8 * total.ngrams / total.frequency
     FROM compdb_internal.totals AS total WHERE total.words = ngram.words) AS rfc
FROM compdb_internal.ngrams AS ngram;

CREATE OR REPLACE VIEW compdb.ngrams AS
SELECT id, lemmas COLLATE "default", words::bigint, frequency::bigint, documents::bigint, mi, rfc
FROM compdb_internal.measured
WHERE words <= 3;

CREATE OR REPLACE VIEW compdb.pos_contexts AS
SELECT context.ngram_id,
    compdb_internal.tag(context.code, ngram.words + 1) AS left_tag,
    compdb_internal.pattern(context.code / 18, ngram.words) AS pattern,
    compdb_internal.tag(context.code, 0) AS right_tag,
    context.frequency::bigint
FROM compdb_internal.contexts AS context
JOIN compdb_internal.ngrams AS ngram ON ngram.id = context.ngram_id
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
        coalesce(score.pattern, compdb_internal.main_pattern(ngram.id, ngram.words)), ngram.words
    ) AS pattern,
    ngram.frequency::bigint, ngram.documents::bigint, ngram.mi, ngram.rfc,
    likelihood.ln_lambda, score.probability, score.proposed,
    CASE WHEN EXISTS (SELECT FROM compdb_internal.entries WHERE ngram_id = ngram.id OR variant_key = score.variant_key)
        THEN compdb_internal.status_of(ngram.id, score.variant_key, spelled.forms[1]) ELSE 'undecided'
    END COLLATE "default" AS status,
    ngram.first_seen, score.variant_of,
    (SELECT long_form_id FROM compdb_internal.acronyms WHERE acronym_id = ngram.id
     ORDER BY evidence DESC, long_form_id LIMIT 1) AS acronym_of,
    score.joint_frequency::bigint,
    score.id AS score_id, score.variant_key
FROM compdb_internal.measured AS ngram
LEFT JOIN compdb_internal.scores AS score ON score.id = ngram.id
LEFT JOIN compdb_internal.likelihoods AS likelihood ON likelihood.id = ngram.id
CROSS JOIN LATERAL (
    SELECT coalesce(
        score.forms,
        CASE WHEN score.id IS NULL THEN compdb_internal.spellings(ngram.lemmas, ngram.forms, ngram.evidence) END,
        ARRAY[ngram.lemmas]
    )
) AS spelled (forms);

CREATE OR REPLACE VIEW compdb.candidates AS
SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda, probability,
    proposed, status, first_seen, variant_of, acronym_of, joint_frequency
FROM compdb_internal.described
WHERE score_id IS NOT NULL;

CREATE OR REPLACE VIEW compdb.dictionary AS
SELECT entry.id, entry.term COLLATE "default",
    coalesce(
        (SELECT id FROM compdb_internal.ngrams WHERE id = entry.ngram_id),
        (SELECT coalesce(variant_of, id) FROM compdb_internal.scores
         WHERE variant_key = entry.variant_key LIMIT 1)
    ) AS candidate_id,
    entry.status, entry.note, entry.source, entry.external_id, entry.decided_by, entry.decided_at
FROM compdb_internal.entries AS entry;

CREATE OR REPLACE VIEW compdb.translations AS
SELECT translation.entry_id, entry.term COLLATE "default", translation.language,
    translation.translation, translation.usage
FROM compdb_internal.translations AS translation
JOIN compdb_internal.entries AS entry ON entry.id = translation.entry_id;

CREATE OR REPLACE VIEW compdb.history AS
SELECT id, ngram_id AS candidate_id, term, change, detail, changed_by, login, changed_at
FROM compdb_internal.history
WHERE change <> 'rematched';

CREATE OR REPLACE VIEW compdb.changes AS
SELECT ngram_id AS candidate_id, term, change, changed_by, changed_at, run_id
FROM compdb_internal.history
WHERE change <> 'rematched'
UNION ALL
SELECT candidate_id, term, CASE WHEN proposed THEN 'proposed' ELSE 'unproposed' END, 'rescore',
    (SELECT finished_at FROM compdb_internal.rescore_runs WHERE id = run_id), run_id
FROM compdb_internal.proposals;

CREATE OR REPLACE VIEW compdb.rescore_runs AS
SELECT id, finished_at, candidates, rescored, seconds FROM compdb_internal.rescore_runs;

CREATE OR REPLACE VIEW compdb.status AS
SELECT language,
    (SELECT count(*) FROM compdb_internal.contents) AS documents,
    coalesce((SELECT frequency FROM compdb_internal.totals WHERE words = 1), 0) AS words,
    EXISTS (SELECT FROM compdb_internal.pending)
        OR EXISTS (SELECT FROM compdb_internal.history WHERE run_id IS NULL AND change <> 'translated')
        OR coalesce(
            (SELECT settings - 'threshold' FROM compdb_internal.rescore_runs ORDER BY id DESC LIMIT 1)
            <> (SELECT jsonb_object_agg(name, value) - 'threshold' FROM compdb_internal.settings),
            false
        ) AS stale
FROM compdb_internal.corpus;

-- Two empty views that only give functions their row types, which can then grow.
CREATE OR REPLACE VIEW compdb.concordance_row AS
SELECT ''::text AS path, ''::text AS before, ''::text AS match, ''::text AS after WHERE false;

CREATE OR REPLACE VIEW compdb.terms_in_row AS
SELECT id, term, lemmas, forms, words, pattern, frequency, documents, mi, rfc, ln_lambda, probability,
    proposed, status, first_seen, variant_of, acronym_of, joint_frequency, 0::bigint AS frequency_here
FROM compdb.candidates WHERE false;
