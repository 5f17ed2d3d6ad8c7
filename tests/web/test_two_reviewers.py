"""Nothing is lost between two reviewers, A and B, each with a server, nor over a restart."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.dictionary.states import translations
from tests.web.driving import banner, choose, go_to, press, ready, saved, write


class Seat:
    """A person's server and tab."""

    def __init__(self, start, visit):
        self._start, self._visit, self._port = start, visit, 0
        self.start()

    def start(self):
        self._running = ExitStack()
        url = self._running.enter_context(self._start(self._port)).url
        self._port, self.page = urlsplit(url).port, self._visit(url)
        return self.page

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        return self.start()


@pytest.fixture
def seats(manual, serving, visit):
    manual.set_translation("zeppelin", "de", "Zeppelin")
    seats = [Seat(lambda port, by=by: serving(manual, port, by), visit) for by in "AB"]
    for seat in seats:
        go_to(ready(seat.page), "heat sink")
    yield seats
    for seat in seats:
        seat.stop()


@pytest.fixture
def entry(manual):
    def entry(term="heat sink"):
        found = manual.entry(term)
        preferred = (t for t in found["senses"][0]["translations"] if t["usage"] == "preferred")
        texts = {t["language"]: t["translation"] for t in preferred}
        return found["status"], found["decided_by"], found["note"], texts

    return entry


def translate(page, language, text):
    page.get_by_label("Language of the translation").fill(language)
    page.locator("#editor [name=translation]").fill(text)
    press(page, "Enter")


@pytest.mark.parametrize("shows_first", [False, True])
def test_saving_a_note_hides_no_conflict(seats, entry, shows_first):
    a, b = seats
    press(a.page, "a")
    saved(a.page)
    if shows_first:
        expect(b.page.locator("#verdict")).to_have_text("Accepted by A")
    write(b.page, "n", "too general")
    saved(b.page)
    press(b.page, "r")
    expect(banner(b.page)).to_contain_text("it was accepted by A")
    expect(b.page.locator("#saved")).to_have_text("1 change not saved")
    assert entry() == ("accepted", "A", "too general", {})

    page = b.restart()
    choose(page, "Use mine")
    saved(page)
    assert entry() == ("rejected", "B", "too general", {})


def test_rejection_by_word_spares_what_was_decided_during_its_preview(seats, entry, decisions):
    a, b = seats
    press(b.page, "x")
    expect(b.page.locator(".preview")).to_contain_text("heat sink")
    write(a.page, "n", "in the drawing")
    press(a.page, "a")
    saved(a.page)
    expect(b.page.locator("#verdict")).to_have_text("Accepted by A")
    b.stop()
    press(b.page, "Enter")
    page = b.start()
    expect(banner(page)).to_contain_text("“heat sink” was changed meanwhile")
    assert entry() == ("accepted", "A", "in the drawing", {})
    assert decisions()["heat pump"] == "rejected"
    choose(page, "Use mine")
    saved(page)
    assert entry()[2] == "in the drawing\nRejected with all terms that have “heat”."


@pytest.mark.parametrize("spelling", ["Heat-Sink", "cooling fin"])
def test_all_that_is_typed_while_the_server_is_down_is_saved(seats, entry, spelling):
    a, b = seats
    b.stop()
    write(b.page, "e", spelling)
    press(b.page, "Home")
    write(b.page, "t", "Kühlkörper")
    write(b.page, "n", "from the drawing")
    write(b.page, "+", "flux capacitor")
    expect(b.page.locator("#saved")).to_have_text("4 changes not saved")
    old = b.page
    saved(b.start())
    expect(banner(old)).to_contain_text("taken over")
    assert entry(spelling) == ("accepted", "B", "from the drawing", {"de": "Kühlkörper"})
    assert entry("flux capacitor")[0] == "accepted"
    expect(a.page.locator("#verdict")).to_contain_text("by B")


def test_undo_while_the_server_is_down_takes_a_correction_back(seats, decisions):
    _, b = seats
    b.stop()
    write(b.page, "e", "cooling fin")
    press(b.page, "u")
    expect(b.page.locator("#term")).to_have_text("heat sink")
    b.page.close()
    saved(b.start())
    assert decisions() == {"zeppelin": "accepted"}


