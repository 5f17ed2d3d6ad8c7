"""Shares each target word among the source words of its pair.

All occurrences of a phrase are handled at once, in arrays indexed by occurrence, source word and
target word, which are padded to the longest segment.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Associations, Floats, Ints
from compdb.suggest.model.indexing import stem_id
from compdb.suggest.model.segments import WORD, Occurrence, Side
from compdb.text.languages.wording import is_unspaced, without_accents

_SHORTEST_PART = 3
_LONGEST_COMPOUND = 40
_COGNATE_LETTERS = 4
_SOUNDS = str.maketrans(
    "cqzyвбгдезиклмнопрстуфхцаыэй", "kkkivbgdekiklmnoprstufhkaiei", "hь"
)  # fmt: skip
_DOUBLED = re.compile(r"(\D)\1")

_PART_WEIGHT = 0.7
_COGNATE_STRENGTH = 0.25
_UNLINKED = 0.002  # the strength of a link to no source word
_DAMPING = 2.5  # by distance, in lengths of the segment

Bools = NDArray[np.bool_]


class Grid(NamedTuple):
    """One side of several pairs: a row for each."""

    words: NDArray[np.void]  # with a spare column
    lengths: Ints
    is_word: Bools
    keys: list[str]  # the distinct ones
    places: Ints  # of each word, in `keys`
    positions: Floats  # from 0 to 1


class Links(NamedTuple):
    """The evidence for each pair of a source word and a target word."""

    source: Grid
    target: Grid
    in_phrase: Bools
    expected: Floats  # of the pairs with the source word, the share that has the target word
    by_part: Floats  # of the source word with a part of a compound
    is_cognate: Floats
    strength: Floats  # all three together
    shares: Floats  # of each target word; they add up to less than one
    contested: Floats  # the same, adjusted for neighbouring links and stronger partners
    stem_counts: Ints  # of each target word
    cohesion: Floats  # how often each character follows the one before it


def link(found: Sequence[Occurrence], associations: Associations) -> Links:
    source, target = _grid([each.source for each in found]), _grid([each.target for each in found])
    columns = np.arange(source.places.shape[1])
    first, stop = np.array([(each.first, each.stop) for each in found]).T
    in_phrase = (columns >= first[:, None]) & (columns < stop[:, None])

    stems = np.array([stem_id(key) for key in target.keys], np.int64)
    counts = associations.stem_counts(stems)
    pairs = _character_pairs(found, target)
    parts = [_parts(key) for key in target.keys]
    wanted, places = np.unique(np.concatenate([stems, pairs.ravel(), *parts]), return_inverse=True)
    table, of_lemma, lemma_counts = _strengths(source.keys, wanted, associations)
    of_pairs = places[len(stems) : len(stems) + pairs.size].reshape(pairs.shape)
    of_parts = places[len(stems) + pairs.size :]

    # The two words occur together at least once, here, even if the samples missed this pair.
    least = 1 / np.outer(np.maximum(lemma_counts, 1), np.maximum(counts, 1)).astype(np.float32)
    rows, cells = source.places[:, :, None], target.places[:, None, :]
    is_cell = source.is_word[:, :, None] & target.is_word[:, None, :]
    direct = np.maximum(table[:, places[: len(stems)]], least)[rows, cells] * is_cell
    starts = np.cumsum([0, *map(len, parts[:-1])])
    by_part = np.maximum.reduceat(table[:, of_parts], starts, axis=1)[rows, cells] * is_cell
    expected = of_lemma[:, places[: len(stems)]][rows, cells] * is_cell
    cohesion = np.zeros(pairs.shape, np.float32)
    if pairs.any():
        by_pair = table[rows, of_pairs[:, None, :]] * is_cell
        direct = np.maximum(direct, np.maximum(by_pair, np.roll(by_pair, -1, axis=2)))
        alone = np.maximum(counts, 1)[target.places]
        together = associations.stem_counts(pairs.ravel()).reshape(pairs.shape)
        cohesion = (together / np.sqrt(alone * np.roll(alone, 1, axis=1))).astype(np.float32)
    is_cognate = _cognates(source.keys, target.keys)[rows, cells] * is_cell

    strength = np.maximum(direct, _PART_WEIGHT * by_part) + _COGNATE_STRENGTH * is_cognate
    distance = np.abs(source.positions[:, :, None] - target.positions[:, None, :])
    damped = strength * np.exp(-_DAMPING * distance)
    shares = _shared(damped)
    return Links(
        source, target, in_phrase, expected, by_part, is_cognate, strength, shares,
        _contested(damped, shares), counts[target.places], cohesion,
    )  # fmt: skip


def _shared(strength: Floats) -> Floats:
    return strength / (strength.sum(axis=1, keepdims=True) + _UNLINKED)


def _contested(strength: Floats, shares: Floats) -> Floats:
    """A link gains from links beside it, and loses if its source word has a better partner."""
    for _ in range(2):
        sure = shares * np.sqrt(strength)
        across = sure + _beside(sure, 2) + 0.5 * _beside(sure, 2, 2)
        support = 0.2 + _beside(across, 1) + 0.3 * _beside(sure, 2)
        backed = strength * support
        shares = _shared(backed * np.sqrt(backed / (backed.max(axis=2, keepdims=True) + 1e-9)) * 3)
    return shares


def _beside(values: Floats, axis: int, reach: int = 1) -> Floats:
    """The sum of the two values that are `reach` away along an axis."""
    total = np.zeros_like(values)
    into, given = total.swapaxes(0, axis), values.swapaxes(0, axis)
    into[reach:] += given[:-reach]
    into[:-reach] += given[reach:]
    return total


def _grid(sides: Sequence[Side]) -> Grid:
    lengths = np.array([len(side.keys) for side in sides])
    columns = np.arange(lengths.max() + 1)
    is_word = columns < lengths[:, None]
    words = np.zeros(is_word.shape, WORD)
    joined = np.frombuffer(b"".join([side.words.tobytes() for side in sides]), WORD)
    words[columns <= lengths[:, None]] = joined
    numbers: dict[str, int] = {}
    places = np.zeros(is_word.shape, np.int64)
    places[is_word] = [numbers.setdefault(key, len(numbers)) for side in sides for key in side.keys]
    positions = ((columns + 0.5) / lengths[:, None]).astype(np.float32)
    return Grid(words, lengths, is_word, list(numbers), places, positions)


def _strengths(
    lemmas: list[str], stems: Ints, associations: Associations
) -> tuple[Floats, Floats, Floats]:
    """Strengths and shares, in tables of lemmas by sorted stems; and the lemmas' counts."""
    partners = associations.partners(lemmas)
    theirs = np.concatenate([each.stems for each in partners])
    strengths = np.concatenate([each.strengths for each in partners])
    shares = np.concatenate([each.shares for each in partners])
    rows = np.repeat(np.arange(len(lemmas)), [len(each.stems) for each in partners])
    places = np.minimum(np.searchsorted(stems, theirs), len(stems) - 1)
    is_wanted = stems[places] == theirs
    counts = np.array([each.pairs for each in partners], np.float32)
    tables = np.zeros((2, len(lemmas), len(stems)), np.float32)
    tables[:, rows[is_wanted], places[is_wanted]] = strengths[is_wanted], shares[is_wanted]
    # Shares count for less where the lemma is rare.
    return tables[0], tables[1] * (counts / (counts + 2))[:, None], counts


