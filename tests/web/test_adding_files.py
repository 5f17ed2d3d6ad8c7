"""The dialog "Add files", and a page that starts without a corpus, in Chromium."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from compdb import Corpus
from compdb.database import postgres
from tests.web.driving import choose, drop, listed, press, ready

PUMP = "Open the bleed valve slowly. The bleed valve lets the air out. Close the bleed valve.\n"
TANK = "Drain the buffer tank once a year. The buffer tank stores the hot water for the house.\n"
FRENCH = "Videz le ballon tampon une fois par an. Le ballon tampon stocke l'eau chaude du logis.\n"
GERMAN = "Die Wärmepumpe heizt das Haus. Prüfen Sie die Wärmepumpe, wenn es draußen kalt wird.\n"


def chosen(page):
    return page.locator("#ingest .names .text")


def choose_translation(page, name, text, language):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#ingest [type=file]").last.set_input_files(file)
    page.get_by_label("Language of that translation").fill(language)


def add(page, job, outcome):
    page.get_by_label("Name of the job").fill(job)
    choose(page, "Add them")
    expect(page.locator("#ingest .outcome")).to_contain_text(outcome, timeout=90_000)


@pytest.fixture
def empty_page(corpus, serving, visit):
    with serving(corpus) as server:
        page = visit(server.url)
        expect(page.locator("#empty")).to_contain_text("no text yet")
        yield page


@pytest.fixture
def missing(template):
    """A corpus that does not exist."""
    with Corpus(os.environ.get("COMPDB_TEST_URL"), f"Kunde ü/{os.getpid()}") as corpus:
        yield corpus
        if corpus.exists():
            corpus.close()
            postgres.drop(corpus.address)


def test_first_files_create_the_corpus_in_their_language(missing, manual, serving, visit):
    with serving(missing) as server:
        page = visit(server.url)
        expect(page.locator("#first")).to_contain_text(f"no corpus “{missing.address.corpus}” yet")
        expect(page.get_by_role("link", name=manual.address.corpus, exact=True)).to_be_visible()
        drop(page, {"Anleitung.txt": GERMAN})
        language = page.get_by_label("Language of the documents")
        expect(language).to_have_value("")
        assert not missing.exists()
        language.select_option("de")
        add(page, "erster", "1 added")
        assert missing.status()["language"] == "de"
        assert missing.history()[0]["done_by"] == "tester"
        choose(page, "Review this job")
        press(page, "/")
        page.keyboard.type("Wärmepumpe")
        expect(page.locator("#term")).to_have_text("Wärmepumpe")

        page.locator("#corpus").click()
        page.get_by_role("link", name=manual.address.corpus, exact=True).click()
        assert "heat pump" in listed(ready(page))


def test_a_job_keeps_the_text_that_it_was_given(empty_page, corpus):
    page = empty_page
    drop(page, {"pump.txt": PUMP, "tank.txt": TANK})
    add(page, "first", "2 added")
    drop(page, {"pump.txt": f"{PUMP}Wipe it dry.", "tank.txt": TANK})
    add(page, "second", "1 copy")
    drop(page, {"tank.txt": f"{TANK}\nCheck the anode rod. Change a worn anode rod."})
    add(page, "second", "1 replaced")
    jobs = sorted((*each["labels"], Path(each["path"]).name) for each in corpus.documents())
    assert jobs == [
        (job, f"{name}.txt") for job in ("first", "second") for name in ("pump", "tank")
    ]
    choose(page, "Review this job")
    page.get_by_label("Not in").select_option("label:first")
    expect(page.locator("#list .term", has_text="buffer tank")).to_have_count(0)
    expect(page.locator("#list .term").get_by_text("anode rod", exact=True)).to_be_visible()


def test_drops_add_up_and_each_file_can_be_removed(empty_page, corpus):
    page = empty_page
    drop(page, {"pump.txt": PUMP})
    drop(page, {"tank.txt": TANK, "wrong.txt": "Not this one."})
    choose_translation(page, "ballon.txt", FRENCH, "fr")
    expect(chosen(page)).to_have_text(["pump.txt", "tank.txt", "wrong.txt", "ballon.txt"])
    choose(page, "Remove wrong.txt")
    choose(page, "Remove ballon.txt")
    expect(page.get_by_label("Language of that translation")).to_have_value("")
    add(page, "job", "2 added")
    assert [Path(each["path"]).name for each in corpus.documents()] == ["pump.txt", "tank.txt"]
    assert corpus.status()["pairs"] == {}


def test_nothing_is_left_from_the_last_use(empty_page, corpus):
    page = empty_page
    language = page.get_by_label("Language of that translation")
    drop(page, {"tank.txt": TANK})
    choose_translation(page, "ballon.txt", FRENCH, "French")
    add(page, "job", "in fr")
    french = corpus.status()["pairs"]

    drop(page, {"tank.txt": TANK})
    expect(language).to_have_value("")
    choose_translation(page, "Speicher.txt", "Leeren Sie den Speicher.", "")
    add(page, "job", "Which language is the translation in?")
    assert corpus.status()["pairs"] == french

    language.fill("de")
    press(page, "Escape")
    drop(page, {"pump.txt": PUMP})
    expect(chosen(page)).to_have_text(["pump.txt"])
    expect(language).to_have_value("")
    expect(page.get_by_label("Name of the job")).to_have_value("pump")


def test_help_opens_at_its_top(page):
    page.set_viewport_size({"width": 700, "height": 400})
    for _ in range(2):
        press(page, "?")
        expect(page.locator("#help-title")).to_be_in_viewport()
        page.locator("#help").get_by_role("button", name="Close").click()
