"""The page on a Japanese corpus, typed into with an input method."""

from playwright.sync_api import expect

from tests.web.driving import listed, press, saved

TEXT = "圧力調整弁を開きます。圧力調整弁を閉じます。ファイルシステムを作ります。"


def test_an_input_method_keeps_its_keys(corpus, write, serving, browser):
    corpus.ingest(write("a.txt", TEXT), language="ja")
    corpus.rescore()
    with serving(corpus) as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        expect(page.locator("#sentences mark").first).to_be_visible()
        assert "圧力調整弁" in listed(page)
        method = context.new_cdp_session(page)

        def compose(reading, text):
            """Enter picks the conversion, and must do nothing else."""
            ends = {"selectionStart": len(reading), "selectionEnd": len(reading)}
            method.send("Input.imeSetComposition", {"text": reading, **ends})
            enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
            method.send("Input.dispatchKeyEvent", enter)
            method.send("Input.insertText", {"text": text})
            method.send("Input.dispatchKeyEvent", enter)  # as Safari sends it, after the text
            expect(page.locator("input:focus")).to_have_value(text)

        press(page, "/")
        compose("ちょうせいべん", "調整弁")
        press(page, "Enter")
        expect(page.locator("#list .term").filter(has_text="ファイル")).to_have_count(0)
        page.locator("#list .term").get_by_text("圧力調整弁", exact=True).click()
        press(page, "a")
        saved(page)
    assert corpus.sql("SELECT term, status FROM dictionary") == [
        {"term": "圧力調整弁", "status": "accepted"}
    ]
