import gzip

import pytest

from compdb.text.reading.blocks import Target
from compdb.text.reading.formats.bilingual_xml import units

TMX = """<tmx version="1.4"><body><tu><note>Check this</note>
<tuv xml:lang="FR-ca"><seg>La vanne</seg></tuv>
<tuv xml:lang="En_US"><seg>The <bpt i="1">&lt;b></bpt>fuel<ept i="1">&lt;/b></ept> <hi>valve</hi><ph
>%s</ph>seat</seg></tuv>
<tuv xml:lang="en-GB"><seg>The fuel valve</seg></tuv></tu>
<tu><tuv lang="eng"><seg>ring</seg></tuv></tu></body></tmx>"""

XLIFF_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="fr"><body>
<trans-unit><source>The <g>fuel</g> valve<x/>seat</source>
<target><mrk mtype="seg">La <mrk mtype="x-sdl-deleted">vieille </mrk>vanne</mrk></target>
<alt-trans><source>Other text</source></alt-trans></trans-unit>
<trans-unit><source>ring</source><target state="needs-translation"/></trans-unit>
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
        ("The %count% jobs of %site.name% in %arg now", ["The … jobs of … in … now"]),
        ("Open %S or %'d or %1$zu or %<PRIu64> files", ["Open … or … or … or … files"]),
        ("Open { count } or { $name } or :folder files", ["Open … or … or … files"]),
        ("%sDone: %ld%% of %dx%d at %H", ["Done: … of … x … at"]),
        ("Drag&drop the Tool&bar, r&d or N&o", ["Drag&drop the Toolbar, r&d or No"]),
        ("See http://a.example/?b=1&valve=2 &now", ["See http://a.example/?b=1&valve=2 now"]),
        ("A 100% cotton filter at 5% of load", ["A 100% cotton filter at 5% of load"]),
        ("Save &As, E&xit or _Open", ["Save As, Exit or Open"]),
        ("Print pre_view", ["Print preview"]),
        ("Auto_hide the panel", ["Autohide the panel"]),
        ("Page ~layout or pre~view in ~user/notes", ["Page layout or preview in ~user/notes"]),
        ("Find && replace (&F)", ["Find & replace"]),
        ("The file_name is wrong.", ["The file_name is wrong."]),
        ("Unknown retry_limit", ["Unknown retry_limit"]),
        ("The <guilabel>relief</guilabel> valve", ["The relief valve"]),
        ("The <0>relief</0> <b>valve</b> <name> seat", ["The relief valve … seat"]),
        ("R&D sets max_size &amp; more", ["R&D sets max_size & more"]),
        ("<p>Paper tray</p><p>toner level</p>", ["Paper tray … toner level"]),
        ("Paper tray\\nToner level", ["Paper tray … Toner level"]),
        ("The fuel\\nvalve is <name> here", ["The fuel valve is … here"]),
    ],
)
def test_placeholders_and_markup_are_dropped_from_a_message(blocks, message, expected):
    assert blocks("a.pot", f'msgid "{message}"\nmsgstr ""\n') == expected


@pytest.mark.parametrize(
    ("source", "text", "text_of_0_2"),
    [
        ("<source>Open %count% files</source>", "Open … files", "Open … ount% files"),
        ("<source>Use drag&amp;drop.</source>", "Use drag&drop.", "Use dragdrop."),
        ('<source xml:space="preserve">Tray\n  Toner</source>', "Tray … Toner", "Tray Toner"),
        ("<source>Open %s &amp;files</source>", "Open … files", None),
    ],
)
def test_the_text_that_ids_of_findings_are_hashed_from_stays(read, source, text, text_of_0_2):
    unit = f"<trans-unit>{source}{source.replace('source', 'target')}</trans-unit>"
    (block,) = read("a.xlf", xliff(unit)).blocks()
    for side in (block, *block.translations):
        assert (side.text, side.id_text) == (text, text_of_0_2)


def test_a_long_cell_is_read(blocks):
    assert len(blocks("a.csv", f'en,de\n"{"A valve. " * 20_000}",Ventil')[0]) > 150_000


def test_both_plural_forms_are_read(blocks):
    text = 'msgid "fuel valve"\nmsgid_plural "fuel valves"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    assert blocks("a.po", text) == ["fuel valve", "fuel valves"]


