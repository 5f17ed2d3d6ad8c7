"""Prints the quality of both scores: on held-out books of the labelled fields, and on ACTER.

    python -m scripts.report_quality FIELDS DATA [--jate PYTHON] [--plot OUT.png]

DATA holds `acter/` and `score_terms.py`. PYTHON is an interpreter that has JATE 3.2.0.
"""

import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import typer

from compdb.database.selection import KINDS
from compdb.score.model.evidence import Floats
from compdb.score.model.likelihood import TESTED_WORDS
from compdb.score.model.ranking import Ranker, ranker
from compdb.text.analysis.pipelines import pipeline_folder, pipeline_for
from compdb.text.analysis.tokens import fold
from scripts.fit_likelihood import as_in_the_paper, gold_runs, plain_ln_lambda, without_dictionary
from scripts.manuals import quality as on_fields
from scripts.manuals.passages import read_manuals
from scripts.manuals.samples import Sample, read_samples
from scripts.quality import (
    LANGUAGES,
    Scorer,
    load_scorer,
    means,
    probabilities,
    read_trials,
    review,
)
from scripts.trials import Trial

Rankings = dict[str, list[list[str]]]  # by algorithm: the spellings of each candidate, best first

# The label, compdb's figure, and JATE's, which has no cut and so gets its best possible one.
_ROWS = [
    ("Multi-word F1", "multi_word f1", "multi_word best_f1"),
    ("Multi-word, right in the first 100", "multi_word p_at_100", "multi_word p_at_100"),
    ("All terms, F1", "all_terms f1", "all_terms best_f1"),
    ("All terms, precision", "all_terms precision", None),
    ("All terms, recall", "all_terms recall", None),
]
_LEARNING_ROWS = {
    "half": "Half of the terms imported: right in the first 100 of the rest",
    "review": "500 decisions, 25 at a time: terms found",
    "foreign": "The other fields' terms imported: right in the first 100",
    "general": "100,000 general entries imported: right in the first 100",
}
_BANDS = [0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1]
_PLOTTED = 1000


def run_jate(python: Path, corpus: Path, trial: Trial) -> Rankings:
    texts = corpus / trial.language / trial.domain.name / "texts"
    script = Path(__file__).with_name("run_jate.py")
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.json"
        pipeline = pipeline_folder(pipeline_for(trial.language))
        subprocess.run([python, "-P", script, texts, pipeline, result], check=True)
        return json.loads(result.read_text())


def best_of(rankings: Rankings, trial: Trial, scorer: Scorer) -> dict[str, float]:
    """Each figure from whichever algorithm does best on it."""
    gold = trial.domain.gold
    rows = [scorer(({"forms": forms} for forms in each), gold) for each in rankings.values()]
    return {
        f"{kind} {name}": max(row[kind][name] for row in rows)
        for kind, figures in rows[0].items()
        for name in figures
    }


def print_acter(trials: list[Trial], jate: list[Rankings], scorer: Scorer) -> None:
    ours = {code: means(trials, ranker(code), scorer) for code in LANGUAGES}
    theirs: dict[str, list[dict[str, float]]] = {code: [] for code in ours}
    for trial, rankings in zip(trials, jate, strict=False):
        theirs[trial.language].append(best_of(rankings, trial, scorer))
    print(f"\n| ACTER (JATE's best) | {' | '.join(ours)} |\n|---|{'---|' * len(ours)}")
    for label, own, peer in _ROWS:
        cells = [f"{figures[own]:.1f}" for figures in ours.values()]
        if peer and jate:
            best = [np.mean([row[peer] for row in rows]) for rows in theirs.values()]
            cells = [f"{cell} ({value:.1f})" for cell, value in zip(cells, best, strict=True)]
        print(f"| {label} | {' | '.join(cells)} |")
    print(f"\n| Without learning, and with | {' | '.join(ours)} |\n|---|{'---|' * len(ours)}")
    for key, label in _LEARNING_ROWS.items():
        cells = [f"{f[f'{key} without']:.1f}, {f[f'{key} with']:.1f}" for f in ours.values()]
        print(f"| {label} | {' | '.join(cells)} |")


def print_likelihood(trials: list[Trial]) -> None:
    print("\n| ln λ: recall / precision | Bigrams | Trigrams |\n|---|---|---|")
    for code, measure in [
        ("en", as_in_the_paper),
        *((code, without_dictionary) for code in LANGUAGES),
    ]:
        domains = [trial.domain for trial in trials if trial.language == code]
        cells = ("{:.1f} / {:.1f}".format(*measure(domains, words)) for words in TESTED_WORDS)
        print(f"| {code}, {measure.__name__} | {' | '.join(cells)} |")


