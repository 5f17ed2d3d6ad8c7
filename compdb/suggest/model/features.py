"""The features of target spans, under the names that the weights have for them.

`inside` indexes the words of every span, in rows of one length; `is_real` is false for padding.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Associations, Floats, Ints, Partners
from compdb.suggest.model.links import Grid, Links
from compdb.suggest.model.segments import Gap, Occurrence
from compdb.text.aligning.lengths import length_of
from compdb.text.languages import profile

Features = dict[str, NDArray[Any]]


class Spans(NamedTuple):
    """Target spans, in the order of their occurrences."""

    occurrence: Ints
    first: Ints  # among the target's words
    last: Ints
    features: Features


def pooled(
    words: dict[str, Floats],
    target: Grid,
    spans: Spans,
    inside: tuple[Ints, Ints],
    is_real: NDArray[np.bool_],
) -> Features:
    """The features of the span's words, and of the nearest that are outside it."""
    row, first, last, _ = spans
    values = np.stack(list(words.values()), axis=2)
    is_content = target.is_word & ~target.words["is_stop"]
    counted = is_real & (is_content[inside] | (inside[1] == first[:, None]))
    # Words that do not count are replaced by the first, which leaves the extremes as they are.
    within = values[inside[0].T, np.where(counted, inside[1], first[:, None]).T]
    sizes = counted.sum(axis=1, dtype=np.float32)[:, None]
    sums = within.sum(axis=0) - (len(within) - sizes) * within[0]

    width = is_content.shape[1]
    columns = np.arange(width)
    clause = np.cumsum(target.words["gap"] >= Gap.PUNCTUATION, axis=1)
    latest = np.maximum.accumulate(np.where(is_content, columns, -1), axis=1)
    soonest = np.minimum.accumulate(np.where(is_content, columns, width - 1)[:, ::-1], axis=1)
    before, after = np.where(first > 0, latest[row, first - 1], -1), soonest[row, width - 2 - last]
    has_before = (before >= 0) & (clause[row, before] == clause[row, first])
    has_after = is_content[row, after] & (clause[row, after] == clause[row, last])
    pools = {
        "least": within.min(axis=0),
        "mean": sums / sizes,
        "first": within[0],
        "last": values[row, last],
        "previous": values[row, before] * has_before[:, None],
        "next": values[row, after] * has_after[:, None],
    }
    totals = (values * is_content[:, :, None]).sum(axis=1)[row]
    features: Features = {
        f"{pool} {name}": pooled[:, place]
        for pool, pooled in pools.items()
        for place, name in enumerate(words)
    }
    for place, name in enumerate(words):
        if name in ("share", "contested share", "phrase association"):
            features[f"portion of {name}"] = sums[:, place] / (totals[:, place] + 0.05)
    return features | {
        "has previous": has_before,
        "has next": has_after,
        "stop words before": np.minimum(first - before - 1, 3) * has_before,
        "stop words after": np.minimum(after - last - 1, 3) * has_after,
        "share of word before": words["contested share"][row, first - 1],
        "share of word after": words["contested share"][row, last + 1],
    }


def coverage(found: Sequence[Occurrence], links: Links, inside: tuple[Ints, Ints]) -> Features:
    """Whether every word of the phrase has its translation in the span."""
    rows = np.arange(len(found))
    own = [np.flatnonzero(row) for row in links.in_phrase & ~links.source.words["is_stop"]]
    own = [own[row] if len(own[row]) else np.array([each.first]) for row, each in enumerate(found)]
    places = np.arange(max(map(len, own)))
    columns = np.array([np.take(each, places, mode="clip") for each in own])
    features: Features = {}
    for name, table in (("strength", np.sqrt(links.strength)), ("share", links.contested)):
        of_phrase = table[rows[:, None], columns].transpose(0, 2, 1)
        best = of_phrase[inside[0].T, inside[1].T].max(axis=0)
        relative = best / (of_phrase.max(axis=1)[inside[0][:, 0]] + 1e-3)
        features |= {
            f"least covered by {name}": best.min(axis=1),
            f"mean covered by {name}": best.mean(axis=1),
            f"least of best {name}": relative.min(axis=1),
            f"first of best {name}": relative[:, 0],
            f"last of best {name}": relative[:, -1],
        }
    return features


def neighbours(found: Sequence[Occurrence], links: Links, inside: tuple[Ints, Ints]) -> Features:
    """Whether the span also translates a neighbour of the phrase: "Wärmepumpe" for "pump"."""
    words, rows, row = links.source.words, np.arange(len(found)), inside[0][:, 0]
    first, stop = np.array([(each.first, each.stop) for each in found]).T
    features: Features = {}
    for side, place, gap in (("before", first - 1, first), ("after", stop, stop)):
        is_there = (words["gap"][rows, gap] < Gap.PUNCTUATION) & ~words["is_stop"][rows, place]
        strength = np.sqrt(links.strength[rows, place]) * is_there[:, None]
        within = strength[inside].max(axis=1)
        features[f"covers word {side}"] = within
        features[f"best for word {side}"] = within / (strength.max(axis=1)[row] + 1e-3)
    return features


