"""Scores some whole variant groups, and gives the columns of their rows in `scores`."""

from typing import Any

import numpy as np

from compdb.model.evidence import Ints, Ngrams
from compdb.model.headwords import headwords
from compdb.model.kinds import kinds_of
from compdb.model.ranking import Background, Ranker
from compdb.model.variants import Variants, group_variants

_SEVERAL = " "  # stands for several spellings; `merge_scores` knows it


def score_rows(
    ranker: Ranker, ngrams: Ngrams, keys: Ints, background: Background
) -> dict[str, Any]:
    variants = group_variants(ngrams, keys)
    probability, proposed = np.zeros(len(ngrams)), np.zeros(len(ngrams), bool)
    rows, shaped, shaped_variants = _term_shaped_part(ngrams, variants)
    if len(rows):
        probability[rows], proposed[rows] = ranker.score(shaped, shaped_variants, background)
    kinds = kinds_of(ngrams, ranker.language)
    evidence = ngrams.evidence.tolist()
    return {
        "ids": ngrams.ids,
        "keys": variants.key,
        "heads": ngrams.ids[variants.head],
        "probability": probability[variants.head],
        "proposed": proposed[variants.head],
        "joint_frequency": variants.frequency,
        "pattern": ngrams.main_patterns,
        "kind": "\n".join([kinds[head] for head in variants.head.tolist()]),
        "words": ngrams.words,
        "spelling": "\n".join(map(_only_spelling, ngrams.lemmas, ngrams.forms, evidence)),
        "headword": "\n".join(headwords(ngrams, ranker.language)),
        "lemmas": "\n".join(ngrams.lemmas),
    }


def _term_shaped_part(ngrams: Ngrams, variants: Variants) -> tuple[Ints, Ngrams, Variants]:
    """The rows that the ranker takes. The others are candidates for the likelihood test alone."""
    rows = np.flatnonzero(ngrams.is_ranked)
    heads = np.searchsorted(rows, variants.head[rows])
    part = Variants(variants.key[rows], heads, variants.frequency[rows], variants.evidence[rows])
    return rows, ngrams.take(rows), part


def _only_spelling(lemmas: str, forms: dict[str, int] | None, evidence: int) -> str:
    """Most n-grams have one spelling. Where there are several, SQL must put them in order."""
    if forms is None:
        return lemmas
    first = next(iter(forms))
    return first if forms[first] == evidence else _SEVERAL
