"""TBX-Basic, in the 2008 version and in version 3 (DCA style)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lxml import etree

from compdb.errors import NotFoundError
from compdb.reading.parsing.xml import XML_LANG, Element
from compdb.termfiles.records import ExportRow, Usage
from compdb.termfiles.writers.target import Target, xml_text

# A file with this origin keeps a status and the source's id in labelled notes, for want of a
# TBX-Basic category, and the reader takes them from there.
ORIGIN = "Exported by compdb"
_STATUSES: dict[Usage, str] = {
    "preferred": "preferredTerm-admn-sts",
    "admitted": "admittedTerm-admn-sts",
    "forbidden": "deprecatedTerm-admn-sts",
}


@dataclass(frozen=True)
class Version:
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


def _write(version: Version, target: Target, rows: Sequence[ExportRow]) -> None:
    rows = target.xml_safe(rows)
    if not rows:
        raise NotFoundError("There is nothing to export, and a TBX file may not be empty.")
    attributes = {"type": "TBX-Basic", XML_LANG: target.language, **version.attributes}
    root = etree.Element(version.root, attributes)
    description = _add(_add(_add(root, version.header), "fileDesc"), "sourceDesc")
    _add(description, "p", ORIGIN)
    body = _add(_add(root, "text"), "body")
    for number, row in enumerate(rows, 1):
        concept = _add(body, version.concept, id=f"c{number}")
        if row.note:
            _add(concept, "note", row.note)
        _add_source(version, _add(concept, version.language, **{XML_LANG: target.language}), row)
        for language in dict.fromkeys(t.language for t in row.translations):
            section = _add(concept, version.language, **{XML_LANG: language})
            # Tools that ignore the status take the first term.
            for usage, status in _STATUSES.items():
                for text in row.translated(language, usage):
                    term = _add(section, version.term)
                    _add(term, "term", text)
                    _add(term, "termNote", status, type="administrativeStatus")
    etree.ElementTree(root).write(
        target.file, encoding="UTF-8", xml_declaration=True, pretty_print=True
    )


def _add_source(version: Version, section: Element, row: ExportRow) -> None:
    term = _add(section, version.term)
    _add(term, "term", row.term)
    if row.example:
        _add(term, "descrip", row.example, type="context")
    facts = {
        "status": None if row.status == "accepted" else row.status or "undecided",
        "external_id": row.external_id,
        "frequency": row.frequency,
        "probability": None if row.probability is None else round(row.probability, 4),
        "ln_lambda": None if row.ln_lambda is None else round(row.ln_lambda, 4),
    }
    for label, value in facts.items():
        if value is not None:
            _add(term, "note", f"{label}: {value}")
    for spelling in row.variants:
        variant = _add(section, version.term)
        _add(variant, "term", spelling)
        _add(variant, "termNote", "variant", type="termType")


def _add(parent: Element, name: str, text: str | None = None, /, **attributes: str) -> Element:
    child = etree.SubElement(parent, name, attributes)
    child.text = text and xml_text(text)
    return child


write_tbx_2008 = partial(_write, TBX_2008)
write_tbx_3 = partial(_write, TBX_3)
