"""Turns typed words into patterns over lemmas, and into keys of the word index."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import accumulate

from compdb.database.connection import Store

_SHORTEST_INSIDE = 3  # fewer letters match only the beginning of a word
_LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "ĳ": "ij"}
_STROKES = {"ø": "o", "ł": "l", "đ": "d"}
_WORD_START = "(?:^|[- /])"


@dataclass(frozen=True)
class Search:
    """A search of the candidates: lemmas must match every pattern, or have the variant key."""

    patterns: list[str]
    variant_key: int | None
    index_words: list[str]  # a term that matches the patterns has one of them
    uses: int = 0  # of those words in the corpus

    @classmethod
    def among(cls, lemmas: list[str]) -> "Search":
        """Exactly the terms with these lemmas."""
        words = {max(each.split(), key=len) for each in lemmas}
        return cls([f"^(?:{'|'.join(map(re.escape, lemmas))})$"], None, list(words))


@cache
def _unaccented() -> dict[str, str]:
    letters = map(chr, [*range(0xDF, 0x250), *range(0x370, 0x460), *range(0x1E00, 0x1F00)])
    bases = {each: unicodedata.normalize("NFD", each)[0] for each in letters if each.islower()}
    return {each: base for each, base in bases.items() if base != each} | _STROKES


@cache
def _plain_letters() -> dict[int, str | None]:
    return str.maketrans({**_unaccented(), **_LIGATURES, "-": None, "/": None})


def plain(text: str) -> str:
    """Folded text as a hurried person types it: without accents, ligatures or hyphens."""
    return text.translate(_plain_letters())


@cache
def _any_accent(letter: str) -> str:
    accented = "".join(each for each, base in _unaccented().items() if base == letter)
    return f"[{letter}{accented}]" if accented else re.escape(letter)


def _loose(word: str) -> str:
    """A pattern that matches this text with any accents, ligatures or hyphens."""
    ligatures = {pair: ligature for ligature, pair in _LIGATURES.items()}
    pieces = []
    for piece in re.findall("|".join([*ligatures, "."]), word):
        spelled = "[-/]?".join(map(_any_accent, piece))
        pieces.append(f"(?:{spelled}|{ligatures[piece]})" if piece in ligatures else spelled)
    return "[-/]?".join(pieces)


def word_patterns(typed: str) -> list[str]:
    """Patterns that folded text matches if it has each typed word, whatever its accents."""
    from compdb.text.analysis.tokens import fold
    from compdb.text.languages.wording import is_unspaced

    words = [plain(word) for word in re.split(r"[-/\s]+", fold(typed)) if word]
    short = {word for word in words if len(word) < _SHORTEST_INSIDE and not is_unspaced(word)}
    patterns = [_WORD_START * (word in short) + _loose(word) for word in words]
    return patterns or [re.escape(typed)]


class Vocabulary:
    """The corpus's words, as one text that is quick to search. Keep it until the corpus changes."""

    def __init__(self, store: Store) -> None:
        self._language = store.language
        self._uses: dict[str, int] = defaultdict(int)
        spellings, lemmas, uses = store.row("spelled_words")
        for lemma, count in zip(lemmas.split(), uses, strict=False):
            self._uses[lemma] += count
        self._lemmas = [*self._uses, *lemmas.split()]  # one for each of `_written`
        self._written = [*self._uses, *spellings.split()]
        words = plain(" ".join(self._written)).split(" ")
        self._starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        self._text, self._whole = f" {' '.join(words)} ", set(words)

    def containing(self, typed: str) -> Search:
        """Terms that have each typed word, also inside a word, whatever its accents, hyphens and
        number. The patterns also fit folded text, such as a translation."""
        from compdb.text.analysis.lemmas import lemmatiser

        typed, lemmatise = unicodedata.normalize("NFC", typed), lemmatiser(self._language)
        found = [self._word({word, lemmatise.lemma(word)}) for word in self._words_of(typed)]
        patterns, holders = zip(*found or [(re.escape(typed), set[str]())], strict=True)
        rarest = min(holders, key=self._uses_of)
        return Search(list(patterns), self._variant_key(typed), list(rarest), self._uses_of(rarest))

    def exactly(self, typed: str) -> Search:
        """The terms that are the typed words and no more, whatever their accents, hyphens and
        number."""
        typed = unicodedata.normalize("NFC", typed)
        words = [plain(word) for word in self._words_of(typed)]
        lemmas = [self._having(f" {word} ") for word in words]
        pattern = "[- /]?".join(
            f"(?:{'|'.join([_loose(word), *map(re.escape, own)])})"
            for word, own in zip(words, lemmas, strict=True)
        )
        rarest = min(filter(None, lemmas), key=self._uses_of, default=set[str]())
        holders = rarest | self._having(f" {''.join(words)} ")
        return Search([f"^{pattern}$"], self._variant_key(typed), list(holders))

    def whole_word(self, lemma: str) -> Search:
        """Terms that have exactly this word, between spaces or hyphens."""
        pattern = f"(?:^|[- ]){re.escape(lemma)}(?:$|[- ])"
        words = {word for word in self._having(plain(lemma)) if re.search(pattern, word)}
        return Search([pattern], None, list(words), self._uses_of(words))

    def corrected(self, typed: str, more_words: Iterable[str]) -> str | None:
        """What may have been meant, if a typed word is only close to a known one."""
        known = {plain(word): word for word in [*self._written, *more_words]}
        words = self._words_of(typed)

        def closest(word: str) -> str:
            if plain(word) in known:
                return word
            near = (each for each in known if abs(len(each) - len(word)) <= 2)
            return next(map(known.__getitem__, get_close_matches(plain(word), near, 1, 0.8)), word)

        meant = list(map(closest, words))
        return " ".join(meant) if meant != words else None

    def _variant_key(self, typed: str) -> int:
        from compdb.text.analysis.lemmas import lemmatiser
        from compdb.text.counting.identity import variant_key

        return variant_key(lemmatiser(self._language).lemmas(typed))

    def _words_of(self, typed: str) -> list[str]:
        from compdb.text.analysis.tokens import fold, is_word, token_spans

        spaced = fold(typed).replace("-", " ").replace("/", " ")
        tokens = [spaced[start:end] for start, end in token_spans(spaced, self._language)]
        return [token for token in tokens if is_word(token) or token.isdigit()]

    def _word(self, readings: set[str]) -> tuple[str, set[str]]:
        """A pattern for one typed word, and lemmas of which every match contains at least one."""
        from compdb.text.languages.wording import is_unspaced

        choices, holders = set(), set()
        for word in map(plain, readings):
            if is_unspaced(word):  # the text may have been cut into other words than the search
                choices.add(" ?".join(map(re.escape, word)))
                holders |= min(map(self._having, word), key=self._uses_of)
                continue
            if len(word) < _SHORTEST_INSIDE:
                choices.add(_WORD_START + _loose(word))
                holders |= self._having(f" {word}")
                continue
            choices.add(_loose(word))
            holders |= self._having(word)
            # "batterie" begins a spelling of "battery".
            inflected = (lemma for lemma in self._having(f" {word}") if word not in plain(lemma))
            choices |= {f"(?:^| ){re.escape(lemma)}(?:$| )" for lemma in inflected}
            # "gearbox" is also written as two words.
            for head, tail in ((word[:at], word[at:]) for at in range(2, len(word) - 1)):
                if head in self._whole and tail in self._whole:
                    choices.add(f"(?:^| ){_loose(head)} {_loose(tail)}")
                    holders |= min(map(self._having, (f" {head} ", f" {tail} ")), key=self._uses_of)
        return "|".join(sorted(choices)), holders

    def _having(self, piece: str) -> set[str]:
        lemmas, at = set(), self._text.find(piece)
        while self._lemmas and 0 <= at < self._starts[-1]:
            lemmas.add(self._lemmas[bisect(self._starts, at) - 1])
            at = self._text.find(piece, at + 1)
        return lemmas

    def _uses_of(self, lemmas: Iterable[str]) -> int:
        return sum(map(self._uses.__getitem__, lemmas))
