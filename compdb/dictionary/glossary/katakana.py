"""Tells where loanwords meet in a run of katakana, which Japanese writes without spaces."""

import json
import unicodedata
from functools import cache, lru_cache
from math import log

from compdb.runtime.compiled import Parts, compiled

_SHORTEST_WORD = 3  # letters, after which a length mark may come and go
_REACH = 20  # letters on either side of a cut
# The cost of a word is minus the logarithm of its frequency.
_UNLISTED_WORD, _LETTER, _MARGIN = 14.0, 4.0, 6.0


def is_katakana(word: str) -> bool:
    return "ァ" <= word[0] <= "ー" or "ｦ" <= word[0] <= "ﾟ"


def length_marks(word: str) -> str:
    """A pattern for a katakana word, and nothing for any other.

    サーバー is サーバ, also inside a longer run. But ビール is no ビル, nor カバー a カバ.
    """
    word = unicodedata.normalize("NFKC", word)
    if not word or not all(map(is_katakana, word)):
        return ""
    start, rest = word[:_SHORTEST_WORD], word[_SHORTEST_WORD:].replace("ー", "")
    ending = "ー?" if len(start) == _SHORTEST_WORD else "(?!ー)"
    return start + ending + "".join(f"{letter}ー?" for letter in rest)


def is_word_edge(run: str, offset: int) -> bool:
    """Whether the likeliest words with a cut here are about as likely as the likeliest of all."""
    before, after = run[max(offset - _REACH, 0) : offset], run[offset : offset + _REACH]
    return _cost(before) + _cost(after) <= _cost(before + after) + _MARGIN


@lru_cache(maxsize=1 << 14)
def _cost(run: str) -> float:
    run, costs, best = unicodedata.normalize("NFKC", run), _costs(), [0.0]
    for end in range(1, len(run) + 1):
        best.append(
            min(
                best[start] + costs.get(run[start:end], _UNLISTED_WORD + _LETTER * (end - start))
                for start in range(end)
            )
        )
    return best[-1]


@cache
def _costs() -> dict[str, float]:
    from importlib.metadata import version

    def compile_() -> Parts:
        from wordfreq import get_frequency_dict

        listed = get_frequency_dict("ja").items()
        costs = {word: -log(share) for word, share in listed if len(word) > 1 and is_katakana(word)}
        return {"costs": json.dumps(costs).encode()}

    return json.loads(compiled("katakana", version("wordfreq"), compile_)["costs"])
