"""Russian: the nominative. "диалогового окна" gives "диалоговое окно"."""

import re

from compdb.text.languages.citation import Attested, in_case_of, lexicon

_ADJECTIVE = re.compile(
    r"(\w{2,})([ыио]й|[ая]я|[оеыи]е|[ое]го|[ое]му|[ыи]ми?|[ое]м|[ую]ю|ей|[ыи]х)"
)
_ONLY_PLURAL = re.compile("(данн)ы(?:е|х|м|ми)|сведени(?:я|й|ям|ями|ях)")
_INFINITIVE = re.compile("[аеиыяу]ть(?:ся)?$|[йз]ти$")
_MASCULINE_IN_SOFT_SIGN = re.compile(
    "(?:тель|арь|стиль|уровень|модуль|путь|пароль|день|профиль|пиксель)$"
)
_HUSHING = "гкхжчшщ"


def cite(form: Attested) -> str:
    words = form.text.split(" ")
    head = 0
    while head < len(words) - 1 and _is_adjective(words[head].lower()):
        head += 1
    word = words[head].lower()
    noun = lexicon("ru").get(word, word)
    if head == 0 and re.search("(?:[ийь]те)(?:сь)?$", word) and _INFINITIVE.search(noun):
        return in_case_of(words[0], noun) + form.text[len(word) :]  # a command
    if only := _ONLY_PLURAL.fullmatch(word):
        noun, kind = ("данные" if only[1] else "сведения"), "plural"
    elif not re.search("[а-я]$", word) or _is_adjective(word) or _is_no_noun(noun):
        return form.text
    elif form.is_plural and (plural := _plural(noun, word)):
        noun, kind = plural, "plural"
    else:
        kind = _gender(noun)
    cited = [*(_agreeing(word.lower(), kind) for word in words[:head]), noun]
    words[: head + 1] = [in_case_of(*both) for both in zip(words, cited, strict=False)]
    return " ".join(words)


def _is_adjective(word: str) -> bool:
    found = _ADJECTIVE.fullmatch(word)
    if not found or _ONLY_PLURAL.fullmatch(word):
        return False
    if word not in lexicon("ru"):
        return not word.endswith("ие")
    lemma = lexicon("ru")[word]
    is_declined_so = any(found[1] + ending in lexicon("ru") for ending in ("ого", "его"))
    return is_declined_so and (lemma.endswith("й") or _is_no_noun(lemma))


def _is_no_noun(lemma: str) -> bool:
    is_verb = _INFINITIVE.search(lemma) and lemma not in (
        "печать",
        "сеть",
        "память",
        "путь",
        "нить",
    )
    return bool(is_verb) or lemma in ("весь", "один", "свой")


def _gender(noun: str) -> str:
    if noun.endswith(("о", "е", "ё", "мя", "меню")):
        return "neuter"
    is_feminine = noun.endswith(("а", "я", "ь")) and not _MASCULINE_IN_SOFT_SIGN.search(noun)
    return "feminine" if is_feminine else "masculine"


def _plural(noun: str, attested: str) -> str | None:
    endings = "ая" if _gender(noun) == "neuter" else "ыи"
    stems = (noun.rstrip("аяоеьй"), noun[:-1], noun[:-2] + noun[-1], attested[:-1])
    forms = (stem + ending for stem in stems for ending in endings)
    return next((form for form in forms if lexicon("ru").get(form) == noun), None)


def _agreeing(adjective: str, kind: str) -> str:
    found = _ADJECTIVE.fullmatch(adjective)
    assert found
    stem = found[1]
    is_soft = stem[-1] not in _HUSHING and found[2][0] in "еиюя"
    vowel = "и" if is_soft or stem[-1] in _HUSHING else "ы"
    if kind == "masculine":
        is_stressed = lexicon("ru").get(
            adjective
        ) == stem + "ой" and stem + vowel + "й" not in lexicon("ru")
        return stem + ("ой" if is_stressed else vowel + "й")
    if kind == "feminine":
        return stem + ("яя" if is_soft else "ая")
    if kind == "neuter":
        return stem + ("ее" if is_soft or (stem[-1] in "жчшщ" and stem != "больш") else "ое")
    return stem + vowel + "е"
