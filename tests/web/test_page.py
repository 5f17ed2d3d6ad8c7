"""A review from the keyboard in Chromium, checked in SQL."""

import csv
import re

from playwright.sync_api import expect

from tests.web.driving import banner, choose, go_to, listed, press, ready, saved, write


def test_keys_decide_move_and_undo(page, manual, decisions):
    first, second, third, fourth, fifth = listed(page)[:5]
    assert first == manual.top(1, words=range(1, 6))[0]["term"]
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


UNTIL_FETCHED = """async (terms) => {
  const { evidenceOf } = await import(new URL("static/evidence.js", location));
  for (let tries = 0; !terms.every((term) => evidenceOf({ term })); tries++) {
    if (tries > 3000) throw new Error("The next terms were not fetched ahead.");
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""


def test_next_terms_and_their_sentences_need_no_server(page):
    terms = listed(page)
    page.evaluate(UNTIL_FETCHED, terms[:12])
    page.route("**/api/**", lambda route: route.abort())
    for term in terms[1:12]:
        press(page, "j")
        assert page.locator("#term").text_content() == term
        assert term[:4].lower() in page.locator("#sentences mark").first.text_content().lower()


def test_evidence_names_documents_variants_and_overlaps(page):
    go_to(page, "heat sink")
    expect(page.locator("#sentences mark", has_text="heatsink").first).to_be_visible()
    expect(page.locator("#sentences cite", has_text="bulletin.txt")).to_have_count(1)
    expect(page.locator("#about .chips")).to_contain_text("heatsink")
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
    press(page, "Control+Enter")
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
    expect(page.locator("option", has_text="<b>job</b>")).to_have_count(2)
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
    page.route("**/api/**/save", lambda route: route.abort())
    press(page, "a", "r")
    expect(banner(page)).to_contain_text("Not saved")
    expect(page.locator("#saved")).to_have_text("2 changes not saved")
    assert decisions() == {}
    page.unroute("**/api/**/save")
    saved(page)
    expect(banner(page)).to_be_empty()
    assert decisions() == {first: "accepted", second: "rejected"}


def test_change_on_which_the_server_fails_can_be_given_up(page, decisions):
    first, second = listed(page)[:2]
    page.route(
        "**/api/**/save",
        lambda route: (
            route.fulfill(status=500)
            if route.request.post_data_json["step"]["edits"][0]["name"]["term"] == first
            else route.continue_()
        ),
    )
    press(page, "a", "r")
    choose(page, "Give up this change")
    expect(banner(page)).to_contain_text(f"Not saved: Accepted “{first}”")
    saved(page)
    assert decisions() == {second: "rejected"}
    expect(page.locator("#list .accepted")).to_have_count(0)


def test_anothers_decision_is_overridden_only_on_request(page, manual, decisions):
    first = listed(page)[0]
    manual.reject(first, by="other")
    press(page, "a")
    expect(banner(page)).to_contain_text(f"“{first}” was changed meanwhile")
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
    assert after[:18] == before[:18]
    assert len(set(after)) == len(after)
    while manual.status()["stale"]:
        page.wait_for_timeout(200)
    ranked = [row["term"] for row in manual.top(None, words=range(1, 6))]
    page.wait_for_function(
        """ranked => [...document.querySelectorAll("#list .term")].slice(25)
            .map(term => ranked.indexOf(term.textContent))
            .every((place, at, all) => !at || all[at - 1] < place)""",
        arg=ranked,
    )
    assert listed(page)[:18] == before[:18]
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
    expect(page.locator("#export .outcome")).to_have_text(f"The file holds {len(shown)} terms.")
    with page.expect_download() as download:
        choose(page, "Download")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["term"] for row in csv.DictReader(file)] == shown


def test_last_decision_ends_the_list(page, decisions):
    page.get_by_label("Search").fill("zeppelin")
    expect(page.locator("#empty")).to_contain_text("Nothing matches “zeppelin”")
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
        expect(page.locator("#empty")).to_contain_text("Drop documents or translation memories")
        (tmp_path / "new.txt").write_text("Oil the yaw motor. The yaw motor hums.")
        corpus.ingest(tmp_path, jobs=1)
        corpus.rescore()
        expect(page.locator("#term")).to_have_text("yaw motor")


def test_double_click_decides_one_term(page, decisions):
    page.get_by_role("button", name="Accept", exact=True).dblclick()
    saved(page)
    assert list(decisions()) == listed(page)[:1]


def test_language_is_taken_by_its_name_and_never_guessed(page, manual):
    manual.set_translation("zeppelin", "fr", "dirigeable")
    page.reload()
    first, language = listed(ready(page))[0], page.get_by_label("Language of the translation")
    expect(language).to_have_value("fr")
    press(page, "t")
    page.keyboard.type("Pumpe")
    language.fill("Klingonisch?")
    press(page, "Enter")
    expect(page.locator("#spoken")).to_contain_text("no target language")
    page.locator("#list .row").nth(3).click()
    expect(banner(page)).to_contain_text("is not saved yet")
    choose(page, "Go back to it")
    language.fill("German")
    press(page, "Enter")
    saved(page)
    stored = manual.sql("SELECT term, language FROM translations WHERE translation = 'Pumpe'")
    assert stored == [{"term": first, "language": "de"}]


def test_typed_text_outlives_a_reload(page, manual):
    press(page, "j", "j", "n")
    term = page.locator("#term").text_content()
    page.keyboard.type("half a tho")
    page.reload()
    expect(page.locator("#editor textarea")).to_be_focused()
    page.keyboard.type("ught")
    press(page, "Enter")
    saved(page)
    assert manual.entry(term)["note"] == "half a thought"
    page.reload()
    expect(ready(page).locator("#list")).to_be_focused()


def test_misspelt_search_offers_the_term_and_no_duplicate(page):
    page.get_by_label("Search").fill("heat exhanger")
    choose(page, "Search for “heat exchanger”")
    expect(page.locator("#term")).to_have_text("heat exchanger")
    press(page, "+")
    page.keyboard.type("heat exhanger")
    expect(page.locator("#add .outcome")).to_contain_text("the list has “heat exchanger”")


def test_job_is_counted_down_and_then_exported(page, manual):
    page.get_by_label("Document or job").select_option(label="<b>job</b>")
    expect(page.locator("#list")).not_to_contain_text("heat pump")
    expect(page.locator("#counts")).to_have_text(re.compile(r"(\d+) of \1 terms left"))
    manual.accept("heat pump")
    manual.reject(
        *(row["term"] for row in manual.top(None, within="<b>job</b>", words=range(1, 6)))
    )
    manual.accept("yaw motor")
    expect(page.locator("#counts")).to_contain_text("Finished")
    press(page, "o")
    expect(page.locator("#overview .accepted dd")).to_have_text("1")
    press(page, "s")
    expect(page.locator("#export .outcome")).to_have_text("The file holds 1 term.")


def test_others_work_and_a_stopped_server_show_without_a_reload(corpus, serving, visit, tmp_path):
    (old := tmp_path / "old.txt").write_text("Oil the yaw motor. The yaw motor hums.")
    (new := tmp_path / "new.txt").write_text("Clean the rotor blade. The rotor blade bends.")
    corpus.ingest([old, new], jobs=1)
    corpus.rescore()
    with serving(corpus) as server:
        page = ready(visit(server.url))
        before = listed(page)
        corpus.accept("rotor blade")
        expect(page.locator("#list .accepted .term")).to_have_text("rotor blade")
        corpus.ingest(new, label="week 2")
        expect(page.locator("[name=scope] option", has_text="week 2")).to_have_count(1)
        corpus.remove(old)
        expect(page.locator("#list .gone", has_text="yaw motor").first).to_contain_text("no longer")
        assert listed(page)[: len(before)] == before
    expect(banner(page)).to_contain_text("compdb does not answer")


def test_nothing_is_cut_in_a_narrow_window(page, manual):
    manual.accept("auxiliary high-pressure refrigerant compressor discharge temperature sensor")
    page.get_by_label("Status").first.select_option("untranslated")
    expect(page.locator("#term")).to_contain_text("auxiliary")
    press(page, "d")
    for width in (1024, 683, 400):
        page.set_viewport_size({"width": width, "height": 600})
        cut = page.evaluate(
            """[...document.querySelectorAll("html, #filters select, .row .name, #last")]
                .filter(each => each.scrollWidth > each.clientWidth + 1
                    || each.tagName != "HTML" && each.scrollHeight > each.clientHeight + 1)
                .map(each => each.tagName + each.id + each.name)"""
        )
        assert cut == []
