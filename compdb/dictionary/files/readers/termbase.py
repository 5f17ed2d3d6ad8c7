"""TBX 2008, TBX-Min, TBX 3 in either style, and MultiTerm XML. Validity is not required."""

from collections.abc import Iterator
from functools import lru_cache

from compdb.dictionary.files.facts import ORIGIN, read_fact
from compdb.dictionary.files.labels import guess_label
from compdb.dictionary.files.readers.concepts import Concept, Field, ReadingContext, Term, values
from compdb.dictionary.files.readers.entries import rows_of
from compdb.dictionary.files.readers.markers import MARKERS, find_graded_fields, find_odd_switches
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.senses import RawRows
from compdb.dictionary.files.records import one_line
from compdb.errors import ReadError
from compdb.text.languages.tags import find_language, normal_tag, same_language
from compdb.text.reading.parsing.xml import XML_LANG, Element, local_name, parse_xml

_ROOTS = ("martif", "tbx", "mtf")
_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp", "entry")
_LANGUAGES = ("langSet", "langSec", "languageGrp", "langGroup")
_TERMS = ("tig", "ntig", "termSec", "termGrp", "termGroup")
_GROUPS = ("descripGrp", "termNoteGrp", "termGrp", "adminGrp", "noteGrp")
_NO_FIELDS = ("term", "language", "transacGrp", "system", "noteKey", *_LANGUAGES, *_TERMS)
_ROLES_OF_ATTRIBUTES = (*MARKERS, "flags")
# Roles that only a table's columns have.
_PLAIN = ("text", "term", "source", "translation", "synonym", "language", "derived", "take")


class MemoryFile(Exception):
    """The file holds translated sentences."""


def read(request: TermFileInput) -> RawRows:
    root = parse_xml(request.data)
    if local_name(root) in ("tmx", "xliff"):
        raise MemoryFile
    if local_name(root).lower() not in _ROOTS:
        raise ReadError(f"it is XML with the root <{local_name(root)}>, not TBX or MultiTerm XML.")
    ours = root.findtext("*/{*}fileDesc/{*}sourceDesc/{*}p") == ORIGIN
    context = ReadingContext(request.language, literal=ours, exported=ours)
    found, languages, termless = RawRows(), set(), 0
    entries = [
        _exported_senses(element, request.language) if ours else [_concept(element)]
        for element in root.iter(*(f"{{*}}{name}" for name in _CONCEPTS))
    ]
    if not ours:
        find_graded_fields(every := [concept for concepts in entries for concept in concepts])
        find_odd_switches(every)
    for concepts in entries:
        rows = [row for concept in concepts for row in rows_of(concept, context)]
        languages |= {term.language for concept in concepts for term in concept.terms}
        found.rows += rows
        found.concepts += bool(rows)
        termless += not rows
    if languages and not found.rows:
        raise ReadError(
            f"it has no terms in the corpus's language ({request.language}), only in "
            f"{', '.join(sorted(languages))}. Import it into a corpus in one of those."
        )
    if termless:
        found.warnings.append(f"Concepts with no term in {request.language}: {termless}.")
    found.warnings += context.warnings()
    return found


def _concept(element: Element) -> Concept:
    fields = [Field("concept_id", "id", element.get("id", "")), *_fields(element)]
    terms = [Term(*parts) for parts in _terms(element, exact=False)]
    return Concept(f"line {element.sourceline}", terms, fields)


def _exported_senses(element: Element, own: str) -> list[Concept]:
    """compdb's own concept, once for each term, without its number, variants and examples."""
    place, shared = f"line {element.sourceline}", _fields(element, exact=True)
    senses, translations = [], []
    for language, text, fields in _terms(element, exact=True):
        facts = [Field(*read_fact(note)) for note in values(fields, "note")]
        if not facts and values(fields, "term_type"):
            continue
        # Facts come first: they have the exact wording, where a category has one of a list.
        fields = facts + [f for f in fields if f.name not in ("note", "context", "termType")]
        fields = [field for field in fields if field.role != "derived"]
        if same_language(language, own):
            stated = [field for field in fields if field.role != "usage"]
            usages = [field for field in fields if field.role == "usage"]
            senses.append(Concept(place, [Term(language, text, usages)], stated + shared))
        else:
            translations.append(Term(language, text, fields))
    for sense in senses:
        sense.terms += translations
    return senses or [Concept(place, translations)]


def _terms(concept: Element, *, exact: bool) -> Iterator[tuple[str, str, list[Field]]]:
    """Each term's language and text, with its own fields and those of its language section."""
    for section in _children(concept, _LANGUAGES):
        language, shared = _language(section), _fields(section, exact=exact)
        for group in _children(section, _TERMS):
            fields = _fields(group, exact=exact) + shared
            for term in group.iter("{*}term"):
                if text := one_line(_text(term)):
                    yield language, text, fields


def _children(element: Element, names: tuple[str, ...]) -> list[Element]:
    """For a few children, lxml's own filter takes longer to set up than this takes."""
    return [child for child in element if local_name(child) in names]


def _language(section: Element) -> str:
    names = [section.get(XML_LANG), section.get("lang")]
    for label in _children(section, ("language",))[:1]:
        names += [label.get("lang"), label.get("type")]
    for name in filter(None, names):
        if tag := _tag(name):
            return tag
    raise ReadError(
        f"line {section.sourceline}: a language section names no language. "
        'Give it a code, as in xml:lang="en".'
    )


@lru_cache(maxsize=256)
def _tag(name: str) -> str | None:
    return normal_tag(name) or find_language(name)


def _fields(element: Element, *, exact: bool = False) -> list[Field]:
    """Data categories, named by an element's `type`, else by its own name or an attribute's."""
    attributes, fields = list(element.items()), []
    for child in element:
        tag = local_name(child)
        if tag == "term":
            attributes += child.items()
        elif tag in _GROUPS and not (tag in _TERMS and local_name(element) in _LANGUAGES):
            fields += _fields(child, exact=exact)
        elif tag and tag not in _NO_FIELDS:
            name = child.get("type") or tag.replace("noteValue", "note")
            text = _text(child).strip() if exact else one_line(_text(child))
            if value := text or child.get("target"):
                fields.append(Field("concept_id" if tag == "concept" else _role(name), name, value))
    markers = []
    for key, value in attributes:
        if (role := _role(name := key.rpartition("}")[2])) in _ROLES_OF_ATTRIBUTES:
            markers.append(Field(role, name, value))
    return markers + fields


def _role(name: str) -> str:
    role = guess_label(name).role
    return "other" if role in _PLAIN else role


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
