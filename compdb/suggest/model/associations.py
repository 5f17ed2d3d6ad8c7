"""How strongly source words and target stems go together in a memory.

The strength is the squared cosine, `both² / (with the lemma × with the stem)`, counted in pairs.
`both` is estimated from a sample of the lemma's pairs, so its cost does not grow with the memory.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.indexing import Indexed, stem_ids, tier_for, tier_limit
from compdb.suggest.model.memory import Memory, Run, Sample
from compdb.text.analysis.tokens import MARK

LEMMA_SAMPLE = 64  # pairs, or up to twice as many
PHRASE_SAMPLE = 32
_WEAKEST = 0.001
_CACHED = 200_000  # counts; a tenth as many rows of partners, and a hundredth as many usages

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


class Partners(NamedTuple):
    """The target stems of one source word or phrase."""

    pairs: float  # that hold the word or phrase
    stems: Ints  # sorted
    strengths: Floats
    shares: Floats  # of those pairs, how many hold the stem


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
        known = self._cache.lemma_counts
        if len(known) > _CACHED:
            known.clear()
        if new := list(set(lemmas).difference(known)):
            known.update(zip(new, self.memory.lemma_counts(new), strict=True))
        return [known[lemma] for lemma in lemmas]

    def stem_counts(self, stems: Ints) -> Ints:
        known, wanted = self._cache.stem_counts, stems.tolist()
        if len(known) > _CACHED:
            known.clear()
        if new := list(set(wanted).difference(known)):
            known.update(zip(new, self.memory.stem_counts(np.array(new)).tolist(), strict=True))
        return np.fromiter(map(known.__getitem__, wanted), np.int64, len(wanted))

    def partners(self, lemmas: Sequence[str]) -> list[Partners]:
        known = self._cache.partners
        if len(known) > _CACHED // 10:
            known.clear()
        if new := list(set(lemmas).difference(known)):
            counts = self.lemma_counts(new)
            tiers = {lemma: tier_for(n, LEMMA_SAMPLE) for lemma, n in zip(new, counts, strict=True)}
            found = self._partners_in(self.memory.samples(tiers), counts)
            known.update(zip(new, found, strict=True))
        return [known[lemma] for lemma in lemmas]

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
        known = self._cache.usage
        if len(known) > _CACHED // 100:
            known.clear()
        for lemma, rows in self._pairs_with(set(lemmas).difference(known), LEMMA_SAMPLE).items():
            known[lemma] = [row.target for row in rows]
        return [known[lemma] for lemma in lemmas]

    def phrase_partners(self, sample: Sequence[Indexed]) -> Partners:
        """`sample` is what `pairs_with` gives for `PHRASE_SAMPLE`."""
        pairs = float(len(sample))
        if len(sample) == PHRASE_SAMPLE:
            # Ids are spread evenly, so the sample's highest one tells how many pairs there are.
            pairs = max(pairs, (pairs - 1) * tier_limit(0) / sample[-1].id)
        stems = b"".join(row.stems for row in sample)
        return self._partners_in([Sample(len(sample), stems)], [pairs])[0]

    def _pairs_with(self, wanted: set[str], limit: int | None) -> dict[str, list[Indexed]]:
        found: dict[str, list[Indexed]] = {lemmas: [] for lemmas in wanted}
        words = {lemmas: [word for word in lemmas.split(" ") if word != MARK] for lemmas in wanted}
        self.lemma_counts([word for own in words.values() for word in own])
        runs = [
            Run(lemmas, tier_for(rarest, 4 * limit) if limit else 0, limit)
            for lemmas, own in words.items()
            if (rarest := min(self.lemma_counts(own)))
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
        tallies = []
        for sample, pairs in zip(samples, counts, strict=True):
            seen, hits = np.unique(stem_ids(sample.stems), return_counts=True)
            # In a sample, a stem that is seen once may be there by chance.
            kept = hits > (sample.pairs < pairs)
            both = 1 + (hits[kept] - 1) * (pairs - 1) / max(sample.pairs - 1, 1)
            tallies.append((seen[kept].astype(np.int64), both))
        totals = self.stem_counts(np.concatenate([stems for stems, _ in tallies]))
        found, start = [], 0
        for (stems, both), pairs in zip(tallies, counts, strict=True):
            total = np.maximum(totals[start : start + len(stems)], 1)
            start += len(stems)
            shares = (np.minimum(both, total) / max(pairs, 1)).astype(np.float32)
            strengths = (shares * np.minimum(both / total, 1)).astype(np.float32)
            kept = strengths >= _WEAKEST
            found.append(Partners(pairs, stems[kept], strengths[kept], shares[kept]))
        return found
