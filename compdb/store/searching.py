"""Turns typed words into patterns over lemmas, and into keys of the word index."""

import re
import unicodedata
from dataclasses import dataclass
from os.path import commonprefix
from typing import Self

from compdb.store.connection import Store

# These write most compounds as one word.
CLOSED_COMPOUND_LANGUAGES = {"nl", "de", "da", "sv", "nb", "fi"}


@dataclass(frozen=True)
class Search:
    """A term matches if its lemmas match every pattern, or if it has the variant key."""

    patterns: list[str]
    pieces: list[str]  # for each pattern, a text that all its matches contain
    variant_key: int | None

    @classmethod
    def for_beginnings(cls, typed: str, language: str) -> Self:
        """Terms in which each typed word begins a word or, in Dutch and German, is part of one."""
        from compdb.analysis.lemmas import lemmatiser
        from compdb.analysis.tokens import fold, is_word, token_spans
        from compdb.counting.identity import variant_key

        typed, lemmatise = unicodedata.normalize("NFC", typed), lemmatiser(language)
        spaced = fold(typed).replace("-", " ")
        tokens = [spaced[start:end] for start, end in token_spans(spaced, language)]
        words = list(filter(is_word, tokens)) or [spaced]
        readings = [sorted({word, lemmatise.lemma(word)} - {"|"} or {word}) for word in words]
        start = "" if language in CLOSED_COMPOUND_LANGUAGES else "(?:^|[- /])"
        return cls(
            [f"{start}(?:{'|'.join(map(re.escape, both))})" for both in readings],
            [commonprefix(both) for both in readings],  # noqa: RUF071 (words, not paths)
            variant_key(lemmatise.lemmas(typed)),
        )

    @classmethod
    def for_word(cls, lemma: str) -> Self:
        """Terms that have exactly this word, between spaces or hyphens."""
        return cls([f"(?:^|[- ]){re.escape(lemma)}(?:$|[- ])"], [lemma], None)

    def index_words(self, store: Store) -> list[str]:
        """The corpus's words that match the rarest pattern. Every match has one of them."""
        found = (
            store.row("words_matching", pattern=pattern, piece=_anywhere(piece))
            for pattern, piece in zip(self.patterns, self.pieces, strict=True)
        )
        return min(found, key=lambda words: words.evidence).lemmas


def _anywhere(piece: str) -> str:
    return "%" + re.sub(r"[\\%_]", r"\\\g<0>", piece) + "%"
