"""Fits one language's word table: how widely each word is used, and how often it is in terms."""

from collections import defaultdict

import numpy as np

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.ranking.candidates import FITTED_WORDS
from compdb.score.model.ranking.word_table import COLUMNS, STEPS, WordTable, endings, word_keys
from compdb.text.languages import profile
from compdb.text.languages.segmenters import segmenter
from scripts.manuals.samples import Sample

_PRIOR = 2.0  # the variance at which a word's effect counts by half


class WordSums:
    """Sums for each book, so that a table can leave out the book that it will be used on.

    `expected` has each sample's probabilities from a network that knows no words.
    """

    def __init__(self, samples: list[Sample], expected: list[Floats]) -> None:
        words = sorted({word for each in samples for word in each.trial.background.word_evidence})
        words += sorted(set(endings(words)))
        # A word in Traditional characters shares the sums of the same word in Simplified ones.
        segmentation = profile(samples[0].field.language).segmentation
        scripts = segmenter(segmentation).respell(words) if segmentation else ()
        pairs = (pair for others in scripts for pair in zip(others, words, strict=True))
        first = {word: word for word in words} | {new: old for new, old in pairs if new != old}
        places = {word: place for place, word in enumerate(words)}
        self._places = {spelling: places[word] for spelling, word in first.items()}
        self._keys, rows = np.unique(word_keys(list(first)), return_index=True)
        self._columns, self._size = self._find(list(first))[rows], len(words)
        # Rows: uses; then each role's excess of terms over the expected; then each role's variance.
        self._books: dict[str, Floats] = defaultdict(lambda: np.zeros((7, self._size)))
        for sample, chances in zip(samples, expected, strict=True):
            self._add(self._books[sample.field.book], sample, chances)

    def _find(self, words: list[str]) -> Ints:
        return np.array([self._places[word] for word in words])

    def _add(self, sums: Floats, sample: Sample, expected: Floats) -> None:
        evidence, rows = sample.trial.background.word_evidence, sample.candidates
        sums[0] += np.bincount(self._find(list(evidence)), list(evidence.values()), self._size)
        is_phrase = rows.ngrams.words > 1
        roles = np.zeros((3, *rows.content.shape), bool)
        roles[0, 0], roles[1, 0], roles[2, 1:] = ~is_phrase, is_phrase, rows.content[1:]
        amounts = sample.targets - expected, expected * (1 - expected)
        for spellings in (rows.vocabulary, endings(rows.vocabulary)):
            places = self._find(spellings)[rows.word].ravel()
            for row, cells in enumerate((role * each for each in amounts for role in roles), 1):
                sums[row] += np.bincount(places, cells.ravel(), self._size)

    def table(self, without: str | None = None) -> WordTable:
        books = [sums for book, sums in self._books.items() if book != without]
        use = np.mean([np.log1p(sums[0] / sums[0].sum() * FITTED_WORDS) for sums in books], axis=0)
        spread = np.mean([sums[0] > 0 for sums in books], axis=0)
        # However often one book has a word, it counts at most once.
        total = sum(sums[1:] / np.tile(1 + sums[4:], (2, 1)) for sums in books)
        effects = np.divide(*np.split(total + np.repeat([0, _PRIOR], 3)[:, None], 2))
        values = np.rint(np.vstack([use, 4 * spread, 2 * effects]) * STEPS).clip(-127, 127)
        assert len(values) == len(COLUMNS)
        values = values[:, self._columns]
        kept = values.any(axis=0)
        return WordTable(self._keys[kept], values[:, kept].astype(np.int8))
