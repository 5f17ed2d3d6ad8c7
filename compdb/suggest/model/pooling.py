"""Pools the spans of each phrase's pairs into translations, each with its features."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Ints, owned_ids
from compdb.suggest.model.choosing import Chooser, probabilities
from compdb.suggest.model.features import Features, Spans
from compdb.suggest.model.indexing import stem_id
from compdb.suggest.model.memory import Memory
from compdb.suggest.model.segments import Occurrence, letters_of
from compdb.suggest.model.uses import Use, completed
from compdb.text.languages.wording import is_unspaced, wording

_LEAST_PROBABILITY = 0.004
_MOST_TRANSLATIONS = 20
_AVERAGED = (
    "length ratio", "length difference", "word ratio", "is one word", "stop words",
    "least contested share", "least association", "least phrase association",
    "mean phrase association", "least covered by strength", "least of best strength",
    "least of best share", "mean part of neighbours", "mean cognate", "mean commonness",
    "covers word before", "covers word after", "best for word before", "best for word after",
    "cuts a run before", "cuts a run after", "mean share of others",
    "next expected", "previous expected", "least expected", "has stop word at edge",
    "next contested share", "previous contested share", "next phrase association",
    "previous phrase association", "joint before", "joint after", "break before", "break after",
    "quote before", "word before phrase", "word after phrase", "first is capitalised",
    "phrase is one word", "closed compounds", "head first", "unspaced", "pairs in all",
    "pairs with the phrase", "pairs with its rarest word",
)  # fmt: skip
_LIKENESS = (
    "share of longer ones", "share of its parts", "share of its rewordings", "holding share",
    "is a copy",
)  # fmt: skip


class Pool(NamedTuple):
    """The possible translations of some phrases, each with its key and its uses."""

    phrase: Ints  # rising
    keys: list[str]
    uses: list[list[Use]]
    features: Features

    def may_be_of_a_longer_term(self) -> NDArray[np.bool_]:
        """The phrase always has a neighbour there, which has no translation outside the span."""
        best = np.maximum(*(self.features[f"best for word {side}"] for side in ("before", "after")))
        return (best > 0.95) & (self.features["share of bare votes"] < 0.1)


@lru_cache(maxsize=1 << 16)
def translation_key(text: str, language: str) -> str:
    """What a translation's inflections and spellings share.

    "Daten-Navigator" and "Datennavigators" have one key; so have "barre d'outils" and "barres des
    outils".
    """
    stems = _stems(text, language)
    return _joined(
        stem
        for place, (stem, is_stop) in enumerate(stems)
        if not is_stop or place in (0, len(stems) - 1)
    )


@lru_cache(maxsize=1 << 16)
def wording_key(text: str, language: str) -> str:
    """Finer than `translation_key`: "nom du style" and "nom de style" are a choice to be made."""
    return _joined(stem for stem, _ in _stems(text, language))


def _joined(stems: Iterable[str]) -> str:
    return "".join(stem + " " * (not is_unspaced(stem)) for stem in stems).strip()


def _stems(text: str, language: str) -> list[tuple[str, bool]]:
    way, runs, done = wording(language), list[str](), None
    for start, end, _, _ in way.words(text):
        if done is not None and text[done:start] in ("-", "‐", "‑"):
            runs[-1] += text[start:end]
        else:
            runs.append(text[start:end])
        done = end
    return [(way.stem(run), way.is_stop_word(run)) for run in runs]


def uses_of(
    found: Sequence[Occurrence], spans: Spans, chances: NDArray[np.float64], chosen: Ints
) -> list[Use]:
    occurrences = map(found.__getitem__, spans.occurrence[chosen].tolist())
    fields = (each[chosen].tolist() for each in (spans.start, spans.end, chances))
    return list(map(Use, occurrences, *fields))


def pool(
    phrases: Sequence[str],
    found: Sequence[Sequence[Occurrence]],
    listed: Iterable[Spans],
    chooser: Chooser,
    memory: Memory,
) -> Pool:
    """Takes each phrase's occurrences, and the spans that `list_spans` gives for them."""
    every, language = list(chain.from_iterable(found)), memory.language
    sizes = np.array(list(map(len, found)))
    phrase_of = np.repeat(np.arange(len(found)), sizes)
    spans, chances = _likely(listed, chooser)
    order = np.lexsort((spans.end, spans.start, spans.occurrence))
    members: list[dict[str, list[int]]] = [defaultdict(list) for _ in phrases]
    uses, owners = {}, phrase_of[spans.occurrence].tolist()
    for place, use in zip(order.tolist(), uses_of(every, spans, chances, order), strict=True):
        if whole := completed(use, memory):
            uses[place] = whole
            members[owners[place]][wording_key(whole.text, language)].append(place)
    keys = [_commonest(own, uses) for own in members]
    groups = [own[key] for own, chosen in zip(members, keys, strict=True) for key in chosen]
    phrase = np.repeat(np.arange(len(found)), list(map(len, keys)))
    if not groups:
        return Pool(phrase, [], [], {})

    places = np.array(list(chain.from_iterable(groups)))
    row = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    weights = chances[places] / np.bincount(row, chances[places])[row]
    features = {
        name: np.bincount(row, weights * own[places]) for name, own in spans.features.items()
    }
    votes = _Votes(phrase, phrase_of, row, spans.occurrence[places], chances[places])
    features |= _votes(votes, every, phrases, sizes) | _nesting(votes, every)
    firsts = [uses[group[0]] for group in groups]
    features |= _likeness(keys, firsts, found, features["share of votes"].tolist(), language)
    flat = list(chain.from_iterable(keys))
    return Pool(phrase, flat, [[uses[place] for place in group] for group in groups], features)


