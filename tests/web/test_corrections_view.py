"""The view "Post-edits", in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from compdb.dictionary.files.readers.xlsx import read_sheets
from tests.web.driving import banner, choose, drop, press, ready, saved

EXAMPLES = Path(__file__).parents[2] / "examples"
EDITED = (EXAMPLES / "post-edited.de.xlf").read_text(encoding="utf-8")
SCHEDULES = [
    ("Open the schedule.", "Öffnen Sie den Kalender.", "Öffnen Sie den Zeitplan."),
    ("The schedule is empty.", "Der Kalender ist leer.", "Der Zeitplan ist leer."),
    (
        "You can schedule the list.",
        "Sie können die Liste terminieren.",
        "Sie können die Liste planen.",
    ),
    ("The door was scheduled.", "Die Tür wurde terminiert.", "Die Tür wurde geplant."),
    ("Open the door.", "Öffnen Sie die Tür.", "Öffnen Sie die Tür."),
    ("The list is empty.", "Die Liste ist leer.", "Die Liste ist leer."),
]


def stored(corpus):
    rows = corpus.sql("SELECT term, language, translation, usage FROM translations")
    return {tuple(row.values()) for row in rows}


def title(page):
    return page.locator("#correction h2")


def compare(page, files):
    press(page, "p")
    drop(page, files)
    choose(page, "Compare")


@pytest.fixture
def compared(page, manual):
    manual.set_translation("buffer tank", "de", "Puffertank")
    compare(page, {"job.xlf": EDITED.replace('"de"', '"de-DE"')})
    expect(title(page)).to_have_text("flow temperature", timeout=60_000)
    return page


def test_one_key_accepts_and_another_also_forbids(compared, manual):
    before = stored(manual)
    expect(compared.locator("#savings")).to_contain_text("would have prevented 79%")
    expect(compared.locator("#correction .draft mark").first).to_contain_text("temperatur")
    press(compared, "y")
    expect(compared.locator("#correction .standing")).to_contain_text("it prefers “Puffertank”")
    press(compared, "v")
    saved(compared)
    assert stored(manual) == {
        ("flow temperature", "de", "Vorlauftemperatur", "preferred"),
        ("buffer tank", "de", "Pufferspeicher", "preferred"),
        ("buffer tank", "de", "Puffertank", "forbidden"),
    }
    assert manual.entry("flow temperature")["status"] == "accepted"
    press(compared, "u", "u")
    expect(title(compared)).to_have_text("flow temperature")
    saved(compared)
    assert stored(manual) == before


def test_a_colleagues_change_is_not_overwritten(compared, manual):
    manual.set_translation("flow temperature", "de", "Vorlauf", by="colleague")
    press(compared, "y")
    expect(banner(compared)).to_contain_text("Vorlauf")
    assert ("flow temperature", "de", "Vorlauf", "preferred") in stored(manual)


def test_the_list_comes_back_after_a_reload_and_downloads_as_a_sheet(compared):
    compared.reload()
    press(ready(compared), "p")
    expect(title(compared)).to_have_text("flow temperature", timeout=60_000)
    with compared.expect_download() as download:
        choose(compared, "Download sheet")
    (sheet,) = read_sheets(download.value.path().read_bytes()).values()
    assert "Vorlauftemperatur" in {cell for row in sheet.rows for cell in row}


def test_three_files_give_a_noun_and_its_verb_as_two_senses(page, manual, write):
    press(page, "p")
    boxes = page.locator("#corrections input[type=file]")
    for box, texts in enumerate(zip(*SCHEDULES, strict=True)):
        boxes.nth(box).set_input_files(write(f"{box}.txt", "\n".join(texts)))
    page.locator("#corrections .language input").fill("German")
    choose(page, "Compare")
    expect(page.locator("#corrected .row")).to_have_count(2, timeout=60_000)
    press(page, "y", "y")
    saved(page)
    both = "translations JOIN senses USING (entry_id, sense)"
    query = f"SELECT part_of_speech, translation, usage FROM {both}"
    assert {tuple(row.values()) for row in manual.sql(query)} == {
        ("noun", "Kalender", "preferred"),
        ("verb", "terminieren", "preferred"),
    }


def test_a_file_with_no_draft_says_so(page):
    compare(page, {"job.xlf": (EXAMPLES / "safety.de.xlf").read_text(encoding="utf-8")})
    outcome = page.locator("#corrections .outcome")
    expect(outcome).to_contain_text("job.xlf: it holds no draft", timeout=60_000)
    expect(outcome).to_contain_text("in the third box")
