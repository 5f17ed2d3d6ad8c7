"""What the bilingual formats share: making a block of a segment's side in the corpus's language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from compdb.errors import ReadError
from compdb.text.languages.tags import base_language, normal_tag, same_language
from compdb.text.reading.blocks import Block, State, Target
from compdb.text.reading.formats.access_keys import without_access_keys
from compdb.text.reading.formats.messages import message_block
from compdb.text.reading.unread import report_unread

UNNAMED_LANGUAGE = "which language its translations are in"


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
    """A block for each segment that has text in the language, with its other sides as targets."""
    present: set[str] = set()
    is_unnamed = False
    for segment in segments:
        present.update(side.language for side in segment.sides)
        # Of en-US and en-GB in one unit, the second is the same sentence and no translation.
        own = next((side for side in segment.sides if same_language(side.language, language)), None)
        if own and own.state != "rejected":
            yield _block(segment, own, language)
            is_unnamed |= any(side.message.text for side in segment.sides if not side.language)
    if is_unnamed:
        report_unread(UNNAMED_LANGUAGE, "Name it: `compdb ingest FILE --translation LANGUAGE=FILE`")
    codes = sorted(set(map(base_language, present)) - {""})
    if codes and language not in codes:
        raise ReadError(
            f"it has no text in the corpus's language ({language}), only in {', '.join(codes)}. "
            f"Give it a corpus of its own, with --corpus NAME --language {codes[0]}"
        )


def _block(segment: Segment, own: Side, language: str) -> Block:
    marked = message_block(own.message)
    block = without_access_keys(marked, language)
    targets = []
    for side in segment.sides:
        if not same_language(side.language, language):
            target, draft = (
                without_access_keys(
                    message_block(each),
                    base_language(side.language),
                    is_expected=block.text != marked.text,
                )
                for each in (side.message, side.draft or "")
            )
            # Read backwards, a pair is only as sure as its translation, which is the block's side.
            state = side.state if own.state == "translated" else own.state
            targets.append(Target(side.language, target.text, state, draft.text))
    return Block(block.text, block.kind, block.spans, segment.id, (*targets,), segment.is_locked)
