"""Finds a verb in a sentence, however it is conjugated."""

import re
from collections.abc import Iterator
from functools import lru_cache

from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms, plain
from compdb.dictionary.glossary.phrases import phrase
from compdb.dictionary.glossary.rules import is_infinitive
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.text.languages.wording import is_unspaced

_SHORTEST_ROOT = 4  # of a word that is not known to be a verb
_SHORTEST_BARE_VERB = 8
_LONGEST_VERB = 40


def find_conjugated(sentence: Sentence, translation: str) -> list[Place]:
    """Its verb, with a prefix that may stand apart: "anmelden" in "Melden Sie sich an".

    Its other words may stand anywhere, as in "Switch the pump off".
    """
    language = sentence.language
    verb, others = _verb_of(translation, language)
    if not all(sentence.places(sentence.forms.inflected(word, False)) for word in others):
        return []
    places = [place for each in _aspects(verb, language) for place in _forms_of(sentence, each, "")]
    for prefix, rest in _separations(verb, language):
        places += _forms_of(sentence, rest, prefix)
        if prefix in sentence.vocabulary:
            places += _forms_of(sentence, rest, "")
    return sorted(set(places))


def find_as_verb(sentence: Sentence, noun: str) -> list[Place]:
    """A verb that is made of a noun or of its last part: "Klicken" for "Rechtsklick"."""
    language = sentence.language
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


def _verb_of(translation: str, language: str) -> tuple[str, list[str]]:
    """The verb among its words, and the others that carry meaning."""
    own, words = forms(language), list(phrase(translation, language).words)
    if not words:
        return "", []
    infinitives = [word for word in words if is_infinitive(word, language)] or words[:1]
    words.remove(verb := infinitives[0 if own.profile.head_first else -1])
    particles = own.profile.particles
    return verb, [word for word in words if word in particles or not own.wording.is_stop_word(word)]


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
def _aspects(verb: str, language: str) -> list[str]:
    """The verb, and the same with or without a prefix that only marks its aspect."""
    own = forms(language)
    prefixes = own.profile.aspect_prefixes
    bare = [verb.removeprefix(prefix) for prefix in prefixes if verb.startswith(prefix)]
    # A short verb changes its meaning with a prefix: "крыть", "закрыть", "открыть".
    bare = [each for each in bare if len(each) >= _SHORTEST_BARE_VERB and own.lemma(each)]
    return [verb, *(bare or (prefix + verb for prefix in prefixes))]


@lru_cache(maxsize=1 << 12)
def _roots(word: str, language: str) -> set[str]:
    own = forms(language)
    pattern = own.derived(word)
    roots = {root for root in (*pattern.bases, pattern.stem) if len(root) >= _SHORTEST_ROOT}
    if is_infinitive(word, language):
        root = own.plain(re.sub(f"(?:{own.profile.infinitive})$", "", word))
        if len(root) >= (1 if is_unspaced(word) else SHORTEST_BASE):
            roots |= {root, *(re.sub(*change, root) for change in own.profile.aspect_changes)}
    return roots


def _forms_of(sentence: Sentence, verb: str, prefix: str) -> list[Place]:
    """The words that begin with the prefix, and go on with a form of the verb."""
    found = {place.first: place for place in _regular_forms(sentence, verb, prefix)}
    # Only the word list knows that "zog" is "ziehen".
    return list(found.values()) or sentence.as_verbs.get(prefix + sentence.forms.plain(verb), [])[:]


def _regular_forms(sentence: Sentence, verb: str, prefix: str) -> Iterator[Place]:
    """Another prefix makes another verb: "desserrer" is no "serrer"."""
    infixes = {"", *sentence.forms.profile.verb_infixes}
    for root in _roots(verb, sentence.language):
        for place in sentence.runs(root):
            before = sentence.edges(place)[0]
            if is_unspaced(verb) or (
                before.startswith(prefix) and before[len(prefix) :] in infixes
            ):
                yield sentence.whole(place.first).through(sentence.whole(place.last))
