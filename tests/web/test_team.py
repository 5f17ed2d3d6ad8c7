"""Two reviewers, an approver and a translator, each in a browser with their own role."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from compdb.accounts.access import Actor
from tests.web.driving import choose, go_to, press, ready, saved, write


@pytest.fixture
def seat(manual, serving, visit):
    """Opens the corpus for a person with a role."""
    name = manual.address.corpus
    with ExitStack() as servers:

        def seat(person, role):
            server = servers.enter_context(
                serving(manual, by=Actor(person, "session", {name: role}))
            )
            return visit(f"{server.url}?corpus={name}")

        yield seat
    for table in ("approval_rule", "waiting", "term_proposals"):
        manual.sql(f"DELETE FROM compdb_internal.{table}")


def served(corpus):
    rows = corpus.sql("SELECT term, translation FROM mt_glossary_for('de')")
    return {row["term"]: row["translation"] for row in rows}


def card(page, term):
    return page.get_by_role("article", name=term, exact=True)


def test_two_reviewers_and_an_approver(manual, seat):
    manual.set_translation("heat sink", "de", "Kühlkörper")
    manual.require_approval()
    a, b, c = (
        ready(seat(*who)) for who in [("A", "reviewer"), ("B", "reviewer"), ("C", "approver")]
    )
    go_to(a, "heat sink")
    write(a, "t", "Kühler")
    go_to(b, "yaw motor")
    write(b, "t", "Giermotor")
    expect(a.locator("#approval")).to_have_text("Waits for approval")
    expect(c.locator("#waiting-count")).to_have_text("2")
    assert served(manual) == {"heat sink": "Kühlkörper"}

    press(c, "a")
    expect(c.locator("#last")).to_have_text("Your role cannot change entries.")
    press(c, "q")
    expect(card(c, "heat sink")).to_contain_text("de: Kühlkörperpreferrednone")
    card(c, "heat sink").get_by_label("Why it goes back").fill("The client says Kühlrippe.")
    card(c, "heat sink").get_by_role("button", name="Return").click()
    expect(a.locator("#approval")).to_have_text("Returned by C: The client says Kühlrippe.")
    expect(a.locator("#waiting-count")).to_have_text("1")

    # B changes the entry after C has read it.
    write(b, "t", "Azimutmotor")
    saved(b)
    card(c, "yaw motor").get_by_role("button", name="Approve").click()
    expect(card(c, "yaw motor")).to_contain_text("someone has changed it since")
    assert served(manual) == {"heat sink": "Kühlkörper"}

    write(a, "t", "Kühlrippe")
    saved(a)
    press(a, "q")
    expect(card(a, "heat sink")).to_contain_text("Kühlrippe")
    expect(a.get_by_role("button", name="Approve")).to_have_count(0)
    choose(c, "Refresh")
    expect(card(c, "yaw motor")).to_contain_text("Azimutmotor")
    choose(c, "Approve all shown")
    expect(card(c, "heat sink")).to_contain_text("Approved.")
    assert served(manual) == {"heat sink": "Kühlrippe", "yaw motor": "Azimutmotor"}
    expect(b.locator("#approval")).to_be_empty()


def test_translator_looks_up_and_proposes(manual, seat):
    senses = [{"definition": "A <b>finned</b> block"}]
    manual.edit_entry("heat sink", {"status": "accepted", "note": "internal", "senses": senses})
    manual.set_translation("heat sink", "de", "Kühlkörper")
    manual.set_translation("heat sink", "de", "Wärmesenke", "forbidden")
    page = seat("T", "translator")
    expect(page.locator("#user")).to_have_text("T")
    page.get_by_role("searchbox").fill("kuhlkorper")
    entry = card(page, "heat sink")
    expect(entry).to_contain_text("A <b>finned</b> block")
    expect(entry.locator(".forbidden")).to_have_text("Wärmesenke forbidden")
    expect(entry).not_to_contain_text("internal")

    choose(page, "Propose a translation")
    page.keyboard.type("dissipateur")
    press(page, "Enter")
    expect(page.locator("#propose .outcome")).to_have_text("Name the language of the translation.")
    page.get_by_label("Its language").fill("French")
    press(page, "Enter")
    expect(page.locator("#proposals")).to_contain_text("Waits for a reviewer")

    reviewer = ready(seat("A", "reviewer"))
    press(reviewer, "q")
    reviewer.get_by_label("Answer to the translator").fill("Thank you.")
    card(reviewer, "heat sink").get_by_role("button", name="Accept", exact=True).click()
    expect(card(reviewer, "heat sink")).to_contain_text("Accepted.")
    page.reload()
    expect(page.locator("#proposals")).to_contain_text("Accepted by A")
    expect(page.locator("#proposals")).to_contain_text("Thank you.")
    page.get_by_role("searchbox").fill("dissipateur")
    expect(entry).to_contain_text("French")