def print_means(title: str, rows: Iterable[tuple[str, dict[str, float]]]) -> None:
    """`rows` has a language and some figures for each text."""
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for language, figures in rows:
        for name, value in figures.items():
            values[name][language].append(value)
    codes = list(next(iter(values.values())))
    print(f"\n| {title} | {' | '.join(codes)} |\n|---|{'---|' * len(codes)}")
    for name, own in values.items():
        print(f"| {name} | {' | '.join(f'{np.mean(own[code]):.1f}' for code in codes)} |")


def print_fields(samples: list[Sample], rankers: dict[str, Ranker]) -> None:
    scored = [(each, each.trial.scores(rankers[str(each.field)])) for each in samples]
    rows = [(each.field, on_fields.sample_figures(each, *scores)) for each, scores in scored]
    print_means("All fields", ((field.language, row) for field, row in rows))
    print_means("Manuals", ((field.language, row) for field, row in rows if field.package))
    parts = [(scores[0][each.rows], each.is_term, each.weights) for each, scores in scored]
    print_calibration(*map(np.concatenate, zip(*parts, strict=True)))


def print_kinds(trials: list[Trial]) -> None:
    given = sum(map(on_fields.kinds_given, trials), Counter[tuple[str, str]]())
    print(f"\n| Labelled, and given | {' | '.join(KINDS)} |\n|---|{'---|' * len(KINDS)}")
    for kind in KINDS:
        print(f"| {kind} | {' | '.join(f'{given[kind, other]:,}' for other in KINDS)} |")


def print_calibration(probability: Floats, is_term: Floats, weights: Floats) -> None:
    print("\n| Probability | Mean | Share that are terms |\n|---|---|---|")
    for low, high in pairwise(_BANDS):
        band = weights * (low < probability) * (probability <= high)
        mean, share = np.average([probability, is_term], axis=1, weights=band)
        print(f"| {low} to {high} | {mean:.2f} | {share:.2f} |")


def verdicts_down_each_list(trial: Trial, ranker: Ranker) -> dict[str, list[bool]]:
    """Whether each multi-word candidate is a term, in the order that each score gives."""
    tested = []
    for words in TESTED_WORDS:
        own = gold_runs(trial.domain, words)
        scores = plain_ln_lambda(own, trial.language)
        tested += list(zip(-scores[own.frequent], own.is_term[own.frequent], strict=True))
    orders = {
        "compdb, no learning": probabilities(trial, ranker),
        "frequency": trial.variants.frequency.astype(float),
    }
    return {
        "compdb, learning from each 25": review(trial, ranker, _PLOTTED),
        **{name: list(trial.is_term[trial.listed(by, True)]) for name, by in orders.items()},
        "ln λ alone": [is_term for _, is_term in sorted(tested, key=lambda pair: pair[0])],
    }


def jate_verdicts(rankings: Rankings, trial: Trial) -> list[bool]:
    lists = [
        [
            not trial.domain.gold.isdisjoint(phrases)
            for forms in ranking
            if (phrases := [fold(" ".join(form.split())) for form in forms if " " in form])
        ]
        for ranking in rankings.values()
    ]
    return max(lists, key=lambda verdicts: np.cumsum(verdicts[:_PLOTTED]).sum())


def draw(trials: list[Trial], jate: list[Rankings], target: Path) -> None:
    from matplotlib.figure import Figure

    curves = []
    for place, trial in enumerate(trials):
        if trial.language == "en":
            curves.append(verdicts_down_each_list(trial, ranker("en")))
            if jate:
                curves[-1]["JATE's best algorithm"] = jate_verdicts(jate[place], trial)
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name in curves[0]:
        found = np.mean([np.cumsum(curve[name][:_PLOTTED]) for curve in curves], axis=0)
        axes.plot(found, label=name, linestyle="-" if name.startswith("compdb") else "--")
    axes.set(xlabel="Candidates reviewed", ylabel="Terms found", xlim=(0, _PLOTTED), ylim=(0, None))
    axes.set_title("English multi-word terms, mean of ACTER's three domains")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(target, dpi=110)


def main(fields: Path, data: Path, jate: Path | None = None, plot: Path | None = None) -> None:
    samples, manuals = read_samples(fields), read_manuals()
    rankers = on_fields.held_out_rankers(samples, manuals)
    print_fields(samples, rankers)
    figures = (on_fields.passage_figures(each, rankers[str(each.field)]) for each in manuals)
    print_means("Passages", zip((each.field.language for each in manuals), figures, strict=True))
    print_kinds([each.job for each in manuals])

    trials = read_trials(data)
    peer = [run_jate(jate, data / "acter", trial) for trial in trials] if jate else []
    print_acter(trials, peer, load_scorer(data))
    probability = np.concatenate([probabilities(each, ranker(each.language)) for each in trials])
    is_term = np.concatenate([each.is_term for each in trials])
    print_calibration(probability, is_term.astype(float), np.ones(len(is_term)))
    print_likelihood(trials)
    if plot:
        draw(trials, peer, plot)


if __name__ == "__main__":
    typer.run(main)
