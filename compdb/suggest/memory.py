"""The stored pairs of one language, as a `compdb.suggest.model.memory.Memory`."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.errors import NotFoundError
from compdb.suggest.model.indexing import Indexed
from compdb.suggest.model.memory import Run, Sample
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


def memory_sizes(store: Store) -> dict[str, int]:
    """How many distinct pairs are stored, by target language."""
    return {row.language: row.pairs for row in store.rows("memories")}


def serving_memories(store: Store, wanted: Sequence[str]) -> dict[str, list[str]]:
    """For each language asked for, the stored ones that may stand for it. By default, all."""
    stored = memory_sizes(store)
    advice = (
        "Add a memory with `compdb ingest FILE.tmx`, or a translated document with "
        f"`compdb ingest PATH --translation {wanted[0] if wanted else 'de'}=PATH`."
    )
    if not stored:
        raise NotFoundError(f"The corpus has no translated segments. {advice}")
    serving = {tag: serving_languages(tag, stored) for tag in wanted or distinct_languages(stored)}
    if lacking := [tag for tag, tags in serving.items() if not tags]:
        raise NotFoundError(
            f"The corpus has no segments translated into {' or '.join(lacking)}, only into "
            f"{', '.join(stored)}. Name one of those with --to. {advice}"
        )
    return serving


def paths_of(store: Store, pair_ids: Sequence[int | None]) -> dict[int | None, str]:
    """For each pair, the first document that holds it."""
    return dict(store.rows("paths_of_pairs", ids=list(pair_ids)))
