"""Tells a term from a piece of other words, in a script whose words run together."""

from bisect import bisect_left
from functools import cache, cached_property

from compdb.dictionary.glossary.katakana import is_katakana
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.errors import UsageError
from compdb.text.analysis.tokens import token_spans
from compdb.text.languages.segmenters import Segmentation, Segmenter, segmenter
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

    def straddles(self, start: int, end: int) -> bool:
        """Whether the characters spell a term by chance, out of two neighbouring words."""
        number = bisect_left(self._spans, (start + 1,))
        is_cut = number < len(self._spans) and self._spans[number][0] < end
        return is_cut and self.form(start, end, is_verb=False) is None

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


class TargetEdges:
    """Tells where a target has a translation's characters only by chance.

    It doubts less than `WordEdges` does in a source, since each doubt here is an error.
    """

    def __init__(self, target: Sentence) -> None:
        self._target = target

    def is_chance(self, place: Place) -> bool:
        target = self._target
        letters = target.letters[place.start : place.end]
        if "가" <= letters[0] <= "힣":
            # One syllable before it is seldom a word of its own: 프|로그|램 has no 로그.
            before, after = target.edges(place)
            words = (before + letters + after[:size] for size in range(len(after) + 1))
            return len(before) == 1 and any(word in _korean_words() for word in words)
        if len(letters) != 2 or not all("一" <= letter <= "鿿" for letter in letters):
            return False
        return self._edges is not None and self._edges.straddles(*target.span(place))

    @cached_property
    def _edges(self) -> WordEdges | None:
        target = self._target
        found = _installed(target.forms.profile.segmentation)
        return WordEdges(target.text, target.language, found) if found else None


@cache
def _installed(segmentation: Segmentation | None) -> Segmenter | None:
    """A target language needs no extra."""
    try:
        return segmenter(segmentation) if segmentation else None
    except UsageError:
        return None


@cache
def _korean_words() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("ko")
