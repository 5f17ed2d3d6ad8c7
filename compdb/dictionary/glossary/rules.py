"""Merges the senses of a term into one rule for its translation."""

import re
from typing import NamedTuple

from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.text.languages import profile

_VERB_NAMES = {"v", "v.", "verb", "verbe", "werkwoord"}
_NOUN_NAMES = {"n", "n.", "noun", "nom", "substantiv", "zelfstandig naamwoord"}
_LONGEST_WORD = 40


class Rule(NamedTuple):
    """What a translation of one term may and may not be, in any of its senses."""

    allowed: tuple[str, ...] = ()  # the preferred ones first
    forbidden: tuple[str, ...] = ()
    keep: bool = False  # do not translate
    is_verb: bool = False
    expected: str | None = None  # the preferred ones, as a finding shows them
    senses: int = 1
    may_be_noun: bool = False  # though `is_verb`
    is_adjective: bool = False

    @property
    def has_translation(self) -> bool:
        return bool(self.allowed) or self.keep


def rule_of(served: ServedTerm, source_language: str, language: str) -> Rule:
    term, senses = served.term, served.senses
    keep = any(sense.do_not_translate for sense in senses)
    preferred = [s.preferred for s in senses if s.preferred and not (keep and s.preferred == term)]
    admitted = [text for sense in senses for text in sense.admitted]
    allowed = tuple(dict.fromkeys(preferred + admitted))
    forbidden = dict.fromkeys(text for sense in senses for text in sense.forbidden)
    return Rule(
        allowed,
        tuple(text for text in forbidden if text not in allowed),
        keep,
        is_verb=any(_is_verb(term, sense, source_language, language) for sense in senses),
        expected=" | ".join(dict.fromkeys((preferred or admitted) + [term] * keep)) or None,
        senses=len(senses),
        may_be_noun=not all(map(_is_marked_as_verb, senses)),
        is_adjective=all((s.part_of_speech or "").lower().startswith("adj") for s in senses),
    )


def is_only_noun(served: ServedTerm, language: str) -> bool:
    """Whether none of its translations could serve for a verb, as "Speichern" and 保存 can."""
    rules = profile(language)

    def is_noun(sense: ServedSense) -> bool:
        if sense.part_of_speech:
            return sense.part_of_speech.lower() in _NOUN_NAMES
        words = " ".join([sense.preferred or "", *sense.admitted]).lower().split()
        shows_verbs = bool(words and rules.infinitive) and not rules.segmentation
        return shows_verbs and not any(is_infinitive(word, language) for word in words)

    return all(is_noun(sense) and not sense.do_not_translate for sense in served.senses)


def is_infinitive(word: str, language: str) -> bool:
    """Judged by its ending alone, so some nouns pass too."""
    rules = profile(language)
    if not rules.infinitive or not word.isalpha():
        return False
    is_noun = rules.capitalises_nouns and word[0].isupper()
    return not is_noun and re.search(f"(?:{rules.infinitive})$", word) is not None


def follows_article(text: str, start: int, language: str) -> bool:
    """After an article a verb is a noun, or describes one: "the setting", "a closed valve"."""
    return not profile(language).linking_words.isdisjoint(word_before(text, start))


def word_before(text: str, start: int) -> list[str]:
    return text[max(start - _LONGEST_WORD, 0) : start].lower().split()[-1:]


def _is_marked_as_verb(sense: ServedSense) -> bool:
    return (sense.part_of_speech or "").lower() in _VERB_NAMES


def _is_verb(term: str, sense: ServedSense, source_language: str, language: str) -> bool:
    """Few glossaries give a part of speech, but a particle or an infinitive shows it."""
    if sense.part_of_speech:
        return _is_marked_as_verb(sense)
    if " " in term:
        return term.rpartition(" ")[2] in profile(source_language).particles
    texts = [*filter(None, [sense.preferred]), *sense.admitted] or sense.forbidden
    if not profile(language).infinitive:  # as in English
        return bool(texts) and is_infinitive(term, source_language)
    return bool(texts) and all(is_infinitive(text, language) for text in texts)
