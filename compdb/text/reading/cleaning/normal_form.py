"""The normal form of a block's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from compdb.text.reading.blocks import GAP, SPACED_GAP, Block, MarkedSpan, Target
from compdb.text.reading.editing import edited, pieces, substituted
from compdb.text.reading.unread import report_unread

MAX_BLOCK_CHARACTERS = 20_000

_Side = TypeVar("_Side", Block, Target)

# Terminal colour codes, controls other than white space, soft hyphens and zero-width marks.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
# Private-use characters are glyphs of symbol fonts; U+FFFC stands for an embedded object.
# Normalizing an endless run of accents would take quadratic time.
_PICTURES = re.compile(r"[\ue000-\uf8ff\ufffc]+|[^\w\s]{200,}")
# Ligatures, hyphens, and the radicals that PDFs give for the Han characters that look like them.
_TYPOGRAPHIC = re.compile("[\u2f00-\u2fd5\ufb00-\ufb06\u0132\u0133\u2010\u2011]")
# U+FFFD stands for bytes that could not be decoded. The letters around it are no words.
_WORD_WITH_LOSS = re.compile(r"(?<!\w)\w*+\ufffd[\w\ufffd]*")
_UNUSUAL = re.compile(f"[^ -~\t\n\r{GAP}]")
# Mojibake has several characters beyond ASCII in a row, unless one became a space or a control.
# They are never all Russian letters or all Japanese. This test is far quicker than ftfy's own.
_MAY_BE_MOJIBAKE = re.compile(
    r"[^\0-\x7fА-я\u3000-\u9fff](?:[^\0-\x7f]|(?<=[^\0-\x7f].)|(?<=[\x80-\x9fÂÃŒœ]))"
)
# ASCII never combines with what stands before it, so each of these runs is composed by itself.
_COMPOSABLE = re.compile(r"[\0-\x7f]?[^\0-\x7f]+")
_GAPS = re.compile(f"{GAP}(?: {GAP})+")
_OUTER_GAPS = re.compile(f"^{GAP} | {GAP}$")
# Chinese and Japanese, with their punctuation. Their lines wrap anywhere, also inside a word.
WIDE = "[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]"
_WRAP = re.compile(rf"(?<={WIDE})[ \t]*+\r?\n[ \t]*+(?={WIDE})")
_WORD_CHARACTER = re.compile(r"[^\W_]")
# The last paragraph end, sentence end, line end, clause end or space: best first.
_CUTS = [
    re.compile(f".*{cut}", re.DOTALL)
    for cut in (r"\n[ \t]*\n", r"(?:\w\w[.!?]\s+(?=[^\sa-z])|。)", r"\n", r"[.!?,;:]\s", r"\s")
]


def clean(text: str) -> str:
    """Return NFC text with single spaces and nothing that a reader would not see."""
    return _cleaned(Block(text)).text


def _cleaned(block: Block) -> Block:
    if _UNUSUAL.search(block.text):
        if _MAY_BE_MOJIBAKE.search(block.text):
            block = _without_mojibake(block)
        block = substituted(block, _INVISIBLE, "")
        block = substituted(block, _PICTURES, SPACED_GAP)
        block = substituted(block, _TYPOGRAPHIC, _plain_characters)
    if not unicodedata.is_normalized("NFC", block.text):
        block = substituted(block, _COMPOSABLE, lambda run: unicodedata.normalize("NFC", run[0]))
    return single_spaced(block)


def _stretches(block: Block) -> Iterator[tuple[int, int]]:
    """The text cut wherever a span starts or ends."""
    return pairwise(sorted({0, len(block.text), *(at for span in block.spans for at in span[:2])}))


def _without_mojibake(block: Block) -> Block:
    """Repair UTF-8 that some program took for another encoding: "cÃ¢ble" is "câble"."""
    from ftfy import badness, fix_encoding

    if not badness.is_bad(block.text):
        return block
    return edited(block, ((a, b, fix_encoding(block.text[a:b])) for a, b in _stretches(block)))


def single_spaced(block: Block) -> Block:
    text = " ".join(block.text.split())
    if text == block.text:
        return block
    moved, length = {0: 0}, 0
    for start, end in _stretches(block) if block.spans else ():
        if words := " ".join(block.text[start:end].split()):
            length += (text[length] == " ") + len(words)
        moved[end] = length
    spans = (MarkedSpan(moved[start], moved[end], how) for start, end, how in block.spans)
    return block._replace(text=text, spans=tuple(spans))


def _plain_characters(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")


def columns(text: str) -> int:
    """Its width in a font of fixed pitch."""
    return len(text) if text.isascii() else len(text) + len(re.findall(WIDE, text))


def has_word(text: str) -> bool:
    return _WORD_CHARACTER.search(text) is not None


def cut_point(text: str, start: int, limit: int) -> int:
    """Where to end a piece of at most `limit` characters so that the fewest phrases are split."""
    for cut in _CUTS:
        if match := cut.match(text, start + limit // 10, start + limit):
            return match.end()
    return start + limit


def normalized(blocks: Iterable[Block | str]) -> Iterator[Block]:
    """Clean the blocks and their translations, and divide long ones.

    One without a word is dropped or, if it is a segment of a translation, marked as excluded.
    """
    for given in blocks:
        block = Block(given) if isinstance(given, str) else given
        if block.tokens:
            yield block
            continue
        if "\n" in block.text and not (block.translations or block.key or block.id):
            block = substituted(block, _WRAP, "")  # in a program's string, a break is meant
        block = _normal(block)
        if block.variants or block.id_text is not None:
            block = _with_normal_variants(block)
        if (targets := tuple(map(_normal_target, block.translations))) != block.translations:
            block = block._replace(translations=targets)
        for piece in _divided(block):
            if has_word(piece.text) or piece.excluded:
                yield piece._replace(spans=tuple(_tight_spans(piece))) if piece.spans else piece
            elif not piece.text and any(has_word(target.text) for target in piece.translations):
                yield piece._replace(excluded="no source")
            elif piece.text and (piece.translations or piece.key):
                yield piece._replace(excluded="no words")


def _normal(block: Block) -> Block:
    block = _cleaned(block)
    if "\ufffd" in block.text:
        block = single_spaced(substituted(block, _WORD_WITH_LOSS, _lost_word))
    if GAP in block.text:
        block = substituted(substituted(block, _GAPS, GAP), _OUTER_GAPS, "")
    return block


def _normal_target(target: Target) -> Target:
    if target.draft:
        target = target._replace(draft=_normal_text(target.draft))
    if target.variants or target.id_text is not None:
        target = _with_normal_variants(target)
    text = _normal_text(target.text)
    return target if text == target.text else target._replace(text=text)


def _with_normal_variants(side: _Side) -> _Side:
    variants = tuple((selectors, _normal_text(text)) for selectors, text in side.variants)
    return side._replace(variants=variants, id_text=side.id_text and _normal_text(side.id_text))


def _normal_text(text: str) -> str:
    return text and _normal(Block(text)).text


def _lost_word(_: re.Match[str]) -> str:
    report_unread("a word with a damaged character", "Export the file again from its source")
    return SPACED_GAP


def _divided(block: Block) -> Iterable[Block]:
    # A piece of a segment would not be what its translation translates.
    if len(block.text) <= MAX_BLOCK_CHARACTERS or block.translations or block.key:
        return (block,)
    cuts = [0]
    while len(block.text) - cuts[-1] > MAX_BLOCK_CHARACTERS:
        cuts.append(cut_point(block.text, cuts[-1], MAX_BLOCK_CHARACTERS))
    return map(single_spaced, pieces(block, list(pairwise([*cuts, len(block.text)]))))


def _tight_spans(block: Block) -> list[MarkedSpan]:
    """The spans that hold a word, without the spaces and gaps at their ends."""
    spans = []
    for start, end, marking in block.spans:
        if has_word(text := block.text[start:end]):
            first = end - len(text.lstrip(SPACED_GAP))
            spans.append(MarkedSpan(first, first + len(text.strip(SPACED_GAP)), marking))
    return sorted(spans)
