"""Measures the ranking on manuals that it was not fitted on."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.database.selection import default_lengths
from compdb.score.model.kinds import kinds_of
from compdb.score.model.ranking import Ranker
from scripts.fit_ranking import Lesson, fit_without
from scripts.labelled import count
from scripts.manuals.catalogue import manuals
from scripts.manuals.labelling import read_manual
from scripts.trials import Trial

_JOB_ROWS, _INDEX_ROWS = 50, 500


class Case(NamedTuple):
    job: Trial  # the labelled passages, as a job within their whole manual
    whole: Trial | None  # all the manual's phrases, where its authors list their terms


def read_cases() -> Iterator[Case]:
    for domain in map(read_manual, manuals()):
        counted = count(domain.sentences, domain.language, domain.marks)
        index = Trial.of(domain, counted, whole=True) if domain.entries else None
        yield Case(Trial.of(domain, counted), index)


def held_out(cases: list[Case], lessons: list[Lesson]) -> Iterator[tuple[Case, Ranker]]:
    """Each case with a ranker that has seen that manual in no language."""
    for name in sorted({case.job.domain.name for case in cases}):
        numbers = fit_without(name, lessons, teachers=[])
        for case in (case for case in cases if case.job.domain.name == name):
            yield case, Ranker(case.job.language, numbers)


def measure(case: Case, ranker: Ranker) -> dict[str, float]:
    alone = case.job.alone()
    figures = _job_figures(case.job, ranker)
    figures |= {f"{name} alone": value for name, value in _job_figures(alone, ranker).items()}
    if index := case.whole:
        first = index.listed(index.scores(ranker)[0], phrases_only=True)[:_INDEX_ROWS]
        figures |= {"entries found": index.is_term[first].sum(), "entries": index.is_term.sum()}
    return figures


def _job_figures(trial: Trial, ranker: Ranker) -> dict[str, float]:
    probability, proposed = trial.scores(ranker)
    gold = trial.domain.gold

    def f1(listed: NDArray[np.bool_], terms: int) -> float:
        return 200 * (listed & trial.is_term).sum() / (listed.sum() + terms)

    first = trial.listed(probability, 1 not in default_lengths(trial.language))[:_JOB_ROWS]
    return {
        "multi-word f1": f1(proposed & (trial.ngrams.words > 1), sum(" " in t for t in gold)),
        "f1": f1(proposed, len(gold)),
        "first": 100 * np.mean(trial.is_term[first]).item(),
    }


def kinds_given(trial: Trial) -> Counter[tuple[str, str]]:
    """How often a term that is labelled as one kind is given each."""
    kinds, labelled = kinds_of(trial.ngrams, trial.language), trial.domain.kinds
    rows = np.flatnonzero(trial.is_term).tolist()
    return Counter((labelled[min(trial.forms[row] & labelled.keys())], kinds[row]) for row in rows)
