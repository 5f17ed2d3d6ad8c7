"""German: the nominative with no article. "der horizontalen Linien" gives "horizontale Linie"."""

import re
from collections import Counter

from compdb.languages.citation import Attested, in_case_of, lexicon

_ADJECTIVE = re.compile(r"(.{3,}?)(e[mnrs]?)")
_ENDINGS = {"m": "er", "f": "e", "n": "es"}
_WEAK = re.compile(
    r"(?:name|buchstabe|kunde|experte|kollege|mensch|gedanke|[ae]nt|ist|at|gra(?:f|ph))$"
)
_ONLY_PLURAL = re.compile(r"(?:daten|kosten|medien|leute)$")
_SUFFIXES = (
    ("f", re.compile(r"(?:[^r]ung|[eh]rung|heit|keit|schaft|ion|tät|ik|ur|enz|anz|ei|ie)$")),
    ("n", re.compile(r"(?:chen|lein|ment|[^a]um|ma|ing|nis)$")),
    ("m", re.compile(r"(?:name|buchstabe|ling|us|or)$")),
)
# The genders that a singular can have after each determiner.
_DETERMINERS = {
    "das": "n", "dieses": "n", "jedes": "n", "ins": "n", "einen": "m", "keinen": "m", "jeden": "m",
    "den": "m", "diesen": "m", "der": "mf", "die": "f", "eine": "f", "einer": "f", "keine": "f",
    "zur": "f", "diese": "f", "jede": "f", "ein": "mn", "kein": "mn", "dem": "mn", "des": "mn",
    "im": "mn", "am": "mn", "zum": "mn", "vom": "mn", "beim": "mn", "einem": "mn", "eines": "mn",
}  # fmt: skip


def cite(form: Attested) -> str:
    words = form.text.split(" ")
    if len(words) == 1 and words[0].islower():
        return _bare_adjective(words[0])
    head = 0
    while head < len(words) - 1 and _modifies(words, head, form.source):
        head += 1
    if not words[head][:1].isupper() or words[-1].islower():
        return form.text  # it ends in a verb or an adverb, as a command does
    noun, is_plural = _noun(words[head], form)
    adjectives = {
        place: found
        for place, word in enumerate(words[:head])
        if _is_adjective(word) and (found := _ADJECTIVE.fullmatch(word))
    }
    if adjectives:
        seen = adjectives[max(adjectives)][2] if noun == words[head] else ""
        ending = "e" if is_plural else _ENDINGS[_gender(noun, seen, form)]
        for place, found in adjectives.items():
            words[place] = (
                found[1] if found[1][1:] != found[1][1:].lower() else found[1].lower()
            ) + ending
    words[head] = noun
    return " ".join(words)


def _modifies(words: list[str], place: int, source: str) -> bool:
    """An adjective, an adverb before one, or a name as in "Microsoft Word-Dokument"."""
    word, following = words[place], words[place + 1]
    if word.islower() or _is_adjective(word):
        return True
    if following[:1].isupper():
        return word in source.split() and word not in lexicon("de")
    return word not in lexicon("de") and word.lower() in lexicon("de") and _is_adjective(following)


def _is_adjective(word: str) -> bool:
    last = word.rpartition("-")[2]
    if not (found := _ADJECTIVE.fullmatch(last)) or last in _DETERMINERS:
        return False
    if last.islower():
        return True
    # With a capital it may be a noun, as in "Register Farben". Only adjectives take all endings.
    forms = [found[1].lower() + ending for ending in ("em", "er", "es")]
    return any(all(form[cut:] in lexicon("de") for form in forms) for cut in range(len(last) - 4))


def _bare_adjective(word: str) -> str:
    found = _ADJECTIVE.fullmatch(word)
    return found[1] if found and lexicon("de").get(word) == found[1] else word


def _lemma(noun: str) -> str:
    """A compound inflects like its last part."""
    start = noun.rfind("-") + 1
    for cut in range(start, len(noun) - 3):
        if (lemma := lexicon("de").get(noun[cut:].capitalize())) and lemma[0].isupper():
            is_inflection = len(lemma) <= len(noun) - cut + 1 and " " not in lemma
            return noun[:cut] + in_case_of(noun[cut:], lemma) if is_inflection else noun
    return noun


def _noun(word: str, form: Attested) -> tuple[str, bool]:
    """Its nominative, and whether that is a plural."""
    if _ONLY_PLURAL.search(word.lower()):
        return word, True
    lemma = _lemma(word)
    if lemma == word and word.endswith("s") and form.before in ("des", "eines"):
        lemma = word[:-1]
    if form.was_plural and not form.is_plural:
        return lemma, False
    if not form.was_plural:
        is_genitive = word.endswith("s") and word not in form.source
        is_weak = word.endswith("n") and _WEAK.search(lemma.lower())
        if lemma == word or is_genitive or is_weak or not form.is_plural:
            return lemma, False
    shorter = word.removesuffix("n")
    if shorter != word and _lemma(shorter) == lemma:
        is_dative = shorter != lemma or (lemma.endswith(("er", "el")) and _takes_genitive_s(lemma))
        return (shorter if is_dative else word), True
    return word, True


def _takes_genitive_s(noun: str) -> bool:
    return any(_lemma(noun + ending) == noun for ending in ("s", "es"))


def _gender(noun: str, ending: str, form: Attested) -> str:
    """`ending` is that of the adjective before it, where that stood before this very form."""
    votes = Counter[str]({"m": 0})
    if form.before not in _DETERMINERS and ending == "es":
        return "n"
    if gender := next((each for each, suffix in _SUFFIXES if suffix.search(noun.lower())), None):
        votes[gender] += 2
    if not _takes_genitive_s(noun):
        votes["f"] += 1 + noun.endswith("e")
    else:
        votes.update("mn")
    if ending:
        votes.update(
            _DETERMINERS.get(form.before, {"er": "mf", "en": "m", "em": "mn"}.get(ending, ""))
        )
    # Compounds share their gender with whatever ends in the same part.
    part = min(
        (noun[cut:] for cut in range(len(noun) - 3) if lexicon("de").get(noun[cut:].capitalize())),
        key=len,
        default=noun,
    )
    pattern = rf"\b(\w+) (?:[a-zäöüß]+e[mnrs]? )?[\w-]*(?i:{re.escape(part)})\b(?!-)"
    for text in (text for text in form.usage() if part.lower() in text.lower()):
        for determiner in re.findall(pattern, text):
            votes.update(_DETERMINERS.get(determiner.lower(), ""))
    return votes.most_common(1)[0][0]
