import textwrap
import tracemalloc
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.text.reading import DocumentReader
from compdb.text.reading.cleaning.normal_form import MAX_BLOCK_CHARACTERS, normalized
from compdb.text.reading.formats.text import text_blocks

PARAGRAPH = (
    "Before any work on the boiler, switch it off and then test the pressure relief valve by "
    "hand. Connect the Universal Serial Bus cable to the Service Port, and wait until the LED "
    "Status Panel shows that the heat exchanger has cooled down to 40 degrees."
)


@pytest.mark.parametrize("indent", ["", "    "])
def test_a_paragraph_is_one_block_at_every_width(indent):
    for width in range(40, 121):
        wrapped = textwrap.fill(PARAGRAPH, width, initial_indent=indent, subsequent_indent=indent)
        assert [block.text for block in text_blocks(wrapped, "en")] == [PARAGRAPH], width


@pytest.mark.parametrize("marker", ["- ", "* ", "• ", "1. ", "(a) ", "2)\t", "> "])
def test_wrapped_list_items_join_and_lose_their_marker(blocks, marker):
    item = textwrap.fill(PARAGRAPH, 70, initial_indent=marker, subsequent_indent="   ")
    assert blocks("a.txt", f"Steps:\n{item}\n{item}\n") == ["Steps:", PARAGRAPH, PARAGRAPH]


@pytest.mark.parametrize(
    "lines",
    [
        ["Paper tray", "Toner level", "Paper tray"],
        ["paper tray", "toner level", "paper tray"],
        ["pressure relief valve assembly kit", "heat exchanger", "drain pump"],
        ["Replace the toner cartridge when the front panel shows a low level", "Paper", "Toner"],
        [PARAGRAPH.rstrip("."), "Toner level"],
    ],
)
def test_one_segment_a_line_stays_so(blocks, lines):
    assert blocks("a.txt", "\n".join(lines)) == lines


def test_a_rule_ends_a_heading(blocks):
    title = "How to replace the pressure relief valve of an old gas boiler"
    text = f"{'=' * 61}\n{title}\n{'=' * 61}\nboiler parts are listed below.\n"
    assert blocks("a.txt", text) == [title, "boiler parts are listed below."]


@pytest.mark.parametrize("gap", ["\t", "    ", " | ", "   "])
def test_columns_are_blocks_and_rows_do_not_join(blocks, gap):
    rows = [
        ["fuel valve", "opens and closes the line that leads to the burner"],
        ["seat ring", "seals the valve"],
    ]
    assert blocks("a.txt", "\n".join(gap.join(row) for row in rows)) == rows[0] + rows[1]


def test_the_last_cell_of_a_row_may_wrap(blocks):
    text = "E12     the sensor reports that the pressure relief\n        valve is stuck\nE13     ok"
    cell = "the sensor reports that the pressure relief valve is stuck"
    assert blocks("a.txt", text) == ["E12", cell, "E13", "ok"]


@pytest.mark.parametrize(
    "line", ["Close it.  Open it.", "Close it.   Open it.", "Close  the  fuel   valve  now"]
)
def test_spaces_after_a_stop_or_for_justification_make_no_columns(blocks, line):
    assert blocks("a.txt", line) == [" ".join(line.split())]


def test_a_number_that_ends_a_wrapped_sentence_is_kept(blocks):
    text = "When the boiler has cooled down completely, you can set the large dial to\n10. Wait."
    assert blocks("a.txt", text) == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    ("broken", "elsewhere", "language", "whole"),
    [
        ("instal-\nlation", "", "en", "installation"),
        ("read-\nonly", "", "en", "read-only"),
        ("with-\nout", "", "en", "without"),
        ("up-to-\ndate", "", "en", "up-to-date"),
        ("heat-\nsink", "heatsink", "en", "heatsink"),
        ("on-\nline", "on-line", "en", "on-line"),
        ("pre-\nand post-wash", "", "en", "pre- and post-wash"),
        ("non-\nEU", "", "en", "non-EU"),
        ("24-\nvolt", "", "en", "24-volt"),
        ("com\xad\npressor", "", "en", "compressor"),
        ("rotor-\nblad", "", "nl", "rotorblad"),
    ],
)
def test_a_line_end_hyphen_stays_only_if_it_is_real(blocks, broken, elsewhere, language, whole):
    start = "Xxx " * 12
    assert blocks("a.txt", f"{start}{broken}\n\n{elsewhere}", language)[0] == start + whole


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["Réglage du four.TXT", "a.md"])
def test_any_encoding_and_line_end_give_the_same_blocks(blocks, name, encoding, newline):
    lines = ["Tighten to 5 °C ± 2, naïve señor", "The café’s oven"]
    assert blocks(name, (newline * 2).join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_after_a_long_ascii_start_is_decoded(blocks, encoding):
    text = "Close the valve.\n\n" * 20_000 + "The café is closed."
    assert blocks("a.txt", text.encode(encoding))[-1] == "The café is closed."


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_what_a_reader_does_not_see_is_removed(blocks, name):
    text = "The \ufb01lter\xa0hous\xading, cafe\u0301 heat\u2011sink fu\u200bel\0 \x1b[1mvalve"
    assert blocks(name, text) == ["The filter housing, café heat-sink fuel valve"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from("a B.\n\t-|…\xad\u0301\ud800\ufeff"), max_size=80))
