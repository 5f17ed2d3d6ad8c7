"""The conflicts that imports leave open, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import choose, go_to

TERMBASE = "en,de\nheat sink,Wärmesenke\nyaw motor,Giermotor\n"


def preferred(corpus):
    rows = corpus.sql("SELECT translation FROM translations WHERE usage = 'preferred'")
    return {row["translation"] for row in rows}


@pytest.fixture
def contradicted(manual, write):
    for term, german in [("heat sink", "Kühlkörper"), ("yaw motor", "Azimutmotor")]:
        manual.accept(term, by="Ada")
        manual.set_translation(term, "de", german, by="Ada")
    manual.import_dictionary(write("client.csv", TERMBASE), source="client")
    return manual


def test_conflicts_are_settled_on_the_term_or_in_their_list(contradicted, page):
    go_to(page, "heat sink")
    expect(page.locator("#imported")).to_contain_text(
        "client has de: Wärmesenke (preferred), but Ada has de: Kühlkörper (preferred)."
    )
    choose(page, "Take the import’s")
    expect(page.locator("#imported")).to_be_hidden()
    expect(page.locator("#translations .preferred")).to_contain_text("Wärmesenke")
    choose(page, "1 conflict")
    choose(page, "Keep the entry")
    expect(page.locator("#open-imports")).to_be_hidden()
    assert preferred(contradicted) == {"Wärmesenke", "Azimutmotor"}
    assert contradicted.history()[0]["done_by"] == "tester"


def test_a_conflict_that_has_changed_since_it_was_shown_is_not_settled(contradicted, reviewer):
    ask = reviewer("tester")
    shown = ask("import_conflicts").json["terms"][0]
    contradicted.set_translation("heat sink", "de", "Kühlblech", by="Ada")
    answer = ask("settle", term=shown["term"], seen=shown["conflicts"], take=True)
    assert answer.status_code == 409
    assert preferred(contradicted) == {"Kühlblech", "Azimutmotor"}
