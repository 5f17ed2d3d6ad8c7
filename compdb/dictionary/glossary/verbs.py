"""Finds a verb in a sentence, however it is conjugated."""

import re
from collections.abc import Iterator
from functools import lru_cache

from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms, plain
from compdb.dictionary.glossary.likeness import OTHER, SAME, SIMILAR, Likeness
from compdb.dictionary.glossary.phrases import phrase
from compdb.dictionary.glossary.rules import is_infinitive
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.wording import is_unspaced

_SHORTEST_ROOT = 4  # of a word that is not known to be a verb
_SHORTEST_BARE_VERB = 8
_LONGEST_VERB = 40
_LONGEST_CLAUSE = 60  # words between a verb and its prefix
_FLOATING = 3  # the same, where the prefix comes first
_CLAUSE_END, _STOP = re.compile("[.,;:!?()]| [-–—] "), re.compile("[.!?] ")


def find_conjugated(sentence: Sentence, translation: str) -> list[Place]:
    """Its verb, with a prefix that may stand apart: "anmelden" in "Melden Sie sich an".

    Its other words may stand anywhere, as in "Switch the pump off".
    """
    language = sentence.language
    verb, others = _verb_of(translation, language)
    if not verb or not all(sentence.places(sentence.forms.inflected(w, False)) for w in others):
        return []
    places = [place for each in _aspects(verb, language) for place in _forms_of(sentence, each, "")]
    for prefix, rest in _separations(verb, language):
        places += _forms_of(sentence, rest, prefix)
        if prefix in sentence.vocabulary:
            places += _forms_of(sentence, rest, "")
    return sorted(set(places))


def verb_likeness(sentence: Sentence, place: Place, translation: str) -> Likeness:
    """For a word with the root of a translation's verb, which may be another word all the same."""
    language, letters = sentence.language, sentence.plain[place.first]
    if place.first < place.last:
        return SAME
    infixes = sentence.forms.profile.verb_infixes
    prefix, verb = "", _verb_of(translation, language)[0]
    for start, rest in _separations(verb, language):
        joined = (start + infix + plain(rest[0]) for infix in ("", *infixes))
        if start in sentence.vocabulary and not any(each in letters for each in joined):
            prefix, verb = start, rest
            break
    if _is_other_word(verb, sentence.spelled[place.first].lower(), language):
        return SIMILAR
    return _by_prefix(sentence, place.first, prefix, verb) if infixes else SAME


@lru_cache(maxsize=1 << 14)
def _is_other_word(verb: str, written: str, language: str) -> bool:
    """A listed word that is neither a form of the verb nor made of it: "montagne" of "monter"."""
    own = forms(language)
    if own.differ_in_accents(verb, written):
        return True
    rules, lemma = own.profile, own.lemma(written) or ""
    if not rules.derivations or verb in written or not own.are_other_words(verb, written):
        return False
    rests = {lemma.removeprefix(root) for root in _roots(verb, language) if lemma.startswith(root)}
    if not rests or "" in rests or not rests.isdisjoint(rules.participles):
        return False
    if is_infinitive(lemma, language):  # two verbs of one root share forms: "ouvrir", "ouvrer"
        return len(lemma) != len(verb)
    return not lemma.endswith(tuple(rules.derivations))


def _by_prefix(sentence: Sentence, word: int, prefix: str, verb: str) -> Likeness:
    """A separated prefix ends its verb's clause: "Melden Sie sich an dem Terminal ab" logs out.

    `prefix` is the one that the verb needs, or empty.
    """
    rules, lookup = sentence.forms.profile, word_list(sentence.language)
    if rules.prefixes_float and prefix in sentence.plain[max(word - _FLOATING, 0) : word]:
        return SAME
    best, is_first_clause = OTHER if prefix else SAME, True
    for at in range(word + 1, min(word + _LONGEST_CLAUSE, len(sentence.words))):
        is_first_clause = is_first_clause and not _ends_clause(sentence, at - 1)
        is_next_sentence = sentence.spelled[at][0].isupper() and _STOP.search(sentence.gap(at))
        if is_next_sentence or not (prefix or is_first_clause):
            break
        if sentence.plain[at] == prefix:
            if rules.prefixes_float or _ends_clause(sentence, at):
                return SAME
            best = SIMILAR
        elif (
            is_first_clause
            and _is_prefix(sentence, at)
            and _ends_clause(sentence, at)
            and lookup(sentence.spelled[at] + verb.lower())
        ):
            return OTHER if prefix else SIMILAR
    return best


def _ends_clause(sentence: Sentence, word: int) -> bool:
    following = sentence.plain[word + 1 : word + 2]
    if not following or following[0] in sentence.forms.conjunctions:
        return True
    return _CLAUSE_END.search(sentence.gap(word + 1)) is not None


def _is_prefix(sentence: Sentence, word: int) -> bool:
    rules, letters = sentence.forms.profile, sentence.plain[word]
    is_listed = letters in rules.prefixes or letters in rules.loose_prefixes
    return is_listed and sentence.spelled[word].islower()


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
