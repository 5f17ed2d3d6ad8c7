"""Tells a translation from a piece of other words, in a target whose words run together."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from compdb.dictionary.glossary.katakana import is_katakana
from compdb.dictionary.glossary.likeness import OTHER, SAME, SIMILAR, Likeness
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.text.languages.citation import frequency

_SURE_CHARACTERS = 4  # of Chinese or Japanese; so many are no accident
_SURE_LETTERS = 7  # the same in Thai and its like, with the vowel signs
_FIRST_CJK = "\u3000"
_REACH = 16  # characters on either side that are cut into words


def in_korean(target: Sentence, place: Place) -> Likeness:
    """A word has its particles after it, and nothing before it."""
    (before, after), letters = target.edges(place), target.letters[place.start : place.end]
    rests = (after[:size] for size in range(len(after) + 1))
    longer = (before + letters + rest for rest in rests if before or _means_more(rest, target))
    if any(frequency(word, "ko") for word in longer):
        # One syllable before it is seldom a word of its own: 프|로그|램 has no 로그.
        return OTHER if len(before) == 1 else SIMILAR
    return SIMILAR if before and is_hangul(before[-1]) else SAME


def is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


def without_spaces(target: Sentence, place: Place, is_verb: bool) -> Likeness:
    """The dictionaries of Unicode's ICU cut the text into words, and a word list checks them."""
    start, end = target.span(place)
    if end - start >= (_SURE_CHARACTERS if target.text[start] >= _FIRST_CJK else _SURE_LETTERS):
        return SAME
    shift, language = max(start - _REACH, 0), target.forms.profile.code
    text, start, end = target.text[shift : end + _REACH], start - shift, end - shift
    cuts = _cuts(text)
    first, last = bisect_right(cuts, start) - 1, bisect_left(cuts, end)
    is_open_before = _means_more(text[cuts[first] : start], target)
    is_open_after = not is_verb and _means_more(text[end : cuts[last]], target)
    if not is_open_before and not is_open_after:
        # ICU lacks many a word with a suffix, such as 文件夹.
        has_suffix = not is_verb and cuts[last : last + 2] == [end, end + 1]
        is_longer = has_suffix and _means_more(text[end], target)
        return SIMILAR if is_longer and frequency(text[start : end + 1], language) else SAME
    if last - first == 1:
        return SIMILAR  # 数値 is a 値, but 日本 is no 本
    # ICU has made 文|本文|档 of 文本|文档. But 東京|都 has no 京都, since 東 is left over.
    neighbours = [text[max(start - 2, 0) : start]] * is_open_before
    neighbours += [text[end : end + 2]] * is_open_after
    if all(len(word) == 2 and frequency(word, language) for word in neighbours):
        return SAME
    return OTHER if frequency(text[start:end], language) else SIMILAR


def _cuts(text: str) -> list[int]:
    from icu4py.breakers import WordBreaker

    return [0, *accumulate(map(len, WordBreaker(text.encode(errors="replace").decode(), "und")))]


def _means_more(rest: str, target: Sentence) -> bool:
    """Whether the rest of a word is more than grammar. The search has seen to katakana."""
    rules = target.forms.profile
    is_grammar = rest in rules.affixes or rest in rules.stop_words
    return not (rest.isascii() or is_grammar or is_katakana(rest))
