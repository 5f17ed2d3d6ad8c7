"""What the method asks of a translation memory, and a memory that is just a list of pairs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.indexing import Indexed, indexed, pair_id, stem_ids, tier_limit
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.tokens import MARK


class Sample(NamedTuple):
    """Some of the pairs that hold a lemma."""

    pairs: int
    stems: bytes  # those of all its pairs, one after the other


class Run(NamedTuple):
    """Asks for the pairs of a tier in which these lemmas follow each other."""

    lemmas: str
    tier: int
    limit: int | None


class Memory(Protocol):
    """The distinct pairs of one target language."""

    source_language: str
    language: str
    size: int

    def lemma_counts(self, lemmas: Sequence[str]) -> list[int]:
        """How many pairs hold each lemma in their source."""

    def stem_counts(self, stems: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many pairs hold each stem in their target."""

    def samples(self, tiers: Mapping[str, int]) -> list[Sample]:
        """For each lemma, the pairs in the given tier that hold it."""

    def pairs_with(self, runs: Sequence[Run]) -> list[list[Indexed]]:
        """The pairs of each, the lowest ids first."""

    def pairs_with_only(self, runs: Sequence[str], limit: int) -> list[list[Indexed]]:
        """For each run of lemmas, the pairs whose source has no others, the shortest first."""


class ListMemory:
    """Pairs that are not stored. They give the same results as if they were."""

    def __init__(self, pairs: Iterable[Pair], source_language: str, language: str) -> None:
        self.source_language, self.language = source_language, language
        distinct = {pair_id(pair): pair for pair in pairs if pair.language == language}
        self.size = len(distinct)
        self._holding: dict[str, list[Indexed]] = defaultdict(list)
        self._by_lemmas: dict[str, list[Indexed]] = defaultdict(list)
        rows = [indexed(distinct[id_], source_language) for id_ in sorted(distinct)]
        for row in rows:
            self._by_lemmas[row.lemmas.strip(f"{MARK} ")].append(row)
            for lemma in set(row.lemmas.split(" ")):
                self._holding[lemma].append(row)
        self._holding.pop(MARK, None)
        stems, counts = np.unique(
            stem_ids(b"".join([row.stems for row in rows])), return_counts=True
        )
        self._stem_counts = dict(zip(stems.tolist(), counts.tolist(), strict=True))

    def lemma_counts(self, lemmas: Sequence[str]) -> list[int]:
        return [len(self._holding.get(lemma, ())) for lemma in lemmas]

    def stem_counts(self, stems: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.array([self._stem_counts.get(stem, 0) for stem in stems.tolist()], np.int64)

    def samples(self, tiers: Mapping[str, int]) -> list[Sample]:
        samples = (self._in_tier(lemma, tier) for lemma, tier in tiers.items())
        return [Sample(len(rows), b"".join(row.stems for row in rows)) for rows in samples]

    def pairs_with(self, runs: Sequence[Run]) -> list[list[Indexed]]:
        return [self._pairs_with(*run) for run in runs]

    def pairs_with_only(self, runs: Sequence[str], limit: int) -> list[list[Indexed]]:
        found = (self._by_lemmas.get(lemmas, []) for lemmas in runs)
        return [sorted(rows, key=lambda row: len(row.source))[:limit] for rows in found]

    def _pairs_with(self, lemmas: str, tier: int, limit: int | None) -> list[Indexed]:
        rows = (self._in_tier(lemma, tier) for lemma in lemmas.split(" ") if lemma != MARK)
        return [row for row in min(rows, key=len) if f" {lemmas} " in f" {row.lemmas} "][:limit]

    def _in_tier(self, lemma: str, tier: int) -> list[Indexed]:
        rows = self._holding.get(lemma, [])
        return rows[: bisect_left(rows, tier_limit(tier), key=lambda row: row.id)]


class JoinedMemory:
    """Several memories as one, since their counts add up. It has the first one's language."""

    def __init__(self, memories: Sequence[Memory]) -> None:
        self._memories = memories
        self.source_language, self.language = memories[0].source_language, memories[0].language
        self.size = sum(memory.size for memory in memories)

    def lemma_counts(self, lemmas: Sequence[str]) -> list[int]:
        return list(map(sum, zip(*(m.lemma_counts(lemmas) for m in self._memories), strict=True)))

    def stem_counts(self, stems: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.sum([memory.stem_counts(stems) for memory in self._memories], axis=0)

    def samples(self, tiers: Mapping[str, int]) -> list[Sample]:
        return [
            Sample(sum(each.pairs for each in parts), b"".join(each.stems for each in parts))
            for parts in zip(*(memory.samples(tiers) for memory in self._memories), strict=True)
        ]

    def pairs_with(self, runs: Sequence[Run]) -> list[list[Indexed]]:
        found = zip(runs, *(memory.pairs_with(runs) for memory in self._memories), strict=True)
        return [sorted(chain(*parts))[: run.limit] for run, *parts in found]

    def pairs_with_only(self, runs: Sequence[str], limit: int) -> list[list[Indexed]]:
        found = zip(
            *(memory.pairs_with_only(runs, limit) for memory in self._memories), strict=True
        )
        return [list(chain(*parts))[:limit] for parts in found]
