import io

import openpyxl
import pytest

from tests.text.reading.makers import (
    OFFICE,
    archive,
    docx,
    odt,
    paragraph,
    pptx,
    relations,
    run,
    shape,
)


def test_word_runs_join_and_tracked_changes_are_accepted(blocks):
    body = paragraph(
        run("The fu"),
        "\n  ",
        run("el ", "<w:b/>"),
        "<w:del><w:r><w:delText>tank </w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('old ')}</w:moveFrom>",
        run("secret ", "<w:vanish/>"),
        f"<w:ins>{run('valve')}</w:ins>",
        run("3", '<w:vertAlign w:val="superscript"/>'),
        run("4", '<w:position w:val="8"/>'),
        "<w:r><w:instrText>XE valve</w:instrText></w:r>",
        "<w:r><w:t> heat</w:t><w:noBreakHyphen/><w:t>sink</w:t><w:tab/><w:t>page</w:t></w:r>",
    )
    assert blocks("a.DOCX", docx(body)) == ["The fuel valve heat-sink", "page"]


@pytest.mark.parametrize(
    "dropped",
    [
        "<w:r><w:drawing><wp:inline/></w:drawing></w:r>",
        "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>",
        run("open()", '<w:rStyle w:val="c"/>'),
    ],
)
def test_word_glues_nothing_across_a_picture_a_formula_or_code(blocks, dropped):
    styles = '<w:style w:styleId="c"><w:name w:val="HTML Code"/></w:style>'
    file = docx(paragraph(run("Press the"), dropped, run("key")), styles=styles)
    assert blocks("a.docx", file) == ["Press the … key"]


def test_word_gives_boxes_cells_and_notes_but_no_headers_comments_or_contents(blocks):
    box = f"<w:txbxContent>{paragraph(run('Hot surface'))}</w:txbxContent>"
    drawing = (
        "<w:r><mc:AlternateContent><mc:Choice><wp:anchor><wp:posOffset>12</wp:posOffset>"
        f"{box}</wp:anchor></mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    file = docx(
        paragraph('<w:pPr><w:pStyle w:val="t"/></w:pPr>', run("Contents entry"))
        + paragraph(run("fuel "), drawing, run("valve"))
        + f"<w:tbl><w:tr><w:tc>{paragraph(run('seat ring'))}</w:tc></w:tr></w:tbl>",
        styles='<w:style w:styleId="t"><w:name w:val="toc 1"/></w:style>',
        footnotes=f"<w:footnote>{paragraph(run('Diesel only'))}</w:footnote>",
        header=paragraph(run("Acme manual")),
        comments=paragraph(run("Check this")),
    )
    assert blocks("a.docx", file) == ["fuel valve", "Hot surface", "seat ring", "Diesel only"]


def test_powerpoint_gives_slides_in_order_with_groups_and_notes(blocks):
    def text(words):
        return f"<a:r><a:t>{words}</a:t></a:r>"

    file = pptx(
        shape(text("Fuel") + "<a:br/>" + text("valve")) + shape(text("Acme"), "ftr"),
        f"<p:grpSp>{shape(text('Seat ring'))}{shape(text('Drain pump'))}</p:grpSp>",
        shape(text("Speak slowly")) + shape(text("1"), "sldNum"),
    )
    assert blocks("a.pptx", file) == ["Fuel valve", "Speak slowly", "Seat ring", "Drain pump"]


def test_excel_gives_the_text_cells_of_visible_sheets(blocks):
    book = openpyxl.Workbook()
    book.active.append(["fuel valve", 12, None, "=A1&A1", "Seat ring\nDrain pump"])
    book.create_sheet("More").append(["Open {0} files"])
    hidden = book.create_sheet("Lists")
    hidden.append(["secret"])
    hidden.sheet_state = "hidden"
    book.save(file := io.BytesIO())
    expected = ["fuel valve", "Seat ring", "Drain pump", "Open … files"]
    assert blocks("a.xlsx", file.getvalue()) == expected


def test_open_document_lifts_footnotes_and_skips_changes_comments_and_code(blocks):
    body = (
        "<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>"
        "<text:h>Fuel<text:s/>system</text:h><text:p>The fuel<text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>Diesel only</text:p>"
        "</text:note-body></text:note><office:annotation><text:p>Sure?</text:p>"
        "</office:annotation> <text:span>valve</text:span> has a"
        '<drawing:frame text:anchor-type="as-char"><drawing:image/></drawing:frame>key</text:p>'
        '<text:p text:style-name="Preformatted_20_Text">x = 1</text:p>'
    )
    expected = ["Fuel system", "The fuel valve has a … key", "Diesel only"]
    assert blocks("a.odt", odt(body)) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600)),
        ("a.odt", archive({"META-INF/manifest.xml": "<m><f><encryption-data/></f></m>"})),
    ],
    ids=["word", "open document"],
)
def test_a_locked_file_is_named_as_such(read, name, content):
    assert "password" in read(name, content).error