def test_correction_replaces_nothing_in_an_existing_entry(seats, entry, decisions):
    a, b = seats
    go_to(a.page, "yaw motor")
    write(a.page, "t", "Azimutmotor")
    press(a.page, "Home")
    write(a.page, "n", "not ours")
    press(a.page, "r")
    saved(a.page)
    theirs = ("rejected", "A", "not ours", {"de": "Azimutmotor"})

    b.page.locator("#editor [name=translation]").fill("Giermotor")
    b.page.locator("#editor [name=term]").fill("yaw motor")
    press(b.page, "Enter")
    expect(banner(b.page)).to_contain_text("“yaw motor” has an entry already")
    page = b.restart()
    expect(banner(page)).to_contain_text("the de translation “Azimutmotor”")
    expect(banner(page)).to_contain_text("rejected by A")
    choose(page, "Keep theirs")
    expect(banner(page)).to_be_empty()
    assert entry("yaw motor") == theirs and "heat sink" not in decisions()


@pytest.mark.parametrize("spelling", ["gearbox oil", "transmission oil"])
def test_corrected_addition_stays_one_accepted_entry(seats, decisions, spelling):
    a, b = seats
    write(b.page, "+", "gear box oil")
    saved(b.page)
    write(b.page, "e", spelling)
    saved(b.page)
    assert decisions() == {"zeppelin": "accepted", spelling: "accepted"}
    for page in (a.page, ready(b.restart())):
        go_to(page, spelling)
        expect(page.locator("#verdict")).to_have_text("Accepted by B")


def test_using_mine_replaces_only_what_conflicts(seats, entry, manual):
    a, b = seats
    b.stop()
    write(b.page, "t", "Kühler")
    write(a.page, "n", "see the drawing")
    translate(a.page, "de", "Kühlkörper")
    press(a.page, "Home")
    translate(a.page, "French", "dissipateur")
    saved(a.page)
    page = b.start()
    expect(banner(page)).to_contain_text("the de translation “Kühlkörper” is preferred")
    choose(page, "Use mine")
    saved(page)
    assert entry() == ("accepted", "A", "see the drawing", {"de": "Kühler", "fr": "dissipateur"})
    assert translations(manual)["heat sink", "de", "Kühlkörper"] == "admitted"


def test_repeating_the_others_decision_does_not_make_it_ones_own(seats, entry):
    a, b = seats
    write(a.page, "t", "Kühlkörper")
    saved(a.page)
    press(b.page, "a")
    saved(b.page)
    press(b.page, "u")
    expect(b.page.locator("#spoken")).to_contain_text("Undone")
    saved(b.page)
    assert entry() == ("accepted", "A", None, {"de": "Kühlkörper"})


def test_undo_leaves_what_the_other_has_added(seats, entry):
    a, b = seats
    press(a.page, "a")
    saved(a.page)
    write(b.page, "t", "Kühlkörper")
    saved(b.page)
    press(a.page, "u")
    expect(banner(a.page)).to_contain_text("“heat sink” (accepted also by B)")
    expect(a.page.locator("#verdict")).to_have_text("Accepted by B")
    assert entry() == ("accepted", "B", None, {"de": "Kühlkörper"})


def test_correction_begun_before_the_others_is_a_conflict(seats, entry):
    a, b = seats
    press(a.page, "a")
    expect(b.page.locator("#verdict")).to_have_text("Accepted by A")
    b.page.locator("#editor [name=term]").fill("cooling fin")
    press(a.page, "Home")
    write(a.page, "e", "heatsink")
    write(a.page, "t", "Kühlkörper")
    saved(a.page)
    expect(b.page.locator("#translations")).to_contain_text("Kühlkörper")
    press(b.page, "Enter")
    expect(banner(b.page)).to_contain_text("it is now spelled “heatsink”")
    assert entry("heatsink") == ("accepted", "A", None, {"de": "Kühlkörper"})
    choose(b.page, "Use mine")
    saved(b.page)
    assert entry("cooling fin") == ("accepted", "B", None, {"de": "Kühlkörper"})


def test_translation_of_a_term_that_was_just_rejected_is_a_conflict(seats, entry):
    a, b = seats
    press(b.page, "a", "Home", "t")
    b.page.keyboard.type("Kühlkörper")
    expect(a.page.locator("#verdict")).to_have_text("Accepted by B")
    press(a.page, "Home", "r")
    saved(a.page)
    press(b.page, "Enter")
    expect(banner(b.page)).to_contain_text("it was rejected by A")
    choose(b.page, "Use mine")
    saved(b.page)
    assert entry() == ("accepted", "B", None, {"de": "Kühlkörper"})


def test_change_of_mind_asks_before_it_overrules_someone_who_agreed(seats, entry):
    a, _ = seats
    for seat in seats:
        press(seat.page, "a")
        saved(seat.page)
    expect(a.page.locator("#list .accepted")).to_have_count(1)
    press(a.page, "Home")
    expect(a.page.locator("#verdict")).to_have_text("Accepted by A and B")
    press(a.page, "Home", "r")
    expect(banner(a.page)).to_contain_text("it was accepted by A and B")
    assert entry()[0] == "accepted"
