"""Tells a use of a term from words that only happen to spell it."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from compdb.dictionary.glossary.rules import follows_article, word_before
from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.pipelines import language_of
from compdb.text.analysis.sentences import Sentence, split_block
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.matching import Match, commands
from compdb.text.matching.capitals import in_context

_INNER_CAPITAL = re.compile("[a-z][A-Z]")
_WORD_BEFORE = re.compile(r"([^\W\d_]{3,}) $")
_SENTENCE_END = re.compile(r"[.!:](?!\w)")
_LONGEST_HEADING = 300
_BEFORE_A_VERB = {"AUX", "PART", "PRON"}
_AFTER_A_VERB = {"DET", "PRON"}
_BEFORE_A_NOUN = {"ADJ", "ADP", "DET"}
_AFTER_A_NOUN = {"ADJ", "AUX", "NOUN", "PROPN", "VERB"}
_LONGEST_WORD = 40
_TAGGED_NEIGHBOURS = 5  # words on either side, beyond which the tagger hardly looks


def is_identifier(match: Match, text: str) -> bool:
    """Whether it names something in a program, and is no "range name".

    That is RangeName, "rangename:" at the start, and "rangename" near the two words.
    """
    spelled = text[match.start : match.end]
    if " " not in match.entry.term or not spelled.isalnum():
        return False
    is_defined = match.start == 0 and spelled.islower() and text.startswith(":", match.end)
    is_near_words = match.entry.term.lower() in _surroundings(match, text).lower()
    return is_defined or is_near_words or _INNER_CAPITAL.search(spelled) is not None


def _surroundings(match: Match, text: str) -> str:
    spelled, before, after = in_context(text, match.start, match.end)
    return before + spelled + after


class Excerpt(NamedTuple):
    """Some words that only the tagger can tell from a verb, with their neighbours."""

    text: str
    start: int
    end: int
    is_heading: bool


def only_spells_noun(
    text: str, start: int, end: int, language: str, is_verb: Callable[[Excerpt], bool]
) -> bool:
    """Whether the words of a noun are part of another phrase here, or a verb."""
    if _belongs_to_neighbour(text, start, end, language):
        return True
    if not _may_be_verb(text, start, end, language):
        return False
    sentence, at = _sentence_at(text, start, end)
    # A capital makes a label, which stays a name even if it is a command: "choose Wrap Text".
    if any(word[0].isupper() for word in text[start:end].split()[at == 0 :]):
        return False
    is_heading = not _SENTENCE_END.search(text, end, end + _LONGEST_HEADING)
    return is_verb(Excerpt(sentence, at, at + end - start, is_heading))


def is_plainly_verb(match: Match, text: str, language: str) -> bool:
    """Finds fewer verbs than `only_spells_noun`, but needs no tagger, which is slow for `match`."""
    if language != commands.LANGUAGE or not commands.is_verb_with_object(text, *match[1:3]):
        return False
    words = fold(text[match.start : match.end])
    is_plain_form = words == match.entry.lemmas and words not in profile(language).function_words
    return is_plain_form and _may_be_verb(text, *match[1:3], language)


def are_verbs(excerpts: Collection[Excerpt], pipeline: str) -> dict[Excerpt, bool]:
    """Many together cost the tagger little more than one."""
    from compdb.text.analysis.tagger import tagger

    tagged = tagger(pipeline).analyse([excerpt.text for excerpt in excerpts])
    return {
        excerpt: _is_verb(excerpt, sentence, language_of(pipeline))
        for excerpt, sentence in zip(excerpts, tagged, strict=True)
    }


def _belongs_to_neighbour(text: str, start: int, end: int, language: str) -> bool:
    """In "data base fields", "base" goes with "data": the two make one word."""
    first, *rest = text[start:end].split()
    before = _WORD_BEFORE.search(text[max(start - _LONGEST_WORD, 0) : start])
    if not rest or not before or fold(before[1]) in profile(language).function_words:
        return False
    return word_list(language)(fold(before[1] + first)) is not None


def _may_be_verb(text: str, start: int, end: int, language: str) -> bool:
    """The words and their neighbours settle most uses, which spares the slow tagger."""
    rules, words = profile(language), text[start:end].lower().split()
    if "-" in words[0] and len(words) == 1:
        return True
    if not any(_has_gerund(word, language) for word in (words[0], words[-1])):
        return False
    before, after = word_before(text, start), text[end : end + _LONGEST_WORD].split()[:1]
    if len(words) == 1:
        # An entry such as "enabled" is meant for the participle.
        is_participle = rules.gerund and words[0].endswith(tuple(rules.participles))
        if is_participle and word_list(language)(words[0]) != words[0]:
            return False
        return not follows_article(text, start, language)
    opening = rules.function_words - rules.linking_words
    return not (opening.isdisjoint(before) and rules.linking_words.isdisjoint(after))


@lru_cache(maxsize=1 << 14)
def _has_gerund(word: str, language: str) -> bool:
    lookup, ending = word_list(language), profile(language).gerund
    base = lookup(word) or word
    stems = (base, base[:-1], base + base[-1])
    return not ending or any(lookup(stem + ending) for stem in stems)


def _sentence_at(text: str, start: int, end: int) -> tuple[str, int]:
    """The near part of the sentence round some words, and where they start in it."""
    spelled, before, after = in_context(text, start, end)
    before = " ".join(before.split(" ")[-_TAGGED_NEIGHBOURS - 1 :])
    after = " ".join(after.split(" ")[: _TAGGED_NEIGHBOURS + 1])
    text, done = before + spelled + after, 0
    found = text, len(before)
    for sentence in split_block(text):
        if (offset := text.index(sentence, done)) > len(before):
            break
        found, done = (sentence, len(before) - offset), offset + len(sentence)
    return found


def _is_verb(excerpt: Excerpt, tagged: Sentence, language: str) -> bool:
    """The tagger takes many a noun for a verb, so the neighbours must agree with it."""
    (sentence, start, end, is_heading), spans = excerpt, tagged.offsets()
    tags = ["EDGE", *(TAGS[tag] for tag in tagged.tags), "EDGE", "EDGE"]
    words = ["", *(sentence[slice(*span)] for span in spans), "", ""]
    inside = [number for number, span in enumerate(spans, 1) if start <= span[0] < end]
    if not inside:
        return False
    first, last = inside[0], inside[-1]
    before, after = tags[first - 1], tags[last + 1]
    clues = profile(language).clues
    is_after_subject = before in ("PART", "PRON")
    opens_clause = before in ("EDGE", *_BEFORE_A_VERB) or words[first - 1] == ","
    if first == last:
        # "Log in to the server", but neither "a log in the folder" nor "Consumption in Month".
        has_particle = words[last + 1] in profile(language).particles and (
            is_after_subject
            or words[last + 1] not in clues.prepositions
            or tags[last + 2] in ("ADP", "CCONJ", "EDGE", "PART", "SCONJ")
            or words[last + 2] in (".", ",", ";")
        )
        if opens_clause and (after == "DET" or (has_particle and before != "AUX")):
            return True
        if "-" in words[first]:  # the tagger makes an adjective of "right-click"
            return before not in _BEFORE_A_NOUN and after not in _AFTER_A_NOUN
        if before == "EDGE" and after == "ADP" and is_heading:
            return False  # a heading or label: "Report on sales"
        is_in_clause = before in _BEFORE_A_VERB or after in (*_AFTER_A_VERB, "ADP", "ADV")
        return tags[first] == "VERB" and is_in_clause and before not in _BEFORE_A_NOUN
    if tags[last] == "VERB" and after in _AFTER_A_VERB:
        return True
    is_participle = (word_list(language)(words[first]) or words[first]) != words[first]
    return tags[first] == "VERB" and before in _BEFORE_A_VERB and not is_participle
