import pytest

TMX = """<tmx version="1.4"><body><tu><note>Check this</note>
<tuv xml:lang="FR-ca"><seg>La vanne</seg></tuv>
<tuv xml:lang="En_US"><seg>The <bpt i="1">&lt;b></bpt>fuel<ept i="1">&lt;/b></ept> <hi>valve</hi><ph
>\\n</ph>seat<ept i="2">&lt;/td></ept>ring</seg></tuv>
<tuv xml:lang="en-GB"><seg>The fuel valve</seg></tuv></tu></body></tmx>"""

XLIFF_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="fr"><body>
<trans-unit><source>The <g>fuel</g> valve<x/>seat</source><seg-source>The fuel valve</seg-source>
<target><mrk mtype="seg">La <mrk mtype="x-sdl-deleted">vieille </mrk>vanne</mrk></target>
<alt-trans><source>Other text</source></alt-trans></trans-unit>
<trans-unit><source>ring</source><target state="needs-translation">ring</target></trans-unit>
<group translate="no"><trans-unit><source>Locked</source></trans-unit></group>
</body></file></xliff>"""

XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr">
<file><unit><notes><note>Check this</note></notes>
<segment><source>The <pc>fuel</pc> <sc/>valve<ec/><ph/>seat</source><target>La vanne</target>
</segment><ignorable><source>Filler</source></ignorable><segment><source>ring</source></segment>
</unit></file></xliff>"""

PO = """msgid ""
msgstr "Project-Id-Version: 1\\nLanguage: fr_FR\\n"

#: pump.py:3
msgid "The <b>fuel</b> "
"valve %(name)s seat"
msgstr "La vanne"

#, fuzzy
msgid "ring"
msgstr "bague"

#~ msgid "Obsolete"
#~ msgstr "Ancien"
"""

FILES = {
    "a.tmx": TMX,
    "tmx.xml": TMX,
    "a.sdlxliff": XLIFF_1,
    "a.xlf": XLIFF_2,
    "xliff.xml": XLIFF_2,
    "a.po": PO,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_the_side_in_the_corpus_language_is_read(blocks, name, encoding):
    content = FILES[name].encode(encoding)
    assert blocks(name, content) == ["The fuel valve … seat", "ring"]
    assert blocks(name, content, "fr") == ["La vanne"]


@pytest.mark.parametrize("name", FILES)
def test_a_file_without_the_corpus_language_names_those_it_has(read, name):
    error = read(name, FILES[name], "nl").error
    assert "only in en, fr" in error
    assert "--corpus NAME --language en" in error


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Open %s files in %1$d or %.2f seconds", ["Open … files in … or … seconds"]),
        ("Open {0} or {name} or {{ x }} or ${y} or %1 files", ["Open … or … or … or … or … files"]),
        ("A 100% cotton filter at 5% of load", ["A 100% cotton filter at 5% of load"]),
        ("Save &As, E&xit or _Open", ["Save As, Exit or Open"]),
        ("R&D sets max_size &amp; more", ["R&D sets max_size & more"]),
        ("<p>Paper tray</p><p>toner level</p>", ["Paper tray", "toner level"]),
        ("Paper tray\\nToner level", ["Paper tray", "Toner level"]),
        ("The fuel\\nvalve is <name> here", ["The fuel valve is … here"]),
    ],
)
def test_placeholders_and_markup_are_dropped_from_a_message(blocks, message, expected):
    assert blocks("a.pot", f'msgid "{message}"\nmsgstr ""\n') == expected


def test_both_plural_forms_are_read(blocks):
    text = 'msgid "fuel valve"\nmsgid_plural "fuel valves"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    assert blocks("a.po", text) == ["fuel valve", "fuel valves"]


def test_a_broken_catalogue_names_the_line(read):
    assert "line 3" in read("a.po", 'msgid "a"\nmsgstr "b"\nnonsense here\n').error
