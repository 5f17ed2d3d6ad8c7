"""Notices text that is not in the language which its file names. Such text would pass unread."""

from collections.abc import Iterable
from math import inf

from compdb.text.languages import profile
from compdb.text.languages.tags import base_language
from compdb.text.reading.cleaning.which_language import CLEAR_LEAD, has_word_list, language_lead

# The language of fewer words is too often mistaken.
_LEAST_WORDS = 4
_LEAST_CHARACTERS = 12


def are_swapped(sources: str, targets: str, own: str, tag: str) -> bool:
    """Whether a file's targets are in the corpus's language, and its sources are not."""
    language = base_language(tag)
    return (
        language_lead(targets, own, language) >= CLEAR_LEAD > language_lead(sources, own, language)
    )


def is_swapped(source: str, target: str, own: str, tag: str) -> bool:
    """The same for one segment, which takes more evidence."""
    function_words = profile(own).function_words
    in_target = len(function_words.intersection(target.lower().split()))
    # The quick test, which settles nearly every segment.
    if not in_target or in_target <= len(function_words.intersection(source.lower().split())):
        return False
    language = base_language(tag)
    return _is_clearly_in(target, own, language) and _is_clearly_in(source, language, own)


def is_rather_in(text: str, tag: str, wanted: Iterable[str], own: str) -> bool:
    """Whether one segment, labelled with the tag, is clearly in a wanted language."""
    return any(
        _is_clearly_in(text, language, base_language(tag)) and _is_clearly_in(text, language, own)
        for language in map(base_language, wanted)
    )


def may_be_in(texts: Iterable[str], tag: str, others: Iterable[str]) -> bool:
    """Whether the text of a whole file, labelled with the tag, could be in one of the others."""
    sample = " ".join(texts)
    if not any(map(str.isalpha, sample)):
        return False
    labelled = base_language(tag)
    least_lead = 0 if has_word_list(labelled) else -CLEAR_LEAD
    return any(
        language_lead(sample, labelled, other) <= least_lead
        for other in set(map(base_language, others)) - {labelled}
    )


def _is_clearly_in(text: str, language: str, other: str) -> bool:
    lead = language_lead(text, language, other)
    if lead == inf:  # by its script, which may have no spaces
        return len(text) >= _LEAST_CHARACTERS
    return lead >= CLEAR_LEAD and len(text.split()) >= _LEAST_WORDS
