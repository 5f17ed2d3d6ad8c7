"""`compdb explain`: why a term has its scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from compdb.database.connection import Store
from compdb.score.background import background_for
from compdb.score.columns import unpack_ngrams, values_at
from compdb.score.loading import CountCache, load, load_state
from compdb.score.model.commands import as_nouns, commands_of
from compdb.score.model.drift import contexts_of
from compdb.score.model.evidence import Ngrams
from compdb.score.model.likelihood import RatioTest
from compdb.score.model.ranking import Reason, ranker
from compdb.score.model.variants import group_variants
from compdb.score.planning import stored_groups
from compdb.text.analysis.tags import describe_context
from compdb.text.counting.occurrences import EXTENSION_HASHES


@dataclass(frozen=True)
class ContextShare:
    """What one part-of-speech context adds to ln λ."""

    context: str  # DET (NOUN NOUN) VERB
    share: float


@dataclass(frozen=True)
class LikelihoodShares:
    """The parts of a stored ln λ: `prior`, `gaussian` and the contexts' shares add up to it."""

    prior: float
    gaussian: float
    contexts: list[ContextShare]
    mi: float  # as it was when the row was scored
    rfc: float
    threshold: float


def likelihood_shares(store: Store, candidate: int) -> LikelihoodShares | None:
    row = store.row("scored_inputs", id=candidate)
    if row is None:
        return None
    test, rfc = RatioTest.from_json(row.test), row.frequency / row.mean_frequency
    codes = contexts_of(np.array(row.inputs))
    shares = test.context_ratios(codes).tolist()
    contexts = [
        ContextShare(describe_context(code, test.words), share)
        for code, share in zip(codes.tolist(), shares, strict=True)
    ]
    return LikelihoodShares(
        test.prior,
        test.gaussian_ratio(np.array([row.mi]), np.array([rfc])).item(),
        sorted(contexts, key=lambda context: -context.share),
        row.mi,
        rfc,
        store.settings().threshold,
    )


def ranking_reasons(store: Store, candidates: list[int]) -> dict[int, list[Reason]]:
    """For each that is ranked, effects that add up to the log-odds of its probability.

    They are computed from the current counts, which differ from the scored ones only while a
    change awaits a rescore.
    """
    state: dict[str, Any] = load_state(store, "ranking")
    members = stored_groups(store, ids=np.array(candidates, np.int64))
    ngrams = unpack_ngrams(load(store, "ngram_rows", ids=members.ids))
    ngrams = ngrams.take(np.flatnonzero(ngrams.is_ranked))
    if not len(ngrams):
        return {}
    ngrams = as_nouns(ngrams, commands_of(ngrams, store.language))
    variants = group_variants(ngrams, values_at(ngrams.ids, members.ids, members.keys))
    model, lemmas, steps = ranker(store.language), "\n".join(ngrams.lemmas), state["steps"].tolist()
    background = background_for(store, model, ngrams.ids, lemmas, CountCache(store), steps)
    reasons = model.explain(ngrams, variants, background, _containers(store, ngrams))
    return {
        id_: reasons[head] for id_, head in zip(ngrams.ids.tolist(), variants.head, strict=True)
    }


def _containers(store: Store, ngrams: Ngrams) -> dict[int, str]:
    found = {}
    for side in ("right", "left"):
        hashes = (ngrams.counts[f"{side}_sum"] // ngrams.evidence).tolist()
        for row in np.flatnonzero(ngrams.always_extended(side)).tolist():
            wanted = {"lemmas": ngrams.lemmas[row], "hash": hashes[row], "hashes": EXTENSION_HASHES}
            found[row] = store.value("longer_phrase", **wanted)
    return found
