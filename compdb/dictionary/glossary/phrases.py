"""Finds a term or its translation in a sentence: as a form of itself, or reworded."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from compdb.dictionary.glossary.forms import SHORTEST_BASE, WordPattern, forms, plain
from compdb.dictionary.glossary.sentence import ELLIPSIS_WORDS, Place, Places, Sentence, between
from compdb.text.languages.wording import is_unspaced

_MOST_COORDINATED = 2  # words that an ellipsis may put between those of a term
_MOST_STOP_WORDS = 2  # between the parts of a rewording
_MOST_CHARACTERS = 3  # the same, where each character is a word
_REWORDING_WORDS = 4
_LONGEST_LINK = 3  # letters between the parts of a compound
_LONGEST_COMPOUND = 40
_LIST_MARK = re.compile("[,/]")


class Phrase(NamedTuple):
    """A term or translation, cut into the words that a sentence must have."""

    words: tuple[str, ...]  # without linking words
    head: int
    is_punctuated: bool


@lru_cache(maxsize=1 << 16)
def phrase(text: str, language: str) -> Phrase:
    sentence, words = Sentence(text, language), list[str]()
    linking = sentence.forms.profile.linking_words
    follows_character = False
    for number, word in enumerate(sentence.words):
        written = text[word.start : word.end]
        is_character = is_unspaced(written) and len(written) == 1
        if 0 < number < len(sentence.words) - 1 and sentence.plain[number] in linking:
            is_character = False
        elif is_character and follows_character:
            words[-1] += written
        else:
            words.append(written)
        follows_character = is_character
    is_punctuated = not all(map(sentence.is_soft_gap, range(1, len(sentence.words))))
    head = 0 if sentence.forms.profile.head_first else len(words) - 1
    return Phrase(tuple(words), head, is_punctuated)


def find_inflected(sentence: Sentence, translation: str) -> list[Place]:
    """Its words in their order, through inflection, compounds, hyphens, articles and ellipsis."""
    wanted, inflected = phrase(translation, sentence.language), sentence.forms.inflected
    patterns = [inflected(word, number == wanted.head) for number, word in enumerate(wanted.words)]
    return _in_order(sentence, patterns, wanted.is_punctuated)


def is_elided(sentence: Sentence, term: str, place: Place) -> bool:
    """Whether the place where a term was found lies across the items of a list."""
    conjunctions, own = sentence.forms.conjunctions, phrase(term, sentence.language).words
    if place.first == place.last or _LIST_MARK.search(term) or not conjunctions.isdisjoint(own):
        return False
    inner = sentence.plain[place.first + 1 : place.last]
    return not conjunctions.isdisjoint(inner) or bool(_LIST_MARK.search(sentence.written(place)))


def find_written(sentence: Sentence, text: str) -> list[Place]:
    """Words that may gain an ending or join a compound, but lose nothing."""
    wanted = phrase(text, sentence.language)
    patterns = [sentence.forms.as_written(word) for word in wanted.words]
    return _in_order(sentence, patterns, wanted.is_punctuated)


def find_respelled(sentence: Sentence, translation: str) -> list[Place]:
    """A word with other letters at a compound's joint: "celbereik" as "cellenbereik"."""
    own, words = sentence.forms, phrase(translation, sentence.language).words
    if len(words) != 1:
        return []
    return _shortened(sentence, words[0]) + [
        left.through(right)
        for start, rest in _halves(words[0], sentence.language)
        for left in sentence.places(own.inflected(start, False))
        for right in between(sentence.places(own.inflected(rest, True)), left.last, left.last + 1)
        if 0 <= right.start - left.end <= _LONGEST_LINK
        and right.first - left.last <= sentence.is_soft_gap(right.first)
        and own.is_ending(sentence.letters[left.end : right.start])
    ]


def _shortened(sentence: Sentence, word: str) -> list[Place]:
    """The first part of a compound may lose its ending: "Bremse" in "Bremsbelag"."""
    own = sentence.forms
    return [
        place
        for place in sentence.places(own.inflected(word, False))
        if own.profile.closed_compounds
        and own.plain(word) == sentence.letters[place.start : place.end] + "e"
        and not own.is_derivation(sentence.edges(place)[1])
        and own.is_word(sentence.written_edges(place)[1])
    ]


def find_reworded(sentence: Sentence, translation: str, taken: Places) -> Place | None:
    """All its parts close together, in any order or derivation, and outside the `taken` places."""
    own, words = sentence.forms, phrase(translation, sentence.language).words
    whole = [own.derived(word) for word in words]
    found = [_free(sentence, pattern, taken) for pattern in whole]
    if place := _together(sentence, found, may_insert=True):
        return place
    for number, word in enumerate(words):
        others = found[:number] + found[number + 1 :]
        for start, rest in _halves(word, sentence.language) if all(others) else ():
            if first := _free(sentence, own.derived(start), taken):
                halves = [first, _free(sentence, own.derived(rest), taken)]
                if place := _together(sentence, found[:number] + halves + found[number + 1 :]):
                    return place
    return None


def _free(sentence: Sentence, pattern: WordPattern, taken: Places) -> list[Place]:
    return [place for place in sentence.places(pattern) if not taken.cover(place)]


