"""Turns a table's rows into concepts, by its layout."""

import re

from compdb.dictionary.files.readers.columns import FieldColumn, Layout
from compdb.dictionary.files.readers.concepts import Concept, Field, ReadingContext, Term, values
from compdb.dictionary.files.readers.header import Cells, cell_of
from compdb.dictionary.files.readers.markers import MARKERS
from compdb.dictionary.files.records import one_line
from compdb.dictionary.files.vocabulary import find_mark, find_truth
from compdb.errors import ReadError
from compdb.text.languages.tags import find_language, normal_tag, same_language

# What a spreadsheet makes of text that it took for a formula or a date.
_MANGLED = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!)|\d{4}-\d\d-\d\d 00:00:00")
_WRAPPED = re.compile(r", *[\r\n]\s*")  # a line that ends in a comma goes on
_MAX_CONCEPT_ROWS = 200  # an id that more rows share is a category


def concepts_of(
    rows: list[tuple[str, Cells]], layout: Layout, context: ReadingContext
) -> list[Concept]:
    """`rows` pairs each row with its place in the file."""
    concepts = [_concept(row, layout, place, context.language) for place, row in rows]
    roles = {column.role for column in layout.fields}
    if not layout.exported:
        _hold_back_after_warning(concepts, context)
    if layout.language is not None and not layout.targets:
        concepts = _join_languages(concepts)
    elif not layout.exported and "concept_id" in roles and roles.isdisjoint(MARKERS):
        concepts = _share_translations(concepts, context.language)
    found = []
    for concept in concepts:
        if any(same_language(term.language, context.language) for term in concept.terms):
            found.append(concept)
        elif concept.terms and (layout.source_language is not None or not layout.targets):
            context.remark("Rows from other languages, which were not read", concept.place)
        else:
            context.remark("Rows with no term", concept.place)
    return found


def _hold_back_after_warning(concepts: list[Concept], context: ReadingContext) -> None:
    """A row such as "Do not use:" heads either the wrong words or those to use instead."""
    heading = None
    for concept in concepts:
        if not heading and len(concept.terms) != 1:
            continue
        text = concept.terms[0].text if len(concept.terms) == 1 else ""
        is_heading = text.endswith(":") or text.casefold().endswith(" terms")
        if is_heading or (text.isupper() and " " in text and find_mark(text)):
            mark = find_mark(re.sub("(?i) terms:?$", "", text))
            heading = text if mark in ("forbidden", "rejected") else None
        for term in concept.terms if heading else ():
            if not term.usage and not same_language(term.language, context.language):
                term.usage = "admitted"
                context.remark(
                    f"Translations below the row {heading!r}, which are admitted but not preferred "
                    "(remove that row, and add a status column)",
                    f"{concept.place}: {term.text!r}",
                )


def _concept(row: Cells, layout: Layout, place: str, own: str) -> Concept:
    concept = Concept(place, fields=_fields(row, layout.fields))
    # Beside no translation column, a language column tells the language of the term.
    named = layout.source_language if layout.targets else layout.language
    language = own if named is None else find_language(cell_of(row, named)) or own
    for column in layout.sources:
        cell = cell_of(row, column.index)
        if not cell and column is layout.sources[0]:
            cell = cell_of(row, layout.fallback)
        if cell:
            fields = _fields(row, column.fields) if column.fields else []
            concept.terms.append(Term(language, one_line(cell), fields, column.usage))
    if not same_language(language, own):
        return concept  # A glossary's pair holds in its own direction only.
    concept.terms += _translations(row, layout, place)
    if layout.companions:
        concept.terms += _taken(row, layout, concept)
    for term in concept.terms:
        if _MANGLED.fullmatch(term.text):
            raise ReadError(
                f"{place}: a spreadsheet put {term.text} in a cell. Type its text again."
            )
    return concept


def _fields(row: Cells, columns: list[FieldColumn]) -> list[Field]:
    return [
        Field(column.role, column.name, "\n".join(cell_of(row, column.index).splitlines()))
        for column in columns
    ]