def test_a_broken_catalogue_names_the_line(read):
    assert "line 3" in read("a.po", 'msgid "a"\nmsgstr "b"\nnonsense here\n').error


@pytest.fixture
def segments(read):
    """Write a file and give the id, text and translations of each block."""

    def segments(name, content, language="en"):
        reading = read(name, content, language)
        assert reading.error is None
        return [(block.id, block.text, *block.translations) for block in reading.blocks()]

    return segments


def xliff(body):
    return (
        '<xliff version="1.2" xmlns:mq="MQXliff" xmlns:m="http://www.memsource.com/mxlf/2.0" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">'
        f'<file source-language="en" target-language="de_de"><body>{body}</body></file></xliff>'
    )


def xliff_2(body):
    return f'<xliff version="2.0" srcLang="en" trgLang="de"><file id="f">{body}</file></xliff>'


def test_every_other_language_is_a_target_in_either_direction(segments):
    memory = """<tmx><body><tu tuid="a7"><tuv xml:lang="de-de"><seg>Ventil</seg></tuv>
    <tuv xml:lang="en"><seg>valve</seg></tuv><tuv xml:lang="fr"><seg/></tuv></tu></body></tmx>"""
    assert segments("a.tmx", memory) == [
        ("a7", "valve", Target("de-DE", "Ventil"), Target("fr", ""))
    ]
    assert segments("a.tmx.gz", gzip.compress(memory.encode()), "de") == [
        ("a7", "Ventil", Target("en", "valve"), Target("fr", ""))
    ]


@pytest.mark.parametrize(
    ("on_unit", "on_target", "state"),
    [
        ("", "", "translated"),
        ("", 'state="final" state-qualifier="fuzzy-match"', "translated"),
        ('approved="yes"', 'state="needs-review-translation"', "translated"),
        ("", 'state="needs-review-translation"', "draft"),
        ("", 'state="new"', "draft"),
        ("", 'state-qualifier="mt-suggestion"', "draft"),
        ("", 'state-qualifier="rejected-grammar"', "rejected"),
        ('mq:status="ManuallyConfirmed"', "", "translated"),
        ('mq:status="PreTranslated"', "", "draft"),
        ('mq:status="Rejected"', "", "rejected"),
        ('m:confirmed="0"', "", "draft"),
        ('m:confirmed="2"', "", "translated"),
    ],
)
def test_the_state_of_a_target_is_read_in_each_dialect(segments, on_unit, on_target, state):
    unit = f"<source>valve</source><target {on_target}>Ventil</target>"
    file = xliff(f'<trans-unit id="u" {on_unit}>{unit}</trans-unit>')
    assert segments("a.xlf", file) == [("u", "valve", Target("de-DE", "Ventil", state))]
    backwards = [("u", "Ventil", Target("en", "valve", state))]
    assert segments("a.xlf", file, "de") == backwards * (state != "rejected")


def test_trados_segments_have_their_own_numbers_states_and_locks(read):
    file = xliff("""<trans-unit id="x"><source>Open it. Shut it. Wait.</source><seg-source>
    <g id="1"><mrk mtype="seg" mid="4">Open it.</mrk></g> <mrk mtype="seg" mid="5">Shut it.</mrk>
    <mrk mtype="seg" mid="6">Wait.</mrk></seg-source><target><mrk mtype="seg" mid="5">Zu.</mrk>
    <mrk mtype="seg" mid="4">Auf.</mrk><mrk mtype="seg" mid="6"/></target><sdl:seg-defs>
    <sdl:seg id="4" conf="ApprovedSignOff" locked="true"/><sdl:seg id="5" conf="Draft"/>
    <sdl:seg id="6"/></sdl:seg-defs></trans-unit>""")
    assert [(b.id, b.is_locked, *b.translations) for b in read("a.sdlxliff", file).blocks()] == [
        ("4", True, Target("de-DE", "Auf.")),
        ("5", False, Target("de-DE", "Zu.", "draft")),
        ("6", False, Target("de-DE", "", "draft")),
    ]


