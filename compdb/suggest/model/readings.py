"""The spellings under which a phrase is looked for: as given, closed up, or written apart."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from compdb.suggest.model.indexing import source_lemmas
from compdb.suggest.model.segments import Gap, is_identifier, source_side
from compdb.text.analysis.tokens import MARK
from compdb.text.languages.wording import is_unspaced, wording

MAX_PHRASE_WORDS = 20
_SHORTEST_PART = 3


class Reading(NamedTuple):
    """One spelling of a phrase."""

    lemmas: str  # as pairs are indexed
    keys: tuple[str, ...]  # as in `Side.keys`, with numbers and without punctuation


@lru_cache(maxsize=1 << 12)
def readings_of(phrase: str, language: str) -> list[Reading]:
    """For "heat sink" also "heatsink", and the reverse. Empty for no word, or too many."""
    phrase = unicodedata.normalize("NFC", " ".join(phrase.split()))
    lemmas, side = source_lemmas(phrase, language).strip(f"{MARK} "), source_side(phrase, language)
    if not lemmas or len(side.keys) > MAX_PHRASE_WORDS:
        return []
    readings, keys = [Reading(lemmas, side.keys)], side.keys
    if (
        is_identifier(phrase)
        or not all(key.isalpha() and (key.islower() or is_unspaced(key)) for key in keys)
        or any(gap >= Gap.PUNCTUATION for gap in side.gaps[1:-1])
    ):
        return readings
    stop_words = wording(language).stop_words

    def can_join(*parts: str) -> bool:
        if all(map(is_unspaced, parts)):  # a segmenter cuts these differently in other company
            return True
        return all(len(part) >= _SHORTEST_PART and part not in stop_words for part in parts)

    closed = [
        (*keys[: at - 1], keys[at - 1] + keys[at], *keys[at + 1 :])
        for at in range(1, len(keys))
        if can_join(keys[at - 1], keys[at])
    ]
    apart = [
        (*keys[:at], key[:cut], key[cut:], *keys[at + 1 :])
        for at, key in enumerate(keys)
        for cut in range(1, len(key))
        if can_join(key[:cut], key[cut:])
    ]
    return readings + [Reading(" ".join(other), other) for other in closed + apart]
