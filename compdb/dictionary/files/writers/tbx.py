"""TBX-Basic, in the 2008 version and in version 3 (DCA style)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lxml import etree

from compdb.dictionary.files.facts import ORIGIN, facts_of
from compdb.dictionary.files.records import ExportRow, Usage
from compdb.dictionary.files.writers.target import Output, xml_text
from compdb.errors import NotFoundError
from compdb.text.reading.parsing.xml import XML_LANG, Element

_PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
_STATUSES: dict[Usage, str] = {
    "preferred": "preferredTerm-admn-sts",
    "admitted": "admittedTerm-admn-sts",
    "forbidden": "deprecatedTerm-admn-sts",
}


@dataclass(frozen=True)
class Version:
    """The names that one version of TBX gives its elements."""

    root: str
    header: str
    concept: str
    language: str
    term: str
    attributes: dict[str, str]


TBX_2008 = Version("martif", "martifHeader", "termEntry", "langSet", "tig", {})
TBX_3 = Version(
    "tbx",
    "tbxHeader",
    "conceptEntry",
    "langSec",
    "termSec",
    {"style": "dca", "xmlns": "urn:iso:std:iso:30042:ed-2"},
)


def _write(version: Version, output: Output, rows: Sequence[ExportRow]) -> None:
    rows = output.xml_safe(rows)
    if not rows:
        raise NotFoundError("There is nothing to export, and a TBX file may not be empty.")
    attributes = {"type": "TBX-Basic", XML_LANG: output.language, **version.attributes}
    root = etree.Element(version.root, attributes)
    description = _add(_add(_add(root, version.header), "fileDesc"), "sourceDesc")
    _add(description, "p", ORIGIN)
    body = _add(_add(root, "text"), "body")
    for number, synonyms in enumerate(_concepts(rows), 1):
        _add_concept(
            version, _add(body, version.concept, id=f"c{number}"), synonyms, output.language
        )
    etree.ElementTree(root).write(
        output.file, encoding="UTF-8", xml_declaration=True, pretty_print=True
    )


def _concepts(rows: Sequence[ExportRow]) -> list[list[ExportRow]]:
    """Synonyms share an entry, unless they have come to differ in what an entry holds once."""
    found: dict[object, list[ExportRow]] = {}
    for number, row in enumerate(rows):
        shared = row.domain, row.definition, frozenset(row.translations), row.status
        found.setdefault((row.concept or number, shared), []).append(row)
    return list(found.values())


def _add_concept(version: Version, concept: Element, rows: list[ExportRow], own: str) -> None:
    first = rows[0]
    for category, text in (("subjectField", first.domain), ("definition", first.definition)):
        if text:
            _add(concept, "descrip", text, type=category)
    shares_note = len({row.note for row in rows}) == 1
    if first.note and shares_note:
        _add(concept, "note", first.note)
    section = _add(concept, version.language, **{XML_LANG: own})
    for row in rows:
        term = _add_source(version, section, row)
        if row.note and not shares_note:
            _add(term, "note", f"note: {row.note}")
    forms: dict[str | None, str] = {}
    for row in rows:
        forms |= dict.fromkeys(row.variants, "variant")
        forms |= {row.acronym: "acronym", row.long_form: "fullForm"}
    for text, kind in forms.items():
        if text and all(text != row.term for row in rows):
            _add(_add_term(version, section, text), "termNote", kind, type="termType")
    for language in dict.fromkeys(t.language for t in first.translations):
        section = _add(concept, version.language, **{XML_LANG: language})
        # Tools that ignore the status take the first term.
        for usage, status in _STATUSES.items():
            for text in first.translated(language, usage):
                term = _add_term(version, section, text)
                _add(term, "termNote", status, type="administrativeStatus")


def _add_source(version: Version, section: Element, row: ExportRow) -> Element:
    term = _add_term(version, section, row.term)
    facts = list(facts_of(row))
    if row.part_of_speech:
        name = row.part_of_speech.lower()
        listed = name if name in _PARTS_OF_SPEECH else "other"
        _add(term, "termNote", listed, type="partOfSpeech")
        facts += [f"part_of_speech: {row.part_of_speech}"] * (listed != row.part_of_speech)
    if row.long_form:
        _add(term, "termNote", "acronym", type="termType")
    if row.example:
        _add(term, "descrip", row.example, type="context")
    for fact in facts:
        _add(term, "note", fact)
    return term


def _add_term(version: Version, section: Element, text: str) -> Element:
    term = _add(section, version.term)
    _add(term, "term", text)
    return term


def _add(parent: Element, name: str, text: str | None = None, /, **attributes: str) -> Element:
    child = etree.SubElement(parent, name, attributes)
    child.text = text and xml_text(text)
    return child


write_tbx_2008 = partial(_write, TBX_2008)
write_tbx_3 = partial(_write, TBX_3)
