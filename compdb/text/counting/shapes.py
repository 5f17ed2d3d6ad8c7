"""Which tag sequences could make a term."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from compdb.text.analysis.tags import BASE, TAGS, unpack
from compdb.text.languages import profile

_LETTERS = {
    "NOUN": "N", "PROPN": "N", "ADJ": "A", "VERB": "V", "ADV": "R", "ADP": "P", "DET": "D",
    "NUM": "9", "X": "X", "CCONJ": "C",
}  # fmt: skip
# A shape is listed if about one run in a hundred that has it is a term. V stands for participles,
# and for the nouns that the tagger takes for verbs.
_HEAD_LAST = re.compile(r"[NAVX]|[NA]{1,4}N|VN{1,3}|[NA]{1,2}VN|NV|[NA]?NP[NA]?N")
_HEAD_FIRST = re.compile(
    r"[NAVX]|A[NA]A?|N[NA]{1,2}|NA?V|NP[RA]|NP[9A]N|N(?:A?PN|PDN)A?|NPN[NV]|NPNPN|NPNA[NA]"
)
# The tags with the same letter count as one, and those with none as "-".
_ALPHABET = "-" + "".join(dict.fromkeys(_LETTERS.values()))
_LETTER_OF_TAG = np.array([_ALPHABET.index(_LETTERS.get(tag, "-")) for tag in TAGS])


@cache
def _is_term_shape(packed_letters: int, words: int, language: str) -> bool:
    letters = "".join(_ALPHABET[letter] for letter in unpack(packed_letters, words))
    rules = profile(language)
    shape = rules.term_shapes or (_HEAD_FIRST if rules.head_first else _HEAD_LAST)
    return re.fullmatch(shape, letters) is not None


def term_shaped(patterns: NDArray[np.int64], words: int, language: str) -> NDArray[np.bool_]:
    distinct, places = np.unique(patterns, return_inverse=True)
    place_values = BASE ** np.arange(words)
    letters = _LETTER_OF_TAG[distinct[:, None] // place_values % BASE]
    packed = letters @ place_values * letters.all(axis=1)
    verdicts = [_is_term_shape(each, words, language) for each in packed.tolist()]
    return np.array(verdicts, bool)[places]
