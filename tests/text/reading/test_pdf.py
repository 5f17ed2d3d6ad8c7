import pytest

from tests.text.reading.makers import PICTURE, at, column, pdf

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


def test_the_scanned_pages_of_a_file_are_reported(read):
    reading = read("a.pdf", pdf(at(72, 600, "Cover page"), PICTURE, PICTURE))
    assert [block.text for block in reading.blocks()] == ["Cover page"]
    assert "2 of its 3 pages (pictures with no text). Run OCR" in reading.unread[0]


def drawn(commands, y=700):
    return f"BT /Helvetica 10 Tf 72 {y} Td {commands} ET\n"


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ("[(caf) -111 (´) 444 (e) -300 (noir)] TJ", "café noir"),
        ("[(d) -111 (´) 444 (ej) -111 (`) 444 (a) -300 (l) -111 (`) 444 (a)] TJ", "déjà là"),
        ("[(fac) 416 (¸) -83 (ade)] TJ", "façade"),
        ("(un ) Tj 2.5 Ts [-167 (´)] TJ 0 Ts [500 (Etat)] TJ", "un État"),
        ("(x^a and `a' or l´an) Tj", "x^a and `a' or l´an"),
    ],
)
def test_an_accent_belongs_to_the_letter_that_it_is_drawn_over(blocks, commands, expected):
    assert blocks("a.pdf", pdf(drawn(commands))) == [expected]


@pytest.mark.parametrize("tracking", [100, 150, 200, 300, 500])
@pytest.mark.parametrize("heading", ["OIL FILTER CAP", "Drain valve", "NOTE"])
def test_a_letter_spaced_heading_is_its_words(blocks, heading, tracking):
    letters = " ".join(f"({letter}) -{tracking}" for letter in heading)
    page = drawn(f"[{letters}] TJ") + drawn(f"{tracking / 100} Tc ({heading}) Tj", 500)
    assert blocks("a.pdf", pdf(page)) == [heading, heading]


@pytest.mark.parametrize("line", ["Pins A B C D", "x y z", "Il y a un an", "Y N Y N", "1 2 3 4"])
def test_single_letters_stay_apart(blocks, line):
    assert blocks("a.pdf", pdf(at(72, 500, line))) == [line]


@pytest.mark.parametrize("drop", [0, 12, 24])
@pytest.mark.parametrize(
    ("letter", "rest", "start"),
    [("H", "eat", "Heat"), ("A", "ll", "All"), ("A", "heat", "A heat")],
)
def test_a_drop_cap_starts_its_paragraph(blocks, letter, rest, start, drop):
    lines = (f"{rest} pump work needs care, so switch it off and test the pressure", *LINES[1:])
    page = at(72, 700 - drop, letter, 40) + column(104, 700, *lines)
    (block,) = blocks("a.pdf", pdf(page))
    assert block.startswith(f"{start} pump work")


def test_fonts_and_places_give_kinds_and_spans(read):
    page = at(72, 720, "Boiler service", 14) + column(72, 690, *LINES)
    page += drawn(
        "(Send the ) Tj /Courier 10 Tf (HALT) Tj /Helvetica 10 Tf (, not ) Tj /Courier 10 Tf "
        "(halt now) Tj /Helvetica 10 Tf (, to the ) Tj /Helvetica-Bold 10 Tf (main unit) Tj "
        "/Helvetica 10 Tf (.) Tj",
        630,
    )
    page += at(72, 600, "• Drain pump") + at(72, 570, "Table 2: Spare parts")
    page += at(72, 540, "Seat ring") + at(200, 540, "Brass")
    found = list(read("a.pdf", pdf(page)).blocks())
    kinds = ["heading", "paragraph", "paragraph", "item", "caption", "cell", "cell"]
    assert [block.kind for block in found] == kinds
    text, _, spans, *_ = found[2]
    assert text == "Send the HALT, not … , to the main unit."
    assert [(text[a:b], how) for a, b, how in spans] == [
        ("HALT", "code"),
        ("main unit", "emphasis"),
    ]


def test_letters_in_symbol_fonts_are_read_as_they_look(blocks):
    commands = "/Webdings 10 Tf (n) Tj /Helvetica 10 Tf ( A 5 ) Tj /OpenSymbol 10 Tf (m) Tj "
    assert blocks("a.pdf", pdf(drawn(f"{commands} /Helvetica 10 Tf (m filter) Tj"))) == [
        "A 5 μm filter"
    ]
