"""IDML, MIF, AsciiDoc, EPUB and subtitles."""

import pytest

MANUAL = [
    ("heading", "Fuel system"),
    ("paragraph", "Open the relief valve of the AquaPro pump."),
    ("paragraph", "Mind the heat sink."),
    ("table head", "Part name"),
    ("cell", "drain plug"),
]


def run(content, style="$ID/[No character style]"):
    return (
        f'<CharacterStyleRange AppliedCharacterStyle="CharacterStyle/{style}">\n  <Properties>'
        f"<AppliedFont>Minion</AppliedFont></Properties>{content}\n</CharacterStyleRange>"
    )


def paragraph(content, style="Body"):
    attribute = f'AppliedParagraphStyle="ParagraphStyle/{style}"'
    return f"<ParagraphStyleRange {attribute}>\n{content}\n</ParagraphStyleRange>"


def plain(text, style="Body"):
    return paragraph(run(f"<Content>{text}</Content>"), style)


LISTING = plain("x = 1", "Code")
FOOTNOTE = plain("<?ACE 4?>\tMind the heat sink.")
STORY = plain("Fuel system", "Main%3aHeading 1") + paragraph(
    run("<Content>Open the re</Content>\n<Content>lief\u2028</Content>")
    + run(f"<Content>valve</Content><Footnote>{FOOTNOTE}</Footnote>")
    + run(f"<Note>{plain('Ask Legal')}</Note><Content> of the </Content>")
    + run('<Change ChangeType="DeletedText"><Content>old </Content></Change>')
    + run('<TextVariableInstance ResultText="AquaPro"/><Content> </Content>')
    + run("<Content>pump</Content>", "Emphasis")
    + run(
        f'<Content>.</Content><Br/><Table HeaderRowCount="1"><Cell Name="0:0">{plain("Part name")}'
        f'</Cell><Cell Name="0:1">{plain("drain plug")}</Cell></Table>'
    )
)
IDML = {
    "designmap.xml": '<Document xmlns:p="p"><p:MasterSpread src="m.xml"/><p:Story src="a.xml"/>'
    '<p:Story src="b.xml"/></Document>',
    "m.xml": '<MasterSpread><TextFrame ParentStory="b"/></MasterSpread>',
    "a.xml": f'<p:Story xmlns:p="p"><Story Self="a">{STORY}{LISTING}</Story></p:Story>',
    "b.xml": f'<Story Self="b">{plain("Running header")}</Story>',
}

MIF = r"""<MIFFile 2019> # <String `A comment'>
<VariableFormats <VariableFormat <VariableName `Product'> <VariableDef `<Bold\>AquaPro'>>>
<AFrames <Frame <ID 9> <ImportObject
=PNG
&%v
&<<<`
=EndInset
>>>
<Tbls <Tbl <TblID 1> <TblH <Row <Cell <CellContent <Para <PgfTag `Cell'> <ParaLine
<String `Part name'>>>>>>> <TblBody <Row <Cell <CellContent <Para <ParaLine <String `drain'>
<Char HardSpace> <String `plug'>>>>>>>>>
<Page <PageType LeftMasterPage> <TextRect <ID 3>>> <Page <PageType BodyPage> <TextRect <ID 4>>>
<TextFlow <Para <ParaLine <TextRectID 3> <String `Running header'>>>>
<TextFlow <Notes <FNote <ID 7> <Para <PgfTag `Note'> <ParaLine <String `Mind the heat sink.'>>>>>
<Para <PgfTag `Heading1'> <ParaLine <TextRectID 4> <String `Fuel\x11 system'>>>
<Para <PgfTag `Body'> <ParaLine <String `Open the re'> <Char SoftHyphen>>
<ParaLine <Marker <MText `index entry'>> <String `lief valve'> <FNote 7> <String ` of the '>
<Conditional <InCondition `FM8_TRACK_CHANGES_DELETED'>> <String `old '> <Unconditional>
<Variable <VariableName `Product'>> <String ` '> <Font <FTag `Emphasis'>> <String `pump'>
<Font <FTag `'>> <String `.'> <ATbl 1>>>
<Para <PgfTag `Code'> <ParaLine <String `x = 1'>>>>
"""

