"""Citation forms that need only a list of lemmas, for languages with no rules of their own."""

import re
from collections import Counter
from collections.abc import Iterable

from compdb.text.languages import profile
from compdb.text.languages.citation import Attested, german, in_case_of, lexicon

_INFINITIVE_ENDINGS = ("ar", "er", "ir", "en", "n", "are", "ere", "ire", "re", "ть", "ить", "ать")
_LONGEST_PARTICIPLE_ENDING = 6


def cite_by_lexicon(form: Attested, language: str) -> str:
    """A single word's lemma, unless that is longer, as a verb's is that looks like the noun."""
    word = form.text.lower()
    lemma = lexicon(language).get(word, word)
    is_noun = lemma[:2] == word[:2] and len(lemma) <= len(word) and not _is_verb(lemma, language)
    return (
        in_case_of(form.text, lemma)
        if is_noun and lemma != word and not form.is_plural
        else form.text
    )


def infinitive_of(uses: Iterable[tuple[str, str]], language: str) -> str | None:
    """The commonest verb among uses, each its text and the rest of its target. None if no verb."""
    verbs = Counter[str]()
    for text, after in uses:
        words = text.split(" ")
        place = -1 if profile(language).closed_compounds else 0
        if verb := _infinitive(words[place].lower(), language):
            words[place] = german.with_particle(verb, after) if language == "de" else verb
            verbs[" ".join(words)] += 1
    return next((verb for verb, _ in verbs.most_common(1)), None)


def _infinitive(word: str, language: str) -> str | None:
    known = lexicon(language)
    lemma = known.get(word, word).lower()
    if not profile(language).infinitive or _is_verb(lemma, language):
        return lemma
    # The list has many participles as adjectives: "gewählt", "agendado".
    stems = [lemma, *(lemma.replace(infix, "", 1) for infix in profile(language).verb_infixes)]
    guesses = (
        stem[:-cut] + ending
        for cut in range(1, _LONGEST_PARTICIPLE_ENDING + 1)
        for stem in sorted(stems)
        for ending in _INFINITIVE_ENDINGS
        if len(stem) - cut >= max(3, len(stem) / 2)
    )
    return next((g for g in guesses if known.get(g) == g and _is_verb(g, language)), None)


def _is_verb(lemma: str, language: str) -> bool:
    pattern = profile(language).infinitive
    return bool(pattern and re.search(f"(?:{pattern})$", lemma))
