"""A sheet goes to a reviewer and comes back."""

import openpyxl
import pytest

from compdb.dictionary.files import ExportRow, Suggestion, Translation
from compdb.dictionary.files.readers import read_file
from compdb.errors import ReadError

SUGGESTED = ExportRow(
    "hub",
    None,
    suggestions=(
        Suggestion("de", "Nabe", 0.912),
        Suggestion("de", "Radnabe", 0.05),
        Suggestion("fr", "moyeu", 0.8),
    ),
)


@pytest.fixture
def review(write):
    def review(row, to=None, **typed):
        path, _ = write("a.xlsx", [row], to=to)
        book = openpyxl.load_workbook(path)
        cells = {top.value: cell for top, cell in zip(*book.active, strict=True)}
        shown = {name: cell.value for name, cell in cells.items()}
        for name, value in typed.items():
            cells[name].value = value
        book.save(path)
        return shown, read_file(path, "en").entries[0].translations

    return review


def test_an_untouched_suggestion_is_never_a_translation(review):
    shown, translations = review(SUGGESTED, status="accepted")
    assert [shown[f"{name}_de"] for name in ("suggestion", "confidence", "more_suggestions")] == [
        "Nabe",
        0.91,
        "2: Radnabe",
    ]
    assert translations == ()


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.tbx"])
def test_no_format_turns_a_suggestion_into_anything(write, name):
    (entry,) = read_file(write(name, [SUGGESTED])[0], "en").entries
    assert (entry.translations, entry.fields) == ((), ())


@pytest.mark.parametrize(("mark", "taken"), [("x", "Nabe"), (1, "Nabe"), (2, "Radnabe")])
def test_a_mark_takes_a_suggestion(review, mark, taken):
    assert review(SUGGESTED, take_de=mark, take_fr="no")[1] == (Translation("de", taken),)


@pytest.mark.parametrize(
    ("typed", "message"),
    [({"take_de": 3}, "names no suggestion"), ({"take_de": "x", "translation_de": "Hub"}, "Clear")],
)
def test_a_mark_that_is_unclear_is_refused(review, typed, message):
    with pytest.raises(ReadError, match=f"row 2: .*{message}"):
        review(SUGGESTED, **typed)


def test_a_correction_goes_back_to_the_region_that_stood_in(review):
    row = ExportRow("hub", translations=(Translation("de-DE", "Nabbe"),))
    shown, translations = review(row, "de", translation_de="Nabe")
    assert (shown["translation_de"], translations) == ("Nabbe", (Translation("de-DE", "Nabe"),))


def test_what_is_typed_for_a_region_leaves_its_language_alone(review):
    row = ExportRow("January", translations=(Translation("de", "Januar"),))
    translations = review(row, "de-AT", **{"translation_de-AT": "Jänner"})[1]
    assert translations == (Translation("de-AT", "Jänner"), Translation("de", "Januar"))
