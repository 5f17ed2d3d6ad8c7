"""The words of many pairs, numbered, and arrays of what is known about each."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import PARTNER, Associations, Floats, Ints
from compdb.suggest.model.indexing import STEM_ID, packed_ids, stem_id, stem_ids
from compdb.suggest.model.segments import Side
from compdb.text.languages.wording import is_unspaced, without_accents

_SHORTEST_PART = 3
_LONGEST_COMPOUND = 40
_ONSET_LETTERS, _ROOT_LETTERS = 4, 6  # of a word's sound
_SOUNDS = str.maketrans(
    "cqzyвбгдезиклмнопрстуфхцаыэй", "kkkivbgdekiklmnoprstufhkaiei", "hь"
)  # fmt: skip
_DOUBLED = re.compile(r"(\D)\1")

Bools = NDArray[np.bool_]


class Grid(NamedTuple):
    """One side of several pairs, a row for each. A spare column follows the longest."""

    lengths: Ints
    words: Ints  # their numbers; zero past a side's end
    starts: Ints
    ends: Ints
    gaps: NDArray[np.uint8]
    is_stop: Bools
    is_capitalised: Bools
    positions: Floats  # from 0 to 1

    def take(self, rows: Ints) -> "Grid":
        return Grid._make(field.take(rows, axis=0) for field in self)


class Lists(NamedTuple):
    """A list of numbers for each word, all in one array."""

    bounds: Ints
    items: Ints

    def of(self, words: Ints) -> tuple[Ints, Ints]:
        """The items of these words, each after its word's place in `words`."""
        starts = self.bounds[words]
        sizes = self.bounds[words + 1] - starts
        owners = np.repeat(np.arange(len(words)), sizes)
        places = np.arange(len(owners)) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
        return owners, self.items[places]


class _Words:
    """The distinct keys of some sides, numbered from 1. Item 0 of each array is for padding."""

    def __init__(self, sides: Iterable[Side]) -> None:
        self.keys = list(dict.fromkeys(chain.from_iterable(side.keys for side in sides)))
        self._numbers = dict(zip(self.keys, count(1)))
        self.onsets = np.array([0, *map(_onset, self.keys)], np.int32)

    def grid(self, sides: Sequence[Side]) -> Grid:
        _, keys, starts, ends, gaps, is_stop, is_capitalised = zip(*sides, strict=True)
        lengths = np.array(list(map(len, keys)))
        columns = np.arange(lengths.max() + 1)
        is_item = columns <= lengths[:, None]

        def padded(items: NDArray[Any], is_there: Bools = is_item) -> NDArray[Any]:
            table = np.zeros(is_there.shape, items.dtype)
            table[is_there] = items
            return table

        numbers = map(self._numbers.__getitem__, chain.from_iterable(keys))
        return Grid(
            lengths,
            padded(np.fromiter(numbers, np.int64), columns < lengths[:, None]),
            padded(np.fromiter(chain.from_iterable(starts), np.int64)),
            padded(np.fromiter(chain.from_iterable(ends), np.int64)),
            padded(np.frombuffer(b"".join(gaps), np.uint8)),
            padded(np.frombuffer(b"".join(is_stop), bool)),
            padded(np.frombuffer(b"".join(is_capitalised), bool)),
            ((columns + 0.5) / lengths[:, None]).astype(np.float32),
        )


class Lemmas(_Words):
    """The words of some sources, with the target stems that they go with.

    An entry is a lemma with one of its partners. Entry 0 and partner 0 stand for none.
    """

    def __init__(self, sides: Iterable[Side], associations: Associations) -> None:
        super().__init__(sides)
        self.roots, self.root_of = np.unique([-1, *map(_root, self.keys)], return_inverse=True)
        pairs, stems = zip((0, b""), *associations.partners(self.keys), strict=True)
        self.counts = np.array(pairs, np.float32)
        sizes = np.array(list(map(len, stems))) // PARTNER.itemsize
        every = np.frombuffer(b"".join([np.array((-1, 0, 0), PARTNER).tobytes(), *stems]), PARTNER)
        self.entries = Lists(np.append(0, np.cumsum(sizes)), np.arange(1, len(every)))
        # The distinct partners' ids; then, by entry, its partner's place among them and its values.
        self.partners, self.partner_of = np.unique(every["stem"], return_inverse=True)
        self.strengths, self.shares = every["strength"].copy(), every["share"].copy()
        # Shares count for less where the lemma is rare.
        self.shares[1:] *= np.repeat(self.counts / (self.counts + 2), sizes)


