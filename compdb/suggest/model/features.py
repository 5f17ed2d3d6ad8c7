"""The features of target spans, under the names that the weights have for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Floats, Ints
from compdb.suggest.model.links import Links
from compdb.suggest.model.memory import Memory
from compdb.suggest.model.segments import Gap, Occurrence
from compdb.suggest.model.vocabulary import Bools, Grid, Lemmas, Stems
from compdb.text.aligning.lengths import length_of
from compdb.text.languages import profile

Features = dict[str, NDArray[Any]]


class Spans(NamedTuple):
    """Target spans, in no particular order."""

    occurrence: Ints  # its place among those of all phrases
    start: Ints  # in the target's text
    end: Ints
    features: Features


@dataclass
class Chunk:
    """The occurrences in some linked pairs. Arrays have a row for each occurrence."""

    links: Links
    lemmas: Lemmas
    stems: Stems
    pair: Ints  # its place in `links`
    source: Grid
    target: Grid
    first: Ints
    stop: Ints

    @cached_property
    def in_phrase(self) -> Bools:
        columns = np.arange(self.source.words.shape[1])
        return (columns >= self.first[:, None]) & (columns < self.stop[:, None])

    @cached_property
    def is_unspaced(self) -> Bools:
        return np.any(self.stems.is_character[self.target.words], axis=1)

    @cached_property
    def has_stop_word_at_edge(self) -> Bools:
        is_stop = self.source.is_stop
        return self.at(is_stop, self.first) | self.at(is_stop, self.stop - 1)

    def at(self, of_source: NDArray[Any], places: Ints) -> NDArray[Any]:
        """Each occurrence's value at its own place."""
        return of_source[np.arange(len(of_source)), places]

    def links_of(self, table: NDArray[Any], places: Ints, is_wanted: Bools) -> NDArray[Any]:
        """The links of some source words of each occurrence; zeros where one is not wanted."""
        return table[np.where(is_wanted, places, -1), :, self.pair]  # the spare word has no links


class Ranges(NamedTuple):
    """Spans by their words, which are places in a flattened target grid. The longest come first."""

    row: Ints
    first: Ints
    last: Ints
    longer: list[int]  # how many have a second word, a third, and so on

    def reduce(self, how: np.ufunc, values: NDArray[Any], later: Any = None) -> NDArray[Any]:
        """Over each span's words, for each row of `values`. `later` may differ after the first."""
        result, later = values.take(self.first, axis=-1), values if later is None else later
        for step, count in enumerate(self.longer, 1):
            part = result[..., :count]
            how(part, later.take(self.first[:count] + step, axis=-1), out=part)
        return result


def word_features(chunk: Chunk, memory_size: int) -> dict[str, Floats]:
    """The features of each target word."""
    links, is_stop = chunk.links, chunk.source.is_stop
    places = chunk.first + np.arange((chunk.stop - chunk.first).max())[:, None]
    own, outer = (places, places < chunk.stop), np.array([chunk.first - 1, chunk.stop])
    beside = outer, ~chunk.at(is_stop, outer)
    contested = chunk.links_of(links.contested, *own).sum(axis=0)

    def best_of_others(table: Floats, is_wanted: Bools) -> Floats:
        rows = table.take(chunk.pair, axis=2)
        rows *= is_wanted.T.astype(np.float32, order="C")[:, None]
        return rows.max(axis=0).T

    return {
        "share": chunk.links_of(links.shares, *own).sum(axis=0),
        "contested share": contested,
        "share of others": links.contested.sum(axis=0).T[chunk.pair] - contested,
        "association": np.sqrt(chunk.links_of(links.strength, *own).max(axis=0)),
        "association with others": np.sqrt(best_of_others(links.strength, ~chunk.in_phrase)),
        "association with neighbours": np.sqrt(chunk.links_of(links.strength, *beside).max(axis=0)),
        "part of neighbours": np.sqrt(chunk.links_of(links.by_part, *beside).max(axis=0)),
        "expected": chunk.links_of(links.expected, *own).max(axis=0),
        "expected by others": best_of_others(links.expected, ~chunk.in_phrase & ~is_stop),
        "cognate": chunk.links_of(links.is_cognate, *own).max(axis=0),
        "commonness": np.sqrt(chunk.stems.counts[chunk.target.words] / max(memory_size, 1)),
    }


