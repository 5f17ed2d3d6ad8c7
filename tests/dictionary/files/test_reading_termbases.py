import pytest

from compdb.dictionary.files import Entry, Translation
from compdb.dictionary.files.readers import read_file
from compdb.errors import ReadError

TBX_2008 = """<martif><text><body><termEntry id="t9">
  <descripGrp><descrip type="definition">Turns the
     nacelle.</descrip><admin type="source">Manual</admin></descripGrp>
  <langSet xml:lang="DE_de">
    <tig><term>Giermotor</term></tig>
    <tig><term>Azimutantrieb</term>
      <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
    <ntig><termGrp><term>Yaw-Drive</term>
      <termNote type="normativeAuthorization">deprecatedTerm</termNote></termGrp></ntig>
  </langSet>
  <langSet xml:lang="en-US"><tig><term>yaw <hi>drive</hi><!-- checked --></term></tig></langSet>
  <langSet xml:lang="en-GB"><tig><term>yaw motor</term>
    <termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig></langSet>
</termEntry></body></text></martif>"""

TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="urn:m"><text><body>
<conceptEntry id="t9"><m:definition>Turns the nacelle.</m:definition>
  <langSec xml:lang="de-DE">
    <termSec><term>Giermotor</term></termSec>
    <termSec><term>Azimutantrieb</term>
      <m:administrativeStatus>preferredTerm-admn-sts</m:administrativeStatus></termSec>
    <termSec><term>Yaw-Drive</term>
      <m:administrativeStatus>deprecatedTerm-admn-sts</m:administrativeStatus></termSec>
  </langSec>
  <langSec xml:lang="en"><termSec><term>yaw drive</term></termSec>
    <termSec><term>yaw motor</term><m:usageStatus>obsolete</m:usageStatus></termSec></langSec>
</conceptEntry></body></text></tbx>"""

MULTITERM = """<mtf><conceptGrp><concept>t9</concept>
  <descripGrp><descrip type="Definition">Turns the nacelle.</descrip></descripGrp>
  <languageGrp><language type="German" lang="DE-DE"/>
    <termGrp><term>Giermotor</term></termGrp>
    <termGrp><term>Azimutantrieb</term>
      <descripGrp><descrip type="Status">Preferred</descrip></descripGrp></termGrp>
    <termGrp><term>Yaw-Drive</term>
      <descripGrp><descrip type="Status">Do not use</descrip></descripGrp></termGrp>
  </languageGrp>
  <languageGrp><language type="English"/><termGrp><term>yaw drive</term></termGrp>
    <termGrp><term>yaw motor</term>
      <descripGrp><descrip type="Status">deprecated</descrip></descripGrp></termGrp></languageGrp>
</conceptGrp></mtf>"""


def read(tmp_path, content, language="en", encoding="utf-8"):
    path = tmp_path / "base.tbx"
    path.write_text(f'<?xml version="1.0" encoding="{encoding}"?>{content}', encoding=encoding)
    return read_file(path, language)


@pytest.mark.parametrize("content", [TBX_2008, TBX_3, MULTITERM], ids=["2008", "3", "multiterm"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_synonym_is_an_entry_with_the_concepts_translations(tmp_path, content, encoding):
    translations = (
        Translation("de-DE", "Giermotor", "admitted"),
        Translation("de-DE", "Azimutantrieb", "preferred"),
        Translation("de-DE", "Yaw-Drive", "forbidden"),
    )
    found = read(tmp_path, content, encoding=encoding)
    assert found.concepts == 1
    shared = {
        "concept": "t9",
        "definition": "Turns the nacelle.",
        "fields": (("source", "Manual"),) if content is TBX_2008 else (),
    }
    assert found.entries == [
        Entry("yaw drive", "accepted", None, "t9", translations, **shared),
        Entry(
            "yaw motor",
            "accepted",
            "deprecated term",
            "t9",
            translations,
            **shared,
            synonym_usage="forbidden",
        ),
    ]


def test_a_termbase_without_the_corpus_language_names_its_own(tmp_path):
    with pytest.raises(ReadError, match=r"\(nl\), only in de-DE, en"):
        read(tmp_path, TBX_3, language="nl")


def test_other_xml_is_refused(tmp_path):
    with pytest.raises(ReadError, match="<html>"):
        read(tmp_path, "<html/>")


def test_an_entity_never_reads_another_file(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private")
    doctype = f'<!DOCTYPE tbx [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    found = read(tmp_path, doctype + TBX_3.replace("yaw drive", "yaw &x;drive"))
    assert "private" not in repr(found)
    assert found.entries[0].term.split() == ["yaw", "drive"]


def test_a_german_termbase_forbids_with_its_own_word(tmp_path):
    found = read(
        tmp_path,
        '<martif><text><body><termEntry><langSet xml:lang="en"><tig><term>hub</term></tig>'
        '</langSet><langSet xml:lang="de"><tig><term>Hub</term><termNote type="Art">'
        "Negativbenennung</termNote></tig><tig><term>Nabe</term></tig></langSet>"
        "</termEntry></body></text></martif>",
    )
    assert found.entries[0].translations == (
        Translation("de", "Hub", "forbidden"),
        Translation("de", "Nabe"),
    )
