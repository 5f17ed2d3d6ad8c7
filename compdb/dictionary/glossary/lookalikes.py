"""Tells a translation from another word that holds it or looks like it.

The search for a translation is lenient, so that no inflection or compound is lost. This takes a
second look at what it found.
"""

import re
from bisect import bisect_left, bisect_right
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms
from compdb.dictionary.glossary.katakana import is_katakana
from compdb.dictionary.glossary.phrases import phrase
from compdb.dictionary.glossary.rules import Rule
from compdb.dictionary.glossary.sentence import Place, Sentence, between
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.citation import frequency
from compdb.text.languages.wording import is_unspaced

_SURE_CHARACTERS = 4  # of Chinese or Japanese; so many are no accident
_SURE_LETTERS = 7  # the same in Thai and its like, with the vowel signs
_FIRST_CJK = "\u3000"
_COMMON = 1e-5  # of running words
_REACH = 16  # characters on either side that are cut into words


class Likeness(IntEnum):
    """How well a target's word stands for a translation. The greater is the better."""

    OTHER = 0  # it is another word
    SIMILAR = 1  # it may be another word
    SAME = 2


OTHER, SIMILAR, SAME = Likeness


class _ByPosition(NamedTuple):
    """A word's likeness, by where it stands."""

    anywhere_else: Likeness
    between_article_and_word: Likeness  # as a noun or an adjective may
    after_article: Likeness  # as only a noun does


_ALWAYS_SAME, _ALWAYS_SIMILAR = (_ByPosition(each, each, each) for each in (SAME, SIMILAR))


def likeness(target: Sentence, place: Place, translation: str, rule: Rule) -> Likeness:
    """For a place at which the search has found the translation."""
    first, last = target.letters[place.start], target.letters[place.end - 1]
    if _is_hangul(first):
        return _in_korean(target, place)
    if is_unspaced(first) or is_unspaced(last):
        return _without_spaces(target, place, rule.is_verb)
    if rule.is_verb or rule.is_adjective:
        return SAME
    wanted, worst = phrase(translation, target.language), SAME
    for number, word in enumerate(wanted.words):
        if target.forms.plain(word) in target.plain[place.first : place.last + 1]:
            continue
        places = [place]
        if len(wanted.words) > 1:
            places = target.places(target.forms.inflected(word, number == wanted.head))
            places = between(places, place.first, place.last)
        worst = min(worst, max([_of_word(target, each, word) for each in places], default=SAME))
    return worst


def _of_word(target: Sentence, place: Place, word: str) -> Likeness:
    if place.first < place.last:
        return SAME
    at, (before, after) = place.first, target.edges(place)
    answer = _compared(word, target.spelled[at], len(before), len(after), target.language)
    if answer is _ALWAYS_SAME:
        return SAME
    if not at or target.plain[at - 1] not in target.forms.profile.linking_words:
        return answer.anywhere_else
    goes_on = at + 1 < len(target.words) and target.gap(at + 1) == " "
    if goes_on and not target.words[at + 1].is_stop:
        return answer.between_article_and_word
    return answer.after_article


@lru_cache(maxsize=1 << 16)
def _compared(word: str, written: str, before: int, after: int, language: str) -> _ByPosition:
    """`written` has so many letters before and after those that it shares with `word`."""
    own, lookup = forms(language), word_list(language)
    if before and _may_be_no_compound(word, written, before, language):
        return _ALWAYS_SIMILAR
    written, rest = written[before:], written[len(written) - after :]
    if own.profile.closed_compounds and after > 2 and rest not in own.profile.inflections:
        # The compound's first part has a link, as the "Drucker" of "Druck|erpatrone" seems to.
        sizes = (size for size in range(SHORTEST_BASE) if lookup(rest[size:].capitalize()))
        if not (link := rest[: next(sizes, 0)]) or link not in own.profile.inflections:
            return _ALWAYS_SAME
        written = written[: len(link) - after]
    if own.plain(written).removesuffix("s") == own.plain(word).removesuffix("s"):
        return _ALWAYS_SAME
    if by_gender := _by_gender(word.lower(), written.lower(), language):
        return by_gender
    written = written.capitalize() if before else written
    return _ALWAYS_SIMILAR if _are_two_nouns(word, written, language) else _ALWAYS_SAME


