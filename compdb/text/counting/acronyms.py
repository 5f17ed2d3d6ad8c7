"""Finds definitions such as "wind turbine generator (WTG)" and "DMA (direct memory access)"."""

import re
import unicodedata
from collections.abc import Iterator

from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tags import TAG
from compdb.text.analysis.tokens import MARK
from compdb.text.counting.identity import MAX_WORDS

_HINT = re.compile(r"\([A-Z]\w*[A-Z]s?\)|[A-Z]s? \(")
_ACRONYM = re.compile(r"([A-Z][A-Za-z]{0,6}[A-Z])s?")
_MINOR = {TAG[name] for name in ("ADP", "DET", "CCONJ", "PART")}


def definitions(sentence: Sentence) -> Iterator[tuple[int, range]]:
    """The token of each acronym that the sentence defines, and the tokens of its long form."""
    if not _HINT.search(sentence.text):
        return
    tokens = [sentence.text[start:end] for start, end in sentence.offsets()]
    lemmas = sentence.lemmas.split(" ")
    for bracket in (place for place, token in enumerate(tokens) if token == "(" and place):
        for words in range(1, MAX_WORDS + 1):
            before = range(bracket - words, bracket)
            inside = range(bracket + 1, bracket + 1 + words)
            for short, long, close in (
                (bracket + 1, before, bracket + 2),
                (bracket - 1, inside, inside.stop),
            ):
                if long.start < 0 or tokens[close : close + 1] != [")"]:
                    continue
                long_form = [(lemmas[place], sentence.tags[place]) for place in long]
                if _abbreviates(tokens[short], long_form):
                    yield short, long


def _abbreviates(token: str, long_form: list[tuple[str, int]]) -> bool:
    acronym = _ACRONYM.fullmatch(token)
    if not acronym or any(lemma == MARK for lemma, _ in long_form):
        return False
    if long_form[0][1] in _MINOR or long_form[-1][1] in _MINOR:
        return False
    initials = ""
    for lemma, tag in long_form:
        for part in filter(None, re.split("[-/]", lemma)):
            letter = unicodedata.normalize("NFD", part)[0]
            initials += re.escape(letter) + "?" * (tag in _MINOR)
    return re.fullmatch(initials, acronym[1].lower()) is not None
