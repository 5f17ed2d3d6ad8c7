"""Reads and writes the scores that a field's candidates were given. See `scores/README.md`."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from compdb.text.analysis.lemmas import lemmatiser
from scripts.manuals.catalogue import Field
from scripts.trials import Trial


class Label(NamedTuple):
    """A candidate's score from 0 to 9, how many candidates it stands for, and its batch."""

    spelling: str
    score: int
    weight: float
    batch: int = 1


def labels_file(field: Field) -> Path:
    return Path(__file__).with_name("scores") / f"{field}.tsv"


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    groups = defaultdict(list)
    for spelling, score, weight, batch in sorted(labels):
        groups[score, weight, batch].append(spelling)
    lines = (
        "\t".join([str(score), f"{weight:g}", str(batch), *groups[score, weight, batch]]) + "\n"
        for score, weight, batch in sorted(groups, reverse=True)
    )
    path.write_text("".join(lines), encoding="utf-8")


def read_labels(path: Path) -> list[Label]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [
        Label(spelling, int(score), float(weight), int(batch))
        for score, weight, batch, *spellings in rows
        for spelling in spellings
    ]


def by_entry(trial: Trial, labels: Iterable[Label]) -> dict[int, Label]:
    """The labels by their place in the trial, without those that are no candidates any more."""
    lemmas_of = lemmatiser(trial.language).lemmas
    places = ((trial.entry.get(lemmas_of(label.spelling)), label) for label in labels)
    return {place: label for place, label in places if place is not None}
