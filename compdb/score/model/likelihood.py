"""The likelihood-ratio test of Su, Wu and Chang (ACL 1994), for n-grams of one length."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import log
from typing import Any, NamedTuple

import numpy as np

from compdb.errors import CompdbError
from compdb.score.model.clusters import (
    CUT_IN_DEVIATIONS,
    Cluster,
    Gaussian,
    chain_cells,
    log_chain,
    pool,
)
from compdb.score.model.evidence import Floats, Ints
from compdb.text.languages import profile

TESTED_WORDS = {2: "bigrams", 3: "trigrams"}
CLUSTER_NAMES = ("compound", "non-compound")

# Unlisted does not mean rejected: the corpus's non-compound cluster holds every compound that the
# dictionary lacks. So it weighs at most this share of the built-in one.
_OWN_NON_COMPOUND_SHARE = 0.05


class Clusters(NamedTuple):
    """The two that the test tells apart."""

    compound: Cluster
    other: Cluster


@dataclass(frozen=True)
class RatioTest:
    """A fitted test. Each ratio is compound over non-compound, in natural logarithms."""

    words: int
    prior: float
    compound: Gaussian
    other: Gaussian
    chain: Floats

    def clamp(self, points: Floats) -> Floats:
        """Far out, the wider Gaussian always wins, and ranks "in order to" first."""
        both = (self.compound, self.other)
        low = np.minimum(*(g.mean - CUT_IN_DEVIATIONS * g.deviations for g in both))
        high = np.maximum(*(g.mean + CUT_IN_DEVIATIONS * g.deviations for g in both))
        return np.clip(points, low[:, None], high[:, None])

    def gaussian_ratio(self, mi: Floats, rfc: Floats) -> Floats:
        points = self.clamp(np.array([mi, rfc]))
        return self.compound.log_density(points) - self.other.log_density(points)

    def context_ratios(self, codes: Ints) -> Floats:
        return self.chain[chain_cells(codes, self.words)].sum(axis=1)

    def ln_lambda(self, mi: Floats, rfc: Floats, context_rows: Ints, codes: Ints) -> Floats:
        contexts = np.bincount(context_rows, self.context_ratios(codes), len(mi))
        return self.prior + self.gaussian_ratio(mi, rfc) + contexts

    def to_json(self) -> list[Any]:
        gaussians = [self.compound.to_json(), self.other.to_json()]
        return [self.words, self.prior, *gaussians, self.chain.tolist()]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "RatioTest":
        words, prior, compound, other, chain = stored
        gaussians = Gaussian.from_json(compound), Gaussian.from_json(other)
        return cls(words, prior, *gaussians, np.array(chain))


def fit_test(words: int, own: Clusters, built_in: Clusters, prior_weight: float) -> RatioTest:
    """Fit on the corpus's own clusters, with the built-in ones as pseudo-counts."""
    if prior_weight == 0:
        _require_enough(words, own)
        compound, other = own
        odds = compound.members / other.members
    else:
        # The cap lifts as the weight falls, so that small weights approach the paper's method.
        cap = _OWN_NON_COMPOUND_SHARE * built_in.other.members / prior_weight
        share = min(1, cap / max(own.other.members, 1))
        compound = pool((prior_weight, built_in.compound), (1, own.compound))
        other = pool((prior_weight, built_in.other), (share, own.other))
        odds = max(
            built_in.compound.members / built_in.other.members,
            compound.members / (prior_weight * built_in.other.members + own.other.members),
        )
    chain = log_chain(compound.chain) - log_chain(other.chain)
    return RatioTest(words, log(odds), compound.gaussian, other.gaussian, chain)


def compound_bounds(built_in: Clusters, prior_weight: float) -> Floats | None:
    """Where an accepted term is an outlier among the built-in ones.

    Reviewers begin with the most frequent terms. Among themselves those are no outliers, and a
    handful would widen the Gaussian many times over.
    """
    if prior_weight == 0:
        return None
    gaussian = built_in.compound.gaussian
    reach = CUT_IN_DEVIATIONS * gaussian.deviations / min(prior_weight, 1)
    return np.array([gaussian.mean - reach, gaussian.mean + reach])


def _require_enough(words: int, own: Clusters) -> None:
    for name, cluster in zip(CLUSTER_NAMES, own, strict=True):
        if cluster.members < 3 or not cluster.gaussian.has_spread():
            fault = "needs at least 3" if cluster.members < 3 else "they have no spread"
            raise CompdbError(
                f"With prior_weight 0 the clusters rest on this corpus and its dictionary alone, "
                f"but the {name} cluster of frequent {TESTED_WORDS[words]} has "
                f"{cluster.members:.0f} members and {fault}. Import a larger dictionary, add "
                "text, or run `compdb config prior_weight 1`."
            )


@cache
def built_in_clusters(language: str) -> dict[int, Clusters]:
    stored = json.loads(files("compdb.score.model").joinpath("built_in_clusters.json").read_bytes())
    chosen = stored.get(language) or stored[profile(language).resembles]
    return {int(words): Clusters(*map(Cluster.from_json, pair)) for words, pair in chosen.items()}
