"""A team server's first page, in Chromium."""

import os

import pytest
from playwright.sync_api import expect

from compdb.database import postgres
from tests.web.driving import banner, choose, drop, press, ready, saved
from tests.web.team import PASSWORD, client, sign_in

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def new_name(template):
    yield (name := f"{MARKUP} {os.getpid()}")
    address = postgres.locate(os.environ.get("COMPDB_TEST_URL"), name)
    if name in postgres.list_corpora(address):
        postgres.drop(address)


def test_an_administrator_sets_a_corpus_up(team, visit, new_name):
    page = sign_in(visit(team.url), "root")
    page.on("dialog", lambda question: question.accept())
    page.get_by_label("Name of the corpus").fill(new_name)
    page.get_by_label("Language of its documents").select_option("en")
    choose(page, "Create it")
    page.get_by_label("Name of the account").fill(MARKUP)
    page.get_by_label("Password, unless").fill(PASSWORD)
    choose(page, "Add the account")
    expect(page.get_by_label("Accounts")).to_contain_text(f"Added “{MARKUP}”")

    card = page.get_by_role("group", name=new_name)
    card.get_by_text("Members").click(timeout=90_000)
    card.get_by_label("Account").fill(MARKUP)
    card.get_by_label("Role").select_option("admin")
    choose(page, "Give the role")
    expect(card.locator(".row")).to_contain_text(f"{MARKUP} admin")
    card.get_by_text("Tokens for programs").click()
    card.get_by_label("What it is for").fill(MARKUP)
    choose(page, "Make a token")
    program = client(team, card.locator(".secret").text_content())
    assert program.post("session").json()["corpora"] == {new_name: "admin"}
    choose(page, "Revoke")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)
    assert program.post("session").json()["name"] is None

    choose(page, "Sign out")
    sign_in(page, MARKUP)
    expect(page.get_by_role("link")).to_have_text([new_name])
    expect(page.get_by_label("Accounts")).to_have_count(0)
    page.get_by_role("link").click()
    expect(page.locator("#empty")).to_contain_text("no text yet")
    drop(page, {"pump.txt": "Open the bleed valve slowly. Close the bleed valve."})
    choose(page, "Add them")
    expect(page.locator("#ingest .outcome")).to_contain_text("1 added", timeout=180_000)


def test_a_change_waits_for_its_reviewer_to_sign_in_again(team, accounts, manual, visit, decisions):
    page = visit(f"{team.url}?corpus={manual.address.corpus}")
    expect(sign_in(page, "reviewer", "wrong").get_by_role("status")).to_contain_text("is wrong")
    ready(sign_in(page, "reviewer"))
    accounts.set_password("reviewer", PASSWORD)  # which ends the session
    press(page, "a")
    expect(banner(page)).to_contain_text("You are not signed in")
    page.on("dialog", lambda question: question.accept())
    page.reload()
    saved(ready(sign_in(page, "reviewer")))
    assert list(decisions().values()) == ["accepted"]
    assert manual.history()[0]["done_by"] == "reviewer"
