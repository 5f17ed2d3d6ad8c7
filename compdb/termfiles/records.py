"""What term files hold, whatever their format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from compdb.termfiles.languages import same_language

Status = Literal["accepted", "rejected", "deferred"]
Usage = Literal["preferred", "admitted", "forbidden"]
USAGES: tuple[Usage, ...] = ("preferred", "admitted", "forbidden")

_LINE_WRAP = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Translation:
    language: str
    text: str
    usage: Usage = "preferred"


@dataclass(frozen=True, slots=True)
class Entry:
    """One sense of one term. A status of None means that the file decides nothing about it."""

    term: str
    status: Status | None = "accepted"
    note: str | None = None
    external_id: str | None = None
    translations: tuple[Translation, ...] = ()
    # Synonyms share it, and the senses of a term differ in it. None where a file has no concepts.
    concept: str | None = None
    part_of_speech: str | None = None
    domain: str | None = None
    definition: str | None = None
    do_not_translate: bool = False
    acronym: str | None = None
    long_form: str | None = None  # where the term itself is the acronym
    fields: tuple[tuple[str, str], ...] = ()  # every other column or field, under its own name
    candidate_id: int | None = None  # the candidate that an exported row stood for

    def translated(self, language: str, usage: Usage = "preferred") -> list[str]:
        return [t.text for t in self.translations if (t.language, t.usage) == (language, usage)]


@dataclass(frozen=True, slots=True)
class ExportRow(Entry):
    """An entry or a candidate, with what the corpus knows about it."""

    variants: tuple[str, ...] = ()
    frequency: int = 0
    documents: int | None = None
    probability: float | None = None
    ln_lambda: float | None = None
    example: str | None = None
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    term: str
    reason: str


@dataclass(slots=True)
class TermFile:
    """A file's entries in order."""

    entries: list[Entry] = field(default_factory=list)
    concepts: int = 0  # its rows, or a termbase's concepts
    has_statuses: bool = False  # it records decisions, where other files only list terms
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ConceptTerm:
    """A term in any language, as a termbase holds it."""

    language: str
    text: str
    usage: Usage | None = None
    note: str | None = None


def one_line(text: str) -> str:
    """The text as typed, without outer white space or the line breaks that wrapped it."""
    return " ".join(filter(None, map(str.strip, _LINE_WRAP.split(text))))


def join_notes(notes: Iterable[str | None]) -> str | None:
    return "\n".join(dict.fromkeys(filter(None, notes))) or None


def translations_of(terms: Iterable[ConceptTerm]) -> tuple[Translation, ...]:
    """Where a language names no preferred term, its first unmarked one is; others are admitted."""
    terms = list(terms)
    has_preferred = {term.language for term in terms if term.usage == "preferred"}
    found: dict[tuple[str, str], Translation] = {}
    for term in terms:
        usage = term.usage or ("admitted" if term.language in has_preferred else "preferred")
        if usage == "preferred":
            has_preferred.add(term.language)
        key = term.language, term.text
        if key not in found or usage == "forbidden":
            found[key] = Translation(term.language, term.text, usage)
    return tuple(found.values())


def concept_entries(terms: list[ConceptTerm], language: str, shared: Entry) -> list[Entry]:
    """An entry for each of a concept's terms in `language`, translated by all the others.

    A deprecated term is still a term: it occurs in texts and needs its translation.
    """
    translations = translations_of(t for t in terms if not same_language(t.language, language))
    return [
        replace(
            shared,
            term=term.text,
            note=join_notes(
                ["deprecated term" if term.usage == "forbidden" else None, term.note, shared.note]
            ),
            translations=translations,
        )
        for term in terms
        if same_language(term.language, language)
    ]
