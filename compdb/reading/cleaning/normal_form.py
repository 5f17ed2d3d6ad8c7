"""The normal form of a block's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from compdb.reading.blocks import GAP, SPACED_GAP, Block

MAX_BLOCK_CHARACTERS = 20_000

# Terminal colour codes, controls other than white space, soft hyphens and zero-width marks.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
# Private-use characters are glyphs of symbol fonts; U+FFFC stands for an embedded object.
# Normalizing an endless run of accents would take quadratic time.
_PICTURES = re.compile(r"[\ue000-\uf8ff\ufffc]+|[^\w\s]{200,}")
_TYPOGRAPHIC = re.compile("[\ufb00-\ufb06\u0132\u0133\u2010\u2011]")
_GAPS = re.compile(f"{GAP}(?: {GAP})+")
_WORD_CHARACTER = re.compile(r"[^\W_]")
# The last paragraph end, sentence end, line end, clause end or space: best first.
_CUTS = [
    re.compile(f".*{cut}", re.DOTALL)
    for cut in (r"\n[ \t]*\n", r"(?:\w\w[.!?]\s+(?=[^\sa-z])|。)", r"\n", r"[.!?,;:]\s", r"\s")
]


def clean(text: str) -> str:
    """Return NFC text with single spaces and nothing that a reader would not see."""
    if text.isascii():
        text = " ".join(text.split())
        if text.isprintable():
            return text
    text = _PICTURES.sub(SPACED_GAP, _INVISIBLE.sub("", text))
    text = _TYPOGRAPHIC.sub(_plain_characters, text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _plain_characters(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")


def has_word(text: str) -> bool:
    return _WORD_CHARACTER.search(text) is not None


def cut_point(text: str, start: int, limit: int) -> int:
    """Where to end a piece of at most `limit` characters so that the fewest phrases are split."""
    for cut in _CUTS:
        if match := cut.match(text, start + limit // 10, start + limit):
            return match.end()
    return start + limit


def normalized(blocks: Iterable[Block | str]) -> Iterator[Block]:
    """Clean the blocks, divide the very long ones and drop those without a word."""
    for given in blocks:
        block = Block(given) if isinstance(given, str) else given
        if block.tokens:
            yield block
            continue
        text = clean(block.text)
        if GAP in text:
            text = _GAPS.sub(GAP, text).removeprefix(f"{GAP} ").removesuffix(f" {GAP}")
        start = 0
        while len(text) - start > MAX_BLOCK_CHARACTERS:
            end = cut_point(text, start, MAX_BLOCK_CHARACTERS)
            if has_word(piece := text[start:end].strip()):
                yield block._replace(text=piece)
            start = end
        if has_word(piece := text[start:].lstrip()):
            yield block._replace(text=piece)
