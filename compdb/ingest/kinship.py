"""Tells a revision of a document from another document under the same name."""

import re
from collections.abc import Iterable
from zlib import crc32

from compdb.analysis.tokens import fold

# Unrelated manuals share a few stock phrases; even a heavy revision keeps far more than this.
_MIN_SHARED_PHRASES = 0.15
# A short note can lose every phrase in one edit, so there the longer words are compared.
_SHORT_TEXT_WORDS = 60
_MIN_SHARED_WORDS = 0.5
_SAMPLE_SIZE = 100_000

_WORD = re.compile(r"\w+")


def kinship(old: Iterable[str], new: Iterable[str], old_words: int) -> float:
    """How much two texts have in common, where 1 is the least that makes one a revision."""
    if old_words == 0:
        return 1  # there is nothing to lose
    is_short = old_words < _SHORT_TEXT_WORDS
    stride = 1 + old_words // _SAMPLE_SIZE
    old_marks, new_marks = (_marks(sentences, is_short, stride) for sentences in (old, new))
    # Against the old text where it is short, and never a mere handful: a stub that repeats a
    # manual's title must not replace it.
    base = len(old_marks) if is_short else max(min(len(old_marks), len(new_marks)), 40)
    share = len(old_marks & new_marks) / max(base, 1)
    return share / (_MIN_SHARED_WORDS if is_short else _MIN_SHARED_PHRASES)


def _marks(sentences: Iterable[str], is_short: bool, stride: int) -> set[int]:
    marks: set[int] = set()
    for sentence in sentences:
        words = _WORD.findall(fold(sentence))
        if is_short:
            items = [word for word in words if len(word) > 3] or words
        else:
            items = [" ".join(words[start : start + 3]) for start in range(max(len(words) - 2, 1))]
        marks.update(mark for item in items if (mark := crc32(item.encode())) % stride == 0)
    return marks
