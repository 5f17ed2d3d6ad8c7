"""How much likelier it is that blocks translate each other than that they meet by chance.

Each score is a logarithm of that ratio, summed over length, kind and the clues that both hold.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from compdb.text.aligning.lengths import length_of
from compdb.text.reading.blocks import Block, Kind

Floats = NDArray[np.float64]

# What survives translation: numbers, names and the beginnings of cognates, some punctuation.
_CLUE = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[a-z]{2,}|[?!(…%/=@]|:$")
_CLUE_LETTERS = 5
_ACCENTS = re.compile("[\u0300-\u036f]")
_LIKE_SOUNDS = str.maketrans("kzy,", "cci.")
_SENTENCE_END = re.compile(r"[.!?](?: (?![a-z])|$)|[。！？]")
_CLUE_SURVIVAL = 0.85
# Clues come in groups, such as the words of one name, so each counts for less than it would alone.
_CLUE_WEIGHT = 0.3
_OTHER_KIND = -5.0
_SAME_TEXT = 4.0
_SAME_ID = 3.0
_EACH_SENTENCE = 0.9
_KINDS = {kind: number for number, kind in enumerate(get_args(Kind))}


class Scores(NamedTuple):
    """Of source blocks (rows) against target blocks; two blocks are one and its predecessor."""

    one_to_one: Floats
    two_to_one: Floats
    one_to_two: Floats


class _Text:
    def __init__(self, blocks: Sequence[Block], names: dict[str, int]) -> None:
        self.lengths = np.array([length_of(block.text) for block in blocks], dtype=float)
        self.sentences = np.array([len(_SENTENCE_END.findall(block.text)) for block in blocks])
        self.kinds = np.array([_KINDS[block.kind] for block in blocks])
        self.texts = np.array([names.setdefault(block.text, len(names)) for block in blocks])
        self.ids = np.array([names.setdefault(b.id, len(names)) if b.id else -1 for b in blocks])
        self.clues = [_clues(block.text) for block in blocks]
        self.counts = Counter(clue for clues in self.clues for clue in clues)

    def holding(self, places: range, columns: dict[str, int]) -> Floats:
        """Which clues each block holds, with a first row for the block before them."""
        matrix = np.zeros((len(places) + 1, len(columns)))
        for row, place in enumerate(range(places.start - 1, places.stop)):
            if place >= 0:
                matrix[row, [columns[clue] for clue in self.clues[place] if clue in columns]] = 1
        return matrix


def _clues(text: str) -> set[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("…", "%")).lower())
    found = _CLUE.findall(plain.translate(_LIKE_SOUNDS))
    return {clue[:_CLUE_LETTERS] if clue.isalpha() else clue for clue in found}


class Evidence:
    """Scores the possible pairings of two documents' blocks."""

    def __init__(self, sources: Sequence[Block], targets: Sequence[Block]) -> None:
        names: dict[str, int] = {}
        self._source, self._target = source, target = _Text(sources, names), _Text(targets, names)
        self._ratio = float(np.clip(target.lengths.mean() / source.lengths.mean(), 0.9, 1.25))
        logs = np.log(target.lengths)
        self._usual_length, self._length_spread = logs.mean(), max(logs.std(), 1.0)
        self._weights: dict[str, float] = {}
        missing: tuple[dict[str, float], dict[str, float]] = {}, {}
        for clue in source.counts.keys() & target.counts.keys():
            here, there = source.counts[clue], target.counts[clue]
            found_there, missing[0][clue] = _odds(here, there, len(targets))
            found_here, missing[1][clue] = _odds(there, here, len(sources))
            self._weights[clue] = found_there + found_here - missing[0][clue] - missing[1][clue]
        # A block starts with the cost of all its clues missing. A clue's weight cancels its part.
        self._source_costs, self._target_costs = (
            np.array([sum(costs.get(clue, 0.0) for clue in sorted(clues)) for clues in text.clues])
            for text, costs in zip((source, target), missing, strict=True)
        )

    def anchors(self) -> list[tuple[int, int]]:
        """The blocks that share a clue which no other block holds."""
        source, target = self._source, self._target
        unique = {c for c in self._weights if source.counts[c] == target.counts[c] == 1}
        places = {clue: j for j, clues in enumerate(target.clues) for clue in clues & unique}
        found = {(i, places[clue]) for i, held in enumerate(source.clues) for clue in held & unique}
        return sorted(found)

    def scores(self, rows: range, columns: range) -> Scores:
        source, target = self._source, self._target
        held = set().union(*source.clues[max(rows.start - 1, 0) : rows.stop])
        clues = {clue: n for n, clue in enumerate(sorted(held & self._weights.keys()))}
        weights = np.array([self._weights[clue] for clue in clues])
        here, there = source.holding(rows, clues) * weights, target.holding(columns, clues).T
        i, j = np.array(rows)[:, None], np.array(columns)[None, :]

        def score(shared: Floats, down: int, across: int) -> Floats:
            costs = _sums(self._source_costs, i, down) + _sums(self._target_costs, j, across)
            lengths = _sums(source.lengths, i, down), _sums(target.lengths, j, across)
            sentences = _sums(source.sentences, i, down) - _sums(target.sentences, j, across)
            is_other_kind = source.kinds[i - down + 1] != target.kinds[j - across + 1]
            shape = _misfit(lengths[0] * self._ratio, lengths[1], sentences)
            return shared + costs + self._best_fit(*lengths) - shape + _OTHER_KIND * is_other_kind

        return Scores(
            score(here[1:] @ there[:, 1:], 1, 1)
            + _SAME_TEXT * (source.texts[i] == target.texts[j])
            + _SAME_ID * ((source.ids[i] == target.ids[j]) & (source.ids[i] >= 0)),
            score(np.maximum(here[1:], here[:-1]) @ there[:, 1:], 2, 1)
            + _OTHER_KIND * (source.kinds[i] != source.kinds[i - 1]),
            score(here[1:] @ np.maximum(there[:, 1:], there[:, :-1]), 1, 2)
            + _OTHER_KIND * (target.kinds[j] != target.kinds[j - 1]),
        )

    def misfits(self, sources: Sequence[int], targets: Sequence[range]) -> Floats:
        """How far each pair's shapes are apart, at the ratio of lengths that the pairs show."""
        source, target = self._source, self._target
        lengths = np.array([target.lengths[each].sum() for each in targets])
        sentences = np.array([target.sentences[each].sum() for each in targets])
        expected = source.lengths[sources] * np.median(lengths / source.lengths[sources])
        return _misfit(expected, lengths, source.sentences[sources] - sentences)

    def _best_fit(self, source: Floats, target: Floats) -> Floats:
        """What the very length expected would score, against the spread of all the lengths."""
        unusual = ((np.log(target) - self._usual_length) / self._length_spread) ** 2
        return 0.5 * (np.minimum(unusual, 4) - np.log(_variance(source))) + log(self._length_spread)


def _sums(values: Floats, last: NDArray[np.int_], count: int) -> Floats:
    return values[last] + values[last - 1] if count == 2 else values[last]


def _variance(length: Floats) -> Floats:
    """Of the logarithm of a translation's length."""
    return 0.012 + 1.6 / (length + 5)


def _misfit(expected: Floats, length: Floats, surplus_sentences: Floats) -> Floats:
    """Lengths follow Student's t with six degrees of freedom, since some translations are free."""
    squared = np.log(length / expected) ** 2 / _variance(expected)
    return 3.5 * np.log1p(squared / 6) + _EACH_SENTENCE * np.minimum(abs(surplus_sentences), 4)


def _odds(own: int, other: int, blocks: int) -> tuple[float, float]:
    """What it says that a block's clue is found in another, and that it is missing there."""
    by_chance = other / (blocks + 1)
    by_translation = max(_CLUE_SURVIVAL * min(other / own, 1), by_chance)
    found, missing = by_translation / by_chance, (1 - by_translation) / (1 - by_chance)
    return _CLUE_WEIGHT * log(found), _CLUE_WEIGHT * log(missing)
