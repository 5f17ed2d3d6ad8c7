"""A worker's share of the ranking: it scores some whole variant groups."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compdb.score.columns import Columns, unpack_ngrams
from compdb.score.model.commands import as_nouns, commands_of
from compdb.score.model.evidence import Ints, Ngrams
from compdb.score.model.headwords import headwords
from compdb.score.model.kinds import kinds_of
from compdb.score.model.ranking import Background, Ranker
from compdb.score.model.ranking.lexicon import lexicon
from compdb.score.model.spellings import ordered_spellings, usual_modifiers
from compdb.score.model.variants import Variants, group_variants
from compdb.text.analysis.tags import TAG, unpack
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages import profile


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
    if commands := commands_of(ngrams, ranker.language):
        ngrams = as_nouns(ngrams, commands)
    variants = group_variants(ngrams, keys)
    probability, proposed = np.zeros(len(ngrams)), np.zeros(len(ngrams), bool)
    own = np.full(len(ngrams), np.nan)
    rows = np.flatnonzero(ngrams.is_ranked)  # the others are for the likelihood test alone
    probability[rows], proposed[rows] = ranker.score(*_part(ngrams, variants, rows), background)
    rows = rows[np.isin(ngrams.ids[rows], list(background.opinions))]
    own[rows], _ = ranker.score(*_part(ngrams, variants, rows), replace(background, opinions={}))
    kinds = kinds_of(ngrams, ranker.language)
    commands = {row: each for row, each in commands.items() if variants.head[row] == row}
    for row in commands:
        kinds[row] = "term"  # the row is the noun's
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
        "spellings": "\n".join(_spellings(ngrams, ranker.language, commands)),
        "command": "\n".join([commands.get(row, "") for row in range(len(ngrams))]),
        "lemmas": "\n".join(ngrams.lemmas),
    }


def _part(ngrams: Ngrams, variants: Variants, rows: Ints) -> tuple[Ngrams, Variants]:
    """Each row as a group of its own, with its whole group's counts."""
    counts = variants.frequency[rows], variants.evidence[rows]
    return ngrams.take(rows), Variants(variants.key[rows], np.arange(len(rows)), *counts)


def _spellings(ngrams: Ngrams, language: str, nouns: Container[int]) -> Iterator[str]:
    """The spellings of each, the term first, between tabs; none if it has only its lemmas'."""
    rules, evidence = profile(language), ngrams.evidence.tolist()
    ends_in_head = not (rules.head_first or rules.clues.declines or rules.segmentation)
    for row, headword in enumerate(headwords(ngrams, language)):
        forms = ngrams.forms[row] or {}
        spellings = ordered_spellings(ngrams.lemmas[row], forms, evidence[row]) if forms else []
        if ends_in_head and len(spellings) > 1 and _is_plain_phrase(ngrams, row):
            headword = usual_modifiers(spellings, forms, evidence[row])
        if row in nouns and (headword or spellings[0])[0].isupper():  # that names the command
            headword = next(form for form in spellings if not form[0].isupper())
        if headword:
            spellings = [headword, *(form for form in spellings if form != headword)]
        yield "\t".join(spellings)


def _is_plain_phrase(ngrams: Ngrams, row: int) -> bool:
    """With a preposition, the head is not last: "angles of attack"."""
    words = int(ngrams.words[row])
    return 1 < words <= MAX_WORDS and TAG["ADP"] not in unpack(
        int(ngrams.main_patterns[row]), words
    )