class Stems(_Words):
    """The words of some targets, with what ties them to `lemmas`."""

    def __init__(self, sides: Sequence[Side], lemmas: Lemmas, associations: Associations) -> None:
        super().__init__(sides)
        traits = np.array([(0, 0, 0, 0), *map(_traits, self.keys)]).T
        self.ids = traits[0]
        self.is_number, self.is_character, self.is_hiragana = traits[1:].astype(bool)
        self.counts = np.append(0, associations.stem_counts(self.ids[1:]))
        # As places in the arrays of `lemmas`: each stem, its parts, and the roots that it holds.
        self.as_partners = places_in(lemmas.partners, self.ids)
        self.parts = _lists_among(lemmas.partners, list(map(_parts, self.keys)))
        self.roots = _lists_among(lemmas.roots, list(map(_inner_sounds, self.keys)))


def places_in(ordered: NDArray[np.integer], wanted: NDArray[np.integer]) -> Ints:
    """Zero for what is not there, so the first of `ordered` should be a dummy."""
    places = np.searchsorted(ordered, wanted.astype(ordered.dtype), side="right") - 1
    return places * (ordered[places] == wanted)


def _lists_among(ordered: NDArray[np.integer], packed: list[bytes]) -> Lists:
    """For each word, the places in `ordered` of those of its ids that are there."""
    places = places_in(ordered, stem_ids(b"".join(packed)))
    found = np.flatnonzero(places)
    bounds = np.cumsum([0, 0, *map(len, packed)]) // STEM_ID.itemsize
    return Lists(np.searchsorted(found, bounds), places[found])


@lru_cache(maxsize=1 << 16)
def _traits(key: str) -> tuple[int, bool, bool, bool]:
    return stem_id(key), key[0].isdigit(), len(key) == 1 and is_unspaced(key), "ぁ" <= key <= "ゟ"


@lru_cache(maxsize=1 << 16)
def _parts(stem: str) -> bytes:
    """The ids of whatever may be a part of a closed compound."""
    shortest = 2 if is_unspaced(stem) else _SHORTEST_PART
    return packed_ids(map(stem.__getitem__, _part_slices(len(stem), shortest)))


@cache
def _part_slices(size: int, shortest: int) -> list[slice]:
    return [
        slice(start, end)
        for start in (0, *range(shortest, size if size <= _LONGEST_COMPOUND else 0))
        for end in range(start + shortest, min(size, _LONGEST_COMPOUND) + 1)
        if (end == size or end <= size - 2)
        and (start == 0 or end == size or end - start > shortest)
        and end - start < size
    ]


@lru_cache(maxsize=1 << 16)
def _onset(word: str) -> int:
    """Cognates sound alike at their start."""
    return stem_id(_sound(word)[:_ONSET_LETTERS])


@lru_cache(maxsize=1 << 16)
def _root(lemma: str) -> int:
    """A stem that holds this sound is a cognate too."""
    return stem_id(_sound(lemma)[:_ROOT_LETTERS])


@lru_cache(maxsize=1 << 16)
def _inner_sounds(stem: str) -> bytes:
    """The ids of all that may be a `_root`, after the stem's start."""
    sound = _sound(stem)
    return packed_ids(map(sound.__getitem__, _root_slices(len(sound))))


@cache
def _root_slices(size: int) -> list[slice]:
    lengths = range(_ONSET_LETTERS, _ROOT_LETTERS + 1)
    return [slice(end - length, end) for length in lengths for end in range(length + 1, size + 1)]


@lru_cache(maxsize=1 << 16)
def _sound(word: str) -> str:
    plain = without_accents(word).replace("ph", "f").translate(_SOUNDS)
    return _DOUBLED.sub(r"\1", plain) or word
