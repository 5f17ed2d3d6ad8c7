"""Tells a source's term from a piece of other words, in a script whose words run together."""

from bisect import bisect_left

from compdb.dictionary.glossary.katakana import is_katakana
from compdb.text.analysis.tokens import token_spans
from compdb.text.languages.segmenters import Segmenter
from compdb.text.languages.wording import is_unspaced, wording
from compdb.text.matching.matcher import Form

_SURE_CHARACTERS = 4  # so many are no accident, wherever the segmenter cuts


class WordEdges:
    """The segmenter's words of one text. Its cuts inside a term never matter."""

    def __init__(self, text: str, language: str, segmenter: Segmenter) -> None:
        self._text, self._segmenter = text, segmenter
        self._spans = token_spans(text, language)
        self._stop_words = wording(language).stop_words

    def form(self, start: int, end: int, *, is_verb: bool) -> Form | None:
        """None where the characters only happen to spell a term, as 京都 does in 東京都."""
        edges = (start,) if is_verb else (start, end)  # a verb's word goes on with its ending
        forms = {self._form_at(edge, start, end) for edge in edges}
        return None if None in forms else "in compound" if "in compound" in forms else "plain"

    def _form_at(self, edge: int, start: int, end: int) -> Form | None:
        number = bisect_left(self._spans, (edge,)) - 1
        first, last = self._spans[number] if number >= 0 else (0, 0)
        word = self._text[first:last]
        if last <= edge or not is_unspaced(word):
            return "plain"
        rest = self._text[first:edge] if edge == start else self._text[edge:last]
        if is_katakana(word) and is_katakana(rest):  # the search has found a word's edge here
            return "in compound" if self._segmenter.is_listed(word) else "plain"
        if end - start >= _SURE_CHARACTERS or rest in self._stop_words:
            return "plain"
        if not self._segmenter.is_listed(word):  # the segmenter has guessed: 公平|值列|帳
            return "plain" if end - start > 1 else None
        return "in compound" if len(rest) > 1 and self._segmenter.is_listed(rest) else None
