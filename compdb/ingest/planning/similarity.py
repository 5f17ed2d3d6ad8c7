"""Measures how much of a stored text a new one keeps, and whether it is about the same thing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, takewhile

from compdb.ingest.planning.legal_notices import is_legal, legal_notices
from compdb.text.analysis.tokens import fold, token_spans
from compdb.text.languages import profile

Words = tuple[str, ...]

_WORD = re.compile(r"\w+")
_NOTE_WORDS = 30  # one edit can change every phrase of a shorter text, so its words are compared
_TITLE_WORDS = 8
_NAME_USES = 3
_NAME_SHARE = 0.02  # of all words. A word as common as this names the subject, title or not.
_NEARLY_ALL = 0.9  # of the old phrases
_LEAST_BODY_WORDS, _BODY_WORDS, _BODY_SHARE = 8, 40, 0.25
_SAME_SUBJECT = 0.45  # the share of a passage's words that the other text uses too


def share_kept(old: Sequence[str], new: Sequence[str], language: str = "en") -> float:
    """The share of the old sentences' three-word phrases that the new sentences have.

    It is 0 if the subject has changed, as between two products' manuals from one template.
    """
    if set(old) <= set(new):
        return 1
    notices = _shared_notices(old, new)
    before, after = (
        [_words(each, language) for each in text if each not in notices] for text in (old, new)
    )
    size = 1 if max(_length(before), _length(after)) < _NOTE_WORDS else 3
    phrases = set(_phrases(before, size))
    kept = len(phrases.intersection(_phrases(after, size))) / max(len(phrases), 1)
    if _has_another_name(before, after, kept) or _shares_only_a_frame(before, after):
        return 0
    return kept


def _words(sentence: str, language: str) -> Words:
    if profile(language).segmentation:
        pieces = (sentence[start:end] for start, end in token_spans(sentence, language))
        sentence = " ".join(pieces)
    return tuple(_WORD.findall(fold(sentence)))


def _shared_notices(old: Sequence[str], new: Sequence[str]) -> set[str]:
    """None if most of what changed is legal wording too: the document itself is then a licence."""
    in_new = set(new)
    lost = [sentence for sentence in old if sentence not in in_new]
    if 2 * sum(map(len, filter(is_legal, lost))) > sum(map(len, lost)):
        return set()
    runs = (list(run) for is_shared, run in groupby(old, in_new.__contains__) if is_shared)
    return {sentence for run in runs for sentence in legal_notices(run)}


def _has_another_name(old: list[Words], new: list[Words], kept: float) -> bool:
    """Whether each text keeps naming something that the other hardly mentions.

    Unless nearly all is kept, a name that only one title has is enough, and names also count
    where the texts first differ, since a title may follow a shared cover page.
    """
    before, after = (Counter(_words_and_pairs(text)) for text in (old, new))
    start, in_both_titles, named = _same_start(old, new), _title(old) & _title(new), []
    for text, own, other in ((old, before, after), (new, after, before)):
        # A number is a year or a version.
        names = {
            name: uses
            for name, uses in own.items()
            if uses > 1 and 5 * other[name] <= uses and not any(map(str.isdigit, name))
        }
        frequent = {name for name, uses in names.items() if uses >= _NAME_USES}
        title, common = _title(text), _NAME_SHARE * _length(text)
        if kept < _NEARLY_ALL and frequent & title - in_both_titles:
            return True
        named.append(
            names.keys() & title
            or any(names[name] >= common for name in frequent)
            or (kept < _NEARLY_ALL and frequent & _title(text[start:]))
        )
    return all(named)


def _title(text: list[Words]) -> set[Words]:
    """The words and word pairs with which a text begins."""
    return set(_words_and_pairs([tuple(islice(chain.from_iterable(text), _TITLE_WORDS))]))


def _words_and_pairs(text: list[Words]) -> Iterator[Words]:
    return chain(_phrases(text, 1), _phrases(text, 2))


def _shares_only_a_frame(old: list[Words], new: list[Words]) -> bool:
    """Whether each text has a body of its own, beside a shared opening or ending."""
    start = _same_start(old, new)
    end = _same_start(old[start:][::-1], new[start:][::-1])
    lost, gained = old[start : len(old) - end], new[start : len(new) - end]
    # A changed passage in the middle is a usual edit, unless it is much of the text.
    least = min(_BODY_SHARE * _length(old), _length(old) if start and end else _BODY_WORDS)
    return (
        _length(lost) >= least
        and min(_length(lost), _length(gained)) >= _LEAST_BODY_WORDS
        and max(_share_used(lost, new), _share_used(gained, old)) < _SAME_SUBJECT
    )


def _same_start(old: list[Words], new: list[Words]) -> int:
    """How many sentences they begin with alike."""
    return sum(takewhile(bool, map(tuple.__eq__, old, new)))


def _share_used(passage: list[Words], text: list[Words]) -> float:
    """Short words are left out, since every text has them."""
    words = {word for word in chain.from_iterable(passage) if len(word.encode()) > 3}
    return len(words.intersection(chain.from_iterable(text))) / max(len(words), 1)


def _phrases(text: list[Words], size: int) -> Iterator[Words]:
    """A sentence of fewer words is one phrase."""
    for words in text:
        if len(words) >= size:
            yield from zip(*(words[start:] for start in range(size)), strict=False)
        elif size > 2:
            yield words


def _length(text: list[Words]) -> int:
    return sum(map(len, text))
