"""The ranking on ACTER, each domain with numbers that have seen it in no language.

Training differs in its last bits from one processor to another, and two fits then differ by about
half a point of F1, and by two in the first 100. So the floors are for the numbers that
`scripts.fit_ranking` wrote beside the shipped ones: scoring is in fixed point, and gives the same
figures everywhere. The one test that fits afresh has a floor far beyond such chance.
"""

import numpy as np
import pytest

from compdb.score.model.ranking import Ranker
from compdb.score.model.ranking import ranker as built_in
from scripts.fit_ranking import fit_without, lesson_of, read_trials
from scripts.quality import held_out, load_scorer, means, probabilities

FLOORS = {
    "en": {"multi_word f1": 40.5, "multi_word p_at_100": 66, "all_terms f1": 43},
    "fr": {"multi_word f1": 35.5, "all_terms f1": 38},
    "nl": {"all_terms f1": 48},
}
IMPORT_GAINS = {"en": 13, "fr": 8, "nl": 15}
REVIEW_GAINS = {"en": 1.15, "fr": 1.12, "nl": 1.1}


@pytest.fixture(scope="module")
def trials(data):
    return read_trials(data / "acter")


@pytest.fixture(scope="module")
def rankers(trials):
    return held_out(trials)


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


def test_a_fresh_fit_ranks_and_learns(trials, data):
    """Without the manuals, which would have to be downloaded."""
    english = [trial for trial in trials if trial.language == "en"]
    lessons = list(map(lesson_of, english))
    fitted = [(t, Ranker("en", fit_without(t.domain.name, lessons, english))) for t in english]
    figures = means(fitted, "en", load_scorer(data))
    assert figures["multi_word f1"] >= 37
    assert figures["half with"] >= figures["half without"] + 5
