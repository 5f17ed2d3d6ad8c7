"""The memory from which a check learns which words translate which."""

import pickle
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from compdb.database.connection import Store
from compdb.suggest.memory import StoredMemory, memory_sizes
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from compdb.text.aligning import Pair
from compdb.text.languages.tags import serving_languages

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Of the checked files, for each language. More would add little but time and memory.
_MOST_CHARACTERS = 3_000_000


class LazyTranslator:
    """Indexes its memory for the first task. In a worker it does so again, but only once."""

    def __init__(self, memory: StoredMemory | Callable[[], ListMemory]) -> None:
        self._memory = memory
        self.is_stored = not callable(memory)  # and so out of a worker's reach

    def run(self, task: Callable[[Translator, _Item], _Result], item: _Item) -> _Result:
        return task(self._translator, item)

    @cached_property
    def _translator(self) -> Translator:
        return Translator(self._memory() if callable(self._memory) else self._memory)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self._memory)

    def __reduce__(self) -> tuple[Callable[[bytes], "LazyTranslator"], tuple[bytes]]:
        return _unpickled, (self._pickled,)


@lru_cache(maxsize=1)
def _unpickled(memory: bytes) -> LazyTranslator:
    return LazyTranslator(pickle.loads(memory))


class Memories:
    """The stored memory, or the checked files themselves where they are the larger."""

    def __init__(self, store: Store, source_language: str) -> None:
        self._store = store
        self.source_language = source_language
        self._pairs: dict[str, set[Pair]] = defaultdict(set)
        self._characters: dict[str, int] = defaultdict(int)

    def add(self, pair: Pair) -> None:
        pairs = self._pairs[pair.language]
        if self._characters[pair.language] < _MOST_CHARACTERS and pair not in pairs:
            pairs.add(pair)
            self._characters[pair.language] += len(pair.source) + len(pair.target)

    def translator(self, language: str) -> LazyTranslator:
        """Ask only when all pairs have been added."""
        own = partial(ListMemory, self._pairs[language], self.source_language, language)
        return LazyTranslator(self._stored(language) or own)

    def _stored(self, language: str) -> StoredMemory | None:
        is_own = self.source_language == self._store.language
        sizes, least = memory_sizes(self._store) if is_own else {}, len(self._pairs[language])
        larger = [tag for tag in serving_languages(language, sizes) if sizes[tag] >= least]
        return StoredMemory(self._store, larger[0]) if larger else None
