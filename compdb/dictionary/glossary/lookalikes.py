"""Tells a translation from another word that holds it or looks like it.

The search for a translation is lenient, so that no inflection or compound is lost. This takes a
second look at what it found.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms
from compdb.dictionary.glossary.likeness import OTHER, SAME, SIMILAR, Likeness
from compdb.dictionary.glossary.phrases import phrase
from compdb.dictionary.glossary.rules import Rule, is_infinitive
from compdb.dictionary.glossary.sentence import Place, Sentence, between
from compdb.dictionary.glossary.unspaced_lookalikes import in_korean, is_hangul, without_spaces
from compdb.dictionary.glossary.verbs import verb_likeness
from compdb.text.analysis.lemmas import word_list
from compdb.text.languages.citation import frequency, lexicon
from compdb.text.languages.negation import has_negative_affix, negating_words
from compdb.text.languages.wording import is_unspaced

_COMMON = 1e-5  # of running words


class _ByPosition(NamedTuple):
    """A word's likeness, by where it stands."""

    anywhere_else: Likeness
    between_article_and_word: Likeness  # as a noun or an adjective may
    after_article: Likeness  # as only a noun does


_ALWAYS_SAME, _ALWAYS_SIMILAR = (_ByPosition(each, each, each) for each in (SAME, SIMILAR))


def likeness(target: Sentence, place: Place, translation: str, rule: Rule) -> Likeness:
    """For a place at which the search has found the translation."""
    first, last = target.letters[place.start], target.letters[place.end - 1]
    if is_hangul(first):
        return in_korean(target, place)
    if is_unspaced(first) or is_unspaced(last):
        return without_spaces(target, place, rule.is_verb)
    if rule.is_verb:
        return verb_likeness(target, place, translation)
    if rule.is_adjective:
        return SAME
    wanted, worst = phrase(translation, target.language), SAME
    found = target.spelled[place.first : place.last + 1]
    for number, word in enumerate(wanted.words):
        # The capital of "Vertikale Linie" makes no noun of its first word.
        small = word if number == wanted.head else word.lower()
        if word in found or small in found:
            continue
        places = [place]
        if len(wanted.words) > 1:
            places = target.places(target.forms.inflected(word, number == wanted.head))
            places = between(places, place.first, place.last)
        worst = min(worst, max([_of_word(target, each, small) for each in places], default=SAME))
    return worst


def if_negated(target: Sentence, place: Place) -> Likeness:
    """How like it is unless the source negates too. 非表示, "nicht aktiv" and "bleifrei" do."""
    at, language = place.first, target.language
    if at and target.spelled[at - 1].lower() in negating_words(language):
        if not (gap := target.gap(at)) and target.plain[at - 1] in target.forms.profile.negations:
            return OTHER
        if gap in ("", " ", "-"):
            return SIMILAR
    rest = target.edges(place)[1]
    return SIMILAR if rest and _negates(target.plain[place.last], rest, language) else SAME


@lru_cache(maxsize=1 << 14)
def _negates(word: str, rest: str, language: str) -> bool:
    shorter = word.removesuffix(rest)
    return has_negative_affix(word, language) and not has_negative_affix(shorter, language)


def _of_word(target: Sentence, place: Place, word: str) -> Likeness:
    if place.first < place.last:
        return SAME
    at, (before, after) = place.first, target.written_edges(place)
    answer = _compared(word, target.spelled[at], len(before), len(after), target.language)
    if answer is _ALWAYS_SAME:
        return SAME
    if not at or target.plain[at - 1] not in target.forms.profile.linking_words:
        return answer.anywhere_else
    goes_on = at + 1 < len(target.words) and target.gap(at + 1) == " "
    if goes_on and not target.words[at + 1].is_stop:
        return answer.between_article_and_word
    return answer.after_article


@lru_cache(maxsize=1 << 16)
def _compared(word: str, written: str, before: int, after: int, language: str) -> _ByPosition:
    """`written` has so many letters before and after those that it shares with `word`."""
    own, lookup = forms(language), word_list(language)
    if before and _may_be_no_compound(word, written, before, language):
        return _ALWAYS_SIMILAR
    written, rest = written[before:], written[len(written) - after :]
    is_verb = not before and is_infinitive(lexicon(language).get(written, ""), language)
    if is_verb and _is_no_noun(word, written, language):
        return _ALWAYS_SIMILAR  # "blei|ben"
    if own.profile.closed_compounds and after > 2 and rest not in own.profile.inflections:
        # The compound's first part has a link, as the "Drucker" of "Druck|erpatrone" seems to.
        sizes = (size for size in range(SHORTEST_BASE) if lookup(rest[size:].capitalize()))
        if not (link := rest[: next(sizes, 0)]) or link not in own.profile.inflections:
            return _ALWAYS_SAME
        written = written[: len(link) - after]
    if own.differ_in_accents(word, written) or (
        not before and _is_no_noun(word, written, language)
    ):
        return _ALWAYS_SIMILAR
    if own.plain(word).removesuffix("s") == own.plain(written).removesuffix("s"):
        return _ALWAYS_SAME
    if by_gender := _by_gender(word.lower(), written.lower(), language):
        return by_gender
    written = written.capitalize() if before else written
    return _ALWAYS_SIMILAR if _are_two_nouns(word, written, language) else _ALWAYS_SAME


