"""The one rule for which entry some words of a text stand for.

They need the entry's lemmas, give or take spaces and hyphens, and its meaningful capitals. Where
several entries qualify, the closest takes the words for itself.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import chain
from operator import itemgetter
from sys import intern
from typing import Literal, NamedTuple, TypeVar

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tokens import MARK, fold, token_spans
from compdb.text.counting.identity import MAX_WORDS, variant_key
from compdb.text.matching.capitals import case_distance, fits, in_context

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 100_000, 100
HEAD_LETTERS = 4  # the letters of a token that show whether it may continue a key
_NONE: Set[str] = frozenset()  # shared, so that it stays in the processor's cache
_LAST_CHARACTER = "\U0010ffff"

Form = Literal["plain", "conjugated", "in compound", "elided", "ambiguous"]


class Listed(NamedTuple):
    """What matching needs to know of a dictionary entry."""

    id: int  # of two entries that are equally close, the later wins
    term: str
    lemmas: str
    stands_alone: bool = False  # it was split from its variants
    title_cased: bool = False  # its source starts every term with a capital


class Match(NamedTuple):
    """One use of an entry in a text."""

    entry: Listed
    start: int
    end: int
    form: Form = "plain"


_Value = TypeVar("_Value")
_Described = tuple[str, str, Sequence[Listed], Set[str]]


class Token:
    """A token within its chunk, which is what stands between two spaces."""

    __slots__ = (
        "advance",
        "end",
        "entries",
        "followers",
        "head",
        "key",
        "lemma",
        "others",
        "start",
    )

    def __init__(self, start: int, end: int, lemma: str, described: _Described) -> None:
        self.start, self.end, self.lemma = start, end, lemma
        # `entries` have its key alone. In longer keys, a token with one of these heads follows it.
        self.key, self.head, self.entries, self.followers = described
        self.advance = 0  # from its chunk to that of the next token
        self.others: Sequence[tuple[Token, Form]] = ()  # further ways to read it, or its parts


class _Memo(dict[str, _Value]):
    """A bounded cache, which is quicker to read than `lru_cache`."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> _Value:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self._compute(key)
        if len(key) <= _LONGEST_REMEMBERED:
            self[key] = value
        return value


def _key(lemmas: str) -> str:
    return lemmas.replace(" ", "").replace("-", "")


def _keys(entries: list[Listed]) -> list[str]:
    return _key("\0".join(map(itemgetter(2), entries))).split("\0") if entries else []


def in_key_order(entries: Iterable[Listed]) -> list[Listed]:
    """A matcher is quicker to make from these."""
    return sorted(entries, key=lambda entry: _key(entry.lemmas))


