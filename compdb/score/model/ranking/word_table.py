"""What the labelled fields say of a word: how widely it is used, and how often in terms."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats

# How often the fields use the word and what share of them do, and then how far it lifts the
# log-odds of a candidate in each role.
COLUMNS = ("use", "spread", "alone", "as head", "as modifier")
STEPS = 16  # in a unit
_ENDING_LETTERS = 4
_FIRST_IDEOGRAPH = "\u3400"  # from here on, one character is an ending

Keys = NDArray[np.uint32]


def word_keys(words: list[str]) -> Keys:
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32, len(words))


def endings(words: list[str]) -> list[str]:
    """Keys of the words' endings, for unknown words. The space sets them apart from lemmas."""
    sizes = (1 if word[-1:] >= _FIRST_IDEOGRAPH else _ENDING_LETTERS for word in words)
    return [f"… {word[-size:]}" for word, size in zip(words, sizes, strict=True)]


class WordTable(NamedTuple):
    """The values of one language's words and endings, by their sorted hashes."""

    keys: Keys
    values: NDArray[np.int8]  # a row for each of COLUMNS

    def look_up(self, words: list[str]) -> Floats:
        """A row for each of COLUMNS, with 0 for an unknown word."""
        keys = word_keys(words)
        places = np.searchsorted(self.keys, keys) % len(self.keys)
        return self.values[:, places] * (self.keys[places] == keys) / STEPS
