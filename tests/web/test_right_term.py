"""An edit lands on the term that is on the screen, and nothing typed or listed gets lost."""

from playwright.sync_api import expect

from tests.dictionary.states import translations
from tests.web.driving import banner, choose, go_to, listed, press, ready, saved, write


def test_undone_correction_into_an_entry_gives_the_row_its_term_back(page, manual, decisions):
    manual.set_translation("heat pump", "de", "Wärmepumpe", by="other")
    page.reload()
    go_to(ready(page), "yaw motor")
    write(page, "e", "heat pump")
    expect(page.locator("#translations")).to_contain_text("Wärmepumpe")
    press(page, "u")
    saved(page)
    expect(page.locator("#term")).to_have_text("yaw motor")
    write(page, "t", "Azimutmotor")
    saved(page)
    assert decisions() == {"heat pump": "accepted", "yaw motor": "accepted"}
    assert set(translations(manual)) == {
        ("heat pump", "de", "Wärmepumpe"),
        ("yaw motor", "de", "Azimutmotor"),
    }


def test_change_of_language_keeps_the_selected_term(page, manual):
    manual.accept(*listed(page)[:6])
    manual.set_translation("zeppelin", "de", "Zeppelin")
    page.get_by_label("Status").first.select_option("untranslated")
    expect(page.locator("#counts")).to_contain_text("6 of 7 not translated into de")
    page.locator("#list .row").nth(4).click()
    term = listed(page)[4]
    page.get_by_label("Language of the translation").fill("fr")
    page.locator("#editor [name=translation]").click()
    expect(page.locator("#counts")).to_contain_text("7 of 7 not translated into fr")
    expect(page.locator("#list .row")).to_have_count(7)
    page.keyboard.type("pompe")
    press(page, "Enter")
    saved(page)
    assert (term, "fr", "pompe") in translations(manual)
    press(page, "o")
    expect(page.locator(".figures")).to_contain_text("Accepted, not translated into fr6")


def test_undo_after_a_conflict_leaves_earlier_work(page, manual, decisions):
    first, second = listed(page)[:2]
    press(page, "a")
    manual.reject(second, by="other")
    press(page, "a")
    expect(banner(page)).to_contain_text("was changed meanwhile")
    press(page, "u")
    expect(banner(page)).to_be_empty()
    saved(page)
    assert decisions() == {first: "accepted", second: "rejected"}


def test_scrolling_during_a_refetch_drops_no_term(page, manual):
    before, held = listed(page), []
    scroll = """rows => {
        const list = document.querySelector("#list");
        list.scrollTop = rows * list.firstChild.offsetHeight;
    }"""

    def is_refetch(sent):
        return sent.url.endswith("/rows") and 0 < len(sent.post_data_json["skip"]) < 30

    page.route("**/api/**/rows", lambda route: held.append(route), times=1)
    with page.expect_request(is_refetch):
        manual.edit_entry("zeppelin", {"note": "one"})
    page.evaluate(scroll, 20)
    with page.expect_response(lambda answer: is_refetch(answer.request)):
        held[0].continue_()
    expect(page.locator("#list .row").nth(len(before))).to_be_attached()
    page.evaluate(scroll, 0)
    # Once the row shows this decision, the refetch that it set off has been answered too.
    with page.expect_response(lambda answer: is_refetch(answer.request)):
        manual.decide(before[0], "deferred")
    expect(page.locator("#list .deferred")).to_have_count(1)
    assert set(before[:45]) <= set(listed(page))


def test_conflicts_are_settled_one_by_one(page, manual, decisions):
    terms = listed(page)[:3]
    page.route("**/api/**/save", lambda route: route.abort())
    press(page, *"aaa")
    manual.reject(*terms, by="other")
    page.unroute("**/api/**/save")
    lines = page.locator(".conflicts li")
    expect(lines).to_have_count(3)
    lines.nth(1).get_by_role("button", name="Use mine").click()
    expect(lines).to_have_count(2)
    expect(page.locator("#list .accepted .term")).to_have_text(terms[1])
    choose(page, "Keep all theirs")
    expect(page.locator("#saved")).not_to_have_text("Saving…")
    assert [decisions()[term] for term in terms] == ["rejected", "accepted", "rejected"]


def test_rejection_by_word_says_how_many_were_saved(page, manual):
    write(page, "x", "valve")
    expect(page.locator("#bulk .outcome")).to_contain_text("with “valve”")
    shown = page.locator(".preview bdi").all_text_contents()
    manual.accept(shown[0], by="other")
    press(page, "Enter")
    expect(page.locator("#last")).to_contain_text(f"Saved {len(shown) - 1} terms, but not 1")
    expect(banner(page)).to_contain_text(f"Yours was not saved: Rejected “{shown[0]}”")


def test_entry_editor_keeps_its_text_over_escape_and_a_refusal(page, manual):
    term = listed(page)[0]
    press(page, "w")
    page.get_by_label("Definition").fill("a long text")
    press(page, "Escape", "w")
    expect(page.get_by_label("Definition")).to_have_value("a long text")
    page.locator("#entry").get_by_label("Spelling").fill("?!")
    choose(page, "Save")
    expect(banner(page)).to_contain_text("no word")
    choose(page, "Edit it again")
    page.locator("#entry").get_by_label("Spelling").fill(term)
    choose(page, "Save")
    saved(page)
    assert manual.entry(term)["senses"][0]["definition"] == "a long text"
    press(page, "w")
    page.get_by_label("Definition").fill("discarded")
    choose(page, "Cancel")
    press(page, "w")
    expect(page.get_by_label("Definition")).to_have_value("a long text")


def test_first_click_after_typing_counts(page, manual):
    go_to(page, "expansion valve")
    longer = page.locator(".overlap", has_text="electronic expansion valve").first
    expect(longer).to_be_visible()
    press(page, "n")
    page.keyboard.type("a note that is long enough to make its field grow by a line or two " * 2)
    longer.click()
    expect(page.locator("#term")).to_contain_text("electronic expansion valve")
    saved(page)
    assert manual.entry("expansion valve")["note"].startswith("a note")


def test_help_opens_at_its_top(page):
    page.set_viewport_size({"width": 700, "height": 400})
    press(page, "?")
    expect(page.locator("#help-title")).to_be_in_viewport()


def test_unsaved_change_is_not_saved_under_another_name_unasked(manual, serving, visit, decisions):
    with serving(manual, by="A") as server:
        page = ready(visit(server.url))
        port = int(page.evaluate("location.port"))
    press(page, "a")
    with serving(manual, port, "B") as server:
        page = visit(server.url)
        expect(banner(page)).to_contain_text("1 unsaved change by A")
        assert decisions() == {}
        choose(page, "Save under my name")
        saved(page)
    assert len(decisions()) == 1
