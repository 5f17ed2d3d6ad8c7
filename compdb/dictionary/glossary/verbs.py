"""Finds a verb in a sentence, however it is conjugated."""

import re
from collections.abc import Iterator
from functools import lru_cache

from compdb.dictionary.glossary.finding import phrase
from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms, plain
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.text.languages import profile
from compdb.text.languages.wording import is_unspaced

_SHORTEST_ROOT = 4  # of a word that is not known to be a verb
_LONGEST_VERB = 40


def is_infinitive(translation: str, language: str) -> bool:
    """By its ending alone, so some nouns are too."""
    rules = profile(language)
    if not rules.infinitive or not translation.isalpha():
        return False
    is_noun = rules.capitalises_nouns and translation[0].isupper()
    return not is_noun and re.search(f"(?:{rules.infinitive})$", translation) is not None


def find_conjugated(sentence: Sentence, translation: str, language: str) -> list[Place]:
    """Its verb, with a prefix that may stand apart: "anmelden" in "Melden Sie sich an"."""
    verb = _head(translation, language)
    places = _forms_of(sentence, verb, "", language)
    for prefix, rest in _separations(verb, language):
        places += _forms_of(sentence, rest, prefix, language)
        if prefix in sentence.plain:
            places += _forms_of(sentence, rest, "", language)
    return sorted(set(places))


def find_as_verb(sentence: Sentence, noun: str, language: str) -> list[Place]:
    """A verb that is made of a noun or of its last part: "Klicken" for "Rechtsklick"."""
    head = _head(noun, language)
    words = [head, *(rest for _, rest in _separations(head, language))]
    roots = set().union(*(_roots(word, language) for word in words))
    # The end of another noun is no verb: "Doppelklick".
    return sorted(
        place
        for root in roots
        for place in sentence.runs(root)
        if not sentence.edges(place)[0] or sentence.written(place).islower()
    )


def _head(translation: str, language: str) -> str:
    wanted = phrase(translation, language)
    return wanted.words[wanted.head] if wanted.words else ""


@lru_cache(maxsize=1 << 12)
def _separations(word: str, language: str) -> list[tuple[str, str]]:
    own = forms(language)
    if not own.profile.closed_compounds or len(word) > _LONGEST_VERB:
        return []
    cuts = range(2, len(word) - _SHORTEST_ROOT + 1)
    return [(plain(word[:cut]), word[cut:]) for cut in cuts if own.is_word(word[cut:])]


@lru_cache(maxsize=1 << 12)
def _roots(word: str, language: str) -> set[str]:
    own = forms(language)
    sought = own.derived(word)
    roots = {root for root in (*sought.bases, sought.stem) if len(root) >= _SHORTEST_ROOT}
    if is_infinitive(word, language):
        root = plain(re.sub(f"(?:{own.profile.infinitive})$", "", word))
        if len(root) >= (1 if is_unspaced(word) else SHORTEST_BASE):
            roots.add(root)
    return roots


def _forms_of(sentence: Sentence, verb: str, prefix: str, language: str) -> list[Place]:
    """The words that begin with the prefix, and go on with a form of the verb."""
    found = {place.first: place for place in _regular_forms(sentence, verb, prefix, language)}
    if found or not is_infinitive(verb, language) or not sentence.forms.profile.inflections:
        return list(found.values())
    # Only the word list knows that "zog" is "ziehen".
    written = (sentence.text[word.start : word.end].lower() for word in sentence.words)
    return [
        sentence.whole(number)
        for number, word in enumerate(written)
        if sentence.plain[number].startswith(prefix)
        and sentence.forms.lemma(word[len(prefix) :] or word) == plain(verb)
    ]


def _regular_forms(sentence: Sentence, verb: str, prefix: str, language: str) -> Iterator[Place]:
    """Another prefix makes another verb: "desserrer" is no "serrer"."""
    infixes = {"", *sentence.forms.profile.verb_infixes}
    for root in _roots(verb, language):
        for place in sentence.runs(root):
            before = sentence.edges(place)[0]
            if is_unspaced(verb) or (
                before.startswith(prefix) and before[len(prefix) :] in infixes
            ):
                yield sentence.whole(place.first).through(sentence.whole(place.last))
