"""Tells a revision of a text from another text. In doubt it is another, so that both stay.

Texts are compared by their three-word phrases. Boilerplate is no kinship, and shows in three ways:
it reads like a legal or safety notice, other documents have it too, or it lies in one or two pieces
while nothing else is alike, not even in its subject.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from compdb.ingest.lines import word_count
from compdb.ingest.planning.legal_notices import is_legal, legal_notices
from compdb.text.analysis.tokens import fold


class Overlap(NamedTuple):
    kept: float  # the share of the old text's phrases that the new one has
    inherited: float  # the share of the new text's that the old one had

    def reaches(self, least: "Overlap") -> bool:
        return self.kept >= least.kept and self.inherited >= least.inherited


class _Demands(NamedTuple):
    """A revision meets any one of these."""

    extended: Overlap
    shortened: Overlap
    same_opening: Overlap  # where the texts begin alike, as they do under one title
    scattered: Overlap  # beside the longest pieces that the texts share
    shared_words: float  # as a short note can lose every phrase in one edit
    body_words: int  # so many, before or after all that is shared, may be a document's whole body


_USUAL = _Demands(
    Overlap(0.95, 0), Overlap(0.25, 0.95), Overlap(0.6, 0.3), Overlap(0.33, 0.15), 0.4, 40
)
_STRICT = _Demands(
    Overlap(0.98, 0), Overlap(0.8, 0.98), Overlap(0.8, 0.5), Overlap(0.6, 0.5), 1, 12
)
_EXTENDED = 0.8
_SAME_OPENING = 0.7
_SHORT_NOTE_WORDS = 30
_BOILERPLATE_PIECES = 2  # one before the text, and one after
# A text that others hold nearly whole is a version of theirs, not made of boilerplate.
_MOST_BOILERPLATE = 0.9
_LEAST_BODY_WORDS = 8
_LARGE_BODY = 0.25  # of the old text, which is too much to lose wherever it lies
_SAME_SUBJECT = 0.4  # the share of a passage's words that the other text uses too

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Kinship:
    is_revision: bool
    is_extension: bool  # the new text has nearly all of the old one
    inherited: float


def kinship(
    old: Sequence[str], new: Sequence[str], elsewhere: Container[str] = (), *, strict: bool = False
) -> Kinship:
    """Compare two lists of sentences. Other documents too hold those that are `elsewhere`."""
    # A file that was read while it was being written breaks off in mid-sentence.
    if old and (whole := next((each for each in new if each.startswith(old[-1])), None)):
        old = [*old[:-1], whole]
    shared = set(old) & set(new)
    lost = [sentence for sentence in old if sentence not in shared]
    if not lost:
        return Kinship(True, True, _overlap(old, new).inherited)
    # Where what changes is legal wording too, that is the document and not a notice in it.
    if 2 * _length([sentence for sentence in lost if is_legal(sentence)]) <= _length(lost):
        notices = {sentence for piece in _pieces(old, shared) for sentence in legal_notices(piece)}
        old, new = _without(old, notices), _without(new, notices)
    demands, overlap = _STRICT if strict else _USUAL, _overlap(old, new)
    is_revision = _is_revision(old, new, demands)
    common = {sentence for sentence in old if sentence in elsewhere}
    if common and _length(_without(lost, common)) > (1 - _MOST_BOILERPLATE) * _length(old):
        is_revision &= _is_revision(_without(old, common), _without(new, common), demands)
    return Kinship(is_revision, is_revision and overlap.kept >= _EXTENDED, overlap.inherited)


def _is_revision(old: Sequence[str], new: Sequence[str], demands: _Demands) -> bool:
    overlap, shared = _overlap(old, new), set(old) & set(new)
    if _has_another_body(old, new, shared, demands):
        return False
    if overlap.reaches(demands.extended) or overlap.reaches(demands.shortened):
        return True
    if overlap.reaches(demands.same_opening) and _shared_words(old[:1], new[:1]) > _SAME_OPENING:
        return True
    longest = sorted(_pieces(old, shared), key=_length)[-_BOILERPLATE_PIECES:]
    pieces = {sentence for piece in longest for sentence in piece}
    if _overlap(_without(old, pieces), _without(new, pieces)).reaches(demands.scattered):
        return True
    return (
        _length(old) < _SHORT_NOTE_WORDS
        and _shared_words(_without(old, shared), _without(new, shared)) >= demands.shared_words
    )


def _has_another_body(
    old: Sequence[str], new: Sequence[str], shared: set[str], demands: _Demands
) -> bool:
    """Whether the texts share only a frame, however long, and speak of other things within it."""
    lost, gained = _without(old, shared), _without(new, shared)
    if min(_length(lost), _length(gained)) < _LEAST_BODY_WORDS:
        return False
    pieces = sorted(map(_length, _pieces(old, shared)), reverse=True)
    if _length(lost) >= _LARGE_BODY * _length(old):
        frame = pieces[:_BOILERPLATE_PIECES]
    elif _length(lost) >= demands.body_words:
        frame = pieces[:1]
    else:
        return False
    return (
        sum(frame) >= _MOST_BOILERPLATE * sum(pieces)
        and _share_known(lost, new) < _SAME_SUBJECT
        and _share_known(gained, old) < _SAME_SUBJECT
    )


def _share_known(passage: Sequence[str], text: Sequence[str]) -> float:
    words = _vocabulary(passage)
    return len(words & _vocabulary(text)) / max(len(words), 1)


def _shared_words(old: Sequence[str], new: Sequence[str]) -> float:
    before, after = _vocabulary(old), _vocabulary(new)
    return len(before & after) / max(len(before), len(after), 1)


def _pieces(sentences: Sequence[str], shared: set[str]) -> list[list[str]]:
    """The unbroken runs of shared sentences."""
    return [list(run) for is_shared, run in groupby(sentences, shared.__contains__) if is_shared]


def _without(sentences: Sequence[str], others: set[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence not in others]


def _overlap(old: Sequence[str], new: Sequence[str]) -> Overlap:
    before, after = (set[int]().union(*map(_phrases, text)) for text in (old, new))
    shared = len(before & after)
    return Overlap(shared / max(len(before), 1), shared / max(len(after), 1))


@lru_cache(10_000)
def _phrases(sentence: str) -> tuple[int, ...]:
    words = _WORD.findall(fold(sentence))
    return tuple(hash(tuple(words[start : start + 3])) for start in range(max(len(words) - 2, 1)))


def _vocabulary(sentences: Sequence[str]) -> set[str]:
    words = _WORD.findall(fold(" ".join(sentences)))
    return {word for word in words if len(word) > 3} or set(words)


def _length(sentences: Sequence[str]) -> int:
    return sum(map(word_count, sentences))