def shape(
    found: Sequence[Occurrence],
    links: Links,
    spans: Spans,
    inside: tuple[Ints, Ints],
    is_real: NDArray[np.bool_],
) -> Features:
    row, first, last, _ = spans
    source, target = links.source, links.target
    words, rows = target.words, np.arange(len(found))
    own_first, own_stop = np.array([(each.first, each.stop) for each in found]).T
    own_length = source.words["end"][rows, own_stop - 1] - source.words["start"][rows, own_first]
    # The usual ratio is mostly the pair's own, which is far below one for Chinese.
    sizes = np.array([(length_of(each.source.text), len(each.target.text)) for each in found])
    own_length = own_length * sizes[:, 0] / [len(each.source.text) for each in found]
    usual = np.where(words["is_character"].any(axis=1), 0.4, 1.15)
    usual = (sizes[:, 1] + 150 * usual) / (sizes[:, 0] + 150)
    length = words["end"][row, last] - words["start"][row, first]
    ratio = np.log((length + 1) / (own_length * usual + 1)[row])
    stops = (words["is_stop"][inside] & is_real).sum(axis=1)
    joints = ((words["gap"] == Gap.JOINT)[inside] & is_real)[:, 1:].sum(axis=1)
    content = last - first + 1 - stops - 0.5 * (words["is_character"][inside] & is_real).sum(axis=1)
    own_content = np.maximum((links.in_phrase & ~source.words["is_stop"]).sum(axis=1), 1)
    middle = (source.positions[rows, own_first] + source.positions[rows, own_stop - 1]) / 2
    before, after = words["gap"][row, first], words["gap"][row, last + 1]
    previous, following = words[row, first - 1], words[row, last + 1]
    return {
        "length ratio": ratio,
        "length difference": np.abs(ratio),
        "word ratio": np.log(np.maximum(content, 0.5) / own_content[row]),
        "is one word": last - first == joints,
        "stop words": np.minimum(stops, 3),
        "repeats a word": (words["stem"][row, first] == words["stem"][row, last]) & (last > first),
        "begins in hiragana": words["is_hiragana"][row, first],
        "ends in hiragana": words["is_hiragana"][row, last],
        "cuts a run before": _is_one_run(previous, words[row, first]),
        "cuts a run after": _is_one_run(words[row, last], following),
        "hiragana after": following["is_hiragana"] & ~following["is_stop"],
        "has joint": joints > 0,
        "has number": words["is_number"][inside].any(axis=1),
        "has stop word at edge": words["is_stop"][row, first] | words["is_stop"][row, last],
        "distance": np.abs(target.positions[row, (first + last) // 2] - middle[row]),
        "first is capitalised": words["is_capitalised"][row, first],
        "last is capitalised": words["is_capitalised"][row, last],
        "previous is capitalised": previous["is_capitalised"] & (before < Gap.PUNCTUATION),
        "next is capitalised": following["is_capitalised"] & (after < Gap.PUNCTUATION),
        "cohesion before": np.sqrt(links.cohesion[row, first]) * (before == Gap.SPACE),
        "cohesion after": np.sqrt(links.cohesion[row, last + 1]) * (after == Gap.SPACE),
        **_edge("before", before, previous["is_stop"]),
        **_edge("after", after, following["is_stop"]),
    }


def context(
    found: Sequence[Occurrence], links: Links, phrase: Partners, associations: Associations
) -> Features:
    """What is the same for all spans of an occurrence."""
    words, rows = links.source.words, np.arange(len(found))
    first, stop = np.array([(each.first, each.stop) for each in found]).T
    language = profile(associations.memory.language)
    counts = associations.lemma_counts(found[0].source.keys[found[0].first : found[0].stop])
    constants = {
        "closed compounds": language.closed_compounds,
        "head first": language.head_first,
        "pairs with the phrase": np.log(np.clip(phrase.pairs, 1, 200)),
        "pairs with its rarest word": np.log(np.clip(min(counts), 1, 200)),
        "pairs in all": np.log(np.clip(associations.memory.size, 30, 8_000)),
    }
    return {
        "phrase is one word": stop - first == 1,
        "phrase has stop word at edge": words["is_stop"][rows, first]
        | words["is_stop"][rows, stop - 1],
        "phrase is capitalised": words["is_capitalised"][rows, first] & (first > 0),
        "other source words": np.log1p(np.minimum(links.source.lengths - (stop - first), 60)),
        "unspaced": links.target.words["is_character"].any(axis=1),
        **_edge("before phrase", words["gap"][rows, first], words["is_stop"][rows, first - 1]),
        **_edge("after phrase", words["gap"][rows, stop], words["is_stop"][rows, stop]),
        **{name: np.full(len(found), value) for name, value in constants.items()},
    }


def _is_one_run(one: NDArray[np.void], other: NDArray[np.void]) -> NDArray[np.bool_]:
    """Whether two characters of one script touch."""
    are_characters = one["is_character"] & other["is_character"] & (one["end"] == other["start"])
    return are_characters & (one["is_hiragana"] == other["is_hiragana"])


def _edge(where: str, gap: NDArray[np.int8], is_stop: NDArray[np.bool_]) -> Features:
    return {
        f"word {where}": (gap == Gap.SPACE) & ~is_stop,
        f"joint {where}": gap == Gap.JOINT,
        f"break {where}": gap >= Gap.PUNCTUATION,
        f"quote {where}": gap == Gap.QUOTE,
        f"edge {where}": gap == Gap.EDGE,
    }
