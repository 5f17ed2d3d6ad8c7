"""The stored pairs of one language, as a `compdb.suggest.model.memory.Memory`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.errors import NotFoundError
from compdb.suggest.model.associations import Associations, Cache
from compdb.suggest.model.indexing import Indexed
from compdb.suggest.model.memory import Run, Sample
from compdb.suggest.model.translator import Filter, Translator
from compdb.suggest.tiers import search_keys
from compdb.text.analysis.tokens import MARK
from compdb.text.languages.tags import distinct_languages, serving_languages


class StoredMemory:
    """The pairs of one language, for any login. Use it within one snapshot transaction."""

    def __init__(self, store: Store, language: str) -> None:
        self._store = store
        self.source_language, self.language = store.language, language
        self.size = memory_sizes(store).get(language, 0)

    def lemma_counts(self, lemmas: Sequence[str]) -> list[int]:
        (counts,) = self._store.columns("lemma_counts", language=self.language, lemmas=list(lemmas))
        return counts.tolist()

    def stem_counts(self, stems: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._store.columns("stem_counts", language=self.language, stems=stems)[0]

    def samples(self, tiers: Mapping[str, int]) -> list[Sample]:
        keys = [
            " ".join(search_keys(self.language, tier, [lemma])) for lemma, tier in tiers.items()
        ]
        rows = self._store.rows("lemma_samples", keys=keys)
        return [Sample(*row) for row in rows]

    def pairs_with(self, runs: Sequence[Run]) -> list[list[Indexed]]:
        keys = [
            " ".join(search_keys(self.language, run.tier, set(run.lemmas.split(" ")) - {MARK}))
            for run in runs
        ]
        lemmas, _, limits = map(list, zip(*runs, strict=True))
        found: list[list[Indexed]] = [[] for _ in runs]
        for place, *row in self._store.rows("pairs_with", keys=keys, lemmas=lemmas, limits=limits):
            found[place - 1].append(Indexed(*row))
        return [sorted(rows) for rows in found]

    def pairs_with_only(self, runs: Sequence[str], limit: int) -> list[list[Indexed]]:
        found: list[list[Indexed]] = [[] for _ in runs]
        values = {"language": self.language, "lemmas": list(runs), "limit": limit}
        for place, *row in self._store.rows("pairs_with_only", **values):
            found[place - 1].append(Indexed(*row))
        return found


def stored_translator(store: Store, language: str, filters: Mapping[str, Filter]) -> Translator:
    """It knows what earlier ones in this process learnt of the memory, until its pairs change."""
    memory, version = StoredMemory(store, language), store.row("memory_version", language=language)
    return Translator(memory, filters, Associations(memory, _cache_of(store.address, version)))


@lru_cache(maxsize=4)
def _cache_of(corpus: object, version: object) -> Cache:
    return Cache()


def memory_sizes(store: Store) -> dict[str, int]:
    """How many distinct pairs are stored, by target language."""
    return {row.language: row.pairs for row in store.rows("memories")}


def suggested_languages(store: Store) -> list[str]:
    """The memories' languages, largest first, then those of engines' and imported suggestions."""
    sizes = memory_sizes(store)
    by_size = sorted(sizes, key=lambda tag: (-sizes[tag], tag))
    return list(dict.fromkeys([*by_size, *store.value("outside_languages")]))


def serving_memories(
    store: Store, wanted: Sequence[str], others: Sequence[str] = ()
) -> dict[str, list[str]]:
    """For each language asked for, by default all, the stored ones that may stand for it.

    `others` are languages that may be asked for although they have no memory.
    """
    stored = memory_sizes(store)
    known = list(dict.fromkeys([*stored, *others]))
    advice = (
        "Add a memory with `compdb ingest FILE.tmx`, or a translated document with "
        f"`compdb ingest PATH --translation {wanted[0] if wanted else 'de'}=PATH`."
    )
    if not known:
        raise NotFoundError(f"The corpus has no translated segments. {advice}")
    if lacking := [tag for tag in wanted if not serving_languages(tag, known)]:
        raise NotFoundError(
            f"The corpus has no segments translated into {' or '.join(lacking)}, only into "
            f"{', '.join(known)}. Name one of those with --to. {advice}"
        )
    return {tag: serving_languages(tag, stored) for tag in wanted or distinct_languages(known)}


def paths_of(store: Store, pair_ids: Sequence[int | None]) -> dict[int | None, str]:
    """For each pair, the first document that holds it."""
    return dict(store.rows("paths_of_pairs", ids=list(pair_ids)))
