"""Measures the ranking on books that it was not fitted on."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from compdb.database.selection import default_lengths
from compdb.score.model.evidence import Floats
from compdb.score.model.kinds import kinds_of
from compdb.score.model.ranking import Ranker
from compdb.score.model.ranking.numbers import Numbers
from scripts.fit_ranking import fit
from scripts.manuals.passages import Manual
from scripts.manuals.samples import Sample
from scripts.trials import Trial

_FOLDS = 4
_JOB_ROWS, _INDEX_ROWS = 50, 500


def held_out_rankers(samples: list[Sample], manuals: list[Manual]) -> dict[str, Ranker]:
    """For each field, a ranker that has seen its book in no language."""
    books = sorted({sample.field.book for sample in samples})
    rankers: dict[str, Ranker] = {}
    learning = Numbers.load().networks["learning"]
    for fold in (books[first::_FOLDS] for first in range(_FOLDS)):
        numbers = fit(
            [sample for sample in samples if sample.field.book not in fold],
            [manual for manual in manuals if manual.field.book not in fold],
            learning,
        )
        fields = (sample.field for sample in samples if sample.field.book in fold)
        rankers |= {str(field): Ranker(field.language, numbers) for field in fields}
    return rankers


def sample_figures(
    sample: Sample, probability: Floats, proposed: NDArray[np.bool_]
) -> dict[str, float]:
    """Estimates for all the text's candidates, from their scores and the sample's weights."""
    trial, weights = sample.trial, sample.weights
    terms, is_proposed = weights * sample.is_term, proposed[sample.rows]
    is_phrase = trial.ngrams.words[sample.rows] > 1

    def f1(among: NDArray[np.bool_]) -> float:
        listed = among & is_proposed
        return float(200 * (terms @ listed) / (weights @ listed + terms @ among))

    first = np.isin(sample.rows, _first_rows(trial, probability))
    return {
        "Multi-word F1": f1(is_phrase),
        "Single words, F1": f1(~is_phrase),
        "All terms, F1": f1(np.ones_like(is_phrase)),
        "Right in the first 50, percent": float(100 * (terms @ first) / (weights @ first)),
    }


def passage_figures(manual: Manual, ranker: Ranker) -> dict[str, float]:
    trial, gold = manual.job, manual.job.domain.gold
    probability, proposed = trial.scores(ranker)
    is_phrase = trial.ngrams.words > 1

    def f1(listed: NDArray[np.bool_], terms: list[str]) -> float:
        return 200 * (listed & trial.is_term).sum() / (listed.sum() + len(terms))

    phrases = [term for term in gold if " " in term]
    names, is_name = manual.names, manual.is_name
    figures = {
        "Multi-word F1": f1(proposed & is_phrase, phrases),
        "The same, leaving out names and labels": f1(
            proposed & is_phrase & ~is_name, [term for term in phrases if term not in names]
        ),
        "Single words, F1": f1(proposed & ~is_phrase, [term for term in gold if " " not in term]),
        "Right in the first 50, percent": 100
        * trial.is_term[_first_rows(trial, probability)].mean(),
    }
    if index := manual.whole:
        first = index.listed(index.scores(ranker)[0], phrases_only=True)[:_INDEX_ROWS]
        found = 100 * index.is_term[first].sum() / index.is_term.sum()
        figures["Authors' entries in the first 500, percent"] = found
    return figures


def _first_rows(trial: Trial, probability: Floats) -> NDArray[np.int64]:
    return trial.listed(probability, 1 not in default_lengths(trial.language))[:_JOB_ROWS]


def kinds_given(trial: Trial) -> Counter[tuple[str, str]]:
    """How often a term that is labelled as one kind is given each."""
    kinds, labelled = kinds_of(trial.ngrams, trial.language), trial.domain.kinds
    rows = np.flatnonzero(trial.is_term).tolist()
    return Counter((labelled[min(trial.forms[row] & labelled.keys())], kinds[row]) for row in rows)