def _translations(row: Cells, layout: Layout, place: str) -> list[Term]:
    terms = []
    for column in layout.targets:
        cell = cell_of(row, column.index).strip()
        lines = (cell if layout.exported else _WRAPPED.sub(", ", cell)).splitlines()
        fields = _fields(row, column.fields) if column.fields else []
        if fields and not lines and any(map(find_truth, values(fields, "do_not_translate"))):
            lines = ["DNT"]
        if not lines:
            continue
        language = column.language or _named_language(cell_of(row, layout.language), place)
        if layout.companions:
            language = _stored_as(row, layout, language)
        for line in lines:
            if text := line.strip():
                terms.append(Term(language, text, fields, column.usage))
    return terms


def _named_language(name: str, place: str) -> str:
    if language := find_language(name) or normal_tag(name):
        return language
    raise ReadError(f"{place}: unknown language {name!r}. Write a code such as de.")


def _stored_as(row: Cells, layout: Layout, language: str) -> str:
    """An export for `de` may have been filled from `de-DE`, and its changes go back there."""
    if language not in layout.companions:
        return language
    tag = normal_tag(cell_of(row, layout.companions[language].get("stored_as")))
    return tag if tag and same_language(tag, language) else language


def _taken(row: Cells, layout: Layout, concept: Concept) -> list[Term]:
    """The suggestions that a reviewer marked. One that is not marked is never read."""
    taken = []
    for language, columns in layout.companions.items():
        mark = cell_of(row, columns.get("take"))
        if not mark or find_truth(mark) is False:
            continue
        lines = cell_of(row, columns.get("more_suggestions")).splitlines()
        offered = dict(line.partition(": ")[::2] for line in lines)
        text = cell_of(row, columns.get("suggestion")) if find_truth(mark) else offered.get(mark)
        if not text:
            raise ReadError(
                f"{concept.place}: take_{language} is {mark!r}, which names no suggestion of the "
                "row. Write x for the first, its number for another, or leave the cell blank."
            )
        language = _stored_as(row, layout, language)
        typed = [t.text for t in concept.terms if (t.language, t.usage) == (language, None)]
        if typed and typed != [text]:
            raise ReadError(
                f"{concept.place}: it takes the suggestion {text!r}, but also has the translation "
                f"{typed[0]!r}. Clear one of the two cells."
            )
        taken.append(Term(language, text))
    return taken


def _grouped(concepts: list[Concept], *roles: str) -> list[list[Concept]]:
    groups: dict[object, list[Concept]] = {}
    for number, concept in enumerate(concepts):
        groups.setdefault(tuple(values(concept.fields, *roles)[:1]) or number, []).append(concept)
    return [
        part
        for group in groups.values()
        for part in ([group] if len(group) <= _MAX_CONCEPT_ROWS else [[one] for one in group])
    ]


def _join_languages(concepts: list[Concept]) -> list[Concept]:
    """IATE and others give each term a row, with the id of its concept."""
    has_concepts = any(values(concept.fields, "concept_id", "concept") for concept in concepts)
    joined = []
    for group in _grouped(concepts, *(("concept_id", "concept") if has_concepts else ("id",))):
        if len({term.language for concept in group for term in concept.terms}) < 2:
            joined += group
            continue
        terms = [
            Term(term.language, term.text, concept.fields + term.fields, term.usage)
            for concept in group
            for term in concept.terms
        ]
        joined.append(Concept(group[0].place, terms))
    return joined


def _share_translations(concepts: list[Concept], language: str) -> list[Concept]:
    """Phrase spreads a concept's synonyms over rows. Each term's own row comes first."""
    shared = []
    for group in _grouped(concepts, "concept_id"):
        if len(group) == 1:
            shared += group
            continue
        terms = [term for concept in group for term in concept.terms]
        translations = [term for term in terms if not same_language(term.language, language)]
        if len(translations) == len(terms):
            shared += group
            continue
        seen: set[str] = set()
        for concept in group:
            own = [t for t in concept.terms if same_language(t.language, language)]
            if not {term.text for term in own} <= seen:
                seen |= {term.text for term in own}
                others = [term for term in translations if term not in concept.terms]
                shared.append(Concept(concept.place, concept.terms + others, concept.fields))
    return shared
