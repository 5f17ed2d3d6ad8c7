"""The memory from which a check learns which words translate which."""

import pickle
from collections import defaultdict

from compdb.database.connection import Store
from compdb.suggest.memory import StoredMemory, memory_sizes
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from compdb.text.aligning import Pair
from compdb.text.languages.tags import serving_languages

# Of the checked files, for each language. More would add little but time and memory.
_MOST_CHARACTERS = 3_000_000


class Memories:
    """The stored memory, or the checked files themselves where they are the larger."""

    def __init__(self, store: Store, source_language: str) -> None:
        self._store = store
        self.source_language = source_language
        self._pairs: dict[str, set[Pair]] = defaultdict(set)
        self._characters: dict[str, int] = defaultdict(int)
        self._translators: dict[str, Translator] = {}

    def add(self, pair: Pair) -> None:
        pairs = self._pairs[pair.language]
        if self._characters[pair.language] < _MOST_CHARACTERS and pair not in pairs:
            pairs.add(pair)
            self._characters[pair.language] += len(pair.source) + len(pair.target)

    def translator(self, language: str) -> Translator:
        """Ask only when all pairs have been added."""
        if language not in self._translators:
            stored = self._stored(language)
            self._translators[language] = Translator(
                stored or ListMemory(self._pairs[language], self.source_language, language)
            )
        return self._translators[language]

    def packed(self, language: str) -> bytes | None:
        """What a worker makes a `ListMemory` of. It cannot reach a stored memory."""
        if self._stored(language):
            return None
        return pickle.dumps((self._pairs[language], self.source_language, language))

    def _stored(self, language: str) -> StoredMemory | None:
        is_own = self.source_language == self._store.language
        sizes, least = memory_sizes(self._store) if is_own else {}, len(self._pairs[language])
        larger = [tag for tag in serving_languages(language, sizes) if sizes[tag] >= least]
        return StoredMemory(self._store, larger[0]) if larger else None
