"""Describes each candidate by numbers, in groups that can be explained to a lexicographer."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tags import BASE, TAG, TAGS
from compdb.counting.identity import MAX_WORDS
from compdb.model.evidence import Floats
from compdb.model.ranking.candidates import FITTED_WORDS, Candidates, Columns
from compdb.model.ranking.lexicon import CAPITALISED, KINDS, LOWER_CASE, VECTOR_PIPELINES

_NEIGHBOURS = {
    "noun": ["NOUN"], "name": ["PROPN", "X"], "adjective": ["ADJ"], "verb": ["VERB"],
    "preposition": ["ADP"], "determiner": ["DET", "PRON"], "auxiliary": ["AUX", "PART"],
    "conjunction": ["CCONJ", "SCONJ"], "number": ["NUM", "SYM"], "mark": ["PUNCT"],
    "edge": ["EDGE"], "adverb": ["ADV", "INTJ"],
}  # fmt: skip
_NEIGHBOUR = np.array([[tag in kind for kind in _NEIGHBOURS.values()].index(True) for tag in TAGS])
_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB")
_CLASS = np.array([(*_CLASSES, tag).index(tag) for tag in TAGS])
_CONTINUES = np.isin(TAGS, ["NOUN", "PROPN", "ADJ"])
# Terms are linked by a bare "of" far more than by any other preposition.
_LINKS = {"of": 1, "de": 1, "d'": 1, "van": 1, "à": 2, "en": 2, "du": 3, "des": 3}
_MARKS = {"hyphen": re.compile("-"), "digit": re.compile(r"\d"), "sign": re.compile(r"[^\w'-]|_")}
_MATHEMATICAL = re.compile("[\u0370-\u03ff\u2070-\u209f\U0001d400-\U0001d7ff]")
_COMMON_SHORT_WORD = 4.4  # Zipf


def grammar(rows: Candidates) -> Columns:
    ngrams = rows.ngrams
    for size in range(1, MAX_WORDS):
        yield f"over {size} words", ngrams.words > size
    yield "shaped", ngrams.shaped / ngrams.evidence
    yield "function words", ngrams.words - rows.content_words
    outermost = ngrams.words[ngrams.contexts.row] - 1
    powers = BASE ** np.arange(MAX_WORDS)
    for name, depth in (("head", 0), ("second", np.minimum(outermost, 1)), ("outer", outermost)):
        tags = rows.pattern // powers[outermost - depth if rows.head_first else depth] % BASE
        shares = rows.shares(_CLASS[tags], len(_CLASSES) + 1)[:-1]
        yield from zip((f"{name} {tag}" for tag in _CLASSES), shares, strict=True)
    digits = np.array([rows.pattern // power % BASE for power in powers[:-1].tolist()])
    for tag in ("ADP", "DET", "VERB"):
        yield f"holds {tag}", rows.share(np.logical_or.reduce(digits == TAG[tag]))


def boundaries(rows: Candidates) -> Columns:
    ngrams = rows.ngrams
    for side, tags in (("left", rows.left), ("right", rows.right)):
        shares = rows.shares(_NEIGHBOUR[tags], len(_NEIGHBOURS))
        yield from zip((f"{side} {kind}" for kind in _NEIGHBOURS), shares, strict=True)
        yield f"{side} variety", np.log(np.count_nonzero(shares, axis=0))
        yield f"{side} evenness", -np.log(sum(shares**2))
        yield f"{side} commonest", shares.max(axis=0)
    yield "contexts", np.log(np.bincount(ngrams.contexts.row)) * rows.damping
    free = rows.share(~_CONTINUES[rows.left] & ~_CONTINUES[rows.right])
    yield "free", free
    yield "never free", free == 0
    yield "free evidence", np.log1p(free * ngrams.evidence) * rows.damping
    for side in ("left", "right"):
        yield f"always extended {side}", ngrams.always_extended(side)
        # The share of occurrences that are extended, a quarter less if the extensions all differ.
        total, squares = ngrams.counts[f"{side}_sum"], ngrams.counts[f"{side}_squares"]
        yield f"extended {side}", total.astype(float) ** 2 / squares.clip(1) / ngrams.evidence


def repetition(rows: Candidates) -> Columns:
    words = rows.background.words
    yield "evidence", np.log(rows.joint_evidence) * rows.damping
    yield "once", rows.joint_evidence == 1
    yield "corpus", np.full(len(rows), np.log(min(words, FITTED_WORDS)))
    own, phrase = np.log(rows.ngrams.evidence), rows.ngrams.words > 1
    for name, values in rows.summary("word evidence", rows.log_evidence):
        yield name, np.multiply(values, rows.damping)
        yield f"share of {name}", (own - values) * phrase * rows.damping
    mutual = own - np.log(words) - rows.total(rows.log_evidence - np.log(words))
    yield "mutual information", mutual / np.maximum(rows.content_words - 1, 1) * rows.damping


def keyness(rows: Candidates) -> Columns:
    zipf = np.maximum(rows.known.zipf, 1)
    here = (rows.log_evidence - np.log(rows.background.words)) / np.log(10) + 9
    yield from rows.summary("zipf", zipf)
    yield from rows.summary("keyness", here - zipf)
    yield from rows.ends("unknown", rows.known.zipf == 0)


def spelling(rows: Candidates) -> Columns:
    for name, share in rows.spellings._asdict().items():
        yield name, share
        yield f"always {name}", share == 1
    yield "variants", rows.joint_evidence > rows.ngrams.evidence
    for name, pattern in _MARKS.items():
        yield from rows.ends(name, _matches(pattern, rows.vocabulary))


def meaning(rows: Candidates) -> Columns:
    """What only the languages with word vectors and examples have."""
    known = rows.known
    for language in VECTOR_PIPELINES:
        yield language, np.full(len(rows), language == rows.language)
    for kind, likeness in zip(KINDS, known.likeness, strict=True):
        yield from rows.ends(f"like {kind}", likeness)
    for kind in ("vague_modifier", "vague_noun", "document"):
        listed = known.example == KINDS.index(kind) + 1
        yield from rows.ends(f"listed {kind}", listed)
        yield f"listed {kind} mean", rows.total(listed) / rows.content_words
    for casing in (0, LOWER_CASE, CAPITALISED):
        yield from rows.ends(f"casing {casing}", known.casing == casing)
    yield from rows.ends("headless", known.headless)
    links = np.array([_LINKS.get(word, 0) for word in rows.vocabulary])
    for link in sorted(set(_LINKS.values())):
        yield f"link {link}", rows.holds(links == link)


def holds_symbol(rows: Candidates) -> NDArray[np.bool_]:
    """Whether it has a variable, such as "radius r" or "Cp"; "DC motor" and "X axis" have none."""
    letter = rows.letters == 1
    pair = (rows.letters == 2) & (rows.known.zipf < _COMMON_SHORT_WORD)
    greek = _matches(_MATHEMATICAL, rows.vocabulary) & (rows.language != "el")
    return (
        letter[rows.head]
        | (letter[rows.outer] & (rows.head_first | (rows.spellings.capital < 0.5)))
        | (rows.holds(pair) & (rows.spellings.inner_capital < 0.5))
        | rows.holds(greek)
    )


def _matches(pattern: re.Pattern[str], words: list[str]) -> NDArray[np.bool_]:
    starts = np.cumsum([0, *map(len, words)])
    places = [match.start() for match in pattern.finditer("".join(words))]
    return np.bincount(np.searchsorted(starts, places, "right") - 1, minlength=len(words)) > 0


_NEUTRAL_GROUPS: dict[str, Callable[[Candidates], Columns]] = {
    "its length and parts of speech": grammar,
    "whether it stands as a phrase of its own": boundaries,
    "how often it and its words occur": repetition,
    "how much more common its words are here than in general language": keyness,
    "its spelling: capitals, plurals, digits": spelling,
}
_GROUPS = _NEUTRAL_GROUPS | {"the kind of its words: classifying, vague or names": meaning}


class Description(NamedTuple):
    inputs: Floats  # a row for each feature
    names: tuple[str, ...]
    groups: tuple[str, ...]  # the label of each feature's group


def describe(rows: Candidates, is_neutral: bool) -> Description:
    """A neutral description uses nothing that only some languages have."""
    groups = _NEUTRAL_GROUPS if is_neutral else _GROUPS
    features = [(column, name, label) for label in groups for name, column in groups[label](rows)]
    columns, names, labels = zip(*features, strict=True)
    return Description(np.array(columns, np.float64), names, labels)
