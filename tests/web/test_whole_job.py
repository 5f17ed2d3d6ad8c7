"""From dropped files to a glossary and a check, in Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from compdb.dictionary.files.readers.xlsx import read_sheets
from tests.web.driving import choose, drop, go_to, press, ready, saved

EXAMPLES = Path(__file__).parents[2] / "examples"
XLIFF = """\
<xliff version="1.2"><file source-language="en" target-language="de-DE" original="a"><body>
<trans-unit id="1"><source>Clean the heat sink.</source>
<target>Reinigen Sie das Kühlblech.</target></trans-unit>
<trans-unit id="2"><source>Oil the yaw motor now.</source>
<target>Ölen Sie ihn jetzt.</target></trans-unit>
<trans-unit id="3"><source>The heat sink is hot.</source>
<target>Der Kühlkörper ist heiß.</target></trans-unit>
</body></file></xliff>"""


def translations(corpus):
    rows = corpus.sql("SELECT language, translation, usage FROM translations")
    return {tuple(row.values()) for row in rows}


def test_suggestions_show_though_the_list_was_reloaded_on_their_way(corpus, serving, visit):
    corpus.ingest(EXAMPLES / "memory.tmx")
    corpus.rescore()
    held = []
    with serving(corpus) as server:
        page = visit("about:blank")
        page.route(
            "**/api/**/details",
            lambda route: (
                held.append(route) if route.request.post_data_json["to"] else route.continue_()
            ),
        )
        with page.expect_request(lambda sent: "details" in sent.url and sent.post_data_json["to"]):
            page.goto(server.url)
        go_to(page, "heat pump")
        ready(page)
        assert [name["term"] for name in held[0].request.post_data_json["names"]] == ["heat pump"]
        held[0].continue_()
        expect(page.locator(".suggestion[aria-current] bdi")).to_have_text("Wärmepumpe")


def test_dropped_job_is_translated_by_keys_and_downloaded(corpus, serving, visit):
    with serving(corpus) as server:
        page = visit(server.url)
        expect(page.locator("#empty")).to_contain_text("no text yet")
        memory = (EXAMPLES / "memory.tmx").read_text(encoding="utf-8")
        drop(page, {"memory.tmx": memory, "<i>note.txt": "Oil the yaw motor.", "old.doc": "x"})
        page.get_by_label("Name of the job").fill("week 1")
        press(page, "Enter")
        outcome = page.locator("#ingest .outcome")
        expect(outcome).to_contain_text("2 added", timeout=120_000)
        expect(outcome.locator("li").first).to_contain_text("old.doc: the old .doc format")
        choose(page, "Review this job")
        expect(page.get_by_label("Document or job")).to_have_value("label:week 1")
        assert [Path(each["path"]).parts[-2:] for each in corpus.documents()] == [
            ("week 1", "_i_note.txt"),
            ("week 1", "memory.tmx"),
        ]
        assert corpus.history()[0]["done_by"] == "tester"
        assert not any(Path(each["path"]).exists() for each in corpus.documents())

        go_to(page, "heat pump")
        marked = page.locator(".suggestion[aria-current] bdi")
        expect(marked).to_have_text("Wärmepumpe")
        expect(page.locator(".suggestion[aria-current] small")).to_contain_text("%")
        expect(page.locator(".pair [lang=de] mark").first).to_contain_text("Wärmepumpe")
        expect(page.locator(".pair [lang=fr]").first).to_contain_text("pompe à chaleur")
        press(page, "y")
        expect(marked).to_have_attribute("lang", "fr")
        french = marked.text_content()
        press(page, "v")
        saved(page)
        assert translations(corpus) == {
            ("de", "Wärmepumpe", "preferred"),
            ("fr", french, "forbidden"),
        }

        corpus.accept("heat sink")
        press(page, "s")
        page.get_by_label("A glossary for machine translation").check()
        expect(page.locator("#export .report")).to_contain_text("Left out (1)heat sink")
        with page.expect_download() as download:
            choose(page, "Download")
        assert download.value.path().read_text(encoding="utf-8") == "heat pump\tWärmepumpe\n"
        assert download.value.suggested_filename.endswith("week 1-deepl-de.tsv")


def test_entry_is_edited_whole_and_outlives_a_reload(page, manual):
    manual.set_translation("heat sink", "de", "Kühlkörper")
    page.reload()
    go_to(ready(page), "heat sink")
    press(page, "w")
    page.get_by_label("Definition").fill("A <b>finned</b> block")
    choose(page, "Add a translation")
    page.keyboard.type("Wärmesenke")
    page.get_by_label("Usage").last.select_option("preferred")
    choose(page, "Save")
    expect(page.locator("#entry .outcome")).to_contain_text("only one translation into de")
    page.get_by_label("Usage").last.select_option("forbidden")
    choose(page, "Add a sense")
    page.reload()
    second = page.get_by_role("group", name="Sense 2")
    second.get_by_label("Domain").fill("geology")
    second.get_by_role("button", name="Add a field").click()
    second.get_by_label("Field’s value").fill("North")
    second.get_by_label("Field’s name").fill("client")
    choose(page, "Save")
    saved(page)
    one, two = manual.entry("heat sink")["senses"]
    assert one["definition"] == "A <b>finned</b> block"
    assert (two["domain"], two["fields"]) == ("geology", {"client": "North"})
    assert translations(manual) == {
        ("de", "Kühlkörper", "preferred"),
        ("de", "Wärmesenke", "forbidden"),
    }
    expect(page.locator("#about")).to_contain_text("A <b>finned</b> block")


def test_findings_are_dismissed_or_their_wording_admitted(page, manual):
    manual.set_translation("heat sink", "de", "Kühlkörper")
    manual.set_translation("yaw motor", "de", "Azimutmotor")
    press(page, "c")
    drop(page, {"job.xlf": XLIFF})
    expect(page.locator("#verdicts")).to_contain_text("2 errors and 0 warnings", timeout=60_000)
    expect(page.locator("#finding .facts")).to_contain_text("job.xlf, segment 1")
    expect(page.locator("#finding [lang=en] mark")).to_have_text("heat sink")
    press(page, "e")
    page.keyboard.type("Kühlblech")
    press(page, "Enter")
    expect(page.locator("#finding dl")).to_contain_text("Ölen Sie ihn jetzt.")
    press(page, "d", "u")
    saved(page)
    assert manual.sql("SELECT * FROM dismissals") == []
    with page.expect_download() as download:
        choose(page, "Download report")
    assert read_sheets(download.value.path().read_bytes())
    press(page, "d")
    saved(page)
    assert ("de", "Kühlblech", "admitted") in translations(manual)
    choose(page, "Check again")
    expect(page.locator("#verdicts")).to_contain_text("1 dismissed")
    expect(page.locator("#verdicts")).to_contain_text("0 errors")
    assert len(manual.documents()) == 2


def test_operation_is_reverted_from_the_history(page, manual, decisions):
    manual.reject("heat pump", "heat sink", by="other")
    manual.accept("heat sink")
    press(page, "h")
    page.locator("#history tr", has_text="Reject: heat pump; heat sink").first.get_by_role(
        "button"
    ).click()
    expect(page.locator("#revert .report")).to_contain_text("heat sink: accepted since")
    assert len(decisions()) == 2
    choose(page, "Revert it")
    expect(page.locator("#history tbody tr").first).to_contain_text("testerRevert")
    assert decisions() == {"heat sink": "accepted"}
    page.get_by_label("Term whose history to show").fill("heat pump")
    expect(page.locator("#history tbody tr")).to_have_count(2)
