"""Text that a reader could easily lose, or fuse with its neighbour."""

import json
import plistlib

import pytest

PLURAL = {"NSStringLocalizedFormatKey": "%#@n@", "n": {"one": "One jam", "other": "Some jams"}}
BY_DEVICE = {"a": {"NSStringDeviceSpecificRuleType": {"iphone": "Tap the tray", "mac": PLURAL}}}
ALERT = {"message": "Paper jam", "description": "Open the tray"}


def mif(style):
    return f"<MIFFile 8><Para <PgfTag `{style}'> <ParaLine <String `Spare parts'>>>"


def icml(content):
    return f"<Document><Story><Content>{content}</Content></Story></Document>"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000\t-->\t00:02.000\nOpen it.\n00:02.000\t-->\t00:03.000\nShut it.",
            ["Open it.", "Shut it."],
        ),
        (
            "a.page",
            '<page xmlns="http://projectmallard.org/1.0/"><credit><name>A Translator</name>'
            "</credit><p>Click <guiseq><gui>Tray</gui></guiseq> twice.</p></page>",
            ["Click Tray twice."],
        ),
        ("a.stringsdict", plistlib.dumps(BY_DEVICE), ["Tap the tray", "One jam", "Some jams"]),
        ("a.icml", icml("Paper tray<?ACE 8?>Toner<?ACE 7?> level"), ["Paper tray", "Toner level"]),
        ("a.mif", mif("APPENDIX"), ["Spare parts"]),
        ("a.mif", mif("Level1IX"), []),
        ("a.json", json.dumps({"ok": "Done", "jam": ALERT}), ["Done", *ALERT.values()]),
        ("a.json", json.dumps({"jam": ALERT}), ["Paper jam"]),
        ("a.adoc", "a. Paper tray\nb. Toner\nii) Drum", ["Paper tray", "Toner", "Drum"]),
        (
            "a.adoc",
            ',===\n"Tray, upper",Toner\nDrum,"5"" belt"\n,===',
            ["Tray, upper", "Toner", "Drum", '5" belt'],
        ),
        ("a.adoc", "[format=tsv]\n|===\nPaper tray\tToner\n|===", ["Paper tray", "Toner"]),
        ("a.adoc", "[commentary]\nPaper tray\n\n[comment]\nToner", ["Paper tray"]),
        (
            "a.xml",
            '<a><p xml:space="preserve">Paper tray\nToner level</p></a>',
            ["Paper tray", "Toner level"],
        ),
        (
            "a.dbk",
            "<book><literallayout>Paper tray\nToner</literallayout></book>",
            ["Paper tray", "Toner"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 14 else "",
)
def test_text_is_neither_lost_nor_fused(blocks, name, content, expected):
    assert blocks(name, content) == expected


def test_a_cue_with_broken_times_is_reported(read):
    assert (
        "a cue"
        in read("a.srt", "1\n00:00:01;000 -> 00:00:02\nOpen it.\n\n00:03 --> 00:04\nGo.").unread[0]
    )


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE book SYSTEM "book.dtd">',
        '<!DOCTYPE book [<!ENTITY % names SYSTEM "../shared/names.ent"> %names;]>',
    ],
)
def test_entities_are_taken_from_a_dtd_nearby(write, read, doctype):
    write("book/book.dtd", '<!ENTITY % names SYSTEM "../shared/names.ent"> %names;')
    write(
        "shared/names.ent",
        """<!-- <!ENTITY item "old"> --> <!ENTITY item 'heat &kind;'>
        <!ENTITY kind "<phrase>pump</phrase>">""",
    )
    reading = read("book/a.dbk", f"{doctype}<book><para>Stop the &item;.</para></book>")
    assert ([block.text for block in reading.blocks()], reading.unread) == (
        ["Stop the heat pump."],
        [],
    )


def test_no_other_file_is_opened_for_an_entity(write, read):
    declaration = '<!ENTITY item "secret">'
    for named in (write("far/names.ent", declaration), write("book/names.txt", declaration).name):
        reading = read(
            "book/a.dbk", f'<!DOCTYPE book SYSTEM "{named}"><book><para>A &item; b</para></book>'
        )
        assert [block.text for block in reading.blocks()] == ["A … b"]
        assert "Put its book, .dtd or .ent file beside" in reading.unread[0]