def _may_be_no_compound(word: str, written: str, before: int, language: str) -> bool:
    """Whether a word ends in another by chance or after a prefix: "Beg|leiter", "Vor|lage"."""
    own, first = forms(language), written[:before].lower()
    rules, loose = own.profile, own.profile.loose_prefixes
    if own.plain(first) in loose or own.ends_in_prefix(written[:before], word.lower(), loose):
        return True
    if not word_list(language)(written):
        return False
    if rules.capitalises_nouns and word[0].isupper() and written[0].islower():
        return True  # "lesens|wert"
    # A short first part must be common. It may have lost its ending, as "Lauf" and "Zell" have.
    endings = ("", *rules.inflections)
    return before <= SHORTEST_BASE and all(
        frequency(first + ending, rules.code) < _COMMON for ending in endings
    )


def other_gender(word: str, language: str) -> str | None:
    """The word as it would be in the other gender, if it were an adjective."""
    if not (endings := forms(language).profile.genders) or not word.isalpha():
        return None
    if word.endswith(endings.feminine):
        return word.removesuffix(endings.feminine) + endings.masculine
    return word.removesuffix(endings.masculine) + endings.feminine


def _by_gender(word: str, written: str, language: str) -> _ByPosition | None:
    """None unless the two differ in gender, which an adjective may do and a noun may not."""
    rules, lookup = forms(language).profile, word_list(language)
    if not rules.genders:
        return None
    _, one, many, adverb = rules.genders
    masculine, feminine = sorted((word, written), key=lambda each: each.endswith((one, many)))
    stem = feminine.removesuffix(many if feminine.endswith(many) else one)
    lemmas = {lookup(stem + one), lookup(stem + many)} - {None}
    if masculine.endswith((one, many)) or stem == feminine or not lemmas:
        return None
    if lookup(masculine) == feminine and not masculine.endswith(rules.genders.masculine):
        return None  # "sistemi" is the plural of "sistema"
    is_one_word = not lemmas.isdisjoint({masculine, lookup(masculine)})
    has_adverb = frequency(stem + adverb, rules.code) > 0
    follows_nouns = _ends_in(masculine, rules.adjective)
    # The list may know a feminine both as a form of the masculine and as a noun: "gráfica".
    as_noun = OTHER if not is_one_word else SIMILAR if stem + one in lemmas else SAME
    elsewhere = SAME if is_one_word or has_adverb or follows_nouns else SIMILAR
    return _ByPosition(elsewhere, SAME if has_adverb and not follows_nouns else as_noun, as_noun)


def _are_two_nouns(word: str, written: str, language: str) -> bool:
    """As "Druck" and "Drucker" are. A verb or an adjective of the word's family may replace it."""
    own, lookup = forms(language), word_list(language)
    rules = own.profile
    if not rules.capitalises_nouns:
        word, written = word.lower(), written.lower()
    if not lookup(word):
        return written.startswith(word) and lookup(written) == written.lower()
    if lookup(word) != word.lower() or not own.are_other_words(word, written):
        return False
    lemma = lookup(written) or written
    if own.plain(lemma) == own.plain(word):
        return False
    if rules.capitalises_nouns:  # the list knows "Dosen" only as a form of "Dose", not of "Dosis"
        return word[0].isupper() and written[0].isupper() and len(lemma) >= len(word)
    if not rules.inflections and own.wording.stem(word) == own.wording.stem(written):
        return False
    if not rules.infinitive:  # the list takes many a noun's form for a verb's
        return lemma == written
    endings = rules.infinitive, rules.adjective
    return not any(_ends_in(each, ending) for each in (word, lemma) for ending in endings)


def _ends_in(word: str, pattern: str) -> bool:
    return bool(pattern and re.search(f"(?:{pattern})$", word))


def _in_korean(target: Sentence, place: Place) -> Likeness:
    """A word has its particles after it, and nothing before it."""
    (before, after), letters = target.edges(place), target.letters[place.start : place.end]
    rests = (after[:size] for size in range(len(after) + 1))
    longer = (before + letters + rest for rest in rests if before or _means_more(rest, target))
    if any(frequency(word, "ko") for word in longer):
        # One syllable before it is seldom a word of its own: 프|로그|램 has no 로그.
        return OTHER if len(before) == 1 else SIMILAR
    return SIMILAR if before and _is_hangul(before[-1]) else SAME


def _is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


def _without_spaces(target: Sentence, place: Place, is_verb: bool) -> Likeness:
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
