"""Turns a file's rows into what the dictionary can hold: for each term, a status and its senses."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import compress
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from compdb.database.constants import MAX_TERM_LENGTH
from compdb.dictionary.files import Entry, Skipped, Translation
from compdb.dictionary.files.fingerprints import Fingerprint
from compdb.dictionary.files.records import join_notes
from compdb.dictionary.spelling import tidy
from compdb.dictionary.states import FIELDS, OTHER_FIELD

_OWN_CONCEPT = re.compile(r"c[0-9a-f]{12}")
_field_values = attrgetter(*FIELDS)
_TELL_SENSES_APART = ("external_id", "domain", "part_of_speech", "definition")


class GivenSense(Struct):
    """What a file says about one sense of a term."""

    values: dict[str, Any]  # as in `Sense.values`
    translations: list[Translation]
    exported: Fingerprint | None = None  # what the row held when this corpus exported it


class GivenTerm(Struct):
    """What a file says about one term."""

    term: str
    status: str | None
    senses: list[GivenSense]
    candidate_id: int | None = None
    lemmas: str = ""
    title_cased: bool = False  # known only for the entries of a followed corpus

    @property
    def is_blank(self) -> bool:
        """An exported row that nobody filled in."""
        return self.status is None and not any(
            sense.translations or sense.values.keys() & {"note", "definition", "do_not_translate"}
            for sense in self.senses
        )


@dataclass
class Incoming:
    """A file's terms, with those to warn about."""

    terms: list[GivenTerm] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    with_several_preferred: list[str] = field(default_factory=list)


def gather(rows: list[Entry], origin: str = "") -> Incoming:
    """With `origin`, the rows that this corpus exported are known as such."""
    by_term: dict[str, list[Entry]] = defaultdict(list)
    for row in rows:
        by_term[tidy(row.term)].append(row)
    concepts, incoming = _concept_keys(by_term), Incoming()
    for term, same in by_term.items():
        if len(term) > MAX_TERM_LENGTH:
            reason = f"longer than {MAX_TERM_LENGTH} characters"
            incoming.skipped.append(Skipped(f"{term[:60]}…", reason))
            continue
        senses, numbers = [], set()
        for own in _by_sense(same):
            sense = GivenSense(_values(own, concepts), _translations(term, own, incoming))
            exported = own[0].as_exported and Fingerprint.parse(own[0].as_exported, origin, term)
            if exported and exported.sense not in numbers:  # a copy of its row is a new sense
                sense.exported = exported
                numbers.add(exported.sense)
            senses.append(sense)
        candidate = next((row.candidate_id for row in same if row.candidate_id), None)
        incoming.terms.append(GivenTerm(term, same[0].status, senses, candidate))
    return incoming


def _concept_keys(by_term: dict[str, list[Entry]]) -> dict[str | None, str]:
    """A key for each concept that has synonyms. Two files may both call a concept "1", so the key
    is made from its terms; one that an export wrote is kept."""
    synonyms: dict[str, set[str]] = defaultdict(set)
    for term, rows in by_term.items():
        for row in rows:
            if row.concept:
                synonyms[row.concept].add(term)
    keys: dict[str | None, str] = {}
    seen: dict[str, int] = defaultdict(int)
    for concept, terms in synonyms.items():
        if _OWN_CONCEPT.fullmatch(concept):
            keys[concept] = concept
        elif len(terms) > 1:
            joined = "\n".join(sorted(terms))
            seen[joined] += 1
            keys[concept] = "c" + sha256(f"{joined}\n{seen[joined]}".encode()).hexdigest()[:12]
    return keys


def _by_sense(rows: list[Entry]) -> Iterable[list[Entry]]:
    if len(rows) == 1:
        return [rows]
    senses: dict[Any, list[Entry]] = {}
    for row in rows:
        key = row.concept or tuple(getattr(row, name) for name in _TELL_SENSES_APART)
        if not any(key):  # a bare row adds to the first sense
            key = next(iter(senses), key)
        senses.setdefault(key, []).append(row)
    return senses.values()


def _values(rows: list[Entry], concepts: dict[str | None, str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for row in reversed(rows):
        if any(said := _field_values(row)):
            values.update(compress(zip(FIELDS, said, strict=True), said))
    if "concept" in values:
        values["concept"] = concepts.get(values["concept"])
    if "note" in values:
        values["note"] = join_notes(row.note for row in rows)
    for row in rows:
        for name, text in row.fields:
            values[OTHER_FIELD + name] = join_notes([values.get(OTHER_FIELD + name), text])
    return values and {name: value for name, value in values.items() if value}


def _translations(term: str, rows: list[Entry], incoming: Incoming) -> list[Translation]:
    """Forbidden anywhere is forbidden. Of a language's preferred ones, the first stays so."""
    found: dict[tuple[str, str], Translation] = {}
    for given in (translation for row in rows for translation in row.translations):
        key = given.language, tidy(given.text)
        if len(key[1]) > MAX_TERM_LENGTH:
            reason = f"a translation is longer than {MAX_TERM_LENGTH} characters; the rest is kept"
            incoming.skipped.append(Skipped(term, reason))
        elif key not in found or found[key].usage == "admitted" or given.usage == "forbidden":
            found[key] = given if key[1] == given.text else Translation(*key, given.usage)
    has_preferred, has_rivals = set(), False
    for key, translation in found.items():
        if translation.usage == "preferred":
            if translation.language in has_preferred:
                found[key], has_rivals = replace(translation, usage="admitted"), True
            has_preferred.add(translation.language)
    incoming.with_several_preferred += [term] * has_rivals
    return list(found.values())