@pytest.mark.parametrize("extension", ["docx", "pptx", "xlsx", "odt", "pdf"])
@pytest.mark.parametrize(
    "content",
    [b"Just text", docx(paragraph(run("valve")))[:200], archive({"a.txt": "valve"})],
    ids=["text", "truncated", "other archive"],
)
def test_a_damaged_file_is_named_with_the_cure(read, extension, content):
    error = read(f"a.{extension}", content).error
    assert "damaged" in error
    assert "save it again" in error


def style(key, name, properties="", based_on=""):
    parent = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    return (
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{parent}'
        f"<w:rPr>{properties}</w:rPr></w:style>"
    )


def styled(key, *runs):
    return paragraph(f'<w:pPr><w:pStyle w:val="{key}"/></w:pPr>', *runs)


COURIER = '<w:rFonts w:ascii="Courier New"/>'


@pytest.mark.parametrize(
    ("name", "properties", "is_code"),
    [
        *[(name, "", True) for name in ("Code", "Source Code", "CodeBlock", "HTML Preformatted")],
        *[(name, COURIER, True) for name in ("Acme Code", "Listing")],
        *[(name, "", False) for name in ("Error Code", "Code Caption", "Listing", "Macro Step")],
        ("Letter", COURIER, False),
    ],
)
def test_word_drops_only_the_styles_that_are_code(blocks, name, properties, is_code):
    file = docx(styled("s", run("Shut it.")), styles=style("s", name, properties))
    assert blocks("a.docx", file) == ([] if is_code else ["Shut it."])


def test_word_hides_what_a_style_or_its_parent_hides(blocks):
    styles = style("h", "Hidden", "<w:vanish/>") + style("g", "Guide", based_on="h")
    styles += style("loop", "Loop", based_on="loop")
    body = styled("loop", run("fuel "), run("secret ", '<w:rStyle w:val="g"/>'), run("valve"))
    body += styled("g", run("secret "), run("seat ring", '<w:vanish w:val="0"/>'))
    assert blocks("a.docx", docx(body, styles=styles)) == ["fuel valve", "seat ring"]


@pytest.mark.parametrize("opening", ['<w:framePr w:dropCap="margin"/>', "<w:rPr><w:del/></w:rPr>"])
def test_a_drop_cap_or_a_deleted_paragraph_mark_leaves_one_paragraph(blocks, opening):
    body = paragraph(run("Intro")) + paragraph(f"<w:pPr>{opening}</w:pPr>", run("H"))
    body += paragraph(run("eat pumps")) + paragraph(run("End"))
    assert blocks("a.docx", docx(body)) == ["Intro", "Heat pumps", "End"]


@pytest.mark.parametrize(
    ("sign", "shown"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F06C"/></w:r>', "λ"),
        (run("W", '<w:rFonts w:ascii="Symbol"/>'), "Ω"),
        (run("\uf044p", '<w:rFonts w:hAnsi="Symbol"/>'), "Δπ"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "…"),
        (run("J", '<w:rFonts w:ascii="Wingdings"/>'), "…"),
        (run("W", '<w:rFonts w:ascii="Segoe UI Symbol"/>'), "W"),
    ],
)
def test_word_reads_symbol_fonts_as_they_look(blocks, sign, shown):
    file = docx(paragraph(run("The "), sign, run(" sensor")))
    assert blocks("a.docx", file) == [f"The {shown} sensor"]


def with_inserted(name, content):
    body = f'{paragraph(run("Before"))}<w:altChunk r:id="r1"/>{paragraph(run("After"))}'
    return archive(
        {
            "_rels/.rels": relations(("officeDocument", "document.xml")),
            "document.xml": f"<w:document {OFFICE}><w:body>{body}</w:body></w:document>",
            "_rels/document.xml.rels": relations(("aFChunk", name)),
            name: content,
        }
    )


INSERTED = {
    "a.htm": "<p>Café lamp",
    "a.txt": "Café lamp",
    "a.mht": "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    "<p>Caf=C3=A9 la=\nmp",
    "a.docx": docx(paragraph(run("Café lamp"))),
}


@pytest.mark.parametrize("name", INSERTED)
def test_word_reads_an_inserted_file_in_its_place(blocks, name):
    assert blocks("a.docx", with_inserted(name, INSERTED[name])) == ["Before", "Café lamp", "After"]


def test_word_reports_what_it_cannot_read(read):
    reading = read("a.docx", with_inserted("a.rtf", r"{\rtf1 Lamp}"))
    assert [block.text for block in reading.blocks()] == ["Before", "After"]
    assert "could not read the inserted file a.rtf" in reading.unread[0]
    objects = (f'<w:object><w:OLEObject ProgID="{x}"/></w:object>' for x in ("Visio", "Equation.3"))
    (note,) = read("b.docx", docx(paragraph(run("See"), *objects))).unread
    assert note.startswith("could not read an embedded object. ")


