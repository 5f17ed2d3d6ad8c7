"""Lists the target spans that may translate a phrase, each with its features."""

from collections.abc import Sequence

import numpy as np

from compdb.suggest.model import features
from compdb.suggest.model.associations import Associations, Floats, Ints, Partners
from compdb.suggest.model.features import Spans
from compdb.suggest.model.links import Grid, Links, link
from compdb.suggest.model.segments import Gap, Occurrence

_LEAST_LINK = 0.04  # between the phrase and some word of a span
_MOST_WORDS = 40  # in a span, and of those that a pair's spans are built around


def list_spans(found: Sequence[Occurrence], phrase: Partners, associations: Associations) -> Spans:
    links = link(found, associations)
    words = _word_features(links, phrase, associations.memory.size)
    row, first, last = _possible(found, links.target, words)
    spans = Spans(row, first, last, {})
    # Every span's words, in rows of one length: the last word is repeated to fill them.
    reach = np.arange((last - first).max(initial=0) + 1)
    inside = row[:, None], np.minimum(first[:, None] + reach, last[:, None])
    is_real = first[:, None] + reach <= last[:, None]
    spans.features.update(
        features.pooled(words, links.target, spans, inside, is_real)
        | features.coverage(found, links, inside)
        | features.neighbours(found, links, inside)
        | features.shape(found, links, spans, inside, is_real)
        | {
            name: values[row]
            for name, values in features.context(found, links, phrase, associations).items()
        }
    )
    return spans


def _word_features(links: Links, phrase: Partners, size: int) -> dict[str, Floats]:
    own = links.in_phrase[:, :, None]
    beside = np.roll(links.in_phrase, 1, axis=1) | np.roll(links.in_phrase, -1, axis=1)
    beside = (beside & ~links.in_phrase & ~links.source.words["is_stop"])[:, :, None]
    others = ~own & ~links.source.words["is_stop"][:, :, None]
    stems = links.target.words["stem"]
    known = np.append(phrase.stems, -1)
    places = np.searchsorted(phrase.stems, stems)
    places[known[places] != stems] = -1
    return {
        "share": (links.shares * own).sum(axis=1),
        "contested share": (links.contested * own).sum(axis=1),
        "share of others": (links.contested * ~own).sum(axis=1),
        "association": np.sqrt((links.strength * own).max(axis=1)),
        "association with others": np.sqrt((links.strength * ~own).max(axis=1)),
        "association with neighbours": np.sqrt((links.strength * beside).max(axis=1)),
        "part of neighbours": np.sqrt((links.by_part * beside).max(axis=1)),
        "expected": (links.expected * own).max(axis=1),
        "expected by others": (links.expected * others).max(axis=1),
        "cognate": (links.is_cognate * own).max(axis=1),
        "phrase association": np.sqrt(np.append(phrase.strengths, np.float32(0))[places]),
        "phrase share": np.append(phrase.shares, np.float32(0))[places],
        "commonness": np.sqrt(links.stem_counts / max(size, 1)).astype(np.float32),
    }


def _possible(
    found: Sequence[Occurrence], target: Grid, words: dict[str, Floats]
) -> tuple[Ints, Ints, Ints]:
    """No span has punctuation inside or a stop word at an edge, unless the phrase has such."""
    strength = np.max(
        [words[name] for name in ("share", "contested share", "phrase association")], 0
    )
    own = found[0].source.words[found[0].first : found[0].stop]
    longest = 4 * len(own) + 5 if target.words["is_character"].any() else 2 * len(own) + 3
    longest = min(longest, _MOST_WORDS)
    may_be_edge = (words["association"] > 0.25) & (words["contested share"] > 0.4)
    may_be_edge &= (words["expected"] > 0.5) & (words["commonness"] < 0.25)
    may_be_edge |= own["is_stop"][[0, -1]].any()
    is_edge = target.is_word & (~target.words["is_stop"] | may_be_edge)
    breaks = np.cumsum(target.words["gap"] >= Gap.PUNCTUATION, axis=1)
    is_linked = (strength >= _LEAST_LINK) & is_edge
    is_linked &= np.argsort(np.argsort(-strength * is_edge, axis=1), axis=1) < _MOST_WORDS
    linked = np.cumsum(is_linked, axis=1)
    width = is_edge.shape[1]
    lasts = np.minimum(np.arange(width)[:, None] + np.arange(longest), width - 1)
    row, first, more = np.nonzero(
        is_edge[:, :, None]
        & is_edge[:, lasts]
        & (breaks[:, lasts] - breaks[:, :, None] <= (own["gap"][1:] >= Gap.PUNCTUATION).sum())
        & (linked[:, lasts] > (linked - is_linked)[:, :, None])
    )
    return row, first, first + more
