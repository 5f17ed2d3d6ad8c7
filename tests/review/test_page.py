"""A review from the keyboard in Chromium, checked in SQL."""

import csv
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def listed(page):
    return page.locator("#list .term").all_text_contents()


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def go_to(page, term):
    press(page, "/")
    page.keyboard.type(term)
    press(page, "Enter")
    expect(page.locator("#list")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#term")).to_have_text(term)


def write(page, key, text):
    press(page, key, "ControlOrMeta+a")
    page.keyboard.type(text)
    press(page, "Enter")


def test_keys_decide_move_and_undo(page, manual, decisions):
    first, second, third, fourth, fifth = listed(page)[:5]
    assert [first, second] == [row["term"] for row in manual.top(2)]
    press(page, "a", "r", "j", "d")
    expect(page.locator("#term")).to_have_text(fifth)
    expect(page.get_by_role("option", selected=True).filter(has_text="score")).to_contain_text(
        fifth
    )
    expect(page.locator("#spoken")).to_have_text(f"Deferred “{fourth}”.")
    saved(page)
    assert decisions() == {first: "accepted", second: "rejected", fourth: "deferred"}
    assert manual.sql("SELECT DISTINCT decided_by FROM dictionary") == [{"decided_by": "tester"}]

    press(page, "k", "k", "k", "a")
    expect(page.locator("#term")).to_have_text(third)
    saved(page)
    assert decisions()[second] == "accepted"
    press(page, "u")
    saved(page)
    assert decisions()[second] == "rejected"
    press(page, "u", "ControlOrMeta+z")
    expect(page.locator("#term")).to_have_text(second)
    saved(page)
    assert decisions() == {first: "accepted"}
    press(page, "Home", "Backspace")
    saved(page)
    assert decisions() == {}


def test_held_key_decides_once(page, decisions):
    for _ in range(4):
        page.keyboard.down("a")
    page.keyboard.up("a")
    saved(page)
    assert len(decisions()) == 1


def test_next_terms_and_their_sentences_need_no_server(page):
    terms = listed(page)
    page.wait_for_load_state("networkidle")
    page.route("**/api/*", lambda route: route.abort())
    for term in terms[1:12]:
        press(page, "j")
        assert page.locator("#term").text_content() == term
        assert term[:4].lower() in page.locator("#sentences mark").first.text_content().lower()


def test_evidence_names_documents_variants_and_overlaps(page):
    go_to(page, "heat sink")
    expect(page.locator("#sentences mark", has_text="heatsink").first).to_be_visible()
    expect(page.locator("#sentences cite", has_text="bulletin.txt")).to_have_count(1)
    expect(page.locator(".chips")).to_contain_text("heatsink")
    expect(page.locator(".reasons li").first).to_be_visible()
    expect(page.locator(".reasons")).not_to_contain_text("aseline")
    go_to(page, "expansion valve")
    longer = page.locator(".overlap", has_text="electronic expansion valve").first
    press(page, longer.get_attribute("aria-keyshortcuts"))
    expect(page.locator("#term")).to_contain_text("electronic expansion valve")


def test_translation_and_note_are_typed_without_setting_off_keys(page, manual, decisions):
    first, second = listed(page)[:2]
    write(page, "t", "Rad  dauer")
    expect(page.get_by_label("Language of the translation")).to_be_focused()
    page.keyboard.type("pt_br")
    press(page, "Enter")
    expect(page.locator("#term")).to_have_text(second)
    write(page, "n", "ask a reader")
    press(page, "r")
    saved(page)
    assert decisions() == {first: "accepted", second: "rejected"}
    assert manual.sql("SELECT term, language, translation, usage FROM translations") == [
        {"term": first, "language": "pt-BR", "translation": "Rad dauer", "usage": "preferred"}
    ]
    assert manual.sql("SELECT note FROM dictionary WHERE note > ''") == [{"note": "ask a reader"}]

    press(page, "t", "x", "Escape", "u", "u", "u")
    saved(page)
    assert decisions() == {}


def test_corrected_spelling_decides_the_candidate(page, manual, decisions):
    go_to(page, "heat sink")
    write(page, "e", "Heat-Sink")
    expect(page.locator("#list .accepted .term")).to_have_text("Heat-Sink")
    saved(page)
    assert decisions() == {"Heat-Sink": "accepted"}
    assert manual.lookup("heat sink")["status"] == "accepted"

    go_to(page, "yaw motor")
    write(page, "e", "yaw drive")
    expect(page.locator("#list .accepted .term")).to_have_text("yaw drive")
    saved(page)
    assert decisions() == {
        "Heat-Sink": "accepted",
        "yaw drive": "accepted",
        "yaw motor": "rejected",
    }
    press(page, "u", "u")
    saved(page)
    assert decisions() == {}


def test_markup_in_a_document_a_label_or_an_added_term_stays_text(page, decisions):
    go_to(page, "pitch controller")
    expect(page.locator("#sentences")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("option", has_text="<b>job</b>")).to_have_count(1)
    term = "<img src=x> tag"
    write(page, "+", term)
    expect(page.locator("#term")).to_have_text(term)
    saved(page)
    assert decisions() == {term: "accepted"}
    assert page.locator("main img, #spoken img, #filters b").count() == 0


def test_rejection_by_word_is_previewed_and_undone_at_once(page, manual, decisions):
    manual.accept("diverter valve")
    write(page, "x", "valves")
    expect(page.locator("#bulk .outcome")).to_contain_text("with “valves”")
    shown = page.locator(".preview bdi").all_text_contents()
    assert decisions() == {"diverter valve": "accepted"}
    assert "expansion valve" in shown and all("valve" in term.lower() for term in shown)
    page.locator(".preview input").first.uncheck()
    press(page, "Enter")
    saved(page)
    assert decisions() == dict.fromkeys(shown[1:], "rejected") | {"diverter valve": "accepted"}
    press(page, "u")
    saved(page)
    assert decisions() == {"diverter valve": "accepted"}


def test_accepting_after_all_drops_the_reason_for_rejecting(page, manual):
    go_to(page, "yaw motor")
    press(page, "x")
    expect(page.locator("#bulk .outcome")).to_contain_text("with “yaw”")
    press(page, "Enter", "Home", "a")
    saved(page)
    accepted = manual.sql("SELECT term, note FROM dictionary WHERE status = 'accepted'")
    assert accepted == [{"term": "yaw motor", "note": None}]


def test_failed_save_is_shown_and_retried(page, decisions):
    first, second = listed(page)[:2]
    page.route("**/api/save", lambda route: route.abort())
    press(page, "a", "r")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.locator("#saved")).to_have_text("2 changes not saved")
    assert decisions() == {}
    page.unroute("**/api/save")
    saved(page)
    expect(page.get_by_role("alert")).to_be_empty()
    assert decisions() == {first: "accepted", second: "rejected"}


