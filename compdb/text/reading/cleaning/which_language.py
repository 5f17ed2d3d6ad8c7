"""Detects a text's language by its script, its function words and its word frequencies.

py3langid and simplemma are not used: each takes about a second and over 100 MB to load in every
reading process, and py3langid mistakes short labels two to three times as often.
"""

import re
from collections.abc import Mapping
from functools import cache
from math import inf, log10

from compdb.text.languages import all_profiles
from compdb.text.languages.citation import frequencies
from compdb.text.languages.tags import script_of

_FUNCTION_WORDS = {each.code: each.function_words for each in all_profiles() if each.function_words}
_LONG_CHARACTERS = 50
_LONG_WORDS = 10
# Evidence is a function word of one language that the other lacks.
_LEAST_EVIDENCE = 3
_LEAST_SHARE = 0.2
_LEAST_RATIO = 4
_TOO_ALIKE = {"da", "nb", "sv"}
# Latin filler shares "et", "est" and "qui" with French, and would be reported as that.
_FILLER = {"amet", "ipsum", "lorem", "nec", "sed", "sit", "ut", "vel"}

# Kana comes before Han, which Japanese uses too. A script's best-known language stands for it.
_SCRIPTS = {
    "ja": "\u3040-\u30ff",
    "ko": "\uac00-\ud7af",
    "zh": "\u4e00-\u9fff",
    "uk": "єії",
    "ru": "\u0400-\u04ff",
    "el": "\u0386-\u03ce",
    "he": "\u05d0-\u05ea",
    "ar": "\u0620-\u064a",
    "hi": "\u0900-\u097f",
    "th": "\u0e01-\u0e5b",
}
_SCRIPT_RANGES = "".join(_SCRIPTS.values())
# Known by their word frequencies alone, so only a whole file is found to be in one.
_WITHOUT_FUNCTION_WORDS = ("hr", "id", "lt", "lv", "sl", "vi")
_LONG_IN_OTHER_SCRIPT = 20

_WORD = re.compile(r"[^\W\d_]{2,}")
# On the Zipf scale, where 3 is once in a million words and wordfreq's small lists end.
_UNLISTED_ZIPF = 2.5
CLEAR_LEAD = 1.0
_LEAST_POOLED_WORDS = 12


def language_name(code: str) -> str:
    from babel import Locale

    return Locale("en").languages.get(code, code)


def is_testable(language: str) -> bool:
    return language in _FUNCTION_WORDS


def other_language(text: str, language: str) -> str | None:
    """The language that a long text is clearly in, if that is not the given one."""
    found = clear_language(text, language)
    return None if found == language else found


def clear_language(text: str, own: str) -> str | None:
    """The language of a text of ten words or more, unless there is doubt."""
    if not is_testable(own):
        return None
    if not text.isascii() and (code := _other_script(text, _LONG_IN_OTHER_SCRIPT)):
        return code
    if len(text) < _LONG_CHARACTERS or len(words := text.lower().split()) < _LONG_WORDS:
        return None
    distinct, ours = set(words), _FUNCTION_WORDS[own]
    others, any_foreign = _foreign_words(own)
    if (foreign := len(distinct & any_foreign)) < _LEAST_EVIDENCE:
        return own if len(distinct & ours) >= _LEAST_EVIDENCE + foreign else None
    is_list_of_names = sum(map(str.istitle, text.split())) * 2 > len(words)
    if is_list_of_names or len(distinct & _FILLER) > 1:
        return None
    code = max(others, key=lambda other: len(distinct & _FUNCTION_WORDS[other]))
    theirs, only_theirs = _FUNCTION_WORDS[code], others[code]
    only_ours = ours - theirs
    clearly = (
        sum(len(word) > 1 for word in distinct & only_theirs) >= _LEAST_EVIDENCE
        and sum(word in theirs for word in words) >= _LEAST_SHARE * len(words)
        and sum(word in only_theirs for word in words)
        >= _LEAST_RATIO * sum(word in only_ours for word in words)
    )
    return code if clearly else None