def pooled(words: dict[str, Floats], target: Grid, spans: Ranges) -> Features:
    """The features of the span's words, and of the nearest that are outside it."""
    row, first, last, _ = spans
    values = np.array(list(words.values()), np.float32).reshape(len(words), -1)
    is_content = ((target.words > 0) & ~target.is_stop).ravel()
    # A stop word counts only as a span's first word.
    content = values * is_content
    sums = spans.reduce(np.add, values, content)
    sizes = spans.reduce(np.add, np.ones(len(is_content), np.float32), is_content)

    places = np.arange(len(is_content))
    clause = np.cumsum(target.gaps >= Gap.PUNCTUATION)  # each target begins a new one
    latest = np.maximum.accumulate(np.where(is_content, places, -1))
    soonest = np.minimum.accumulate(np.where(is_content, places, places[-1])[::-1])[::-1]
    before, after = np.append(-1, latest)[first], soonest[last + 1]
    has_before, has_after = clause[before] == clause[first], clause[after] == clause[last]
    before, after = np.where(has_before, before, -1), np.where(has_after, after, -1)
    pools = {
        "least": spans.reduce(np.minimum, values, np.where(is_content, values, np.inf)),
        "mean": sums / sizes,
        "first": values.take(first, axis=1),
        "last": values.take(last, axis=1),
        "previous": content.take(before, axis=1),  # the last place holds no word
        "next": content.take(after, axis=1),
    }
    features: Features = {
        f"{pool} {name}": own
        for pool, pooled in pools.items()
        for name, own in zip(words, pooled, strict=True)
    }
    for name, own, every in zip(words, sums, content, strict=True):
        if name in ("share", "contested share", "phrase association"):
            totals = np.bincount(places // target.words.shape[1], every)
            features[f"portion of {name}"] = own / (totals[row] + 0.05)
    return features | {
        "has previous": has_before,
        "has next": has_after,
        "stop words before": np.minimum(first - before - 1, 3) * has_before,
        "stop words after": np.minimum(after - last - 1, 3) * has_after,
        "share of word before": words["contested share"].take(first - 1),
        "share of word after": words["contested share"].take(last + 1),
    }


def coverage(chunk: Chunk, spans: Ranges) -> Features:
    """Whether every word of the phrase has its translation in the span."""
    is_own = chunk.in_phrase & ~chunk.source.is_stop
    is_own[np.arange(len(is_own)), chunk.first] |= ~is_own.any(axis=1)
    sizes = is_own.sum(axis=1)
    # Each phrase's words, in columns of one length: the last word is repeated to fill them.
    steps = np.arange(sizes.max())[:, None]
    places = np.nonzero(is_own)[1][np.cumsum(sizes) - sizes + np.minimum(steps, sizes - 1)]
    weights = ((steps < sizes) / sizes).astype(np.float32).take(spans.row, axis=1)
    features: Features = {}
    for name, of_phrase in (
        ("strength", np.sqrt(chunk.links.strength[places, :, chunk.pair])),
        ("share", chunk.links.contested[places, :, chunk.pair]),
    ):
        best, relative = _best_within(of_phrase, spans)
        features |= {
            f"least covered by {name}": best.min(axis=0),
            f"mean covered by {name}": (best * weights).sum(axis=0),
            f"least of best {name}": relative.min(axis=0),
            f"first of best {name}": relative[0],
            f"last of best {name}": relative[-1],
        }
    return features


def neighbours(chunk: Chunk, spans: Ranges) -> Features:
    """Whether the span also translates a neighbour of the phrase: "Wärmepumpe" for "pump"."""
    places = np.array([chunk.first - 1, chunk.stop])
    is_there = chunk.at(chunk.source.gaps, np.array([chunk.first, chunk.stop])) < Gap.PUNCTUATION
    is_there &= ~chunk.at(chunk.source.is_stop, places)
    strength = np.sqrt(chunk.links_of(chunk.links.strength, places, is_there))
    features: Features = {}
    for side, *values in zip(("before", "after"), *_best_within(strength, spans), strict=True):
        features[f"covers word {side}"], features[f"best for word {side}"] = values
    return features


def shape(chunk: Chunk, spans: Ranges, pairs: Sequence[Occurrence]) -> Features:
    """`pairs` has an occurrence for each of the linked pairs."""
    row, first, last, _ = spans
    source, target, stems, previous, following = (
        chunk.source,
        chunk.target,
        chunk.stems,
        first - 1,
        last + 1,
    )
    sizes = [(len(one.text), length_of(one.text), len(other.text)) for one, other, _, _ in pairs]
    characters, letters, translated = np.array(sizes)[chunk.pair].T
    own_length = chunk.at(source.ends, chunk.stop - 1) - chunk.at(source.starts, chunk.first)
    # The usual ratio is mostly the pair's own, which is far below one for Chinese.
    usual = (translated + 150 * np.where(chunk.is_unspaced, 0.4, 1.15)) / (letters + 150)
    expected = own_length * letters / characters * usual
    ratio = np.log((target.ends.take(last) - target.starts.take(first) + 1) / (expected + 1)[row])
    words, gaps, is_stop = target.words.ravel(), target.gaps.ravel(), target.is_stop.ravel()
    is_character, is_hiragana = stems.is_character[words], stems.is_hiragana[words]
    counted = np.array([is_stop, gaps == Gap.JOINT, is_character, stems.is_number[words]], np.int8)
    stops, joints, unspaced, numbers = spans.reduce(np.add, counted)
    before, after = gaps[first], gaps[following]
    joints -= before == Gap.JOINT
    content = last - first + 1 - stops - 0.5 * unspaced
    own_content = np.maximum((chunk.in_phrase & ~source.is_stop).sum(axis=1), 1)
    middle = chunk.at(source.positions, np.array([chunk.first, chunk.stop - 1])).mean(axis=0)
    # Whether each word and the next are characters of one script that touch.
    runs_on = is_character[:-1] & is_character[1:] & (is_hiragana[:-1] == is_hiragana[1:])
    runs_on &= target.ends.ravel()[:-1] == target.starts.ravel()[1:]
    is_capitalised = target.is_capitalised.ravel()
    cohesion = np.sqrt(chunk.links.cohesion)[chunk.pair].ravel() * (gaps == Gap.SPACE)
    return {
        "length ratio": ratio,
        "length difference": np.abs(ratio),
        "word ratio": np.log(np.maximum(content, 0.5) / own_content[row]),
        "is one word": last - first == joints,
        "stop words": np.minimum(stops, 3),
        "repeats a word": (words[first] == words[last]) & (last > first),
        "begins in hiragana": is_hiragana[first],
        "ends in hiragana": is_hiragana[last],
        "cuts a run before": runs_on[previous],
        "cuts a run after": runs_on[last],
        "hiragana after": (is_hiragana & ~is_stop)[following],
        "has joint": joints > 0,
        "has number": numbers > 0,
        "has stop word at edge": is_stop[first] | is_stop[last],
        "distance": np.abs(target.positions.take((first + last) // 2) - middle[row]),
        "first is capitalised": is_capitalised[first],
        "last is capitalised": is_capitalised[last],
        "previous is capitalised": is_capitalised[previous] & (before < Gap.PUNCTUATION),
        "next is capitalised": is_capitalised[following] & (after < Gap.PUNCTUATION),
        "cohesion before": cohesion[first],
        "cohesion after": cohesion[following],
        **_edge("before", before, is_stop[previous]),
        **_edge("after", after, is_stop[following]),
    }


def context(chunk: Chunk, pairs: NDArray[np.float64], memory: Memory) -> Features:
    """What is the same for all spans of an occurrence. `pairs` hold its phrase."""
    source, first, stop, at = chunk.source, chunk.first, chunk.stop, chunk.at
    language = profile(memory.language)
    rarest = chunk.lemmas.counts[source.words].min(axis=1, where=chunk.in_phrase, initial=200)
    return {
        "phrase is one word": stop - first == 1,
        "phrase has stop word at edge": chunk.has_stop_word_at_edge,
        "phrase is capitalised": at(source.is_capitalised, first) & (first > 0),
        "other source words": np.log1p(np.minimum(source.lengths - (stop - first), 60)),
        "unspaced": chunk.is_unspaced,
        **_edge("before phrase", at(source.gaps, first), at(source.is_stop, first - 1)),
        **_edge("after phrase", at(source.gaps, stop), at(source.is_stop, stop)),
        "closed compounds": np.full(len(first), language.closed_compounds),
        "head first": np.full(len(first), language.head_first),
        "pairs with the phrase": np.log(np.clip(pairs, 1, 200)),
        "pairs with its rarest word": np.log(np.maximum(rarest, 1)),
        "pairs in all": np.full(len(first), np.log(np.clip(memory.size, 30, 8_000))),
    }


def _best_within(links: Floats, spans: Ranges) -> tuple[Floats, Floats]:
    """Some source words' best links within each span: as they are, and as shares of their best."""
    best = spans.reduce(np.maximum, links.reshape(len(links), -1))
    return best, best / (links.max(axis=2) + 1e-3).take(spans.row, axis=1)


def _edge(where: str, gap: NDArray[np.uint8], is_stop: Bools) -> Features:
    return {
        f"word {where}": (gap == Gap.SPACE) & ~is_stop,
        f"joint {where}": gap == Gap.JOINT,
        f"break {where}": gap >= Gap.PUNCTUATION,
        f"quote {where}": gap == Gap.QUOTE,
        f"edge {where}": gap == Gap.EDGE,
    }
