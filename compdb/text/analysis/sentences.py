"""The sentence: the unit that is tagged, stored and shared between documents."""

import re
from array import array
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain
from struct import pack, unpack
from typing import NamedTuple

from compdb.text.analysis.tags import TAG
from compdb.text.analysis.tokens import MARK, Span, fold, is_word
from compdb.text.languages import profile
from compdb.text.reading.blocks import Block, TaggedToken

# Offsets are stored in 16 bits. Only text with no full stops comes near these limits.
MAX_CHARACTERS = 20_000
MAX_TAGGED_TOKENS = 400

_STOP = re.compile(r"""[.!?]+["'”’»)\]]* """)
_ABBREVIATION = re.compile(
    r"(?:^|[ (])(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|(?i:approx|art|bijv|bzw|ca|cf|dr|eq|fig|incl"
    r"|mr|mrs|mme|nr|pp|prof|resp|vgl|vol|vs))\.$"
)


class Sentence(NamedTuple):
    """An analysed sentence. `lemmas`, `tags` and `spans` each have one item a token."""

    text: str
    lemmas: str  # joined by spaces
    tags: bytes
    spans: bytes  # start and end in `text`, as little-endian 16-bit numbers

    def offsets(self) -> list[Span]:
        numbers = unpack(f"<{len(self.spans) // 2}H", self.spans)
        return list(zip(numbers[::2], numbers[1::2], strict=True))


def pack_spans(spans: list[Span]) -> bytes:
    return pack(f"<{2 * len(spans)}H", *chain.from_iterable(spans))


def sentence_id(sentence: str | Sentence) -> int:
    """Raw text is known by its text; a sentence that came with tags, also by its analysis."""
    if isinstance(sentence, str):
        content = sentence.encode()
    else:
        content = b"\0".join([sentence.text.encode(), sentence.lemmas.encode(), sentence.tags])
    return int.from_bytes(sha256(content).digest()[:8], signed=True)


def sentences_of(
    blocks: Iterable[Block], language: str = ""
) -> Iterator[tuple[str | Sentence, bool]]:
    """Each sentence, and whether it opens a block. CoNLL-U sentences come already analysed."""
    for block in blocks:
        if not block.tokens:
            texts = split_block(block.text, language)
            yield from ((text, place == 0) for place, text in enumerate(texts))
        else:
            yield from (
                (given, place == 0) for place, given in enumerate(_from_tagged(block.tokens))
            )


def split_block(block: str, language: str = "") -> Iterator[str]:
    """Its sentences. The language matters only where it has stops of its own."""
    start = 0
    if language and (own := profile(language).sentence_end):
        for stop in re.finditer(f"({own}) ?", block):
            yield from _split_at_spaces(block[start : stop.end(1)])
            start = stop.end()
    yield from _split_at_spaces(block[start:])


def _split_at_spaces(block: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(block):
        dot, end = stop.span()
        if block[end : end + 1].islower() or _ABBREVIATION.search(block[max(dot - 9, 0) : dot + 1]):
            continue
        yield from _bounded(block[start : end - 1])
        start = end
    yield from _bounded(block[start:])


def _bounded(text: str) -> Iterator[str]:
    """Cut an endless sentence, at punctuation if possible: no n-gram crosses that anyway."""
    start = 0
    while len(text) - start > MAX_CHARACTERS:
        limit = start + MAX_CHARACTERS
        cut = max(text.rfind(mark + " ", start, limit) for mark in ".,;:!?)") + 1
        cut = cut if cut > start else text.rfind(" ", start + 1, limit)
        cut = cut if cut > start else limit
        yield text[start:cut]
        start = cut + (text[cut] == " ")
    if any(map(str.isalnum, text[start:])):
        yield text[start:]


def _from_tagged(tokens: tuple[TaggedToken, ...]) -> Iterator[Sentence]:
    for first in range(0, len(tokens), MAX_TAGGED_TOKENS):
        text, lemmas, tags, spans = "", [], array("B"), []
        for token in tokens[first : first + MAX_TAGGED_TOKENS]:
            form, word = token.form[:150], is_word(token.form)
            lemma = token.lemma if is_word(token.lemma) else form
            spans.append((len(text), len(text) + len(form)))
            text += form + " " * token.space_after
            lemmas.append(fold(lemma).replace(" ", "_") if word else MARK)
            tags.append(TAG.get(token.tag, TAG["X"]) if word else TAG["PUNCT"])
        yield Sentence(text.rstrip(), " ".join(lemmas), tags.tobytes(), pack_spans(spans))
