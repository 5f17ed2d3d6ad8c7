"""Which tag sequences could make a term."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tags import TAGS, unpack
from compdb.languages import profile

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


@cache
def _is_term_shape(pattern: int, words: int, language: str) -> bool:
    letters = "".join(_LETTERS.get(TAGS[tag], "-") for tag in unpack(pattern, words))
    shape = _HEAD_FIRST if profile(language).head_first else _HEAD_LAST
    return shape.fullmatch(letters) is not None


def term_shaped(patterns: NDArray[np.int64], words: int, language: str) -> NDArray[np.bool_]:
    distinct, places = np.unique(patterns, return_inverse=True)
    verdicts = [_is_term_shape(pattern, words, language) for pattern in distinct.tolist()]
    return np.array(verdicts, bool)[places]
