import pytest

from scripts import measure_sources
from scripts.measure_checking import measure


@pytest.mark.parametrize("language", ["de", "fr", "nl"])
def test_a_check_raises_few_alarms_and_finds_planted_mistakes(data, language):
    figures = measure(data / "memories" / f"en-{language}", sample=6_000)
    assert figures.uses > 1_500
    assert len(figures.errors) <= 0.6 * figures.substring_alarms
    assert figures.share_found("left out", "left in English", "sibling") >= 0.98
    assert figures.share_found("forbidden") >= 0.98


def test_a_check_from_german_finds_planted_mistakes(data):
    figures = measure_sources.measure(data / "memories" / "en-de", sample=2_000)
    assert figures.planted > 1_000 and figures.share_found >= 0.97
