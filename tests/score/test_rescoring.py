import math

import numpy as np
import pytest

from compdb.errors import CompdbError
from compdb.score.model.clusters import Gaussian, chain_cells, count_chain, log_chain
from tests.texts import MANUAL, manual, scores


@pytest.fixture
def scored(corpus, write):
    corpus.ingest([MANUAL, write("large.txt", manual(0, 900))])
    corpus.rescore()
    return corpus


def test_mi_and_rfc_follow_the_current_counts(corpus, write):
    corpus.ingest(write("a.txt", "ice cream cone, ice cream van, dry ice"))
    rows = {row["lemmas"]: row for row in corpus.sql("TABLE ngrams")}
    assert rows["ice cream"]["mi"] == pytest.approx(math.log2((2 / 8) / (3 / 8 * 2 / 8)))
    by_chance = 3 / 8 * 2 / 8 * 1 / 8 + 3 / 8 * 1 / 8 + 2 / 8 * 1 / 8
    assert rows["ice cream van"]["mi"] == pytest.approx(math.log2(1 / 8 / by_chance))
    assert rows["ice cream"]["rfc"] == pytest.approx(2 / (5 / 4))
    assert rows["ice"]["mi"] is None


def test_a_gaussian_drops_outliers_once_and_divides_by_the_count():
    points = np.array([[0.0, 2.0] * 10 + [100.0], [1.0, 1.0, 3.0, 3.0] * 5 + [2.0]])
    fitted = Gaussian.fit(points)
    assert (fitted.weight, fitted.mean.tolist()) == (20, [1, 2])
    assert fitted.covariance == pytest.approx(np.eye(2))
    assert fitted.log_density(np.array([[2.0], [2.0]])) == pytest.approx(
        -0.5 - math.log(2 * math.pi)
    )


def test_a_chain_cell_is_smoothed_by_a_half():
    codes = np.array([1, 1, 2])
    probabilities = np.exp(log_chain(count_chain(codes, 2)))[chain_cells(codes[:1], 2)[0]]
    assert probabilities == pytest.approx([3.5 / 12] * 3 + [2.5 / 12])


def test_small_changes_rescore_a_part_and_stay_close_to_a_full_pass(scored, write):
    for step in range(8):
        scored.ingest(write(f"{step}.txt", manual(step + 1, 2)))
        if step % 3 == 0:
            scored.accept(scored.top(1)[0]["term"])
        if step == 5:
            scored.remove(MANUAL)
        report = scored.rescore()
        assert not report.full
        assert 0 < report.rescored < report.candidates
    assert report.candidates == scored.sql("SELECT count(*) FROM candidates")[0]["count"]
    compared = scored.verify().scores
    assert compared["tested"] > 500
    assert compared["mismatched"] == compared["probability_off"] == compared["ln_lambda_off"] == 0


def test_models_that_no_score_rests_on_are_forgotten(scored, monkeypatch):
    monkeypatch.setattr("compdb.score.job._RUNS_BETWEEN_SWEEPS", 1)
    for decide in (scored.reject, scored.undo) * 2:
        decide("heat pump")
        scored.rescore()
    assert len(scored.sql("TABLE compdb_internal.models")) == 3
    assert scored.explain("heat pump").likelihood


def test_a_rescore_with_nothing_to_do_does_nothing(scored):
    scored.config("threshold", 2)
    assert not scored.status()["stale"]
    assert (scored.rescore().rescored, len(scored.sql("TABLE rescore_runs"))) == (0, 1)


@pytest.mark.parametrize(("setting", "value"), [("min_frequency", 2), ("prior_weight", 0.01)])
def test_settings_take_effect_at_the_next_rescore(scored, setting, value):
    before = scores(scored)
    scored.config(setting, value)
    assert scored.status()["stale"]
    scored.rescore()
    assert scores(scored) != before
    assert scored.verify().ok


def test_ln_lambda_is_set_for_just_the_frequent_bigrams_and_trigrams(scored):
    assert scored.sql(
        "SELECT id FROM candidates WHERE ln_lambda IS NOT NULL ORDER BY id"
    ) == scored.sql("SELECT id FROM ngrams WHERE words > 1 AND frequency >= 3 ORDER BY id")
    assert scored.lookup("heat pump")["ln_lambda"] > 0 > scored.lookup("of the")["ln_lambda"]


def test_decisions_refit_the_compound_cluster(scored):
    query = "SELECT ngrams, mean_mi FROM cluster_stats WHERE words = 2 AND cluster = 'compound'"
    (before,) = scored.sql(query)
    scored.accept("heat pump", "fault codes", "unseen term")
    scored.rescore()
    (after,) = scored.sql(query)
    assert (before["ngrams"], after["ngrams"]) == (0, 2)
    assert after["mean_mi"] != before["mean_mi"]


def test_a_few_very_frequent_terms_do_not_stretch_the_compound_cluster(corpus, write):
    corpus.ingest([MANUAL, write("a.txt", "Check the tie rod. " * 500)])
    query = "SELECT sd_rfc FROM cluster_stats WHERE words = 2 AND cluster = 'compound'"
    corpus.rescore()
    before = corpus.sql(query)
    corpus.accept("tie rod")
    corpus.rescore()
    assert corpus.sql(query) == before


