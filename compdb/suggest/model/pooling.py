"""Pools the spans of all of a phrase's pairs into translations, each with its features."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import Floats
from compdb.suggest.model.features import Features, Spans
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


class Pool(NamedTuple):
    """A phrase's possible translations, each with its key and its uses."""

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
    found: Sequence[Occurrence], spans: Spans, chances: NDArray[np.float64], chosen: Sequence[int]
) -> list[Use]:
    uses = []
    for place in chosen:
        occurrence = found[spans.occurrence[place]]
        words = occurrence.target.words
        start, end = words["start"][spans.first[place]], words["end"][spans.last[place]]
        uses.append(Use(occurrence, int(start), int(end), float(chances[place])))
    return uses


def pool(
    found: Sequence[Occurrence],
    spans: Spans,
    scores: Floats,
    chances: NDArray[np.float64],
    phrase: str,
    memory: Memory,
) -> Pool:
    language, likely = memory.language, np.flatnonzero(chances >= _LEAST_PROBABILITY)
    whole = [completed(use, memory) for use in uses_of(found, spans, chances, likely.tolist())]
    uses, likely = list(filter(None, whole)), likely[[use is not None for use in whole]]
    members = defaultdict(list)
    for place, use in enumerate(uses):
        members[wording_key(use.text, language)].append(place)
    totals = {key: sum(uses[n].probability for n in places) for key, places in members.items()}
    keys = sorted(totals, key=lambda key: (-totals[key], key))[:_MOST_TRANSLATIONS]
    if not keys:
        return Pool([], [], {})

    weights = np.zeros((len(keys), len(likely)))
    for row, key in enumerate(keys):
        weights[row, members[key]] = chances[likely[members[key]]]
    # A row for each translation, a column for each occurrence.
    votes = weights @ (spans.occurrence[likely, None] == np.arange(len(found)))
    weights /= weights.sum(axis=1, keepdims=True)
    averaged = weights @ np.array([spans.features[name][likely] for name in _AVERAGED]).T
    features = dict(zip(_AVERAGED, averaged.T, strict=True))
    features |= _votes(found, votes, phrase) | _overlaps(keys, votes.mean(axis=1))
    features["span score"] = weights @ scores[likely]
    firsts = [uses[members[key][0]] for key in keys]
    features["holding share"] = _holding_shares(found, firsts)
    kinds = np.array([translation_key(use.text, language) for use in firsts])
    features["share of its rewordings"] = (kinds[:, None] == kinds) @ votes.mean(axis=1)
    features |= _nesting(found, votes)
    features["is a copy"] = np.array(
        [letters_of(use.occurrence.spelling) == letters_of(use.text) for use in firsts]
    )
    return Pool(keys, [[uses[place] for place in members[key]] for key in keys], features)


def _votes(found: Sequence[Occurrence], votes: NDArray[np.float64], phrase: str) -> Features:
    """An occurrence says more if the phrase stands by itself there, and is spelt as asked."""
    is_bare, is_name, is_alike = np.array(
        [
            (not any(each.neighbours), each.is_label, each.spelling.lower() == phrase.lower())
            for each in found
        ]
    ).T
    features: Features = {
        "votes": np.log(votes.sum(axis=1)),
        "best vote": votes.max(axis=1),
        "share of votes": votes.mean(axis=1),
        "lead": np.log(votes.sum(axis=1) / votes.sum(axis=1).max()),
        "clear votes": np.log1p((votes > 0.5).sum(axis=1)),
        "occurrences": np.full(len(votes), np.log(len(found))),
        "share with any translation": np.full(len(votes), votes.sum() / len(found)),
    }
    for name, is_kind in (("bare", is_bare), ("named", is_name), ("alike", is_alike)):
        total = votes @ is_kind
        features[f"{name} votes"] = np.log(total + 0.05)
        features[f"share of {name} votes"] = total / (is_kind.sum() + 0.5)
    return features


def _nesting(found: Sequence[Occurrence], votes: NDArray[np.float64]) -> Features:
    """A translation that always comes with the same neighbour of the phrase may include it."""
    features: Features = {}
    for side, neighbours in zip(
        ("before", "after"), np.array([each.neighbours for each in found]).T, strict=True
    ):
        is_same = (neighbours[:, None] == neighbours) & (neighbours != 0)
        features[f"same word {side}"] = (votes @ is_same).max(axis=1) / (votes.sum(axis=1) + 0.5)
    return features


def _overlaps(keys: list[str], shares: NDArray[np.float64]) -> Features:
    is_within = np.array([[one != other and one in other for other in keys] for one in keys])
    return {"share of longer ones": is_within @ shares, "share of its parts": shares @ is_within}


def _holding_shares(found: Sequence[Occurrence], uses: Sequence[Use]) -> NDArray[np.float64]:
    """How many of the targets hold each use's stems in a row, wherever that may be."""
    targets = [each.target.words["stem"].tobytes() for each in found]
    shares = []
    for use in uses:
        words = use.occurrence.target.words
        first, stop = np.searchsorted(words["start"], (use.start, use.end))
        stems = words["stem"][first:stop].tobytes()
        shares.append(sum(stems in target for target in targets) / len(targets))
    return np.array(shares)
