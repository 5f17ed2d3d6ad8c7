"""Loads a `Glossary` from the corpus, and keeps one up to date."""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from compdb.database.connection import Store
from compdb.dictionary.glossary.commands import Command
from compdb.dictionary.glossary.glossary import Glossary, glossary_of
from compdb.dictionary.serving import dictionary_version, load_served
from compdb.errors import CompdbError, UsageError
from compdb.notices import log
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.tags import (
    language_pair,
    same_language,
    serving_languages,
)
from compdb.text.matching.matcher import Listed, in_key_order

_SECONDS_BETWEEN_LOOKS = 0.5
_ADD = "Add some with `compdb review`, `compdb suggest --adopt` or `compdb dictionary import FILE`."


def lacking(store: Store, *languages: str | None) -> list[str]:
    """A message for each of these languages in which the dictionary has no words."""
    stored, own = store.value("checked_languages"), store.language
    has = ", ".join(stored)
    cure = f"It has {has}: add some, or choose with --to or --from." if has else _ADD
    return [
        f"The dictionary has no translations into {language}. {cure}"
        for language in languages
        if language and not same_language(language, own) and not serving_languages(language, stored)
    ]


def load_glossary(
    store: Store, language: str, source: str | None = None, *, with_dismissed: bool = False
) -> Glossary:
    """`source` is None for the corpus's own language."""
    with store.transaction(snapshot=True):
        own, pipeline, _ = store.row("corpus")
        dismissed = frozenset(() if with_dismissed else store.value("dismissals"))
        if source:
            return glossary_of(source, language, load_served(store, language, source), dismissed)
        columns = store.row("entries_to_match")
        commands = list(map(Command._make, store.rows("served_commands")))
        # A stream's first answer waits for this, so Python works while the server does.
        with ThreadPoolExecutor(1) as thread:
            terms = thread.submit(load_served, store, language)
            word_list(own)("word")  # loads it
            entries = in_key_order(map(Listed._make, zip(*columns, strict=True)))
            return Glossary(own, language, terms.result(), entries, pipeline, dismissed, commands)


class CurrentGlossary:
    """Call it for the glossary. It is loaded again when the dictionary or a dismissal changes."""

    def __init__(self, connect: Callable[[], Store], to: str, source: str | None) -> None:
        self._connect = connect
        targets, self._source = language_pair(to, source, connect().language)
        if len(targets) != 1:
            raise UsageError("A glossary has one target language. Name it with --to.")
        self._language = targets[0]
        self._version: object = None
        self._is_cut_off, self._next_look = False, 0.0
        self.lacking: list[str] = []  # why it has no translations, if so
        self._refresh()
        for message in self.lacking:
            log.warning("%s", message)

    def __call__(self) -> Glossary:
        if monotonic() >= self._next_look:
            try:
                self._refresh()
                self._is_cut_off = False
            except CompdbError as error:
                # An engine is better served by the last known dictionary than by none.
                if not self._is_cut_off:
                    cause = str(error).partition(". ")[0]
                    log.warning("%s. Going on with the dictionary as it last was.", cause)
                self._is_cut_off, self._next_look = True, monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._glossary

    def _refresh(self) -> None:
        store = self._connect()
        with store.transaction(snapshot=True):
            version = dictionary_version(store), store.value("dismissals_version")
            if version != self._version:
                self._glossary = load_glossary(store, self._language, self._source)
                self.lacking = lacking(store, self._source, self._language)
                if self._version:
                    gc.collect()  # the old one's caches refer to it, and it is large
                self._version = version
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
