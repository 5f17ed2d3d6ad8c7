import pytest

from tests.reading.makers import PICTURE, at, column, pdf

LINES = (
    "Before any work on the boiler, switch it off and then test the pressure",
    "relief valve by hand. If it still drips afterwards, plug in the Universal",
    "Serial Bus cable and read the log.",
)
PARAGRAPH = " ".join(LINES)


def test_lines_join_but_headings_and_paragraphs_stay_apart(blocks):
    page = at(72, 700, "Boiler service", 14) + column(72, 680, *LINES, *LINES)
    assert blocks("a.pdf", pdf(page)) == ["Boiler service", PARAGRAPH, PARAGRAPH]


@pytest.mark.parametrize("lines", [("Paper tray", "Toner level"), ("paper tray", "toner level")])
def test_short_lines_stay_apart(blocks, lines):
    assert blocks("a.pdf", pdf(column(72, 700, *lines, *lines))) == [*lines, *lines]


def test_a_sentence_crosses_a_footnote_a_footer_a_page_and_a_header(blocks):
    first = at(72, 760, "Acme boiler manual 1") + at(72, 140, LINES[0])
    first += at(72, 110, "Gas models only.", 7) + at(72, 40, "All rights reserved.")
    second = at(72, 760, "2 Acme boiler manual") + column(72, 700, *LINES[1:])
    second += at(72, 40, "All rights reserved.")
    assert blocks("a.pdf", pdf(first, second)) == [PARAGRAPH, "Gas models only."]


def test_a_sentence_crosses_columns(blocks):
    left = column(72, 200, "Switch the boiler off and then", "test the old copper pressure")
    (block,) = blocks("a.pdf", pdf(left + at(320, 700, "relief valve by hand.")))
    assert "pressure relief valve" in block


def test_text_that_opens_every_page_is_no_header(blocks):
    assert blocks("a.pdf", pdf(*[column(72, 720, *LINES)] * 4)) == [PARAGRAPH] * 4


def test_a_line_end_hyphen_stays_only_if_it_is_real(blocks):
    lines = (
        "An on-line check is needed once a year, and also after the instal-",
        "lation of a new burner. The service engineer will then run the on-",
        "line check again.",
    )
    (block,) = blocks("a.pdf", pdf(column(72, 700, *lines)))
    assert "the installation of" in block
    assert "the on-line check" in block


def test_cells_are_blocks_and_may_wrap(blocks):
    page = column(72, 700, "Pressure relief", "valve") + at(200, 700, "seat ring")
    page += at(72, 670, "drain pump") + at(200, 670, "fuel line")
    expected = ["Pressure relief valve", "seat ring", "drain pump", "fuel line"]
    assert blocks("a.pdf", pdf(page)) == expected


def test_bullets_numbers_footnote_marks_and_contents_are_dropped(blocks):
    page = at(72, 700, "Boiler service . . . . . . . . . . 3") + at(72, 680, "• Drain pump")
    page += at(72, 668, "1.") + at(110, 668, "Fuel line")
    page += "BT /Helvetica 10 Tf 72 640 Td (The fuel) Tj /Helvetica 6 Tf 4 Ts (2) Tj "
    page += "/Helvetica 10 Tf 0 Ts ( valve) Tj ET"
    assert blocks("a.pdf", pdf(page)) == ["Drain pump", "Fuel line", "The fuel valve"]


def test_a_typewriter_font_is_code_unless_it_is_the_only_one(blocks):
    page = column(72, 700, *LINES) + at(72, 640, "boiler --reset now", font="Courier")
    assert blocks("a.pdf", pdf(page)) == [PARAGRAPH]
    assert blocks("b.pdf", pdf(column(72, 700, *LINES, font="Courier"))) == [PARAGRAPH]


def test_a_page_turned_sideways_is_read(blocks):
    assert blocks("a.pdf", pdf("0 1 -1 0 612 0 cm\n" + column(72, 500, *LINES))) == [PARAGRAPH]


def test_a_scan_and_a_locked_file_are_named_with_the_cure(read):
    assert "OCR" in read("scan.pdf", pdf(PICTURE)).error
    assert "password" in read("locked.pdf", pdf(at(72, 700, "valve"), locked=True)).error


def test_a_blank_page_is_no_scan(blocks):
    assert blocks("a.pdf", pdf("")) == []


def test_a_partly_scanned_file_is_read_with_a_warning(blocks, caplog):
    assert blocks("a.pdf", pdf(at(72, 600, "Cover page"), PICTURE, PICTURE)) == ["Cover page"]
    assert "a.pdf: 2 of its 3 pages are pictures" in caplog.text
