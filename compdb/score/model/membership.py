"""Running counts from which a cluster can be refitted without reading its members again."""

from dataclasses import dataclass, field

import numpy as np

from compdb.score.model.clusters import Cluster, Gaussian, chain_size, count_chain
from compdb.score.model.evidence import Floats, Ints

_LOWEST_MI = -64


@dataclass
class Membership:
    """A cluster's running counts: its tag chain's, and a histogram over frequency and MI.

    The outlier cut has no sufficient statistics, but it can be made on a histogram, and that stays
    small however large the corpus grows.
    """

    words: int
    bins_per_bit: int
    chain: Floats = field(init=False)
    bins: Ints = field(init=False)  # frequency in the high half, MI in the low
    counts: Ints = field(init=False)

    def __post_init__(self) -> None:
        self.chain = np.zeros(chain_size(self.words))
        self.bins = self.counts = np.empty(0, np.int64)

    def add(self, mi: Floats, frequency: Ints, contexts: Ints, sign: int) -> None:
        self.chain = self.chain + sign * count_chain(contexts, self.words)
        added = frequency << 32 | np.rint((mi - _LOWEST_MI) * self.bins_per_bit).astype(np.int64)
        bins, places = np.unique(np.concatenate([self.bins, added]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([self.counts, np.full(len(added), sign)]))
        self.bins, self.counts = bins[counts != 0], counts[counts != 0].astype(np.int64)

    def cluster(self, mean_frequency: float, bounds: Floats | None = None) -> Cluster:
        """Members outside `bounds`, a lower and an upper (MI, RFC), stay out of the Gaussian."""
        mi = (self.bins & 0xFFFFFFFF) / self.bins_per_bit + _LOWEST_MI
        points, counts = np.array([mi, (self.bins >> 32) / mean_frequency]), self.counts
        if bounds is not None:
            inside = ((bounds[0] <= points.T) & (bounds[1] >= points.T)).all(axis=1)
            points, counts = points[:, inside], counts[inside]
        return Cluster(int(self.counts.sum()), Gaussian.fit(points, counts), self.chain)
