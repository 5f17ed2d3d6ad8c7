"""Lists the target spans that may translate phrases, each with its features."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from compdb.runtime.batching import batches
from compdb.suggest.model import features
from compdb.suggest.model.associations import (
    PARTNER,
    Associations,
    Floats,
    Ints,
    Partners,
    owned_ids,
)
from compdb.suggest.model.features import Chunk, Ranges, Spans
from compdb.suggest.model.links import link
from compdb.suggest.model.segments import Gap, Occurrence
from compdb.suggest.model.vocabulary import Lemmas, Stems, places_in

_LEAST_LINK = 0.04  # between the phrase and some word of a span
_MOST_WORDS = 40  # in a span, and of those that a pair's spans are built around
# In one chunk. Larger arrays would not fit the processor's cache.
_MOST_CELLS, _MOST_PAIRS = 150_000, 256
_MOST_TARGET_WORDS = 20_000  # counted for each occurrence, since a long pair may hold many phrases


def list_spans(
    phrases: Sequence[Sequence[Occurrence]],
    partners: Sequence[Partners],
    associations: Associations,
) -> Iterator[Spans]:
    """Takes each phrase's occurrences and partners. Gives the spans of a few pairs at a time."""
    found = list(chain.from_iterable(phrases))
    phrase_of = np.repeat(np.arange(len(phrases)), list(map(len, phrases)))
    bounds = np.array([each[2:] for each in found])
    lemmas = Lemmas([each.source for each in found], associations)
    stems = Stems([each.target for each in found], lemmas, associations)
    of_phrases, counts = _PhraseTable(partners), np.array([each.pairs for each in partners])
    for by_pair in _chunks(found):
        links = link([found[own[0]][:2] for own in by_pair], lemmas, stems, associations)
        places = np.array(list(chain.from_iterable(by_pair)))
        pairs = np.repeat(np.arange(len(by_pair)), list(map(len, by_pair)))
        source, target = links.source.take(pairs), links.target.take(pairs)
        chunk = Chunk(links, lemmas, stems, pairs, source, target, *bounds[places].T)
        words = features.word_features(chunk, associations.memory.size)
        words |= of_phrases.features(phrase_of[places], stems.ids[target.words])
        ranges, texts = _possible(chunk, words), [found[own[0]] for own in by_pair]
        around = features.context(chunk, counts[phrase_of[places]], associations.memory)
        yield Spans(
            places[ranges.row],
            target.starts.take(ranges.first),
            target.ends.take(ranges.last),
            features.pooled(words, target, ranges)
            | features.coverage(chunk, ranges)
            | features.neighbours(chunk, ranges)
            | features.shape(chunk, ranges, texts)
            | {name: values.take(ranges.row) for name, values in around.items()},
        )


class _PhraseTable:
    """The partners of several phrases."""

    def __init__(self, partners: Sequence[Partners]) -> None:
        every = np.frombuffer(b"".join([each.stems for each in partners]), PARTNER)
        sizes = [len(each.stems) // PARTNER.itemsize for each in partners]
        owners = np.repeat(np.arange(len(partners)), sizes)
        self._keys = np.append(-1, owned_ids(owners, every["stem"]))
        self._roots = np.sqrt(np.append(np.float32(0), every["strength"]))
        self._shares = np.append(np.float32(0), every["share"])

    def features(self, phrases: Ints, stems: Ints) -> dict[str, Floats]:
        places = places_in(self._keys, owned_ids(phrases[:, None], stems))
        return {"phrase association": self._roots[places], "phrase share": self._shares[places]}


def _chunks(found: Sequence[Occurrence]) -> Iterator[list[list[int]]]:
    """The places of the occurrences, by their pairs. Pairs of like length need less padding."""
    by_pair = defaultdict(list)
    for place, (source, target, _, _) in enumerate(found):
        by_pair[len(source.gaps), len(target.gaps), source.text, target.text].append(place)
    chunk: list[list[int]] = []
    rows = columns = count = 0
    for key in sorted(by_pair, key=lambda key: max(key[:2])):
        for places in batches(by_pair[key], _MOST_TARGET_WORDS // key[1]):
            rows, columns, count = max(rows, key[0]), max(columns, key[1]), count + len(places)
            is_full = len(chunk) == _MOST_PAIRS or len(chunk) * rows * columns > _MOST_CELLS
            if is_full or count * columns > _MOST_TARGET_WORDS:
                yield chunk
                chunk, rows, columns, count = [], key[0], key[1], len(places)
            chunk.append(places)
    yield chunk


def _possible(chunk: Chunk, words: dict[str, Floats]) -> Ranges:
    """No span has punctuation inside or a stop word at an edge, unless the phrase has such."""
    target, size = chunk.target, chunk.stop - chunk.first
    is_word = target.words > 0
    longest = np.minimum(np.where(chunk.is_unspaced, 4 * size + 5, 2 * size + 3), _MOST_WORDS)
    may_be_edge = (words["association"] > 0.25) & (words["contested share"] > 0.4)
    may_be_edge &= (words["expected"] > 0.5) & (words["commonness"] < 0.25)
    may_be_edge |= chunk.has_stop_word_at_edge[:, None]
    is_edge = is_word & (~target.is_stop | may_be_edge)
    strength = np.max(
        [words[name] for name in ("share", "contested share", "phrase association")], 0
    )
    is_linked = (strength >= _LEAST_LINK) & is_edge
    for row in np.flatnonzero(is_linked.sum(axis=1) > _MOST_WORDS):
        is_linked[row, np.argsort(-strength[row] * is_edge[row], stable=True)[_MOST_WORDS:]] = False
    own_breaks = np.cumsum(chunk.source.gaps >= Gap.PUNCTUATION, axis=1)
    allowed = chunk.at(own_breaks, chunk.stop - 1) - chunk.at(own_breaks, chunk.first)

    # Each span grows by a word at a time, until it may not.
    breaks, linked = np.cumsum(target.gaps >= Gap.PUNCTUATION), np.cumsum(is_linked)
    first, firsts = np.flatnonzero(is_edge), list[Ints]()
    while len(first):
        last, row = first + len(firsts), first // is_edge.shape[1]
        has_link = is_linked.take(first) | (linked[last] > linked[first])
        firsts.append(first[is_edge.take(last) & has_link])
        may_grow = is_word.take(last + 1) & (breaks[last + 1] - breaks[first] <= allowed[row])
        first = first[may_grow & (len(firsts) < longest[row])]
    counts = list(map(len, firsts))[::-1]
    first = np.concatenate([first, *firsts[::-1]])
    last = first + np.repeat(np.arange(len(counts))[::-1], counts)
    return Ranges(first // is_edge.shape[1], first, last, np.cumsum(counts)[-2::-1].tolist())
