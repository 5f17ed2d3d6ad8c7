"""Fits one language's word table: how widely each word is used, and how often it is in terms."""

from collections import defaultdict

import numpy as np

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking.candidates import FITTED_WORDS
from compdb.score.model.ranking.word_table import COLUMNS, STEPS, WordTable, endings, word_keys
from scripts.manuals.samples import Sample

_PRIOR = 2.0  # the variance at which a word's effect counts by half


class WordSums:
    """Sums for each book, so that a table can leave out the book that it will be used on.

    `expected` has each sample's probabilities from a network that knows no words.
    """

    def __init__(self, samples: list[Sample], expected: list[Floats]) -> None:
        texts = [list(sample.trial.background.word_evidence) for sample in samples]
        self._keys = np.unique(np.concatenate([word_keys(each + endings(each)) for each in texts]))
        # Rows: uses; then each role's excess of terms over the expected; then each role's variance.
        self._books: dict[str, Floats] = defaultdict(lambda: np.zeros((7, len(self._keys))))
        for sample, chances in zip(samples, expected, strict=True):
            self._add(self._books[sample.field.book], sample, chances)

    def _add(self, sums: Floats, sample: Sample, expected: Floats) -> None:
        evidence, rows = sample.trial.background.word_evidence, sample.candidates
        sums[0, np.searchsorted(self._keys, word_keys(list(evidence)))] += list(evidence.values())
        is_phrase = rows.ngrams.words > 1
        roles = np.zeros((3, *rows.content.shape), bool)
        roles[0, 0], roles[1, 0], roles[2, 1:] = ~is_phrase, is_phrase, rows.content[1:]
        amounts = sample.targets - expected, expected * (1 - expected)
        for spellings in (rows.vocabulary, endings(rows.vocabulary)):
            places = np.searchsorted(self._keys, word_keys(spellings))[rows.word].ravel()
            for row, cells in enumerate((role * each for each in amounts for role in roles), 1):
                sums[row] += np.bincount(places, cells.ravel(), len(self._keys))

    def table(self, without: str | None = None) -> WordTable:
        books = [sums for book, sums in self._books.items() if book != without]
        use = np.mean([np.log1p(sums[0] / sums[0].sum() * FITTED_WORDS) for sums in books], axis=0)
        spread = np.mean([sums[0] > 0 for sums in books], axis=0)
        # However often one book has a word, it counts at most once.
        total = sum(sums[1:] / np.tile(1 + sums[4:], (2, 1)) for sums in books)
        effects = np.divide(*np.split(total + np.repeat([0, _PRIOR], 3)[:, None], 2))
        values = np.rint(np.vstack([use, 4 * spread, 2 * effects]) * STEPS).clip(-127, 127)
        assert len(values) == len(COLUMNS)
        kept = values.any(axis=0)
        return WordTable(self._keys[kept], values[:, kept].astype(np.int8))