def test_a_chart_gives_its_title_and_labels(blocks):
    chart = "<a:title><a:p><a:r><a:t>Flow rate</a:t></a:r></a:p></a:title>"
    chart += "<a:strCache><a:pt><a:v>Drain pump</a:v></a:pt></a:strCache>" * 2
    assert blocks("a.docx", docx("", chart=chart)) == ["Flow rate", "Drain pump"]


def structure(reading):
    return [
        (block.text, block.kind, block.id, *((block.text[a:b], how) for a, b, how in block.spans))
        for block in reading.blocks()
    ]


def test_word_gives_kinds_spans_and_ids(read):
    styles = style("1", "heading 1") + style("c", "caption") + style("u", "UI Label")
    styles += style("k", "Verbatim Char")
    code = [run(piece, '<w:rStyle w:val="k"/>') for piece in ("HA", "LT")]
    body = styled("1", run("Fuel")).replace("<w:p>", '<w:p w:paraId="0A">')
    body += paragraph(
        '<w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr>',
        *(run("Press "), run("Stop", '<w:rStyle w:val="u"/>'), run(" ")),
        *(run("tw", "<w:b/>"), run("ice", "<w:i/>"), run(" or ", '<w:b w:val="0"/>'), *code),
    )
    body += styled("c", run("Parts"))
    cell = f"<w:tc>{paragraph(run('Pump'))}</w:tc>"
    body += f"<w:tbl><w:tr><w:trPr><w:tblHeader/></w:trPr>{cell}</w:tr><w:tr>{cell}</w:tr></w:tbl>"
    spans = ("Stop", "label"), ("twice", "emphasis"), ("HALT", "code")
    assert structure(read("a.docx", docx(body, styles=styles))) == [
        ("Fuel", "heading", "0A"),
        ("Press Stop twice or HALT", "item", None, *spans),
        *(("Parts", "caption", None), ("Pump", "table head", None), ("Pump", "cell", None)),
    ]


def test_powerpoint_gives_kinds_spans_ids_and_symbols(read):
    title = shape("<a:r><a:t>Fuel</a:t></a:r>", "title")
    title = title.replace("<p:nvPr>", '<p:cNvPr id="2"/><p:nvPr>')
    sensor = '<a:r><a:rPr b="1"><a:sym typeface="Symbol"/></a:rPr><a:t>\uf06c sensor</a:t></a:r>'
    row = "<a:tr><a:tc><a:p><a:r><a:t>Pump</a:t></a:r></a:p></a:tc></a:tr>"
    table = f'<a:tbl><a:tblPr firstRow="1"/>{row}{row}</a:tbl>'
    file = pptx(title + shape(f"<a:pPr><a:buChar/></a:pPr>{sensor}"), table, "")
    assert structure(read("a.pptx", file)) == [
        ("Fuel", "heading", "257/2"),
        ("λ sensor", "item", None, ("λ sensor", "emphasis")),
        *(("Pump", "table head", None), ("Pump", "cell", None)),
    ]


def test_open_document_follows_its_styles(read):
    def declared(name, family, properties="", parent=""):
        return (
            f'<style:style style:name="{name}" style:family="{family}" style:parent-style-name='
            f'"{parent}"><style:text-properties {properties}/></style:style>'
        )

    def span(key, text):
        return f'<text:span text:style-name="{key}">{text}</text:span>'

    styles = (
        declared("Guide", "paragraph", 'text:display="none"')
        + declared("P1", "paragraph", parent="Guide")
        + declared("T1", "text", 'text:display="none"')
        + declared("T2", "text", 'style:font-name="Symbol"')
        + declared("T3", "text", 'style:font-weight="bold"')
        + declared("T4", "text", parent="Source_20_Text")
    )
    body = (
        '<text:h><text:bookmark text:name="top"/>Fuel</text:h>'
        '<text:p text:style-name="P1">secret</text:p>'
        '<text:section text:display="none"><text:p>secret</text:p></text:section>'
        '<text:list-item><text:p text:style-name="Error_20_Code">'
        f"{span('T1', 'secret ')}{span('T2', 'l')} {span('T3', 'sensor')} {span('T4', 'HALT')}"
        "</text:p></text:list-item><table:table><text:p>Pump</text:p></table:table>"
    )
    assert structure(read("a.odt", odt(body, styles))) == [
        ("Fuel", "heading", "top"),
        ("λ sensor HALT", "item", None, ("sensor", "emphasis"), ("HALT", "code")),
        ("Pump", "cell", None),
    ]
