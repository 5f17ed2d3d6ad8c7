"""Tells a use of a term from words that only happen to spell it."""

import re
from functools import lru_cache

from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.pipelines import language_of
from compdb.text.analysis.sentences import split_block
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.matching import Match

_INNER_CAPITAL = re.compile("[a-z][A-Z]")
_WORD_BEFORE = re.compile(r"([^\W\d_]{3,}) $")
_BEFORE_A_VERB = {"AUX", "PART", "PRON"}
_AFTER_A_VERB = {"DET", "PRON"}
_BEFORE_A_NOUN = {"ADJ", "ADP", "DET"}
_AFTER_A_NOUN = {"ADJ", "AUX", "NOUN", "PROPN", "VERB"}
_LONGEST_WORD = 40


def is_identifier(match: Match, text: str) -> bool:
    """Whether it names something in a program, and is no "range name".

    That is RangeName, "rangename:" at the start, and "rangename" beside the two words.
    """
    spelled = text[match.start : match.end]
    if " " not in match.entry.term or not spelled.isalnum():
        return False
    is_defined = match.start == 0 and spelled.islower() and text.startswith(":", match.end)
    is_beside_words = match.entry.term.lower() in text.lower()
    return is_defined or is_beside_words or _INNER_CAPITAL.search(spelled) is not None


def is_phrasal_verb(term: str, language: str) -> bool:
    return " " in term and term.rpartition(" ")[2] in profile(language).particles


def may_be_verb(term: str, language: str) -> bool:
    return " " not in term or is_phrasal_verb(term, language)


def follows_article(text: str, start: int, language: str) -> bool:
    """Then a verb is a noun, or describes one: "the setting", "a closed valve"."""
    return not profile(language).linking_words.isdisjoint(_word_before(text, start))


def _word_before(text: str, start: int) -> list[str]:
    return text[max(start - _LONGEST_WORD, 0) : start].lower().split()[-1:]


@lru_cache(maxsize=64)
def is_accident(text: str, start: int, end: int, pipeline: str) -> bool:
    """Whether the words of a noun are part of another phrase here, or a verb.

    This runs the tagger, so ask only about a use whose translation is lacking.
    """
    if _belongs_to_neighbour(text, start, end, language_of(pipeline)):
        return True
    # A capital makes a label, which stays a name even if it is a command: "choose Wrap Text".
    offset, sentence = _sentence_at(text, start)
    if any(word[0].isupper() for word in text[start:end].split()[start == offset :]):
        return False
    if " " in text[start:end] and not _has_verbal_neighbour(text, start, end, pipeline):
        return False
    return _is_verb_here(sentence, start - offset, end - offset, pipeline)


def _belongs_to_neighbour(text: str, start: int, end: int, language: str) -> bool:
    """In "data base fields", "base" goes with "data": the two make one word."""
    first, *rest = text[start:end].split()
    before = _WORD_BEFORE.search(text[max(start - _LONGEST_WORD, 0) : start])
    if not rest or not before or fold(before[1]) in profile(language).function_words:
        return False
    return word_list(language)(fold(before[1] + first)) is not None


def _has_verbal_neighbour(text: str, start: int, end: int, pipeline: str) -> bool:
    """Most phrases follow an article or precede no object, which spares the tagger."""
    rules = profile(language_of(pipeline))
    before = _word_before(text, start)
    after = text[end : end + _LONGEST_WORD].split()[:1]
    opening = rules.function_words - rules.linking_words
    return not (opening.isdisjoint(before) and rules.linking_words.isdisjoint(after))


def _sentence_at(text: str, place: int) -> tuple[int, str]:
    found, done = (0, text), 0
    for sentence in split_block(text):
        if (start := text.index(sentence, done)) > place:
            break
        found, done = (start, sentence), start + len(sentence)
    return found


def _is_verb_here(sentence: str, start: int, end: int, pipeline: str) -> bool:
    """The tagger takes many a noun for a verb, so the neighbours must agree with it."""
    from compdb.text.analysis.tagger import tagger

    (tagged,) = tagger(pipeline).analyse([sentence])
    spans, language = tagged.offsets(), language_of(pipeline)
    tags = ["EDGE", *(TAGS[tag] for tag in tagged.tags), "EDGE", "EDGE"]
    words = ["", *(sentence[slice(*span)] for span in spans), ""]
    inside = [number for number, span in enumerate(spans, 1) if start <= span[0] < end]
    if not inside:
        return False
    first, last = inside[0], inside[-1]
    before, after = tags[first - 1], tags[last + 1]
    # "Log in to the server", but not "a log in the folder".
    has_particle = words[last + 1] in profile(language).particles
    opens_clause = before in ("EDGE", *_BEFORE_A_VERB) or words[first - 1] == ","
    if first == last:
        if opens_clause and (after == "DET" or (has_particle and before != "AUX")):
            return True
        if "-" in words[first]:  # the tagger makes an adjective of "right-click"
            return before not in _BEFORE_A_NOUN and after not in _AFTER_A_NOUN
        is_in_clause = before in _BEFORE_A_VERB or after in (*_AFTER_A_VERB, "ADP", "ADV")
        return tags[first] == "VERB" and is_in_clause and before not in _BEFORE_A_NOUN
    if tags[last] == "VERB" and after in _AFTER_A_VERB:
        return True
    is_participle = (word_list(language)(words[first]) or words[first]) != words[first]
    return tags[first] == "VERB" and before in _BEFORE_A_VERB and not is_participle
