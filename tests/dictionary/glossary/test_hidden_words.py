"""Signs that a reader does not see as part of a word never hide a term."""

import pytest

from compdb.dictionary.glossary.markup import prose_of


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("Stop the _heat pump_.", "Stop the heat pump."),
        ("Heat &pump", "Heat pump"),
        ("Heat p&ump", "Heat pump"),
        ("_Heat pump", "Heat pump"),
        ("heat\u200b pump", "heat pump"),
        ("Stop.\\nHeat pump", "Stop. Heat pump"),
        ("the ﬁlter", "the filter"),
        ("[Tap](#valve)", "[Tap] ¦ "),
        ("Off<!-- heat pump -->", "Off … "),
    ],
)
def test_they_are_taken_out(text, prose):
    assert prose_of(text).text == prose


@pytest.mark.parametrize(
    "text", ["R&D", "nuts & bolts", "the _id of heat_pump", "C:\\new", "[nut](s)"]
)
def test_signs_that_mean_something_stay(text):
    assert prose_of(text).text == text
