-- The public interface's own documentation. docs/sql.md is generated from it.

COMMENT ON VIEW compdb.documents IS
    'One row for each stored file.';
COMMENT ON COLUMN compdb.documents.id IS 'Stays the same when a revision replaces the text.';
COMMENT ON COLUMN compdb.documents.path IS 'The absolute path when it was ingested. A reused name appears more than once.';
COMMENT ON COLUMN compdb.documents.label IS 'The latest job it was ingested for.';
COMMENT ON COLUMN compdb.documents.words IS 'Its number of words.';
COMMENT ON COLUMN compdb.documents.ingested_at IS 'When its present text was stored.';
COMMENT ON COLUMN compdb.documents.copy_of IS 'The first document with the same text, which counts once; else null.';
COMMENT ON COLUMN compdb.documents.labels IS 'Every job it was ingested for, the latest last. Each of them finds it.';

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
    'Every run of up to five words whose tags could make a term, and every bigram and trigram that reaches min_frequency. Counts, mi, rfc and status are current; the rest is as of the last rescore.';
COMMENT ON COLUMN compdb.candidates.id IS 'As in ngrams.';
COMMENT ON COLUMN compdb.candidates.term IS 'The spelling that a lexicographer would write: from the text, and singular where that occurs.';
COMMENT ON COLUMN compdb.candidates.lemmas IS 'As in ngrams.';
COMMENT ON COLUMN compdb.candidates.forms IS 'Every spelling in the text, term first.';
COMMENT ON COLUMN compdb.candidates.words IS '1 to 5.';
COMMENT ON COLUMN compdb.candidates.pattern IS 'Its commonest tags.';
COMMENT ON COLUMN compdb.candidates.frequency IS 'Its own occurrences. A run of four or five words counts only where its tags could make a term.';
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

COMMENT ON VIEW compdb.dictionary IS
    'One row for each decided, imported or translated term.';
COMMENT ON COLUMN compdb.dictionary.id IS 'The entry''s own id.';
COMMENT ON COLUMN compdb.dictionary.term IS 'As it was typed, but for white space.';
COMMENT ON COLUMN compdb.dictionary.candidate_id IS 'The n-gram that it matches; null while the corpus has none.';
COMMENT ON COLUMN compdb.dictionary.status IS 'accepted, rejected, deferred, or undecided where only a note or translation is left.';
COMMENT ON COLUMN compdb.dictionary.note IS 'A free remark.';
COMMENT ON COLUMN compdb.dictionary.source IS 'The import that set the status; null for a person''s decision.';
COMMENT ON COLUMN compdb.dictionary.external_id IS 'Its id in that source.';
COMMENT ON COLUMN compdb.dictionary.decided_by IS 'Who set the status.';
COMMENT ON COLUMN compdb.dictionary.decided_at IS 'When.';

COMMENT ON VIEW compdb.translations IS
    'The translations of dictionary entries; several for each language.';
COMMENT ON COLUMN compdb.translations.entry_id IS 'An id of dictionary.';
COMMENT ON COLUMN compdb.translations.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.translations.language IS 'A tag such as de or pt-BR.';
COMMENT ON COLUMN compdb.translations.translation IS 'As it was typed.';
COMMENT ON COLUMN compdb.translations.usage IS 'preferred, admitted or forbidden.';

COMMENT ON VIEW compdb.history IS
    'Every decision and translation ever recorded.';
COMMENT ON COLUMN compdb.history.id IS 'Rises with each record.';
COMMENT ON COLUMN compdb.history.candidate_id IS 'The id that the term''s n-gram has or would have.';
COMMENT ON COLUMN compdb.history.term IS 'The entry''s term.';
COMMENT ON COLUMN compdb.history.change IS 'accepted, rejected, deferred, undone or translated; after a restore also proposed or unproposed.';
COMMENT ON COLUMN compdb.history.detail IS 'The note, the translation or the status taken back.';
COMMENT ON COLUMN compdb.history.changed_by IS 'The name given, else the login.';
COMMENT ON COLUMN compdb.history.login IS 'The database login, which cannot be chosen.';
COMMENT ON COLUMN compdb.history.changed_at IS 'When.';

COMMENT ON VIEW compdb.changes IS
    'What changes_since reads: the history, and the last time that each candidate became and stopped being proposed.';
COMMENT ON COLUMN compdb.changes.candidate_id IS 'As in history.';
COMMENT ON COLUMN compdb.changes.term IS 'The entry''s or candidate''s term.';
COMMENT ON COLUMN compdb.changes.change IS 'As in history, or proposed or unproposed.';
COMMENT ON COLUMN compdb.changes.changed_by IS 'As in history, or rescore.';
COMMENT ON COLUMN compdb.changes.changed_at IS 'When.';
COMMENT ON COLUMN compdb.changes.run_id IS 'The first rescore that saw it; null until one has.';

COMMENT ON VIEW compdb.rescore_runs IS
    'One row for each rescore that had something to do.';
COMMENT ON COLUMN compdb.rescore_runs.id IS 'Rises with each run, with gaps; it leaps after a restore.';
COMMENT ON COLUMN compdb.rescore_runs.finished_at IS 'When it ended.';
COMMENT ON COLUMN compdb.rescore_runs.candidates IS 'How many there were afterwards.';
COMMENT ON COLUMN compdb.rescore_runs.rescored IS 'How many were scored again.';
COMMENT ON COLUMN compdb.rescore_runs.seconds IS 'How long it took.';

COMMENT ON VIEW compdb.status IS
    'One row about the corpus.';
COMMENT ON COLUMN compdb.status.language IS 'Such as en.';
COMMENT ON COLUMN compdb.status.documents IS 'Its distinct texts.';
COMMENT ON COLUMN compdb.status.words IS 'Its number of words.';
COMMENT ON COLUMN compdb.status.stale IS 'Whether a change awaits a rescore.';

COMMENT ON VIEW compdb.concordance_row IS
    'Always empty: the row type of concordance.';

COMMENT ON VIEW compdb.terms_in_row IS
    'Always empty: the row type of terms_in.';

COMMENT ON FUNCTION compdb.lookup(text) IS
    'The row of any stored n-gram or dictionary entry, by any spelling, number and letter case. Scores are null where it is no candidate. Of entries such as CAN and can, the exact match gives the status.';
COMMENT ON FUNCTION compdb.concordance(text, bigint) IS
    'A term''s occurrences as path, before, match, after. Each distinct sentence comes before any repeat. A null max_rows gives all.';
COMMENT ON FUNCTION compdb.terms_in(text) IS
    'The candidates of a document, and every accepted entry that occurs in it, with the columns of candidates and frequency_here. doc is a path or folder as in documents, else a label, else an id; an unknown one is an error.';
COMMENT ON FUNCTION compdb.terms_in(bigint) IS
    'The same, for an id of documents.';
COMMENT ON FUNCTION compdb.changes_since(bigint) IS
    'What changed after a rescore run, oldest first. Each change comes at least once. For 0, or a run that the corpus does not know, it gives everything.';
COMMENT ON FUNCTION compdb.accept(text, text, text) IS
    'Accepts a term and its variants. For editors.';
COMMENT ON FUNCTION compdb.reject(text, text, text) IS
    'Rejects a term and its variants. For editors.';
COMMENT ON FUNCTION compdb.undo(text, text) IS
    'Takes a decision back. A person''s decision gives way to what an imported source said, if any did. For editors.';
COMMENT ON FUNCTION compdb.set_translation(text, text, text, text, text) IS
    'Adds a translation or changes its usage; a null usage deletes it. A new preferred one makes the old one admitted. A term with no entry is accepted. For editors.';
