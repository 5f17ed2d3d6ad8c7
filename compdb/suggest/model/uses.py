"""A span of a target as the translation of a phrase, and the rules that keep it whole."""

import re
from functools import lru_cache
from typing import NamedTuple

from compdb.suggest.model.memory import Memory
from compdb.suggest.model.segments import Occurrence
from compdb.text.languages.citation import frequency
from compdb.text.languages.negation import has_negative_affix, negation_pattern
from compdb.text.languages.tags import base_language

Span = tuple[int, int]

_BRACKETS = {"(": ")", "[": "]", "（": "）", "„": "“", "「": "」"}
_OPEN_HYPHEN = re.compile(r"[-‐‑][ ,/]")  # "Start- oder Endzeit"
_ABBREVIATED = re.compile(r"\.(?: [a-zß-ÿа-я]|[,;:)])")  # a full stop within a sentence
_LONGEST_ABBREVIATION = 4  # that is common enough to pass for a word
_AROUND_A_LABEL = " \u00a0\u202f.,;:：…!?¡¿。*•·-–—<>"


class Use(NamedTuple):
    """One span, as the translation of one occurrence."""

    occurrence: Occurrence
    start: int  # in the target's text
    end: int
    probability: float

    @property
    def text(self) -> str:
        return self.occurrence.target.text[self.start : self.end]


def whole_target(occurrence: Occurrence, language: str, probability: float = 1) -> Use:
    """All of the target, but for the punctuation of a label: "Drucken …", "Name:"."""
    source, target = occurrence.source.text, occurrence.target.text
    before, after = source[: occurrence.span[0]], source[occurrence.span[1] :]
    around = _AROUND_A_LABEL + before + after + "\"'„“”«»「」（）" * bool(before.strip())
    start, end = len(target) - len(target.lstrip(around)), len(target.rstrip(around))
    # A full stop that the source lacks may belong to an abbreviation: "Buchungsnr.".
    if re.match(r"\.(?!\.)", target[end:]) and not re.search("[.!…]", after):
        end += _may_be_abbreviated(target[start:end].rpartition(" ")[2], language)
    return Use(occurrence, start, end, probability)


def completed(use: Use, memory: Memory) -> Use | None:
    """The span with whatever it cannot do without. None if it would mislead, however extended."""
    if use.occurrence.is_whole_segment:
        return whole_target(use.occurrence, memory.language, use.probability)
    text = use.occurrence.target.text
    if _OPEN_HYPHEN.match(text, use.end) or not (span := _with_negation(use, memory)):
        return None
    start, end = span
    if _ABBREVIATED.match(text, end):
        end += 1
    elif closing := _unclosed(text[start:end]):
        if not text.startswith(closing, end):
            return None
        end += 1
    return Use(use.occurrence, start, end, use.probability)


def _may_be_abbreviated(word: str, language: str) -> bool:
    return len(word) <= _LONGEST_ABBREVIATION or not frequency(word, base_language(language))


@lru_cache(maxsize=1 << 10)
def _unclosed(text: str) -> str:
    return next((_BRACKETS[c] for c in _BRACKETS if text.count(c) > text.count(_BRACKETS[c])), "")


def _with_negation(use: Use, memory: Memory) -> Span | None:
    """Outside the phrase and its span, both sides should have equally many negations."""
    source, target, _, _ = use.occurrence
    ours = _negations(source.text, memory.source_language)
    theirs = _negations(target.text, memory.language)
    if ours is None or theirs is None or not (ours or theirs):
        return use.start, use.end
    first, stop = use.occurrence.span
    ours_outside = [each for each in ours if not first <= each.start() < stop]
    theirs_outside = [each for each in theirs if not use.start <= each.start() < use.end]
    surplus = len(theirs_outside) - len(ours_outside)
    is_negative = ours != ours_outside or has_negative_affix(
        use.occurrence.spelling, memory.source_language
    )
    # With no other word in the source, a negation in the target can only be the phrase's.
    is_negative |= (use.occurrence.first, use.occurrence.stop) == (0, len(source.keys))
    if surplus > 0 and is_negative and theirs == theirs_outside:
        for start, end in (each.span() for each in theirs):
            # One short word may stand between: "nicht mehr gültig", "pas encore lu".
            if end <= use.start and re.fullmatch(r"[- ]?| \w{2,6} ", target.text[end : use.start]):
                return start, use.end
            if start >= use.end and target.text[use.end : start] in ("", " "):
                return use.start, end
        return None
    # In "not valid", the span may be "ungültig".
    is_negated = any(0 <= first - each.end() <= 1 and not each.lastgroup for each in ours_outside)
    has_taken_one = theirs != theirs_outside and not is_negative
    return None if surplus < 0 and (is_negated or has_taken_one) else (use.start, use.end)


@lru_cache(maxsize=1 << 14)
def _negations(text: str, language: str) -> list[re.Match[str]] | None:
    pattern = negation_pattern(language)
    return list(pattern.finditer(text)) if pattern else None
