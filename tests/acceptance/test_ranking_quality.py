"""The shipped ranking on ACTER, on which nothing is fitted.

Scoring is in fixed point, so the figures are the same on every processor. A new fit, or a change to
the analyser, moves them by about half a point of F1, and by two in the first 100.
"""

import numpy as np
import pytest

from compdb.score.model.ranking import ranker
from scripts.quality import load_scorer, means, probabilities, read_trials

FLOORS = {
    "en": {"multi_word f1": 45.3, "multi_word p_at_100": 72, "all_terms f1": 47.3},
    "fr": {"multi_word f1": 34.5, "all_terms f1": 37.4},
    "nl": {"all_terms f1": 51.5},
}
IMPORT_GAINS = {"en": 8, "fr": 6, "nl": 11}
REVIEW_GAINS = {"en": 1.11, "fr": 1.15, "nl": 1.09}


@pytest.fixture(scope="module")
def trials(data):
    return read_trials(data)


@pytest.fixture(scope="module", params=FLOORS)
def measured(request, trials, data):
    return request.param, means(trials, ranker(request.param), load_scorer(data))


def test_quality_without_a_dictionary(measured):
    language, figures = measured
    for name, floor in FLOORS[language].items():
        assert figures[name] >= floor, name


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


def test_probabilities_are_calibrated(trials):
    """ACTER's lists are stricter than the labels that set the scale."""
    probability = np.concatenate([probabilities(each, ranker(each.language)) for each in trials])
    is_term = np.concatenate([each.is_term for each in trials])
    bands = np.digitize(probability, [0.05, 0.1, 0.2, 0.35, 0.5])
    for band in range(5):
        assert is_term[bands == band].mean() == pytest.approx(
            probability[bands == band].mean(), abs=0.08
        )
    assert is_term[bands == 5].mean() > 0.5