def test_decisions_move_the_candidates_that_share_a_word(scored):
    def probability():
        return scored.lookup("bypass valve")["probability"]

    neutral, valves = probability(), ["diverter valve", "shut-off valve", "reversing valve"]
    scored.accept(*valves)
    scored.rescore()
    favoured = probability()
    scored.reject(*valves)
    scored.rescore()
    assert probability() < favoured
    assert neutral < favoured
    scored.undo(*valves)
    scored.undo(*valves)
    scored.rescore()
    assert probability() == neutral


def test_too_small_a_dictionary_for_prior_weight_0_changes_nothing(scored):
    before = scores(scored)
    scored.config("prior_weight", 0)
    with pytest.raises(CompdbError, match="compdb config prior_weight 1"):
        scored.rescore()
    assert scores(scored) == before


def test_explain_adds_up_to_the_stored_scores_after_the_model_has_moved(scored, write):
    scored.ingest(write("more.txt", manual(5, 3)))
    scored.accept("oil filter")
    scored.rescore()
    for term in ("defrost cycle", "oil valve", "pressure relief valve", "heatsink"):
        explained = scored.explain(term)
        log_odds = sum(reason.effect for reason in explained.reasons)
        assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(
            explained.candidate["probability"], 1e-4
        )
        if shares := explained.likelihood:
            total = shares.prior + shares.gaussian + sum(c.share for c in shares.contexts)
            assert total == pytest.approx(explained.candidate["ln_lambda"])


def test_variants_are_listed_and_decided_as_one(corpus, write):
    corpus.ingest(
        write("a.txt", "The heat sink is hot. Clean the heat-sink. Fit a heatsink. Two heat sinks.")
    )
    corpus.rescore()
    (listed,) = [row for row in corpus.top(words=range(1, 6)) if "sink" in row["term"][4:]]
    assert (listed["term"], listed["frequency"]) == ("heat sink", 4)
    assert sorted(listed["variants"]) == ["heat-sink", "heatsink"]
    assert corpus.lookup("heatsink")["variant_of"] == listed["id"]
    assert len(corpus.contexts("heatsink")) == 4
    corpus.accept("heat-sink")
    assert {corpus.lookup(term)["status"] for term in ("heat sink", "heatsink")} == {"accepted"}
    corpus.reject("heat sinks")
    corpus.rescore()
    apart = [corpus.lookup(term) for term in ("heat sink", "heat-sink")]
    assert [(row["status"], row["joint_frequency"]) for row in apart] == [
        ("rejected", 2),
        ("accepted", 1),
    ]


def test_an_acronym_is_linked_to_its_long_form(scored):
    assert scored.lookup("EEV")["acronym_of"] == scored.lookup("electronic expansion valve")["id"]


def test_a_fragment_is_not_proposed(scored):
    assert scored.lookup("pressure relief valve")["proposed"]
    assert not scored.lookup("pressure relief")["proposed"]
    assert not scored.lookup("relief valve")["proposed"]


def test_repeated_text_is_no_new_evidence(corpus, write):
    text = MANUAL.read_text(encoding="utf-8") + "\n\nAll trade marks belong to the Acme Group.\n"
    corpus.ingest(write("v1.md", text))
    corpus.rescore()
    before = [row["term"] for row in corpus.top(30)]
    corpus.ingest([write(f"v{n}.md", f"{text}\n{n}\n") for n in (2, 3)])
    corpus.ingest(
        [write(f"{n}.txt", f"All trade marks belong to the Acme Group.\n\n{n}") for n in range(30)]
    )
    corpus.rescore()
    assert [row["term"] for row in corpus.top(30)] == before


def test_verify_notices_a_wrong_count_and_a_wrong_score(scored, run):
    assert run("verify").status == 0
    scored.sql("UPDATE compdb_internal.likelihoods SET ln_lambda = -9 WHERE ln_lambda > 20")
    assert "wrong side" in run("verify").out
    scored.sql("UPDATE compdb_internal.counts SET frequency = 99 WHERE lemmas = 'heat pump'")
    result = run("verify")
    assert result.status == 1
    assert "heat pump" in result.out


def test_verify_notices_one_probability_that_is_slightly_off(scored):
    scored.sql(
        "UPDATE compdb_internal.scores SET probability = probability + 1e-6 "
        "WHERE lemmas = 'heat pump'"
    )
    assert scored.verify().scores["probability_off"] == 1
    assert not scored.verify().ok


def test_evaluate_counts_by_length_and_threshold(scored, write):
    gold = write("gold.txt", "heat pumps\nFault Code\ndrip tray\nnot in it\nflux capacitor\n")
    measures = {(m.score, m.words, m.threshold): m for m in scored.evaluate(gold)}
    bigrams = measures["ln_lambda", "2", "0"]
    assert (bigrams.right, bigrams.recall, bigrams.coverage) == (2, 100, 50)
    assert bigrams.precision == round(200 / bigrams.listed, 1)
