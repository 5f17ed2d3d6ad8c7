"""Cuts a run of katakana into its loanwords, which Japanese writes without spaces."""

import unicodedata
from functools import cache, lru_cache
from math import log

from compdb.dictionary.glossary.forms import plain

_LONGEST_WORD = 16
_LONGEST_RUN = 200
# The cost of a word is minus the logarithm of its frequency.
_UNLISTED_WORD, _UNLISTED_LETTER = 14.0, 4.0


def is_katakana(word: str) -> bool:
    return "ァ" <= word[0] <= "ー"


@lru_cache(maxsize=1 << 14)
def word_starts(run: str) -> set[int]:
    """Where the words of the likeliest cut begin and end, as offsets in the plain letters."""
    run, costs = unicodedata.normalize("NFKC", run[:_LONGEST_RUN]), _costs()
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for end in range(1, len(run) + 1):
        options = (
            (best[start][0] + costs.get(run[start:end], unlisted), (*best[start][1], end))
            for start in range(max(end - _LONGEST_WORD, 0), end)
            for unlisted in [_UNLISTED_WORD + _UNLISTED_LETTER * (end - start)]
        )
        best.append(min(options))
    return {0, *(len(plain(run[:end])) for end in best[-1][1])}


@cache
def _costs() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    listed = get_frequency_dict("ja").items()
    return {word: -log(share) for word, share in listed if len(word) > 1 and is_katakana(word)}