@lru_cache(maxsize=1 << 12)
def _halves(word: str, language: str) -> list[tuple[str, str]]:
    """Each way to cut a closed compound. A cut in the wrong place finds nothing."""
    own = forms(language)
    if not own.as_written(word).joins or len(word) > _LONGEST_COMPOUND:
        return []
    shortest = 2 if is_unspaced(word) else SHORTEST_BASE
    return [
        (word[:cut], word[cut:])
        for cut in range(shortest, len(word) - shortest + 1)
        if not own.is_ending(plain(word[cut:])) or not own.profile.inflections
    ]


def _in_order(sentence: Sentence, patterns: list[WordPattern], is_punctuated: bool) -> list[Place]:
    found = list(takewhile(bool, map(sentence.places, patterns)))
    if not found or len(found) < len(patterns):
        return []
    chains, rarest = found[0], min(found, key=len)
    if rarest is not chains:
        reach = ELLIPSIS_WORDS * len(found)
        chains = sorted({p for at in rarest for p in between(chains, at.first - reach, at.first)})
    for places in found[1:]:
        by_end = {}
        for chain in chains:
            for place in between(places, chain.last, chain.last + ELLIPSIS_WORDS):
                if _follows(sentence, chain, place, is_punctuated):
                    by_end[place.end] = chain.through(place)
                    break
        chains = list(by_end.values())
    return list(chains)


def _follows(sentence: Sentence, left: Place, right: Place, is_punctuated: bool) -> bool:
    if right.start < left.end:
        return False
    own = sentence.forms
    if left.last == right.first:
        return own.is_ending(sentence.letters[left.end : right.start])
    inner = [
        word
        for word in sentence.plain[left.last + 1 : right.first]
        if word not in own.profile.linking_words
    ]
    gaps = range(left.last + 1, right.first + 1)
    hard = [sentence.gap(word).strip() for word in gaps if not sentence.is_soft_gap(word)]
    if not inner:
        return is_punctuated or not hard
    return _is_ellipsis(sentence, right, inner, gaps, hard)


def _is_ellipsis(
    sentence: Sentence, right: Place, inner: list[str], gaps: range, hard: list[str]
) -> bool:
    """Whether the words `inner` make a list: "horizontale und vertikale Linien"."""
    own = sentence.forms
    others = [word for word in inner if word not in own.conjunctions]
    has_slash = any("/" in sentence.gap(word) for word in gaps)
    is_list = sentence.gap(gaps[0]).startswith(",") or "," in hard[-1:]
    if (
        len(others) > _MOST_COORDINATED + (is_list and others != inner)
        or set(hard) - {",", "."}
        or not all(map(str.isalpha, others))
    ):
        return False
    if sentence.edges(right)[0]:
        return False
    if has_slash and len(inner) == 1:
        return True
    return bool(others) and (
        inner[0] in own.conjunctions
        or inner[-1] in own.conjunctions
        or (is_list and (others != inner or _list_continues(sentence, right)))
    )


def _list_continues(sentence: Sentence, place: Place) -> bool:
    """Whether a list continues after a place."""
    following = sentence.plain[place.last + 1 : place.last + 2]
    has_comma = sentence.gap(place.last + 1).startswith(",")
    return has_comma or not sentence.forms.conjunctions.isdisjoint(following)


def _together(
    sentence: Sentence, parts: list[list[Place]], *, may_insert: bool = False
) -> Place | None:
    """The first stretch that holds one place of each part, and little else."""
    if not parts or not all(parts):
        return None
    reach = _REWORDING_WORDS + len(parts)
    for anchor in min(parts, key=len):
        near = [between(places, anchor.first - reach, anchor.first + reach) for places in parts]
        for chosen in _choices(near, []):
            stretch = min(chosen).through(max(chosen, key=lambda place: place.end))
            if _is_close_together(
                sentence, stretch, chosen, may_insert and chosen == sorted(chosen)
            ):
                return stretch
    return None


def _is_close_together(
    sentence: Sentence, stretch: Place, parts: list[Place], may_insert: bool
) -> bool:
    """Whether only stop words lie between the parts or, with `may_insert`, one other word."""
    own, inside = sentence.forms, range(stretch.first, stretch.last + 1)
    if not all(map(sentence.is_soft_gap, inside[1:])):
        return False
    used = {word for place in parts for word in range(place.first, place.last + 1)}
    inner = [word for word in inside if word not in used]
    if is_unspaced(sentence.plain[stretch.first]):
        return len(inner) <= _MOST_CHARACTERS
    if any(sentence.plain[word] in own.conjunctions for word in inner):
        return False
    # The rest of a compound is a word too: "Seiten... Rahmenvorlage" is no "Seitenvorlage".
    for left, right in pairwise(ordered := sorted(parts)):
        if left.last == right.first:
            if not own.is_ending(sentence.letters[left.end : right.start]):
                return False
        elif not own.is_derivation(sentence.edges(left)[1]) or sentence.edges(right)[0]:
            return False
    if len(parts) > 1 and not own.is_derivation(sentence.edges(ordered[-1])[1]):
        return False
    stop_words = sum(sentence.words[word].is_stop for word in inner)
    other_words = len(inner) - stop_words
    return stop_words + other_words <= _MOST_STOP_WORDS and other_words <= may_insert


def _choices(parts: list[list[Place]], chosen: list[Place]) -> Iterator[list[Place]]:
    if len(chosen) == len(parts):
        yield chosen
        return
    free = [place for place in parts[len(chosen)] if not any(map(place.overlaps, chosen))]
    # A long phrase takes the first place of each part, or its choices would multiply.
    for place in free[: 3 if len(parts) <= _REWORDING_WORDS else 1]:
        yield from _choices(parts, [*chosen, place])
