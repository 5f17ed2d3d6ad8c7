"""Describes each candidate by numbers, in groups that can be explained to a lexicographer."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints
from compdb.score.model.ranking.candidates import FITTED_WORDS, Candidates, Columns
from compdb.score.model.ranking.lexicon import CAPITALISED, KINDS, LOWER_CASE, MODIFIERS
from compdb.score.model.ranking.word_table import COLUMNS, WordTable, endings
from compdb.text.analysis.tags import BASE, TAG, TAGS
from compdb.text.counting.counters import MARKUP, WORDING
from compdb.text.counting.identity import MAX_WORDS
from compdb.text.languages import profile

LABELLED_LANGUAGES = ("en", "de", "fr", "nl", "ja", "zh")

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
_LINK_GROUPS = 3
_MARKS = {"hyphen": re.compile("-"), "digit": re.compile(r"\d"), "sign": re.compile(r"[^\w'-]|_")}
_MATHEMATICAL = re.compile("[\u0370-\u03ff\u2070-\u209f\U0001d400-\U0001d7ff]")
_PLACEHOLDER = re.compile(r"(.)\1{3,}")  # "YYYY", "xxxx"
_COMMON_SHORT_WORD = 4.4  # Zipf


def grammar(rows: Candidates) -> Columns:
    ngrams = rows.ngrams
    for size in range(1, MAX_WORDS):
        yield f"over {size} words", ngrams.words > size
    yield "shaped", rows.shaped_share
    yield "function words", ngrams.words - rows.content_words
    outermost = ngrams.words.clip(max=MAX_WORDS)[ngrams.contexts.row] - 1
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
    yield from rows.summary("zipf", np.maximum(rows.known.zipf, 1))
    yield from rows.summary("keyness", rows.keyness)
    yield from rows.ends("unknown", rows.known.zipf == 0)


def spelling(rows: Candidates) -> Columns:
    for name, share in rows.spellings._asdict().items():
        yield name, share
        yield f"always {name}", share == 1
    yield "variants", rows.joint_evidence > rows.ngrams.evidence
    yield from rows.ends("letters", np.log(rows.letters))
    for name, pattern in _MARKS.items():
        yield from rows.ends(name, _matches(pattern, rows.vocabulary))


def markup(rows: Candidates) -> Columns:
    for counter in MARKUP:
        yield from _cue(rows, counter.name, rows.ngrams.frequency)


def wording(rows: Candidates) -> Columns:
    for counter in WORDING:
        yield from _cue(rows, counter.name, rows.ngrams.evidence)


def _cue(rows: Candidates, name: str, whole: Ints) -> Columns:
    """Read as a share, so that copies of a text add nothing."""
    share = rows.ngrams.counts[name] / whole
    yield f"{name} share", share
    yield f"{name} evidence", np.log1p(share * rows.ngrams.evidence) * rows.damping
    yield f"ever {name}", share > 0


def fixedness(rows: Candidates) -> Columns:
    """Whether general language has it as an expression, or as one word: "roll back", "rollback"."""
    words, joined = rows.ngrams.words, partial(rows.general.joined, rows.known)
    is_phrase = (words > 1) & (words <= MAX_WORDS)
    yield "listed", joined(rows.in_order, " ")["is_compound"] & is_phrase
    yield "ends as listed", joined(rows.last_two, " ")["is_compound"] & (words > 2)
    for name, joint in (("closed", ""), ("hyphenated", "-")):
        entries = joined(rows.in_order, joint)
        yield f"{name} zipf", entries["zipf"] * is_phrase
        yield f"{name} known", (entries["casing"] > 0) & is_phrase
    yield from rows.ends("heads listed", np.log1p(rows.known.heads, dtype=float))
    yield from rows.ends("modifies listed", np.log1p(rows.known.modifies, dtype=float))


def meaning(rows: Candidates, table: WordTable) -> Columns:
    for language in LABELLED_LANGUAGES:
        yield language, np.full(len(rows), language == rows.language)
    yield from _in_other_fields(rows, table)
    yield from _kinds_of_word(rows)


def _in_other_fields(rows: Candidates, table: WordTable) -> Columns:
    of_words = table.look_up(rows.vocabulary)
    for name, values in zip(COLUMNS, of_words, strict=True):
        yield from rows.ends(name, values)
        yield f"{name} mean", rows.total(values) / rows.content_words
    # "Account" is an everyday word, but few fields use it as much as bookkeeping does.
    use_here = rows.log_evidence - np.log(rows.background.words / FITTED_WORDS)
    yield from rows.ends("use beyond others", use_here.clip(0) - of_words[0])
    for name, values in zip(COLUMNS[2:], table.look_up(endings(rows.vocabulary))[2:], strict=True):
        yield from rows.ends(f"ending {name}", values)


def _kinds_of_word(rows: Candidates) -> Columns:
    """All are 0 in a language without word vectors and examples."""
    known = rows.known
    for kind, likeness in zip(KINDS, known.likeness, strict=True):
        yield from rows.ends(f"like {kind}", likeness)
    for kind in ("vague_modifier", "vague_noun", "document", "passing", "generic", "widget"):
        listed = known.example == KINDS.index(kind) + 1
        # As the head of a phrase, a listed modifier is a noun: "host key", "factory default".
        is_noun = (rows.ngrams.words > 1) & (kind in MODIFIERS)
        as_head = listed[rows.head]
        yield f"listed {kind} head", as_head & ~is_noun
        yield f"listed {kind} outer", listed[rows.outer]
        yield f"listed {kind} mean", (rows.total(listed) - as_head * is_noun) / rows.content_words
    for casing in (0, LOWER_CASE, CAPITALISED):
        yield from rows.ends(f"casing {casing}", known.casing == casing)
    yield from rows.ends("headless", known.headless)
    groups = dict(enumerate(profile(rows.language).clues.links))
    for link in range(_LINK_GROUPS):
        is_link = np.array([word in groups.get(link, ()) for word in rows.vocabulary])
        yield f"link {link + 1}", rows.holds(is_link)


def holds_symbol(rows: Candidates) -> NDArray[np.bool_]:
    """Whether it has a variable, such as "radius r" or "Cp"; "DC motor" and "X axis" have none."""
    letter = rows.letters == 1
    pair = (rows.letters == 2) & (rows.known.zipf < _COMMON_SHORT_WORD)
    greek = _matches(_MATHEMATICAL, rows.vocabulary) & (rows.language != "el")
    placeholder = np.array([bool(_PLACEHOLDER.fullmatch(word)) for word in rows.vocabulary])
    return (
        letter[rows.head]
        | (letter[rows.outer] & (rows.head_first | (rows.spellings.capital < 0.5)))
        | (rows.holds(pair) & (rows.spellings.inner_capital < 0.5))
        | rows.holds(greek | placeholder)
    )


def _matches(pattern: re.Pattern[str], words: list[str]) -> NDArray[np.bool_]:
    starts = np.cumsum([0, *map(len, words)])
    places = [match.start() for match in pattern.finditer("".join(words))]
    return np.bincount(np.searchsorted(starts, places, "right") - 1, minlength=len(words)) > 0


Group = Callable[[Candidates], Columns]
_NEUTRAL_GROUPS: list[Group] = [grammar, boundaries, repetition, keyness, spelling, markup, wording]


class Description(NamedTuple):
    """The network's inputs for some candidates."""

    inputs: Floats  # a row for each feature
    names: tuple[str, ...]
    groups: tuple[str, ...]  # the name of each feature's group


def describe(rows: Candidates, table: WordTable | None) -> Description:
    """Without a table, it uses nothing that only the labelled languages have."""
    groups = {group.__name__: group(rows) for group in _NEUTRAL_GROUPS}
    if table:
        groups |= {"fixedness": fixedness(rows), "meaning": meaning(rows, table)}
    features = [(column, name, group) for group in groups for name, column in groups[group]]
    columns, names, labels = zip(*features, strict=True)
    return Description(np.array(columns, np.float64), names, labels)
