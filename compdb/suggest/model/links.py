"""Shares each target word among the source words of its pair.

Many pairs are handled at once, in arrays indexed by source word, target word and pair, which are
padded with zeros to the longest segment. The pair comes last, where numpy is fastest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compdb.suggest.model.associations import Associations, Floats, Ints
from compdb.suggest.model.indexing import stem_id
from compdb.suggest.model.segments import Side
from compdb.suggest.model.vocabulary import Bools, Grid, Lemmas, Stems, places_in

_PART_WEIGHT = 0.7
_COGNATE_STRENGTH = np.float32(0.25)
_UNLINKED = 0.002  # the strength of a link to no source word
_DAMPING = 2.5  # by distance, in lengths of the segment


class Links(NamedTuple):
    """The evidence for each pair of a source word and a target word."""

    source: Grid
    target: Grid
    expected: Floats  # of the pairs with the source word, the share that has the target word
    by_part: Floats  # of the source word with a part of a compound
    is_cognate: Bools
    strength: Floats  # all three together
    shares: Floats  # of each target word; they add up to less than one
    contested: Floats  # the same, adjusted for neighbouring links and stronger partners
    cohesion: Floats  # how often each character follows the one before it; shaped like `target`


def link(
    pairs: Sequence[tuple[Side, Side]], lemmas: Lemmas, stems: Stems, associations: Associations
) -> Links:
    sources, targets = zip(*pairs, strict=True)
    source, target = lemmas.grid(sources), stems.grid(targets)
    ours, theirs = source.words.T.copy(), target.words.T.copy()
    joined = _character_pairs(targets, target, stems)
    whole, of_joined = stems.as_partners[theirs], places_in(lemmas.partners, joined.T)
    part_places, parts = stems.parts.of(theirs.ravel())
    table, rows, columns = _entry_table(lemmas, ours, (whole, parts, of_joined))

    entries = table.take(rows[:, None] + columns[whole])
    # The two words occur together at least once, here, even if the samples missed this pair.
    least = _inverse(lemmas.counts, ours)[:, None] * _inverse(stems.counts, theirs)
    direct = np.maximum(lemmas.strengths.take(entries), least)

    # Each part is looked up with every source word of its pair, and a compound takes the best.
    of_parts = table.take(rows.take(part_places % len(pairs), axis=1) + columns[parts])
    by_part, cells = (
        np.zeros_like(direct),
        np.arange(len(ours))[:, None] * theirs.size + part_places,
    )
    np.maximum.at(by_part.ravel(), cells.ravel(), lemmas.strengths.take(of_parts.ravel()))

    cohesion = np.zeros(joined.shape, np.float32)
    if (is_joined := joined > 0).any():
        by_pair = lemmas.strengths.take(table.take(rows[:, None] + columns[of_joined]))
        direct = np.maximum(direct, np.maximum(by_pair, np.roll(by_pair, -1, axis=1)))
        alone = np.maximum(stems.counts, 1)[target.words]
        cohesion[is_joined] = associations.stem_counts(joined[is_joined])
        cohesion /= np.sqrt(alone * np.roll(alone, 1, axis=1))

    is_cognate = _cognates(ours, theirs, lemmas, stems)
    strength = np.maximum(direct, _PART_WEIGHT * by_part) + _COGNATE_STRENGTH * is_cognate
    distance = np.abs(source.positions.T.copy()[:, None] - target.positions.T.copy())
    damped = strength * np.exp(-_DAMPING * distance)
    shares = _shared(damped)
    return Links(
        source, target, lemmas.shares.take(entries), by_part, is_cognate, strength, shares,
        _contested(damped, shares), cohesion,
    )  # fmt: skip


def _entry_table(lemmas: Lemmas, words: Ints, wanted: Sequence[Ints]) -> tuple[Ints, Ints, Ints]:
    """The entry for one of these words and a wanted partner is `table[row + column]`.

    Gives the table, each word's row, and a column for each of `lemmas.partners`.
    """
    is_wanted = np.zeros(len(lemmas.partners), bool)
    for each in wanted:
        is_wanted[each] = True
    columns, width = np.cumsum(is_wanted) * is_wanted, is_wanted.sum() + 1
    distinct, rows = np.unique(words, return_inverse=True)
    owners, entries = lemmas.entries.of(distinct)
    table = np.zeros(len(distinct) * width, np.int32)
    table[owners * width + columns[lemmas.partner_of[entries]]] = entries
    return table, rows.reshape(words.shape) * width, columns


def _inverse(counts: Floats | Ints, words: Ints) -> Floats:
    return ((words > 0) / np.maximum(counts[words], 1)).astype(np.float32)


def _cognates(ours: Ints, theirs: Ints, lemmas: Lemmas, stems: Stems) -> Bools:
    """Whether the stem sounds like the lemma at its start, or holds most of it."""
    is_cognate = (lemmas.onsets[ours][:, None] == stems.onsets[theirs]) & (theirs > 0)
    places, roots = stems.roots.of(theirs.ravel())
    rows, found = np.nonzero(lemmas.root_of[ours][:, places % ours.shape[1]] == roots)
    is_cognate.reshape(len(ours), -1)[rows, places[found]] = True
    return is_cognate


def _shared(strength: Floats) -> Floats:
    return strength / (strength.sum(axis=0) + _UNLINKED)


def _contested(strength: Floats, shares: Floats) -> Floats:
    """A link gains from links beside it, and loses if its source word has a better partner."""
    root, (rows, columns, pairs) = np.sqrt(strength), strength.shape
    # With margins of zeros, a word's neighbours are slices.
    sure = np.zeros((rows, columns + 4, pairs), np.float32)
    across = np.zeros((rows + 2, columns, pairs), np.float32)
    for _ in range(2):
        own = np.multiply(shares, root, out=sure[:, 2:-2])
        beside = sure[:, 1:-3] + sure[:, 3:-1]
        np.add(own + beside, 0.5 * (sure[:, :-4] + sure[:, 4:]), out=across[1:-1])
        backed = strength * (0.2 + across[:-2] + across[2:] + 0.3 * beside)
        best = backed.max(axis=1, keepdims=True) + 1e-9
        shares = _shared(3 * backed * np.sqrt(backed / best))
    return shares


def _character_pairs(sides: Sequence[Side], target: Grid, stems: Stems) -> Ints:
    """The id of each character together with the one before it, or else zero."""
    pairs, is_character = np.zeros_like(target.words), stems.is_character[target.words]
    rows, columns = np.nonzero(is_character[:, :-1] & is_character[:, 1:])
    pairs[rows, columns + 1] = [
        stem_id(sides[row].keys[column] + sides[row].keys[column + 1])
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
    ]
    return pairs
