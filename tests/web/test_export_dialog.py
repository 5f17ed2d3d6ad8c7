"""The dialog "Export", in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import choose, go_to, press, ready, saved, write

GLOSSARY = "A glossary for machine translation"
PUMP = "Open the bleed valve slowly. Close the bleed valve. Drain the buffer tank. A buffer tank.\n"


@pytest.fixture
def job_page(corpus, serving, visit, tmp_path):
    """The page, filtered by one of two jobs. Each job has translated terms."""
    for job, text in {"pump": PUMP, "mill": "Oil the yaw motor. The yaw motor hums."}.items():
        (tmp_path / f"{job}.txt").write_text(text)
    corpus.ingest(tmp_path / "mill.txt", label="mill", jobs=1)
    corpus.accept("yaw motor")
    corpus.set_translation("yaw motor", "de", "Azimutmotor")
    corpus.ingest(tmp_path / "pump.txt", label="pump", jobs=1)
    for term, german in [("bleed valve", "Entlüfter"), ("buffer tank", "Pufferspeicher")]:
        corpus.accept(term)
        corpus.set_translation(term, "de", german)
    corpus.rescore()
    with serving(corpus) as server:
        page = visit(f"{server.url}#scope=label:pump&status=all")
        yield ready(page)


def open_glossary(page, terms):
    press(page, "s")
    page.get_by_label(GLOSSARY).check()
    expect(page.locator("#export .outcome")).to_contain_text(f"The file holds {terms} term")


def download(page):
    with page.expect_download() as started:
        choose(page, "Download")
    return started.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("what", [GLOSSARY, "The list as it is shown"])
def test_a_removed_job_is_not_exported_as_the_whole_dictionary(job_page, corpus, what):
    page = job_page
    open_glossary(page, 2)
    corpus.remove("pump")
    expect(page.get_by_label("Document or job")).to_have_value("")
    page.get_by_label("The accepted terms").check()
    page.get_by_label(what).check()
    expect(page.locator("#export .outcome")).to_contain_text("has been removed")
    expect(page.get_by_role("button", name="Download", exact=True)).to_be_disabled()


def test_a_term_that_was_just_rejected_is_not_handed_out(job_page, corpus):
    page = job_page
    page.route("**/api/**/pulse", lambda route: None)  # the page has not heard of it yet
    open_glossary(page, 2)
    corpus.reject("buffer tank", by="colleague")
    assert download(page) == "bleed valve\tEntlüfter\n"
    expect(page.locator("#export .outcome")).to_contain_text("The file holds 1 term.")


def test_terms_added_or_corrected_within_a_job_are_mentioned(job_page):
    page = job_page
    go_to(page, "buffer tank")
    write(page, "e", "storage cylinder")
    press(page, "+")
    page.keyboard.type("anode rod")
    press(page, "Enter")
    saved(page)
    open_glossary(page, 1)
    report = page.locator("#export .report")
    expect(report).to_contain_text("storage cylinder: added or corrected")
    expect(report).to_contain_text("anode rod: added or corrected")
    expect(report).not_to_contain_text("yaw motor")


def test_a_hidden_field_does_not_hold_up_the_download(job_page):
    page = job_page
    press(page, "s")
    page.get_by_label("At most").fill("")
    page.get_by_label("Translations into").fill("fr")
    page.get_by_label(GLOSSARY).check()
    expect(page.locator("#export .outcome")).to_contain_text("The file holds 2 terms")
    assert "Pufferspeicher" in download(page)
    press(page, "s")
    expect(page.get_by_label("Translations into")).to_have_value("")
