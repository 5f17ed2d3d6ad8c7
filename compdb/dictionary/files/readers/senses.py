"""Joins the rows that describe one sense of a term, and keeps its other senses apart."""

import unicodedata
from dataclasses import dataclass, field
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from compdb.dictionary.files.readers.concepts import ReadingContext
from compdb.dictionary.files.records import (
    DETAILS,
    Entry,
    Status,
    TermFile,
    Translation,
    Usage,
    join_notes,
)
from compdb.errors import ReadError

_SENSES_TRIED = 50  # so that a term on thousands of rows takes no more than linear time


class RawTranslation(Struct, frozen=True):
    """A translation whose usage is None until the sense's other translations are known."""

    language: str
    text: str
    usage: Usage | None


class Row(Struct):
    """One term of one concept in a file. `place` is for messages."""

    entry: Entry
    offers: list[RawTranslation]
    place: str


@dataclass(slots=True)
class RawRows:
    """What a reader gives: rows that `join_senses` makes a `TermFile` of."""

    rows: list[Row] = field(default_factory=list)
    concepts: int = 0
    has_statuses: bool = False
    columns: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def join_senses(found: RawRows, language: str) -> TermFile:
    by_term: dict[str, list[Row]] = {}
    for row in found.rows:
        spelling = unicodedata.normalize("NFC", " ".join(row.entry.term.split()))
        by_term.setdefault(spelling, []).append(row)
    context = ReadingContext(language)
    entries = [entry for same in by_term.values() for entry in _term_senses(same, context)]
    warnings = found.warnings + context.warnings()
    return TermFile(entries, found.concepts, found.has_statuses, found.columns, warnings)


def _term_senses(rows: list[Row], context: ReadingContext) -> list[Entry]:
    if len(rows) == 1:
        return [replace(rows[0].entry, translations=_translations(rows[0].offers))]
    status = _settle_status(rows, context)
    senses: list[Row] = []
    for row in rows:
        if same := next((s for s in senses[:_SENSES_TRIED] if _is_one_sense(s, row)), None):
            same.entry = _joined(same.entry, row.entry)
            same.offers = list(dict.fromkeys(same.offers + row.offers))
        else:
            senses.append(row)
    if len({sense.entry.concept for sense in senses}) < len(senses):
        _name_apart(senses)
        context.remark(
            "Terms whose rows differ in translation or domain, and are kept as several senses",
            rows[0].entry.term,
        )
    return [replace(s.entry, status=status, translations=_translations(s.offers)) for s in senses]


def _settle_status(rows: list[Row], context: ReadingContext) -> Status | None:
    """Beside a row that accepts the term, another status applies to that row's translations."""
    statuses = list(dict.fromkeys(row.entry.status for row in rows if row.entry.status))
    if "accepted" in statuses:
        accepting = (row for row in rows if row.entry.status == "accepted")
        # Where only the bad rows are marked, a blank status is no lack of approval.
        approves = any(offer.usage != "forbidden" for row in accepting for offer in row.offers)
        for row in rows:
            if row.entry.status != "accepted" and row.offers and (approves or row.entry.status):
                usage: Usage = "forbidden" if row.entry.status == "rejected" else "admitted"
                row.offers = [
                    offer if offer.usage == "forbidden" else replace(offer, usage=usage)
                    for offer in row.offers
                ]
                context.remark(
                    f"Rows whose translations are {usage}, as another row accepts their term",
                    f"{row.place}: {row.entry.term!r} is {row.entry.status or 'undecided'}",
                )
                row.entry = replace(row.entry, status="accepted")
    decided = {row.entry.status: row for row in rows if row.entry.status}
    if len(decided) > 1:
        (one, first), (other, second) = list(decided.items())[:2]
        raise ReadError(
            f"it has {first.entry.term!r} both {one} and {other} ({first.place} and "
            f"{second.place}). Keep one of the rows."
        )
    return next(iter(decided), None)


def _is_one_sense(sense: Row, row: Row) -> bool:
    if sense.entry.concept != row.entry.concept:
        return False
    for name in ("part_of_speech", "domain", "definition"):
        one, other = getattr(sense.entry, name), getattr(row.entry, name)
        if one and other and one.casefold() != other.casefold():
            return False
    if sense.entry.do_not_translate != row.entry.do_not_translate:
        return False
    # Two rows that each give their own translation: only a person can tell which is meant.
    ones, others = _leading(sense.offers), _leading(row.offers)
    return not any(
        (rival := others.get(language)) and rival.usage == offer.usage and rival.text != offer.text
        for language, offer in ones.items()
    )


def _leading(offers: list[RawTranslation]) -> dict[str, RawTranslation]:
    """Each language's first preferred translation, else its first unmarked one."""
    forbidden = {(offer.language, offer.text) for offer in offers if offer.usage == "forbidden"}
    found: dict[str, RawTranslation] = {}
    for offer in offers:
        if offer.usage in ("preferred", None) and (offer.language, offer.text) not in forbidden:
            first = found.setdefault(offer.language, offer)
            if offer.usage and not first.usage:
                found[offer.language] = offer
    return found


def _translations(offers: list[RawTranslation]) -> tuple[Translation, ...]:
    leading = _leading(offers)
    found: dict[tuple[str, str], Translation] = {}
    for offer in offers:
        key = offer.language, offer.text
        usage = offer.usage or ("preferred" if leading.get(offer.language) == offer else "admitted")
        if key not in found or found[key].usage == "admitted" or usage == "forbidden":
            found[key] = Translation(offer.language, offer.text, usage)
    return tuple(found.values())


def _joined(one: Entry, other: Entry) -> Entry:
    fields = dict(one.fields)
    for name, value in other.fields:
        fields[name] = _with_lines(fields.get(name), value) or value
    return replace(
        one,
        note=_with_lines(one.note, other.note),
        fields=tuple(fields.items()),
        **{
            name: getattr(one, name) or getattr(other, name)
            for name in (*DETAILS, "external_id", "candidate_id", "as_exported")
        },
    )


def _with_lines(text: str | None, more: str | None) -> str | None:
    return text if text and more and f"\n{more}\n" in f"\n{text}\n" else join_notes([text, more])


def _name_apart(senses: list[Row]) -> None:
    """Name each sense that the file does not, so that the next import finds it again."""
    taken: set[str | None] = {None}
    numbers = count(1)
    for sense in senses:
        entry = sense.entry
        name = entry.concept
        if name in taken and (label := entry.domain or entry.part_of_speech):
            name = f"{entry.concept or entry.term} ({label})"
        while name in taken:
            name = f"{entry.concept or entry.term} ({next(numbers)})"
        taken.add(name)
        sense.entry = replace(entry, concept=name)
