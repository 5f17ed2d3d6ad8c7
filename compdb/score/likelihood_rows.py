"""A worker's share of the likelihood test: it names the parts of n-grams, and scores them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.score.columns import Columns, in_order, lines, union, unpack_contexts
from compdb.score.model import drift
from compdb.score.model.association import parts_of
from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.likelihood import RatioTest
from compdb.text.counting.identity import ngram_id


class Tested(NamedTuple):
    """Some n-grams of one length, in the order of their ids."""

    ids: Ints
    frequency: Ints
    parts: Ints  # the ids of the n-grams that MI reads, a row each
    context_rows: Ints
    codes: Ints


class Inputs(NamedTuple):
    """All that the likelihood test reads of some n-grams."""

    rows: Tested
    mi: Floats
    compound: NDArray[np.bool_]


def take_apart(columns: Columns) -> Tested:
    order, id_of = np.argsort(columns["ids"]), cache(ngram_id)
    lemmas = in_order(lines(columns["lemmas"]), order)
    parts = np.array([id_of(part) for text in lemmas for part in parts_of(text)])
    contexts = unpack_contexts(columns, order)
    return Tested(
        columns["ids"][order],
        columns["frequency"][order],
        parts.reshape(len(order), -1),
        contexts.row,
        contexts.code,
    )


def likelihood_rows(
    test: RatioTest, mean_frequency: float, threshold: float, inputs: Inputs
) -> tuple[Columns, Ints]:
    """The columns of their rows in `likelihoods`, and the keys of the factors that they use."""
    (ids, frequency, parts, context_rows, codes), mi, compound = inputs
    rfc, everyone = frequency / mean_frequency, np.arange(len(ids))
    ln_lambda = test.ln_lambda(mi, rfc, context_rows, codes)
    allowed = drift.allowance(ln_lambda, threshold)
    rows, factors = drift.factor_keys(test.words, mi, frequency, allowed, context_rows, codes)
    rows = np.append(rows, np.repeat(everyone, parts.shape[1]))
    keys = np.append(factors, drift.part_keys(test, mi, rfc, allowed, parts))
    columns = {
        "ids": ids,
        "ln_lambda": ln_lambda,
        "mi": mi,
        "frequency": frequency,
        "compound": compound,
        "inputs": keys[np.argsort(rows, kind="stable")],
        "stop": np.cumsum(np.bincount(rows)),
        "size": np.bincount(rows),
    }
    return columns, union(factors)
