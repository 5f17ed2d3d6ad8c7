"""Tells a revision of a document from another document under the same name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from compdb.analysis.tokens import fold

# Unrelated manuals share stock phrases, and perhaps a legal notice. In doubt, both stay.
_MIN_KEPT = 0.25
_MIN_INHERITED = 0.1
_NEARLY_ALL = 0.8
# A short note can lose every phrase in one edit, so there the longer words are compared too.
_SHORT_TEXT_WORDS = 60
_MIN_SHARED_WORDS = 0.4
_SAMPLE_SIZE = 100_000

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Kinship:
    kept: float  # the share of the old text's three-word phrases that the new one has
    inherited: float  # the share of the new text's that the old one had
    shared_words: float  # for a short old text

    @property
    def is_extension(self) -> bool:
        return self.kept >= _NEARLY_ALL

    @property
    def is_revision(self) -> bool:
        return (
            self.is_extension
            or (self.kept >= _MIN_KEPT and self.inherited >= _MIN_INHERITED)
            or self.shared_words >= _MIN_SHARED_WORDS
        )


def kinship(old: Iterable[str], new: Iterable[str], old_words: int) -> Kinship:
    if old_words == 0:
        return Kinship(1, 0, 0)  # there is nothing to lose
    old_phrases, old_vocabulary = _marks(old, old_words)
    new_phrases, new_vocabulary = _marks(new, old_words)
    shared = len(old_phrases & new_phrases)
    return Kinship(
        shared / max(len(old_phrases), 1),
        shared / max(len(new_phrases), 1),
        len(old_vocabulary & new_vocabulary) / max(len(old_vocabulary), len(new_vocabulary), 1),
    )


def _marks(sentences: Iterable[str], old_words: int) -> tuple[set[int], set[str]]:
    stride = 1 + old_words // _SAMPLE_SIZE
    phrases: set[int] = set()
    vocabulary: set[str] = set()
    for sentence in sentences:
        words = _WORD.findall(fold(sentence))
        for start in range(max(len(words) - 2, 1)):
            if (mark := crc32(" ".join(words[start : start + 3]).encode())) % stride == 0:
                phrases.add(mark)
        if old_words < _SHORT_TEXT_WORDS:
            vocabulary.update([word for word in words if len(word) > 3] or words)
    return phrases, vocabulary
