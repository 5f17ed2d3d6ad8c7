"""The pairs of a translation memory, from blocks and their translations."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from compdb.text.aligning.lengths import length_of, lengths_agree
from compdb.text.analysis.sentences import split_block
from compdb.text.reading.blocks import Block

_WORDS = re.compile(r"[^\W\d_]+")
_NUMBERS = re.compile(r"[0-9]+")
# Full stops that no space need follow: Chinese and Japanese, Devanagari, Arabic.
_OTHER_SENTENCES = re.compile(r".+?(?:[。！？।؟]+[」』”）)]*|$)")
# A stop after "z" or "3" may well be no sentence's end, in any language.
_DOUBTFUL_END = re.compile(r"(?:^|[\s(.])(?:[^\W\d_]|\d{1,2})\.$")
_SENTENCE_TOLERANCE = 1.45


class Pair(NamedTuple):
    """A sentence and its translation."""

    language: str  # the target's tag, such as de or pt-BR
    source: str
    target: str


def pairs_of(blocks: Iterable[Block]) -> Iterator[Pair]:
    """The confirmed translations, sentence by sentence where that is safe."""
    for block in blocks:
        for language, text, state, *_ in block.translations:
            if language and state == "translated" and _translates(block.text, text):
                yield from (Pair(language, *both) for both in _sentence_pairs(block.text, text))


def _translates(source: str, target: str) -> bool:
    """Whether the target has words, and is not the source with other numbers or capitals."""
    source, target = source.lower(), target.lower()
    first = _WORDS.search(target)  # mostly enough to tell
    return first is not None and (
        first[0] not in source or _WORDS.findall(target) != _WORDS.findall(source)
    )


def source_sentences(text: str) -> list[str]:
    """In a source of any language. The stops of Japanese include those of Chinese."""
    return list(split_block(text, "" if text.isascii() else "ja"))


def _sentence_pairs(source: str, target: str) -> list[tuple[str, str]]:
    """Pair sentences from both ends while they correspond. The rest stays one pair."""
    sources = source_sentences(source)
    if len(sources) < 2 or len(targets := _target_sentences(target)) < 2:
        return [(source, target)]
    ratio = length_of(target) / length_of(source)
    # Where a translator has joined or divided sentences, only a close match shows which.
    tolerance = _SENTENCE_TOLERANCE if len(sources) == len(targets) else 1.15
    most = min(len(sources), len(targets)) - 1
    first = last = 0
    while first < most and _correspond(sources[first], targets[first], ratio, tolerance):
        first += 1
    while first + last < most and _correspond(sources[~last], targets[~last], ratio, tolerance):
        last += 1
    rest = [" ".join(side[first : len(side) - last]) for side in (sources, targets)]
    if not lengths_agree(rest[0], rest[1], ratio, _SENTENCE_TOLERANCE):
        return [(source, target)]
    ends = ((sources[~place], targets[~place]) for place in reversed(range(last)))
    pairs = [*zip(sources[:first], targets, strict=False), (rest[0], rest[1]), *ends]
    return [pair for pair in pairs if _translates(*pair)]


def _correspond(source: str, target: str, ratio: float, tolerance: float) -> bool:
    same_numbers = set(_NUMBERS.findall(source)) == set(_NUMBERS.findall(target))
    return same_numbers and lengths_agree(source, target, ratio, tolerance)


def _target_sentences(text: str) -> list[str]:
    sentences: list[list[str]] = []
    for piece in split_block(text):
        if sentences and _DOUBTFUL_END.search(sentences[-1][-1][-5:]):
            sentences[-1].append(piece)
        else:
            sentences.append([piece])
    return [part.strip() for each in sentences for part in _OTHER_SENTENCES.findall(" ".join(each))]
