"""How strongly source words and target stems go together in a memory.

The strength is the squared cosine, `both² / (with the lemma × with the stem)`, counted in pairs.
`both` is estimated from a sample of the lemma's pairs, so its cost does not grow with the memory.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.batching import batches
from compdb.suggest.model.indexing import STEM_ID, Indexed, stem_ids, tier_for, tier_limit
from compdb.suggest.model.memory import Memory, Run, Sample
from compdb.text.analysis.tokens import MARK

LEMMA_SAMPLE = 64  # pairs, or up to twice as many
PHRASE_SAMPLE = 32
_SAMPLES_AT_ONCE = 500
_WEAKEST = 0.001
_CACHED = 200_000  # counts; a tenth as many rows of partners, and a hundredth as many usages

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Key = TypeVar("Key")
Value = TypeVar("Value")

# `share` says how many of the source word's pairs hold the stem.
PARTNER = np.dtype([("stem", np.int32), ("strength", np.float32), ("share", np.float32)])


class Partners(NamedTuple):
    """The target stems of one source word or phrase."""

    pairs: float  # that hold the word or phrase
    stems: bytes  # `PARTNER`s by rising id. Thousands of arrays would be slow to join and to send.


@dataclass
class Cache:
    """The memory's answers so far."""

    lemma_counts: dict[str, int] = field(default_factory=dict)
    stem_counts: dict[int, int] = field(default_factory=dict)
    partners: dict[str, Partners] = field(default_factory=dict)
    usage: dict[str, list[str]] = field(default_factory=dict)


