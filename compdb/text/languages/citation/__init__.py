"""From a translation as it stands in a sentence to the form that a dictionary has."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from compdb.runtime.compiled import Parts, compiled
from compdb.runtime.compiled.word_table import WordTable, packed_table


class Attested(NamedTuple):
    """A translation as one sentence has it, with its context."""

    text: str
    before: str  # the word before it, in small letters
    after: str  # the rest of the target
    source: str  # the whole source segment
    was_plural: bool  # the term, in that segment
    is_plural: bool  # the term that is asked for
    # Other targets that are likely to hold the translation's head. Fetching them has a cost.
    usage: Callable[[], Sequence[str]]


@cache
def lexicon(language: str) -> Mapping[str, str]:
    """simplemma's lemma for each form, with capitals as they are. Empty if it has no dictionary.

    Its own form takes seconds to unpack in each process, so a compiled one is kept.
    """
    from importlib.metadata import version

    def compile_() -> Parts:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        is_known = language in SUPPORTED_LANGUAGES
        return packed_table(DefaultDictionaryFactory().get_dictionary(language) if is_known else {})

    return WordTable(compiled(f"words-{language}", version("simplemma"), compile_))


def frequency(word: str, language: str) -> float:
    """Its share of running text, or zero if it is rare. It tells real forms from listed ones."""
    return float(frequencies(language).get(word.casefold(), 0))


@cache
def frequencies(language: str, size: str = "small") -> Mapping[str, str]:
    """wordfreq's list of words with their shares, compiled since that library is slow to load."""
    from importlib.metadata import version

    def compile_() -> Parts:
        from wordfreq import available_languages, get_frequency_dict

        is_known = language in available_languages(size)
        listed = get_frequency_dict(language, size) if is_known else {}
        return packed_table({word: repr(share) for word, share in listed.items()})

    return WordTable(compiled(f"frequencies-{language}", (version("wordfreq"), size), compile_))


def in_case_of(model: str, word: str) -> str:
    """`word`, with the capitals that `model` has as far as the two agree."""
    same = 0
    while same < min(len(model), len(word)) and model[same].lower() == word[same].lower():
        same += 1
    head = model[:same] or word[:1].upper() * model[:1].isupper() or word[:1].lower()
    return head + word[len(head) :].lower()
