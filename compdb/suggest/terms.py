"""What the dictionary says about terms whose translations are looked for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from compdb.database.connection import Store
from compdb.suggest.memory import stored_translator
from compdb.suggest.model.segments import Occurrence
from compdb.suggest.model.translator import Alignment, Filter, Suggestion
from compdb.text.languages.tags import serving_languages
from compdb.text.matching import Listed, Matcher, commands
from compdb.text.matching.capitals import in_context


class Entry(NamedTuple):
    """The dictionary's entry for a term."""

    id: int
    term: str
    status: str
    do_not_translate: bool
    senses: int


class Proposal(NamedTuple):
    """A suggestion from an engine or an imported file."""

    language: str
    translation: str
    origin: str


class Terms:
    """Some terms as typed, each with the entry that it stands for, if any."""

    def __init__(self, store: Store, terms: Sequence[str]) -> None:
        self._store, self.terms = store, list(dict.fromkeys(terms))
        rows = store.rows("entries_of_terms", terms=self.terms)
        self.entries = {
            spelling: Entry(row.id, row.term, row.status, row.do_not_translate, row.senses)
            for row in rows
            for spelling in (row.typed, row.term)
        }
        self._translations = defaultdict(list)
        for row in store.rows("translations_of_entries", ids=[row.id for row in rows]):
            self._translations[row.entry_id].append(row)
        self._languages = store.value("translation_languages")
        self._filters: dict[str, Filter] = {}
        self.translator = cache(lambda tag: stored_translator(store, tag, self._filters))
        if contested := {row.typed: row.id for row in rows if row.is_contested}:
            rivals, language = defaultdict(list), store.language
            for id_, *rival in store.rows("entries_and_rivals", ids=list(contested.values())):
                rivals[id_].append(Listed(*rival))
            self._filters = {
                term: partial(_belongs_to_entry, language, tuple(rivals[id_]), id_)
                for term, id_ in contested.items()
            }
        readings = store.rows("commands_of_terms", terms=self.terms)
        self._paired = {row.typed for row in readings if row.has_noun}
        for row in readings:
            self._filters[row.typed] = partial(_has_reading, row.command, row.is_command)

    def may_be_confused(self, term: str, spellings: Sequence[str]) -> bool:
        """Whether uses with these spellings may be a noun's command, or the reverse."""
        return term in self._paired or (
            self._store.language == commands.LANGUAGE
            and term[0].islower()
            and commands.may_be_a_command(term.split())
            and all(commands.is_spelled_as(term, spelled) for spelled in spellings)
        )

    def alignments(self, term: str, tags: Sequence[str], limit: int | None) -> list[Alignment]:
        """The term's segments in these memories. One that two of them hold comes once."""
        found = (each for tag in tags for each in self.translator(tag).alignments(term, limit))
        return list({(each.source, each.target): each for each in found}.values())[:limit]

    def stored_suggestions(self, tag: str) -> dict[str, list[Suggestion]]:
        found = defaultdict(list)
        for term, *fields in self._store.rows("stored_suggestions", terms=self.terms, language=tag):
            found[term].append(Suggestion(*fields))
        return found

    def outside_suggestions(self) -> dict[str, list[Proposal]]:
        """The latest first. A term also has those of its entry's spelling."""
        spellings = {t: {t, self.entries[t].term if t in self.entries else t} for t in self.terms}
        stored = defaultdict(list)
        wanted = [spelling for own in spellings.values() for spelling in own]
        for term, *fields in self._store.rows("outside_suggestions", terms=wanted):
            stored[term].append(Proposal(*fields))
        return {
            t: [p for each in sorted(own) for p in stored[each]] for t, own in spellings.items()
        }

    def needs_translation(self, term: str, language: str) -> bool:
        is_kept = term in self.entries and self.entries[term].do_not_translate
        return not is_kept and not self.allowed(term, language)

    def forbidden(self, term: str, language: str) -> list[str]:
        return self._texts(term, language, forbidden=True)

    def allowed(self, term: str, language: str) -> list[str]:
        return self._texts(term, language, forbidden=False)

    def _texts(self, term: str, language: str, *, forbidden: bool) -> list[str]:
        if term not in self.entries:
            return []
        tags = serving_languages(language, self._languages)
        return [
            row.translation
            for row in self._translations[self.entries[term].id]
            if row.language in tags and (row.usage == "forbidden") == forbidden
        ]


_matcher = lru_cache(maxsize=16)(Matcher)


def _has_reading(command: str, is_command: bool, occurrence: Occurrence) -> bool:
    shows = commands.shows_command if is_command else commands.shows_noun
    return shows(command, in_context(occurrence.source.text, *occurrence.span))


def _belongs_to_entry(
    language: str, rivals: tuple[Listed, ...], entry_id: int, occurrence: Occurrence
) -> bool:
    """Its arguments are plain data, so that the filter can be pickled for a worker."""
    start, end = occurrence.span
    matches = _matcher(language, rivals).find(occurrence.source.text)
    return any(
        each.entry.id == entry_id and each.start < end and start < each.end for each in matches
    )
