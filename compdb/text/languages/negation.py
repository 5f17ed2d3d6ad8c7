"""Words that negate, so that a suggestion never says the opposite of its term.

Only separate words are listed, since a prefix stays with its word anyway. Of a pair such as French
"ne … pas", one is listed.
"""

import re
from functools import cache

from compdb.text.languages.tags import base_language

_WORDS = {
    "bg": "не без няма",
    "ca": "no sense cap mai",
    "cs": "ne bez není nejsou nelze nikdy žádný žádná žádné",
    "da": "ikke ingen intet uden aldrig ej",
    "de": "nicht kein keine keinem keinen keiner keines ohne nie niemals nichts",
    "el": "μη μην δεν όχι χωρίς",
    # The implied ones may be translated as "could not" or "not there".
    "en": r"not no non none never without cannot nothing \w+n['’]t "
    r"(?P<implied>unable|fail\w*|missing)",
    "es": "no sin nunca ningún ninguna",
    "et": "ei mitte ilma pole",
    "fi": "ei ilman älä",
    "fr": "non pas sans aucun aucune jamais",
    "hr": "ne nije nisu bez nema",
    "hu": "nem ne nincs nélkül nélküli",
    "id": "tidak tak bukan tanpa belum",
    "it": "non senza nessun nessuna nessuno mai",
    "ja": "未 非 不 無 ない なし ません",
    "ko": "안 없음 없는 않음 않은 않는",
    "nb": "ikke ingen uten aldri",
    "nl": "niet geen zonder nooit",
    "pl": "nie bez brak",
    "pt": "não sem nunca nenhum nenhuma",
    "ro": "nu non fără niciun nicio",
    "ru": "не без нет",
    "sk": "nie bez nikdy",
    "sl": "ne ni niso brez",
    "sv": "inte ej icke ingen inga inget utan aldrig",
    "tr": "değil yok olmayan",
    "uk": "не без немає",
    "vi": "không chưa",
    "zh": "不 未 非 无 無 没有 沒有",
}
# Adjectives with a negative affix, which other languages may write as two words.
_AFFIXED = {
    "de": r"un\w{4,}|nicht\w+|\w{3,}(?:los|frei)(?:e[mnrs]?)?",
    "en": r"un(?!der|i[fnqtv])\w+(?:ed|en|wn|ble|t|al|e?ar|ive|afe|ary|id|ing|ure)|non\w{3,}"
    r"|i[nmlr]\w{2,}(?:ble|valid|active|complete|correct|ent)|in(?:valid|active|complete|correct)"
    r"|\w{3,}less",
    "fr": r"i[nmlr]\w{4,}",
    "nl": r"on(?!der|t)\w{4,}|\w{3,}(?:loos|loze)",
}
# English words that other languages often translate with a negation.
_HINTS = re.compile(
    r"\b(?:free|unless|until|neither|nor|only|(?:dis|un)\w{3,}|hid\w+|(?:prevent|avoid|exc[le])\w*)\b",
    re.I,
)


@cache
def negation_pattern(language: str) -> re.Pattern[str] | None:
    """None for a language whose negations are not listed."""
    code = base_language(language)
    if code not in _WORDS:
        return None
    either = "|".join(_WORDS[code].split())
    return re.compile(either if code in ("ja", "zh") else rf"\b(?:{either})\b", re.IGNORECASE)


@cache
def negating_words(language: str) -> frozenset[str]:
    """Those that negate the next word."""
    return frozenset(filter(str.isalpha, _WORDS.get(base_language(language), "").split()))


def may_negate(text: str, language: str) -> bool:
    """True also where the language's negations are not listed."""
    pattern = negation_pattern(language)
    if not pattern or pattern.search(text) or has_negative_affix(text, language):
        return True
    return base_language(language) == "en" and _HINTS.search(text) is not None


def has_negative_affix(phrase: str, language: str) -> bool:
    pattern = _AFFIXED.get(base_language(language))
    return bool(pattern and re.search(rf"\b(?:{pattern})\b", phrase.lower()))
