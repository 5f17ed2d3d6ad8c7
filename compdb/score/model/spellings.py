"""How candidates are spelled in the text."""

import re
from collections import Counter
from math import log
from typing import NamedTuple

import numpy as np

from compdb.score.model.evidence import Floats, Ngrams
from compdb.text.analysis.tokens import UNSPACED, fold
from compdb.text.languages import profile

_JOINT = re.compile("[- ]")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_SMALL_LETTER = re.compile("[a-z]")
_CAPITALISED = re.compile("[A-ZÀ-Þ][a-zß-ÿ]")
_SHOUTED = re.compile("[A-Z]{5}| ")


class Spellings(NamedTuple):
    """The share of each candidate's evidence that is spelled in each way."""

    capital: Floats  # where every noun has one, only those inside words count
    inner_capital: Floats
    capitals: Floats
    inflected: Floats


def spelling_shares(ngrams: Ngrams, language: str) -> Spellings:
    counted: list[int] = []
    capitalises_nouns = profile(language).clues.capitalises_nouns
    inflects = not profile(language).segmentation  # those lemmas differ in their spaces
    for row, forms in enumerate(ngrams.forms):
        for form, times in forms.items() if forms else ():
            small, rest = form.lower(), form[1:]
            capitals = form[0].isupper(), rest != small[1:], form.isupper()
            if capitalises_nouns:
                inner = any(part[1:] != part[1:].lower() for part in _JOINT.split(form))
                capitals = inner, inner, capitals[2]
            counted += row, times, *capitals, inflects and small != ngrams.lemmas[row]
    rows, weights, *marks = np.array(counted, np.int64).reshape(-1, 6).T
    sums = (np.bincount(rows, weights * mark, len(ngrams)) for mark in marks)
    return Spellings(*(total / ngrams.evidence for total in sums))


def usual_modifiers(spellings: list[str], forms: dict[str, int], evidence: int) -> str:
    """Of the ordered spellings with the first's last word, the one with the commonest other words.

    Only a head is put in the singular: "accounts payable", "sales tax".
    """
    uses, head = Counter[str](), fold(spellings[0]).rpartition(" ")[2]
    for form in spellings:
        uses[fold(form).rpartition(" ")[0]] += forms.get(form, evidence - sum(forms.values()))
    singulars = (form for form in spellings if fold(form).rpartition(" ")[2] == head)
    return max(singulars, key=lambda form: uses[fold(form).rpartition(" ")[0]])


def ordered_spellings(lemmas: str, forms: dict[str, int], evidence: int) -> list[str]:
    """The best first, as the SQL function `spellings` has them: singulars, and then the commonest.

    A capital counts for less, since headings and the starts of sentences impose it.
    """
    rest = evidence - sum(forms.values())
    if len(forms) == 1 and not rest:
        return list(forms)
    weights = {**forms, lemmas: rest} if rest else forms

    if _UNSPACED.search(lemmas):  # these have no singular
        return sorted(weights, key=lambda form: -weights[form])

    def rank(form: str) -> float:
        if form == lemmas:
            return -log(weights[form]) / 100
        imposed = (_CAPITALISED if _SMALL_LETTER.search(form) else _SHOUTED).findall(form)
        weight = weights[form] / 4 ** len(imposed)
        return (0 if fold(form) == lemmas else len(form)) - log(weight) / 100

    return sorted(weights, key=rank)
