"""What reaches an MT engine."""

import pytest

from compdb.dictionary.files import ExportRow, Suggestion, Translation
from compdb.errors import NotFoundError, UsageError


def row(term, *translations, **more):
    return ExportRow(
        term, translations=tuple(Translation(*t.split(":")) for t in translations), **more
    )


@pytest.fixture
def glossary(write):
    def glossary(*rows, to="de", format="deepl"):
        path, skipped = write("a.tsv", rows, format, to=to, force=True)
        return path.read_text(encoding="utf-8").replace("\t", "=").splitlines(), skipped

    return glossary


def test_a_term_that_is_not_to_be_translated_stands_for_itself(glossary):
    lines, skipped = glossary(
        row("Acme", do_not_translate=True), row("Apple", "de:Apfel", do_not_translate=True)
    )
    assert lines == ["Acme=Acme"]
    assert "Apfel" in skipped["Apple"]


def test_senses_that_differ_are_left_out_with_the_reason(glossary):
    lines, skipped = glossary(
        row("key", "de:Schlüssel", domain="locks"),
        row("key", "de:Taste", domain="keyboards"),
        row("mouse", "de:Maus", domain="animals"),
        row("mouse", "de:Maus", domain="computers"),
        row("hub", "de:Hub", domain="networks"),
        row("hub", "de:Hub:forbidden", domain="wheels"),
    )
    assert lines == ["mouse=Maus"]
    assert skipped == {
        "key": "its senses differ: Schlüssel (locks), Taste (keyboards); choose with --domain",
        "hub": "its preferred de translation is also forbidden",
    }


def test_a_suggestion_is_no_translation(glossary):
    with pytest.raises(NotFoundError, match="hub: no preferred de translation"):
        glossary(row("hub", suggestions=(Suggestion("de", "Nabe", 1.0),)))


def test_whole_cells_in_the_dictionary_are_read_as_meant(glossary, caplog):
    lines, skipped = glossary(
        row("source code", "de:Quellcode; Quelltext"),
        row("log in (v.)", "de:anmelden"),
        row("Domain Name System (DNS)", "de:Domain-Namen-System (DNS)"),
        row("hub", "de:Hub; Nabe", "de:Hub:forbidden"),
        row("blade", "de:Klinge (veraltet)"),
        row("reduced tax", "de:Steuer (ermäßigt)"),
        row("Enter key", "de:Taste [Enter]"),
    )
    assert lines == [
        "source code=Quellcode",
        "log in=anmelden",
        "Domain Name System=Domain-Namen-System",
        "Enter key=Taste [Enter]",
    ]
    assert list(skipped) == ["hub", "blade", "reduced tax"]
    assert "'log in (v.)'" in caplog.text


def test_a_language_and_its_only_region_stand_for_each_other(glossary):
    rows = [row("hub", "de-CH:Nabe"), row("road", "de:Straße", "de-CH:Strasse")]
    assert glossary(*rows)[0] == ["hub=Nabe", "road=Straße"]
    assert glossary(*rows, to="de-CH")[0] == ["hub=Nabe", "road=Strasse"]
    assert glossary(*rows, to="de-AT")[0] == ["road=Straße"]


def test_a_region_never_gets_what_it_forbids(glossary):
    rows = [row("road", "de:Straße", "de-CH:Straße:forbidden"), row("hub", "de:Nabe")]
    assert glossary(*rows, to="de-CH")[0] == ["hub=Nabe"]


def test_amazon_gets_its_own_codes_and_several_languages(glossary):
    rows = [row("hub", "de-DE:Nabe", "fr-CA:moyeu", "zh-Hant:輪轂"), row("blade", "de-DE:Blatt")]
    lines, skipped = glossary(*rows, to="de-DE,fr-CA,zh-Hant", format="amazon")
    assert lines == ["en=de=fr-CA=zh-TW", "hub=Nabe=moyeu=輪轂", "blade=Blatt=="]
    assert list(skipped) == ["blade"]
    with pytest.raises(UsageError, match="both de-DE and de-AT 'de'"):
        glossary(*rows, to="de-DE,de-AT", format="amazon")


@pytest.mark.parametrize("format", ["deepl", "google", "omegat"])
def test_a_glossary_of_one_language_refuses_several(glossary, format):
    with pytest.raises(UsageError, match="holds one target language"):
        glossary(row("hub", "de:Nabe", "fr:moyeu"), to=["de", "fr"], format=format)


def test_only_a_region_abroad_may_prefer_what_its_language_forbids(glossary):
    rows = [row("hub", "de:Nabe")]
    rows += [row("road", "de:Strasse:forbidden", "de-CH:Strasse", "de-DE:Strasse")]
    assert glossary(*rows, to="de-CH")[0] == ["hub=Nabe", "road=Strasse"]
    assert glossary(*rows, to="de-DE")[0] == ["hub=Nabe"]
