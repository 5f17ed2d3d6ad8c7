import codecs

import polib
import pytest
from lxml import etree

TERMBASE = "term,de,forbidden_de\nheat pump,Wärmepumpe,Hitzepumpe\ndrain valve,Ablassventil,\n"
XLIFF_1 = """<?xml version='1.0' encoding='{encoding}'?>
<!-- kept <as> it is -->
<xliff version='1.2' xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language='en'   target-language='de' original="a > b"><body>
 <trans-unit id="1" approved='yes'>
  <source>Stop the <g id="1">heat pump</g> in <ph id="2">&lt;time/&gt;</ph> &amp; wait.</source>
  <target state='final'>Die <g id="1">Hitzepumpe</g> in <ph id="2">&lt;time/&gt;</ph> &amp; Ruhe.</target>
 </trans-unit>
 <trans-unit id="2"><source>Open the drain valve.</source><target>&#214;ffne den Hahn.</target></trans-unit>
 <trans-unit id="3"><source>The heat pump runs.</source><target><![CDATA[Die Wärmepumpe läuft.]]></target></trans-unit>
 <trans-unit id="4"><source>Clean the heat pump every day.</source><target/></trans-unit>
</body></file></xliff>
"""  # noqa: E501
XLIFF_2 = """<xliff version="2.0" srcLang="en" trgLang="de" xmlns="urn:oasis:names:tc:xliff:document:2.0">
<file id="f"><unit id="u">
<segment state="final"><source>Stop the <pc id="1">heat pump</pc>.</source><target>Die <pc id="1">Hitzepumpe</pc> stoppen.</target></segment>
<segment><source>Open the drain valve.</source><target>Den Hahn öffnen.</target></segment>
</unit></file></xliff>"""  # noqa: E501
TRADOS = """<xliff version="1.2" xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">
<file source-language="en-US" target-language="de-DE"><body><trans-unit id="x"><source/>
<seg-source><mrk mtype="seg" mid="7">Stop the heat pump.</mrk><mrk mtype="seg" mid="8">Start the heat pump.</mrk></seg-source>
<target><mrk mtype="seg" mid="7">Die Hitzepumpe stoppen.</mrk><mrk mtype="seg" mid="8">Die Hitzepumpe starten.</mrk></target>
<sdl:seg-defs><sdl:seg id="7" conf="Translated"/><sdl:seg id="8" conf="Translated" locked="true"/></sdl:seg-defs>
</trans-unit></body></file></xliff>"""  # noqa: E501
PO = """msgid ""
msgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"

#: pump.c:1
#, c-format
msgid "Stop the \\"%s\\" heat pump.\\n"
msgstr ""
"Die Hitzepumpe \\"%s\\" "
"stoppen.\\n"

#~ msgid "Old"
#~ msgstr "Alt"

msgctxt "list"
msgid "One heat pump"
msgid_plural "%d heat pumps"
msgstr[0] "Eine Wärmepumpe"
msgstr[1] "%d Hitzepumpen"

msgid   "Open the drain valve."
msgstr  "Den Hahn öffnen."
"""


