"""The ranking on ACTER, each domain with a model that was fitted on the other two.

The manuals would have to be downloaded, so they are left out of these fits, which therefore do
worse than docs/ranking.md reports, most of all in French. The numbers for commercial use, which are
fitted on the manuals alone, are tested as they are shipped. The floors leave room for what two
fits differ by, since training differs in its last bits from one processor to another: about half a
point of F1, and two in the first 100.
"""

import numpy as np
import pytest

from compdb.model.ranking import ranker as built_in
from scripts.fit_ranking import examples_of, read_trials
from scripts.quality import held_out, load_scorer, means, probabilities

FLOORS = {
    "en": {"multi_word f1": 40.5, "multi_word p_at_100": 66, "all_terms f1": 43},
    "fr": {"multi_word f1": 32.5, "all_terms f1": 34.5},
    "nl": {"all_terms f1": 48},
}
IMPORT_GAINS = {"en": 9, "fr": 8, "nl": 15}
REVIEW_GAINS = {"en": 1.12, "fr": 1.12, "nl": 1.1}


@pytest.fixture(scope="module")
def rankers(data):
    trials = read_trials(data / "acter")
    return list(held_out(trials, list(map(examples_of, trials)), others=[]))


@pytest.fixture(scope="module", params=FLOORS)
def measured(request, rankers, data):
    return request.param, means(rankers, request.param, load_scorer(data))


def test_quality_without_a_dictionary(measured):
    language, figures = measured
    for name, floor in FLOORS[language].items():
        assert figures[name] >= floor, name


def test_the_numbers_that_never_saw_acter(rankers, data):
    shipped = [(trial, built_in(trial.language, is_commercial=True)) for trial, _ in rankers]
    figures = means(shipped, "en", load_scorer(data))
    assert figures["multi_word f1"] >= 39.5
    assert figures["half with"] >= figures["half without"] + 2


def test_half_of_the_terms_improve_the_rest(measured):
    language, figures = measured
    assert figures["half with"] >= figures["half without"] + IMPORT_GAINS[language]


def test_decisions_find_more_terms(measured):
    language, figures = measured
    assert figures["review with"] >= figures["review without"] * REVIEW_GAINS[language]


@pytest.mark.parametrize("dictionary", ["foreign", "general"])
def test_an_unrelated_dictionary_does_no_harm(measured, dictionary):
    _, figures = measured
    assert figures[f"{dictionary} with"] >= figures[f"{dictionary} without"] - 0.5


def test_probabilities_are_calibrated(rankers):
    probability = np.concatenate([probabilities(trial, ranker) for trial, ranker in rankers])
    is_term = np.concatenate([trial.is_term for trial, _ in rankers])
    bands = np.digitize(probability, [0.05, 0.1, 0.2, 0.35, 0.5])
    for band in range(5):
        assert is_term[bands == band].mean() == pytest.approx(
            probability[bands == band].mean(), abs=0.04
        )
    assert is_term[bands == 5].mean() > 0.5
