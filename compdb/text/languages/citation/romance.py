"""French, Spanish and Portuguese: the head comes first, and it and its adjectives show number."""

import re
from collections.abc import Callable
from functools import partial

from compdb.text.languages.citation import Attested, in_case_of, lexicon

_LINK = re.compile(
    r"(?:[àa]|aux?|al|avec|com|con|d(?:[aeou]s?|el)|d['’].*|e[mn]|pa?r|para|po(?:u)?r|s[ae]ns?|sin|sur)"
)
_ONLY_PLURAL = {"données", "datos", "dados", "fois", "temps", "sous", "plus", "más", "mais", "vers"}
# A plural's ending and its singular's, the most particular first.
_FRENCH = (("eaux", "eau"), ("aux", "al"), ("aux", "ail"), ("s", ""), ("x", ""))
_SPANISH = (
    ("iones", "ión"), ("ones", "ón"), ("ágenes", "agen"), ("árgenes", "argen"), ("ígenes", "igen"),
    ("acteres", "ácter"), ("ces", "z"), ("s", ""), ("es", ""),
)  # fmt: skip
_PORTUGUESE = (
    ("ões", "ão"), ("ais", "al"), ("éis", "el"), ("eis", "el"), ("ns", "m"), ("s", ""), ("es", ""),
)  # fmt: skip


def cite_french(form: Attested) -> str:
    first, space, rest = form.text.partition(" ")
    if first.endswith("ez") and (verb := lexicon("fr").get(first.lower(), "")).endswith(
        ("r", "re")
    ):
        return in_case_of(first, verb) + space + rest  # a command
    if form.is_plural and not form.was_plural:
        return _inflected(form, _french_plural)
    return _cite(form, "fr", _FRENCH)


def cite_spanish(form: Attested) -> str:
    return _cite(form, "es", _SPANISH)


def cite_portuguese(form: Attested) -> str:
    return _cite(form, "pt", _PORTUGUESE)


def _cite(form: Attested, language: str, endings: tuple[tuple[str, str], ...]) -> str:
    first = form.text.partition(" ")[0].lower()
    if not form.was_plural or form.is_plural or first in _ONLY_PLURAL or first[-1] not in "sx":
        return form.text
    return _inflected(form, partial(_singular, language=language, endings=endings))


def _inflected(form: Attested, change: Callable[[str], str]) -> str:
    """Changes the words before the first preposition, and an adjective after its complement."""
    words = form.text.split(" ")
    links = [place for place, word in enumerate(words) if _LINK.fullmatch(word.lower())]
    places = list(range(min(links, default=len(words))))
    if links:
        complement = links[-1] + ("'" not in words[links[-1]].replace("’", "'"))
        if complement < len(words) - 1 and not words[complement].endswith(("s", "x")):
            if not form.was_plural:
                return form.text  # the adjective may belong to either noun
            places += range(complement + 1, len(words))
    for place in places:
        word = words[place]
        if word.islower() or (place == 0 and word[1:].islower()):
            words[place] = in_case_of(word, change(word.lower()))
    return " ".join(words)


def _singular(word: str, language: str, endings: tuple[tuple[str, str], ...]) -> str:
    known = lexicon(language)
    if word in _ONLY_PLURAL or known.get(word) == word:
        return word
    singulars = [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]
    listed = [one for one in singulars if one == known.get(word)]
    return (listed or [one for one in singulars if one in known] or singulars or [word])[0]


def _french_plural(word: str) -> str:
    known = lexicon("fr")
    if word.endswith(("s", "x", "z", "er", "ir")):
        return word
    plurals = [word + "s", word + "x", re.sub("ai?l$", "aux", word)]
    regular = word + "s" if word.endswith(("el", "é", "if")) else word
    return next((many for many in plurals if many != word and many in known), regular)