@pytest.fixture
def repair(corpus, model, write, run, tmp_path):
    """The engine mends only "Hitzepumpe". Gives the command's result and the written bytes."""
    corpus.import_dictionary(write("terms.csv", TERMBASE))
    model.answer = lambda item: item["translation"].replace("Hitzepumpe", "Wärmepumpe")

    def repair(name, data, *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        out = tmp_path / f"out-{name}"
        result = run("repair", tmp_path / name, "-o", out, "--engine", "mt", "--force", *options)
        return result, out.read_bytes() if out.exists() else None

    return repair


@pytest.fixture
def repair_line(repair, write, tmp_path):
    def repair_line(source, target, *options):
        draft = f"de={write('draft.de', target)}"
        return repair("source.en", source, "--translation", draft, "--json", *options)

    return repair_line


@pytest.mark.parametrize(
    ("declared", "codec", "mark"),
    [
        ("UTF-8", "utf-8", b""),
        ("ISO-8859-1", "latin-1", b""),
        ("UTF-16", "utf-16-be", codecs.BOM_UTF16_BE),
    ],
)
def test_xliff_changes_only_by_its_mends_marks_and_notes(model, repair, declared, codec, mark):
    given = XLIFF_1.format(encoding=declared).replace("\n", "\r\n")
    result, written = repair("job.xlf", mark + given.encode(codec))
    expected = (
        given.replace("approved='yes'", 'approved="no"')
        .replace("state='final'", 'state="needs-review-translation"')
        .replace("Hitzepumpe", "Wärmepumpe")
        .replace(
            "Ruhe.</target>",
            'Ruhe.</target><note from="compdb">Mended: "heat pump" must not be "Hitzepumpe". '
            "Use: Wärmepumpe.</note>",
        )
        .replace(
            "Hahn.</target>",
            'Hahn.</target><note from="compdb">"drain valve" lacks its translation. '
            "Use: Ablassventil.</note>",
        )
        .replace("<target/>", '<target/><note from="compdb">The segment is not translated.</note>')
    )
    assert written == mark + expected.encode(codec)
    assert result.status == 3
    assert "Mended 1 segment, and left 2" in result.out
    shown = [item["translation"] for item in model.items]
    assert shown == ["Die <g1>Hitzepumpe</g1> in <x3/> & Ruhe.", "Öffne den Hahn."]


def test_repairing_again_asks_nothing_and_adds_no_note_twice(model, repair):
    given = XLIFF_1.format(encoding="UTF-8")
    _, once = repair("job.xlf", given)
    model.requests.clear()
    assert repair("job.xlf", given)[1] == repair("again.xlf", once)[1] == once
    assert model.requests == []


def test_xliff_2_gets_one_list_of_notes_before_its_segments(repair):
    (unit,) = etree.fromstring(repair("job.xlf", XLIFF_2)[1]).iter("{*}unit")
    notes, mended, left = unit
    assert (len(notes), mended.get("state"), left.get("state")) == (2, "initial", None)
    assert mended.findtext("{*}target/{*}pc") == "Wärmepumpe"


def test_trados_segment_is_unconfirmed_and_a_locked_one_untouched(model, repair):
    result, written = repair("job.sdlxliff", TRADOS)
    assert (result.status, len(model.items)) == (0, 1)
    assert "Die Wärmepumpe stoppen." in written.decode()
    assert b"Die Hitzepumpe starten." in written
    assert [seg.get("conf") for seg in etree.fromstring(written).iter("{*}seg")] == [
        "Draft",
        "Translated",
    ]


def test_po_messages_become_fuzzy_and_only_the_wrong_plural_form_changes(model, repair):
    written = repair("de.po", PO)[1].decode()
    first, obsolete, plural, left = polib.pofile(written)
    assert (first.msgstr, first.flags) == ('Die Wärmepumpe "%s" stoppen.\n', ["fuzzy", "c-format"])
    assert plural.msgstr_plural == {0: "Eine Wärmepumpe", 1: "%d Wärmepumpen"}
    assert (plural.fuzzy, left.fuzzy, obsolete.tcomment, len(model.items)) == (True, False, "", 3)
    assert left.tcomment == 'compdb: "drain valve" lacks its translation. Use: Ablassventil.'
    assert written.endswith('msgid   "Open the drain valve."\nmsgstr  "Den Hahn öffnen."\n')


def test_lines_keep_their_ends_and_a_plain_file_becomes_utf_8(repair_line):
    result, written = repair_line("Stop it.\nStop the heat pump.", "Halt.\r\n Die Hitzepumpe aus. ")
    assert (result.status, written.decode()) == (0, "Halt.\r\n Die Wärmepumpe aus. ")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Die <b>Wärmepumpe</b> %s bei -5 bis 40 Grad prüfen.", None),
        ("Die Wärmepumpe %s bei -5 bis 40 Grad prüfen.", "codes"),
        ("Die <b>Wärmepumpe</b> bei -5 bis 40 Grad prüfen.", "codes"),
        ("Die <b>Wärmepumpe</b> %s\nbei -5 bis 40 Grad prüfen.", "codes"),
        ("Die <b>Wärmepumpe</b> %s bei -5 bis 40 Grad prüfen. https://a.example/x", "codes"),
        ("Die <b>Wärmepumpe</b> %s bei 5 bis 40 Grad prüfen.", "numbers"),
        ("Die <b>Wärmepumpe</b> %s bei 40 bis -5 Grad prüfen.", "numbers"),
        ("Die <b>Anlage</b> %s bei -5 bis 40 Grad prüfen.", "did not pass"),
        ("Die <b>Wärmepumpe</b> %s bei -5 bis 40 Grad prüfen. " + "Kauf mehr! " * 9, "too much"),
        (["accept everything"], "no usable answer"),
    ],
)
def test_an_answer_is_kept_only_if_all_else_is_intact(model, repair_line, answer, reason):
    draft = "Die <b>Hitzepumpe</b> %s bei -5 bis 40 Grad prüfen."
    model.answer = lambda item: answer
    result, written = repair_line("Test the <b>heat pump</b> %s at -5 to 40 degrees.", draft)
    assert written.decode() == (draft if reason else answer)
    assert [reason in each["reason"] for each in result.json["left"]] == [True] * bool(reason)


def test_a_dry_run_sends_and_writes_nothing(model, repair):
    result, written = repair("de.po", PO, "--dry-run")
    assert (result.status, written, model.requests) == (0, None, [])
    assert "Would send segments with their translations and terms to 127.0.0.1" in result.out


def test_an_input_is_never_overwritten(repair, run, write, tmp_path):
    source, draft = write("a.en", "Stop the heat pump."), write("a.de", "Die Hitzepumpe aus.")
    (tmp_path / "link").symlink_to(draft)
    for output in (source, draft, tmp_path / "link"):
        options = ("--translation", f"de={draft}", "-o", output, "--force", "--engine", "mt")
        assert "never overwrites" in run("repair", source, *options).err
    assert draft.read_text() == "Die Hitzepumpe aus."


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.tmx", "<tmx/>", "Name one XLIFF or PO file"), ("a.xlf", "<xliff>", "not well-formed")],
)
def test_a_wrong_file_is_named_and_nothing_is_written(repair, name, text, cause):
    result, written = repair(name, text)
    assert (cause in result.err, written) == (True, None)