@pytest.mark.parametrize("lock", ['mq:locked="locked" translate="no"', 'm:locked="true"'])
def test_locked_segments_are_read_and_marked(read, lock):
    file = xliff(f"<trans-unit {lock}><source>valve</source></trans-unit>")
    assert [block.is_locked for block in read("a.xlf", file).blocks()] == [True]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The {b&gt;relief&lt;b} {1&gt;valve&lt;1} {2} seat", "The relief valve … seat"),
        ('valve<bx id="1" ctype="x-html-li"/>heat sink<ex id="1"/>', "valve … heat sink"),
        ('<g ctype="x-html-td">valve</g><g ctype="x-html-td">heat</g>', "valve … heat"),
        ('re<g ctype="bold">lief</g> valve', "relief valve"),
        ('relief <x id="1"/>valve<x id="2"/> seat', "relief valve seat"),
        ('Delete <x id="1"/> files in <x id="2"/>.', "Delete … files in … ."),
        ('Delete <x equiv-text="{{count}}"/>files', "Delete … files"),
        ('The relief<x ctype="lb"/>valve', "The relief valve"),
        ('relief<ph>&lt;mq:ch val="nbsp" /></ph>valve', "relief valve"),
        ("relief<ph>&amp;nbsp;</ph>valve", "relief valve"),
        ("re<ph>&lt;b></ph>lief <ph>&lt;w:bookmarkStart/></ph> valve", "relief valve"),
        ("Press <ph>&lt;img src='a.png'/></ph>twice", "Press … twice"),
        (
            "The relief<ph>{\\footnote <sub>Heat sink</sub>}</ph> valve.",
            "The relief valve. Heat sink",
        ),
        ("The Pigeon\n     Guillemot", "The Pigeon Guillemot"),
    ],
)
def test_inline_codes_neither_hide_a_term_nor_make_one(blocks, source, expected):
    assert blocks("a.xlf", xliff(f"<trans-unit><source>{source}</source></trans-unit>")) == [
        expected
    ]


def test_marked_words_become_spans(read):
    source = '<mrk mtype="term">heat sink</mrk> of <bpt id="1">&lt;b></bpt>steel<ept id="1"/> bars'
    (block,) = read("a.xlf", xliff(f"<trans-unit><source>{source}</source></trans-unit>")).blocks()
    marked = [(block.text[start:end], how) for start, end, how in block.spans]
    assert marked == [("heat sink", "term"), ("steel", "emphasis")]


def test_an_untranslatable_stretch_may_span_segments(segments):
    file = xliff_2("""<unit id="u"><segment id="a" state="initial">
    <source>Type <sm id="m" translate="no"/>rm all.</source><target>Tippe</target></segment>
    <segment><source>rm more<em startRef="m"/> and wait</source></segment></unit>""")
    assert segments("a.xlf", file) == [
        ("u/a", "Type", Target("de", "Tippe", "draft")),
        ("u/2", "and wait", Target("de", "")),
    ]


def test_a_catalogue_gives_plurals_drafts_and_empty_targets(segments):
    catalogue = """#, fuzzy
#~ msgid "old"
#~ msgstr "alt"

msgid "Print _preview"
msgstr "Druck_vorschau anzeigen lassen."

#,fuzzy
#| msgid "pipe"
msgid "%d valve" msgid_plural "%d valves"
msgstr [0] "%d Ventil" msgstr[1]"%d " "Ventile"
#-------
msgid	"Gr\\303\\266\\xc3\\x9f"
msgstr ""
#end"""
    assert segments("app.de.po", catalogue) == [
        ("1", "Print preview", Target("de", "Druckvorschau anzeigen lassen.")),
        ("2", "valve", Target("de", "Ventil", "draft")),
        ("2", "valves", Target("de", "Ventile", "draft")),
        ("3", "Größ", Target("de", "")),
    ]


@pytest.mark.parametrize(("charset", "text"), [("ISO-8859-15", "cœur"), ("Shift_JIS", "表示")])
def test_a_catalogue_is_read_in_its_declared_charset(segments, charset, text):
    header = f'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset={charset}\\n"\n'
    content = f'{header}msgid "core"\nmsgstr "{text}"\n'.encode(charset)
    assert segments("a.po", content) == [("1", "core", Target("fr", text))]


def test_translations_in_an_unnamed_language_are_reported(read):
    (note,) = read("messages.po", 'msgid "valve"\nmsgstr "Ventil"\n').unread
    assert "--translation" in note


