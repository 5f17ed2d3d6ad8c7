"""Dutch: the form with no article. "de actieve vensters" gives "actief venster"."""

import re

from compdb.text.languages.citation import Attested, frequency, in_case_of, lexicon

_ONLY_PLURAL = re.compile(r"(?:gegevens|kosten|media)$")
_NEUTER = re.compile(r"(?:je|ment|sel|um|isme)$")
_SHORTEST_PART = 4


def cite(form: Attested) -> str:
    words = form.text.split(" ")
    head = 0
    while head < len(words) - 1 and _is_adjective(words[head]):
        head += 1
    if form.is_plural or _ONLY_PLURAL.search(words[head].lower()):
        return form.text
    if form.was_plural:
        words[head] = _singular(words[head])
    if head and _is_neuter(words[head].lower(), form):
        words[:head] = [in_case_of(word, _bare(word.lower())) for word in words[:head]]
    return " ".join(words)


def _is_adjective(word: str) -> bool:
    return word.endswith("e") and (_bare(word.lower()) != word.lower() or word.endswith("de"))


def _respelt(stem: str) -> list[str]:
    """How a word may be spelt without its ending: "grot-e" is "groot", and "witt-e" is "wit"."""
    stem = re.sub("v$", "f", re.sub("z$", "s", stem))
    return [
        stem,
        re.sub(r"(.)\1$", r"\1", stem),
        re.sub(r"(?<![aeiou])([aeou])([^aeiou])$", r"\1\1\2", stem),
        re.sub("ël$", "eel", stem),
    ]


def _bare(adjective: str) -> str:
    forms = _respelt(adjective[:-1])
    stem = forms[0]
    if (lemma := lexicon("nl").get(adjective)) in forms:
        return lemma
    is_participle = re.search("(?:eerd|[^aeiou]d|[kps]t|end)$", stem) and adjective.endswith("e")
    return stem if is_participle and (stem in lexicon("nl") or "ge" in stem) else adjective


def _singular(noun: str) -> str:
    if noun.endswith(("'s", "’s", "jes")):
        return noun[:-1].rstrip("'’")
    known = lexicon("nl")
    for cut in range(len(noun) - _SHORTEST_PART + 1):
        if lemma := known.get(part := noun[cut:].lower()):
            if known.get(part + "s") == part:
                return noun  # "teken" is no plural
            if len(lemma) >= len(part):
                # The lexicon takes many plurals for verbs: "velden" for "vellen".
                stems = _respelt(part[:-2]) if part.endswith("en") else [part.removesuffix("s")]
                lemma = max(stems, key=lambda stem: frequency(stem, "nl"))
            is_word = lemma in known and lemma[:2] == part[:2]
            return noun[:cut] + in_case_of(noun[cut:], lemma) if is_word else noun
    return noun


def _is_neuter(noun: str, form: Attested) -> bool:
    if form.before in ("het", "dit", "elk") or _NEUTER.search(noun):
        return True
    if not form.was_plural:
        return False  # a singular with -e after anything else is of common gender, or close enough
    pattern = rf"\b(het|dit|de|deze) (?:\w+e )?[\w-]*{re.escape(noun[-6:])}\b"
    articles = [found for text in form.usage() for found in re.findall(pattern, text.lower())]
    return 2 * sum(article in ("het", "dit") for article in articles) > len(articles)
