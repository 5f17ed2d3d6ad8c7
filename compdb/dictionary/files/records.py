"""What term files hold, whatever their format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

Status = Literal["accepted", "rejected", "deferred"]
Usage = Literal["preferred", "admitted", "forbidden"]
USAGES: tuple[Usage, ...] = ("preferred", "admitted", "forbidden")
# The attributes of an entry that are plain text about its sense.
DETAILS = ("part_of_speech", "domain", "definition", "acronym", "long_form", "synonym_usage")

_LINE_WRAP = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")


class Translation(Struct, frozen=True):
    """A term's word in another language."""

    language: str
    text: str
    usage: Usage = "preferred"


class Entry(Struct, frozen=True):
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
    synonym_usage: str | None = None  # admitted or forbidden, where the term is not the one to use
    as_exported: str | None = None  # see `fingerprints`

    def translated(self, language: str, usage: Usage = "preferred") -> list[str]:
        return [t.text for t in self.translations if (t.language, t.usage) == (language, usage)]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A translation that is proposed, and that nobody has adopted."""

    language: str
    text: str
    confidence: float | None
    origin: str = "memory"  # or an engine or a file


class ExportRow(Entry, frozen=True):
    """An entry or a candidate, with what the corpus knows about it."""

    variants: tuple[str, ...] = ()
    frequency: int = 0
    documents: int | None = None
    probability: float | None = None
    ln_lambda: float | None = None
    example: str | None = None
    source: str | None = None
    kind: str | None = None
    suggestions: tuple[Suggestion, ...] = ()  # each language's best first


@dataclass(frozen=True, slots=True)
class Skipped:
    """A term that was not read or written, and why."""

    term: str
    reason: str


@dataclass(slots=True)
class TermFile:
    """A file's entries in order. No two have the same term and concept."""

    entries: list[Entry] = field(default_factory=list)
    concepts: int = 0  # its rows, or a termbase's concepts
    has_statuses: bool = False  # it records decisions, where other files only list terms
    columns: set[str] = field(default_factory=set)  # of an exported sheet: "note", "de admitted"
    warnings: list[str] = field(default_factory=list)


def one_line(text: str) -> str:
    """The text as typed, without outer white space or the line breaks that wrapped it."""
    if text.isprintable():
        return text.strip()
    return " ".join(filter(None, map(str.strip, _LINE_WRAP.split(text))))


def join_notes(notes: Iterable[str | None]) -> str | None:
    return "\n".join(dict.fromkeys(filter(None, notes))) or None