def test_unsaved_decisions_outlive_a_restart(manual, serving, visit, decisions):
    with serving(manual) as server:
        page = visit(server.url)
        expect(page.locator("#sentences mark").first).to_be_visible()
    press(page, "a")
    expect(page.locator("#saved")).to_have_text("1 change not saved")
    with serving(manual, urlsplit(server.url).port) as server:
        saved(visit(server.url))
        expect(page.get_by_role("alert")).to_contain_text("taken over")
    assert decisions() == {listed(page)[0]: "accepted"}


def test_anothers_decision_is_overridden_only_on_request(page, manual, decisions):
    first = listed(page)[0]
    manual.reject(first, by="other")
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text(f"other rejected “{first}”")
    expect(page.locator("#list .rejected .term")).to_have_text(first)
    assert decisions() == {first: "rejected"}
    press(page, "b", "Tab")
    expect(page.get_by_role("button", name="Use mine")).to_be_focused()
    press(page, "Enter")
    saved(page)
    assert decisions() == {first: "accepted"}


def test_list_learns_without_moving_the_rows_in_sight(page, manual):
    before = listed(page)
    manual.reject(before[40], by="other")
    press(page, "a", "r", "a")
    expect(page.locator("#list").get_by_text(before[40], exact=True)).to_have_count(0)
    after = listed(page)
    assert not manual.status()["stale"]
    assert after[:18] == before[:18]
    assert len(set(after)) == len(after)
    ranked = [row["term"] for row in manual.top(None)]
    assert after[25:] == sorted(after[25:], key=ranked.index)
    expect(page.locator("#term")).to_have_text(before[3])


def test_filters_survive_a_reload_and_shape_the_export(page):
    page.get_by_label("Document or job").select_option(label="<b>job</b>")
    page.get_by_label("Length").select_option("2")
    page.reload()
    expect(page.locator("#list")).to_contain_text("yaw motor")
    shown = listed(page)
    assert "heat pump" not in shown and all(len(term.split()) == 2 for term in shown)
    press(page, "s")
    page.get_by_label("Format").select_option("csv")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["term"] for row in csv.DictReader(file)] == shown


def test_last_decision_ends_the_list(page, decisions):
    page.get_by_label("Search").fill("zeppelin")
    expect(page.locator("#empty")).to_contain_text("Nothing here matches “zeppelin”")
    page.get_by_role("button", name="Add it as a term").click()
    press(page, "Enter")
    expect(page.locator("#verdict")).to_have_text("Accepted by tester")
    press(page, "a", "r")
    expect(page.locator("#empty")).to_contain_text("That was the last one")
    saved(page)
    assert decisions() == {"zeppelin": "accepted"}


def test_overview_and_help(page, decisions):
    press(page, *"aaarrrrrrrrr")
    saved(page)
    press(page, "o", "a")
    expect(page.locator("#overview")).to_contain_text("3 of the last 12 decisions were accepts")
    expect(page.get_by_role("img", name=re.compile("share of accepts"))).to_be_visible()
    expect(page.locator(".ellipse")).to_have_count(4)
    assert len(decisions()) == 12
    press(page, "Escape", "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Undo")
    press(page, "Escape")
    expect(page.locator("#list")).to_be_focused()


def test_empty_corpus_says_what_to_do_and_shows_text_when_it_comes(
    corpus, serving, visit, tmp_path
):
    with serving(corpus) as server:
        page = visit(server.url)
        expect(page.locator("#empty")).to_contain_text("compdb ingest PATH")
        (tmp_path / "new.txt").write_text("Oil the yaw motor. The yaw motor hums.")
        corpus.ingest(tmp_path, jobs=1)
        corpus.rescore()
        expect(page.locator("#term")).to_have_text("yaw motor")
