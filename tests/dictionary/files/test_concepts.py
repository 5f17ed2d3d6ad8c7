"""Senses, synonyms and fields, as other tools and people write them."""

import openpyxl
import pytest

from compdb.dictionary.files import Entry, Translation
from compdb.dictionary.files.readers import read_file
from compdb.errors import ReadError


def german(found):
    return [(entry.term, *entry.translated("de")) for entry in found.entries]


def test_every_column_is_kept(read):
    found = read(
        "Term,Part of Speech,Subject field,Definition,Abbreviation,Source,German,"
        "Gender [de],Client\n"
        "control unit,noun,engines,Runs the engine.,ECU,Manual,Steuergerät,n,Acme\n"
    )
    assert found.entries == [
        Entry(
            "control unit",
            translations=(Translation("de", "Steuergerät"),),
            part_of_speech="noun",
            domain="engines",
            definition="Runs the engine.",
            acronym="ECU",
            fields=(("Source", "Manual"), ("Client", "Acme"), ("Gender [de]", "n")),
        )
    ]


@pytest.mark.parametrize(
    "content",
    [
        "en,de,domain\nkey,Schlüssel,locks\nkey,Taste,keyboards",
        "en,de\nkey (locks),Schlüssel\nkey (keyboards),Taste",
        "en,de\nkey,Schlüssel\nkey,Taste",
        "concept id,en,de\n1,key,Schlüssel\n2,key,Taste",
    ],
)
def test_senses_stay_apart(read, content):
    found = read(content)
    assert german(found) == [("key", "Schlüssel"), ("key", "Taste")]
    assert len({entry.concept for entry in found.entries} - {None}) == 2


def test_rows_of_one_sense_are_joined(read):
    found = read("term,language,translation\nhub,de,Nabe\nhub,fr,moyeu\nhub,de,Nabe\n")
    assert found.entries == [
        Entry("hub", translations=(Translation("de", "Nabe"), Translation("fr", "moyeu")))
    ]


def test_a_term_may_not_be_both_accepted_and_rejected(read):
    with pytest.raises(ReadError, match=r"both accepted and rejected \(line 2 and line 3\)"):
        read("term,status\nhub,yes\nhub,no\n")


@pytest.mark.parametrize(
    "content",
    [
        "English,English,German\nheat sink,cooler,Kühlkörper",
        "English 1,English 2,German\nheat sink,cooler,Kühlkörper",
        "en-US,en-GB,de\nheat sink,cooler,Kühlkörper",
        "Term,Synonyms,German\nheat sink,cooler,Kühlkörper",
        "CID,en,de\n4,heat sink,Kühlkörper\n4,cooler,",
        "id,term,language\n4,heat sink,en\n4,Kühlkörper,de\n4,cooler,en",
    ],
)
def test_synonyms_share_a_concept_and_its_translations(read, content):
    found = read(content)
    assert german(found) == [("heat sink", "Kühlkörper"), ("cooler", "Kühlkörper")]
    assert found.entries[0].concept == found.entries[1].concept is not None


def test_a_category_is_no_reason_to_share_translations(read):
    found = read("Concept,en,de\ncooling,fan,Lüfter\ncooling,pump,\n")
    assert german(found) == [("fan", "Lüfter"), ("pump",)]


def test_an_acronym_takes_an_acronym(read):
    short = '<termNote type="termType">acronym</termNote>'
    found = read(
        '<martif><termEntry><langSet xml:lang="en"><tig><term>control unit</term></tig>'
        f'<tig><term>ECU</term>{short}</tig></langSet><langSet xml:lang="de"><tig><term>SG</term>'
        f"{short}</tig><tig><term>Steuergerät</term></tig></langSet></termEntry></martif>",
        "a.tbx",
    )
    assert german(found) == [("control unit", "Steuergerät"), ("ECU", "SG")]
    assert [(e.acronym, e.long_form) for e in found.entries] == [
        ("ECU", None),
        (None, "control unit"),
    ]


@pytest.mark.parametrize(
    ("heading", "tag"),
    [
        ("German_Germany", "de-DE"),
        ("Portuguese - Brazil", "pt-BR"),
        ("Chinese_PRC", "zh-CN"),
        ("French [fr-CA]", "fr-CA"),
        ("Term (de-AT)", "de-AT"),
    ],
)
def test_a_heading_names_its_region(read, heading, tag):
    (entry,) = read(f"English_United_States,{heading}\nhub,x1\n").entries
    assert entry.translations == (Translation(tag, "x1"),)


@pytest.mark.parametrize("options", [{}, {"to": "de"}])
def test_deepls_rows_name_their_languages(read, options):
    found = read("note,Notiz,EN,DE\nNabe,hub,DE,EN\nnote,remarque,en,fr\n", **options)
    translations = (Translation("de", "Notiz"), Translation("fr", "remarque"))
    assert found.entries == [Entry("note", translations=translations)]
    assert "other languages" in found.warnings[0]


def test_language_codes_are_never_taken_for_terms(read):
    assert german(read("hub,Nabe,EN,DE,ok\nhub,Hub,EN,DE,forbidden\n")) == [("hub", "Nabe")]
    with pytest.raises(ReadError, match="--column"):
        read("EN,DE,hub,Nabe\nEN,DE,blade,Blatt\n")


def test_rows_of_one_term_are_found_however_it_was_spaced(read):
    assert german(read("```csv\nen,de,usage\nlock nut,M,\nlock\xa0nut,M,forbidden\n```")) == [
        ("lock nut",)
    ]


def test_excels_escapes_are_decoded(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["en", "de", "note"])
    book.active.append(["hub_x000D_\n", "Nabe_x000D_\nRadnabe", "a_x000D_\nb"])
    book.save(tmp_path / "a.xlsx")
    (entry,) = read_file(tmp_path / "a.xlsx", "en").entries
    assert (entry.term, entry.note) == ("hub", "a\nb")
    assert [t.text for t in entry.translations] == ["Nabe", "Radnabe"]


@pytest.mark.parametrize("name", ["a.tmx", "a.sdlxliff", "a.po", "my memory.xml"])
def test_a_memory_belongs_to_ingest(read, name):
    with pytest.raises(ReadError, match=r"translation memory.*`compdb ingest "):
        read("<tmx/>", name)
