"""What the bilingual formats share: making a block of a segment's side in the corpus's language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from compdb.errors import ReadError
from compdb.text.languages.tags import base_language, normal_tag, same_language
from compdb.text.reading.blocks import Block, Exclusion, State
from compdb.text.reading.cleaning.foreign import USE_ANOTHER_CORPUS
from compdb.text.reading.formats.access_keys import KEY_MARKS
from compdb.text.reading.formats.messages import message_block
from compdb.text.reading.formats.plurals import paired_keys
from compdb.text.reading.formats.segment_sides import as_target, side_block
from compdb.text.reading.unread import report_unread

UNNAMED_LANGUAGE = "which language its translations are in"

# shop.empty, SHOP_EMPTY, shop/empty-cart, shopEmpty; but not "E_xit" or "read-only".
_KEY = re.compile(
    r"[\w-]+(?:\.[\w-]+)+|[a-z][a-zA-Z\d-]*(?:[_/:][\w-]+)+|[A-Z][A-Z\d]+(?:_[A-Z\d]+)+"
    r"|[a-z]+(?:[A-Z][a-z\d]+)+|[a-z]+(?:-[a-z\d]+){2,}",
    re.ASCII,
)
# "welcome" or "1001" is a key only where it stands for a sentence.
_PLAIN_KEY = re.compile(r"[a-z\d-]+")
_SEGMENTS_THAT_SHOW_KEYS = 200


class Side(NamedTuple):
    """A segment's text in one language."""

    language: str  # a normal tag; empty where the file names none
    message: Block
    state: State = "translated"
    draft: Block | None = None  # an MT engine's


class Segment(NamedTuple):
    """One unit of a bilingual file, in all its languages."""

    id: str | None
    sides: Sequence[Side]  # the original first
    is_locked: bool = False
    key: str | None = None  # see `Block`; None in a format whose sources are never keys
    excluded: Exclusion | None = None


@cache
def declared_tag(code: str | None) -> str:
    """The normal tag of a code such as "EN_gb", "deu", "de_DE.UTF-8" or "sr@latin"; else empty."""
    from babel.core import get_global

    code = re.sub(r"\.[^@]*", "", (code or "").strip()).replace("@latin", "-Latn")
    language, dash, rest = (normal_tag(code.partition("@")[0]) or "").partition("-")
    if len(language) == 3:
        language = get_global("language_aliases").get(language, language).partition("_")[0]
    return "" if language == "und" else language + dash + rest


def segment_blocks(segments: Iterable[Segment], language: str) -> Iterator[Block]:
    """A block for each segment: its side in the language, with its other sides as targets."""
    rest = iter(segments)
    first = list(islice(rest, _SEGMENTS_THAT_SHOW_KEYS))
    has_keys = sum(map(_source_is_key, first)) * 2 > len(first)
    present: set[str] = set()
    is_unnamed = False
    for segment in chain(first, rest):
        present.update(side.language for side in segment.sides)
        is_unnamed |= any(side.message.text for side in segment.sides if not side.language)
        if has_keys or (_is_monolingual(segment) and _source_is_key(segment)):
            yield from _keyed_blocks(segment, language)
        else:
            yield from _blocks(segment, language)
    if is_unnamed:
        report_unread(UNNAMED_LANGUAGE, "Name it: `compdb ingest FILE --translation LANGUAGE=FILE`")
    codes = sorted(set(map(base_language, present)) - {""})
    if codes and base_language(language) not in codes and not has_keys:
        # The source is in every segment, and tends to come first.
        sides = (side for segment in first for side in segment.sides if side.language)
        likely = mode([*(base_language(side.language) for side in sides), *codes])
        raise ReadError(
            f"it has no text in the corpus's language ({language}), only in {', '.join(codes)}. "
            f"{USE_ANOTHER_CORPUS}{likely}"
        )


def bundle_segments(bundles: Mapping[str, Mapping[str, Side]], language: str) -> Iterator[Segment]:
    """The segments of a file that has strings by key for each of several languages."""
    own = next((tag for tag in bundles if same_language(tag, language)), next(iter(bundles)))
    others = {tag: bundle for tag, bundle in bundles.items() if tag != own}
    paired = {tag: paired_keys(bundles[own], bundle, tag) for tag, bundle in others.items()}
    for key, source in bundles[own].items():
        sides = [source]
        for tag, bundle in others.items():
            missing = Side(tag, Block(""), "unused" if key in paired[tag] else "translated")
            sides += [bundle[each] for each in paired[tag].get(key, ())] or [missing]
        yield Segment(key, sides)
    for tag, bundle in others.items():
        used = set(chain.from_iterable(paired[tag].values()))
        yield from (Segment(key, [side]) for key, side in bundle.items() if key not in used)


def unread_segment(part: str, cure: str) -> Segment:
    """Reports a segment that could not be read, and stands in for it."""
    report_unread(part, cure)
    return Segment(None, (), excluded="unread")


def _source_is_key(segment: Segment) -> bool:
    if segment.key is None or len(segment.sides) < 2:
        return False
    source, target = segment.sides[0].message.text, segment.sides[-1].message.text
    if _PLAIN_KEY.fullmatch(source) and target[:1].isupper() and target.count(" ") > 1:
        return True
    looks_like_key = _KEY.fullmatch(source) if source else segment.key
    return bool(looks_like_key) and target != source and not _KEY.fullmatch(target)


def _is_monolingual(segment: Segment) -> bool:
    sides = segment.sides
    return len(sides) > 1 and same_language(sides[0].language, sides[-1].language)


def _keyed_blocks(segment: Segment, language: str) -> Iterator[Block]:
    """The source is no text, but names the same string in the files of other languages."""
    key = segment.key or (segment.sides[0].message.text if segment.sides else "")
    texts = segment.sides[1:]
    if any(same_language(side.language, language) for side in texts):
        yield from _blocks(segment._replace(key=key, sides=texts), language)
    else:
        block = _block(segment._replace(key=key), Side(language, Block("")), texts, language)
        yield block._replace(excluded=block.excluded or "key")


def _blocks(segment: Segment, language: str) -> Iterator[Block]:
    sides = segment.sides
    if sides and same_language(sides[0].language, language):
        yield _block(segment, sides[0], sides[1:], language)
        return
    own = [side for side in sides if same_language(side.language, language)]
    # A translation into the language may have several plural forms, each of which is text.
    texts = [side for side in own if side.language == own[0].language]
    others = [side for side in sides if not texts or side.language != texts[0].language]
    for text in texts or [Side(language, Block(""))]:
        if text.state != "unused":
            yield _block(segment, text, others, language)


def _block(segment: Segment, own: Side, others: Sequence[Side], language: str) -> Block:
    block = side_block(own.message, language)
    has_access_key = bool(KEY_MARKS.search(own.message.text)) and (
        block.text != message_block(own.message).text
    )
    targets = []
    for side in others:
        code = base_language(side.language)
        # Read backwards, a pair is only as sure as its translation, which is the block's side.
        state = side.state if own.state == "translated" else own.state
        if same_language(side.language, language):  # such as en-GB beside en-US
            state = "unused"
        text = side_block(side.message, code, expects_key=has_access_key)
        draft = side.draft and side_block(side.draft, code, expects_key=has_access_key).text
        targets.append(as_target(text, side.language, state, draft or ""))
    return block._replace(
        id=segment.id,
        key=segment.key or "",
        translations=tuple(targets),
        is_locked=segment.is_locked,
        excluded=segment.excluded or ("rejected" if own.state == "rejected" else None),
    )
