"""TBX 2008, TBX 3 in either style, and MultiTerm XML. Validity is not required."""

from collections.abc import Iterator

from compdb.errors import ReadError
from compdb.reading.parsing.xml import XML_LANG, Element, local_name, parse_xml
from compdb.termfiles.languages import find_language, normal_tag
from compdb.termfiles.readers.request import Request
from compdb.termfiles.records import (
    ConceptTerm,
    Entry,
    TermFile,
    concept_entries,
    join_notes,
    one_line,
)
from compdb.termfiles.vocabulary import find_usage, parse_status
from compdb.termfiles.writers.tbx import ORIGIN

_ROOTS = ("martif", "tbx", "mtf")
_CONCEPTS = ("{*}termEntry", "{*}conceptEntry", "{*}conceptGrp")
_LANGUAGES = ("{*}langSet", "{*}langSec", "{*}languageGrp")
_TERMS = ("{*}tig", "{*}ntig", "{*}termSec", "{*}termGrp")
_GROUPS = ("descripGrp", "termNoteGrp", "termGrp")
_NOTES = ("definition", "note", "comment", "usagenote", "explanation")
_USAGES = ("administrativestatus", "normativeauthorization", "usagestatus", "status", "usage")

Fields = list[tuple[str, Element]]


def read(request: Request) -> TermFile:
    root = parse_xml(request.data)
    if local_name(root).lower() not in _ROOTS:
        raise ReadError(f"it is XML with the root <{local_name(root)}>, not TBX or MultiTerm XML.")
    ours = root.findtext("*/{*}fileDesc/{*}sourceDesc/{*}p") == ORIGIN
    found, languages, termless = TermFile(), set(), 0
    for concept in root.iter(*_CONCEPTS):
        shared, terms = _exported_concept(concept) if ours else _concept(concept)
        entries = concept_entries(terms, request.language, shared)
        languages |= {term.language for term in terms}
        found.entries += entries
        found.concepts += bool(entries)
        termless += not entries
    if languages and not found.entries:
        raise ReadError(
            f"it has no terms in the corpus's language ({request.language}), only in "
            f"{', '.join(sorted(languages))}. Import it into a corpus in one of those."
        )
    if termless:
        found.warnings.append(f"Concepts with no term in {request.language}: {termless}.")
    return found


def _concept(concept: Element) -> tuple[Entry, list[ConceptTerm]]:
    fields = _fields(concept)
    identifier = concept.get("id") or next(_values(fields, "concept"), None)
    terms = []
    for language, section, own in _terms(concept):
        usage = next(filter(None, map(find_usage, _values(own, *_USAGES))), None)
        note = join_notes(_values(own + section, *_NOTES))
        terms += [ConceptTerm(language, text, usage, note) for text in _values(own, "term")]
    note = join_notes(_values(fields, *_NOTES))
    return Entry("", note=note, external_id=identifier), terms


def _exported_concept(concept: Element) -> tuple[Entry, list[ConceptTerm]]:
    """A concept of compdb's own, whose labelled notes and variants are not the user's text."""
    facts: dict[str, str] = {}
    terms = []
    for language, _, own in _terms(concept):
        facts.update(note.partition(": ")[::2] for note in _values(own, "note"))
        usage = next(map(find_usage, _values(own, *_USAGES)), None)
        if "variant" not in _values(own, "termtype"):
            terms += [ConceptTerm(language, text, usage) for text in _values(own, "term")]
    status = parse_status(facts.get("status", "accepted"), f"line {concept.sourceline}")
    note = join_notes(_text(node).strip() for name, node in _fields(concept) if name == "note")
    return Entry("", status, note, facts.get("external_id")), terms


def _terms(concept: Element) -> Iterator[tuple[str, Fields, Fields]]:
    """Each term's language, its language section's fields and its own."""
    for section in concept.iterchildren(*_LANGUAGES):
        language, fields = _language(section), _fields(section, groups=("descripGrp",))
        for term in section.iterchildren(*_TERMS):
            yield language, fields, _fields(term)


def _language(section: Element) -> str:
    label = section.find("{*}language")
    names = [section.get(XML_LANG), section.get("lang")]
    if label is not None:
        names += [label.get("lang"), label.get("type")]
    for name in filter(None, names):
        if tag := normal_tag(name) or find_language(name):
            return tag
    raise ReadError(
        f"line {section.sourceline}: a language section names no language. "
        'Give it a code, as in xml:lang="en".'
    )


def _fields(element: Element, groups: tuple[str, ...] = _GROUPS) -> Fields:
    """Data categories by lower-case name, be that an element's `type` or its own name."""
    fields: Fields = []
    for child in element.iterchildren("{*}*"):
        if (name := local_name(child)) in groups:
            fields += _fields(child)
        else:
            fields.append(((child.get("type") or name).replace(" ", "").lower(), child))
    return fields


def _values(fields: Fields, *names: str) -> Iterator[str]:
    return filter(None, (one_line(_text(node)) for name, node in fields if name in names))


def _text(element: Element) -> str:
    """The text without inline markup. An entity or placeholder may stand for a space."""
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        if name in ("", "ph"):
            parts.append(" ")
        elif name not in ("bpt", "ept"):
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
