"""Which tag sequences could make a term."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.tags import TAGS, unpack

_LETTERS = {
    "NOUN": "N", "PROPN": "N", "ADJ": "A", "VERB": "V", "ADV": "R", "ADP": "P", "DET": "D",
    "NUM": "9", "X": "X", "CCONJ": "C",
}  # fmt: skip
_HEAD_LAST = re.compile(r"[NAVX]|[NAV][NA]{0,3}N|[NA]{1,2}[V9][NA]?N|NV|[NA]?NP[NA]?N")
_HEAD_FIRST = re.compile(r"[NAVX]|A?N[NAV]{0,2}(?:PD?A?N[NAV]?){0,2}")
HEAD_FIRST_LANGUAGES = {"fr", "es", "it", "pt", "ca", "ro"}


@cache
def _is_term_shape(pattern: int, words: int, language: str) -> bool:
    letters = "".join(_LETTERS.get(TAGS[tag], "-") for tag in unpack(pattern, words))
    shape = _HEAD_FIRST if language in HEAD_FIRST_LANGUAGES else _HEAD_LAST
    return shape.fullmatch(letters) is not None


def term_shaped(patterns: NDArray[np.int64], words: int, language: str) -> NDArray[np.bool_]:
    distinct, places = np.unique(patterns, return_inverse=True)
    verdicts = [_is_term_shape(pattern, words, language) for pattern in distinct.tolist()]
    return np.array(verdicts, bool)[places]
