"""Dutch: the form with no article. "de actieve vensters" gives "actief venster"."""

import re

from compdb.languages.citation import Attested, in_case_of, lexicon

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


def _bare(adjective: str) -> str:
    """Without its -e, and spelt accordingly: "grote" is "groot", "witte" is "wit"."""
    stem = re.sub("v$", "f", re.sub("z$", "s", adjective[:-1]))
    forms = [
        stem,
        re.sub(r"(.)\1$", r"\1", stem),
        re.sub(r"(?<![aeiou])([aeou])([^aeiou])$", r"\1\1\2", stem),
    ]
    forms.append(re.sub("ël$", "eel", stem))
    if (lemma := lexicon("nl").get(adjective)) in forms:
        return lemma
    is_participle = re.search("(?:eerd|[^aeiou]d|[kps]t|end)$", stem) and adjective.endswith("e")
    return stem if is_participle and (stem in lexicon("nl") or "ge" in stem) else adjective


def _singular(noun: str) -> str:
    if noun.endswith(("'s", "’s")):
        return noun[:-2]
    for cut in range(len(noun) - _SHORTEST_PART + 1):
        if lemma := lexicon("nl").get(noun[cut:].lower()):
            if len(lemma) < len(noun) - cut:
                return noun[:cut] + in_case_of(noun[cut:], lemma)
            # The lexicon takes many plurals for verbs: "regelen", "tekenen", "kleuren".
            shorter = re.sub("(?:en|s)$", "", noun)
            return shorter if shorter[cut:].lower() in lexicon("nl") else noun
    return noun


def _is_neuter(noun: str, form: Attested) -> bool:
    if form.before in ("het", "dit", "elk") or _NEUTER.search(noun):
        return True
    if not form.was_plural:
        return False  # a singular with -e after anything else is of common gender, or close enough
    pattern = rf"\b(het|dit|de|deze) (?:\w+e )?[\w-]*{re.escape(noun[-6:])}\b"
    articles = [found for text in form.usage() for found in re.findall(pattern, text.lower())]
    return 2 * sum(article in ("het", "dit") for article in articles) > len(articles)
