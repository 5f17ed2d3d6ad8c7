"""How candidates are spelled in the text."""

import re
from typing import NamedTuple

import numpy as np

from compdb.languages import profile
from compdb.model.evidence import Floats, Ngrams

_JOINT = re.compile("[- ]")


class Spellings(NamedTuple):
    """The share of each candidate's evidence that is spelled in each way."""

    capital: Floats  # where every noun has one, only those inside words count
    inner_capital: Floats
    capitals: Floats
    inflected: Floats


def spelling_shares(ngrams: Ngrams, language: str) -> Spellings:
    counted: list[int] = []
    capitalises_nouns = profile(language).clues.capitalises_nouns
    for row, forms in enumerate(ngrams.forms):
        for form, times in forms.items() if forms else ():
            small, rest = form.lower(), form[1:]
            capitals = form[0].isupper(), rest != small[1:], form.isupper()
            if capitalises_nouns:
                inner = any(part[1:] != part[1:].lower() for part in _JOINT.split(form))
                capitals = inner, inner, capitals[2]
            counted += row, times, *capitals, small != ngrams.lemmas[row]
    rows, weights, *marks = np.array(counted, np.int64).reshape(-1, 6).T
    sums = (np.bincount(rows, weights * mark, len(ngrams)) for mark in marks)
    return Spellings(*(total / ngrams.evidence for total in sums))
