"""The one rule for which entry some words of a text stand for.

They need the entry's lemmas, give or take spaces and hyphens, and its meaningful capitals. Where
several entries qualify, the closest takes the words for itself.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Literal, NamedTuple

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tokens import MARK, fold, token_spans
from compdb.text.counting.identity import MAX_WORDS, variant_key
from compdb.text.matching.capitals import case_distance, fits, in_context

_MOST_CHUNKS = 100_000  # that are remembered
_LONGEST_CHUNK = 100
HEAD_LETTERS = 4  # the letters of a token that show whether it may continue a key
_LAST_CHARACTER = "\U0010ffff"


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
    form: Literal["plain", "conjugated", "in compound", "elided"] = "plain"


class Token:
    """A token within its chunk, which is what stands between two spaces."""

    __slots__ = ("end", "entries", "followers", "head", "key", "lemma", "start", "verb")

    def __init__(
        self, start: int, end: int, lemma: str, entries: list[Listed], followers: set[str]
    ) -> None:
        self.start, self.end, self.lemma = start, end, lemma
        self.key = _key(lemma)
        self.head = self.key[:HEAD_LETTERS]
        self.entries = entries  # those whose key is this token alone
        self.followers = followers  # the heads of the tokens that may come next in a key
        self.verb: Token | None = None  # the same token, read as a form of a verb


def _key(lemmas: str) -> str:
    return lemmas.replace(" ", "").replace("-", "")


class Matcher:
    """Finds entries in texts. The time for one hardly grows with the number of entries."""

    def __init__(self, language: str, entries: Iterable[Listed]) -> None:
        self.language = language
        keyed = sorted([(_key(entry.lemmas), entry) for entry in entries], key=itemgetter(0))
        self._keys = list(map(itemgetter(0), keyed))
        self._entries = list(map(itemgetter(1), keyed))
        self._chunks: dict[str, list[Token]] = {}
        self._lemmas: dict[str, tuple[list[Listed], set[str]]] = {}

    def find(self, text: str) -> list[Match]:
        """Every match, those inside a longer one included."""
        tokens: list[Token] = []
        offsets: list[int] = []  # of each token's chunk
        known, offset = self._chunks.get, 0
        for chunk in text.split(" "):
            for token in known(chunk) or self._remember(chunk):
                tokens.append(token)
                offsets.append(offset)
            offset += len(chunk) + 1
        matches: list[Match] = []
        following = [*tokens[1:], _END]
        for first, token in enumerate(tokens):
            if token.entries or following[first].head in token.followers:
                self._extend(text, tokens, offsets, first, token, matches.append)
            if token.verb:
                self._extend(text, tokens, offsets, first, token.verb, matches.append)
        return matches

    def tokens(self, chunk: str) -> list[Token]:
        lemma = lemmatiser(self.language).lemma
        spans = token_spans(chunk, self.language)
        return [self.token(start, end, lemma(chunk[start:end])) for start, end in spans]

    def token(self, start: int, end: int, lemma: str) -> Token:
        if not (known := self._lemmas.get(lemma)):
            known = self._lemmas[lemma] = self._describe(lemma)
        return Token(start, end, lemma, *known)

    def _remember(self, chunk: str) -> list[Token]:
        if max(len(self._chunks), len(self._lemmas)) > _MOST_CHUNKS:
            self._chunks.clear()
            self._lemmas.clear()
        tokens = self.tokens(chunk)
        if len(chunk) <= _LONGEST_CHUNK:
            self._chunks[chunk] = tokens
        return tokens

    def _describe(self, lemma: str) -> tuple[list[Listed], set[str]]:
        """The entries that are this lemma alone, and how the longer keys go on after it."""
        if lemma == MARK:
            return [], set()
        key, keys = _key(lemma), self._keys
        first = bisect_left(keys, key)
        longer, end = bisect_right(keys, key, first), bisect_left(keys, key + _LAST_CHARACTER)
        rests = {each[len(key) : len(key) + HEAD_LETTERS] for each in keys[longer:end]}
        heads = {rest[:size] for rest in rests for size in range(1, HEAD_LETTERS + 1)}
        return self._entries[first:longer], heads

    def _extend(
        self,
        text: str,
        tokens: list[Token],
        offsets: list[int],
        first: int,
        token: Token,
        add: Callable[[Match], None],
    ) -> None:
        """Add the matches that begin with one token."""
        form: Literal["plain", "conjugated"] = "plain" if token is tokens[first] else "conjugated"
        start, last, keys = offsets[first] + token.start, first, self._keys
        key, lemmas, entries = token.key, token.lemma, token.entries
        while True:
            if entries:
                end = offsets[last] + tokens[last].end
                if entry := self._closest(entries, lemmas, text, start, end):
                    add(Match(entry, start, end, form))
            last += 1
            if last == len(tokens) or (
                last == first + 1 and tokens[last].head not in token.followers
            ):
                return
            key += tokens[last].key
            place = bisect_left(keys, key)
            if place == len(keys) or not keys[place].startswith(key):
                return
            lemmas = f"{lemmas} {tokens[last].lemma}"
            is_key = keys[place] == key
            entries = self._entries[place : bisect_right(keys, key, place)] if is_key else []

    def _closest(
        self, entries: list[Listed], lemmas: str, text: str, start: int, end: int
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


_END = Token(0, 0, "", [], set())


def longest(matches: Iterable[Match]) -> list[Match]:
    """Of matches that overlap, the longest, and of those the first. They come in text order."""
    kept: list[Match] = []
    overlapping: list[Match] = []
    reach = 0
    for match in sorted(matches, key=itemgetter(1)):
        if match.start >= reach and overlapping:
            kept += overlapping if len(overlapping) == 1 else _longest_of(overlapping)
            overlapping = []
        overlapping.append(match)
        reach = max(reach, match.end)
    return kept + (overlapping if len(overlapping) < 2 else _longest_of(overlapping))


def _longest_of(matches: list[Match]) -> list[Match]:
    kept: list[Match] = []
    taken: set[int] = set()
    for match in sorted(matches, key=lambda match: match.start - match.end):
        if taken.isdisjoint(places := range(match.start, match.end)):
            taken.update(places)
            kept.append(match)
    return sorted(kept, key=itemgetter(1))
