"""Loads a `Glossary` from the corpus, and keeps one up to date."""

import gc
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from compdb.database.connection import Store
from compdb.dictionary.glossary.glossary import Glossary, glossary_of
from compdb.dictionary.serving import dictionary_version, load_served
from compdb.errors import CompdbError, UsageError
from compdb.notices import log
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.tags import (
    require_language,
    same_language,
    serving_languages,
    target_languages,
)
from compdb.text.matching.matcher import Listed, in_key_order

_SECONDS_BETWEEN_LOOKS = 0.5
_ADD = "Add some with `compdb review`, `compdb suggest --adopt` or `compdb dictionary import FILE`."


def direction(
    store: Store, to: str | Iterable[str] | None, source: str | None
) -> tuple[str, list[str]]:
    """The source language and the target languages, from what the user typed."""
    own = store.language
    tag = own if source is None else require_language(source)
    if same_language(tag, own):
        return own, target_languages(to, own)
    targets = target_languages(to, "")
    if any(same_language(tag, target) for target in targets):
        raise UsageError(
            f"{tag} is both the source and the target language. Change --from or --to."
        )
    return tag, targets


def lacking(store: Store, *languages: str) -> list[str]:
    """A message for each of these languages in which the dictionary has no words."""
    stored = store.value("checked_languages")
    has = ", ".join(stored)
    cure = f"It has {has}: add some, or choose with --to or --from." if has else _ADD
    return [
        f"The dictionary has no translations into {language}. {cure}"
        for language in languages
        if not same_language(language, store.language) and not serving_languages(language, stored)
    ]


def load_glossary(
    store: Store, language: str, source: str | None = None, *, with_dismissed: bool = False
) -> Glossary:
    with store.transaction(snapshot=True):
        own, pipeline, _ = store.row("corpus")
        dismissed = frozenset(() if with_dismissed else store.value("dismissals"))
        if source and not same_language(source, own):
            return glossary_of(source, language, load_served(store, language, source), dismissed)
        columns = store.row("entries_to_match")
        # A stream's first answer waits for this, so Python works while the server does.
        with ThreadPoolExecutor(1) as thread:
            terms = thread.submit(load_served, store, language)
            entries = in_key_order(map(Listed._make, zip(*columns, strict=True)))
            word_list(own)("word")  # loads it
            return Glossary(own, language, terms.result(), entries, pipeline, dismissed)


class CurrentGlossary:
    """Call it for the glossary. It is loaded again when the dictionary or a dismissal changes."""

    def __init__(self, connect: Callable[[], Store], to: str, source: str | None) -> None:
        self._connect = connect
        self._source, targets = direction(connect(), [to], source)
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
                    log.warning("%s\nGoing on with the dictionary as it last was.", error)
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
