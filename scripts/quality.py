"""Measures the ranking on domains that it was not fitted on."""

import runpy
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.ranking import Ranker
from compdb.score.model.ranking.perceptron import Numbers
from scripts.fit_ranking import held_out_file
from scripts.trials import Decisions, Trial, general_dictionary, imported

Scores = dict[str, dict[str, float]]
Scorer = Callable[[Iterable[dict[str, Any]], frozenset[str]], Scores]

_HALVES = 10  # random halves of a term list that are imported in turn
_DECISIONS, _AT_A_TIME = 500, 25


def load_scorer(data: Path) -> Scorer:
    """The scorer that comes with the data, so that every tool is measured alike."""
    return runpy.run_path(str(data / "score_terms.py"))["score"]


def held_out(trials: list[Trial]) -> list[tuple[Trial, Ranker]]:
    """Each trial with a ranker that has seen its domain in no language."""
    return [(t, Ranker(t.language, Numbers.load(held_out_file(t.domain.name)))) for t in trials]


def probabilities(trial: Trial, ranker: Ranker) -> Floats:
    return trial.scores(ranker)[0]


def ranking(trial: Trial, ranker: Ranker) -> list[dict[str, Any]]:
    probability, proposed = trial.scores(ranker)
    order = trial.listed(probability, phrases_only=False)
    return [{"forms": trial.forms[place], "proposed": proposed[place]} for place in order]


def measure(trial: Trial, ranker: Ranker, trials: list[Trial], scorer: Scorer) -> dict[str, float]:
    scores = scorer(ranking(trial, ranker), trial.domain.gold)
    figures = {f"{kind} {name}": scores[kind][name] for kind in scores for name in scores[kind]}
    random = np.random.default_rng(1)
    plain = probabilities(trial, ranker)
    others = [t for t in trials if t.language == trial.language and t is not trial]
    halves = (trial.some_terms(0.5, random) for _ in range(_HALVES))
    dictionaries = {
        "half": [imported(terms, trial.language) for terms in halves],
        "foreign": [imported((t for other in others for t in other.domain.gold), trial.language)],
        "general": [general_dictionary(trial, random)],
    }
    for name, states in dictionaries.items():
        decided = [trial.after(state) for state in states]
        figures[f"{name} without"] = np.mean([_right(t, plain, 100) for t in decided]).item()
        right = [_right(t, probabilities(t, ranker), 100) for t in decided]
        figures[f"{name} with"] = np.mean(right).item()
    figures["review without"] = _right(trial, plain, _DECISIONS)
    figures["review with"] = sum(review(trial, ranker, _DECISIONS))
    return figures


def review(trial: Trial, ranker: Ranker, decisions: int) -> list[bool]:
    """The verdicts of a reviewer who knows the term list, and rescores after each screenful."""
    decided: Decisions = {}
    while len(decided) < decisions:
        now = trial.after(decided)
        decided |= now.verdicts(_top(now, probabilities(now, ranker))[:_AT_A_TIME])
    return list(decided.values())


def _top(trial: Trial, scores: Floats) -> Ints:
    """The list as `compdb top` shows it: Dutch writes its compounds as single words."""
    return trial.listed(scores, phrases_only=trial.language != "nl")


def _right(trial: Trial, scores: Floats, first: int) -> int:
    return int(trial.is_term[_top(trial, scores)[:first]].sum())


def means(rankers: list[tuple[Trial, Ranker]], language: str, scorer: Scorer) -> dict[str, float]:
    """Each figure as the mean over a language's domains."""
    measured = partial(measure, trials=[trial for trial, _ in rankers], scorer=scorer)
    rows = [measured(trial, ranker) for trial, ranker in rankers if trial.language == language]
    return {name: np.mean([row[name] for row in rows]).item() for name in rows[0]}
