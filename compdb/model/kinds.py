"""Tells terms from names, acronyms, labels of a user interface and verbs, by their own counts."""

import re

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tags import BASE, TAG
from compdb.languages import profile
from compdb.model.evidence import Ints, Ngrams
from compdb.model.ranking.lexicon import lexicon
from compdb.model.spellings import spelling_shares

# Two capitals, and at most two small letters at a time: "USB", "IPv4", "QoS", "LEDs".
_ACRONYM = re.compile(r"(?=(?:.*[A-Z]){2})(?!.*[a-z]{3})(?![A-Z][a-z]{2})[A-Za-z0-9/&-]{2,8}")
_SURELY_INITIALS = 4  # letters; a longer word in capitals may be an ordinary one, such as SELECT
_ORDINARY_WORD = 3.5  # Zipf


def kinds_of(ngrams: Ngrams, patterns: Ints, language: str) -> list[str]:
    """`patterns` has the commonest tags of each."""
    counts, evidence = ngrams.counts, ngrams.evidence
    spelled = spelling_shares(ngrams, language)
    is_single = ngrams.words == 1
    in_code = 2 * counts["code"] > ngrams.frequency
    as_label = ngrams.label_share
    # "USB port" has a capital, but is no whole run of capitalised words.
    whole_runs = np.where(
        is_single, counts["capitalised"] > 0, 4 * counts["capitalised"] >= evidence
    )
    is_name = whole_runs & (spelled.capital >= 0.9)
    if profile(language).clues.capitalises_nouns:
        is_name = patterns % BASE == TAG["PROPN"]
    is_odd = (spelled.inner_capital >= 0.9) & np.array(
        ["-" not in each for each in ngrams.lemmas], bool
    )
    tests = {
        "acronym": _is_acronym(
            ngrams, is_single & (spelled.inner_capital > 0.5), in_code, language
        ),
        "UI label": (as_label >= 0.5)
        | (as_label >= 0.2) & (spelled.capital >= 0.8)
        | (as_label > 0) & (ngrams.shaped == 0),
        "verb": (2 * counts["phrasal"] > ngrams.shaped)
        | is_single & (patterns == TAG["VERB"]) & ~in_code,
        "name": is_name | is_single & (in_code | is_odd),  # "pg_dump" and "iPhone" too
    }
    return np.select(list(tests.values()), list(tests), "term").tolist()


def _is_acronym(
    ngrams: Ngrams, has_capitals: NDArray[np.bool_], in_code: NDArray[np.bool_], language: str
) -> NDArray[np.bool_]:
    rows = np.flatnonzero(has_capitals)
    lemmas = [ngrams.lemmas[row] for row in rows.tolist()]
    is_rare = lexicon(language).look_up(lemmas).zipf < _ORDINARY_WORD
    found = np.zeros(len(ngrams), bool)
    for row, lemma, rare in zip(rows.tolist(), lemmas, is_rare, strict=True):
        forms = ngrams.forms[row] or {}
        if _ACRONYM.fullmatch(max(sorted(forms), key=forms.__getitem__)):
            is_likely = not in_code[row] and (rare or len(lemma) <= _SURELY_INITIALS)
            found[row] = is_likely or ngrams.counts["abbreviated"][row]
    return found
