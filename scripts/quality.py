"""Measures the ranking on ACTER, on which nothing is fitted."""

import runpy
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.ranking import Ranker
from scripts.labelled import read_domains
from scripts.trials import Decisions, Trial, general_dictionary, imported

Scores = dict[str, dict[str, float]]
Scorer = Callable[[Iterable[dict[str, Any]], frozenset[str]], Scores]

LANGUAGES = ("en", "fr", "nl")
_HALVES = 10  # random halves of a term list that are imported in turn
_DECISIONS, _AT_A_TIME = 500, 25


def load_scorer(data: Path) -> Scorer:
    """The scorer that comes with the data, so that every tool is measured alike."""
    return runpy.run_path(str(data / "score_terms.py"))["score"]


def read_trials(data: Path) -> list[Trial]:
    return [Trial.of(domain) for code in LANGUAGES for domain in read_domains(data / "acter", code)]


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
    others = [t for t in trials if t is not trial]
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


def means(trials: list[Trial], ranker: Ranker, scorer: Scorer) -> dict[str, float]:
    """Each figure as the mean over the domains in the ranker's language."""
    own = [trial for trial in trials if trial.language == ranker.language]
    rows = [measure(trial, ranker, own, scorer) for trial in own]
    return {name: np.mean([row[name] for row in rows]).item() for name in rows[0]}