class Matcher:
    """Finds entries in texts. The time for one hardly grows with the number of entries."""

    def __init__(self, language: str, entries: Iterable[Listed]) -> None:
        self.language = language
        self._entries = list(entries)
        self._keys = _keys(self._entries)
        if self._keys != sorted(self._keys):
            self._entries, self._keys = in_key_order(self._entries), sorted(self._keys)
        self._chunks, self._lemmas = _Memo(self._chunk), _Memo(self._describe)
        self._lemma = lemmatiser(language).lemma

    def find(self, text: str) -> list[Match]:
        """Every match, those inside a longer one included."""
        if not self._keys:
            return []
        tokens = [*chain.from_iterable(map(self._chunks.__getitem__, text.split(" "))), _END]
        matches: list[Match] = []
        offset = 0
        for following, token in enumerate(tokens, 1):
            if token.entries or (token.followers and tokens[following].head in token.followers):
                self._extend(token, "plain", text, offset, tokens, following, matches)
            for other, form in token.others:
                other.advance = token.advance
                self._extend(other, form, text, offset, tokens, following, matches)
            offset += token.advance
        return matches

    def tokens(self, chunk: str) -> list[Token]:
        spans = token_spans(chunk, self.language)
        return [self.token(start, end, self._lemma(chunk[start:end])) for start, end in spans]

    def token(self, start: int, end: int, lemma: str) -> Token:
        return Token(start, end, lemma, self._lemmas[lemma])

    def _chunk(self, chunk: str) -> list[Token]:
        """One with no token gets a blank, which a term may run across."""
        tokens = self.tokens(chunk) or [self.token(0, 0, "")]
        tokens[-1].advance = len(chunk) + 1
        return tokens

    def _describe(self, lemma: str) -> _Described:
        key, keys = _key(lemma), self._keys
        first = bisect_left(keys, key)
        if lemma in (MARK, "") or first == len(keys) or not keys[first].startswith(key):
            return key, intern(key[:HEAD_LETTERS]), (), _NONE
        longer = bisect_right(keys, key, first)
        end = bisect_left(keys, key + _LAST_CHARACTER, longer)
        heads = rests = set(
            map(itemgetter(slice(len(key), len(key) + HEAD_LETTERS)), keys[longer:end])
        )
        for size in range(HEAD_LETTERS - 1, -1, -1):
            rests = set(map(itemgetter(slice(size)), rests))
            heads |= rests
        return key, intern(key[:HEAD_LETTERS]), self._entries[first:longer] or (), heads or _NONE

    def _extend(
        self,
        token: Token,
        form: Form,
        text: str,
        offset: int,
        tokens: list[Token],
        following: int,
        matches: list[Match],
    ) -> None:
        """Add the matches that begin with a token, whose chunk is at `offset`."""
        start, key, lemmas, keys = offset + token.start, token.key, token.lemma, self._keys
        entries, goes_on = token.entries, tokens[following].head in token.followers
        while True:
            end = offset + token.end
            if entries and (entry := self._closest(entries, lemmas, text, start, end)):
                matches.append(Match(entry, start, end, form))
            if not goes_on:
                return
            offset += token.advance
            token, following, entries = tokens[following], following + 1, ()
            if token.lemma:
                key += token.key
                place = bisect_left(keys, key)
                if place == len(keys) or not keys[place].startswith(key):
                    return
                lemmas, after = f"{lemmas} {token.lemma}", place
                while after < len(keys) and keys[after] == key:
                    after += 1
                entries = self._entries[place:after]
                goes_on = after < len(keys) and keys[after].startswith(key)

    def _closest(
        self, entries: Sequence[Listed], lemmas: str, text: str, start: int, end: int
    ) -> Listed | None:
        only = entries[0]
        if len(entries) == 1 and only.lemmas == lemmas == only.term:
            return only  # most are, and such a term has neither capitals nor a leading sign
        context = in_context(text, start, end)
        fitting = [
            entry
            for entry in entries
            if entry.lemmas == lemmas
            or (
                not entry.stands_alone
                and lemmas.count(" ") < MAX_WORDS
                and variant_key(entry.lemmas) == variant_key(lemmas)
            )
            if fits(entry.term, entry.title_cased, context, self.language)
        ]
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        return min(
            fitting,
            key=lambda entry: (
                entry.lemmas != lemmas,
                fold(entry.term).lstrip(".#$@") != fold(context.spelled),
                case_distance(entry.term, context),
                entry.term != context.spelled,
                -entry.id,
            ),
        )


_END = Token(0, 0, "\n", ("\n", "\n", (), _NONE))


def longest(matches: list[Match]) -> list[Match]:
    """Of matches that overlap, the longest, and of those the first. They come in text order."""
    if len(matches) < 2:
        return matches
    kept: list[Match] = []
    overlapping: list[Match] = []
    reach = 0
    for match in sorted(matches, key=itemgetter(1)):
        if match.start >= reach and overlapping:
            kept += overlapping if len(overlapping) == 1 else _longest_of(overlapping)
            overlapping = []
        overlapping.append(match)
        if match.end > reach:
            reach = match.end
    return kept + (overlapping if len(overlapping) < 2 else _longest_of(overlapping))


def _longest_of(matches: list[Match]) -> list[Match]:
    if len(matches) == 2:  # as most often
        return [min(matches, key=lambda match: match.start - match.end)]
    kept: list[Match] = []
    taken: set[int] = set()
    for match in sorted(matches, key=lambda match: match.start - match.end):
        if taken.isdisjoint(places := range(match.start, match.end)):
            taken.update(places)
            kept.append(match)
    return sorted(kept, key=itemgetter(1))