def likelier_language(text: str, own: str, others: set[str]) -> str | None:
    """Which of these a text of any length is in, if its words are much commoner in one."""
    if code := _other_script(text, 2):
        return code
    lead, best = max((language_lead(text, other, own), other) for other in others)
    return best if lead >= CLEAR_LEAD else own if -lead >= CLEAR_LEAD else None


def language_lead(text: str, language: str, other: str) -> float:
    """How much commoner the words are in one language than in another: 1 is ten times.

    Infinite where the script decides, and 0 where nothing does.
    """
    if code := _other_script(text, 2):
        fits = [script_of(each) == script_of(code) for each in (language, other)]
        if fits[0] != fits[1]:
            return inf if fits[0] else -inf
    words = _WORD.findall(text.casefold())
    return _commonness(words, language) - _commonness(words, other) if words else 0.0


def japanese_or_chinese(text: str) -> str | None:
    """Which of the two a text is, unless it is short, mixed or a mere list of terms in Han."""
    kana, han = (len(re.findall(f"[{_SCRIPTS[code]}]", text)) for code in ("ja", "zh"))
    if kana + han < _LONG_IN_OTHER_SCRIPT:
        return None
    if 2 * kana > han:
        return "ja"
    return "zh" if 100 * kana < han and re.search("[，。]", text) else None


def has_word_list(language: str) -> bool:
    return bool(_shares(language))


def is_everyday(text: str, language: str) -> bool:
    """Whether half or more of the words are in everyday use in that language."""
    words = _WORD.findall(text.casefold())
    return sum(word in _shares(language) for word in words) * 2 >= len(words)


def pooled_language(texts: list[str], own: str) -> str | None:
    """The other language, if any, of a file that has no long sentence: a parts list, a menu."""
    # A list of people is in no language.
    pool = " ".join(text for text in texts if not (" " in text and text.istitle()))
    if code := _other_script(pool, _LONG_IN_OTHER_SCRIPT):
        return code
    words = sorted(set(_WORD.findall(pool.casefold())))
    if len(words) < _LEAST_POOLED_WORDS or len(_FILLER.intersection(words)) > 1:
        return None
    if sum(word in _shares(own) for word in words) * 3 >= len(words) * 2:
        return None
    best = max(
        (*_foreign_words(own)[0], *_WITHOUT_FUNCTION_WORDS),
        key=lambda other: _commonness(words, other),
    )
    return best if _commonness(words, best) - _commonness(words, own) >= CLEAR_LEAD * 0.6 else None


def _commonness(words: list[str], language: str) -> float:
    shares = map(_shares(language).get, words)
    return sum(log10(float(each)) + 9 if each else _UNLISTED_ZIPF for each in shares) / len(words)


def _shares(language: str) -> Mapping[str, str]:
    """Empty for a language that wordfreq lacks, or that does not put spaces between its words."""
    if language in ("ja", "ko", "zh"):
        return {}
    return frequencies("sh" if language in ("bs", "hr", "sr") else language)


@cache
def _foreign_words(own: str) -> tuple[dict[str, frozenset[str]], frozenset[str]]:
    """The function words that each other language has and this one lacks, and all of those."""
    others = {
        code: words - _FUNCTION_WORDS[own]
        for code, words in _FUNCTION_WORDS.items()
        if code != own and not {code, own} <= _TOO_ALIKE
    }
    return others, frozenset().union(*others.values())


def _other_script(text: str, least_letters: int) -> str | None:
    letters = "".join(re.findall(f"[{_SCRIPT_RANGES}]+", text))
    if len(letters) < least_letters or len(letters) < 0.6 * sum(map(str.isalpha, text)):
        return None
    return next(code for code, script in _SCRIPTS.items() if re.search(f"[{script}]", letters))
