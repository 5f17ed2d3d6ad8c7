"""A field's counted text, joined with the scores of its labelled candidates."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.ranking.candidates import Candidates
from compdb.text.analysis.tokens import word_count
from scripts.manuals.catalogue import Field, fields
from scripts.manuals.labelling import read_field
from scripts.manuals.scoring import Label, by_entry, labels_file, read_labels
from scripts.training import logit, sigmoid
from scripts.trials import Trial

TERM_SCORE = 5
_SOFTNESS = 0.7  # in points: a 4 is less surely no term than a 1
_SHORT_TEXTS = (1_000, 7_000)  # words


@dataclass(frozen=True)
class Sample:
    """The labelled candidates of one text. The arrays have an item for each."""

    field: Field
    trial: Trial
    rows: Ints  # in the trial
    scores: Ints
    weights: Floats
    targets: Floats  # what a network should give it

    @classmethod
    def of(cls, field: Field, trial: Trial, labels: list[Label]) -> "Sample":
        found = dict(sorted(by_entry(trial, labels).items()))
        _, scores, weights, _ = map(np.array, zip(*found.values(), strict=True))
        shifts = strictness(labels)
        odds = _odds(scores) + [shifts[label.batch] for label in found.values()]
        return cls(field, trial, np.array(list(found)), scores, weights, sigmoid(odds))

    @property
    def is_term(self) -> NDArray[np.bool_]:
        return self.scores >= TERM_SCORE

    @cached_property
    def candidates(self) -> Candidates:
        return self.trial.candidates(self.rows)

    @cached_property
    def openings(self) -> list["Sample"]:
        """The same labels on the text's first words, since a count means more in a short text."""
        text, labels = self.trial.domain, read_labels(labels_file(self.field))
        words = list(accumulate(word_count(sentence.text) for sentence in text.sentences))
        parts = (
            replace(text, sentences=text.sentences[:end], marks=text.marks[:end])
            for end in np.searchsorted(words, _SHORT_TEXTS) + 1
        )
        return [Sample.of(self.field, Trial.of(part), labels) for part in parts]

    def completed(self, odds: Floats) -> Floats:
        """The log-odds of every candidate: by its label, or else by the ranking's `odds`.

        Terms share words, which is what learning uses. So the ranking's odds are corrected by how
        the labelled candidates with the same words fared.
        """
        rows, expected = self.trial.candidates(), sigmoid(odds[self.rows])
        words, is_content = rows.word[:, self.rows], rows.content[:, self.rows]
        excess, variance = (
            np.bincount(words.ravel(), (is_content * values).ravel(), len(rows.vocabulary))
            for values in (self.targets - expected, expected * (1 - expected))
        )
        completed = odds + rows.total(excess / (variance + 1))
        completed[self.rows] = logit(self.targets)
        return completed


def _odds(scores: Ints) -> Floats:
    return (scores - TERM_SCORE + 0.5) / _SOFTNESS


def strictness(labels: list[Label]) -> dict[int, float]:
    """What each batch's log-odds lack. A field's batches are random parts of its sample, so each
    should have the same share of terms as the whole."""
    _, scores, _, batches = map(np.array, zip(*labels, strict=True))
    shifts, odds = np.linspace(-3, 3, 61), _odds(scores)
    misses = sigmoid(odds + shifts[:, None]) - sigmoid(odds).mean()
    return {
        batch: shifts[abs(misses[:, batches == batch].mean(axis=1)).argmin()]
        for batch in set(batches.tolist())
    }


def read_samples(data: Path) -> list[Sample]:
    return [
        Sample.of(field, Trial.of(read_field(field, data)), read_labels(labels_file(field)))
        for field in fields()
        if labels_file(field).exists()
    ]
