"""The length of a text, comparable across scripts."""

import re

# How many letters of an alphabet each character stands for, beyond the one that `len` counts.
_DENSE_SCRIPTS = (
    (re.compile("[\u3400-\u9fff]"), 2.2),  # Han
    (re.compile("[\u3040-\u30ff]"), 0.3),  # kana
    (re.compile("[\uac00-\ud7af]"), 1.3),  # Hangul
)


def length_of(text: str) -> float:
    if text.isascii() or max(text) < "\u3040":
        return len(text)
    return len(text) + sum(extra * len(script.findall(text)) for script, extra in _DENSE_SCRIPTS)


def lengths_agree(source: str, target: str, ratio: float = 1.1, tolerance: float = 1.6) -> bool:
    """Whether the target is about `ratio` times as long. Short texts vary more."""
    slack = 12
    expected, found = length_of(source) * ratio + slack, length_of(target) + slack
    return expected / tolerance <= found <= expected * tolerance
