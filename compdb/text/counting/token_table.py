"""Many sentences as one table of tokens, so that numpy can look at all their runs at once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from operator import ne

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import ByteColumn
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tags import TAG, TAGS
from compdb.text.analysis.tokens import MARK

Ints = NDArray[np.int64]

_PADDING = 4  # further than any rule looks beyond a run


class TokenTable:
    """The sentences end to end, with an EDGE token before each and padding after the last."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        edge = bytes([TAG["EDGE"]])
        self.text = "".join(sentence.text for sentence in sentences)
        lemmas = "".join(f"{MARK} {s.lemmas} " for s in sentences) + f"{MARK} " * _PADDING
        self.lemmas, self._lemma_bytes = lemmas[:-1].split(" "), ByteColumn.cut(lemmas, " ")
        tags = b"".join(edge + sentence.tags for sentence in sentences) + edge * _PADDING
        self.tags = np.frombuffer(tags, np.uint8).astype(np.int64)
        self._kind_of: dict[str, int] = {}
        self.lemma_kind = _numbered(self.lemmas, self._kind_of)
        self.is_word = self.lemma_kind != self._kind_of[MARK]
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

    def runs(self, starts: Ints, lengths: Ints | int) -> ByteColumn:
        """The lemmas of each, joined by spaces."""
        each = self._lemma_bytes
        begins = each.starts[starts]
        return ByteColumn(each.buffer, begins, each.starts[starts + lengths] - 1 - begins)

    def is_spelled_as_lemmas(self, starts: Ints, length: int) -> NDArray[np.bool_]:
        """True where each word is its own lemma, with one space between."""
        last = starts + length - 1
        other_words, other_gaps = self._irregularities
        return (other_words[last + 1] == other_words[starts]) & (
            other_gaps[last] == other_gaps[starts]
        )

    @cached_property
    def _irregularities(self) -> tuple[Ints, Ints]:
        """How many words, and how many gaps after them, there are before each token."""
        is_other = np.fromiter(map(ne, self.spellings, self.lemmas), bool, len(self.spellings))
        characters = np.frombuffer(f"{self.text}.".encode("utf-32-le"), np.uint32)
        is_space = characters.take(self.end, mode="clip") == ord(" ")
        is_space &= np.roll(self.start, -1) == self.end + 1
        return np.append(0, np.cumsum(is_other)), np.append(0, np.cumsum(~is_space))

    def lemmas_at(self, start: int, length: int) -> str:
        return " ".join(self.lemmas[start : start + length])


def _numbered(texts: list[str], numbers: dict[str, int]) -> Ints:
    """Each text's kind: the index of its first occurrence. `numbers` is filled with these."""
    return np.fromiter(map(numbers.setdefault, texts, count()), np.int64, len(texts))