def _likely(listed: Iterable[Spans], chooser: Chooser) -> tuple[Spans, NDArray[np.float64]]:
    """With their probabilities, and only those features that translations take over."""
    parts = []
    for occurrence, start, end, features in listed:
        chances = probabilities(scores := chooser.scores(features), occurrence)
        kept = np.flatnonzero(chances >= _LEAST_PROBABILITY)
        columns: list[NDArray[Any]] = [occurrence, start, end, chances, scores]
        columns += [features[name] for name in _AVERAGED]
        parts.append([each[kept] for each in columns])
    occurrence, start, end, chances, *values = map(np.concatenate, zip(*parts, strict=True))
    taken = dict(zip(("span score", *_AVERAGED), values, strict=True))
    return Spans(occurrence, start, end, taken), chances


def _commonest(members: dict[str, list[int]], uses: dict[int, Use]) -> list[str]:
    totals = {key: sum([uses[n].probability for n in places]) for key, places in members.items()}
    return sorted(totals, key=lambda key: (-totals[key], key))[:_MOST_TRANSLATIONS]


class _Votes:
    """For each translation, how likely each occurrence is to have it, where that is not zero."""

    def __init__(
        self, phrase: Ints, phrase_of: Ints, rows: Ints, places: Ints, chances: NDArray[np.float64]
    ) -> None:
        self.phrase, self.phrase_of = phrase, phrase_of  # of each translation; of each occurrence
        cells, cell_of = np.unique(rows * len(phrase_of) + places, return_inverse=True)
        self.translation, self.occurrence = np.divmod(cells, len(phrase_of))
        self.values = np.bincount(cell_of, chances)
        self.totals = np.bincount(self.translation, self.values)


def _votes(
    votes: _Votes, found: Sequence[Occurrence], phrases: Sequence[str], sizes: Ints
) -> Features:
    """An occurrence says more if the phrase stands by itself there, and is spelt as asked."""
    phrase, totals, small = votes.phrase, votes.totals, [each.lower() for each in phrases]
    kinds = [
        (not any(each.neighbours), each.is_label, each.spelling.lower() == small[own])
        for each, own in zip(found, votes.phrase_of.tolist(), strict=True)
    ]
    features: Features = {
        "votes": np.log(totals),
        "best vote": _greatest(votes.translation, votes.values),
        "share of votes": totals / sizes[phrase],
        "lead": np.log(totals / _greatest(phrase, totals)[phrase]),
        "clear votes": np.log1p(np.bincount(votes.translation, votes.values > 0.5)),
        "occurrences": np.log(sizes[phrase]),
        "share with any translation": np.bincount(phrase, totals)[phrase] / sizes[phrase],
    }
    for name, is_kind in zip(("bare", "named", "alike"), np.array(kinds).T, strict=True):
        total = np.bincount(votes.translation, votes.values * is_kind[votes.occurrence])
        possible = np.bincount(votes.phrase_of, is_kind)[phrase]
        features[f"{name} votes"] = np.log(total + 0.05)
        features[f"share of {name} votes"] = total / (possible + 0.5)
    return features


def _nesting(votes: _Votes, found: Sequence[Occurrence]) -> Features:
    """A translation that always comes with the same neighbour of the phrase may include it."""
    features: Features = {}
    sides = zip(*(each.neighbours for each in found), strict=True)
    for side, keys in zip(("before", "after"), sides, strict=True):
        ids = np.array(list(map(stem_id, keys)))[votes.occurrence]  # zero for none
        cells, cell_of = np.unique(owned_ids(votes.translation, ids), return_inverse=True)
        most = _greatest(cells >> 32, np.bincount(cell_of, votes.values * (ids != 0)))
        features[f"same word {side}"] = most / (votes.totals + 0.5)
    return features


def _likeness(
    keys: list[list[str]],
    firsts: list[Use],
    found: Sequence[Sequence[Occurrence]],
    shares: list[float],
    language: str,
) -> Features:
    """How each translation compares with its phrase's other ones, and with the phrase's pairs."""
    rows, remaining = [], zip(firsts, shares, strict=True)
    for own, occurrences in zip(keys, found, strict=True):
        uses = dict(zip(own, remaining, strict=False))
        kinds = {key: translation_key(use.text, language) for key, (use, _) in uses.items()}
        targets = [f" {' '.join(each.target.keys)} " for each in occurrences]
        for key, (use, _) in uses.items():
            longer = parts = rewordings = 0.0
            for other, (_, share) in uses.items():
                longer += share * (key != other and key in other)
                parts += share * (key != other and other in key)
                rewordings += share * (kinds[key] == kinds[other])
            _, stems, starts, *_ = use.occurrence.target
            run = " ".join(stems[bisect_left(starts, use.start) : bisect_left(starts, use.end)])
            # How many of the targets hold these stems in a row, wherever that may be.
            holding = sum(map(str.__contains__, targets, repeat(f" {run} "))) / len(targets)
            is_copy = letters_of(use.occurrence.spelling) == letters_of(use.text)
            rows.append((longer, parts, rewordings, holding, is_copy))
    return dict(zip(_LIKENESS, np.array(rows).T, strict=True))


def _greatest(groups: Ints, values: NDArray[np.number]) -> NDArray[np.float64]:
    greatest = np.zeros(groups.max() + 1)
    np.maximum.at(greatest, groups, values)
    return greatest
