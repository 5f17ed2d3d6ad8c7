"""`compdb evaluate`: recall and precision of both scores against a term list."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compdb.database.connection import Store
from compdb.dictionary.matching import entry_lemmas
from compdb.errors import ReadError
from compdb.score.model.likelihood import TESTED_WORDS
from compdb.text.analysis.tokens import MARK
from compdb.text.counting.identity import ngram_id

_LN_LAMBDA_STEPS = (-5, 0, 5, 10)  # from the corpus's threshold
_PROBABILITIES = (0.1, 0.3, 0.5, 0.7)
_LENGTHS = {"1": (1, 1), "2": (2, 2), "3": (3, 3), "4+": (4, 999), "2+": (2, 999)}


@dataclass(frozen=True)
class Measure:
    """One score's quality in percent. An n-gram is right if it is listed, in any case or number."""

    score: str
    words: str
    threshold: str
    listed: int
    right: int
    precision: float
    recall: float  # of the list's terms that have this score at all
    coverage: float  # of all the list's terms of this length


def evaluate(store: Store, terms: list[str]) -> list[Measure]:
    gold = set(entry_lemmas(store, terms)) - {""}
    if not gold:
        raise ReadError("The list has no terms in it. Give a file with one term a line.")
    gold_lengths = Counter(len(lemmas.replace(MARK, "").split()) for lemmas in gold)
    thresholds = [store.settings().threshold + step for step in _LN_LAMBDA_STEPS]
    rows = store.columns(
        "count_scores",
        gold=np.array([ngram_id(lemmas) for lemmas in gold], np.int64),
        probabilities=-np.array([0, *_PROBABILITIES])[::-1],
        thresholds=-np.array(thresholds, float)[::-1],
    )
    words, probability, ln_lambda = rows.words, rows.probability, rows.ln_lambda
    all_right = rows.size * rows.is_right

    def measure(
        score: str, length: str, cut: str, scored: NDArray[np.bool_], passed: NDArray[np.bool_]
    ) -> Measure:
        shortest, longest = _LENGTHS[length]
        scored = scored & (shortest <= words) & (words <= longest)
        listed, right = int(rows.size @ (scored & passed)), int(all_right @ (scored & passed))
        in_list = sum(n for size, n in gold_lengths.items() if shortest <= size <= longest)
        wholes = (listed, int(all_right @ scored), in_list)
        shares = (round(100 * right / max(whole, 1), 1) for whole in wholes)
        return Measure(score, length, cut, listed, right, *shares)

    cuts = {"proposed": rows.proposed} | {f"{cut:g}": probability > cut for cut in _PROBABILITIES}
    return [
        measure("ln_lambda", str(length), f"{cut:g}", ~np.isnan(ln_lambda), ln_lambda > cut)
        for length in TESTED_WORDS
        for cut in thresholds
    ] + [
        measure("probability", length, name, probability > 0, passed)
        for length in _LENGTHS
        for name, passed in cuts.items()
    ]
