"""Prints the ranking's quality, leaving one domain or manual out at a time, beside JATE's.

    python -m scripts.report_quality DATA [--jate PYTHON] [--plot docs/ranking.png]

DATA holds `acter/` and `score_terms.py`. PYTHON is an interpreter that has JATE 3.2.0.
"""

import json
import subprocess
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import typer

from compdb.database.selection import KINDS
from compdb.score.model.likelihood import TESTED_WORDS
from compdb.score.model.ranking import Ranker
from compdb.score.model.ranking import ranker as built_in
from compdb.score.model.ranking.lexicon import vector_languages
from compdb.text.analysis.pipelines import pipeline_folder, pipeline_for
from compdb.text.analysis.tokens import fold
from scripts.fit_likelihood import held_out_ln_lambda, sample
from scripts.fit_ranking import lesson_of, read_trials
from scripts.manuals import quality as on_manuals
from scripts.quality import Scorer, held_out, load_scorer, means, probabilities, review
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
_MANUAL_ROWS = {
    "multi-word f1": "Multi-word F1",
    "f1": "All terms, F1",
    "first": "Right in the first 50",
    "multi-word f1 alone": "The passages alone: multi-word F1",
    "first alone": "The passages alone: right in the first 50",
    "entries found": "Authors' entries in the first 500",
    "entries": "Authors' entries that are candidates",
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


def print_table(rankers: list[tuple[Trial, Ranker]], jate: list[Rankings], scorer: Scorer) -> None:
    ours = {code: means(rankers, code, scorer) for code in vector_languages()}
    theirs: dict[str, list[dict[str, float]]] = {code: [] for code in ours}
    for (trial, _), rankings in zip(rankers, jate, strict=False):
        theirs[trial.language].append(best_of(rankings, trial, scorer))
    print(f"| compdb (JATE's best) | {' | '.join(ours)} |\n|---|{'---|' * len(ours)}")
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


def print_manuals(rankers: list[tuple[on_manuals.Case, Ranker]], title: str) -> None:
    codes = vector_languages()
    rows = [(case.job.language, on_manuals.measure(case, model)) for case, model in rankers]
    print(f"\n| {title} | {' | '.join(codes)} |\n|---|{'---|' * len(codes)}")
    for name, label in _MANUAL_ROWS.items():
        values = [[row[name] for of, row in rows if of == code and name in row] for code in codes]
        cells = [f"{sum(v):,}" if "entries" in name else f"{np.mean(v):.1f}" for v in values]
        print(f"| {label} | {' | '.join(cells)} |")


def print_kinds(trials: list[Trial]) -> None:
    given = sum(map(on_manuals.kinds_given, trials), Counter[tuple[str, str]]())
    print(f"\n| Labelled, and given | {' | '.join(KINDS)} |\n|---|{'---|' * len(KINDS)}")
    for kind in KINDS:
        print(f"| {kind} | {' | '.join(f'{given[kind, other]:,}' for other in KINDS)} |")


def print_calibration(rankers: list[tuple[Trial, Ranker]]) -> None:
    probability = np.concatenate([probabilities(trial, ranker) for trial, ranker in rankers])
    is_term = np.concatenate([trial.is_term for trial, _ in rankers])
    print("\n| Probability | Candidates | Mean | Share that are terms |\n|---|---|---|---|")
    for low, high in pairwise(_BANDS):
        band = (low < probability) & (probability <= high)
        figures = f"{band.sum():,} | {probability[band].mean():.2f} | {is_term[band].mean():.2f}"
        print(f"| {low} to {high} | {figures} |")


def verdicts_down_each_list(
    trial: Trial, ranker: Ranker, english: list[Trial]
) -> dict[str, list[bool]]:
    """Whether each multi-word candidate is a term, in the order that each score gives."""
    tested = []
    for words in TESTED_WORDS:
        samples = [sample(other.domain, words) for other in english]
        own = samples[[other is trial for other in english].index(True)]
        scores = held_out_ln_lambda(samples, own)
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


def draw(rankers: list[tuple[Trial, Ranker]], jate: list[Rankings], target: Path) -> None:
    from matplotlib.figure import Figure

    english = [trial for trial, _ in rankers if trial.language == "en"]
    curves = []
    for place, (trial, ranker) in enumerate(rankers):
        if trial.language == "en":
            curves.append(verdicts_down_each_list(trial, ranker, english))
            if jate:
                curves[-1]["JATE's best algorithm"] = jate_verdicts(jate[place], trial)
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name in curves[0]:
        found = np.mean([np.cumsum(curve[name][:_PLOTTED]) for curve in curves], axis=0)
        axes.plot(found, label=name, linestyle="-" if name.startswith("compdb") else "--")
    axes.set(xlabel="Candidates reviewed", ylabel="Terms found", xlim=(0, _PLOTTED), ylim=(0, None))
    axes.set_title("English multi-word terms, mean of three held-out domains")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(target, dpi=110)


def main(data: Path, jate: Path | None = None, plot: Path | None = None) -> None:
    corpus = data / "acter"
    acter, cases, scorer = read_trials(corpus), list(on_manuals.read_cases()), load_scorer(data)
    of_acter, of_manuals = list(map(lesson_of, acter)), [lesson_of(c.job) for c in cases]

    manuals = list(on_manuals.held_out(cases, of_manuals + of_acter))
    print_manuals(manuals, "Manuals")
    print_calibration([(case.job, model) for case, model in manuals])
    print_kinds([case.job for case in cases])
    rankers = held_out(acter)
    peer = [run_jate(jate, corpus, trial) for trial, _ in rankers] if jate else []
    print_table(rankers, peer, scorer)
    print_calibration(rankers)

    print("\nThe numbers for commercial use:")
    print_manuals(list(on_manuals.held_out(cases, of_manuals)), "Manuals")
    print_table([(trial, built_in(trial.language, True)) for trial in acter], [], scorer)
    if plot:
        draw(rankers, peer, plot)


if __name__ == "__main__":
    typer.run(main)