ASCIIDOC = """= Fuel system
:product: AquaPro

// A comment
////
A long comment
////
[#open]
NOTE: Open the relief(((index, entry)))
valve footnote:[Mind the heat sink.]of the {product} _pump_.

[source,c]
----
x = 1

----

 indented listing

image::pump.png[A picture]

[cols="1"]
|===
|Part name

2+a|drain link:plug.html[plug]
|===
"""


@pytest.mark.parametrize("name", ["a.idml", "a.mif", "a.adoc"])
def test_a_manual_keeps_its_structure_and_loses_its_furniture(shown, marked, zipped, name):
    content = {"a.idml": zipped(IDML), "a.mif": MIF, "a.adoc": ASCIIDOC}[name]
    assert shown("kind", name, content) == MANUAL
    assert marked(name, content) == [("pump", "emphasis")]


def test_a_mif_that_is_cut_short_or_nested_too_deep_is_refused(read):
    assert "ends within <Para" in read("a.mif", "<MIFFile 9> <Para").error
    assert "nested deeper" in read("a.mif", "<MIFFile 9>" + "<A " * 1000).error


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Pump\n----\n\n.Parts\n* lock\nnut\n** washer", ["Pump", "Parts", "lock nut", "washer"]),
        (
            "Drain plug::\n\n\tLets out\n\told oil.\n+\nMore",
            ["Drain plug", "Lets out old oil.", "More"],
        ),
        ("Choose menu:File[Save As] or btn:[OK] now", ["Choose File … Save As or OK now"]),
        ("See <<a,the *fuel* pump>> or <<b>> at https://a.b/c_d_", ["See the fuel pump or … at"]),
        (
            "The `WHERE` clause, `a = b` and max_size_limit",
            ["The WHERE clause, … and max_size_limit"],
        ),
        ("If a < b, **re**start {unknown} C++ and C#", ["If a < b, restart … C++ and C#"]),
        ("ifdef::pro[]\n====\nPro model\n====\nendif::[]", ["Pro model"]),
    ],
)
def test_asciidoc_markup_is_dropped(blocks, source, expected):
    assert blocks("a.adoc", source) == expected


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
    "b/c.opf": """<package><manifest><item id="n" href="nav.xhtml" properties="nav"/>
    <item id="2" href="a.xhtml"/><item id="1" href="z%201.xhtml"/><item id="3" href="gone.xhtml"/>
    </manifest><spine><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/>
    <itemref idref="3"/></spine></package>""",
    "b/nav.xhtml": "<p>Contents</p>",
    "b/a.xhtml": "<html><head><title/></head><body><p>Relief valve</p></body></html>",
    "b/z 1.xhtml": "<h1>Fuel system</h1>",
}


def test_a_book_is_read_in_the_order_of_its_spine(read, zipped):
    reading = read("a.epub", zipped(BOOK))
    assert [block.text for block in reading.blocks()] == ["Fuel system", "Relief valve"]
    assert "b/gone.xhtml" in reading.unread[0]


def test_a_locked_book_is_refused(read, zipped):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="b/a.xhtml"/></e>'}
    assert "DRM" in read("a.epub", zipped(BOOK | lock)).error


SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}Open the <i>relief</i>
2
00:00:02,100 --> 00:00:03,000
valve of the
Aqua pump.

3
00:00:03,100 --> 00:00:04,000
- Which one
- [hissing] The red one.
"""
VTT = """WEBVTT Training

NOTE ask Legal

intro
00:00:01.000 --> 00:00:02.000 align:start
<v Trainer>Open the <c.red>relief</c>

00:00:02.000 --> 00:00:03.000
Open the relief
valve <00:00:02.500>of the&nbsp;Aqua pump.

NOTE too fast

question
00:00:03.100 --> 00:00:04.000
Which one
&gt;&gt; The red one.
"""


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_the_cues_of_a_sentence_are_joined(shown, name, content):
    assert shown("id", name, content) == [
        ("00:00:01.000", "Open the relief valve of the Aqua pump."),
        ("00:00:03.100", "Which one"),
        ("00:00:03.100", "The red one."),
    ]


def test_a_subtitle_loses_its_speaker_but_not_its_signal_word(blocks):
    cues = "1\n00:00:01,000 --> 00:00:02,000\nNARRATOR: Open it.\n\n"
    cues += "2\n00:00:03,000 --> 00:00:04,000\nWARNING: It is hot.\n"
    assert blocks("a.srt", cues) == ["Open it.", "WARNING: It is hot."]
