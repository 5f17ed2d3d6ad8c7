"""The statistics of one cluster, compound or not: its size, its Gaussian and its tag chain."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints
from compdb.text.analysis.tags import BASE

CUT_IN_DEVIATIONS = 3


@dataclass(frozen=True)
class Gaussian:
    """A normal distribution over (MI, RFC)."""

    weight: float  # how many members it rests on
    mean: Floats
    covariance: Floats

    @classmethod
    def fit(cls, points: Floats, counts: Ints | None = None) -> "Gaussian":
        """Drop the outliers on either axis, once, and fit the rest. `points` is 2 by n."""
        if not points.size:
            return cls(0, np.zeros(2), np.zeros((2, 2)))
        counts = np.ones(points.shape[1], np.int64) if counts is None else counts
        kept = cls._of(points, counts)._reaches(points)
        return cls._of(points[:, kept], counts[kept])

    @classmethod
    def fit_in_parts(cls, parts: Callable[[], Iterable[Floats]]) -> "Gaussian":
        """The same, for points that come a part at a time. It goes through them twice."""

        def of(parts: Iterable[Floats]) -> Gaussian:
            fits = [cls._of(part, np.ones(part.shape[1], np.int64)) for part in parts if part.size]
            return cls.pooled([(1, fit) for fit in fits]) if fits else cls.fit(np.empty((2, 0)))

        everyone = of(parts())
        return of(points[:, everyone._reaches(points)] for points in parts())

    @classmethod
    def pooled(cls, parts: Sequence[tuple[float, "Gaussian"]]) -> "Gaussian":
        """The Gaussian of all the parts' members together, each part weighted by its factor."""
        weights = np.array([factor * part.weight for factor, part in parts])
        mean = np.average([part.mean for _, part in parts], axis=0, weights=weights)
        spreads = [
            part.covariance + np.outer(part.mean - mean, part.mean - mean) for _, part in parts
        ]
        return cls(float(weights.sum()), mean, np.average(spreads, axis=0, weights=weights))

    def _reaches(self, points: Floats) -> NDArray[np.bool_]:
        reach = CUT_IN_DEVIATIONS * self.deviations + 1e-12
        return np.logical_and.reduce(np.abs(points - self.mean[:, None]) <= reach[:, None])

    @classmethod
    def _of(cls, points: Floats, counts: Ints) -> "Gaussian":
        mean = np.average(points, axis=1, weights=counts)
        return cls(int(counts.sum()), mean, np.cov(points, bias=True, fweights=counts))

    @property
    def deviations(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    def has_spread(self) -> bool:
        variances = np.diag(self.covariance)
        return bool(
            variances.min() > 1e-12 and np.linalg.det(self.covariance) > 1e-9 * variances.prod()
        )

    def log_density(self, points: Floats) -> Floats:
        offset = points - self.mean[:, None]
        squared = (offset * np.linalg.solve(self.covariance, offset)).sum(axis=0)
        return -0.5 * (squared + np.log(np.linalg.det(2 * np.pi * self.covariance)))

    def to_json(self) -> list[Any]:
        return [self.weight, self.mean.tolist(), self.covariance.tolist()]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Gaussian":
        return cls(stored[0], np.array(stored[1]), np.array(stored[2]))


@dataclass(frozen=True)
class Cluster:
    """The statistics of the compounds, or of all other n-grams."""

    members: float  # outliers included
    gaussian: Gaussian
    chain: Floats  # a count for each cell; see `chain_cells`

    def to_json(self) -> list[Any]:
        return [self.members, self.gaussian.to_json(), self.chain.round(1).tolist()]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Cluster":
        return cls(stored[0], Gaussian.from_json(stored[1]), np.array(stored[2], float))


def pool(*parts: tuple[float, Cluster]) -> Cluster:
    """The cluster of all the parts' members, each part counted as often as its factor says."""
    return Cluster(
        sum(factor * part.members for factor, part in parts),
        Gaussian.pooled([(factor, part.gaussian) for factor, part in parts]),
        np.sum([factor * part.chain for factor, part in parts], axis=0),
    )


def chain_size(words: int) -> int:
    return (words + 2) * BASE * BASE


def chain_cells(codes: Ints, words: int) -> Ints:
    """The cell of each context at each position: (position, previous tag, tag), flattened."""
    tags = codes[:, None] // BASE ** np.arange(words + 1, -1, -1) % BASE
    previous = np.column_stack([np.zeros_like(codes), tags[:, :-1]])
    return (np.arange(words + 2) * BASE + previous) * BASE + tags


def count_chain(codes: Ints, words: int) -> Floats:
    return np.bincount(chain_cells(codes, words).ravel(), minlength=chain_size(words)).astype(float)


def log_chain(counts: Floats) -> Floats:
    smoothed = counts.reshape(-1, BASE) + 0.5
    return np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).ravel()
