"""Marked spans stay on their words, whatever happens to the text around them."""

import re

import ftfy
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.text.reading.blocks import Block, Target
from compdb.text.reading.cleaning.normal_form import MAX_BLOCK_CHARACTERS, clean, normalized
from compdb.text.reading.editing import block_of, split, substituted
from compdb.text.reading.unread import noting_unread, report_unread

MESS = st.text("ae .\n\t\xa0…\xad\u0301\ufb01\ue000\u200b", max_size=12)


def marked(block):
    return [(block.text[start:end], marking) for start, end, marking in block.spans]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(MESS, MESS, MESS)
def test_cleaning_keeps_spans_on_their_words(before, between, after):
    parts = [before, (" heat\n  sin\xadk ", "term"), between, (" O\ufb00 ", "label"), after]
    (block,) = normalized([given := block_of(parts)])
    assert marked(block) == [("heat sink", "term"), ("Off", "label")]
    assert [block.text] == [plain.text for plain in normalized([given.text])]


def test_spans_follow_substitutions_and_splits():
    block = block_of(["%s saved\t", ("&Open %s file", "label"), " now"], "cell", "row-1")
    first, second = split(substituted(block, re.compile("&|%s "), ""), re.compile("\t"))
    assert first == Block("saved", "cell", id="row-1")
    assert (marked(second), second.id) == ([("Open file", "label")], None)


def test_spans_follow_the_division_of_a_long_block():
    parts = ["Check the ", ("brake pad", "term"), " now. "] * 2000
    found = list(normalized([block_of(parts)]))
    assert len(found) == 3
    assert [span for block in found for span in marked(block)] == [("brake pad", "term")] * 2000


def test_translations_are_cleaned_and_their_segment_stays_whole():
    text = "Go on. " * MAX_BLOCK_CHARACTERS
    targets = (Target("fr", " …  cÃ¢ble\n sec\xadteur"), Target("de", " "))
    (block,) = normalized([Block(text, translations=targets)])
    assert block.translations == (Target("fr", "câble secteur"), Target("de", ""))


def test_the_quick_test_for_mojibake_passes_over_nothing_that_ftfy_would_repair():
    for letter in "àâäçéñöœßåąčłőşяжрсйλ€’“日":
        for encoding in ("latin-1", "sloppy-windows-1252", "sloppy-windows-1251", "macroman"):
            garbled = f"voil{letter} le test".encode().decode(encoding)
            for text in (garbled, garbled.replace("\xa0", " ")):
                assert clean(text) == clean(ftfy.fix_encoding(text))
    assert clean("voilÃ le travail") == "voilà le travail"


def test_unread_parts_are_counted_by_kind():
    with noting_unread() as notes:
        report_unread("a chart")
        report_unread("a chart")
        report_unread("a.rtf", "Save it again")
    assert notes == ["could not read a chart (2 times)", "could not read a.rtf. Save it again"]