def test_units_that_were_read_are_let_go(write):
    path = write("a.xlf", xliff("<group><trans-unit><source/></trans-unit></group>" * 500))
    held = [unit.xpath("count(preceding::*)") for unit in units(path, "trans-unit")]
    assert len(held) == 500
    assert max(held) <= 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_control_characters_that_tools_write_do_not_cost_the_memory(blocks, encoding):
    unit = '<tu><tuv lang="en"><seg>non&#x1E;re&#31;turn\x02valve&#x26; 🔧</seg></tuv></tu>'
    memory = f"<tmx><body>{unit * 3000}</body></tmx>"
    assert blocks("a.tmx", memory.encode(encoding)) == ["non-return valve& 🔧"] * 3000


def test_an_embedded_original_may_be_of_any_size(blocks):
    original = f"<internal-file>{'UEsDBBQABgAIAAAAIQ==' * 600_000}</internal-file>"
    file = xliff(f"{original}<trans-unit><source>valve</source></trans-unit>")
    assert blocks("a.sdlxliff", file) == ["valve"]


@pytest.mark.parametrize("name", ["a.tmx", "a.xlf"])
def test_a_file_that_is_cut_short_is_refused(read, name):
    assert "not well-formed" in read(name, FILES[name][:-30]).error


@pytest.mark.parametrize(
    ("beside", "draft"),
    [
        ('<alt-trans origin="machine-trans">{}</alt-trans>', "Das Ventil"),
        ('<alt-trans origin="DeepL Pro" match-quality="70">{}</alt-trans>', "Das Ventil"),
        (
            '<alt-trans origin="MT"><target/></alt-trans><alt-trans origin="MT">{}</alt-trans>',
            "Das Ventil",
        ),
        ('<alt-trans><target state-qualifier="mt-suggestion">Hahn</target></alt-trans>', "Hahn"),
        ('<mq:insertedmatch matchtype="1" source="MT / X">{}</mq:insertedmatch>', "Das Ventil"),
        ('<mq:insertedmatch matchtype="0" source="MT manuals / ">{}</mq:insertedmatch>', ""),
        ('<alt-trans origin="memsource-tm" match-quality="0.9">{}</alt-trans>', ""),
        ('<alt-trans origin="Google TM">{}</alt-trans>', ""),
        ('<alt-trans origin="MT"><target xml:lang="fr">La vanne</target></alt-trans>', ""),
        ("<alt-trans>{}</alt-trans>", ""),
    ],
)
def test_an_engines_draft_is_read_and_a_memorys_match_is_not(segments, beside, draft):
    beside = beside.format('<target>Das  <g id="1">Ventil</g></target>')
    unit = f'<trans-unit id="u"><source>valve</source><target>Klappe</target>{beside}</trans-unit>'
    assert segments("a.xlf", xliff(unit)) == [
        ("u", "valve", Target("de-DE", "Klappe", draft=draft))
    ]


def test_each_segment_of_a_unit_gets_its_own_draft(read):
    def match(reference, kind, text):
        return f'<match ref="{reference}" type="{kind}"><source/><target>{text}</target></match>'

    second = xliff_2(f"""<unit id="u"><matches>{match("#a", "tm", "Alt")}{match("#a", "mt", "Auf")}
    {match("#/f=f/u=u/m1", "mt", "Zu")}{match("#m2", "mt", "kurz")}</matches>
    <segment id="a"><source>Open</source></segment>
    <segment><source><mrk id="m1" type="mtc:match">Shut</mrk></source></segment>
    <segment><source>Wait <mrk id="m2" type="mtc:match">briefly</mrk></source></segment></unit>""")
    first = xliff("""<trans-unit id="u"><source/><seg-source><mrk mtype="seg" mid="1">Open</mrk>
    <mrk mtype="seg" mid="2">Shut</mrk><mrk mtype="seg" mid="3">Wait</mrk></seg-source>
    <alt-trans origin="MT" mid="2"><target>Zu</target></alt-trans>
    <alt-trans origin="MT" mid="1"><target>Auf</target></alt-trans>
    <alt-trans origin="MT"><target>Auf, zu, warten</target></alt-trans></trans-unit>""")
    for file in (first, second):
        drafts = [block.translations[0].draft for block in read("a.xlf", file).blocks()]
        assert drafts == ["Auf", "Zu", ""]