def _character_pairs(found: Sequence[Occurrence], target: Grid) -> Ints:
    """The id of each character together with the one before it, or else zero."""
    pairs = np.zeros(target.places.shape, np.int64)
    is_character = target.words["is_character"]
    rows, columns = np.nonzero(is_character[:, 1:] & is_character[:, :-1])
    keys = [each.target.keys for each in found]
    pairs[rows, columns + 1] = [
        stem_id(keys[row][column] + keys[row][column + 1])
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
    ]
    return pairs


@lru_cache(maxsize=1 << 16)
def _parts(stem: str) -> Ints:
    """The ids of whatever may be a part of a closed compound, after a zero."""
    size, shortest = len(stem), 2 if is_unspaced(stem) else _SHORTEST_PART
    parts = {
        stem[start:end]
        for start in (0, *range(shortest, size if size <= _LONGEST_COMPOUND else 0))
        for end in range(start + shortest, min(size, _LONGEST_COMPOUND) + 1)
        if (end == size or end <= size - 2)
        and (start == 0 or end == size or end - start > shortest)
    }
    return np.array([0, *map(stem_id, sorted(parts - {stem}))], np.int64)


def _cognates(lemmas: list[str], stems: list[str]) -> Floats:
    """Whether the stem sounds like the lemma at its start, or holds most of it."""
    ours, theirs = [_sound(lemma) for lemma in lemmas], [_sound(stem) for stem in stems]
    table = np.zeros((len(ours), len(theirs)), np.float32)
    joined = " " + " ".join(theirs) + " "
    starts = np.cumsum([len(sound) + 1 for sound in theirs])
    rows, places = [], []
    for row, sound in enumerate(ours):
        if len(sound) < _COGNATE_LETTERS:
            sought = [f" {sound} "]
        else:
            sought = [f" {sound[:_COGNATE_LETTERS]}", sound[: _COGNATE_LETTERS + 2]]
        for letters in sought:
            place = joined.find(letters)
            while place >= 0:
                rows.append(row)
                places.append(place)
                place = joined.find(letters, place + 1)
    table[rows, np.searchsorted(starts, places, side="right")] = 1
    return table


@lru_cache(maxsize=1 << 16)
def _sound(word: str) -> str:
    plain = without_accents(word).replace("ph", "f").translate(_SOUNDS)
    return _DOUBLED.sub(r"\1", plain) or word
