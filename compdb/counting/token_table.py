"""Many sentences as one table of tokens, so that numpy can look at all their runs at once."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.sentences import Sentence
from compdb.analysis.tags import TAG, TAGS
from compdb.analysis.tokens import MARK

Ints = NDArray[np.int64]

_PADDING = 4  # further than any rule looks beyond a run


class TokenTable:
    """The sentences end to end, with an EDGE token before each and padding after the last."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        edge = bytes([TAG["EDGE"]])
        self.text = "".join(sentence.text for sentence in sentences)
        self.lemmas = f" {MARK} ".join(["", *(s.lemmas for s in sentences)]).split(" ")[1:]
        self.lemmas += [MARK] * _PADDING
        tags = b"".join(edge + sentence.tags for sentence in sentences) + edge * _PADDING
        self.tags = np.frombuffer(tags, np.uint8).astype(np.int64)
        self.is_word = np.array([lemma != MARK for lemma in self.lemmas])
        self._kind_of: dict[str, int] = {}
        self.lemma_kind = _numbered(self.lemmas, self._kind_of)
        # These leave out the padding.
        sizes = [len(sentence.tags) + 1 for sentence in sentences]
        self.sentence = np.repeat(np.arange(len(sentences)), sizes)
        self.first = np.cumsum([1, *sizes])  # each sentence's first token
        spans = np.frombuffer(b"".join(bytes(4) + s.spans for s in sentences), "<u2").reshape(-1, 2)
        self.origins = np.cumsum([0, *(len(sentence.text) for sentence in sentences)])
        self.start, self.end = (spans + self.origins[self.sentence, None]).T
        self.spellings = self.slices(self.start, self.end)
        self.spelling_kind = _numbered(self.spellings, {})

    def __len__(self) -> int:
        return len(self.tags)

    def slices(self, start: Ints, end: Ints) -> list[str]:
        return [self.text[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]

    def has_tag(self, *names: str) -> NDArray[np.bool_]:
        return np.isin(TAGS, names)[self.tags]

    def among(self, lemmas: frozenset[str]) -> NDArray[np.bool_]:
        kinds = np.zeros(len(self), bool)
        kinds[[self._kind_of[lemma] for lemma in lemmas if lemma in self._kind_of]] = True
        return kinds[self.lemma_kind]

    def lemmas_at(self, start: int, length: int) -> str:
        return " ".join(self.lemmas[start : start + length])


def _numbered(texts: list[str], numbers: dict[str, int]) -> Ints:
    """For each text, the place where it first occurs. `numbers` is filled with these."""
    return np.fromiter(map(numbers.setdefault, texts, count()), np.int64, len(texts))
