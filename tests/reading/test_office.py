import io

import openpyxl
import pytest

from tests.reading.makers import archive, docx, odt, paragraph, pptx, run, shape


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