def test_blocks_are_always_in_normal_form(text):
    for block, *_ in normalized(text_blocks(text, "xx")):
        assert block == " ".join(block.split()) != ""
        assert unicodedata.is_normalized("NFC", block)
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, block))
        assert not set("\xad\u200b\ufeff") & set(block)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.rst"])
@pytest.mark.parametrize("content", ["", " \n\n", "\ufeff", "... --- !!!\n"])
def test_a_file_without_words_is_no_error(blocks, name, content):
    assert blocks(name, content) == []


def test_a_binary_file_is_an_error(read):
    assert "binary" in read("a.txt", bytes(range(256)) * 20).error


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_very_long_line_is_cut_between_sentences(blocks, name):
    found = blocks(name, "Check the brake pad now. " * 24_000)
    assert max(map(len, found)) <= MAX_BLOCK_CHARACTERS
    assert sum(block.count("Check the brake pad now.") for block in found) == 24_000


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_memory_holds_the_bytes_but_never_all_the_blocks(write, separator):
    def peak(copies):
        path = write("a.txt", (PARAGRAPH + separator) * copies)
        tracemalloc.start()
        (reading,) = DocumentReader("xx").read([path])
        assert sum(block.text.count("boiler") for block in reading.blocks()) == copies
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(24_000) - peak(6_000) < 2.5 * 18_000 * len(PARAGRAPH)


FULL = "Switch the boiler off at the mains, let it cool and then take off the front"


@pytest.mark.parametrize(
    "lines",
    [
        [FULL, "cover. Look for water below the pump, and test the outer", "PTFE seal by hand."],
        [FULL, "cover. Look for water at the shaft", "seal of the pump."],
        ["Look for water below the pump, and then test the", "PTFE seal by hand."],
    ],
)
def test_a_line_that_was_broken_early_by_hand_runs_on(blocks, lines):
    assert blocks("a.txt", "\n".join(lines)) == [" ".join(lines)]


def test_a_long_line_runs_on_over_a_line_break_in_markup(blocks):
    assert blocks("a.html", f"{FULL}<br>PTFE seal.") == [f"{FULL} PTFE seal."]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.rst"])
def test_a_file_that_mixes_two_encodings_is_repaired(blocks, name):
    first, second = "Le câble est à côté de l’écran.", "Le boîtier est déjà fermé."
    gap = b"<p>" if name == "a.html" else b"\n\n"
    assert blocks(name, first.encode() + gap + second.encode("cp1252"), "fr") == [first, second]


def test_plain_text_gives_kinds(read):
    text = "Fuel\n====\n\nShut it.\n- Seat ring\n\npump\tvalve\n\n## Oil"
    kinds = [block.kind for block in read("a.txt", text).blocks()]
    assert kinds == ["heading", "paragraph", "item", "cell", "cell", "heading"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_file_larger_than_the_sample_is_decoded_by_its_accents(blocks, monkeypatch, encoding):
    monkeypatch.setattr("compdb.text.reading.parsing.decoding._PIECE_BYTES", 101)
    monkeypatch.setattr("compdb.text.reading.parsing.decoding._SAMPLE_BYTES", 808)
    lines = ["Ouvrez la vanne."] * 100 + ["Le câble est à côté de l’écran."] * 100
    assert blocks("a.txt", "\n\n".join(lines).encode(encoding), "fr") == lines
