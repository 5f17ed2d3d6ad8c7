"""A worker's share of the ranking: it scores some whole variant groups."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compdb.score.columns import Columns, unpack_ngrams
from compdb.score.model.evidence import Ints, Ngrams
from compdb.score.model.headwords import headwords
from compdb.score.model.kinds import kinds_of
from compdb.score.model.ranking import Background, Ranker
from compdb.score.model.ranking.lexicon import lexicon
from compdb.score.model.spellings import ordered_spellings
from compdb.score.model.variants import Variants, group_variants


class Chunk(NamedTuple):
    """The stored rows of some candidates, with all else that their scores depend on."""

    columns: Columns
    keys: Ints | None  # in the order of the ids; None where spelling alone gives them
    background: Background


def warm_up(ranker: Ranker) -> None:
    lexicon(ranker.language)


def score_rows(ranker: Ranker, chunk: Chunk) -> Columns:
    """The columns of their rows in `scores`, in the order of the ids."""
    columns, keys, background = chunk
    ngrams = unpack_ngrams(columns)
    variants = group_variants(ngrams, keys)
    probability, proposed = np.zeros(len(ngrams)), np.zeros(len(ngrams), bool)
    own = np.full(len(ngrams), np.nan)
    rows = np.flatnonzero(ngrams.is_ranked)  # the others are for the likelihood test alone
    probability[rows], proposed[rows] = ranker.score(*_part(ngrams, variants, rows), background)
    rows = rows[np.isin(ngrams.ids[rows], list(background.opinions))]
    own[rows], _ = ranker.score(*_part(ngrams, variants, rows), replace(background, opinions={}))
    kinds = kinds_of(ngrams, ranker.language)
    return {
        "ids": ngrams.ids,
        "keys": variants.key,
        "heads": ngrams.ids[variants.head],
        "probability": probability[variants.head],
        "own_probability": own[variants.head],
        "proposed": proposed[variants.head],
        "joint_frequency": variants.frequency,
        "pattern": ngrams.main_patterns,
        "kind": "\n".join([kinds[head] for head in variants.head.tolist()]),
        "words": ngrams.words,
        "spellings": "\n".join(_spellings(ngrams, ranker.language)),
        "lemmas": "\n".join(ngrams.lemmas),
    }


def _part(ngrams: Ngrams, variants: Variants, rows: Ints) -> tuple[Ngrams, Variants]:
    """Each row as a group of its own, with its whole group's counts."""
    counts = variants.frequency[rows], variants.evidence[rows]
    return ngrams.take(rows), Variants(variants.key[rows], np.arange(len(rows)), *counts)


def _spellings(ngrams: Ngrams, language: str) -> Iterator[str]:
    """The spellings of each, the term first, between tabs; none if it has only its lemmas'."""
    columns = ngrams.lemmas, ngrams.forms, ngrams.evidence.tolist(), headwords(ngrams, language)
    for lemmas, forms, evidence, headword in zip(*columns, strict=True):
        spellings = ordered_spellings(lemmas, forms, evidence) if forms else []
        if headword:
            spellings = [headword, *(form for form in spellings if form != headword)]
        yield "\t".join(spellings)
