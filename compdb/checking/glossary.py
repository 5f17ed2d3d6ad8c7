"""The dictionary as a check needs it: a matcher for all terms, and rules for those that occur."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from compdb.dictionary.loading import StoredSense, load_entries
from compdb.judging.grammar import is_identifier, is_verb
from compdb.judging.segments import Judge, Rule
from compdb.languages import profile
from compdb.languages.tags import serving_languages
from compdb.matching import Listed, Match, Matcher, longest
from compdb.store.connection import Store

_VERB_NAMES = {"v", "v.", "verb", "verbe", "werkwoord"}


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
        self._senses: dict[int, list[StoredSense]] = {}
        self._rules: dict[str, dict[int, Rule]] = defaultdict(dict)
        self.serving = cache(lambda language: serving_languages(language, self.languages))
        self.judge = cache(lambda language: Judge(self._rules[language], self._pipeline, language))

    def find(self, source: str) -> tuple[list[Match], list[Match]]:
        """The uses of accepted terms; and those of accepted and proposed terms together."""
        matches = [
            each for each in self._matcher.find(source) if each.entry.id not in self._rejected
        ]
        accepted = longest(match for match in matches if match.entry.id in self._accepted)
        return accepted, longest(match for match in matches if not is_identifier(match, source))

    def watched(self) -> list[tuple[str, Listed | None]]:
        return [(each.term, each) for each in self._listed if each.id not in self._rejected]

    def entry_for(self, typed: str) -> Listed | None:
        whole = (match for match in self.find(typed)[1] if match.end - match.start == len(typed))
        return next((match.entry for match in whole), None)

    def has_use(self, entry: Listed, source: str) -> bool:
        """Whether the source has the term by itself, and not only inside a longer one."""
        return any(match.entry == entry for match in self.find(source)[1])

    def load(self, entries: Iterable[Listed]) -> None:
        """Fetch many entries at once, before `rule` is asked for them."""
        if new := self._accepted.intersection(entry.id for entry in entries).difference(
            self._senses
        ):
            self._senses |= {id_: [] for id_ in new}
            for sense in load_entries(self._store, ids=new):
                self._senses[sense.entry_id].append(sense)

    def rule(self, entry: Listed, language: str) -> Rule:
        rules = self._rules[language]
        if entry.id not in rules:
            rules[entry.id] = self._rule(entry, language)
        return rules[entry.id]

    def _rule(self, entry: Listed, language: str) -> Rule:
        senses = self._senses.get(entry.id, [])
        preferred, admitted, forbidden = list[str](), list[str](), list[str]()
        for sense in senses:
            # A region's own word on a translation goes before that of the whole language.
            own: dict[str, str] = {}
            for tag in self.serving(language):
                is_translated = any(usage != "forbidden" for usage in own.values())
                for each in sense.translations:
                    if each.language == tag and (each.usage == "forbidden" or not is_translated):
                        own.setdefault(each.text, each.usage)
            for texts, usage in (
                (preferred, "preferred"),
                (admitted, "admitted"),
                (forbidden, "forbidden"),
            ):
                texts += (text for text in own if own[text] == usage)
        allowed = tuple(dict.fromkeys(preferred + admitted))
        keep = any(sense.do_not_translate for sense in senses)
        parts = {(sense.part_of_speech or "").lower() for sense in senses}
        return Rule(
            allowed,
            tuple(text for text in dict.fromkeys(forbidden) if text not in allowed),
            keep,
            is_verb(entry.term, self.language) or not parts.isdisjoint(_VERB_NAMES),
            " | ".join(dict.fromkeys((preferred or admitted) + [entry.term] * keep)) or None,
            len(senses),
        )