class Associations:
    """The counts and associations of a memory. It caches, so make a new one when that changes."""

    def __init__(self, memory: Memory, cache: Cache | None = None) -> None:
        self.memory = memory
        self._cache = cache or Cache()

    def lemma_counts(self, lemmas: Sequence[str]) -> list[int]:
        return cached(self._cache.lemma_counts, lemmas, self.memory.lemma_counts, _CACHED)

    def stem_counts(self, stems: NDArray[np.integer]) -> Ints:
        def fetch(new: list[int]) -> list[int]:
            return self.memory.stem_counts(np.array(new)).tolist()

        return np.array(cached(self._cache.stem_counts, stems.tolist(), fetch, _CACHED), np.int64)

    def partners(self, lemmas: Sequence[str]) -> list[Partners]:
        def fetch(new: list[str]) -> Iterator[Partners]:
            for some in batches(new, _SAMPLES_AT_ONCE):
                counts = self.lemma_counts(some)
                tiers = dict(zip(some, (tier_for(n, LEMMA_SAMPLE) for n in counts), strict=True))
                yield from self._partners_in(self.memory.samples(tiers), counts)

        return cached(self._cache.partners, lemmas, fetch, _CACHED // 10)

    def pairs_with(self, readings: Iterable[str], limit: int | None) -> list[Indexed]:
        """The pairs with the lowest ids among those that hold any of these runs of lemmas."""
        return self.pairs_with_each([list(readings)], limit)[0]

    def pairs_with_each(
        self, phrases: Sequence[Sequence[str]], limit: int | None
    ) -> list[list[Indexed]]:
        """`pairs_with` for the readings of many phrases, in a few queries."""
        found = self._pairs_with({lemmas for readings in phrases for lemmas in readings}, limit)
        return [
            sorted({row.id: row for each in readings for row in found[each]}.values())[:limit]
            for readings in phrases
        ]

    def usage(self, lemmas: Sequence[str]) -> list[list[str]]:
        """For each lemma, the targets of a sample of its pairs."""

        def fetch(new: list[str]) -> list[list[str]]:
            found = self._pairs_with(set(new), LEMMA_SAMPLE)
            return [[row.target for row in found[lemma]] for lemma in new]

        return cached(self._cache.usage, lemmas, fetch, _CACHED // 100)

    def phrase_partners(self, phrases: Sequence[Sequence[Indexed]]) -> list[Partners]:
        """Takes for each phrase what `pairs_with` gives for `PHRASE_SAMPLE`."""
        samples = [Sample(len(rows), b"".join([row.stems for row in rows])) for rows in phrases]
        counts = [
            # Ids are spread evenly, so the sample's highest one tells how many pairs there are.
            max(len(rows), (len(rows) - 1) * tier_limit(0) / rows[-1].id)
            if len(rows) == PHRASE_SAMPLE
            else len(rows)
            for rows in phrases
        ]
        return self._partners_in(samples, counts)

    def _pairs_with(self, wanted: set[str], limit: int | None) -> dict[str, list[Indexed]]:
        found: dict[str, list[Indexed]] = {lemmas: [] for lemmas in wanted}
        words = {lemmas: [word for word in lemmas.split(" ") if word != MARK] for lemmas in wanted}
        every = [word for own in words.values() for word in own]
        counts = dict(zip(every, self.lemma_counts(every), strict=True))
        runs = [
            Run(lemmas, tier_for(rarest, 4 * limit) if limit else 0, limit)
            for lemmas, own in words.items()
            if (rarest := min(map(counts.__getitem__, own)))
        ]
        while runs:
            found.update(
                zip((run.lemmas for run in runs), self.memory.pairs_with(runs), strict=True)
            )
            runs = [
                run._replace(tier=max(run.tier - 3, 0))
                for run in runs
                if run.tier and len(found[run.lemmas]) != limit
            ]
        return found

    def _partners_in(self, samples: Sequence[Sample], counts: Sequence[float]) -> list[Partners]:
        sizes = [len(sample.stems) // STEM_ID.itemsize for sample in samples]
        every = stem_ids(b"".join([sample.stems for sample in samples]))
        keys = owned_ids(np.repeat(np.arange(len(samples)), sizes), every)
        keys, hits = np.unique(keys, return_counts=True)
        read, pairs = np.array([sample.pairs for sample in samples]), np.array(counts, float)
        # In a sample, a stem that is seen once may be there by chance.
        kept = np.flatnonzero(hits > (read < pairs)[keys >> 32])
        owners, stems = keys[kept] >> 32, keys[kept].astype(np.int32)
        both = 1 + (hits[kept] - 1) * (pairs - 1)[owners] / np.maximum(read - 1, 1)[owners]
        distinct, places = np.unique(stems, return_inverse=True)
        total = np.maximum(self.stem_counts(distinct), 1)[places]
        found = np.empty(len(kept), PARTNER)
        found["stem"], found["share"] = (
            stems,
            np.minimum(both, total) / np.maximum(pairs, 1)[owners],
        )
        found["strength"] = found["share"] * np.minimum(both / total, 1)
        kept = np.flatnonzero(found["strength"] >= _WEAKEST)
        bounds = np.searchsorted(owners[kept], np.arange(len(samples) + 1)) * PARTNER.itemsize
        packed, parts = found.take(kept).tobytes(), starmap(slice, pairwise(bounds.tolist()))
        return [Partners(n, packed[part]) for n, part in zip(counts, parts, strict=True)]


def owned_ids(owners: Ints, stems: NDArray[np.integer]) -> Ints:
    """One number for a stem of a word or phrase. They sort by the owner first."""
    return (owners << 32) | stems


def cached(
    known: dict[Key, Value],
    keys: Sequence[Key],
    fetch: Callable[[list[Key]], Iterable[Value]],
    most: int,
) -> list[Value]:
    """Threads may share `known`. It is emptied when it has more than `most` items."""
    found = {key: value for key in keys if (value := known.get(key)) is not None}
    if new := list(set(keys).difference(found)):
        fetched = dict(zip(new, fetch(new), strict=True))
        if len(known) > most:
            known.clear()
        known |= fetched
        found |= fetched
    return list(map(found.__getitem__, keys))