def _may_be_no_compound(word: str, written: str, before: int, language: str) -> bool:
    """Whether a word ends in another by chance or after a prefix: "Beg|leiter", "Vor|lage"."""
    own, first = forms(language), written[:before].lower()
    rules, loose = own.profile, own.profile.loose_prefixes
    if own.plain(first) in loose or own.ends_in_prefix(written[:before], word.lower(), loose):
        return True
    if not word_list(language)(written):
        return False
    if rules.capitalises_nouns and word[0].isupper() and written[0].islower():
        return True  # "lesens|wert"
    if not re.search("[aeiouy]", own.plain(first)) and written[1:].islower():
        return True  # "St|rand"
    # A short first part must be common. It may have lost its ending, as "Lauf" and "Zell" have.
    endings = ("", *rules.inflections)
    return before <= SHORTEST_BASE and all(
        frequency(first + ending, rules.code) < _COMMON for ending in endings
    )


def _is_no_noun(noun: str, written: str, language: str) -> bool:
    """Where nouns have capitals, "wegen" is no form of "Weg"."""
    if not (forms(language).profile.capitalises_nouns and noun.istitle() and written.islower()):
        return False
    listed, small = lexicon(language), noun.lower()
    # Many a glossary gives every entry a capital. Only an adjective has a form in -em.
    if is_infinitive(small, language) or small.removesuffix("e") + "em" in listed:
        return False
    lemma = listed.get(written, noun)
    is_its_verb = lemma == listed.get(small.removesuffix("e") + "t")  # "anzeigen" for "Anzeige"
    return listed.get(noun) == noun and lemma.islower() and not is_its_verb


def other_gender(word: str, language: str) -> str | None:
    """The word as it would be in the other gender, if it were an adjective."""
    if not (endings := forms(language).profile.genders) or not word.isalpha():
        return None
    if word.endswith(endings.feminine):
        return word.removesuffix(endings.feminine) + endings.masculine
    return word.removesuffix(endings.masculine) + endings.feminine


def _by_gender(word: str, written: str, language: str) -> _ByPosition | None:
    """None unless the two differ in gender, which an adjective may do and a noun may not."""
    rules, lookup = forms(language).profile, word_list(language)
    if not rules.genders:
        return None
    _, one, many, adverb = rules.genders
    masculine, feminine = sorted((word, written), key=lambda each: each.endswith((one, many)))
    stem = feminine.removesuffix(many if feminine.endswith(many) else one)
    lemmas = {lookup(stem + one), lookup(stem + many)} - {None}
    if masculine.endswith((one, many)) or stem == feminine or not lemmas:
        return None
    if lookup(masculine) == feminine and not masculine.endswith(rules.genders.masculine):
        return None  # "sistemi" is the plural of "sistema"
    is_one_word = not lemmas.isdisjoint({masculine, lookup(masculine)})
    has_adverb = frequency(stem + adverb, rules.code) > 0
    follows_nouns = _ends_in(masculine, rules.adjective)
    # The list may know a feminine both as a form of the masculine and as a noun: "gráfica".
    as_noun = OTHER if not is_one_word else SIMILAR if stem + one in lemmas else SAME
    elsewhere = SAME if is_one_word or has_adverb or follows_nouns else SIMILAR
    return _ByPosition(elsewhere, SAME if has_adverb and not follows_nouns else as_noun, as_noun)


def _are_two_nouns(word: str, written: str, language: str) -> bool:
    """As "Druck" and "Drucker" are. A verb or an adjective of the word's family may replace it."""
    own, lookup = forms(language), word_list(language)
    rules = own.profile
    if not rules.capitalises_nouns:
        word, written = word.lower(), written.lower()
    elif written == word + "en":  # its plural, or its verb: "Doppelklicken"
        return False
    if not lookup(word):
        return written.startswith(word) and lookup(written) == written.lower()
    if lookup(word) != word.lower() or not own.are_other_words(word, written):
        return False
    lemma = lookup(written) or written
    if own.plain(lemma) == own.plain(word):
        return False
    if rules.capitalises_nouns:
        is_plural = own.plain(written) in own.inflected(word, True).bases  # "Dosen" of "Dosis"
        return word[0].isupper() and written[0].isupper() and not is_plural
    if not rules.inflections and own.wording.stem(word) == own.wording.stem(written):
        return False
    if not rules.infinitive:  # the list takes many a noun's form for a verb's
        return lemma == written
    endings = rules.infinitive, rules.adjective
    return not any(_ends_in(each, ending) for each in (word, lemma) for ending in endings)


def _ends_in(word: str, pattern: str) -> bool:
    return bool(pattern and re.search(f"(?:{pattern})$", word))
