"""The view "Check", in Chromium."""

import pytest
from playwright.sync_api import expect

from compdb.dictionary.files.readers.xlsx import read_sheets
from tests.web.driving import choose, drop, press, ready, saved, write

SEGMENTS = [
    ("Raise the heating curve.", "Heben Sie die Heizkennlinie an."),
    ("Both heating curves are flat.", "Beide Heizkennlinien sind flach."),
    ("The heating curve is steep.", "Sie ist steil."),
]


def xliff(segments, language="de-DE", more=""):
    units = "".join(
        f'<trans-unit id="{n}"><source>{source}</source><target>{target}</target></trans-unit>'
        for n, (source, target) in enumerate(segments, 1)
    )
    file = f'<file source-language="en" target-language="{language}" original="a">'
    return f'<xliff version="1.2">{file}<body>{units}{more}</body></file></xliff>'


def admitted(corpus):
    rows = corpus.sql("SELECT language, translation FROM translations WHERE usage = 'admitted'")
    return [tuple(row.values()) for row in rows]


def summary(page):
    return page.locator("#verdicts")


@pytest.fixture
def checked(page, manual):
    manual.accept("heating curve")
    manual.set_translation("heating curve", "de", "Heizkurve")
    locked = '<trans-unit id="9" translate="no"><source>Acme</source></trans-unit>'
    press(page, "c")
    drop(page, {"job.xlf": xliff(SEGMENTS, more=locked)})
    expect(summary(page)).to_contain_text("3 errors and 0 warnings", timeout=60_000)
    return page


def test_an_admitted_wording_settles_its_plural_too(checked, manual):
    write(checked, "e", "Heizkennlinie")
    expect(summary(checked)).to_contain_text("1 error and")
    expect(checked.locator("#finding dl")).to_contain_text("Sie ist steil.")
    saved(checked)
    assert admitted(manual) == [("de", "Heizkennlinie")]
    press(checked, "u")
    expect(summary(checked)).to_contain_text("3 errors")
    saved(checked)
    assert admitted(manual) == []


def test_a_wording_that_is_not_in_the_segment_is_not_admitted(checked, manual):
    write(checked, "e", "Heizlinie")
    expect(checked.locator("#wording")).to_contain_text("“Heizlinie” is not in this translation")
    expect(summary(checked)).to_contain_text("3 errors")
    assert admitted(manual) == []


def test_a_dismissal_is_seen_and_taken_back_after_a_reload(checked, manual):
    press(checked, "d")
    saved(checked)
    checked.reload()
    press(ready(checked), "c")
    expect(summary(checked)).to_contain_text("2 errors")
    checked.get_by_role("option", name="dismissed").click()
    expect(checked.locator("#finding dl")).to_contain_text("Raise the heating curve.")
    choose(checked, "Bring it back")
    expect(summary(checked)).to_contain_text("3 errors")
    saved(checked)
    assert manual.sql("SELECT * FROM dismissals") == []


def test_the_summary_accounts_for_every_segment(checked):
    expect(summary(checked)).to_contain_text("Checked 3 segments, and passed over 1")


def test_messages_name_no_option_and_no_temporary_folder(checked):
    drop(checked, {"fr.xlf": xliff(SEGMENTS, "fr"), "broken.xlf": "<xliff", "a.txt": "Alone."})
    expect(summary(checked)).to_contain_text("no translations into fr")
    with checked.expect_download() as download:
        choose(checked, "Download report")
    sheets = read_sheets(download.value.path().read_bytes()).values()
    report = " ".join(cell for sheet in sheets for row in sheet.rows for cell in row)
    for text in (summary(checked).text_content(), report):
        assert "broken.xlf" in text and "a.txt" in text
        assert not any(word in text for word in ("--", "`compdb", "incoming"))
