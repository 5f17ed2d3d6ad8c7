"""Turns a concept into an entry for each of its terms in the corpus's language."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from compdb.dictionary.files.labels import KEEP, guess_label
from compdb.dictionary.files.meaning import Languages, Reading, read_cell
from compdb.dictionary.files.readers.concepts import Concept, Field, ReadingContext, Term, values
from compdb.dictionary.files.readers.markers import MARKERS, is_prose, marks_of
from compdb.dictionary.files.readers.senses import RawTranslation, Row
from compdb.dictionary.files.records import DETAILS, Entry, Status, Usage, join_notes
from compdb.dictionary.files.vocabulary import Mark, find_mark, squash
from compdb.errors import ReadError
from compdb.text.languages.tags import same_language

_OWN_ROLES = ("note", "id", "concept_id", "concept", "candidate_id", "as_exported", *DETAILS)
_SHORT_TYPES = {"acronym", "abbreviation", "abbrev", "initialism", "abkürzung"}


class _Word(Struct):
    """One term of a cell. `rank` is its place there, among `of`."""

    term: Term
    reading: Reading
    marks: set[Mark]
    rank: int
    of: int
    is_short: bool


def rows_of(concept: Concept, context: ReadingContext) -> list[Row]:
    own: list[Term] = []
    foreign: list[Term] = []
    for term in concept.terms:
        (own if same_language(term.language, context.language) else foreign).append(term)
    sources = _words(own, None, concept, context, remarks=bool(foreign))
    if not sources:
        return []
    targets = _words(foreign, sources[0].reading.text, concept, context)
    shared = marks_of(concept.fields, concept.place, context)
    return [
        Row(
            _entry(word, sources, targets, concept, shared),
            _offers(word, targets, shared, concept, context),
            concept.place,
        )
        for word in sources
    ]


def _words(
    terms: list[Term],
    source: str | None,
    concept: Concept,
    context: ReadingContext,
    remarks: bool = True,
) -> list[_Word]:
    words = []
    for term in terms:
        readings = as_typed = [Reading(term.text)]
        if not context.literal:
            languages = Languages(context.language, term.language)
            readings = read_cell(term.text, source, languages, remarks=remarks)
        if readings and readings[0].may_be_list:
            context.remark(
                "Cells that may be one translation or several, so they are kept whole and no "
                "engine gets them (put semicolons between several)",
                f"{concept.place}: {term.text!r} for {source!r}",
            )
        elif readings != as_typed and readings != [Reading(term.text[1:])]:
            context.remark(
                "Cells that were not read as they stand (an apostrophe before one keeps it whole)",
                f"{term.text!r} as {' and '.join(map(str, readings)) or 'empty'}",
            )
        marks: set[Mark] = {term.usage} if term.usage else set()
        is_short = False
        if term.fields:
            marks |= marks_of(term.fields, concept.place, context)
            is_short = not _SHORT_TYPES.isdisjoint(map(squash, values(term.fields, "term_type")))
        for rank, reading in enumerate(readings):
            own = marks | {reading.mark} if reading.mark else marks
            words.append(_Word(term, reading, own, rank, len(readings), is_short))
    return words


def _entry(
    word: _Word, sources: list[_Word], targets: list[_Word], concept: Concept, shared: set[Mark]
) -> Entry:
    """A deprecated term is still a term: it occurs in texts and needs its translation."""
    reading = word.reading
    fields = [field for field in word.term.fields + concept.fields if field.value]
    first = {f.role: f.value for f in reversed(concept.fields + word.term.fields) if f.value}.get

    def joined(role: str, separator: str) -> str | None:
        return first(role) and separator.join(values(fields, role))

    unnamed, partner, standing = _among(word, sources) if len(sources) > 1 else (None, None, None)
    acronym, long_form = (None, partner) if word.is_short else (partner, None)
    is_deprecated = "forbidden" in word.marks or (
        "forbidden" in shared
        and all(same_language(t.language, word.term.language) for t in concept.terms)
    )
    domain = joined("domain", "; ")
    remark = reading.remark if domain else None
    return Entry(
        reading.text,
        _status(shared, word.marks, concept.place),
        join_notes(["deprecated term" if is_deprecated else None, remark, *values(fields, "note")]),
        first("concept_id") or first("id"),
        concept=first("concept") or first("concept_id") or unnamed,
        part_of_speech=first("part_of_speech") or reading.part_of_speech,
        domain=domain or reading.remark,
        definition=joined("definition", "\n"),
        do_not_translate="untranslatable" in shared or "untranslatable" in word.marks,
        acronym=first("acronym") or reading.acronym or acronym,
        long_form=first("long_form") or reading.long_form or long_form,
        fields=_kept(word, targets, concept),
        candidate_id=_candidate_id(first("candidate_id")),
        synonym_usage=first("synonym_usage") or ("forbidden" if is_deprecated else standing),
        as_exported=first("as_exported"),
    )


def _among(word: _Word, synonyms: list[_Word]) -> tuple[str | None, str | None, str | None]:
    """A name for the synonyms' concept, the word's acronym or long form, and its own usage."""
    texts = dict.fromkeys(each.reading.text for each in synonyms)
    # The one marked preferred is the one to translate into, else the first unmarked.
    best = min(
        synonyms,
        key=lambda w: ("forbidden" in w.marks, "admitted" in w.marks, "preferred" not in w.marks),
    )
    return (
        "; ".join(texts) if len(texts) > 1 else None,
        next((w.reading.text for w in synonyms if w.is_short != word.is_short), None),
        "admitted" if best.reading.text != word.reading.text else None,
    )


def _status(shared: set[Mark], own: set[Mark], place: str) -> Status | None:
    if not (shared or own):
        return "accepted"
    if {"accepted", "rejected"} <= shared:
        raise ReadError(f"{place}: it is marked both accepted and rejected. Keep one of the marks.")
    if "rejected" in shared | own:
        return "rejected"
    if "deferred" in shared | own:
        return "deferred"
    is_blank = "undecided" in shared and shared <= {"undecided", "untranslatable", "unclear"}
    return None if is_blank or "draft" in shared else "accepted"


def _candidate_id(text: str | None) -> int | None:
    """A spreadsheet may have rounded it to 9.2E+18, which names no candidate."""
    is_whole = text and text.removeprefix("-").isdecimal() and len(text) <= 20
    return int(text) if text and is_whole and abs(int(text)) < 2**63 else None


def _offers(
    source: _Word,
    targets: list[_Word],
    shared: set[Mark],
    concept: Concept,
    context: ReadingContext,
) -> list[RawTranslation]:
    # Unmarked, an acronym takes an acronym, and "input; output" takes "Eingabe; Ausgabe" in turn.
    def is_mismatched(word: _Word) -> tuple[bool, bool]:
        return word.is_short != source.is_short, word.of == source.of and word.rank != source.rank

    of_term = source.marks & {"draft", "unclear"}
    of_row = shared & {"forbidden", "admitted", "draft", "unclear"}
    # If the term is accepted later, this row still has not approved its translations.
    if "rejected" in shared and not context.exported:
        of_row.add("admitted")
    offers = []
    for word in sorted(targets, key=is_mismatched):
        if not (word.marks or of_term or of_row):
            offers.append(RawTranslation(word.term.language, word.reading.text, None))
            continue
        marks = (word.marks - {"undecided"} or of_term) | of_row
        if "untranslatable" in word.marks:
            offers.append(RawTranslation(word.term.language, source.reading.text, "preferred"))
        usage = _usage(marks, is_first=word.rank == 0)
        if usage == "admitted" and "draft" in marks:
            context.remark(
                "Translations that are not approved yet, and so admitted but not preferred",
                f"{concept.place}: {word.reading.text!r}",
            )
        if word.reading.mark != "untranslatable":
            offers.append(RawTranslation(word.term.language, word.reading.text, usage))
    return _first_preferred(offers) if "preferred" in shared else offers


def _usage(marks: set[Mark], *, is_first: bool) -> Usage | None:
    if marks & {"forbidden", "rejected"}:
        return "forbidden"
    if marks & {"admitted", "unclear", "deferred", "untranslatable"}:
        return "admitted"
    if "preferred" in marks:
        return "preferred" if is_first else None
    return "admitted" if "draft" in marks else None


def _first_preferred(offers: list[RawTranslation]) -> list[RawTranslation]:
    taken = {offer.language for offer in offers if offer.usage == "preferred"}
    for index, offer in enumerate(offers):
        if offer.usage is None and offer.language not in taken:
            offers[index] = replace(offer, usage="preferred")
            taken.add(offer.language)
    return offers


def _kept(source: _Word, targets: list[_Word], concept: Concept) -> tuple[tuple[str, str], ...]:
    """Every field that has no attribute of its own. A translation's is named with its language."""
    own = concept.fields + source.term.fields
    pairs = [
        (f.name, f.value)
        for f in own
        if (f.role not in _OWN_ROLES and _is_information(f, own))
        or (f.role == "id" and [f.value] != (values(own, "concept_id") or values(own, "id"))[:1])
    ]
    rivals: Counter[str] | None = None
    for word in targets:
        term, reading = word.term, word.reading
        if not (term.fields or reading.acronym or reading.long_form or reading.remark):
            continue
        rivals = rivals or Counter(each.term.language for each in targets)
        said = {"acronym": reading.acronym, "long form": reading.long_form, "note": reading.remark}
        fields = [f for f in term.fields if f not in own and _is_information(f, term.fields)]
        for name, value in [*((f.name, f.value) for f in fields), *said.items()]:
            if value:
                whose = f"{reading.text}: " if rivals[term.language] > 1 else ""
                pairs.append((_with_language(name, term.language), whose + value))
    if not pairs:
        return ()
    kept: dict[str, list[str]] = {}
    for name, value in pairs:
        if value:
            is_guarded = name.casefold().startswith(KEEP)
            kept.setdefault(name[len(KEEP) :] if is_guarded else name, []).append(value)
    return tuple((name, "\n".join(dict.fromkeys(found))) for name, found in kept.items())


def _is_information(field: Field, fields: list[Field]) -> bool:
    """False for a marker that was understood, since that is stored as a status or a usage."""
    if field.role not in MARKERS or is_prose(field, fields):
        return True
    return not find_mark(field.value) and len(field.value) > 1


def _with_language(name: str, language: str) -> str:
    label = guess_label(name)
    return name if label.language else f"{name} ({language})"
