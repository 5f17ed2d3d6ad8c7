"""A returned sheet changes what its reviewer changed, and nothing else."""

import csv

import pytest

from tests.dictionary.states import translations

TERMS = "en,de,fr,note\ncash flow,Xfluss,flux,old\ninvoice,Faktura,facture,old\n"


@pytest.fixture
def sheet(corpus, load, tmp_path):
    """Exports the dictionary now. Calling it types into the rows, and imports the sheet."""
    load(TERMS, "base.csv")
    corpus.set_translation("invoice", "de", "Faktura", by="colleague")
    corpus.accept("invoice", by="colleague", note="theirs")
    path = tmp_path / "sheet.csv"
    corpus.export(path, accepted=True)

    def hand_in(typed, without=(), **options):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [row | typed.get(row["term"], {}) for row in csv.DictReader(file)]
        with path.open("w", encoding="utf-8", newline="") as file:
            names = [name for name in rows[0] if name not in without]
            writer = csv.DictWriter(file, names, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return corpus.import_dictionary(path, by="reviewer", **options)

    return hand_in


def preferred(corpus):
    return {key[2] for key, usage in translations(corpus).items() if usage == "preferred"}


@pytest.mark.parametrize("overwrite", [False, True])
def test_later_edits_of_other_rows_and_cells_stay(corpus, sheet, overwrite):
    corpus.set_translation("cash flow", "de", "Cashflow", by="colleague")
    corpus.set_translation("invoice", "fr", "note", by="colleague")
    corpus.reject("cash flow", by="colleague", note="new")
    typed = {"invoice": {"translation_de": "Rechnung", "note": "mine", "status": "deferred"}}
    report = sheet(typed, overwrite=overwrite)
    assert (report.changed, report.conflicts) == (["invoice"], [])
    assert preferred(corpus) == {"Cashflow", "flux", "Rechnung", "note"}
    assert corpus.sql("SELECT status, note FROM dictionary ORDER BY term") == [
        {"status": "rejected", "note": "new"},
        {"status": "deferred", "note": "mine"},
    ]
    assert sheet({}).operation is None


def test_a_cell_that_both_changed_is_a_conflict(corpus, sheet):
    corpus.set_translation("invoice", "de", "Beleg", by="colleague")
    (conflict,) = sheet({"invoice": {"translation_de": "Rechnung"}}).conflicts
    assert (conflict.held_by, "Beleg" in preferred(corpus)) == ("colleague", True)


def test_a_cleared_cell_deletes_and_a_removed_column_does_not(corpus, sheet):
    typed = {
        "invoice": {"translation_de": ""},
        "cash flow": {"translation_de": "", "forbidden_de": "Xfluss"},
    }
    sheet(typed, without=("translation_fr", "note"))
    assert preferred(corpus) == {"flux", "facture"}
    assert translations(corpus)["cash flow", "de", "Xfluss"] == "forbidden"
    assert corpus.entry("invoice")["note"] == "theirs"


@pytest.mark.parametrize("name", ["a.csv", "a.tbx"])
def test_an_entry_with_two_senses_keeps_its_note(corpus, load, clone, tmp_path, name):
    load("en,de,domain,note\nkey,Schlüssel,locks,metal\nkey,Taste,keyboards,\n")
    corpus.accept("key", note="two senses")
    corpus.export(tmp_path / name, accepted=True)
    assert corpus.import_dictionary(tmp_path / name).changed == []
    with clone() as other:
        other.import_dictionary(tmp_path / name)
        for entry in (corpus.entry("key"), other.entry("key")):
            notes = [entry["note"], *(sense["note"] for sense in entry["senses"])]
            assert notes == ["two senses", "metal", None]
