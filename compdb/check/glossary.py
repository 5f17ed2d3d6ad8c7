"""The dictionary as a check needs it: a matcher for all terms, and rules for those that occur."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from compdb.check.rules import rule_of
from compdb.database.connection import Store
from compdb.dictionary.glossary.grammar import follows_article, is_identifier, may_be_verb
from compdb.dictionary.glossary.segments import Judge, Rule
from compdb.dictionary.glossary.uses import with_infinitives, without_codes_and_possessives
from compdb.dictionary.loading import StoredSense, load_entries
from compdb.text.languages import profile
from compdb.text.languages.tags import serving_languages
from compdb.text.matching import Listed, Match, Matcher, longest


class Uses(NamedTuple):
    """The terms of one source."""

    accepted: list[Match]
    watched: list[Match]  # the accepted and the proposed ones together
    conjugated: list[Match]  # these are uses only if their entries are verbs


class Glossary:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.language, self._pipeline, _ = store.row("corpus")
        self.languages: list[str] = store.value("checked_languages")
        rows = store.rows("terms_to_match", single_words=profile(self.language).closed_compounds)
        self._listed = [Listed(*row[:5]) for row in rows]
        self._matcher = Matcher(self.language, self._listed)
        self._accepted = {row.id for row in rows if row.status == "accepted"}
        self._rejected = {row.id for row in rows if row.status == "rejected"}
        self._possible_verbs = {
            row.lemmas.partition(" ")[0]
            for row in rows
            if row.status == "accepted" and may_be_verb(row.term, self.language)
        }
        self._senses: dict[int, list[StoredSense]] = {}
        self._rules: dict[str, dict[int, Rule]] = defaultdict(dict)
        self.serving = cache(lambda language: serving_languages(language, self.languages))
        self.judge = cache(lambda language: Judge(self._rules[language], self._pipeline, language))

    def find(self, source: str) -> Uses:
        matches = self._matches(source)
        accepted = longest(match for match in matches if match.entry.id in self._accepted)
        return Uses(accepted, _watched(matches, source), self._conjugated(source, accepted))

    def _matches(self, source: str) -> list[Match]:
        texts = dict.fromkeys([source, without_codes_and_possessives(source)])
        matches = (match for text in texts for match in self._matcher.find(text))
        return [match for match in matches if match.entry.id not in self._rejected]

    def _conjugated(self, source: str, accepted: list[Match]) -> list[Match]:
        if not self._possible_verbs:
            return []
        text = with_infinitives(source, self._possible_verbs, self.language)
        return [
            match._replace(end=_end_of_word(source, match.end))
            for match in (longest(self._matches(text)) if text != source else ())
            if match.entry.id in self._accepted
            and not follows_article(source, match.start, self.language)
            and not any(each.start < match.end and match.start < each.end for each in accepted)
        ]

    def watched(self) -> list[tuple[str, Listed | None]]:
        return [(each.term, each) for each in self._listed if each.id not in self._rejected]

    def entry_for(self, typed: str) -> Listed | None:
        whole = (
            match for match in self.find(typed).watched if match.end - match.start == len(typed)
        )
        return next((match.entry for match in whole), None)

    def has_use(self, entry: Listed, source: str) -> bool:
        """Whether the source has the term by itself, and not only inside a longer one."""
        return any(match.entry == entry for match in _watched(self._matches(source), source))

    def load(self, entries: Iterable[Listed]) -> None:
        """Fetch many entries at once, before `rule` is asked for them."""
        ids = {entry.id for entry in entries if entry.id not in self._senses}
        if new := ids & self._accepted:
            self._senses |= {id_: [] for id_ in new}
            for sense in load_entries(self._store, ids=new):
                self._senses[sense.entry_id].append(sense)

    def rule(self, entry: Listed, language: str) -> Rule:
        rules = self._rules[language]
        if entry.id not in rules:
            senses = self._senses.get(entry.id, [])
            rules[entry.id] = rule_of(entry.term, self.language, senses, self.serving(language))
        return rules[entry.id]


def _watched(matches: list[Match], source: str) -> list[Match]:
    return longest(match for match in matches if not is_identifier(match, source))


def _end_of_word(text: str, place: int) -> int:
    while text[place : place + 1].isalpha():
        place += 1
    return place
