"""Makes one rule of what all of an entry's senses say about a language."""

from collections import defaultdict
from collections.abc import Sequence

from compdb.dictionary.glossary.grammar import is_phrasal_verb, may_be_verb
from compdb.dictionary.glossary.segments import Rule
from compdb.dictionary.glossary.verbs import is_infinitive
from compdb.dictionary.loading import StoredSense
from compdb.text.languages import profile

_VERB_NAMES = {"v", "v.", "verb", "verbe", "werkwoord"}


def rule_of(term: str, language: str, senses: Sequence[StoredSense], tags: Sequence[str]) -> Rule:
    """`language` is the term's; `tags` are those whose translations serve, the best first."""
    by_usage: dict[str, list[str]] = defaultdict(list)
    is_verb = False
    for sense in senses:
        usages = _usages(sense, tags)
        for text, usage in usages.items():
            by_usage[usage].append(text)
        if sense.part_of_speech:
            is_verb |= _is_marked_as_verb(sense)
        else:
            is_verb |= _looks_like_verb(term, language, usages, tags)
    allowed = tuple(dict.fromkeys(by_usage["preferred"] + by_usage["admitted"]))
    keep = any(sense.do_not_translate for sense in senses)
    expected = (by_usage["preferred"] or by_usage["admitted"]) + ([term] if keep else [])
    return Rule(
        allowed,
        tuple(text for text in dict.fromkeys(by_usage["forbidden"]) if text not in allowed),
        keep,
        is_verb,
        expected=" | ".join(dict.fromkeys(expected)) or None,
        senses=len(senses),
        may_be_noun=not all(map(_is_marked_as_verb, senses)),
    )


def _usages(sense: StoredSense, tags: Sequence[str]) -> dict[str, str]:
    """By translation. A region's own word goes before that of the whole language."""
    usages: dict[str, str] = {}
    for tag in tags:
        is_translated = any(usage != "forbidden" for usage in usages.values())
        for each in sense.translations:
            if each.language == tag and (each.usage == "forbidden" or not is_translated):
                usages.setdefault(each.text, each.usage)
    return usages


def _is_marked_as_verb(sense: StoredSense) -> bool:
    return (sense.part_of_speech or "").lower() in _VERB_NAMES


def _looks_like_verb(term: str, language: str, usages: dict[str, str], tags: Sequence[str]) -> bool:
    """Few glossaries give a part of speech, but a particle or an infinitive shows it."""
    if is_phrasal_verb(term, language):
        return True
    texts = [text for text in usages if usages[text] != "forbidden"] or list(usages)
    if not texts or not may_be_verb(term, language):
        return False
    if not profile(tags[0]).infinitive:  # as in English
        return is_infinitive(term, language)
    return all(is_infinitive(text, tags[0]) for text in texts)
